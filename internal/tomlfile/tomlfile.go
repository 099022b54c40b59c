// Package tomlfile reads the small TOML files that people write by hand.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"
)

// ErrTooLarge is the error for a file that is more likely data than settings.
var ErrTooLarge = errors.New("it is larger than 1 MiB")

// Read returns a file's content, and closes it.
func Read(file io.ReadCloser) ([]byte, error) {
	const maxSize = 1 << 20
	content, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(content) > maxSize {
		err = ErrTooLarge
	}
	return content, errors.Join(err, file.Close())
}

// Decode refuses keys that v has no field for. An error starts with its line's number.
func Decode(content []byte, v any) error {
	err := toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(v)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		key := unknown.Errors[0].Key()
		return fmt.Errorf("%d: unknown key %q", line, key[len(key)-1])
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("%d: %w", line, bad)
	}
	return err
}

// Within resolves a path that a file gives relative to folder.
func Within(folder, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}
