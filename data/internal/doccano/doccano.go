// Package doccano reads the JSONL that doccano exports from a sequence labelling
// project, with relations or without:
//
//	{"text": …, "entities": [{"id": 1, "label": "Target", "start_offset": 4, "end_offset": 11}],
//	 "relations": [{"from_id": 2, "to_id": 1}]}
//	{"text": …, "label": [[17, 23, "Positive"]]}
//
// Offsets count code points.
package doccano

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/regions"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// Records is the dialect of JSON records that doccano exports.
type Records struct{}

// Open returns a record's fields without its annotations.
func (Records) Open(file *source.File, members []graph.Field) ([]graph.Field, error) {
	if file.IgnoreOpinions || !isExport(members) || rawjson.Index(members, source.OpinionsKey) >= 0 {
		return nil, nil
	}
	file.Layout.Format = "doccano"
	return slices.DeleteFunc(slices.Clone(members), func(f graph.Field) bool {
		return f.Name == "entities" || f.Name == "relations" || f.Name == "label" && hasSpanList(members)
	}), nil
}

func isExport(members []graph.Field) bool {
	if entities := rawjson.Member(members, "entities"); rawjson.IsArray(entities) && rawjson.IsArray(rawjson.Member(members, "relations")) {
		return rawjson.FirstKind(entities) == ']' || bytes.Contains(entities, []byte(`"start_offset"`))
	}
	return hasSpanList(members)
}

var spanList = regexp.MustCompile(`^\[\s*\[\s*\d+\s*,\s*\d+\s*,\s*"`)

func hasSpanList(members []graph.Field) bool {
	label := rawjson.Member(members, "label")
	return rawjson.FirstKind(label) == '[' && spanList.Match(label)
}

// AddOpinions reads the labels as Label Studio's are read.
func (Records) AddOpinions(b *source.Builder, doc *graph.Document, members []graph.Field) error {
	b.File.MarkAnnotated()
	var links regions.Links
	add := addEntities
	if hasSpanList(members) {
		add = addSpanList
	}
	if err := add(&links, members); err != nil {
		return err
	}
	return links.AddTo(b, doc)
}

func addEntities(links *regions.Links, members []graph.Field) error {
	var entities []struct {
		ID    jsontext.Value `json:"id"`
		Label string         `json:"label"`
		Start jsontext.Value `json:"start_offset"`
		End   jsontext.Value `json:"end_offset"`
	}
	var relations []struct {
		From jsontext.Value `json:"from_id"`
		To   jsontext.Value `json:"to_id"`
	}
	if err := json.Unmarshal(rawjson.Member(members, "entities"), &entities); err != nil {
		return fmt.Errorf("entities: %w", err)
	}
	if err := json.Unmarshal(rawjson.Member(members, "relations"), &relations); err != nil {
		return fmt.Errorf("relations: %w", err)
	}
	for _, e := range entities {
		if err := addRegion(links, rawjson.Text(e.ID), e.Label, e.Start, e.End); err != nil {
			return err
		}
	}
	for _, r := range relations {
		if err := links.Link(rawjson.Text(r.From), rawjson.Text(r.To)); err != nil {
			return err
		}
	}
	return nil
}

func addSpanList(links *regions.Links, members []graph.Field) error {
	var spans [][3]jsontext.Value
	if err := json.Unmarshal(rawjson.Member(members, "label"), &spans); err != nil {
		return fmt.Errorf("label: %w", err)
	}
	for _, span := range spans {
		if err := addRegion(links, "", rawjson.Text(span[2]), span[0], span[1]); err != nil {
			return err
		}
	}
	return nil
}

func addRegion(links *regions.Links, id, label string, from, to []byte) error {
	start, errStart := regions.ParseOffset(from)
	end, errEnd := regions.ParseOffset(to)
	links.Add(id, label, regions.Piece{Start: start, End: end})
	return cmp.Or(errStart, errEnd)
}
