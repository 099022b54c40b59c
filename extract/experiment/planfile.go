package experiment

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sentigraph/sentigraph/internal/textfile"
	"github.com/sentigraph/sentigraph/internal/tomlfile"
	"github.com/sentigraph/sentigraph/models/pretrained"
	"github.com/sentigraph/sentigraph/models/train"
)

//go:embed plans/*.toml
var builtIn embed.FS

// PlanText returns the TOML of a built-in plan by its name, or of any other by its path.
func PlanText(nameOrPath string) ([]byte, error) {
	if content, err := builtIn.ReadFile("plans/" + nameOrPath + ".toml"); err == nil {
		return content, nil
	}
	file, err := textfile.Open(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no plan %q: give monolingual, multilingual, crosslingual, leave-one-out, transfer or the path of a plan's file", nameOrPath)
	}
	if err != nil {
		return nil, err
	}
	content, err := tomlfile.Read(file)
	if err != nil {
		return nil, fmt.Errorf("plan %s: %w", nameOrPath, err)
	}
	return content, nil
}

// ReadPlan reads the plan that PlanText finds. Paths in it are relative to its file.
func ReadPlan(nameOrPath string) (Plan, error) {
	content, err := PlanText(nameOrPath)
	if err != nil {
		return Plan{}, err
	}
	p, err := parsePlan(content)
	if err != nil {
		return Plan{}, fmt.Errorf("plan %s:%w", nameOrPath, err)
	}
	p.Name = strings.TrimSuffix(filepath.Base(nameOrPath), filepath.Ext(nameOrPath))
	p.resolvePaths(filepath.Dir(nameOrPath))
	return p, nil
}

func parsePlan(content []byte) (Plan, error) {
	var p Plan
	if err := tomlfile.Decode(content, &p); err != nil {
		return p, err
	}
	if p.Seeds == nil {
		p.Seeds = []uint64{1}
	}
	var given struct {
		System []struct{ Model map[string]any }
	}
	if err := toml.Unmarshal(content, &given); err != nil {
		return p, err
	}
	for i, system := range p.Systems {
		if system.Model == nil {
			continue
		}
		model, err := train.ModelOf(given.System[i].Model)
		if err != nil {
			return p, err
		}
		p.Systems[i].Model = model
	}
	return p, nil
}

func (p *Plan) resolvePaths(folder string) {
	resolve := func(path *string) { *path = tomlfile.Within(folder, *path) }
	for i := range p.Systems {
		s := &p.Systems[i]
		s.ResolvePaths(folder)
		s.Init, s.Pretrained = pretrained.Within(folder, s.Init), pretrained.Within(folder, s.Pretrained)
	}
	for i := range p.Sets {
		resolve(&p.Sets[i].Test)
		for _, files := range [][]string{p.Sets[i].Train, p.Sets[i].Dev} {
			for j := range files {
				resolve(&files[j])
			}
		}
	}
}
