package data

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/data/internal/aste"
	"github.com/sentigraph/sentigraph/data/internal/conllu"
	"github.com/sentigraph/sentigraph/data/internal/delimited"
	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// detectBinary returns the file's format if that is not one of text.
func detectBinary(file *source.File) Format {
	named, _ := FormatOf(file.Name)
	for _, c := range codecs {
		if c.magic != "" && (c.format == named || named != Text && textfile.HasPrefix(file.Text, c.magic)) {
			return c.format
		}
	}
	return ""
}

// foreignFormats are those that would otherwise be read as lines of text, or refused
// as a wrong encoding.
var foreignFormats = []struct {
	kind, magic string
	extensions  []string
}{
	{"a PDF", "%PDF-", []string{".pdf"}},
	{"Rich Text", `{\rtf`, []string{".rtf"}},
	{"an old Office file", "\xd0\xcf\x11\xe0", []string{".doc"}},
	{"an SQLite database", "SQLite format 3\x00", nil},
	{"Avro", "Obj\x01", []string{".avro"}},
	{"Arrow", "ARROW1\x00", []string{".arrow", ".feather"}},
	{"ORC", "", []string{".orc"}},
	{"an SPSS file", "$FL2", []string{".sav"}},
	{"a Stata file", "<stata_dta>", []string{".dta"}},
	{"a Python pickle", "", []string{".pkl", ".pickle"}},
	{"compressed with bzip2", "", []string{".bz2"}},
	{"compressed with xz", "\xfd7zXZ\x00", []string{".xz"}},
	{"an archive", "7z\xbc\xaf", []string{".7z", ".rar", ".tar", ".tgz"}},
	{"YAML", "%YAML", []string{".yaml", ".yml"}},
	{"TOML", "", []string{".toml"}},
	{"SQL", "", []string{".sql"}},
	{"ARFF", "@relation ", []string{".arff"}},
	{"LaTeX", `\documentclass`, []string{".tex"}},
	{"a file of subtitles", "WEBVTT", []string{".srt", ".vtt"}},
	{"a file of mail", "", []string{".eml", ".mbox"}},
}

// foreignKind names a format that is known but not read, or returns "".
func foreignKind(file *source.File) string {
	for _, f := range foreignFormats {
		if slices.Contains(f.extensions, extensionOf(file.Name)) || f.magic != "" && textfile.HasPrefix(file.Text, f.magic) {
			return f.kind
		}
	}
	return ""
}

var (
	htmlStart = regexp.MustCompile(`^(?i)<(!doctype html|html)\b`)
	xmlStart  = regexp.MustCompile(`^<(\?xml\b|!DOCTYPE\b|sentences>|Reviews>|\w+ xmlns)`)
	dotStart  = regexp.MustCompile(`^digraph( \S+)? \{`)
)

// detectText finds the format from the file's extension or, where that is missing or
// says only that the file is lines of text, from its first line that is not blank.
func detectText(file *source.File) Format {
	format, named := FormatOf(file.Name)
	if named && format != Text && format != TSV && format != CSV {
		return format
	}
	if !named {
		switch string(jsonrecord.FirstMarks(file.Text)) {
		case `[{`, `[]`:
			return SemEval
		case `{"`, `{}`:
			return JSONL
		}
	}
	switch line := textfile.FirstLine(file.Text); {
	case htmlStart.Match(line):
		return HTML
	case xmlStart.Match(line):
		return XML
	case hasEarlyLine(file.Text, aste.IsACOSLine) && len(file.TextFields) == 0:
		return ACOS
	case isJSONLine(line):
		return JSONL
	case named && format != Text:
		return format
	case dotStart.Match(line):
		return DOT
	case hasEarlyLine(file.Text, aste.IsLine):
		return ASTE
	case conllu.IsFirstLine(string(line)):
		return CoNLLU
	case (len(file.TextFields) > 0 || file.IDField != "") && (!named || file.Label == ""):
		return CSV // only a table has fields; but a folder may hold both kinds
	case delimited.IsHeaderLine(string(line), named):
		return CSV
	}
	return Text
}

// hasEarlyLine tests the first lines that have arrived, so that a title above labelled
// lines is an error, and does not make plain text of them.
func hasEarlyLine(text *bufio.Reader, test func(line []byte) bool) bool {
	const most = 10
	head, _ := text.Peek(text.Buffered())
	lines := bytes.FieldsFunc(head, func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.ContainsFunc(lines[:min(len(lines), most)], test)
}

// isJSONLine reports whether a line starts JSON records, which Spark writes to .txt
// files. The line may be cut short.
func isJSONLine(line []byte) bool {
	line = bytes.TrimSpace(line)
	if len(line) == 1 {
		return line[0] == '{' || line[0] == '['
	}
	if !bytes.HasPrefix(bytes.TrimPrefix(line, []byte("[")), []byte(`{"`)) {
		return false
	}
	_, err := jsontext.NewDecoder(bytes.NewReader(line), jsontext.AllowInvalidUTF8(true)).ReadValue()
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF)
}
