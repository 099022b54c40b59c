// General turns the labels of the general style's corpus into files to train on.
//
// The repository holds other people's texts only as a source and a hash, beside the
// offsets of their opinions. See docs/general-corpus.md.
//
//	general build LABELS TEXTS OUTPUT   write OUTPUT/NAME.jsonl for each LABELS/NAME.tsv,
//	                                    and the openly licensed texts as open-train and open-dev
//	general store TEXTS FILE            print a labeller's file as it is stored
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 4 && args[0] == "build":
		err = build(args[1], args[2], args[3])
	case len(args) == 3 && args[0] == "store":
		err = store(os.Stdout, args[1], args[2])
	default:
		err = errors.New("usage: general build LABELS TEXTS OUTPUT, or general store TEXTS FILE")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "general:", err)
		os.Exit(1)
	}
}

func build(labelsFolder, textsFolder, output string) error {
	texts, err := readTexts(textsFolder)
	if err != nil {
		return err
	}
	files, err := filepath.Glob(filepath.Join(labelsFolder, "*.tsv"))
	if err != nil || len(files) == 0 {
		return fmt.Errorf("%s has no .tsv files of labels", labelsFolder)
	}
	if err := os.MkdirAll(output, 0o777); err != nil {
		return err
	}
	corpus := map[string][]graph.Document{}
	for _, file := range files {
		docs, err := readLabels(file, texts)
		if err != nil {
			return err
		}
		name := strings.TrimSuffix(filepath.Base(file), ".tsv")
		corpus[name] = docs
		if split, _, _ := strings.Cut(name, "-"); split == "train" || split == "dev" {
			corpus["open-"+split] = append(corpus["open-"+split], openOnly(docs)...)
		}
	}
	for name, docs := range corpus {
		if err := atomicfile.Write(filepath.Join(output, name+".jsonl"), func(w io.Writer) error { return writeJSONL(w, docs) }); err != nil {
			return err
		}
	}
	return nil
}

func writeJSONL(w io.Writer, docs []graph.Document) error {
	out, err := data.NewWriter(w, data.JSONL)
	if err != nil {
		return err
	}
	for _, doc := range docs {
		if err := out.Write(doc); err != nil {
			return err
		}
	}
	return out.Close()
}

func store(w io.Writer, textsFolder, file string) error {
	texts, err := readTexts(textsFolder)
	if err != nil {
		return err
	}
	docs, err := readLabels(file, texts)
	if err != nil {
		return err
	}
	var lines strings.Builder
	for _, doc := range docs {
		source, ok := texts[hashOf(doc.Text)]
		if !ok {
			return fmt.Errorf("%s: %s is not a text of %s", file, doc.ID, textsFolder)
		}
		fmt.Fprintf(&lines, "%s\t%s\t%s\n", source.ID, hashOf(doc.Text), formatOffsets(doc))
	}
	_, err = io.WriteString(w, lines.String())
	return err
}
