package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/graph"
)

// isTask reports whether a record is a Label Studio task.
func isTask(fields []graph.Field, named Format) bool {
	data := exactField(fields, "data")
	if data < 0 || fields[data].Value[0] != '{' {
		return false
	}
	return named == LabelStudio || exactField(fields, textKey) < 0 &&
		(len(fields) == 1 || exactField(fields, "annotations") >= 0 || exactField(fields, "predictions") >= 0)
}

// A taskAnswer is one annotation or prediction.
type taskAnswer struct {
	Result      []taskResult `json:"result"`
	Cancelled   bool         `json:"was_cancelled"`
	GroundTruth bool         `json:"ground_truth"`
}

type taskResult struct {
	ID    string         `json:"id"`
	Type  string         `json:"type"`
	Score jsontext.Value `json:"score"`
	Value struct {
		Start   offset         `json:"start"`
		End     offset         `json:"end"`
		Text    jsontext.Value `json:"text"` // a text area's is a list
		Labels  []string       `json:"labels"`
		Choices []string       `json:"choices"`
	} `json:"value"`
	From string `json:"from_id"`
	To   string `json:"to_id"`
}

// An offset may be spelt 3.0 or "3", as it is after a trip through a data frame.
type offset int

func (o *offset) UnmarshalJSON(value []byte) error {
	if isNull(value) {
		return nil
	}
	n, err := strconv.Atoi(strings.TrimSuffix(plainValue(value), ".0"))
	if *o = offset(n); err != nil {
		return fmt.Errorf("the offset %.40s is not a whole number", value)
	}
	return nil
}

func (r *recordReader) task(members []graph.Field) (graph.Document, error) {
	member := func(name string) []byte {
		if i := exactField(members, name); i >= 0 {
			return members[i].Value
		}
		return nil
	}
	fields, err := r.parser.members(nil, member("data"))
	if err != nil {
		return graph.Document{}, err
	}
	if id := member("id"); id != nil && r.in.IDField == "" && findField(fields, idKey) < 0 && findField(fields, "id") < 0 {
		fields = append(fields, graph.Field{Name: "id", Value: id})
	}
	doc, err := r.document(fields)
	if err != nil || r.in.IgnoreOpinions {
		return doc, err
	}
	// People's annotations come before a model's predictions.
	for _, name := range [...]string{"annotations", "predictions"} {
		answer, err := chooseAnswer(member(name))
		if err != nil {
			return doc, fmt.Errorf("%s: %w", name, err)
		}
		if answer != nil {
			r.in.markAnnotated()
			doc.Opinions = nil
			return doc, r.in.addResults(&doc, answer.Result)
		}
	}
	return doc, nil
}

// chooseAnswer returns the ground truth or else the last answer that was not
// skipped, or nil.
func chooseAnswer(list []byte) (*taskAnswer, error) {
	// An export may list its predictions by number only.
	if isNull(list) || isArray(list) && isNumber(list[1:]) {
		return nil, nil
	}
	var answers []taskAnswer
	if err := json.Unmarshal(list, &answers, validated); err != nil {
		return nil, err
	}
	var chosen *taskAnswer
	for i, answer := range answers {
		if !answer.Cancelled && (chosen == nil || answer.GroundTruth || !chosen.GroundTruth) {
			chosen = &answers[i]
		}
	}
	return chosen, nil
}

// A taskRegion is a region with the event that it starts, if it is an expression.
type taskRegion struct {
	region
	role   graph.Role
	event  event
	parent *taskRegion // the region that this is a further fragment of
}

func (r *taskRegion) root() *taskRegion {
	for r.parent != nil {
		if r.parent.parent != nil {
			r.parent = r.parent.parent
		}
		r = r.parent
	}
	return r
}

// addResults reads a link by the labels at its ends, whatever its direction: one
// between regions of one role joins them as fragments of a span.
func (in *input) addResults(doc *graph.Document, results []taskResult) error {
	regions, byID := taskRegions(results)
	var links [][2]*taskRegion
	for i := range results {
		result := &results[i]
		switch from, to := byID[result.From], byID[result.To]; {
		case result.Type == "choices" && byID[result.ID] != nil:
			byID[result.ID].choose(result.Value.Choices)
		case result.Type != "relation":
		case from == nil || to == nil:
			return fmt.Errorf("the relation from %q to %q names a region that is not there", result.From, result.To)
		case from.role != to.role:
			links = append(links, [2]*taskRegion{from, to})
		case from.root() != to.root():
			to.root().parent = from.root()
		}
	}
	for _, r := range regions {
		if root := r.root(); root != r {
			root.pieces = append(root.pieces, r.pieces...)
			root.event.intensity = cmp.Or(root.event.intensity, r.event.intensity)
		}
	}
	for _, link := range links {
		expression, other := link[0].root(), link[1].root()
		if other.role == graph.Expression {
			expression, other = other, expression
		}
		if linked := &expression.event.regions[other.role]; len(*linked) <= mostPairs && !slices.Contains(*linked, &other.region) {
			*linked = append(*linked, &other.region)
		}
	}
	for _, r := range regions {
		if r.parent == nil && r.role == graph.Expression {
			r.event.regions[graph.Expression] = []*region{&r.region}
			if err := in.addEvent(doc, &r.event); err != nil {
				return err
			}
		}
	}
	for _, r := range regions {
		if r.parent == nil {
			in.reportUnlinked(doc, &r.region)
		}
	}
	return nil
}

func taskRegions(results []taskResult) (regions []*taskRegion, byID map[string]*taskRegion) {
	byID = map[string]*taskRegion{}
	for i := range results {
		result := &results[i]
		if result.Type != "labels" {
			continue
		}
		r := new(taskRegion)
		if len(result.Value.Labels) > 0 {
			r.label = result.Value.Labels[0]
		}
		r.pieces = []piece{{int(result.Value.Start), int(result.Value.End), plainValue(result.Value.Text)}}
		r.role, r.event.polarity, r.event.confidence = roleOfLabel(r.label), r.label, plainValue(result.Score)
		regions = append(regions, r)
		if result.ID != "" {
			byID[result.ID] = r
		}
	}
	return regions, byID
}

// choose applies a region's choices: an intensity, or a polarity in projects
// whose label only says "expression".
func (r *taskRegion) choose(choices []string) {
	for _, choice := range choices {
		if _, err := graph.ParseIntensity(choice); err == nil {
			r.event.intensity = choice
		} else if _, err := graph.ParsePolarity(choice); err == nil {
			r.event.polarity = choice
		}
	}
}
