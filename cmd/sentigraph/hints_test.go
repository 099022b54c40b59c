package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/internal/option"
)

func TestAdvise(t *testing.T) {
	changed := &extract.ChangedError{Settings: []string{"sheet", "the model"}}
	report := eval.Report{Tokens: eval.SpaceTokens}
	report.Gold.Opinions, report.Predicted.Holders, report.Predicted.OffGridSpans = 1, 1, 1
	for want, err := range map[string]error{
		"(extract --pretokenized keeps spans":     report.Flaws()[0],
		"(--ignore-holders leaves holders out)":   report.Flaws()[1],
		"a: name it with -o\na: name it with -o":  errors.Join(option.Errorf("Output", "a"), option.Errorf("Output", "a")),
		"a: no file: name it with -o (b)":         fmt.Errorf("a: %w (b)", option.Errorf("Output", "no file")),
		`no field "x" for --text-field: none`:     option.Errorf("Read.TextField", `no field "x" for option Read.TextField: none`),
		"--sheet and the model changed since":     changed,
		"name the file's own with --encoding":     &data.RecordError{Err: data.ErrNotText},
		"run; leave out --resume to start afresh": option.Errorf("Resume", "cannot resume: %w", changed),
	} {
		if got := advise(err); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLibrariesLeaveFlagsToTheHints(t *testing.T) {
	flag := regexp.MustCompile(`(^|[\s(\[])(--[a-z]|-o\b)`)
	files := token.NewFileSet()
	bench := goList(t, "-m", "-f", "{{.Dir}}")[0] + string(filepath.Separator) + "bench"
	for _, path := range goList(t, "-f", `{{if ne .Name "main"}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`, "./...") {
		if path == "" || strings.HasPrefix(path, bench) {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if text, ok := stringOf(node); ok && flag.MatchString(text) {
				t.Errorf("%s: %q names a flag", files.Position(node.Pos()), text)
			}
			if name, ok := optionOf(node); ok && optionHints[name].flag+optionHints[name].hint == "" {
				t.Errorf("%s: option %s has no hint", files.Position(node.Pos()), name)
			}
		}
	}
}

func stringOf(node ast.Node) (string, bool) {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}

// optionOf returns the name in a call of option.Errorf.
func optionOf(node ast.Node) (string, bool) {
	if call, ok := node.(*ast.CallExpr); ok {
		if f, ok := call.Fun.(*ast.SelectorExpr); ok && fmt.Sprint(f.X) == "option" && f.Sel.Name == "Errorf" {
			return stringOf(call.Args[0])
		}
	}
	return "", false
}
