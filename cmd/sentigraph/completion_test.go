package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract/experiment"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

// offered asks as a shell does when Tab is pressed at the end of line. The last
// item is cobra's directive.
func offered(t *testing.T, line string) []string {
	t.Helper()
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs(append([]string{cobra.ShellCompNoDescRequestCmd}, strings.Split(line, " ")...))
	root.SetOut(&out)
	root.SetErr(new(strings.Builder))
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

func TestCompletionOffers(t *testing.T) {
	const orFiles, only, onlyFolders = ":0", ":4", ":16"
	for line, want := range map[string][]string{
		"ext":                                  {"extract", only},
		"extract ":                             {orFiles},
		"extract --model ":                     append(pretrained.Names(), orFiles),
		"extract --model ./":                   {orFiles},
		"extract --workers ":                   {only},
		"extract -o ":                          {orFiles},
		"extract --to ht":                      {"html", only},
		"extract --from ht":                    {only},
		"export --from=ex":                     {"excel", only},
		"summarize --to ":                      {"table", "csv", "html", "json", "xlsx", only},
		"train --init t":                       {"tiny", orFiles},
		"train --data ":                        {onlyFolders},
		"lexicon learn --method p":             {"pmi", only},
		"cluster --method w":                   {"wmd", only},
		"experiment m":                         {"monolingual", "multilingual", orFiles},
		"experiment monolingual --system p":    {"parser", "pipeline", only},
		"experiment monolingual --test m":      {"multibooked_ca", "multibooked_eu", "mpqa", only},
		"experiment crosslingual --training o": {"other languages", only},
		"experiment transfer --training n":     {"norec", only},
		"experiment no-such-plan --system ":    {only},
		"experiment --system ":                 {only},
		"data fetch norec op":                  {"opener_en", "opener_es", only},
	} {
		if got := offered(t, line); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestCompletionsNameRealCommandsAndFlags(t *testing.T) {
	for key := range completions() {
		name, flag, hasFlag := strings.Cut(key, "--")
		if !slices.ContainsFunc(subcommands(newRootCommand()), func(cmd *cobra.Command) bool {
			return (name == "" || cmd.CommandPath() == "sentigraph "+strings.TrimSpace(name)) && (!hasFlag || cmd.Flags().Lookup(flag) != nil)
		}) {
			t.Errorf("there is no %q", key)
		}
	}
}

func TestCompletionKnowsThePlansAndSets(t *testing.T) {
	files, err := os.ReadDir(filepath.Join(checkout, "extract", "experiment", "plans"))
	if err != nil {
		t.Fatal(err)
	}
	var plans []string
	for _, file := range files {
		plans = append(plans, strings.TrimSuffix(file.Name(), ".toml"))
	}
	if !slices.Equal(planNames, plans) {
		t.Errorf("the plans are %q, not %q", plans, planNames)
	}
	if plan, err := experiment.ReadPlan("monolingual"); err != nil || !slices.Equal(openSetNames, plan.Test) {
		t.Errorf("the open sets are %q, not %q (%v)", plan.Test, openSetNames, err)
	}
}

func TestOfferedEncodingsCanBeRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "two-bytes.txt")
	if err := os.WriteFile(path, []byte("ok"), 0o666); err != nil {
		t.Fatal(err)
	}
	names := offered(t, "extract --encoding ")
	for _, name := range names[:len(names)-1] {
		if docs, err := data.ReadAll(path, data.ReadOptions{Encoding: name}); err != nil || len(docs) != 1 {
			t.Errorf("%s: %d records, %v", name, len(docs), err)
		}
	}
}
