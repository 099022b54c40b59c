package jsonrecord

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// RoleKeys are SemEval's names for the roles.
var RoleKeys = [...]string{graph.Holder: "Source", graph.Target: "Target", graph.Expression: "Polar_expression"}

// SemEval's names for an opinion's labels.
const (
	PolarityKey  = "Polarity"
	IntensityKey = "Intensity"
)

// IsOpinionKey reports whether a name is taken by an opinion's own keys.
func IsOpinionKey(name string) bool {
	return slices.Contains(RoleKeys[:], name) || name == PolarityKey || name == IntensityKey || name == source.ConfidenceKey
}

// An opinionReader reads SemEval's opinions.
type opinionReader struct {
	build             *source.Builder
	list, span        rawjson.Parser
	quotes, positions []string
}

// read adds the opinions of a valid JSON array to doc.
func (r *opinionReader) read(doc *graph.Document, array []byte) error {
	r.list.Start(array, rawjson.Validated)
	err := r.list.Each('[', func() error {
		opinion, err := r.opinion()
		if err != nil {
			return err
		}
		return r.build.AddOpinion(doc, opinion)
	})
	if errors.Is(err, rawjson.ErrWrongKind) {
		return errors.New(`"opinions" must be an array of objects`)
	}
	return err
}

func (r *opinionReader) opinion() (graph.Opinion, error) {
	var opinion graph.Opinion
	var polarity string
	err := r.list.Each('{', func() error {
		name, err := r.list.Name()
		if err != nil {
			return err
		}
		value, err := r.list.Value()
		if err != nil {
			return err
		}
		switch role := slices.Index(RoleKeys[:], name); {
		case role >= 0:
			r.readSpan(&opinion, graph.Role(role), value)
		case name == PolarityKey:
			polarity = rawjson.Text(value)
		case name == IntensityKey:
			opinion.Intensity = r.build.Intensity(rawjson.Text(value))
		case name == source.ConfidenceKey:
			opinion.Confidence = r.build.Confidence(rawjson.Text(value))
		default:
			opinion.Fields = append(opinion.Fields, graph.Field{Name: name, Value: rawjson.Clone(value)})
		}
		return nil
	})
	opinion.Polarity = r.build.Polarity(polarity)
	return opinion, err
}

// readSpan reads [[fragment texts], ["start:end"]].
func (r *opinionReader) readSpan(opinion *graph.Opinion, role graph.Role, value []byte) {
	if rawjson.IsNull(value) || string(value) == "[[],[]]" || string(value) == "[[], []]" {
		return
	}
	if !r.splitSpan(value) {
		r.build.Fault(role.String(), `%.60s is not of the form [["text"], ["start:end"]]`, value)
		return
	}
	if len(r.quotes) != len(r.positions) && len(r.quotes) > 0 {
		r.build.Doubt(role.String(), "%d texts for %d offsets", len(r.quotes), len(r.positions))
		r.quotes = r.quotes[:0]
	}
	for i, position := range r.positions {
		quote := ""
		if len(r.quotes) > 0 {
			quote = r.quotes[i]
		}
		if position == "NULL" || position == "0:0" && quote == "NULL" {
			continue // RuOpinionNE's ways to say that the text does not name the holder
		}
		from, to, _ := strings.Cut(position, ":")
		start, errStart := strconv.Atoi(strings.TrimSpace(from))
		end, errEnd := strconv.Atoi(strings.TrimSpace(to))
		if errStart != nil || errEnd != nil {
			r.build.Fault(role.String(), `the offsets %.40q are not of the form "start:end"`, position)
			continue
		}
		r.build.AddFragment(opinion, role, start, end, quote)
	}
}

// splitSpan fills r.quotes and r.positions, and reports whether value has their shape.
func (r *opinionReader) splitSpan(value []byte) bool {
	r.quotes, r.positions = r.quotes[:0], r.positions[:0]
	halves := [...]*[]string{&r.quotes, &r.positions}
	seen := 0
	r.span.Start(value, rawjson.Validated)
	err := r.span.Each('[', func() error {
		if seen == len(halves) {
			return rawjson.ErrWrongKind
		}
		half := halves[seen]
		seen++
		return r.span.Each('[', func() error {
			item, err := r.span.Value()
			*half = append(*half, rawjson.Text(item))
			return err
		})
	})
	return err == nil && seen != 1
}
