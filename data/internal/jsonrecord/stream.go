// Package jsonrecord reads and writes SemEval-2022 Task 10's JSON, as an array or a
// record a line, and reads any other JSON records for their texts.
//
//	{"sent_id": "a", "text": "We loved the pool", "opinions": [
//	  {"Source": [["We"], ["0:2"]], "Target": [["the pool"], ["9:17"]],
//	   "Polar_expression": [["loved"], ["3:8"]], "Polarity": "Positive"}]}
//
// Offsets count code points. A polarity or an intensity is read in any case, as are POS, NEG,
// NEU, Average and Weak. RuOpinionNE's holders AUTHOR and NULL are read as absent. A null or
// missing text is an empty one. Other keys, of a record or of an opinion, are carried.
//
// An object that only wraps one array of records stands for that array, and must fit the limit
// on a record. After a syntax error, lines can go on from the next one, but an array cannot.
package jsonrecord

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// Read reads arrays of records, or records one after another, however they are laid
// out. There is no going on after a syntax error.
func Read(file *source.File, dialects ...Dialect) error {
	r := NewReader(file, dialects...)
	limit := source.LimitedReader{Reader: file.Text}
	// Bad bytes and repeated keys spoil one record, and are left for its parser to find.
	decoder := jsontext.NewDecoder(&limit, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	r.paused = func() bool { return file.Paused() && len(bytes.TrimLeft(decoder.UnreadBuffer(), ", \t\r\n")) == 0 }
	for count := 1; ; {
		limit.RecordStart = decoder.InputOffset()
		var raw []byte
		var err error
		if kind := decoder.PeekKind(); kind == ']' || kind == '[' && decoder.StackDepth() == 0 {
			_, err = decoder.ReadToken()
		} else {
			raw, err = decoder.ReadValue()
		}
		switch {
		case err == io.EOF:
			return r.End(nil)
		case errors.Is(err, source.ErrTooLarge) || len(raw) > source.MaxRecordSize:
			return r.End(fmt.Errorf("record %d: %w", count, source.ErrTooLarge))
		case err != nil:
			return r.End(fmt.Errorf("record %d: %w", count, rawjson.Explain(err)))
		case raw == nil:
			continue
		case decoder.StackDepth() == 0:
			err = r.addOrUnwrap(raw)
		default:
			err = r.Add(raw)
		}
		if err != nil {
			return err
		}
		count++
	}
}

// ReadLines reads a record a line, so a broken line costs only itself.
func ReadLines(file *source.File, dialects ...Dialect) error {
	if string(FirstMarks(file.Text)) == "[{" || string(bytes.TrimSpace(textfile.FirstLine(file.Text))) == "{" {
		return Read(file, dialects...)
	}
	r := NewReader(file, dialects...)
	return r.End(file.EachLine(func(line []byte) error {
		if textfile.IsBlank(line) {
			return nil
		}
		return r.addOrUnwrap(line)
	}))
}

// FirstMarks peeks at the first two bytes that are not space. It stops early at one
// that opens no JSON array or object.
func FirstMarks(r *bufio.Reader) []byte {
	var marks []byte
	textfile.PeekUntil(r, func(head []byte) bool {
		marks = marks[:0]
		for head = textfile.TrimLeadingSpace(head); len(head) > 0; head = textfile.TrimLeadingSpace(head[1:]) {
			marks = append(marks, head[0])
			if len(marks) == 2 || head[0] != '[' && head[0] != '{' {
				return true
			}
		}
		return false
	})
	return marks
}
