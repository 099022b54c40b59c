//go:build unix

// Command commands prints the CPU time and peak memory of sentigraph's commands, and
// of the Go calls that do the same work, as Markdown tables.
//
//	go run ./commands -binary ../sentigraph -corpora ../../shared/corpora
//
// The first table gives each task's seconds as a command and as a Go call, and its peak
// memory, on inputs from one sentence to 100,000 records. The call works from file to
// file, with its model already loaded. The second gives the cost of one text of 2 MB,
// and how many times that of a tenth as much it is: time in step with the input gives
// 10x, or less where the start of the process counts.
//
// extract and lexicon read the texts, and the other commands the opinions that tiny
// finds in them. summarize groups by spelling, and lexicon's classes are arbitrary.
//
// Every measurement is a process of its own. So is the making of each input, since a
// child's peak memory starts from its parent's.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/pretrained"
)

var (
	binary   = flag.String("binary", "sentigraph", "the `program` to time")
	corpora  = flag.String("corpora", "../../shared/corpora", "`folder` with goemotions, xed and dmaste/amazon")
	onInputs = flag.String("inputs", "", "use only the inputs whose names match this `regexp`")
	onTasks  = flag.String("tasks", "", "run only the commands whose names match this `regexp`")
	work     = flag.String("work", "", "`folder` that keeps the inputs for the next run (default: a temporary one)")
	profile  = flag.String("profile", "", "`file` for a CPU profile of the last Go call")
	makeOne  = flag.String("make", "", "only write the input of this `name` to the current folder")
	callOne  = flag.String("call", "", "only make the Go call of this `name` in the current folder, and print its CPU seconds")
)

func main() {
	flag.Parse()
	run := printTables
	if *makeOne != "" {
		run = writeInput
	} else if *callOne != "" {
		run = timeCall
	}
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "commands:", err)
		os.Exit(1)
	}
}

func printTables(ctx context.Context) (err error) {
	wantedInput, errInputs := regexp.Compile(*onInputs)
	wantedTask, errTasks := regexp.Compile(*onTasks)
	if *binary, err = exec.LookPath(*binary); errors.Join(err, errInputs, errTasks) != nil {
		return errors.Join(err, errInputs, errTasks)
	}
	if *work == "" {
		if *work, err = os.MkdirTemp("", "commands"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(*work)) }()
	}
	for _, path := range []*string{binary, corpora, profile} { // the children run in other folders
		if *path != "" {
			if *path, err = filepath.Abs(*path); err != nil {
				return err
			}
		}
	}
	chosen := slices.DeleteFunc(tasks(), func(t task) bool { return !wantedTask.MatchString(t.name) })
	wanted := func(inputs []input) []input {
		return slices.DeleteFunc(inputs, func(in input) bool { return !wantedInput.MatchString(in.name) })
	}
	if err := printTable(ctx, "command s / Go call s, peak MB", chosen, wanted(workloads()), commandAndCall); err != nil {
		return err
	}
	return printTable(ctx, "command s, peak MB (growth)", chosen, wanted(probes()), growth)
}

func printTable(ctx context.Context, title string, tasks []task, inputs []input, cell func(context.Context, task, input) (string, error)) error {
	if len(inputs) == 0 {
		return nil
	}
	header := "| " + title + " |"
	for _, in := range inputs {
		header += " " + in.name + " |"
	}
	fmt.Printf("%s\n|%s\n", header, strings.Repeat(" --- |", len(inputs)+1))
	for _, t := range tasks {
		row := "| `" + t.name + "` |"
		for _, in := range inputs {
			if t.fits != nil && !t.fits(in) {
				row += " |"
				continue
			}
			text, err := cell(ctx, t, in)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", t.name, in.name, err)
			}
			row += " " + text + " |"
		}
		fmt.Println(row)
	}
	fmt.Println()
	return nil
}

func commandAndCall(ctx context.Context, t task, in input) (string, error) {
	command, err := measure(ctx, in, *binary, t.arguments...)
	if err != nil {
		return "", err
	}
	call, err := measure(ctx, in, self(), "-call", t.name, "-profile", *profile)
	if err != nil {
		return "", err
	}
	seconds, err := strconv.ParseFloat(strings.TrimSpace(call.output), 64)
	return fmt.Sprintf("%s / %s, %d", brief(command.seconds), brief(seconds), command.megabytes), err
}

// growth gives a probe's cost, and how many times that of a probe a tenth its size it is.
func growth(ctx context.Context, t task, in input) (string, error) {
	large, errLarge := measure(ctx, in, *binary, t.arguments...)
	in.size /= 10
	small, errSmall := measure(ctx, in, *binary, t.arguments...)
	return fmt.Sprintf("%s, %d (%.0fx)", brief(large.seconds), large.megabytes, large.seconds/small.seconds), errors.Join(errLarge, errSmall)
}

// brief spells seconds to two significant digits, with no exponent.
func brief(seconds float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(seconds, 'g', 2, 64), 64) // it was just formatted
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

type usage struct {
	seconds   float64
	megabytes int64
	output    string
}

// measure runs a program in an input's folder, which it first fills if need be.
func measure(ctx context.Context, in input, program string, arguments ...string) (usage, error) {
	folder := filepath.Join(*work, fmt.Sprint(strings.ReplaceAll(in.name, " ", "-"), "-", in.size))
	if _, err := os.Stat(filepath.Join(folder, lexiconFile)); err != nil {
		if _, err := runIn(ctx, folder, self(), "-make", in.name, "-corpora", *corpora, strconv.Itoa(in.size)); err != nil {
			return usage{}, err
		}
	}
	used, err := runIn(ctx, folder, program, arguments...)
	return used, errors.Join(err, os.RemoveAll(filepath.Join(folder, outputFile)))
}

func runIn(ctx context.Context, folder, program string, arguments ...string) (usage, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return usage{}, err
	}
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, arguments...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return usage{}, fmt.Errorf("%w: %s", err, stderr.String())
	}
	used := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	bytes := int64(used.Maxrss) //nolint:unconvert // it has 32 bits on some systems
	if runtime.GOOS != "darwin" {
		bytes *= 1024
	}
	return usage{cpuSeconds(used), bytes / 1e6, stdout.String()}, nil
}

func cpuSeconds(used *syscall.Rusage) float64 {
	return time.Duration(used.Utime.Nano() + used.Stime.Nano()).Seconds()
}

func self() string {
	path, _ := os.Executable() // running "" fails in its turn
	return path
}

// timeCall leaves out the start of the process and the loading of a model or lexicon.
func timeCall(ctx context.Context) (err error) {
	i := slices.IndexFunc(tasks(), func(t task) bool { return t.name == *callOne })
	if i < 0 {
		return fmt.Errorf("no command %q", *callOne)
	}
	t := tasks()[i]
	var model *models.Model
	if t.model != "" {
		if model, err = pretrained.Load(ctx, t.model); err != nil {
			return err
		}
	}
	runtime.GC()
	if *profile != "" {
		file, err := os.Create(*profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	var before, after syscall.Rusage
	err = errors.Join(syscall.Getrusage(syscall.RUSAGE_SELF, &before), t.call(ctx, model), syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	fmt.Println(cpuSeconds(&after) - cpuSeconds(&before))
	return err
}
