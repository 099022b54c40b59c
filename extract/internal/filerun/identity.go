package filerun

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/fingerprint"
)

// An Identity is everything that decides a run's output, under the names that a
// user knows it by. A run may resume only one with the same identity.
type Identity map[string]string

const buildKey = "the build of the program"

// withBuild adds the build to an identity, since it decides how texts are read and written.
func withBuild(identify func() Identity) func() Identity {
	return func() Identity {
		id := maps.Clone(identify())
		id[buildKey] = fingerprint.Build()
		return id
	}
}

// Digest hashes the inputs' contents, since a copy changes a file's time and an
// edit need not change its size. A pipe can be read only once, so it is left to
// the comparison of its records with the journal's.
func Digest(ctx context.Context, texts, inputs []string, o data.ReadOptions) (string, error) {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q", texts) // a hash never fails
	files, err := data.Files(inputs, o)
	if err != nil {
		return "", err
	}
	for _, path := range slices.DeleteFunc(files, IsReadOnce) {
		size, err := copyFile(ctx, hash, path)
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintln(hash, size)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

func copyFile(ctx context.Context, w io.Writer, path string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return io.Copy(w, interruptible{ctx, file})
}

type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.r.Read(p)
}
