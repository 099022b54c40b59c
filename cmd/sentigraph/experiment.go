package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/extract/experiment"
	"github.com/sentigraph/sentigraph/models/train"
)

type experimentFlags struct {
	job                       experiment.Job
	systems, trainings, tests []string
	seeds                     []uint
	epochs                    int
	show, dryRun              bool
}

func newExperimentCommand() *cobra.Command {
	var f experimentFlags
	cmd := &cobra.Command{
		Use:   "experiment PLAN",
		Short: "Train and test systems, and make a table of their scores",
		Long: `Train and test the systems that a plan names, and print a table of their SF1 over seeds.
The output folder gets it as Markdown, LaTeX, CSV, JSON and a heat map, beside every
model and prediction. Run the same command again to go on after a stop.

PLAN is a TOML file, or one of
  monolingual    train and test on each set
  multilingual   train on the five sets together
  crosslingual   test on Spanish, Catalan and Basque, with nothing learned from the tested language
  leave-one-out  test on each of the eight languages in the folder spans, learning from the others
  transfer       every set against every other

A plan that would let test data, or a tested language, reach a model is refused.`,
		Example: `  sentigraph data fetch
  sentigraph experiment monolingual --system tagger --seeds 1
  sentigraph experiment crosslingual --show > mine.toml
  sentigraph experiment mine.toml --dry-run`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.show {
				content, err := experiment.PlanText(args[0])
				if err == nil {
					_, err = cmd.OutOrStdout().Write(content)
				}
				return err
			}
			if err := f.complete(cmd, args[0]); err != nil {
				return err
			}
			return f.run(cmd)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.job.Data, "data", defaultTaskFolder, "the `folder` with SET/SPLIT.json for the task's sets")
	flags.StringVarP(&f.job.Output, "output", "o", "results", "the `folder` for the tables, models and predictions")
	flags.StringArrayVar(&f.systems, "system", nil, "run only the system of this `name` (repeatable)")
	flags.StringArrayVar(&f.trainings, "training", nil, "run only the training of this `name` (repeatable)")
	flags.StringArrayVar(&f.tests, "test", nil, "test only on this `set` (repeatable)")
	flags.UintSliceVar(&f.seeds, "seeds", nil, "`numbers`, such as 1,2,3, in place of the plan's seeds")
	flags.IntVar(&f.epochs, "epochs", 0, "passes over the data, in place of each system's")
	flags.IntVar(&f.job.Workers, "workers", 0, "cores to use (default: all)")
	flags.BoolVar(&f.show, "show", false, "print the plan's file, and stop")
	flags.BoolVar(&f.dryRun, "dry-run", false, "check the plan and its data, and list the runs that are left")
	return cmd
}

// complete lays the flags over the plan.
func (f *experimentFlags) complete(cmd *cobra.Command, name string) (err error) {
	plan := &f.job.Plan
	if *plan, err = experiment.ReadPlan(name); err != nil {
		return err
	}
	if cmd.Flags().Changed("seeds") {
		plan.Seeds = nil
		for _, seed := range f.seeds {
			plan.Seeds = append(plan.Seeds, uint64(seed))
		}
	}
	if cmd.Flags().Changed("epochs") {
		plan.SetEpochs(f.epochs)
	}
	return plan.Select(f.systems, f.trainings, f.tests)
}

func (f *experimentFlags) run(cmd *cobra.Command) error {
	job, progress := f.job, newTrainingProgress(cmd)
	defer progress.Clear()
	job.ModelOptions, job.Notify, job.OnStep = modelOptions(cmd), progress.notify, progress.step
	job.OnEpoch = func(e train.Epoch) { job.Notify("  " + describeEpoch(e)) }
	if f.dryRun {
		pending, err := job.Check()
		if err != nil {
			return err
		}
		for _, run := range pending {
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), run); err != nil {
				return err
			}
		}
		job.Notify(fmt.Sprintf("runs left: %d", len(pending)))
		return nil
	}
	table, err := job.Run(cmd.Context())
	if err != nil {
		return err
	}
	job.Notify(fmt.Sprintf("wrote %s.md, .tex, .csv, .json, .png and .pdf", filepath.Join(job.Output, table.Plan)))
	return table.WriteMarkdown(cmd.OutOrStdout())
}
