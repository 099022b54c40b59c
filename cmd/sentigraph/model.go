package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

func loadModel(cmd *cobra.Command, name string) (*models.Model, error) {
	return pretrained.Load(cmd.Context(), name, modelOptions(cmd)...)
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
	client, bar := hub.FromEnvironment(), newProgressBar(cmd, "downloading", bytesUnit)
	client.Notify = func(message string) {
		bar.Clear()
		cmd.PrintErrln(message)
	}
	client.Progress = func(_ string, done, total int64) {
		if bar.Set(done, total); done == total {
			bar.Clear()
		}
	}
	return []models.Option{models.WithHub(client)}
}
