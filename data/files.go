package data

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A source is one file to read.
type source struct {
	path string
	// label names the file in ids, where it is one of several.
	label string
}

// sourcesOf lists what a path stands for: itself, or the files of a folder in
// the order of their names.
func sourcesOf(path string, o ReadOptions) (sources []source, format Format, err error) {
	if info, err := os.Stat(path); path == stdinPath || err != nil || !info.IsDir() {
		return []source{{path: path}}, o.Format, nil // opening it will say what is wrong
	}
	names, err := listFolder(path)
	if err != nil {
		return nil, "", err
	}
	format = o.Format
	if format == "" && slices.ContainsFunc(names, func(name string) bool { return name == bratConfigName || filepath.Ext(name) == bratExtension }) {
		format = Brat
	}
	wanted := fileFilter(names, format)
	for _, name := range names {
		file := filepath.Join(path, filepath.FromSlash(name))
		if wanted(name) {
			sources = append(sources, source{path: file, label: name})
		} else if o.OnSkip != nil {
			o.OnSkip(file)
		}
	}
	if len(sources) == 0 && len(names) > 0 {
		return nil, "", fmt.Errorf("%s: no file in the folder has the extension of a format: name one with --from", path)
	}
	return sources, format, nil
}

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
		return isBratFile
	}
	if format != "" && !slices.ContainsFunc(names, matches) {
		return func(string) bool { return true }
	}
	return matches
}

// Files lists the files that [ReadFiles] would open, folders expanded.
func Files(paths []string, o ReadOptions) ([]string, error) {
	o.OnSkip = nil
	var files []string
	for _, path := range paths {
		sources, _, err := sourcesOf(path, o)
		if err != nil {
			return nil, err
		}
		for _, s := range sources {
			files = append(files, s.path)
		}
	}
	return files, nil
}

// ErrOverwrite is the cause of the error of [CheckOutput].
var ErrOverwrite = errors.New("the output would overwrite an input")

// CheckOutput returns an error if the output is one of the files that
// [ReadFiles] would open, under any name.
func CheckOutput(output string, inputs []string, o ReadOptions) error {
	target, err := os.Stat(output)
	if err != nil || !target.Mode().IsRegular() {
		return nil // there is nothing to lose
	}
	files, err := Files(inputs, o)
	if err != nil {
		return err
	}
	for _, file := range files {
		info, err := os.Stat(file)
		if file == stdinPath {
			info, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(info, target) {
			return fmt.Errorf("%s: %w", output, ErrOverwrite)
		}
	}
	return nil
}
