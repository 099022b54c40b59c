package main

import (
	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/eval"
)

func newCompareCommand() *cobra.Command {
	var flags scoringFlags
	var test eval.Bootstrap
	cmd := &cobra.Command{
		Use:   "compare GOLD A B",
		Short: "Test whether system A's SF1 is significantly above system B's",
		Long: `Test whether system A's SF1 is significantly above system B's, by the paired
bootstrap over records. With delta = SF1(A) - SF1(B), p is the share of samples
whose difference is at least twice delta.`,
		Example: "  sentigraph compare test.json new.jsonl baseline.jsonl",
		Args:    cobra.ExactArgs(3),
		RunE: func(cmd *cobra.Command, paths []string) error {
			files, err := flags.readAll(cmd, paths)
			if err != nil {
				return err
			}
			test.Options = flags.Options
			comparison, err := test.Compare(cmd.Context(), files[0], files[1], files[2])
			if err != nil {
				return err
			}
			comparison.Warnings = adviseEach(comparison.Flaws)
			printWarnings(cmd, comparison.Warnings)
			return flags.print(cmd, comparison)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().IntVar(&test.Samples, "samples", eval.DefaultSamples, "`number` of test sets to draw")
	cmd.Flags().Uint64Var(&test.Seed, "seed", 1, "`number` that fixes the draws")
	return cmd
}
