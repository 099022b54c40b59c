// Package pretrained embeds the shipped models. It is the only package that adds
// weights to a program. Each model's recipe and card lie beside it.
package pretrained

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/models"
	"github.com/sentigraph/sentigraph/models/lexicon"
)

// Default is the model to use unless there is a reason for another.
const Default = "base"

// Variables rather than a file system, which would copy a model to read it.
var (
	//go:embed tiny.model
	tiny []byte
	//go:embed base.model
	base []byte
	//go:embed large.model
	large []byte
	//go:embed open.model
	open []byte

	shipped = map[string][]byte{"tiny": tiny, "base": base, "large": large, "open": open}
)

// Names lists the shipped models.
func Names() []string { return slices.Sorted(maps.Keys(shipped)) }

// Within resolves a model's path that a file gives relative to folder, and leaves a
// shipped model's name as it is.
func Within(folder, nameOrPath string) string {
	if _, ok := shipped[nameOrPath]; ok || nameOrPath == "" || filepath.IsAbs(nameOrPath) {
		return nameOrPath
	}
	return filepath.Join(folder, nameOrPath)
}

// Lexicon returns the polarities of words that tiny has, which clustering uses unless
// it is given others.
func Lexicon(ctx context.Context) (*lexicon.Lexicon, error) {
	model, err := Load(ctx, "tiny")
	if err != nil {
		return nil, err
	}
	return model.Lexicon, nil
}

// Load returns a shipped model by its name, or any other by the path of its file.
func Load(ctx context.Context, nameOrPath string, options ...models.Option) (*models.Model, error) {
	content, err := Read(nameOrPath)
	if err != nil {
		return nil, err
	}
	return models.Parse(ctx, content, nameOrPath, options...)
}

// Read returns the file of the model that Load would. It must not be changed.
func Read(nameOrPath string) ([]byte, error) {
	if content, ok := shipped[nameOrPath]; ok {
		return content, nil
	}
	content, err := os.ReadFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no model %q: give one of %s, or the path of a model file", nameOrPath, strings.Join(Names(), ", "))
	}
	return content, err
}
