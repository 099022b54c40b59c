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

func isInternal(pkg string) bool { return strings.Contains(pkg, "/internal/") }

func publicPackages(t *testing.T) []string {
	t.Helper()
	libraries := goList(t, "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")
	return slices.DeleteFunc(libraries, isInternal)
}

// importerOf compiles packages, and returns an importer of their types.
func importerOf(t *testing.T, files *token.FileSet, packages []string) types.Importer {
	t.Helper()
	exports := map[string]string{}
	for _, line := range goList(t, append([]string{"-export", "-f", "{{.ImportPath}} {{.Export}}"}, packages...)...) {
		pkg, file, _ := strings.Cut(line, " ")
		exports[pkg] = file
	}
	return importer.ForCompiler(files, "gc", func(pkg string) (io.ReadCloser, error) { return os.Open(exports[pkg]) })
}

// A type that a public alias names counts as public, so its own fields and methods
// are held to the rule.
func TestNoExportedSignatureHasAnInternalType(t *testing.T) {
	paths := publicPackages(t)
	imports := importerOf(t, token.NewFileSet(), paths)
	var exported []types.Object
	aliased := map[types.Type]bool{}
	for _, path := range paths {
		pkg, err := imports.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
			object := pkg.Scope().Lookup(name)
			exported = append(exported, object)
			if typeName, ok := object.(*types.TypeName); ok && typeName.IsAlias() {
				aliased[types.Unalias(object.Type())] = true
			}
		}
	}
	if len(exported) == 0 {
		t.Fatal("found no exported name")
	}
	for _, object := range exported {
		seen := map[types.Type]bool{}
		var visit func(types.Type)
		visit = func(typ types.Type) {
			if typ = types.Unalias(typ); seen[typ] {
				return
			}
			seen[typ] = true
			if named, ok := typ.(*types.Named); ok && named.Obj().Pkg() != nil {
				if isInternal(named.Obj().Pkg().Path()) && named.Obj().Exported() && !aliased[typ] {
					t.Errorf("%s.%s exposes %s", object.Pkg().Name(), object.Name(), named)
					return
				}
			}
			for _, part := range visibleParts(typ) {
				visit(part)
			}
		}
		visit(object.Type())
	}
}

// visibleParts returns the types that a caller reaches in one step from typ.
func visibleParts(typ types.Type) (parts []types.Type) {
	switch typ := typ.(type) {
	case *types.Named:
		parts = append(slices.Collect(typ.TypeArgs().Types()), typ.Underlying())
		for method := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
			if method.Obj().Exported() {
				parts = append(parts, method.Type())
			}
		}
	case *types.Interface:
		for method := range typ.Methods() {
			if method.Exported() {
				parts = append(parts, method.Type())
			}
		}
	case *types.Struct:
		for field := range typ.Fields() {
			if field.Exported() {
				parts = append(parts, field.Type())
			}
		}
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(typ.Params().Variables()), typ.Results().Variables()) {
			parts = append(parts, v.Type())
		}
	case *types.Map:
		parts = append(parts, typ.Key(), typ.Elem())
	case interface{ Elem() types.Type }:
		parts = append(parts, typ.Elem())
	}
	return parts
}

// TestManualsGoCompiles takes each go block as the body of a function that has a
// ctx, and that imports the packages which the block names.
func TestManualsGoCompiles(t *testing.T) {
	imports := append([]string{"context", "errors", "fmt", "log", "os"}, publicPackages(t)...)
	files := token.NewFileSet()
	config := types.Config{
		Importer: importerOf(t, files, imports),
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
