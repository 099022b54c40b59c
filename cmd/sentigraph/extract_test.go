//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The input comes through a pipe, so that each signal finds the run at a known record.
func TestExtractResumesAfterSignals(t *testing.T) {
	var lines []string
	for i := range 80 {
		lines = append(lines, fmt.Sprintf("Room %d was dirty, but we loved the garden.\n", i))
	}
	output := filepath.Join(t.TempDir(), "out.json")
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "sentigraph", append([]string{"extract", "--model=tiny"}, args...)...)
		cmd.Stdin = strings.NewReader(strings.Join(lines, ""))
		return cmd
	}
	want, err := command("--to=semeval", "--workers=1").Output()
	if err != nil {
		t.Fatal(err)
	}

	for i, signal := range []os.Signal{os.Kill, os.Kill, os.Interrupt} {
		cmd := command("-o", output, fmt.Sprint("--resume=", i > 0))
		stopAfter(t, cmd, lines[:20*(i+1)], filepath.Join(output+".partial", "records.jsonl"), signal)
		if code := cmd.ProcessState.ExitCode(); signal == os.Interrupt && code != exitInterrupted {
			t.Errorf("exit code %d after Ctrl-C", code)
		}
		if _, err := os.Stat(output); err == nil {
			t.Fatal("an unfinished run left an output")
		}
	}

	said, err := command("-o", output, "--resume", "--workers=8").CombinedOutput()
	if err != nil || !bytes.Contains(said, []byte("resumed after 60 records")) {
		t.Fatalf("got %q, %v", said, err)
	}
	if got, err := os.ReadFile(output); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the output is not that of an unbroken run (%v)", err)
	}
}

// stopAfter feeds cmd the lines, and signals it once the journal has them all.
func stopAfter(t *testing.T, cmd *exec.Cmd, lines []string, journal string, signal os.Signal) {
	t.Helper()
	cmd.Stdin = nil
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		_, err = io.WriteString(stdin, strings.Join(lines, ""))
	}
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for done := []byte(nil); bytes.Count(done, []byte("\n")) < len(lines); done, _ = os.ReadFile(journal) {
		select {
		case err := <-ended:
			t.Fatal("the run ended by itself:", err)
		case <-time.After(10 * time.Millisecond):
		}
	}
	if err := cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	<-ended
}
