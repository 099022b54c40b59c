package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/internal/terminal"
)

// addInputFlags adds the flags that say how to read users' files.
func addInputFlags(cmd *cobra.Command, o *data.ReadOptions) {
	o.OnSkip = func(path string) {
		cmd.PrintErrln("skipped, since it is not in a format to read:", terminal.Line(path))
	}
	o.OnLayout = layoutPrinter(cmd)
	o.OnNote = func(file, counts string) { cmd.PrintErrf("%s: %s\n", terminal.Line(file), counts) }
	flags := cmd.Flags()
	flags.Var(formatFlag{&o.Format, data.Format.CanRead}, "from",
		"input format (default: from the extension or content): "+data.FormatNames(data.Format.CanRead))
	flags.Var(textFieldsFlag{o}, "text-field",
		"column, key or dotted.path `name` of the text, or its column's number if there is no header; may be repeated (default: the obvious one)")
	flags.StringVar(&o.IDField, "id-field", "", "key or column `name` of the id (default: sent_id, id, or the record's position)")
	flags.StringVar(&o.Sheet, "sheet", "", "`name` of a workbook's sheet (default: the obvious one)")
	flags.StringVar(&o.Encoding, "encoding", "", "`name` of the input's encoding, such as windows-1252 (default: utf-8)")
}

// layoutPrinter says what is read of each file that is not laid out as the one before.
// It keeps quiet when the results go to another program.
func layoutPrinter(cmd *cobra.Command) func(data.Layout) {
	var last string
	return func(layout data.Layout) {
		output := cmd.Flags().Lookup("output")
		toPath := output != nil && output.Value.String() != "" && output.Value.String() != "-"
		isWatched := toPath || isTerminal(cmd.OutOrStdout()) || isRegularFile(cmd.OutOrStdout())
		if line := layout.String(); isWatched && line != last {
			last = line
			cmd.PrintErrf("reading %s as %s\n", terminal.Line(layout.File), line)
		}
	}
}

// A textFieldsFlag takes one name each time that it is given.
type textFieldsFlag struct{ options *data.ReadOptions }

func (textFieldsFlag) Type() string     { return "stringArray" }
func (f textFieldsFlag) String() string { return f.options.TextField }

func (f textFieldsFlag) Set(name string) error {
	if f.options.TextField == "" {
		f.options.TextField = name
	} else {
		f.options.TextFields = append(f.options.TextFields, name)
	}
	return nil
}

// A formatFlag takes the name of a format that passes a test, such as
// data.Format.CanWrite.
type formatFlag struct {
	format  *data.Format
	allowed func(data.Format) bool
}

func (f formatFlag) Type() string   { return "format" }
func (f formatFlag) String() string { return string(*f.format) }

func (f formatFlag) Set(name string) error {
	format, err := data.ParseFormat(name)
	if err != nil || !f.allowed(format) {
		return fmt.Errorf("use one of %s", data.FormatNames(f.allowed))
	}
	*f.format = format
	return nil
}
