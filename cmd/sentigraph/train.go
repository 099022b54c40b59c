package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/models/pretrained"
	"github.com/sentigraph/sentigraph/models/train"
)

type trainFlags struct {
	job                                train.Job
	set                                train.Set
	dataFolder, encoder, head, lexicon string
	teacher                            string
	unlabelled                         []string
	epochs, layers                     int
	seed                               uint64
}

func newTrainCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train [RECIPE]",
		Short: "Train a model, or adapt one to your own labelled texts",
		Long: `Train a model from a recipe file, or from --train and --dev alone. Flags override the recipe.
The epoch with the best dev SF1 is written to the output. Without --dev, a part of --train is held out.`,
		Example: `  sentigraph train --train train.json --dev dev.json -o mine.model
  sentigraph train --init base --train mine.json -o mine.model
  sentigraph train --init tiny --train mine.json --teacher large --unlabelled reviews.csv -o mine.model
  sentigraph train models/pretrained/tiny.toml --data corpora -o tiny.model`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.complete(cmd, args); err != nil {
				return err
			}
			return runTrain(cmd, f.job)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.job.Output, "output", "o", "", "the model `file` to write")
	flags.StringArrayVar(&f.set.Train, "train", nil, "a `file` of labelled texts to learn from (repeatable)")
	flags.StringArrayVar(&f.set.Dev, "dev", nil, "a `file` of labelled texts to choose the best epoch on (repeatable)")
	flags.StringVar(&f.set.Language, "language", "", "the `code` of --train's language, such as es, which the model records for experiments")
	flags.StringVar(&f.set.Style, "style", "", "the `name` of the style that --train is labelled in, or a new one (default: general)")
	flags.StringVar(&f.dataFolder, "data", "", "the `folder` that the recipe's data paths start from (default: the recipe's)")
	flags.StringVar(&f.job.InitName, "init", "", "the name or path of a `model` to go on from")
	flags.StringVar(&f.encoder, "encoder", "", "a BERT or XLM-R, by its `name` on the Hugging Face hub or its folder (default: character n-grams)")
	flags.IntVar(&f.layers, "layers", 0, "how many of --encoder's lower layers to keep (default: all)")
	flags.StringVar(&f.head, "head", "", "what finds the opinions, by `name`: tagger (the default), or the graph parser head-final or head-first")
	flags.StringVar(&f.lexicon, "lexicon", "", "a lexicon `file` whose features the model takes")
	flags.StringVar(&f.teacher, "teacher", "", "the name or path of a `model` that labels --unlabelled")
	flags.StringArrayVar(&f.unlabelled, "unlabelled", nil, "a `file` of texts to learn from as the teacher labels them (repeatable)")
	flags.IntVar(&f.epochs, "epochs", 0, "passes over the data (default: to suit the model)")
	flags.Uint64Var(&f.seed, "seed", 0, "the seed of the starting weights, the order and the dropout")
	flags.BoolVar(&f.job.Resume, "resume", false, "go on from the checkpoint of a run that was stopped")
	flags.IntVar(&f.job.Workers, "workers", 0, "cores to use (default: all)")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cmd.MarkFlagsMutuallyExclusive("init", "encoder")
	cmd.MarkFlagsMutuallyExclusive("init", "head")
	return cmd
}

// complete lays the flags over the recipe.
func (f *trainFlags) complete(cmd *cobra.Command, args []string) (err error) {
	recipe, given := &f.job.Recipe, cmd.Flags().Changed
	if len(args) == 1 {
		if *recipe, err = train.ReadRecipe(args[0], f.dataFolder); err != nil {
			return err
		}
	}
	hasSet := given("train") || given("dev") && given("unlabelled") && len(args) == 0
	if (given("dev") || given("language")) && !hasSet || given("layers") && !given("encoder") {
		return errors.New("--dev and --language go with --train, and --layers with --encoder")
	}
	if given("style") && !hasSet && !given("unlabelled") {
		return errors.New("--style goes with --train or --unlabelled: a recipe names the style of each [[data]]")
	}
	if given("epochs") && f.epochs < 1 {
		return errors.New("--epochs must be 1 or more")
	}
	if given("teacher") {
		recipe.Teacher = f.teacher
	}
	// The checkpoint is removed at the end, so it can be no input either.
	read := append([]string{modelFile(f.job.InitName), modelFile(recipe.Teacher), modelFile(recipe.AverageWith)}, args...)
	if err := cmp.Or(atomicfile.CheckNotInput(f.job.Output, read...), atomicfile.CheckNotInput(f.job.CheckpointPath(), read...)); err != nil {
		return err
	}
	if hasSet {
		f.set.Name = "dev"
		recipe.Sets = []train.Set{f.set}
	}
	if given("unlabelled") {
		recipe.Sets = append(recipe.Sets, train.Set{Name: "--unlabelled", Style: f.set.Style, Unlabelled: f.unlabelled})
	}
	if given("encoder") {
		recipe.Model = train.DefaultModel(f.encoder)
		recipe.Model.Encoder.Layers = f.layers
	}
	if given("head") {
		recipe.Model = cmp.Or(recipe.Model, train.DefaultModel(""))
		recipe.Model.Head = f.head
	}
	if given("lexicon") {
		recipe.Lexicon = f.lexicon
	}
	if given("epochs") {
		recipe.Epochs = f.epochs
	}
	if given("seed") {
		recipe.Seed = f.seed
	}
	if given("init") {
		f.job.Init, err = pretrained.Read(f.job.InitName)
	}
	return err
}

func runTrain(cmd *cobra.Command, job train.Job) error {
	progress := newTrainingProgress(cmd)
	defer progress.Clear()
	job.ModelOptions, job.Notify, job.OnStep = modelOptions(cmd), progress.notify, progress.step
	job.OnSoftTargets = func(done, total int) { progress.step(0, done, total) }
	job.OnEpoch = func(e train.Epoch) { job.Notify(describeEpoch(e)) }
	run, err := job.Run(cmd.Context())
	switch {
	case err == nil:
		job.Notify(fmt.Sprintf("wrote %s: epoch %d, dev SF1 %.1f", job.Output, run.Epoch, 100*run.DevSF1))
	case errors.Is(err, context.Canceled):
		if _, err := os.Stat(job.CheckpointPath()); err == nil {
			job.Notify(fmt.Sprintf("the finished epochs are in %s: add --resume to go on from them", job.CheckpointPath()))
		}
		return interrupted{}
	}
	return err
}

// A trainingProgress shows messages above a bar for the epoch.
type trainingProgress struct {
	*progressBar
	cmd *cobra.Command
}

func newTrainingProgress(cmd *cobra.Command) trainingProgress {
	return trainingProgress{newProgressBar(cmd, "training", "sentences"), cmd}
}

func (p trainingProgress) notify(message string) {
	p.Clear()
	p.cmd.PrintErrln(message)
}

func (p trainingProgress) step(_, done, total int) { p.Set(int64(done), int64(total)) }

func describeEpoch(e train.Epoch) string {
	parts := []string{fmt.Sprintf("epoch %d/%d", e.Number, e.Of)}
	if e.Number > 0 {
		parts = append(parts, fmt.Sprintf("loss %.2f", e.Loss))
	}
	parts = append(parts, fmt.Sprintf("dev SF1 %.1f", 100*e.SF1))
	if len(e.Scores) > 1 {
		for _, score := range e.Scores {
			parts = append(parts, fmt.Sprintf("%s %.1f", score.Set, 100*score.SF1))
		}
	}
	if e.MinConfidence > 0 {
		parts = append(parts, fmt.Sprintf("threshold %.2f", e.MinConfidence))
	}
	parts = append(parts, e.Time.Round(time.Second/10).String())
	if e.Best {
		parts = append(parts, "best")
	}
	return strings.Join(parts, "  ")
}
