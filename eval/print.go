package eval

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/plural"
)

// significance is the p under which a Comparison is called significant.
const significance = 0.05

func (t Tokens) explain() string {
	if t == WordTokens {
		return "sentigraph's words, as over 1% of the gold spans are not whole space-separated tokens (not the official score)"
	}
	return "space-separated tokens (the official rule)"
}

// String returns the report as a table, with scores in points out of 100.
func (r Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%-22s %9s %7s %7s\n", "", "precision", "recall", "F1")
	row := func(name string, m Measure) { fmt.Fprintf(&b, "%-22s %s\n", name, m.columns()) }
	row("SF1", Measure{r.Precision, r.Recall, r.SF1})
	row("SF1 without polarity", r.WithoutPolarity)
	if !r.HoldersIgnored {
		row("holder spans", r.Holder)
	}
	row("target spans", r.Target)
	row("expression spans", r.Expression)
	fmt.Fprintf(&b, "\n%s, %s, %d predicted\nScored on %s.\n",
		plural.Count(r.Documents, "document"), plural.Count(r.Gold.Opinions, "gold opinion"), r.Predicted.Opinions, r.Tokens.explain())
	if r.HoldersIgnored {
		b.WriteString("Holders are not scored.\n")
	}
	return b.String()
}

func (m Measure) columns() string {
	return fmt.Sprintf("%9.2f %7.2f %7.2f", 100*m.Precision, 100*m.Recall, 100*m.F1)
}

// Flaws names what distorts the score, a sentence for each thing. One that an option
// would mend names that option, as a data.OptionError.
func (r Report) Flaws() (flaws []error) {
	if p := r.Predicted; p.Repeats+p.NearRepeats > 0 {
		flaws = append(flaws, fmt.Errorf(
			"the predictions have %s and %s (the gold has %d and %d); each one of a right opinion inflates SF1",
			plural.Count(p.Repeats, "repeat"), plural.Count(p.NearRepeats, "near-repeat"), r.Gold.Repeats, r.Gold.NearRepeats))
	}
	effect := "each counts as the words that it touches"
	if r.Tokens == SpaceTokens {
		effect = "the official rule gives each no tokens, or all to the end of the text"
	}
	const offGrid = "the %s %s starting or ending inside a token; %s"
	if n := r.Gold.OffGridSpans; n > 0 {
		flaws = append(flaws, fmt.Errorf(offGrid, "gold has", plural.Count(n, "span"), effect))
	}
	if n := r.Predicted.OffGridSpans; n > 0 {
		flaw := fmt.Errorf(offGrid, "predictions have", plural.Count(n, "span"), effect)
		if r.Tokens == SpaceTokens {
			flaw = option.Errorf("Pretokenized", "%w (option Pretokenized keeps spans on whole tokens)", flaw)
		}
		flaws = append(flaws, flaw)
	}
	if r.Gold.Opinions == 0 {
		flaws = append(flaws, errors.New("the gold has no opinions, so every score is 0"))
	} else if r.Gold.Holders == 0 && r.Predicted.Holders > 0 {
		flaws = append(flaws, option.Errorf("IgnoreHolders",
			"the gold marks no holders, which fails the %s with one (option IgnoreHolders leaves holders out)",
			plural.Count(r.Predicted.Holders, "prediction")))
	}
	return flaws
}

// Warnings returns the messages of [Report.Flaws].
func (r Report) Warnings() []string { return messages(r.Flaws()) }

func messages(flaws []error) (texts []string) {
	for _, flaw := range flaws {
		texts = append(texts, flaw.Error())
	}
	return texts
}

// String returns the report, the tables and the examples.
func (a Analysis) String() string {
	var b strings.Builder
	b.WriteString(a.Report.String())
	fmt.Fprintf(&b, "\n%-22s %9s %9s\n", "outcome", "gold", "predicted")
	for _, o := range a.Outcomes {
		fmt.Fprintf(&b, "%-22s %9d %9d\n", o.Kind, o.Gold, o.Predicted)
	}
	printGroups(&b, "polarity", a.ByPolarity)
	printGroups(&b, "length in tokens", a.ByLength)
	if len(a.Curve) > 0 {
		fmt.Fprintf(&b, "\n%-22s %9s %7s %7s %9s\n", "confidence at least", "precision", "recall", "SF1", "predicted")
	}
	for _, p := range a.Curve {
		fmt.Fprintf(&b, "%-22.2f %s %9d\n", p.Threshold, p.columns(), p.Predicted)
	}
	a.Calibration.print(&b)
	for _, o := range a.Outcomes {
		for _, e := range o.Examples {
			fmt.Fprintf(&b, "\n%s in %s\n  text       %s\n", o.Kind, quoted(e.ID), quoted(e.Text))
			printQuote(&b, "gold", e.Gold)
			printQuote(&b, "predicted", e.Predicted)
		}
	}
	return b.String()
}

func (c Calibration) print(b *strings.Builder) {
	if len(c.Bins) == 0 {
		return
	}
	fmt.Fprintf(b, "\n%-22s %9s %7s %9s\n", "confidence", "mean", "right", "predicted")
	for _, bin := range c.Bins {
		fmt.Fprintf(b, "%-22s %9.2f %7.2f %9d\n", fmt.Sprintf("%.1f to %.1f", bin.From, bin.From+0.1), 100*bin.Confidence, 100*bin.Right, bin.Predicted)
	}
	fmt.Fprintf(b, "%-22s %9.2f\n", "calibration error", 100*c.Error)
}

func printGroups(b *strings.Builder, title string, groups []Group) {
	fmt.Fprintf(b, "\n%-22s %9s %7s %7s %9s %9s\n", title, "precision", "recall", "SF1", "gold", "predicted")
	for _, g := range groups {
		if g.Gold+g.Predicted > 0 {
			fmt.Fprintf(b, "%-22s %s %9d %9d\n", g.Name, g.columns(), g.Gold, g.Predicted)
		}
	}
}

func printQuote(b *strings.Builder, side string, q *Quote) {
	if q == nil {
		return
	}
	fmt.Fprintf(b, "  %-10s %s %s", side, q.Polarity, quoted(q.Expression))
	if q.Target != "" {
		fmt.Fprintf(b, ", target %s", quoted(q.Target))
	}
	if q.Holder != "" {
		fmt.Fprintf(b, ", holder %s", quoted(q.Holder))
	}
	b.WriteByte('\n')
}

// quoted keeps a text to one line, and its control characters from the terminal.
func quoted(s string) string {
	const longest = 300
	if utf8.RuneCountInString(s) > longest {
		return fmt.Sprintf("%.*q...", longest, s)
	}
	return fmt.Sprintf("%q", s)
}

// String returns the comparison and its verdict, with scores in points out of 100.
func (c Comparison) String() string {
	verdict := fmt.Sprintf("A is not significantly better than B at the %g level.", significance)
	switch {
	case c.Delta < 0:
		verdict = "A scores lower than B. To test whether B is significantly better, swap them."
	case float64(c.Samples)*significance < 1:
		verdict = fmt.Sprintf("There are too few samples to test at the %g level.", significance)
	case c.P < significance:
		verdict = fmt.Sprintf("A is significantly better than B at the %g level.", significance)
	}
	p := fmt.Sprintf("%.4g", c.P)
	if c.P == 0 {
		p = fmt.Sprintf("< %.4g", 1/float64(c.Samples))
	}
	return fmt.Sprintf(`SF1 of A       %.2f
SF1 of B       %.2f
difference     %+.2f
95%% interval   %+.2f to %+.2f
p              %s

%s
%s of %s, seed %d
Scored on %s.
`, 100*c.A, 100*c.B, 100*c.Delta, 100*c.Interval[0], 100*c.Interval[1], p, verdict,
		plural.Count(c.Samples, "sample"), plural.Count(c.Documents, "document"), c.Seed, c.Tokens.explain())
}
