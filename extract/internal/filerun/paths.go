package filerun

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// IsReadOnce reports whether an input's bytes pass only once.
func IsReadOnce(input string) bool { return input == textfile.Stdin || atomicfile.IsPipe(input) }

// Paths are what a run reads and writes.
type Paths struct {
	Inputs []string
	Read   data.ReadOptions
	Output string
	Format data.Format
	// Stream gets the results if there is no Output.
	Stream  io.Writer
	Rejects string
}

// Check refuses a run whose inputs are missing, or that would write over its
// own inputs or outputs.
func (p Paths) Check() error {
	for _, input := range p.Inputs {
		if _, err := os.Stat(input); err != nil && input != textfile.Stdin {
			return err
		}
	}
	var outputs []string
	if p.Output != "" {
		outputs = []string{p.Output, filepath.Join(PartialDir(p.Output), recordsName)}
	} else if file, ok := p.Stream.(*os.File); ok {
		outputs = []string{file.Name()}
	}
	if p.Rejects != "" && !atomicfile.IsPipe(p.Rejects) {
		for _, output := range outputs {
			if atomicfile.IsWithin(p.Rejects, output) {
				return option.Errorf("Rejects", "option Rejects %s would overwrite the output: name another file", p.Rejects)
			}
		}
		outputs = append(outputs, p.Rejects)
	}
	for _, output := range outputs {
		if err := data.CheckOutput(output, p.Inputs, p.Read); err != nil {
			return err
		}
		for _, input := range p.Inputs {
			if !IsReadOnce(input) && !atomicfile.IsPipe(output) && atomicfile.IsWithin(output, input) {
				return fmt.Errorf("%s is in the input folder %s, and would be read as input: write it elsewhere", output, input)
			}
		}
	}
	return p.checkWritable()
}

// checkWritable begins the output and gives it up, to find now what would stop it
// from being written after hours of work.
func (p Paths) checkWritable() error {
	if p.Output == "" || atomicfile.IsPipe(p.Output) {
		return nil
	}
	givenUp := errors.New("only a trial")
	_, err := data.WriteFile(p.Output, p.Format, func(yield func(graph.Document, error) bool) { yield(graph.Document{}, givenUp) })
	if errors.Is(err, givenUp) {
		return nil
	}
	return err
}
