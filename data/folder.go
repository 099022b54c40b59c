package data

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/brat"
	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// listInput returns a path itself or, for a folder, the names in it of the files to
// read, in their order.
func listInput(path string, o ReadOptions) (names []string, format Format, isFolder bool, err error) {
	if info, err := os.Stat(path); path == textfile.Stdin || err != nil || !info.IsDir() {
		return []string{path}, o.Format, false, nil // opening it will say what is wrong
	}
	all, err := listFolder(path)
	if err != nil {
		return nil, "", true, err
	}
	format = o.Format
	if format == "" && slices.ContainsFunc(all, brat.MarksFolder) {
		format = Brat
	}
	wanted := fileFilter(all, format)
	for _, name := range all {
		if wanted(name) {
			names = append(names, name)
		} else if o.OnSkip != nil {
			o.OnSkip(filepath.Join(path, filepath.FromSlash(name)))
		}
	}
	if len(names) == 0 && len(all) > 0 {
		return nil, "", true, option.Errorf("Read.Format", "%s: no file in the folder has the extension of a format", path)
	}
	return names, format, true, nil
}

// loggedTables keep old and deleted rows among their files, and only a log says which.
var loggedTables = map[string]string{"_delta_log": "a Delta Lake", ".hoodie": "a Hudi"}

// listFolder leaves out hidden files, the _SUCCESS and _temporary of Spark, and
// the ~$ locks of Excel.
func listFolder(folder string) ([]string, error) {
	var names []string
	files := os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		base := entry.Name()
		hidden := strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || slices.Contains([]string{"_SUCCESS", "_temporary", "__MACOSX"}, base)
		switch {
		case loggedTables[base] != "":
			return fmt.Errorf("this is %s table (%s), whose files hold old rows too: write its rows as plain Parquet", loggedTables[base], base)
		case strings.HasSuffix(base, ".metadata.json") && filepath.Base(filepath.Dir(name)) == "metadata":
			return errors.New("this is an Iceberg table, whose files hold old rows too: write its rows as plain Parquet")
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir():
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	return names, nil
}

// fileFilter chooses a folder's files by their extensions. A format that is
// named but that no extension matches applies to them all.
func fileFilter(names []string, format Format) func(name string) bool {
	if format == WholeText {
		format = Text
	}
	matches := func(name string) bool {
		f, _ := FormatOf(name)
		return f.CanRead() && (f == format || format == "")
	}
	if format == Brat {
		return brat.IsPart
	}
	// Beside other files, XML is more likely to describe them than to be SemEval's.
	isOther := func(name string) bool { return matches(name) && extensionOf(name) != ".xml" }
	if format == "" && slices.ContainsFunc(names, isOther) {
		return isOther
	}
	if format != "" && !slices.ContainsFunc(names, matches) {
		return func(string) bool { return true }
	}
	return matches
}

// partitionFields returns the columns that Hive and Spark keep in the names of a
// file's folders, as in "hotel=Ritz/part-00000.parquet".
func partitionFields(name string) (fields []graph.Field) {
	folders := strings.Split(name, "/")
	for _, folder := range folders[:len(folders)-1] {
		key, value, found := strings.Cut(folder, "=")
		if !found || key == "" {
			continue
		}
		field := rawjson.StringField(unescapePath(key), unescapePath(value))
		if value == "__HIVE_DEFAULT_PARTITION__" {
			field.Value = []byte("null")
		}
		field.Name = source.CarriedName(field.Name, []graph.Field{field})
		fields = append(fields, field)
	}
	return fields
}

func unescapePath(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		return plain
	}
	return name // as in "100%"
}

// Files lists the files that [ReadFiles] would open, folders expanded.
func Files(paths []string, o ReadOptions) ([]string, error) {
	o.OnSkip = nil
	var files []string
	for _, path := range paths {
		names, _, isFolder, err := listInput(path, o)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if isFolder {
				name = filepath.Join(path, filepath.FromSlash(name))
			}
			files = append(files, name)
		}
	}
	return files, nil
}

// CheckOutput returns [ErrOverwrite] if the output is one of the files that
// [ReadFiles] would open, under any name.
func CheckOutput(output string, inputs []string, o ReadOptions) error {
	if _, err := os.Stat(output); err != nil {
		return nil // there is nothing to lose
	}
	files, err := Files(inputs, o)
	if err != nil {
		return err
	}
	return atomicfile.CheckNotInput(output, files...)
}
