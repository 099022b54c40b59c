package assess

import (
	"fmt"
	"strings"

	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

// A Report has the results of all the splits together. Lists by class follow Labels.
type Report struct {
	Labels []string `json:"labels"`
	Splits int      `json:"splits"`
	// Documents is the number of test documents.
	Documents int `json:"documents"`
	// Lambdas has each split's λ for each class, and Perplexities each class's on
	// the known terms of its test documents, for a lexicon that EM learned.
	Lambdas      [][]float64        `json:"lambdas,omitempty"`
	Perplexities map[string]float64 `json:"perplexities,omitempty"`
	// Systems has the lexicon, then its rivals.
	Systems []System     `json:"systems,omitempty"`
	Ratings *Correlation `json:"ratings,omitempty"`
}

// A System is a classifier's results. MRR and MAP are over all the test
// documents, and the rest over those with a single class.
type System struct {
	Name      string              `json:"name"`
	MRR       float64             `json:"mrr"`
	MAP       float64             `json:"map"`
	MacroF1   float64             `json:"macro_f1"`
	Classes   []eval.Measure      `json:"classes"`
	Confusion eval.ClassConfusion `json:"confusion"`
}

// String returns the report as tables, with the confusions of the lexicon alone.
func (r *Report) String() string {
	var sections []string
	if len(r.Systems) > 0 {
		title := fmt.Sprintf("%d test documents", r.Documents)
		if r.Splits > 1 {
			title += fmt.Sprintf(" in %d folds", r.Splits)
		}
		sections = append(sections,
			title+". F1, macro and by class, is over those with one label.\n"+aligned(r.scoreRows()),
			"The lexicon's predictions (columns) for each class (rows).\n"+aligned(r.confusionRows()))
	}
	if r.Ratings != nil {
		sections = append(sections, fmt.Sprintf("Spearman against the ratings: %.3f over %d words\n", r.Ratings.Spearman, r.Ratings.Words))
	}
	return strings.Join(sections, "\n")
}

func (r *Report) scoreRows() []string {
	rows := []string{"\tMRR\tMAP\tmacro F1\t" + strings.Join(r.Labels, "\t")}
	for _, s := range r.Systems {
		row := fmt.Sprintf("%s\t%.3f\t%.3f\t%.3f", s.Name, s.MRR, s.MAP, s.MacroF1)
		for _, class := range s.Classes {
			row += fmt.Sprintf("\t%.3f", class.F1)
		}
		rows = append(rows, row)
	}
	return rows
}

func (r *Report) confusionRows() []string {
	rows := []string{"\t" + strings.Join(r.Labels, "\t")}
	if len(r.Perplexities) > 0 {
		rows[0] += "\tperplexity"
	}
	for class, row := range r.Labels {
		perplexity, ok := r.Perplexities[row]
		for _, n := range r.Systems[0].Confusion[class] {
			row += fmt.Sprintf("\t%d", n)
		}
		if ok {
			row += fmt.Sprintf("\t%.1f", perplexity)
		}
		rows = append(rows, row)
	}
	return rows
}

func aligned(rows []string) string { return terminal.AlignTabs(strings.Join(rows, "\n") + "\n") }
