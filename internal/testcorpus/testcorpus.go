// Package testcorpus finds the corpora and reference cases that tests read but
// that the repository cannot hold.
package testcorpus

import (
	"os"
	"path/filepath"
	"testing"
)

// checkout is found before any test changes the working directory.
var checkout = findCheckout()

func findCheckout() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "internal", "testcorpus")); err == nil {
			break
		}
	}
	return folder
}

// Path returns the place of a file such as "corpora/semeval22/norec/dev.json"
// in the folder "shared" beside the checkout. Where the file is absent the test
// is skipped, or fails if SENTIGRAPH_REQUIRE_CORPORA is set, as it is in CI.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(checkout, "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("SENTIGRAPH_REQUIRE_CORPORA") != "" {
			t.Fatal(err)
		}
		t.Skipf("needs ../shared/%s beside the checkout", name)
	}
	return path
}
