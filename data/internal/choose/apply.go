package choose

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// questionKey is the field that names the question, where a record has several texts.
const questionKey = "question"

// IsSettled reports whether a stream that has paused can be read by this choice
// without waiting for a full sample.
func (c Choice) IsSettled() bool { return c.Named || c.Texts[0].HoldsPhrases() }

// Describe notes the choice in a layout.
func (c Choice) Describe(layout *source.Layout) {
	layout.TextFields = namesOf(c.Texts)
	if c.hasIDs() {
		layout.IDField = c.ID.Name
	}
}

func (c Choice) hasIDs() bool { return c.ID != nil && c.ID.filled > 0 }

// MissingID returns the id for a record that has none, and so has its position in
// doc.ID. Where other records have ids, a bare position could be one of theirs.
func (c Choice) MissingID(doc graph.Document) string {
	if !c.hasIDs() {
		return doc.ID
	}
	return fmt.Sprintf("row%s-%08x", doc.ID, crc32.ChecksumIEEE([]byte(doc.Text)))
}

// EmitAnswers hands over a copy of doc for each of the record's texts that is not blank.
func (c Choice) EmitAnswers(file *source.File, doc graph.Document, answers []string) error {
	if i := rawjson.Index(doc.Fields, questionKey); i >= 0 {
		doc.Fields[i].Name = source.FreeName(questionKey, func(name string) bool { return rawjson.Index(doc.Fields, name) >= 0 })
	}
	var docs []graph.Document
	for i, answer := range answers {
		if strings.TrimSpace(answer) == "" {
			file.Notes.Add("blank answers left out")
			continue
		}
		fields := append([]graph.Field{rawjson.StringField(questionKey, c.Texts[i].Name)}, doc.Fields...)
		docs = append(docs, graph.Document{ID: fmt.Sprintf("%s-q%d", doc.ID, i+1), Text: answer, Fields: fields})
	}
	return file.EmitAll(docs...)
}
