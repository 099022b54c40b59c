package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/models/pretrained"
)

func newPackCommand() *cobra.Command {
	var model, output string
	var embedders []string
	cmd := &cobra.Command{
		Use:   "pack -o FOLDER",
		Short: "Pack a model with its encoder, for a machine with no network",
		Long: `Pack a model with its encoder, for a machine with no network. Copy the folder there
by any means, set HF_HUB_CACHE to it, and give its ` + pretrained.PackedModel + ` as --model.`,
		Example: `  sentigraph pack --model mine.model -o offline
  HF_HUB_CACHE=offline sentigraph extract reviews.csv --model offline/` + pretrained.PackedModel + `
  sentigraph pack --encoder ` + pretrained.DefaultEmbedder + ` -o for-summaries`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := pretrained.Pack(cmd.Context(), output, model, embedders, modelOptions(cmd)...); err != nil {
				return err
			}
			cmd.PrintErrf("Packed %s. On the other machine, set HF_HUB_CACHE to the folder %s, and use --model %s\n",
				model, output, filepath.Join(output, pretrained.PackedModel))
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&model, "model", pretrained.Default, "a shipped model's `name`, or the path of a model file")
	flags.StringArrayVar(&embedders, "encoder", nil,
		"also pack the sentence encoder of this `name`; summarize and cluster use "+pretrained.DefaultEmbedder)
	flags.StringVarP(&output, "output", "o", "", "the `folder` to make")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}
