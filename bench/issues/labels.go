package main

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"log"
	"path/filepath"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

// The labels are model-labelled. A line has a text's id, the start of its SHA-256 and its
// class, and for a complaint the byte offsets of its expression and target ("-" for none):
//
//	app-en-pan-17	5d41402abc4b2a76	crash	3:8 .. 12:20	0:2
//
// The planted complaints are model-written, as "class: sentence; sentence; ...".
//
//go:embed labels
var labelFiles embed.FS

type label struct {
	id, text, class    string
	expression, target graph.Span
}

func lines(name string) []string {
	return strings.Split(strings.TrimSpace(string(must(labelFiles.ReadFile("labels/"+name)))), "\n")
}

// readLabels finds each label's text in a folder, in the file that its id starts with.
func readLabels(name, folder string) (labels []label) {
	texts := map[string]string{}
	for _, line := range lines(name) {
		cells := append(strings.Split(line, "\t"), "-", "-")
		id := cells[0]
		if texts[id] == "" {
			path := filepath.Join(folder, id[:strings.LastIndexByte(id, '-')]+".jsonl.gz")
			for _, doc := range must(data.ReadAll(path, data.ReadOptions{})) {
				texts[doc.ID] = doc.Text
			}
		}
		if fmt.Sprintf("%.8x", sha256.Sum256([]byte(texts[id]))) != cells[1] {
			log.Fatalf("%s: %s is not the text that was labelled", name, id)
		}
		labels = append(labels, label{id, texts[id], cells[2], parseSpan(cells[3]), parseSpan(cells[4])})
	}
	return labels
}

func parseSpan(offsets string) (span graph.Span) {
	if offsets == "-" {
		return nil
	}
	for written := range strings.SplitSeq(offsets, " .. ") {
		var f graph.Fragment
		must(fmt.Sscanf(written, "%d:%d", &f.Start, &f.End))
		span = append(span, f)
	}
	return span
}
