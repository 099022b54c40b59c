package main

import (
	"errors"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/textfile"
	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
	"github.com/sentigraph/sentigraph/models/lexicon/learn"
)

func newLexiconCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lexicon",
		Short:   "Learn, inspect, apply and measure word lists of polarity or emotion",
		Example: "  sentigraph lexicon learn reviews.csv -o lexicon.tsv",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newLexiconLearnCommand(), newLexiconShowCommand(), newLexiconClassifyCommand(), newLexiconEvalCommand())
	return cmd
}

// addLabelFlags adds the flags that say how to read labelled documents.
func addLabelFlags(cmd *cobra.Command, o *labelled.Options) {
	addInputFlags(cmd, &o.ReadOptions)
	flags := cmd.Flags()
	flags.Lookup("text-field").Usage = "key, column `name` or column number of the text (default: the obvious one)"
	flags.StringVar(&o.LabelField, "label-field", "", "key, column `name` or column number of the labels (default: label, or the like)")
	flags.StringVar(&o.RatingField, "rating-field", "", "key, column `name` or column number of 1 to 5 stars (default: rating or stars, if there is no label)")
	flags.BoolVar(&o.NeutralStars, "neutral-stars", false, "make a class of 3 stars, which are otherwise left out")
	flags.StringVar(&o.LabelNames, "label-names", "", "`file` with the name of label 0, 1, ... on each line")
	flags.StringToStringVar(&o.Map, "map", nil, "rename or merge labels, as `from=to,...`; nothing after = leaves a label out")
	flags.StringArrayVar(&o.Exclude, "exclude", nil, "leave out the texts that are in this `file`, such as a test set (repeatable)")
	flags.Lookup("map").DefValue = ""
	cmd.MarkFlagsMutuallyExclusive("label-field", "rating-field")
}

// addLearnFlags sets o to its defaults, and adds the flags that change them.
func addLearnFlags(cmd *cobra.Command, o *learn.Options) {
	*o = learn.DefaultOptions()
	flags := cmd.Flags()
	flags.StringVar((*string)(&o.Method), "method", string(o.Method), "em or pmi, from labels; turney or conjunction, from seed words")
	flags.Var(lambdaFlag{o}, "lambda", "em's weight for a class's own model, or how to choose it on held-out documents: ranking or perplexity")
	flags.Float64Var(&o.Smoothing, "smoothing", o.Smoothing, "neutral occurrences added to each word's own")
	flags.BoolVar(&o.Balance, "balance", false, "weight each file so that its classes have equally many words")
	flags.IntVar(&o.MinCount, "min-count", o.MinCount, "leave out words seen fewer times than this")
	flags.IntVar(&o.Digits, "digits", o.Digits, "decimal places of the values")
	flags.StringSliceVar(&o.Positive, "positive-seeds", o.Positive, "positive `words` for turney and conjunction")
	flags.StringSliceVar(&o.Negative, "negative-seeds", o.Negative, "negative `words` for turney and conjunction")
	flags.StringSliceVar(&o.And, "and", o.And, "`words` that join like polarities, for conjunction")
	flags.StringSliceVar(&o.But, "but", o.But, "`words` that join unlike polarities, for conjunction")
}

type lambdaFlag struct{ options *learn.Options }

func (lambdaFlag) Type() string   { return "value" }
func (lambdaFlag) String() string { return "ranking" }

func (f lambdaFlag) Set(value string) (err error) {
	o := f.options
	o.Lambda, o.ByPerplexity = 0, value == "perplexity"
	if o.ByPerplexity || value == "ranking" {
		return nil
	}
	if o.Lambda, err = strconv.ParseFloat(value, 64); err != nil || !(o.Lambda > 0 && o.Lambda <= 1) {
		return errors.New("use ranking, perplexity, or a number above 0 and at most 1")
	}
	return nil
}

// writeLexiconOutput writes to standard output, or to a file that is not an input.
func writeLexiconOutput(cmd *cobra.Command, output string, inputs []string, o data.ReadOptions, write func(io.Writer) error) error {
	if output == "" || output == "-" {
		return write(cmd.OutOrStdout())
	}
	if err := data.CheckOutput(output, inputs, o); err != nil {
		return err
	}
	return textfile.Write(output, write)
}
