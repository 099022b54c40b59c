package main

import (
	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/lexicon/assess"
)

func newLexiconEvalCommand() *cobra.Command {
	var (
		o                        assess.Options
		lexiconPath, ratingsPath string
		printing                 scoringFlags
	)
	cmd := &cobra.Command{
		Use:   "eval [DOCS...]",
		Short: "Measure a lexicon beside naive Bayes and SVMs, and against human ratings",
		Long: `Learn a lexicon and its rivals from DOCS, as "lexicon learn" would, and measure
them on --test, or else by stratified cross-validation. --lexicon measures one
that is already made.`,
		Example: `  sentigraph lexicon eval train.jsonl --test test.jsonl
  sentigraph lexicon eval reviews.csv --folds 0 --ratings vader_lexicon.txt
  sentigraph lexicon eval --lexicon vader_lexicon.txt --test reviews.csv`,
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			o.Train = paths
			if lexiconPath != "" {
				if o.Lexicon, err = lexicon.Load(lexiconPath); err != nil {
					return err
				}
			}
			if ratingsPath != "" {
				if o.Ratings, err = lexicon.LoadRatings(ratingsPath); err != nil {
					return err
				}
			}
			report, err := assess.Run(cmd.Context(), o)
			if err != nil {
				return err
			}
			return printing.print(cmd, report)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Test, "test", nil, "`file` of test documents (repeatable)")
	flags.IntVar(&o.Folds, "folds", 5, "folds of DOCS if there is no --test; 0 classifies nothing")
	flags.StringVar(&lexiconPath, "lexicon", "", "measure the lexicon in this `file` instead of learning one")
	flags.StringSliceVar(&o.Rivals, "rivals", assess.RivalNames(), "`names` of the classifiers to score as well; empty for none")
	flags.BoolVar(&o.SingleLabel, "single-label", false, "test only on documents with one label")
	flags.StringVar(&ratingsPath, "ratings", "", "`file` of words and their human polarity scores, for Spearman's correlation")
	flags.IntVar(&o.RatedCount, "rated-count", 10, "how often a rated word must occur in DOCS")
	flags.BoolVar(&printing.asJSON, "json", false, "print a JSON object, with every system's confusion matrix")
	addLabelFlags(cmd, &o.Input)
	addLearnFlags(cmd, &o.Learn)
	cmd.MarkFlagsMutuallyExclusive("test", "folds")
	return cmd
}
