package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/extract/summary/cluster"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/models/lexicon"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

type clusterFlags struct {
	input                    summary.Input
	options                  cluster.Options
	weights                  []float64
	model                    modelChoice
	lexicon, vectors, output string
	json                     bool
}

func newClusterCommand() *cobra.Command {
	f := clusterFlags{options: cluster.DefaultOptions()}
	cmd := &cobra.Command{
		Use:   "cluster FILE",
		Short: "Group short texts by their topic and emotion",
		Long: `Group short texts, and give each cluster's keywords, size, sentiment and typical texts.
If the records have labels, the clusters are scored against them.

FILE is a file, a folder, or - for standard input.`,
		Example: `  sentigraph cluster tweets.csv -k 12 -o clustered.csv
  sentigraph cluster tweets.csv --lexicon emotions.tsv --weights 0.3,0.2,0.5
  sentigraph cluster labelled.jsonl --label-field topic --method wmd --vectors skipgram`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	addOpinionFlags(cmd, &f.input, &f.model)
	o, flags := &f.options, cmd.Flags()
	flags.IntVarP(&o.Clusters, "clusters", "k", 0, "`number` of clusters (default: one for each label, or up to 8)")
	flags.StringVar((*string)(&o.Method), "method", string(o.Method), "`name` of the distance: centroid, wmd, or the baselines tfidf and lsa")
	flags.StringVar(&f.vectors, "vectors", "topic", "`source` of word vectors: topic or skipgram, learned from the texts; encoder; or a word2vec file")
	flags.Float64SliceVar(&f.weights, "weights", nil, "`shares` of a word's kind, position and emotion in its weight (default 0.5,0.3,0.2)")
	flags.Lookup("weights").DefValue = ""
	flags.IntVar(&o.Words, "words", o.Words, "`number` of each text's heaviest words to keep")
	flags.StringVar(&f.lexicon, "lexicon", "", "`file` of words' emotions (default: the polarities that tiny has)")
	flags.StringVar(&o.LabelField, "label-field", "", "key, column `name` or column number of the labels to score against (default: label)")
	flags.Uint64Var(&o.Seed, "seed", o.Seed, "the same `number` gives the same clusters")
	flags.StringVarP(&f.output, "output", "o", "", "`path` to write the records to, each with its cluster: .csv, .tsv, .jsonl, .json, .parquet or .html")
	flags.BoolVar(&f.json, "json", false, "print the clusters as JSON, with the ids of their texts")
	return cmd
}

func (f *clusterFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args[0]); err != nil {
		return err
	}
	if err := f.load(cmd); err != nil {
		return err
	}
	var docs []graph.Document
	input, adviseExtract := readOpinions(cmd, f.input, args[0], f.model)
	for doc, err := range input {
		if err != nil {
			return err
		}
		docs = append(docs, doc)
	}
	adviseExtract()
	result, err := cluster.Run(cmd.Context(), docs, f.options)
	if err == nil && f.output != "" {
		err = result.WriteRecords(f.output, docs)
	}
	switch {
	case err != nil:
		return err
	case f.json:
		return result.WriteJSON(safeStdout(cmd))
	}
	return result.WriteText(cmd.OutOrStdout())
}

func (f *clusterFlags) check(cmd *cobra.Command, input string) error {
	changed := cmd.Flags().Changed
	switch method := f.options.Method; {
	case changed("clusters") && f.options.Clusters < 1:
		return errors.New("--clusters must be 1 or more")
	case (method == cluster.TFIDF || method == cluster.LSA) && slices.ContainsFunc([]string{"vectors", "weights", "words", "lexicon"}, changed):
		return errors.New("--vectors, --weights, --words and --lexicon are for --method centroid and wmd")
	case len(f.weights) == 3:
		f.options.Weights = cluster.Weights{Kind: f.weights[0], Position: f.weights[1], Emotion: f.weights[2]}
	case changed("weights"):
		return errors.New("--weights needs three numbers, as in 0.5,0.3,0.2")
	}
	if f.output != "" {
		if _, err := cluster.RecordFormat(f.output); err != nil {
			return err
		}
	}
	return cmp.Or(f.options.Check(), checkOutputAgainst(f.output, input, f.input.Read, f.lexicon, f.vectors, f.model.name))
}

// load sets the options' vectors and lexicon.
func (f *clusterFlags) load(cmd *cobra.Command) (err error) {
	switch f.vectors {
	case "topic":
	case "skipgram":
		f.options.Vectors = cluster.SkipGramVectors
	case "encoder":
		embedder, err := pretrained.LoadEmbedder(cmd.Context(), pretrained.DefaultEmbedder, modelOptions(cmd)...)
		if err != nil {
			return err
		}
		f.options.Vectors = cluster.EncoderVectors(embedder)
	default:
		if _, err := os.Stat(f.vectors); err != nil {
			return fmt.Errorf("--vectors is topic, skipgram, encoder or a word2vec file: %w", err)
		}
		f.options.Vectors = cluster.FileVectors(f.vectors)
	}
	if f.lexicon != "" {
		f.options.Lexicon, err = lexicon.Load(f.lexicon)
		return err
	}
	f.options.Lexicon, err = pretrained.Lexicon(cmd.Context())
	return err
}
