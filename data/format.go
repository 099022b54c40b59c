// Package data reads and writes texts and their sentiment graphs, in every [Format],
// behind one streaming reader, [Read], and one [Writer].
//
// Files count offsets in code points or tokens; the documents that this package
// hands over count bytes. Each format is a package under data/internal, whose comment
// specifies it.
//
// Standard input, .txt files and files without a known extension are recognised by their
// start: JSON, JSONL, ASTE, ASQP, ACOS, CoNLL-U and XML, and outside .txt Parquet and Excel.
// They are a table if a field is named, or if the first line is a header such as "stars,review",
// which in .txt needs tabs or an id. Anything else is text. U+FFFD is an error outside UTF-8, since it
// marks bytes that are not of the encoding. A pipe is read without waiting for 1,000 records
// if it pauses once the text's field is named, has a usual name, or is the only one with words.
//
// In a folder, hidden files and Spark's _SUCCESS are skipped silently. A format that is
// named picks out its own files, or applies to all if no extension matches it. A folder with
// an .ann file is read as brat alone.
//
// If there are several files, a position comes after the file's name, as in "may.txt:3". Where
// only some records have ids, the others get one such as "row3-5c1f09aa", with a checksum of
// their text, so as not to take another's. A carried field that has a name of the output's
// own is renamed, so a second "text" becomes "input_text".
package data

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/absaxml"
	"github.com/sentigraph/sentigraph/data/internal/aste"
	"github.com/sentigraph/sentigraph/data/internal/brat"
	"github.com/sentigraph/sentigraph/data/internal/conllu"
	"github.com/sentigraph/sentigraph/data/internal/delimited"
	"github.com/sentigraph/sentigraph/data/internal/doccano"
	"github.com/sentigraph/sentigraph/data/internal/dot"
	"github.com/sentigraph/sentigraph/data/internal/htmlview"
	"github.com/sentigraph/sentigraph/data/internal/jgf"
	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/labelcolumns"
	"github.com/sentigraph/sentigraph/data/internal/labelstudio"
	"github.com/sentigraph/sentigraph/data/internal/parquetfile"
	"github.com/sentigraph/sentigraph/data/internal/plaintext"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/data/internal/workbook"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/textfile"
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
	ASQP      Format = "asqp"       // quadruples in words
	ACOS      Format = "acos"       // quadruples in token numbers
	XML       Format = "xml"        // of SemEval-2014, 2015 and 2016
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
	read       func(*source.File) error
	write      func(io.Writer) sink.Writer
}

var codecs = []codec{
	{SemEval, []string{".json"}, "", readJSON(jsonrecord.Read, false), jsonrecord.NewArrayWriter},
	{JSONL, []string{".jsonl", ".ndjson"}, "", readJSON(jsonrecord.ReadLines, false), jsonrecord.NewLinesWriter},
	{ASTE, []string{".aste"}, "", with(aste.Read, aste.Either), with(aste.NewWriter, aste.Listed)},
	{ASTEList, nil, "", with(aste.Read, aste.Listed), with(aste.NewWriter, aste.Listed)},
	{ASTERange, nil, "", with(aste.Read, aste.Ranged), with(aste.NewWriter, aste.Ranged)},
	{ASQP, nil, "", with(aste.Read, aste.Either), nil},
	{ACOS, nil, "", aste.ReadACOS, nil},
	{XML, []string{".xml"}, "", absaxml.Read, nil},
	{CoNLLU, []string{".conllu"}, "", conllu.Read, with(conllu.NewWriter, graph.HeadFinal)},
	{CoNLLUHeadFirst, nil, "", conllu.Read, with(conllu.NewWriter, graph.HeadFirst)},
	{Text, []string{".txt"}, "", plaintext.ReadLines, nil},
	{WholeText, nil, "", plaintext.ReadWhole, nil},
	{CSV, []string{".csv"}, "", with(delimited.Read, ','), with(delimited.NewWriter, ',')},
	{TSV, []string{".tsv", ".tab"}, "", with(delimited.Read, '\t'), with(delimited.NewWriter, '\t')},
	{Excel, []string{".xlsx", ".xlsm", ".xls"}, workbook.Magic, workbook.Read, workbook.NewWriter},
	{Parquet, []string{".parquet"}, parquetfile.Magic, parquetfile.Read, parquetfile.NewWriter},
	{JGF, []string{".jgf"}, "", nil, jgf.NewWriter},
	{DOT, []string{".dot", ".gv"}, "", nil, dot.NewWriter},
	{Brat, []string{brat.Extension}, "", brat.Read, nil},
	{LabelStudio, nil, "", readJSON(jsonrecord.Read, true), labelstudio.NewWriter},
	{HTML, []string{".html", ".htm"}, "", nil, labelcolumns.OnRecords(htmlview.NewWriter)},
}

// with fixes a function's second argument.
func with[A, B, R any](f func(A, B) R, b B) func(A) R {
	return func(a A) R { return f(a, b) }
}

// readJSON lets any JSON hold the records of Label Studio and doccano.
func readJSON(read func(*source.File, ...jsonrecord.Dialect) error, allTasks bool) func(*source.File) error {
	return func(file *source.File) error {
		return read(file, &labelstudio.Tasks{Named: allTasks}, doccano.Records{})
	}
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
func FormatOf(path string) (Format, bool) { return formatOfExtension(extensionOf(path)) }

func extensionOf(path string) string {
	if textfile.IsCompressed(path) {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return strings.ToLower(filepath.Ext(path))
}

func formatOfExtension(extension string) (Format, bool) {
	for _, c := range codecs {
		if slices.Contains(c.extensions, strings.ToLower(extension)) {
			return c.format, true
		}
	}
	return "", false
}
