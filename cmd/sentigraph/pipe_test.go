//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
)

func TestClosedPipeLeavesNoTemporaryFile(t *testing.T) {
	var book bytes.Buffer
	if _, err := data.WriteAll(&book, data.Excel, extract.Texts(slices.Repeat([]string{"We loved the pool."}, 5000)...)); err != nil {
		t.Fatal(err)
	}
	reader, writer, err := os.Pipe()
	if err := errors.Join(err, reader.Close()); err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "sentigraph", "extract", "--model", "tiny", "--workers", "1")
	cmd.Stdin, cmd.Stdout, cmd.Env = &book, writer, append(os.Environ(), "TMPDIR="+folder)
	err = errors.Join(cmd.Run(), writer.Close())
	if left, _ := os.ReadDir(folder); cmd.ProcessState.ExitCode() != exitClosedPipe || len(left) > 0 {
		t.Errorf("%v, and left %v", err, left)
	}
}
