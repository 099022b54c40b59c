package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
)

func newDataCheckCommand() *cobra.Command {
	var o data.ReadOptions
	var asJSON, strict, all bool
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Count a file's opinions and name its bad spans",
		Long: `Count a file's records and opinions, and name each bad span or label by file, id and role.
Records that cannot be read and ids that are used twice are named too.

The exit status is 1 if an opinion or a record is lost or an id is repeated. Flaws that an
opinion can be kept with, such as a span whose text disagrees, fail only with --strict.`,
		Example: "  sentigraph data check train.json dev.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			out, failures := cmd.OutOrStdout(), 0
			problems := &problemLog{out: out, all: all}
			if asJSON {
				problems.out = cmd.ErrOrStderr()
			}
			for _, path := range paths {
				counts, err := data.Check(cmd.Context(), path, o, func(problem error) {
					if p, ok := problem.(data.Problem); !ok || !p.Kept || strict {
						failures++
					}
					problems.add(problem)
				})
				problems.finish()
				if err == nil && asJSON {
					err = json.NewEncoder(out).Encode(struct {
						File string `json:"file"`
						data.Counts
					}{path, counts})
				} else if err == nil {
					err = counts.Print(out, path)
				}
				if err != nil {
					return err
				}
			}
			if failures > 0 {
				return fmt.Errorf("problems to mend: %d", failures)
			}
			return nil
		},
	}
	addInputFlags(cmd, &o)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each file's counts as a JSON line, and the problems on standard error")
	cmd.Flags().BoolVar(&all, "all", false, "list every problem, and not only the first ten of each kind")
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on any problem")
	return cmd
}
