package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data/semeval"
)

const defaultTaskFolder = "semeval22"

func newDataFetchCommand() *cobra.Command {
	var options semeval.FetchOptions
	var dir string
	cmd := &cobra.Command{
		Use:   "fetch [SET...]",
		Short: "Download the open data sets of SemEval-2022 Task 10",
		Long: `Download the open data sets of SemEval-2022 Task 10 (9 MB), check their hashes,
show their terms and print their paths. The sets are norec, multibooked_ca,
multibooked_eu, opener_en and opener_es; the default is all five.

MPQA and Darmstadt are behind licence agreements. Convert your own copies with the
task's scripts and put them beside the others, as mpqa and darmstadt_unis.`,
		Example: `  sentigraph data fetch
  sentigraph data fetch norec --source ~/semeval22_structured_sentiment -o corpora`,
		RunE: func(cmd *cobra.Command, sets []string) error {
			options.Sets = sets
			options.Notify = func(message string) { cmd.PrintErrln(message) }
			paths, err := semeval.Fetch(cmd.Context(), dir, options)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(paths, "\n"))
			return err
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", defaultTaskFolder, "`folder` to put SET/SPLIT.json in")
	cmd.Flags().StringVar(&options.Source, "source", "", "`folder` or URL of a copy of the task's data (default: its GitHub repository)")
	return cmd
}
