package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrOverwrite is the cause of the error of [CheckNotInput].
var ErrOverwrite = errors.New("the output would overwrite an input")

// CheckNotInput returns an error if the output is one of the inputs, under any
// name. "-" is standard input, and names of no file are passed over.
func CheckNotInput(output string, inputs ...string) error {
	target, err := os.Stat(output)
	if err != nil || !target.Mode().IsRegular() {
		return nil // there is nothing to lose
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if input == "-" {
			info, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(info, target) {
			return fmt.Errorf("%s: %w", output, ErrOverwrite)
		}
	}
	return nil
}

// IsPipe reports whether path is a pipe or a device, whose bytes pass only once.
func IsPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// IsWithin reports whether path is root or is under it. Neither need exist.
func IsWithin(path, root string) bool {
	rest, err := filepath.Rel(Resolve(root), Resolve(path))
	if err == nil && filepath.IsLocal(rest) {
		return true
	}
	info, err := os.Stat(root)
	return err == nil && IsFile(info, path)
}

// Resolve makes path absolute, and follows the links in the part of it that exists.
func Resolve(path string) string {
	path, _ = filepath.Abs(path) // it fails only where opening the path would
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Resolve(parent), filepath.Base(path))
	}
	return path
}

// IsFile reports whether path is a name of the file.
func IsFile(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}
