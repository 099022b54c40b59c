// Package labelled reads texts that have classes, from anything that package
// data reads: records with a label or a star rating among their fields, lines of
// "stars #### text", and opinions, each of whose expressions is a text with its
// polarity for a class.
//
// The first record that has one of these decides for its whole file or folder, and
// records that lack it are left out. Labels that differ only in case are one class.
package labelled

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/text"
)

// A Document is a text and its classes, none of them twice.
type Document struct {
	ID, Text string
	Labels   []string
}

// Options say how to read labelled files. The zero value suits most.
type Options struct {
	// If TextField is a number, from 1, a delimited file needs no header, and
	// LabelField or RatingField is a number too. JSON and text files ignore numbers.
	data.ReadOptions
	// LabelField names the field of labels: one, a list, or several with commas
	// between. RatingField names one of 1 to 5 stars. Usual names need neither.
	LabelField, RatingField string
	// NeutralStars makes a class of 3 stars, which are otherwise left out.
	NeutralStars bool
	// LabelNames is a file with the name of label 0, 1, … on each line.
	LabelNames string
	// Map renames labels, in any case, after LabelNames. "" leaves a label out.
	Map map[string]string
	// Exclude lists files whose texts are left out, however they are spaced,
	// punctuated or capitalised.
	Exclude []string
	// IgnoreLabels reads every text, with a label or not, and gives it none.
	IgnoreLabels bool
}

// A Reader reads files with the same options and keeps count.
type Reader struct {
	// Documents were handed over; Unlabelled and Excluded texts were not, nor were
	// opinions with a bad span or label.
	Documents, Unlabelled, Excluded, BadOpinions int

	options  Options
	names    []string
	renames  map[string]string
	excluded text.Set
	// spellings has the first spelling of each class, by its fold.
	spellings map[string]string
	// sizes counts the documents of each class.
	sizes map[string]int
}

// NewReader returns a reader, having read the files that the options name.
func NewReader(ctx context.Context, o Options) (*Reader, error) {
	r := &Reader{options: o, renames: map[string]string{}, spellings: map[string]string{}, sizes: map[string]int{}, excluded: text.Set{}}
	for from, to := range o.Map {
		r.renames[fold(plainLabel(from))] = strings.TrimSpace(to)
	}
	if o.LabelNames != "" {
		lines, err := data.ReadAll(o.LabelNames, data.ReadOptions{Format: data.Text})
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			r.names = append(r.names, strings.TrimSpace(line.Text))
		}
	}
	texts := &Reader{options: Options{ReadOptions: o.ReadOptions, IgnoreLabels: true}}
	for _, path := range o.Exclude {
		err := texts.Read(ctx, path, func(d Document) error {
			r.excluded.Add(d.Text)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Read calls use with each document of a file, up to the first error.
func (r *Reader) Read(ctx context.Context, path string, use func(Document) error) error {
	return r.readFile(ctx, path, r.excluded, use)
}

// ReadTest is Read for a test file. If Options.Exclude names it, that is to keep its
// texts out of the other files, so it is read whole.
func (r *Reader) ReadTest(ctx context.Context, path string, use func(Document) error) error {
	if slices.ContainsFunc(r.options.Exclude, func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
		return r.readFile(ctx, path, nil, use)
	}
	return r.Read(ctx, path, use)
}

func (r *Reader) readFile(ctx context.Context, path string, leftOut text.Set, use func(Document) error) error {
	o := r.options.ReadOptions
	o.IgnoreOpinions = r.options.IgnoreLabels
	o.OnProblem = func(p data.Problem) {
		if !p.Kept {
			r.BadOpinions++
		}
	}
	f := file{Reader: r, use: use, leftOut: leftOut, labelField: r.options.LabelField, ratingField: r.options.RatingField}
	if isNumber(o.TextField) {
		if format, _ := data.FormatOf(path); cmp.Or(o.Format, format) == data.Text || isJSON(cmp.Or(o.Format, format)) {
			o.TextField, f.labelField, f.ratingField = "", "", ""
		} else {
			f.numbered, f.labelField, f.ratingField = true, columnName(f.labelField), columnName(f.ratingField)
		}
	}
	for record, err := range data.Read(path, o) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		f.position++
		if err := f.read(record); err != nil {
			return fmt.Errorf("%s: record %d: %w", path, f.position, err)
		}
	}
	if f.unlabelled != nil && !f.hasLabels {
		return fmt.Errorf("%s: %w", path, f.noLabels())
	}
	return nil
}

func isJSON(f data.Format) bool { return f == data.SemEval || f == data.JSONL }

// CheckClasses returns an error if a class that Options.Map or LabelNames
// promises has had no document.
func (r *Reader) CheckClasses() error {
	classes := slices.Collect(maps.Values(r.renames))
	for _, name := range r.names {
		classes = append(classes, r.rename(name))
	}
	slices.Sort(classes)
	for _, class := range classes {
		if class != "" && r.sizes[r.spellings[fold(class)]] == 0 && !r.options.IgnoreLabels {
			return fmt.Errorf("the class %q is empty: no document has a label that leads to it", class)
		}
	}
	return nil
}

// String says what was read and what was left out.
func (r *Reader) String() string {
	s := fmt.Sprintf("%d documents", r.Documents)
	var sizes []string
	for _, class := range slices.Sorted(maps.Keys(r.sizes)) {
		sizes = append(sizes, fmt.Sprintf("%s: %d", class, r.sizes[class]))
	}
	if sizes != nil {
		s += " (" + strings.Join(sizes, ", ") + ")"
	}
	reasons := []string{"without a class", "excluded", "bad opinions"}
	for i, n := range []int{r.Unlabelled, r.Excluded, r.BadOpinions} {
		if n > 0 {
			s += fmt.Sprintf("; left out %d %s", n, reasons[i])
		}
	}
	return s
}

// A file is the state of one call of Read.
type file struct {
	*Reader
	use                     func(Document) error
	leftOut                 text.Set
	labelField, ratingField string
	position                int
	// numbered says that the columns go by number.
	numbered bool
	// starred says that the lines so far were "stars #### text".
	starred bool
	// byOpinions says that the classes come from opinions, and not from a field.
	byOpinions bool
	hasLabels  bool
	// unlabelled is the first record that had nothing to take a label from.
	unlabelled *graph.Document
}

func (f *file) read(record graph.Document) error {
	rating, text, isStarred := cutStars(record)
	isStarred = isStarred && (!f.options.IgnoreLabels || isNumber(rating))
	if isStarred {
		record.Text = text
	}
	switch {
	case f.numbered && f.position == 1 && isHeader(record):
		return nil
	case !f.options.IgnoreLabels && !isStarred && len(record.Fields) == 0 && strings.TrimSpace(record.Text) == "":
		return nil
	case f.leftOut.Has(record.Text):
		f.Excluded++
		return nil
	case f.options.IgnoreLabels:
		f.Documents++
		return f.use(Document{ID: record.ID, Text: record.Text})
	case isStarred:
		f.starred = true
		return f.emitRated(record, rating)
	case f.starred:
		return errors.New(`the line is not "stars #### text" like those before it`)
	}
	if f.settle(record); f.byOpinions && len(record.Opinions) > 0 {
		return f.readOpinions(record)
	}
	return f.readFields(record)
}

// cutStars splits a line of "stars #### text".
func cutStars(record graph.Document) (rating, text string, ok bool) {
	const longestRating = 16
	rating, text, ok = strings.Cut(record.Text, "####")
	rating = strings.TrimSpace(rating)
	return rating, strings.TrimSpace(text), ok && len(record.Fields) == 0 && len(rating) <= longestRating
}

func (f *file) emit(record graph.Document, labels ...string) error {
	f.hasLabels = true
	var classes []string
	for _, label := range labels {
		if class := f.class(label); class != "" && !slices.Contains(classes, class) {
			classes = append(classes, class)
			f.sizes[class]++
		}
	}
	if classes == nil {
		f.Unlabelled++
		return nil
	}
	f.Documents++
	return f.use(Document{ID: record.ID, Text: record.Text, Labels: classes})
}
