package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract/experiment"
	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/extract/summary/cluster"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/lexicon/assess"
	"github.com/sentigraph/sentigraph/models/lexicon/learn"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

var (
	planNames    = []string{"crosslingual", "leave-one-out", "monolingual", "multilingual", "transfer"}
	openSetNames = []string{"norec", "multibooked_ca", "multibooked_eu", "opener_en", "opener_es"}
)

// completions says what a shell offers for a command's arguments, for a flag of
// any command, or for a flag of one. Other flags go by [completionOfType].
func completions() map[string]cobra.CompletionFunc {
	lexiconMethods := oneOf(learn.EM, learn.PMI, learn.Turney, learn.Conjunction)
	return map[string]cobra.CompletionFunc{
		"--style":                oneOf(models.StandardStyles()...),
		"--model":                oneOfOrFile(pretrained.Names()...),
		"--init":                 oneOfOrFile(pretrained.Names()...),
		"--teacher":              oneOfOrFile(pretrained.Names()...),
		"--from":                 formats(data.Format.CanRead),
		"--to":                   formats(data.Format.CanWrite),
		"--encoding":             oneOf("utf-8", "utf-16le", "windows-1252", "windows-1251", "shift_jis", "gb18030"),
		"--lambda":               oneOf("ranking", "perplexity"),
		"cluster --method":       oneOf(cluster.Centroid, cluster.WMD, cluster.TFIDF, cluster.LSA),
		"cluster --vectors":      oneOfOrFile("topic", "skipgram", "encoder"),
		"data fetch":             oneOf(openSetNames...),
		"experiment":             oneOfOrFile(planNames...),
		"experiment --system":    fromPlan(systemNames),
		"experiment --test":      fromPlan(func(p experiment.Plan) []string { return slices.Concat(p.Test, p.OptionalTest) }),
		"experiment --training":  fromPlan(trainingNames),
		"lexicon eval --method":  lexiconMethods,
		"lexicon eval --rivals":  oneOf(assess.RivalNames()...),
		"lexicon learn --method": lexiconMethods,
		"submit":                 folders,
		"submit --split":         oneOf("test", "dev"),
		"summarize --encoder":    oneOfOrFile(noEncoder),
		"summarize --date-order": oneOf(summary.DayFirst, summary.MonthFirst),
		"summarize --period":     oneOf(summary.Year, summary.Quarter, summary.Month, summary.Week, summary.Day),
		"summarize --records-to": formats(data.Format.CanWrite),
		"summarize --table":      oneOf(summary.Tables()...),
		"summarize --to":         oneOf(summaryFormats...),
		"train --encoder":        folders,
		"train --head":           oneOf(models.Tagger, models.HeadFinalParser, models.HeadFirstParser),
	}
}

// addShellCompletion adds the command "completion", and what it offers for the others.
func addShellCompletion(root *cobra.Command) {
	offers := completions()
	for _, cmd := range subcommands(root) {
		name := strings.TrimPrefix(cmd.CommandPath(), root.Name()+" ")
		cmd.ValidArgsFunction = offers[name]
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			offer := offers[name+" --"+flag.Name]
			if offer == nil {
				offer = offers["--"+flag.Name]
			}
			if offer == nil {
				offer = completionOfType(flag)
			}
			cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag.Name, offer))
		})
	}

	root.InitDefaultCompletionCmd()
	completion, _, err := root.Find([]string{"completion"})
	cobra.CheckErr(err)
	completion.Example = "  source <(sentigraph completion bash)"
	// Without this, cobra answers an unknown shell with help and success.
	completion.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
}

// completionOfType goes by the word that the flag's help has for its value.
func completionOfType(flag *pflag.Flag) cobra.CompletionFunc {
	switch word, _ := pflag.UnquoteUsage(flag); word {
	case "file", "path":
		return oneOfOrFile()
	case "folder":
		return folders
	}
	return cobra.NoFileCompletions
}

var folders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)

func oneOf[T ~string](names ...T) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
	}
}

// oneOfOrFile leaves the shell to offer files once no name fits.
func oneOfOrFile(names ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, names), cobra.ShellCompDirectiveDefault
	}
}

func startingWith[T ~string](prefix string, names []T) (found []string) {
	for _, name := range names {
		if strings.HasPrefix(string(name), prefix) {
			found = append(found, string(name))
		}
	}
	return found
}

func formats(test func(data.Format) bool) cobra.CompletionFunc {
	return oneOf(strings.Split(data.FormatNames(test), ", ")...)
}

// fromPlan offers names from the plan that has been typed.
func fromPlan(names func(experiment.Plan) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		var plan experiment.Plan
		if len(args) > 0 && args[0] != "-" {
			plan, _ = experiment.ReadPlan(args[0]) // running the command explains a bad plan
		}
		return startingWith(typed, names(plan)), cobra.ShellCompDirectiveNoFileComp
	}
}

func systemNames(p experiment.Plan) (names []string) {
	for _, system := range p.Systems {
		names = append(names, system.Name)
	}
	return names
}

func trainingNames(p experiment.Plan) (names []string) {
	for _, training := range p.Trainings {
		if training.Name != "" {
			names = append(names, training.Name)
		} else {
			names = append(names, training.Sets...)
		}
	}
	return names
}
