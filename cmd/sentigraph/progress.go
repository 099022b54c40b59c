package main

import (
	"cmp"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// bytesUnit makes a progress bar count in kB, MB and GB.
const bytesUnit = "bytes"

// A progressBar shows a count, its rate and the time left on standard error. It
// draws nothing unless that is a terminal, and nothing before the first Set.
// Errors in drawing are dropped: they are no reason to stop the work.
type progressBar struct {
	out         io.Writer // nil if there is no terminal
	label, unit string
	bar         *progressbar.ProgressBar
	total       int64
}

func newProgressBar(cmd *cobra.Command, label, unit string) *progressBar {
	p := &progressBar{label: label, unit: unit}
	if isTerminal(cmd.ErrOrStderr()) && os.Getenv("TERM") != "dumb" {
		p.out = cmd.ErrOrStderr()
	}
	return p
}

// Visible reports whether the bar is drawn.
func (p *progressBar) Visible() bool { return p.out != nil }

// Set moves the bar. A total of 0 is one that is not known yet.
func (p *progressBar) Set(done, total int64) {
	if !p.Visible() {
		return
	}
	if p.bar == nil || total != p.total {
		p.Clear()
		p.total = total
		p.bar = progressbar.NewOptions64(cmp.Or(total, -1),
			progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(p.label),
			progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(),
			p.rateOption(),
			progressbar.OptionSetItsString(p.unit),
			progressbar.OptionThrottle(200*time.Millisecond),
			progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionClearOnFinish(),
		)
	}
	_ = p.bar.Set64(done)
}

func (p *progressBar) rateOption() progressbar.Option {
	if p.unit == bytesUnit {
		return progressbar.OptionShowBytes(true)
	}
	return progressbar.OptionShowIts()
}

// Clear erases the bar, to make way for a message. The next Set starts a new one.
func (p *progressBar) Clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

// isTerminal reports whether a command's input or output is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
