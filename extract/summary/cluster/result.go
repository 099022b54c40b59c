package cluster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/graph"
)

// A Result is the clusters of some documents, the largest first.
type Result struct {
	Method Method `json:"method"`
	Texts  int    `json:"texts"`
	// Asked is the number of clusters looked for. There are fewer where few texts differ.
	Asked    int       `json:"asked"`
	Clusters []Cluster `json:"clusters"`
	// Scores are over the Labelled texts, if there are any.
	Labelled int                 `json:"labelled,omitempty"`
	Scores   *eval.ClusterScores `json:"scores,omitempty"`
	// Numbers has each document's cluster.
	Numbers []int `json:"-"`
}

// A Cluster is texts that are alike.
type Cluster struct {
	// Number counts from 1. Cluster 0 comes last, if at all, with the texts that have no usable word.
	Number   int      `json:"cluster"`
	Size     int      `json:"size"`
	Keywords []string `json:"keywords"`
	summary.Sentiment
	// Typical are the texts nearest to its centre.
	Typical []Text   `json:"typical"`
	IDs     []string `json:"ids"`
}

// A Text is a record's text.
type Text struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// newResult describes the clusters. places has the document of each point that was placed.
func newResult(docs []graph.Document, c *corpus, places []int, found placing) *Result {
	const keywords, typical = 10, 3
	var groups [][]int
	squares, placed := make([]float32, len(docs)), make([]bool, len(docs))
	for point, cluster := range found.clusters {
		for len(groups) <= cluster {
			groups = append(groups, nil)
		}
		doc := places[point]
		groups[cluster], squares[doc], placed[doc] = append(groups[cluster], doc), found.squares[point], true
	}
	slices.SortStableFunc(groups, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	groups = append(groups, slices.DeleteFunc(upTo(len(docs)), func(doc int) bool { return placed[doc] }))

	r := &Result{Texts: len(docs), Clusters: []Cluster{}, Numbers: make([]int, len(docs))}
	bags := c.tfidf()
	for _, b := range bags {
		for i, e := range b {
			b[i].weight *= c.idf[e.word] // once more, or "the" is a keyword
		}
	}
	overall := meanOf(bags, upTo(len(docs)), len(c.words)).dense(len(c.words))
	for i, members := range groups {
		if len(members) == 0 {
			continue
		}
		cluster := Cluster{Number: (i + 1) % len(groups), Size: len(members), Keywords: []string{}}
		for _, e := range meanOf(bags, members, len(c.words)).distinctive(keywords, overall) {
			cluster.Keywords = append(cluster.Keywords, c.words[e.word])
		}
		var counts [len(graph.Polarities)]int
		for _, doc := range members {
			r.Numbers[doc], cluster.IDs = cluster.Number, append(cluster.IDs, docs[doc].ID)
			for _, o := range docs[doc].Opinions {
				counts[o.Polarity]++
			}
		}
		cluster.Add(counts[graph.Positive], counts[graph.Negative], counts[graph.Neutral])
		slices.SortStableFunc(members, func(a, b int) int { return cmp.Compare(squares[a], squares[b]) })
		for _, doc := range members {
			if len(cluster.Typical) < typical && !slices.ContainsFunc(cluster.Typical, func(t Text) bool { return t.Text == docs[doc].Text }) {
				cluster.Typical = append(cluster.Typical, Text{docs[doc].ID, docs[doc].Text})
			}
		}
		r.Clusters = append(r.Clusters, cluster)
	}
	return r
}

// readLabels returns each document's class, and the number of classes. The class is
// empty for a document with none, or with a list of several.
func readLabels(docs []graph.Document, field string) (labels []string, classes int, err error) {
	labels, seen, found := make([]string, len(docs)), map[string]bool{"": true}, false
	for i, doc := range docs {
		at := data.FindField(doc.Fields, cmp.Or(field, "label"))
		if at < 0 {
			at = data.FindField(doc.Fields, "column_"+field) // of a table without a header
		}
		if at < 0 {
			continue
		}
		label := strings.ToLower(strings.TrimSpace(data.FieldText(doc.Fields[at])))
		if isList := strings.HasPrefix(label, "[") || strings.Trim(label, "0123456789, ") == ""; !isList || !strings.Contains(label, ",") {
			labels[i] = strings.Trim(label, `[]" `)
		}
		seen[labels[i]], found = true, true
	}
	if field != "" && !found && len(docs) > 0 {
		return nil, 0, data.NoField(docs[0].Fields, field, "LabelField")
	}
	return labels, len(seen) - 1, nil
}

func (r *Result) score(labels []string) {
	var classes []string
	var clusters []int
	for i, label := range labels {
		if label != "" {
			classes, clusters = append(classes, label), append(clusters, r.Numbers[i])
		}
	}
	r.Labelled = len(classes)
	if r.Labelled > 0 {
		r.Scores = new(eval.ScoreClusters(classes, clusters))
	}
}
