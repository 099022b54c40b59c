package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/lexicon/labelled"
)

// A classified document is a line of the output of "lexicon classify".
type classified struct {
	File string `json:"file,omitempty"`
	ID   string `json:"id"`
	Text string `json:"text"`
	lexicon.Verdict
}

func newLexiconClassifyCommand() *cobra.Command {
	input := labelled.Options{IgnoreLabels: true}
	var output string
	cmd := &cobra.Command{
		Use:   "classify LEXICON [DOCS...]",
		Short: "Rank a lexicon's classes for each text, as JSON lines",
		Example: `  sentigraph lexicon classify emotions.tsv tweets.csv -o ranked.jsonl
  echo "Not bad at all" | sentigraph lexicon classify vader_lexicon.txt`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := lexicon.Load(args[0])
			if err != nil {
				return err
			}
			reader, err := labelled.NewReader(cmd.Context(), input)
			if err != nil {
				return err
			}
			paths := args[1:]
			if len(paths) == 0 {
				paths = []string{"-"}
			}
			return writeLexiconOutput(cmd, output, append(paths, args[0]), input.ReadOptions, func(w io.Writer) error {
				encoder := json.NewEncoder(w)
				encoder.SetEscapeHTML(false)
				for _, path := range paths {
					var line classified
					if len(paths) > 1 {
						line.File = path
					}
					err := reader.Read(cmd.Context(), path, func(d labelled.Document) error {
						line.ID, line.Text, line.Verdict = d.ID, d.Text, l.Classify(d.Text)
						return encoder.Encode(line)
					})
					if err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "`file` to write (default: standard output)")
	addInputFlags(cmd, &input.ReadOptions)
	return cmd
}
