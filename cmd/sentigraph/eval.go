package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/plural"
)

func newEvalCommand() *cobra.Command {
	var flags scoringFlags
	var analyze bool
	var examples int
	cmd := &cobra.Command{
		Use:   "eval GOLD PREDICTED",
		Short: "Score predictions with Sentiment Graph F1",
		Long: `Score predictions with Sentiment Graph F1 (SF1), as SemEval-2022 Task 10 does.

Records are matched by id. The score is the official one if at least 99% of the
gold spans cover whole space-separated tokens; otherwise it is over words.`,
		Example: `  sentigraph eval test.json predicted.jsonl
  sentigraph eval test.json predicted.jsonl --errors --examples 10
  sentigraph eval test.aste predicted.jsonl --ignore-holders --json`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			files, err := flags.readAll(cmd, paths)
			if err != nil {
				return err
			}
			var result interface {
				fmt.Stringer
				Flaws() []error
			}
			if analyze || cmd.Flags().Changed("examples") {
				result, err = flags.Analyze(files[0], files[1], examples)
			} else {
				result, err = flags.Score(files[0], files[1])
			}
			if err != nil {
				return fmt.Errorf("%s: %w", paths[1], err)
			}
			printWarnings(cmd, adviseEach(result.Flaws()))
			return flags.print(cmd, result)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&analyze, "errors", false, "add the kinds of error, scores by polarity and length, and a curve over confidence")
	cmd.Flags().IntVar(&examples, "examples", 3, "`number` of examples of each kind of error; implies --errors")
	return cmd
}

// scoringFlags are what eval and compare have in common.
type scoringFlags struct {
	eval.Options
	input           data.ReadOptions
	asJSON, skipBad bool
}

func (f *scoringFlags) addTo(cmd *cobra.Command) {
	addInputFlags(cmd, &f.input)
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print a JSON object, with scores as unrounded fractions")
	cmd.Flags().BoolVar(&f.IgnoreHolders, "ignore-holders", false, "take every holder as absent, for a gold file that marks none")
	cmd.Flags().BoolVar(&f.skipBad, "skip-bad", false, "leave out opinions with an impossible span or an unknown polarity, instead of stopping")
}

// readAll leaves out no opinion unasked, since that would change the score.
func (f *scoringFlags) readAll(cmd *cobra.Command, paths []string) ([][]graph.Document, error) {
	files, err := data.ReadForScoring(paths, f.input)
	if err != nil {
		return nil, err
	}
	var docs [][]graph.Document
	for i, file := range files {
		var kept, dropped []data.Problem
		for _, p := range file.Problems {
			if p.Kept {
				kept = append(kept, p)
			} else {
				dropped = append(dropped, p)
			}
		}
		if len(dropped) > 0 && !f.skipBad {
			return nil, fmt.Errorf("%s; --skip-bad leaves such opinions out", firstProblem(dropped))
		}
		if len(dropped) > 0 {
			printWarnings(cmd, []string{"left out: " + firstProblem(dropped)})
		}
		if len(kept) > 0 {
			printWarnings(cmd, []string{"scored all the same: " + firstProblem(kept)})
		}
		if file.Added > 0 {
			printWarnings(cmd, []string{fmt.Sprintf("%s has no row for %s, taken to have no opinions", paths[i], plural.Count(file.Added, "record"))})
		}
		docs = append(docs, file.Docs)
	}
	return docs, nil
}

func firstProblem(problems []data.Problem) string {
	if len(problems) == 1 {
		return problems[0].Error()
	}
	return fmt.Sprintf("%v (and %d more, which sentigraph data check --all lists)", problems[0], len(problems)-1)
}

func (f *scoringFlags) print(cmd *cobra.Command, result fmt.Stringer) error {
	if !f.asJSON {
		_, err := fmt.Fprint(cmd.OutOrStdout(), result)
		return err
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", warning)
	}
}
