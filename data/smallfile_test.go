package data

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadSmallFile(t *testing.T) {
	var buffer bytes.Buffer
	folder := t.TempDir()
	path := filepath.Join(folder, "a.txt")
	if _, err := readSmallFile(&buffer, path); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Errorf("a missing file: got %v", err)
	}
	if _, err := readSmallFile(&buffer, folder); err == nil || !strings.Contains(err.Error(), folder) {
		t.Errorf("a folder: got %v", err)
	}
	for _, want := range []string{strings.Repeat("long ", 50_000), "", "short"} {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := readSmallFile(&buffer, path); string(got) != want || err != nil {
			t.Errorf("got %d bytes of %d, and %v", len(got), len(want), err)
		}
	}
}
