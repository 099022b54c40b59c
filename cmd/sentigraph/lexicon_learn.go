package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
	"github.com/sentigraph/sentigraph/models/lexicon/learn"
)

func newLexiconLearnCommand() *cobra.Command {
	var (
		input   labelled.Options
		options learn.Options
		output  string
	)
	cmd := &cobra.Command{
		Use:   "learn DOCS...",
		Short: "Learn a lexicon from texts with labels or star ratings",
		Long: `Learn a lexicon from texts with labels or star ratings, in one pass.

DOCS are records with a label or rating field (JSONL, CSV, TSV and so on), lines
of "stars #### text", or files of opinions, whose expressions count by polarity.
1 and 2 stars are negative, and 4 and 5 positive. The methods turney and
conjunction need no labels.`,
		Example: `  sentigraph lexicon learn reviews.csv -o lexicon.tsv
  sentigraph lexicon learn tweets.tsv --text-field 1 --label-field 2 -o emotions.tsv
  sentigraph lexicon learn plain.txt --method turney --min-count 5 -o lexicon.tsv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			input.IgnoreLabels = !options.Method.NeedsLabels()
			inputs := slices.Concat(paths, input.Exclude, []string{input.LabelNames})
			return writeLexiconOutput(cmd, output, inputs, input.ReadOptions, func(w io.Writer) error {
				reader, err := labelled.NewReader(cmd.Context(), input)
				if err != nil {
					return err
				}
				model, err := learn.FromFiles(cmd.Context(), reader, paths, options)
				if err != nil {
					return err
				}
				cmd.PrintErrf("%s%d terms from %s\n", model.CurveTable(), len(model.Lexicon.Terms()), reader)
				return model.Lexicon.Write(w)
			})
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "`file` to write (default: standard output)")
	addLabelFlags(cmd, &input)
	addLearnFlags(cmd, &options)
	return cmd
}
