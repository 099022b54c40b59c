package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sentigraph/sentigraph/data"
)

// addInputFlags adds the flags that say how to read users' files.
func addInputFlags(cmd *cobra.Command, o *data.ReadOptions) {
	o.OnSkip = func(path string) { cmd.PrintErrln("skipped, since it is not in a format to read:", path) }
	flags := cmd.Flags()
	flags.Var(formatFlag{&o.Format, data.Format.CanRead}, "from",
		"input format (default: from the extension or content): "+data.FormatNames(data.Format.CanRead))
	flags.StringVar(&o.TextField, "text-field", "", "key or column `name` of the text, or its column's number if there is no header (default: the obvious one)")
	flags.StringVar(&o.IDField, "id-field", "", "key or column `name` of the id (default: sent_id, id, or the record's position)")
	flags.StringVar(&o.Sheet, "sheet", "", "`name` of a workbook's sheet (default: the obvious one)")
	flags.StringVar(&o.Encoding, "encoding", "", "`name` of the input's encoding, such as windows-1252 (default: utf-8)")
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
