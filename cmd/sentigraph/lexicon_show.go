package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/models/lexicon"
)

func newLexiconShowCommand() *cobra.Command {
	var (
		labels []string
		top    int
	)
	cmd := &cobra.Command{
		Use:   "show LEXICON [WORD...]",
		Short: "Print the rows of some words, or of each class's top words",
		Example: `  sentigraph lexicon show lexicon.tsv --class positive --top 20
  sentigraph lexicon show lexicon.tsv clean NOT_clean`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if top < 1 {
				return fmt.Errorf("--top is %d: it must be 1 or more", top)
			}
			l, err := lexicon.Load(args[0])
			if err != nil {
				return err
			}
			terms := args[1:]
			if len(terms)+len(labels) == 0 {
				labels = l.Labels()
			}
			for _, label := range labels {
				class, err := l.Class(label)
				if err != nil {
					return err
				}
				terms = append(terms, l.Top(class, top)...)
			}
			return l.WriteRows(cmd.OutOrStdout(), terms)
		},
	}
	cmd.Flags().StringArrayVar(&labels, "class", nil, "print the top words of the class with this `label` (default: of all, if no word is given)")
	cmd.Flags().IntVarP(&top, "top", "n", 10, "how many top words a class gets")
	return cmd
}
