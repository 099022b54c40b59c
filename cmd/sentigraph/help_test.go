package main

import (
	"cmp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// parseArgs finds the command that args name, and checks its flags and arguments
// without running it.
func parseArgs(args []string) (*cobra.Command, error) {
	cmd, rest, err := newRootCommand().Find(args)
	if err != nil {
		return nil, err
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	if err := cmd.ParseFlags(rest); err != nil || cmd.Flags().Changed("help") {
		return cmd, err
	}
	return cmd, cmp.Or(cmd.ValidateArgs(cmd.Flags().Args()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
}

// callsIn returns the arguments of each call of sentigraph in a shell script.
func callsIn(t *testing.T, script string) (calls [][]string) {
	t.Helper()
	for node := range syntax.Preorder(parseShell(t, script)) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "sentigraph" {
			args, err := expand.Fields(nil, call.Args[1:]...)
			if err != nil {
				t.Fatal(err)
			}
			calls = append(calls, args)
		}
	}
	return calls
}

func parseShell(t *testing.T, script string) *syntax.File {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return file
}

func TestEveryCommandHasAValidExample(t *testing.T) {
	root := newRootCommand()
	for _, cmd := range append(subcommands(root), root) {
		if cmd.HasParent() && cmd.Parent().Name() == "completion" {
			continue // cobra's help for each shell has the commands
		}
		t.Run(cmd.CommandPath(), func(t *testing.T) {
			shown := false
			for _, args := range callsIn(t, cmd.Example) {
				called, err := parseArgs(args)
				if err != nil {
					t.Fatalf("%q: %v", args, err)
				}
				shown = shown || strings.HasPrefix(called.CommandPath(), cmd.CommandPath())
			}
			if !shown {
				t.Error("its help has no example of it")
			}
		})
	}
}

func TestParseArgsFindsMistakes(t *testing.T) {
	for _, line := range []string{
		"extrct a.csv", "data chek a.json", "extract --modle tiny", "extract --to pdf", "eval gold.json",
		"train --train a.json", "summarize a.csv --json --to csv",
	} {
		if _, err := parseArgs(strings.Fields(line)); err == nil {
			t.Errorf("%q passes", line)
		}
	}
}
