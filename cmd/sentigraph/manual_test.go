package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/sentigraph/sentigraph/internal/hub"
	"github.com/sentigraph/sentigraph/internal/testcorpus"
	"github.com/sentigraph/sentigraph/internal/testencoder"
	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

var checkout = filepath.Join("..", "..")

type manualPage struct{ name, text string }

func manualPages(t *testing.T) (pages []manualPage) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatal("found no manual: ", err)
	}
	for _, path := range append(paths, filepath.Join(checkout, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, manualPage{filepath.Base(path), string(text)})
	}
	return pages
}

// commands returns the shell lines that call sentigraph: those of sh blocks and
// indented blocks, and those after "$ " in other blocks.
func (p manualPage) commands() (lines []string) {
	names := "-|" + strings.Join(commandNames(), "|")
	calls := regexp.MustCompile(`(^|\| )(\./)?sentigraph |\bsentigraph (` + names + `)`)
	hands := regexp.MustCompile(`^(python|spark-submit|go build) `) // these only take the program's path
	fenced, language := false, ""
	for line := range strings.Lines(strings.ReplaceAll(p.text, "\\\n", "")) {
		command := strings.TrimSpace(line)
		if name, ok := strings.CutPrefix(command, "```"); ok {
			fenced, language = !fenced, name
			continue
		}
		command, prompted := strings.CutPrefix(command, "$ ")
		isShell := fenced && (language == "sh" || language == "bash" || prompted) || !fenced && strings.HasPrefix(line, "    ")
		if isShell && calls.MatchString(command) && !hands.MatchString(command) {
			lines = append(lines, command)
		}
	}
	return lines
}

func commandNames() (names []string) {
	for _, cmd := range newRootCommand().Commands() {
		names = append(names, cmd.Name())
	}
	return names
}

func TestFindsAPagesCommands(t *testing.T) {
	page := manualPage{text: strings.ReplaceAll(`sentigraph eval is prose.

    sentigraph indented \
  -o a
~~~sh
go build ./cmd/sentigraph
python peer.py sentigraph data.txt
echo a | sentigraph misspelt
nice ./sentigraph extract
~~~
~~~text
$ sentigraph --version
sentigraph version 1
~~~
`, "~", "`")}
	want := []string{"sentigraph indented   -o a", "echo a | sentigraph misspelt", "nice ./sentigraph extract", "sentigraph --version"}
	if got := page.commands(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// TestManualsCommandsRun runs each page's commands in order, offline, in a copy of
// the files of [writeManualFiles]. [manualRun.adapt] has every way in which what
// runs differs from what is written, and -v shows both.
func TestManualsCommandsRun(t *testing.T) {
	t.Setenv("HF_HUB_OFFLINE", "1")
	files, smallEncoder := writeManualFiles(t), testencoder.Folder(t)
	cached := cachedEncoders(t)
	for _, page := range manualPages(t) {
		commands := page.commands()
		if len(commands) == 0 {
			continue
		}
		t.Run(page.name, func(t *testing.T) {
			folder := t.TempDir()
			if err := os.CopyFS(folder, os.DirFS(files)); err != nil {
				t.Fatal(err)
			}
			for i, command := range commands {
				t.Run(fmt.Sprint(i+1), func(t *testing.T) {
					run := manualRun{t: t, smallEncoder: smallEncoder, cached: cached}
					run.line(folder, command)
				})
			}
		})
	}
}

// cachedEncoders returns a function that says whether a shipped model, or the
// default embedder, loads without a download.
func cachedEncoders(t *testing.T) func(name string) bool {
	known, offline := map[string]bool{}, models.WithDownloads(models.Downloads{})
	return func(name string) bool {
		if _, ok := known[name]; !ok {
			var err error
			if name == pretrained.DefaultEmbedder {
				_, err = pretrained.LoadEmbedder(t.Context(), name, offline)
			} else {
				_, err = pretrained.Load(t.Context(), name, offline)
			}
			known[name] = !errors.Is(err, hub.ErrOffline)
		}
		return known[name]
	}
}

// A manualRun is the run of one shell line.
type manualRun struct {
	t                      *testing.T
	smallEncoder, taskData string
	cached                 func(name string) bool
	// lacks is the encoder that the line did without.
	lacks string
}

func (r *manualRun) line(folder, command string) {
	r.t.Log("written:", command)
	if strings.Contains(command, "sentigraph data fetch") {
		// It takes only the task's real files. Without a copy of them, only its flags are checked.
		for _, args := range callsIn(r.t, command) {
			if _, err := parseArgs(args); err != nil {
				r.t.Fatal(err)
			}
		}
		r.taskData = testcorpus.Path(r.t, "corpora/semeval22")
	}
	// A command that writes below ~ must not reach the real one.
	env := expand.ListEnviron(append(os.Environ(), "HOME="+folder, "HF_HUB_CACHE="+hub.FromEnvironment().Cache)...)
	shell, err := interp.New(interp.Dir(folder), interp.Env(env), interp.Params("-e", "-o", "pipefail"),
		interp.StdIO(nil, io.Discard, r.t.Output()), interp.ExecHandlers(r.exec))
	if err == nil {
		err = shell.Run(r.t.Context(), parseShell(r.t, command))
	}
	if err != nil {
		r.t.Fatal(err)
	}
	if r.lacks != "" {
		r.t.Skipf("ran without the encoder of %s, which is not on disk", r.lacks)
	}
}

// exec runs the programs of a line. One that it does not know is an error.
func (r *manualRun) exec(run interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		for _, start := range []string{"sentigraph", "./sentigraph", "go run ./cmd/sentigraph", "/usr/bin/time -v sentigraph"} {
			if words := strings.Fields(start); slices.Equal(words, args[:min(len(words), len(args))]) {
				args = args[len(words):]
				cmd, err := parseArgs(args)
				if err != nil {
					return err
				}
				args = append([]string{"sentigraph"}, override(args, r.adapt(cmd))...)
				r.t.Logf("run: %q", args)
				return run(ctx, args)
			}
		}
		streams := interp.HandlerCtx(ctx)
		switch args[0] {
		case "tail": // tail -f would never end
			content, err := os.ReadFile(filepath.Join(streams.Dir, args[len(args)-1]))
			if err == nil {
				_, err = streams.Stdout.Write(content)
			}
			return err
		case "dot", "jq":
			if _, err := exec.LookPath(args[0]); err == nil {
				return run(ctx, args)
			}
			_, err := io.Copy(io.Discard, streams.Stdin)
			return err
		}
		return fmt.Errorf("manualRun.exec does not know the program %s", args[0])
	}
}

// override adds flags to args, in place of those of the same names and their values.
func override(args, flags []string) []string {
	for _, flag := range flags {
		if i := slices.Index(args, flag); i >= 0 && strings.HasPrefix(flag, "-") {
			end := i + 2
			if flag == "--dry-run" {
				end--
			}
			args = slices.Delete(args, i, end)
		}
	}
	return append(args, flags...)
}

// adapt returns the flags that make a command quick and offline.
func (r *manualRun) adapt(cmd *cobra.Command) (flags []string) {
	value := func(name string) string {
		if flag := cmd.Flags().Lookup(name); flag != nil {
			return flag.Value.String()
		}
		return ""
	}
	switch cmd.Name() {
	case "fetch":
		flags = []string{"--source", r.taskData, "-o", "fetched"}
	case "train":
		flags = []string{"--epochs", "1"}
		if value("encoder") != "" {
			flags = append(flags, "--encoder", r.smallEncoder, "--layers", fmt.Sprint(testencoder.Layers))
		}
	case "experiment":
		flags = []string{"--epochs", "1"}
		// A plan's transformer cannot be made small, so a run that may train one only checks the plan and its data.
		if value("system") == "[]" || strings.Contains(value("system"), "xlm-r") {
			flags = append(flags, "--dry-run")
		}
	}

	// Later commands need this one's output, so it runs even without its encoder, unless
	// SENTIGRAPH_REQUIRE_MODELS names its model, or "embedder" for the sentence encoder.
	required := strings.Fields(os.Getenv("SENTIGRAPH_REQUIRE_MODELS"))
	for _, flag := range []string{"model", "init", "teacher"} {
		if name := value(flag); modelFile(name) == "" && name != "" && !slices.Contains(required, name) && !r.cached(name) {
			flags, r.lacks = append(flags, "--"+flag, "tiny"), name
		}
	}
	if !slices.Contains(required, "embedder") {
		switch name := pretrained.DefaultEmbedder; {
		case cmd.Name() == "summarize" && value("model") != "tiny" && !r.cached(name):
			flags, r.lacks = append(flags, "--encoder", noEncoder), name
		case value("vectors") == "encoder" && !r.cached(name):
			flags, r.lacks = append(flags, "--vectors", "topic"), name
		}
	}
	return flags
}
