package extract

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/sentigraph/sentigraph/data"
)

// An identity is everything that decides a run's output, under the names that a
// user knows it by. A run may resume only one with the same identity.
type identity map[string]string

func (r *run) identity(inputDigest string) identity {
	return identity{
		"the input":        inputDigest,
		"the model":        r.model.Fingerprint(),
		"--pretokenized":   strconv.FormatBool(r.pretokenized),
		"--min-confidence": fmt.Sprint(r.minConfidence),
		"--from":           string(r.job.Read.Format),
		"--text-field":     r.job.Read.TextField,
		"--id-field":       r.job.Read.IDField,
		"--encoding":       strings.ToLower(r.job.Read.Encoding),
		"--sheet":          r.job.Read.Sheet,
		"--to":             string(r.job.Format),
	}
}

// digest hashes the inputs' contents, since a copy changes a file's time and an
// edit need not change its size. A pipe can be read only once, so it is left to
// the comparison of its records with the journal's.
func (j *Job) digest(ctx context.Context) (string, error) {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q", j.Texts) // a hash never fails
	files, err := data.Files(j.Inputs, j.Read)
	if err != nil {
		return "", err
	}
	for _, path := range slices.DeleteFunc(files, isReadOnce) {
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
