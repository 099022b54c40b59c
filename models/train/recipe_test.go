package train

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestJobReadsTheTeacherBesideItsRecipe(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "recipe.toml")
	if err := os.WriteFile(path, []byte("teacher = 'gone.model'\n[[data]]\ntrain = ['a.json']\n[[data]]\nunlabelled = ['b.txt']\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	recipe, err := ReadRecipe(path, "")
	if err == nil {
		_, err = Job{Recipe: recipe, Output: filepath.Join(folder, "out.model")}.Run(t.Context())
	}
	if want := fmt.Sprintf("no model %q", filepath.Join(folder, "gone.model")); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
