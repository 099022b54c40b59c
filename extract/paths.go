package extract

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
)

const stdin = "-"

// isPipe reports whether path is a pipe or a device, whose bytes pass only once.
func isPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func isReadOnce(input string) bool { return input == stdin || isPipe(input) }

// checkPaths refuses a job whose inputs are missing, or that would write over its
// own inputs or outputs.
func (j *Job) checkPaths() error {
	for _, input := range j.Inputs {
		if _, err := os.Stat(input); err != nil && input != stdin {
			return err
		}
	}
	var outputs []string
	if j.Output != "" {
		outputs = []string{j.Output, filepath.Join(PartialDir(j.Output), recordsName)}
	} else if file, ok := j.Stream.(*os.File); ok {
		outputs = []string{file.Name()}
	}
	if j.Rejects != "" && !isPipe(j.Rejects) {
		for _, output := range outputs {
			if isWithin(j.Rejects, output) {
				return fmt.Errorf("--rejects %s would overwrite the output: name another file", j.Rejects)
			}
		}
		outputs = append(outputs, j.Rejects)
	}
	for _, output := range outputs {
		if err := data.CheckOutput(output, j.Inputs, j.Read); err != nil {
			return err
		}
		for _, input := range j.Inputs {
			if !isReadOnce(input) && !isPipe(output) && isWithin(output, input) {
				return fmt.Errorf("%s is in the input folder %s, and would be read as input: write it elsewhere", output, input)
			}
		}
	}
	return j.checkWritable()
}

// isWithin reports whether path is root or is under it. Neither need exist.
func isWithin(path, root string) bool {
	rest, err := filepath.Rel(resolve(root), resolve(path))
	if err == nil && filepath.IsLocal(rest) {
		return true
	}
	info, err := os.Stat(root)
	return err == nil && isFile(info, path)
}

// resolve makes path absolute, and follows the links in the part of it that exists.
func resolve(path string) string {
	path, _ = filepath.Abs(path) // it fails only where opening the path would
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// checkWritable begins the output and gives it up, to find now what would stop it
// from being written after hours of work.
func (j *Job) checkWritable() error {
	if j.Output == "" || isPipe(j.Output) {
		return nil
	}
	givenUp := errors.New("only a trial")
	_, err := data.WriteFile(j.Output, j.Format, func(yield func(graph.Document, error) bool) { yield(graph.Document{}, givenUp) })
	if errors.Is(err, givenUp) {
		return nil
	}
	return err
}
