// Package labelstudio reads Label Studio's JSON export, and writes tasks to import.
//
// A task is {"data": {"text": …}, "annotations" or "predictions": [{"result": […]}]}. A
// result is a labelled region, a region's choices, or a relation between two regions.
//
// Only the labels at a relation's ends matter, not its own label or direction. Of a task's
// annotations, the ground truth is read, or else the last that was not skipped; a task with
// none gives its prediction. Tasks that were skipped, or have neither, are left out of
// labelled data and counted. Offsets that count in another way are converted when every
// region then has the text that it quotes; otherwise an opinion whose region has other text is
// dropped. JSON-MIN has no relations, and is refused.
package labelstudio

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/regions"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// Tasks is the dialect of JSON records that tasks are.
type Tasks struct {
	// Named says that the user has named the format, so any record with "data" is a task.
	Named bool

	labelled bool // some task so far has an annotation or a prediction
}

// People's annotations come before a model's predictions.
var answerKeys = [...]string{"annotations", "predictions"}

// Open returns a task's data, with the task's id if that has none.
func (t *Tasks) Open(file *source.File, members []graph.Field) ([]graph.Field, error) {
	has := func(name string) bool { return rawjson.Index(members, name) >= 0 }
	if has("annotation_id") && has("annotator") && !has(source.OpinionsKey) && !file.IgnoreOpinions {
		return nil, errors.New("this is Label Studio's JSON-MIN, which has no relations: export as JSON")
	}
	content := rawjson.Member(members, "data")
	isTask := t.Named || !has(source.TextKey) && (len(members) == 1 || has("annotations") || has("predictions"))
	if !rawjson.IsObject(content) || !isTask {
		return nil, nil
	}
	file.Layout.Format = "labelstudio"
	for _, name := range answerKeys {
		t.labelled = t.labelled || rawjson.FirstKind(rawjson.Member(members, name)) == '{'
	}
	fields, err := new(rawjson.Parser).Members([]graph.Field{}, content)
	if id := rawjson.Member(members, "id"); id != nil && file.IDField == "" && choose.FindID(fields) < 0 {
		fields = append(fields, graph.Field{Name: "id", Value: id})
	}
	return fields, err
}

// AddOpinions reads a task's chosen answer. An exported task with none is not known
// to have no opinions.
func (t *Tasks) AddOpinions(b *source.Builder, doc *graph.Document, members []graph.Field) error {
	for _, name := range answerKeys {
		answers, err := parseAnswers(rawjson.Member(members, name))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if len(answers) == 0 {
			continue
		}
		b.File.MarkAnnotated()
		chosen := chooseAnswer(answers)
		if chosen == nil {
			return jsonrecord.Skip("skipped tasks")
		}
		doc.Opinions = nil
		return addResults(b, doc, chosen.Result)
	}
	// A caller that asks whether a file is annotated can use the texts of one that is not.
	isPlain := !t.labelled && b.File.OnAnnotated != nil
	if rawjson.Index(members, "annotations") >= 0 && !isPlain {
		return jsonrecord.Skip("tasks without an annotation")
	}
	return nil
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

type offset int

func (o *offset) UnmarshalJSON(value []byte) error {
	if rawjson.IsNull(value) {
		return nil
	}
	n, err := regions.ParseOffset(value)
	*o = offset(n)
	return err
}

func parseAnswers(list []byte) (answers []taskAnswer, err error) {
	// An export may list its predictions by number only.
	if rawjson.IsNull(list) || rawjson.FirstKind(list) == '0' {
		return nil, nil
	}
	err = json.Unmarshal(list, &answers, rawjson.Validated)
	return answers, err
}

// chooseAnswer returns the ground truth or else the last answer that was not
// skipped, or nil.
func chooseAnswer(answers []taskAnswer) (chosen *taskAnswer) {
	for i, answer := range answers {
		if !answer.Cancelled && (chosen == nil || answer.GroundTruth || !chosen.GroundTruth) {
			chosen = &answers[i]
		}
	}
	return chosen
}

func addResults(b *source.Builder, doc *graph.Document, results []taskResult) error {
	var links regions.Links
	for i := range results {
		if result := &results[i]; result.Type == "labels" {
			label := ""
			if len(result.Value.Labels) > 0 {
				label = result.Value.Labels[0]
			}
			piece := regions.Piece{Start: int(result.Value.Start), End: int(result.Value.End), Quote: rawjson.Text(result.Value.Text)}
			links.Add(result.ID, label, piece).Event.Confidence = rawjson.Text(result.Score)
		}
	}
	fitOffsets(&b.Offsets, links.Nodes)
	for i := range results {
		switch result := &results[i]; {
		case result.Type == "choices" && links.ByID[result.ID] != nil:
			applyChoices(&links.ByID[result.ID].Event, result.Value.Choices)
		case result.Type == "relation":
			if err := links.Link(result.From, result.To); err != nil {
				return err
			}
		}
	}
	return links.AddTo(b, doc)
}

// applyChoices reads a region's choices: an intensity, or a polarity in projects
// whose label only says "expression".
func applyChoices(event *regions.Event, choices []string) {
	for _, choice := range choices {
		if _, err := graph.ParseIntensity(choice); err == nil {
			event.Intensity = choice
		} else if _, err := graph.ParsePolarity(choice); err == nil {
			event.Polarity = choice
		}
	}
}
