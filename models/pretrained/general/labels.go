package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

// A line of labels is a text and its opinions, which quote it, or else a source, a
// text's hash and its opinions, which give offsets in bytes. Tabs part them:
//
//	We loved the garden	+ loved >> the garden << We
//	app-en-pan-17	5d41402abc4b2a76	+ 3:8 >> 9:19 << 0:2
const (
	betweenOpinions  = " ;; "
	betweenFragments = " .. "
	lineBreak        = "⏎"
)

var opinionPattern = regexp.MustCompile(`^(\+\+?|--?|=) (.+?)(?: >> (.+?))?(?: << (.+))?$`)

var signs = map[graph.Polarity]string{graph.Positive: "+", graph.Negative: "-", graph.Neutral: "="}

func hashOf(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// readTexts returns the records of the folder's train and dev files, by their hashes.
func readTexts(folder string) (map[string]graph.Document, error) {
	files, err := filepath.Glob(filepath.Join(folder, "*", "*.jsonl*"))
	if err != nil || len(files) == 0 {
		return nil, fmt.Errorf("%s has no folders of JSONL files", folder)
	}
	texts := map[string]graph.Document{}
	for _, file := range files {
		docs, err := data.ReadAll(file, data.ReadOptions{})
		if err != nil {
			return nil, err
		}
		for _, doc := range docs {
			texts[hashOf(doc.Text)] = graph.Document{ID: doc.ID, Text: doc.Text}
		}
	}
	return texts, nil
}

func readLabels(path string, texts map[string]graph.Document) (docs []graph.Document, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(content)) {
		doc, err := parseLine(strings.TrimRight(line, "\r\n"), texts)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(docs)+1, err)
		}
		if doc.ID == "" {
			doc.ID = fmt.Sprintf("%s-%d", strings.TrimSuffix(filepath.Base(path), ".tsv"), len(docs)+1)
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

func parseLine(line string, texts map[string]graph.Document) (doc graph.Document, err error) {
	cells := strings.Split(strings.ReplaceAll(line, lineBreak, "\n"), "\t")
	place := locate
	switch len(cells) {
	case 2:
		doc.Text = cells[0]
	case 3:
		if doc, place = texts[cells[1]], parseOffsets; doc.Text == "" {
			return doc, fmt.Errorf("no text has the hash of %s", cells[0])
		}
	default:
		return doc, errors.New("a line has a text and its opinions, or a source, a hash and opinions, with tabs between them")
	}
	if cells[len(cells)-1] == "" {
		return doc, nil
	}
	for written := range strings.SplitSeq(cells[len(cells)-1], betweenOpinions) {
		match := opinionPattern.FindStringSubmatch(strings.ReplaceAll(written, "\n", lineBreak))
		if match == nil {
			return doc, fmt.Errorf("%q is not SIGN expression >> target << holder", written)
		}
		var fragments graph.Quotes
		for i, role := range []graph.Role{graph.Expression, graph.Target, graph.Holder} {
			if span := match[2+i]; span != "" {
				fragments[role] = strings.Split(strings.ReplaceAll(span, lineBreak, "\n"), betweenFragments)
			}
		}
		o, err := place(doc, fragments)
		if err != nil {
			return doc, err
		}
		for polarity, sign := range signs {
			if match[1][:1] == sign {
				o.Polarity = polarity
			}
		}
		if o.Intensity = graph.Standard; len(match[1]) == 2 {
			o.Intensity = graph.Strong
		}
		doc.Opinions = append(doc.Opinions, o)
	}
	return doc, nil
}

func locate(doc graph.Document, q graph.Quotes) (graph.Opinion, error) {
	return graph.NewLocator(doc.Text).Nearest(q, doc.Opinions)
}

func parseOffsets(doc graph.Document, offsets graph.Quotes) (o graph.Opinion, err error) {
	for _, role := range graph.Roles {
		var span graph.Span
		for _, written := range offsets[role] {
			var f graph.Fragment
			if _, err := fmt.Sscanf(written, "%d:%d", &f.Start, &f.End); err != nil || f.Start < 0 || f.End <= f.Start || f.End > len(doc.Text) {
				return o, fmt.Errorf("%q is not a range of the text's %d bytes", written, len(doc.Text))
			}
			span = append(span, f)
		}
		o.SetSpan(role, span)
	}
	return o, nil
}

func formatOffsets(doc graph.Document) string {
	offsets := func(before string, span graph.Span) (s string) {
		for _, f := range span {
			s, before = s+fmt.Sprintf("%s%d:%d", before, f.Start, f.End), betweenFragments
		}
		return s
	}
	var opinions []string
	for _, o := range doc.Opinions {
		sign := signs[o.Polarity]
		if o.Intensity == graph.Strong {
			sign += sign
		}
		opinions = append(opinions, sign+offsets(" ", o.Expression)+offsets(" >> ", o.Target)+offsets(" << ", o.Holder))
	}
	return strings.Join(opinions, betweenOpinions)
}
