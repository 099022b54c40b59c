package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// goList returns the lines that "go list" prints in the checkout.
func goList(t *testing.T, args ...string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Stderr = checkout, t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestOnlyPretrainedEmbedsWeights(t *testing.T) {
	for pkg, want := range map[string]bool{
		"./graph": false, "./eval": false, "./data": false, "./models": false, "./extract": false, "./models/pretrained": true,
	} {
		embedded := goList(t, "-deps", "-f", `{{join .EmbedFiles "\n"}}`, pkg)
		if got := slices.ContainsFunc(embedded, func(file string) bool { return path.Ext(file) == ".model" }); got != want {
			t.Errorf("importing %s embeds %q", pkg, embedded)
		}
	}
}

func TestModelsLinkNoFileFormat(t *testing.T) {
	formats := regexp.MustCompile(`sentigraph/data\b|excelize|parquet-go|protobuf`)
	for _, pkg := range goList(t, "-deps", "./graph", "./eval", "./models", "./models/lexicon", "./models/pretrained") {
		if formats.MatchString(pkg) {
			t.Errorf("a program that only runs a model links %s", pkg)
		}
	}
}

// TestManualsGoCompiles takes each go block as the body of a function that has a
// ctx, and that imports the packages which the block names.
func TestManualsGoCompiles(t *testing.T) {
	imports := []string{"context", "errors", "fmt", "log", "os"}
	for _, pkg := range goList(t, "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...") {
		if !strings.Contains(pkg, "/internal/") {
			imports = append(imports, pkg)
		}
	}
	exports := map[string]string{}
	for _, line := range goList(t, append([]string{"-export", "-f", "{{.ImportPath}} {{.Export}}"}, imports...)...) {
		pkg, file, _ := strings.Cut(line, " ")
		exports[pkg] = file
	}
	files := token.NewFileSet()
	config := types.Config{
		Importer: importer.ForCompiler(files, "gc", func(pkg string) (io.ReadCloser, error) { return os.Open(exports[pkg]) }),
		Error: func(err error) {
			if !strings.Contains(err.Error(), "and not used") {
				t.Error(err)
			}
		},
	}

	blocks := 0
	for _, page := range manualPages(t) {
		for _, at := range regexp.MustCompile("(?ms)^```go\n(.*?)^```").FindAllStringSubmatchIndex(page.text, -1) {
			source := fmt.Sprintf("package p\nimport (\"%s\")\nfunc _(ctx context.Context) {\n//line %s:%d\n%s}",
				strings.Join(imports, `"; "`), page.name, 1+strings.Count(page.text[:at[2]], "\n"), page.text[at[2]:at[3]])
			file, err := parser.ParseFile(files, "", source, 0)
			if err != nil {
				t.Fatal(err)
			}
			_, _ = config.Check("p", files, []*ast.File{file}, nil) // config.Error has reported them
			blocks++
		}
	}
	if blocks == 0 {
		t.Error("found no go block")
	}
}
