package data

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/graph"
)

// roleKeys are SemEval's names for the roles.
var roleKeys = [...]string{graph.Holder: "Source", graph.Target: "Target", graph.Expression: "Polar_expression"}

const (
	polarityKey   = "Polarity"
	intensityKey  = "Intensity"
	confidenceKey = "confidence"
)

func isOpinionKey(name string) bool {
	return slices.Contains(roleKeys[:], name) || name == polarityKey || name == intensityKey || name == confidenceKey
}

// An opinionReader reads SemEval's opinions.
type opinionReader struct {
	in                *input
	list, span        jsonParser
	quotes, positions []string
}

// validated skips the checks that the parsing of the whole record has made.
var validated = jsontext.AllowDuplicateNames(true)

// read adds the opinions of a valid JSON array to doc.
func (r *opinionReader) read(doc *graph.Document, array []byte) error {
	r.list.reset(array, validated)
	err := r.list.each('[', func() error {
		opinion, err := r.opinion()
		if err != nil {
			return err
		}
		return r.in.addOpinion(doc, opinion)
	})
	if errors.Is(err, errWrongKind) {
		return errors.New(`"opinions" must be an array of objects`)
	}
	return err
}

func (r *opinionReader) opinion() (graph.Opinion, error) {
	var opinion graph.Opinion
	var polarity string
	err := r.list.each('{', func() error {
		name, err := r.list.name()
		if err != nil {
			return err
		}
		value, err := r.list.value()
		if err != nil {
			return err
		}
		switch role := slices.Index(roleKeys[:], name); {
		case role >= 0:
			r.readSpan(&opinion, graph.Role(role), value)
		case name == polarityKey:
			polarity = plainValue(value)
		case name == intensityKey:
			opinion.Intensity = r.in.intensity(plainValue(value))
		case name == confidenceKey:
			opinion.Confidence = r.in.confidence(plainValue(value))
		default:
			opinion.Fields = append(opinion.Fields, graph.Field{Name: name, Value: keepValue(value)})
		}
		return nil
	})
	opinion.Polarity = r.in.polarity(polarity)
	return opinion, err
}

// readSpan reads [[fragment texts], ["start:end"]].
func (r *opinionReader) readSpan(opinion *graph.Opinion, role graph.Role, value []byte) {
	if isNull(value) || string(value) == "[[],[]]" || string(value) == "[[], []]" {
		return
	}
	if !r.splitSpan(value) {
		r.in.fault(role.String(), `%.60s is not of the form [["text"], ["start:end"]]`, value)
		return
	}
	if len(r.quotes) != len(r.positions) && len(r.quotes) > 0 {
		r.in.doubt(role.String(), "%d texts for %d offsets", len(r.quotes), len(r.positions))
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
			r.in.fault(role.String(), `the offsets %.40q are not of the form "start:end"`, position)
			continue
		}
		r.in.addFragment(opinion, role, start, end, quote)
	}
}

// splitSpan fills r.quotes and r.positions, and reports whether value has their shape.
func (r *opinionReader) splitSpan(value []byte) bool {
	r.quotes, r.positions = r.quotes[:0], r.positions[:0]
	halves := [...]*[]string{&r.quotes, &r.positions}
	seen := 0
	r.span.reset(value, validated)
	err := r.span.each('[', func() error {
		if seen == len(halves) {
			return errWrongKind
		}
		half := halves[seen]
		seen++
		return r.span.each('[', func() error {
			item, err := r.span.value()
			*half = append(*half, plainValue(item))
			return err
		})
	})
	return err == nil && seen != 1
}

func (in *input) confidence(number string) float64 {
	if number == "" {
		return 0
	}
	confidence, err := strconv.ParseFloat(number, 64)
	if err != nil || !isProbability(confidence) {
		in.doubt("confidence", "%.40q is not a number from 0 to 1", number)
		return 0
	}
	return confidence
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func appendOpinion(b []byte, opinion *graph.Opinion, offsets *codePoints) ([]byte, error) {
	b = append(b, '{')
	for _, role := range graph.Roles {
		span := opinion.Span(role)
		b = append(append(append(b, '"'), roleKeys[role]...), `":[[`...)
		for i, f := range span {
			b = appendString(appendComma(b, i), offsets.text[f.Start:f.End])
		}
		b = appendOffsets(append(b, "],"...), span, offsets)
		b = append(b, "],"...)
	}
	b, err := appendFields(appendLabels(b, opinion, labelKeys), opinion.Fields)
	return append(b, '}'), err
}

// appendOffsets appends an array of "start:end".
func appendOffsets(b []byte, span graph.Span, offsets *codePoints) []byte {
	b = append(b, '[')
	for i, f := range span {
		b = append(offsets.appendRange(append(appendComma(b, i), '"'), f, ':'), '"')
	}
	return append(b, ']')
}

// The keys of the polarity and the intensity, in SemEval's JSON and in others.
var (
	labelKeys      = [2]string{`"Polarity":"`, `","Intensity":"`}
	lowerLabelKeys = [2]string{`"polarity":"`, `","intensity":"`}
)

func appendLabels(b []byte, opinion *graph.Opinion, keys [2]string) []byte {
	b = append(append(b, keys[0]...), opinion.Polarity.String()...)
	b = append(append(b, keys[1]...), opinion.Intensity.String()...)
	b = append(b, '"')
	if opinion.Confidence > 0 {
		b = appendFloat(append(b, `,"confidence":`...), opinion.Confidence)
	}
	return b
}
