package main

import (
	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data/semeval"
)

func newSubmitCommand() *cobra.Command {
	var goldDir, split, output string
	cmd := &cobra.Command{
		Use:   "submit FOLDER",
		Short: "Check predictions and pack them as the task's Codalab zip",
		Long: `Check predictions and pack them as the Codalab zip of SemEval-2022 Task 10.
Nothing is uploaded.

FOLDER has TRACK/SET.jsonl or TRACK/SET/predictions.json for each of
  monolingual    norec, multibooked_ca, multibooked_eu, opener_en, opener_es,
                 mpqa, darmstadt_unis
  crosslingual   multibooked_ca, multibooked_eu, opener_es
and each file has exactly the ids and texts of its gold file.`,
		Example: "  sentigraph submit predictions --gold semeval22 -o submission.zip",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			submission, err := semeval.ReadSubmission(args[0], goldDir, split)
			if err != nil {
				return err
			}
			printWarnings(cmd, adviseEach(submission.Flaws))
			if err := submission.WriteFile(output); err != nil {
				return err
			}
			cmd.PrintErrln("Wrote", output)
			return nil
		},
	}
	cmd.Flags().StringVar(&goldDir, "gold", defaultTaskFolder, "`folder` with SET/test.json for each set")
	cmd.Flags().StringVar(&split, "split", "test", "`name` of the gold files: test or dev")
	cmd.Flags().StringVarP(&output, "output", "o", "submission.zip", "`file` to write")
	return cmd
}
