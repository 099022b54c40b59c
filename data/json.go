package data

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/graph"
)

// readJSON reads arrays of records, or records one after another, however they
// are laid out. There is no going on after a syntax error.
func readJSON(in *input) error {
	return in.eachJSONValue((&recordReader{in: in}).emitJSON)
}

// readJSONL reads a record a line, so a broken line costs only itself.
func readJSONL(in *input) error {
	if string(firstMarks(in.text, 2)) == "[{" || string(firstLine(in.text)) == "{" {
		return readJSON(in)
	}
	records := recordReader{in: in}
	return in.eachLine(func(line []byte) error {
		if isBlank(line) {
			return nil
		}
		return records.emitJSON(line)
	})
}

// eachJSONValue calls do with each value at the top of the input, or of an array there.
func (in *input) eachJSONValue(do func(raw []byte) error) error {
	limit := recordLimit{r: in.text}
	// Bad bytes and repeated keys spoil one record, and are left for do to find.
	decoder := jsontext.NewDecoder(&limit, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for {
		limit.recordStart = decoder.InputOffset()
		var raw []byte
		var err error
		if kind := decoder.PeekKind(); kind == ']' || kind == '[' && decoder.StackDepth() == 0 {
			_, err = decoder.ReadToken()
		} else {
			raw, err = decoder.ReadValue()
		}
		switch {
		case err == io.EOF:
			return nil
		case errors.Is(err, ErrTooLarge) || len(raw) > MaxRecordSize:
			return fmt.Errorf("record %d: %w", in.records+1, ErrTooLarge)
		case err != nil:
			return fmt.Errorf("record %d: %w", in.records+1, syntaxError(err))
		case raw != nil:
			if err := do(raw); err != nil {
				return err
			}
		}
	}
}

// A recordLimit stops a decoder from buffering a record without end.
type recordLimit struct {
	r                   io.Reader
	offset, recordStart int64
}

func (l *recordLimit) Read(p []byte) (int, error) {
	if l.offset-l.recordStart > MaxRecordSize+bufferSize {
		return 0, ErrTooLarge
	}
	n, err := l.r.Read(p)
	l.offset += int64(n)
	return n, err
}

// appendRecord appends doc as a SemEval record on one line.
func appendRecord(b []byte, doc *graph.Document, offsets *codePoints) ([]byte, error) {
	b = appendID(append(b, `{"sent_id":`...), doc)
	b = appendString(append(b, `,"text":`...), doc.Text)
	b = append(b, `,"opinions":[`...)
	for i := range doc.Opinions {
		var err error
		if b, err = appendOpinion(appendComma(b, i), &doc.Opinions[i], offsets); err != nil {
			return b, err
		}
	}
	b, err := appendFields(append(b, ']'), doc.Fields)
	return append(b, '}'), err
}

func appendID(b []byte, doc *graph.Document) []byte {
	if doc.NumericID {
		return append(b, doc.ID...)
	}
	return appendString(b, doc.ID)
}

// appendComma appends what goes before item i of a list.
func appendComma(b []byte, i int) []byte {
	if i > 0 {
		return append(b, ',')
	}
	return b
}

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

func appendFloat(b []byte, x float64) []byte { return strconv.AppendFloat(b, x, 'f', -1, 64) }

// appendFields appends members to an object that has some already.
func appendFields(b []byte, fields []graph.Field) ([]byte, error) {
	for _, field := range fields {
		b = append(appendString(append(b, ','), field.Name), ':')
		var err error
		if b, err = appendCompact(b, field.Value); err != nil {
			return b, fmt.Errorf("field %q: %w", field.Name, err)
		}
	}
	return b, nil
}

func newJSONLWriter(w io.Writer) Writer {
	return &recordWriter{w: w, appendRecord: appendRecord, terminator: "\n"}
}

func newSemEvalWriter(w io.Writer) Writer {
	return &recordWriter{w: w, appendRecord: appendRecord, header: "[\n", separator: ",\n", footer: "\n]\n"}
}
