package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// A modelChoice is the values of --model and --style.
type modelChoice struct{ name, style string }

func (c *modelChoice) addFlags(cmd *cobra.Command, purpose string) {
	cmd.Flags().StringVar(&c.name, "model", pretrained.Default, "a shipped model's `name`, or the path of a model file"+purpose)
	cmd.Flags().StringVar(&c.style, "style", "",
		"the `name` of the manner to mark opinions in: general (the default), or a corpus's own: opener, norec, aste or news")
}

func (c modelChoice) load(cmd *cobra.Command) (*models.Model, error) {
	model, err := pretrained.Load(cmd.Context(), c.name, append(modelOptions(cmd), models.WithStyle(c.style))...)
	if err == nil && c.style != "" && len(model.Config.Styles) == 0 {
		cmd.PrintErrf("--style changes nothing: the model %s has no styles\n", c.name)
	}
	return model, err
}

// languageWarning returns a function that says that the model cannot read the texts.
func (c modelChoice) languageWarning(cmd *cobra.Command, bar *progressBar) func() {
	return func() {
		bar.Clear()
		cmd.PrintErrf("warning: much of the text is in a script or language that the model %s has not learned, so it will miss opinions: --model base reads about 100 languages\n", c.name)
	}
}

// modelFile returns the path of a model, or nothing for a shipped one.
func modelFile(name string) string {
	if slices.Contains(pretrained.Names(), name) {
		return ""
	}
	return name
}

// modelOptions make a model's downloads show on standard error.
func modelOptions(cmd *cobra.Command) []models.Option {
	var downloads models.Downloads
	bar := newProgressBar(cmd, "downloading", bytesUnit)
	downloads.Notify = func(message string) {
		bar.Clear()
		cmd.PrintErrln(message)
	}
	downloads.Progress = func(_ string, done, total int64) {
		if bar.Set(done, total); done == total {
			bar.Clear()
		}
	}
	return []models.Option{models.WithDownloads(downloads)}
}
