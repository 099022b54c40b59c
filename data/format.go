// Package data reads and writes texts and their sentiment graphs: a file per
// format, behind one streaming reader, [Read], and one [Writer].
//
// Files count offsets in code points or tokens; the documents that this package
// hands over count bytes. docs/formats.md specifies each format.
package data

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/graph"
)

// A Format is the name of a file format.
type Format string

// The formats.
const (
	SemEval   Format = "semeval"    // a JSON array of records
	JSONL     Format = "jsonl"      // a JSON record a line
	ASTE      Format = "aste"       // read in either dialect, written as ASTEList
	ASTEList  Format = "aste-list"  // spans list every token
	ASTERange Format = "aste-range" // spans give their first and last token
	Text      Format = "text"       // a record a line
	WholeText Format = "whole"      // a record a file
	CSV       Format = "csv"        // a row a text or, as it is written, a row an opinion
	TSV       Format = "tsv"
	Excel     Format = "excel"
	Parquet   Format = "parquet"

	JGF         Format = "jgf"  // JSON Graph Format
	DOT         Format = "dot"  // Graphviz
	Brat        Format = "brat" // a folder, so only WriteFile writes it
	LabelStudio Format = "labelstudio"

	CoNLLU          Format = "conllu"            // read with either heads, written head-final
	CoNLLUHeadFirst Format = "conllu-head-first" // a span's first token is its head

	HTML Format = "html" // a page for people to read
)

// A codec is a row of the format table. A format that is only read, or only
// written, leaves the other function nil.
type codec struct {
	format     Format
	extensions []string
	magic      string // how a file starts, if the format is not text
	read       func(*input) error
	write      func(io.Writer) Writer
}

var codecs = []codec{
	{format: SemEval, extensions: []string{".json"}, read: readJSON, write: newSemEvalWriter},
	{format: JSONL, extensions: []string{".jsonl", ".ndjson"}, read: readJSONL, write: newJSONLWriter},
	{format: ASTE, extensions: []string{".aste"}, read: readASTE(unknownDialect), write: newASTEWriter(listed)},
	{format: ASTEList, read: readASTE(listed), write: newASTEWriter(listed)},
	{format: ASTERange, read: readASTE(ranged), write: newASTEWriter(ranged)},
	{format: CoNLLU, extensions: []string{".conllu"}, read: readCoNLLU, write: newCoNLLUWriter(graph.HeadFinal)},
	{format: CoNLLUHeadFirst, read: readCoNLLU, write: newCoNLLUWriter(graph.HeadFirst)},
	{format: Text, extensions: []string{".txt"}, read: readText},
	{format: WholeText, read: readWholeText},
	{format: CSV, extensions: []string{".csv"}, read: readDelimited, write: newCSVWriter(',')},
	{format: TSV, extensions: []string{".tsv", ".tab"}, read: readDelimited, write: newCSVWriter('\t')},
	{format: Excel, extensions: []string{".xlsx", ".xlsm", ".xls"}, magic: "PK\x03\x04", read: readExcel},
	{format: Parquet, extensions: []string{".parquet"}, magic: "PAR1", read: readParquet, write: newParquetWriter},
	{format: JGF, extensions: []string{".jgf"}, write: newJGFWriter},
	{format: DOT, extensions: []string{".dot", ".gv"}, write: newDOTWriter},
	{format: Brat, extensions: []string{bratExtension}, read: readBratFile},
	{format: LabelStudio, read: readJSON, write: newLabelStudioWriter},
	{format: HTML, extensions: []string{".html", ".htm"}, write: newHTMLWriter},
}

func (f Format) codec() codec {
	for _, c := range codecs {
		if c.format == f {
			return c
		}
	}
	return codec{}
}

// CanRead reports whether [Read] reads the format.
func (f Format) CanRead() bool { return f.codec().read != nil }

// CanWrite reports whether [WriteFile] writes the format.
func (f Format) CanWrite() bool { return f.codec().write != nil || f == Brat }

// FormatNames lists, for people, the formats that pass a test such as
// [Format.CanRead].
func FormatNames(test func(Format) bool) string {
	var names []string
	for _, c := range codecs {
		if test(c.format) {
			names = append(names, string(c.format))
		}
	}
	return strings.Join(names, ", ")
}

// ParseFormat reads a format's name or file extension, in any case.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); f.codec().format != "" {
		return f, nil
	}
	if f, ok := formatOfExtension("." + strings.TrimPrefix(name, ".")); ok {
		return f, nil
	}
	return "", fmt.Errorf("unknown format %q: use %s", name, FormatNames(func(Format) bool { return true }))
}

// FormatOf returns the format that a path's extension names. It looks past the
// extension of a compressed file.
func FormatOf(path string) (Format, bool) {
	if compressionOf(path) != nil {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return formatOfExtension(filepath.Ext(path))
}

func formatOfExtension(extension string) (Format, bool) {
	for _, c := range codecs {
		if slices.Contains(c.extensions, strings.ToLower(extension)) {
			return c.format, true
		}
	}
	return "", false
}
