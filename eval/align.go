package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

// ErrMismatch is wrapped by the error for predictions that are not of the gold
// documents.
var ErrMismatch = errors.New("the predictions do not match the gold")

// Align returns the predicted documents in the order of the gold ones. It fails
// unless both sides have the same ids, each once and with the same text.
func Align(gold, predicted []graph.Document) ([]graph.Document, error) {
	inGold, err := positions(gold, "gold")
	if err != nil {
		return nil, err
	}
	inPredicted, err := positions(predicted, "predicted")
	if err != nil {
		return nil, err
	}
	var faults []string
	if missing := idsNotIn(inPredicted, gold); len(missing) > 0 {
		faults = append(faults, fmt.Sprintf("%d missing (%s)", len(missing), someOf(missing)))
	}
	if extra := idsNotIn(inGold, predicted); len(extra) > 0 {
		faults = append(faults, fmt.Sprintf("%d extra (%s)", len(extra), someOf(extra)))
	}
	if len(faults) > 0 {
		return nil, fmt.Errorf("%w: %s", ErrMismatch, strings.Join(faults, ", "))
	}

	aligned := make([]graph.Document, len(gold))
	var changed []string
	for i := range gold {
		aligned[i] = predicted[inPredicted[gold[i].ID]]
		// Spaces at the end, which editors add and strip, move no offset.
		if strings.TrimRightFunc(aligned[i].Text, unicode.IsSpace) != strings.TrimRightFunc(gold[i].Text, unicode.IsSpace) {
			changed = append(changed, gold[i].ID)
		}
	}
	if len(changed) > 0 {
		first := inGold[changed[0]]
		return nil, fmt.Errorf("%w: %d with another text (%s); in %s, %s", ErrMismatch,
			len(changed), someOf(changed), changed[0], difference(gold[first].Text, aligned[first].Text))
	}
	return aligned, nil
}

// Complete returns docs and, without their opinions, those of others whose ids docs
// lacks. A table with a row an opinion has no rows for such documents.
func Complete(docs, others []graph.Document) []graph.Document {
	has := make(map[string]bool, len(docs))
	for i := range docs {
		has[docs[i].ID] = true
	}
	docs = slices.Clip(docs)
	for _, doc := range others {
		if !has[doc.ID] {
			has[doc.ID], doc.Opinions = true, nil
			docs = append(docs, doc)
		}
	}
	return docs
}

func positions(docs []graph.Document, side string) (map[string]int, error) {
	position := make(map[string]int, len(docs))
	var repeated []string
	named := map[string]bool{}
	for i := range docs {
		id := docs[i].ID
		if _, seen := position[id]; seen && !named[id] {
			repeated, named[id] = append(repeated, id), true
		}
		position[id] = i
	}
	if len(repeated) > 0 {
		return nil, fmt.Errorf("%w: the %s documents need an id each: %d repeated (%s)", ErrMismatch, side, len(repeated), someOf(repeated))
	}
	return position, nil
}

func idsNotIn(position map[string]int, docs []graph.Document) (ids []string) {
	for i := range docs {
		if _, ok := position[docs[i].ID]; !ok {
			ids = append(ids, docs[i].ID)
		}
	}
	return ids
}

func someOf(ids []string) string {
	const most = 5
	var names []string
	for _, id := range ids[:min(len(ids), most)] {
		if id == "" {
			id = `""`
		}
		names = append(names, terminal.Line(id))
	}
	if len(ids) > most {
		names = append(names, "...")
	}
	return strings.Join(names, ", ")
}

// difference says where two texts part.
func difference(gold, predicted string) string {
	if norm.NFC.String(gold) == norm.NFC.String(predicted) {
		return "the two encode their accents differently (NFC and NFD), which moves the offsets"
	}
	at := 0
	for at < len(gold) && at < len(predicted) && gold[at] == predicted[at] {
		at++
	}
	for at > 0 && at < len(gold) && !utf8.RuneStart(gold[at]) {
		at--
	}
	return fmt.Sprintf("from offset %d the gold has %.20q and the prediction %.20q",
		utf8.RuneCountInString(gold[:at]), gold[at:], predicted[at:])
}
