// Command sentigraph reads text and says who feels what about what.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentigraph/sentigraph/internal/scratch"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

const (
	exitFailure     = 1
	exitInterrupted = 130
	exitClosedPipe  = 141
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal kills the program even if it is blocked on its input.
	context.AfterFunc(ctx, stop)

	// The signal would end the program before it had removed its temporary files.
	signal.Ignore(syscall.SIGPIPE)
	defer scratch.RemoveAll()

	root := newRootCommand()
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return checkRepeats(cmd, os.Args[1:]) }
	started := watchForStart(root)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if errors.Is(err, syscall.EPIPE) {
		return exitClosedPipe
	}
	_, _ = fmt.Fprintln(terminal.Escaped(os.Stderr), "sentigraph:", advise(err))
	if !*started {
		fmt.Fprint(os.Stderr, usageHint(cmd))
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	return exitFailure
}

// checkRepeats refuses two values for a flag that would keep only the last.
func checkRepeats(cmd *cobra.Command, args []string) error {
	if cmd.DisableFlagParsing {
		return nil
	}
	given := map[string]string{}
	return cmd.Flags().ParseAll(args, func(flag *pflag.Flag, value string) error {
		kind := flag.Value.Type()
		isList := strings.HasSuffix(kind, "Slice") || strings.HasSuffix(kind, "Array") || kind == "stringToString"
		if earlier, ok := given[flag.Name]; ok && earlier != value && !isList {
			return fmt.Errorf("--%s takes one value, but is given %q and %q", flag.Name, earlier, value)
		}
		given[flag.Name] = value
		return nil
	})
}

// watchForStart returns a value that turns true once cobra has accepted the command
// line. An error before that is in the flags or the arguments.
func watchForStart(root *cobra.Command) *bool {
	started := false
	for _, cmd := range subcommands(root) {
		if runE := cmd.RunE; runE != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				started = true
				return runE(cmd, args)
			}
		}
	}
	return &started
}

func usageHint(cmd *cobra.Command) string {
	if cmd.HasSubCommands() {
		return fmt.Sprintf("%s --help lists the commands\n", cmd.CommandPath())
	}
	return fmt.Sprintf("usage: %s\n%s --help has examples and the flags\n", cmd.UseLine(), cmd.CommandPath())
}

// subcommands returns all the commands below cmd.
func subcommands(cmd *cobra.Command) (all []*cobra.Command) {
	for _, child := range cmd.Commands() {
		all = append(append(all, child), subcommands(child)...)
	}
	return all
}

// version is the tag or commit that the go command stamped on the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "sentigraph",
		Short: "Find who feels what about what, in text of many languages",
		Example: `  sentigraph extract --text "We loved the garden, but the breakfast was terrible."
  sentigraph extract reviews.csv --model tiny -o graphs.html
  sentigraph summarize reviews.csv`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		newExtractCommand(),
		newSummarizeCommand(),
		newClusterCommand(),
		newExportCommand(),
		newTrainCommand(),
		newEvalCommand(),
		newCompareCommand(),
		newExperimentCommand(),
		newSubmitCommand(),
		newPackCommand(),
		newDataCommand(),
		newLexiconCommand(),
	)
	addShellCompletion(root)
	addHelp(root)
	return root
}

// addHelp adds the command "help". Left to itself, cobra answers an unknown topic with success.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, err := root.Find([]string{"help"})
	cobra.CheckErr(err)
	help.Example = "  sentigraph help lexicon learn"
	help.Args = func(_ *cobra.Command, topic []string) error {
		cmd, rest, err := root.Find(topic)
		return cmp.Or(err, cobra.NoArgs(cmd, rest))
	}
}
