package main

import "github.com/spf13/cobra"

func newDataCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "data",
		Short:   "Check and fetch labelled data",
		Example: "  sentigraph data check train.json",
		// Without these, cobra answers a misspelt subcommand with help and success.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newDataCheckCommand(), newDataFetchCommand())
	return cmd
}
