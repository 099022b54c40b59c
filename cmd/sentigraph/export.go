package main

import (
	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
)

func newExportCommand() *cobra.Command {
	var o data.ExportOptions
	cmd := &cobra.Command{
		Use:   "export FILE...",
		Short: "Convert opinions to another format",
		Long: `Convert opinions to another format. FILE is a file, a folder, or - for standard input.
Bad spans, and whatever the format has no place for, are reported on standard error.`,
		Example: `  sentigraph export opinions.jsonl -o opinions.csv --min-confidence 0.8
  sentigraph export opinions.jsonl --to dot | dot -Tsvg > opinions.svg
  sentigraph export opinions.jsonl --to brat -o to-correct
  sentigraph export to-correct -o train.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, inputs []string) error {
			o.Stdout = safeStdout(cmd)
			warnings := newWarningLog(cmd)
			defer warnings.finish()
			o.Read.OnProblem = warnings.warn
			summary, err := data.Export(cmd.Context(), inputs, o)
			if err == nil && summary.Dropped != "" {
				cmd.PrintErrln("dropped, since the format has no place for them:", summary.Dropped)
			}
			return err
		},
	}
	addInputFlags(cmd, &o.Read)
	flags := cmd.Flags()
	flags.Var(formatFlag{&o.To, data.Format.CanWrite}, "to", "output format (default: from the output's extension): "+data.FormatNames(data.Format.CanWrite))
	flags.StringVarP(&o.Output, "output", "o", "", "`path` of the output (default: standard output)")
	flags.Float64Var(&o.MinConfidence, "min-confidence", 0, "drop opinions whose confidence is below this; those without one stay")
	return cmd
}
