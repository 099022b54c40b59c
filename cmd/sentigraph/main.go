// Command sentigraph reads text and says who feels what about what.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	exitFailure     = 1
	exitInterrupted = 130
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal kills the program even if it is blocked on its input.
	context.AfterFunc(ctx, stop)

	err := newRootCommand().ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "sentigraph:", err)
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	return exitFailure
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
		newDataCommand(),
		newLexiconCommand(),
	)
	addShellCompletion(root)
	return root
}
