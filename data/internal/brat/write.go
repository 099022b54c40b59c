package brat

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/codepoint"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/regions"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
)

const config = `[entities]
Holder
Target

[relations]
<OVERLAP>	Arg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>

[events]
Positive	Holder*:Holder, Target*:Target
Negative	Holder*:Holder, Target*:Target
Neutral	Holder*:Holder, Target*:Target

[attributes]
Intensity	Arg:<EVENT>, Value:Standard|Strong|Slight
`

// WriteFolder lends fill a writer, whose files appear at path whole or not at all.
func WriteFolder(path string, fill func(sink.Writer) error) error {
	return atomicfile.WriteFolder(path, func(folder string) error {
		return atomicfile.Write(filepath.Join(folder, indexName), func(index io.Writer) error {
			root, err := os.OpenRoot(folder)
			if err != nil {
				return err
			}
			return cmp.Or(fill(&writer{folder: root, index: index}), root.Close())
		})
	})
}

type writer struct {
	sink.Losses
	sink.Nodes
	folder  *os.Root // saves the system a walk down the path for each file
	index   io.Writer
	records int
	offsets codepoint.Index
	numbers map[regionKey]int
	buffer  []byte
}

type regionKey struct {
	node  int
	label string
}

func (w *writer) Write(doc graph.Document) error {
	w.records++
	stem := fmt.Sprintf("%06d-%s", w.records, fileSafe(doc.ID))
	entry := rawjson.AppendString(append(rawjson.AppendID(append(w.buffer[:0], `{"sent_id":`...), &doc), `,"text":`...), stem)
	entry, err := rawjson.AppendFields(entry, doc.Fields)
	if err != nil {
		return err
	}
	if _, err := w.index.Write(append(entry, "}\n"...)); err != nil {
		return err
	}
	if w.buffer, err = w.appendStandoff(entry[:0], &doc); err != nil {
		return err
	}
	if err := w.writeFile(stem+".txt", []byte(doc.Text)); err != nil {
		return err
	}
	return w.writeFile(stem+Extension, w.buffer)
}

func (w *writer) Close() error { return w.writeFile(configName, []byte(config)) }

func (w *writer) writeFile(name string, content []byte) error {
	file, err := w.folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|onDisk, 0o666)
	if err != nil {
		return err
	}
	if len(content) > 0 {
		_, err = file.Write(content)
	}
	return cmp.Or(err, file.Close())
}

// fileSafe returns the end of an id, in characters that no system gives a meaning.
func fileSafe(id string) string {
	const longest = 60
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, id)
	return safe[max(0, len(safe)-longest):]
}

func (w *writer) appendStandoff(b []byte, doc *graph.Document) ([]byte, error) {
	w.offsets.Reset(doc.Text)
	w.Build(doc, &w.offsets)
	w.numbers = sink.Emptied(w.numbers)
	for i := range doc.Opinions {
		opinion := &doc.Opinions[i]
		if len(splitAtLineEnds(opinion.Expression, doc.Text)) == 0 {
			w.DropIf(true, "opinions without an expression")
			continue
		}
		var arguments []string
		for _, role := range slices.Backward(graph.Roles[:]) {
			span := splitAtLineEnds(opinion.Span(role), doc.Text)
			if len(span) == 0 {
				continue
			}
			key := regionKey{w.Opinions[i][role], regions.Label(opinion, role)}
			if w.numbers[key] == 0 {
				w.numbers[key] = len(w.numbers) + 1
				b = w.offsets.AppendRanges(fmt.Appendf(b, "T%d\t%s ", w.numbers[key], key.label), span, ' ', ';')
				b = fmt.Appendf(b, "\t%s\n", span.Text(doc.Text))
			}
			arguments = append(arguments, fmt.Sprintf("%s:T%d", key.label, w.numbers[key]))
		}
		b = fmt.Appendf(b, "E%d\t%s\n", i+1, strings.Join(arguments, " "))
		if opinion.Intensity != graph.Standard {
			b = fmt.Appendf(b, "A%d\tIntensity E%[1]d %s\n", i+1, opinion.Intensity)
		}
		note := opinion.Fields
		if opinion.Confidence > 0 {
			note = append([]graph.Field{{Name: source.ConfidenceKey, Value: rawjson.AppendFloat(nil, opinion.Confidence)}}, note...)
		}
		if len(note) > 0 {
			var err error
			if b, err = rawjson.AppendObject(fmt.Appendf(b, "#%d\tAnnotatorNotes E%[1]d\t", i+1), note); err != nil {
				return b, err
			}
			b = append(b, '\n')
		}
	}
	return b, nil
}

// splitAtLineEnds cuts the line ends out of a span, since an annotation is one line.
// It joins fragments that overlap, which brat refuses.
func splitAtLineEnds(span graph.Span, text string) graph.Span {
	var joined, parts graph.Span
	sorted := slices.Clone(span)
	sorted.Sort()
	for _, f := range sorted {
		if last := len(joined) - 1; last >= 0 && f.Start < joined[last].End {
			joined[last].End = max(joined[last].End, f.End)
		} else {
			joined = append(joined, f)
		}
	}
	for _, f := range joined {
		for f.Start < f.End {
			rest := strings.TrimLeftFunc(text[f.Start:f.End], isLineEnd)
			length := strings.IndexFunc(rest, isLineEnd)
			if length < 0 {
				length = len(rest)
			}
			start := f.End - len(rest)
			f.Start = start + length
			if length > 0 {
				parts = append(parts, graph.Fragment{Start: start, End: f.Start})
			}
		}
	}
	return parts
}
