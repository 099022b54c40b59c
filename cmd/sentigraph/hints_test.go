package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/internal/option"
)

func TestAdvise(t *testing.T) {
	changed := &extract.ChangedError{Settings: []string{"sheet", "the model"}}
	for want, err := range map[string]error{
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
	var literals []string
	for _, path := range goList(t, "-f", `{{if ne .Name "main"}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`, "./...") {
		if path == "" || strings.HasPrefix(path, bench) {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if text, ok := stringOf(node); ok {
				literals = append(literals, text)
				if flag.MatchString(text) {
					t.Errorf("%s: %q names a flag", files.Position(node.Pos()), text)
				}
			}
			if name, ok := optionOf(node); ok && optionHints[name].flag+optionHints[name].hint == "" {
				t.Errorf("%s: option %s has no hint", files.Position(node.Pos()), name)
			}
		}
	}
	for phrase := range phraseHints {
		if !slices.ContainsFunc(literals, func(text string) bool { return strings.Contains(text, phrase) }) {
			t.Errorf("no library says %q", phrase)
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
