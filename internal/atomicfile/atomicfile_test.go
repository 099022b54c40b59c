package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestWriteReplacesWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		failure error
		want    string
	}{{io.ErrShortWrite, "old"}, {nil, "new"}} {
		err := Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return errors.Join(err, c.failure)
		})
		content, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if !errors.Is(err, c.failure) || string(content) != c.want || len(files) != 1 {
			t.Errorf("got %v, %q and %d files; want %v, %q and 1", err, content, len(files), c.failure, c.want)
		}
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("a private file became %v (%v)", info, err)
	}
}

func TestCheckLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	for name, isWritable := range map[string]bool{"out": true, ".": false, "missing/out": false} {
		if err := Check(filepath.Join(folder, name)); (err == nil) != isWritable {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if files, err := os.ReadDir(folder); err != nil || len(files) > 0 {
		t.Errorf("the folder has %v (%v)", files, err)
	}
}
