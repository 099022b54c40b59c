// Package fingerprint names all that decides a result, so that a kept result is
// used only by the program and the inputs that would give it again.
package fingerprint

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"

	"github.com/sentigraph/sentigraph/internal/checksum"
)

// Of returns a digest of the [Build] and of the parts, as JSON gives them.
func Of(parts ...any) string {
	encoded, err := json.Marshal(parts)
	if err != nil { // a NaN among a caller's settings
		encoded = fmt.Append(nil, parts...)
	}
	return fmt.Sprintf("%x", sha256.Sum256(append(encoded, Build()...)))
}

// Build identifies the running program by its content. A version would not do: "go
// run" stamps none, and edited sources keep theirs. Tests may replace it.
var Build = sync.OnceValue(func() string {
	path, err := os.Executable()
	id := ""
	if err == nil {
		id, err = identify(path)
	}
	if err != nil {
		return rand.Text() // a program that cannot be told from others agrees with none
	}
	return id
})

// identify returns the hash of a program's content, which ends the build ID that the
// go command puts near the start of its file. A program without one is read whole.
func identify(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	start, err := io.ReadAll(io.LimitReader(file, 32<<10))
	if err != nil {
		return "", err
	}
	if id := regexp.MustCompile(`(?:/[\w-]{20}){2}/([\w-]{20})`).FindSubmatch(start); id != nil {
		return string(id[1]), nil
	}
	sum, err := checksum.OfFile(path)
	return sum.String(), err
}
