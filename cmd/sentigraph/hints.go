package main

import (
	"errors"
	"strings"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/extract"
	"github.com/sentigraph/sentigraph/internal/option"
)

// optionHints has the advice for each [option.Error], by its Name. The flag takes the
// option's place in a message that names it; the hint follows any other message.
var optionHints = map[string]struct{ flag, hint string }{
	"Read.Encoding":  {hint: ": name the file's own with --encoding, such as windows-1252 or utf-16le"},
	"Read.Format":    {hint: "; name the format with --from"},
	"Read.IDField":   {flag: "--id-field"},
	"Read.Sheet":     {hint: "; name it with --sheet"},
	"Read.TextField": {flag: "--text-field", hint: "; name the text with --text-field, or repeat that to read several"},

	"By":            {flag: "--by"},
	"Data":          {hint: " (sentigraph data fetch gets the task's open sets, and --data names their folder)"},
	"DateOrder":     {hint: ": say which comes first with --date-order dmy or mdy, which goes with --period or --where"},
	"Folds":         {flag: "--folds"},
	"Format":        {hint: ": use --to with one of " + data.FormatNames(data.Format.CanWrite)},
	"Gold":          {hint: " (sentigraph data fetch gets it, and --gold names the sets' folder)"},
	"IgnoreHolders": {flag: "--ignore-holders"},
	"LabelField":    {flag: "--label-field", hint: "; name one with --label-field or --rating-field"},
	"Language":      {hint: " (train --language records one)"},
	"Lexicon":       {hint: ": give documents, or --lexicon"},
	"Map":           {hint: "; rename the documents' labels with --map"},
	"MinConfidence": {flag: "--min-confidence"},
	"Output":        {hint: ": name it with -o"},
	"Period":        {flag: "--period", hint: ": name it with --by, or leave out --period"},
	"Pretokenized":  {flag: "extract --pretokenized"},
	"Quotes":        {flag: "--quotes"},
	"RatedCount":    {hint: ": see --rated-count"},
	"Rating":        {flag: "--rating"},
	"RatingField":   {hint: " (for another scale use --label-field and --map)"},
	"Recipe":        {hint: " (if it is a file of data, put --train before it)"},
	"Rejects":       {flag: "--rejects"},
	"Resume":        {hint: "; leave out --resume to start afresh"},
	"Sets":          {hint: ": give a recipe with [[data]], or --train FILE"},
	"Similarity":    {flag: "--similarity"},
	"SingleLabel":   {hint: ": leave out --single-label"},
	"Source":        {hint: "; --source can name a folder with a copy of the task's repository"},
	"Table":         {flag: "--table"},
	"Test":          {hint: ": give --test, documents and --folds, or --ratings"},
	"To":            {hint: "; name the output's format with --to: " + data.FormatNames(data.Format.CanWrite)},
	"Where":         {flag: "--where"},

	"Cache": {hint: "\nRun once with a network, or run this on a machine that has one, copy FOLDER here, and set HF_HUB_CACHE to it:\n" +
		"  sentigraph pack --model MODEL [--encoder SENTENCE_ENCODER] -o FOLDER\n" +
		"--model tiny needs no download"},
}

// optionFaults returns every [option.Error] in err's tree, where errors.As finds only the first.
func optionFaults(err error) (faults []*option.Error) {
	switch err := err.(type) {
	case *option.Error:
		return []*option.Error{err}
	case interface{ Unwrap() error }:
		return optionFaults(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, part := range err.Unwrap() {
			faults = append(faults, optionFaults(part)...)
		}
	}
	return faults
}

// adviseEach returns the advised message of each of a result's flaws.
func adviseEach(flaws []error) (messages []string) {
	for _, flaw := range flaws {
		messages = append(messages, advise(flaw))
	}
	return messages
}

// advise returns the message of err, with the flags that may mend the fault.
func advise(err error) string {
	var message string
	rest := err.Error()
	for _, fault := range optionFaults(err) {
		advice, text := optionHints[fault.Name], fault.Error()
		advised := text + advice.hint
		if name := "option " + fault.Name; advice.flag != "" && strings.Contains(text, name) {
			advised = strings.Replace(text, name, advice.flag, 1)
		}
		if before, after, found := strings.Cut(rest, text); found {
			message, rest = message+before+advised, after
		}
	}
	message += rest
	if changed, ok := errors.AsType[*extract.ChangedError](err); ok {
		flags := &extract.ChangedError{}
		for _, setting := range changed.Settings {
			if !strings.HasPrefix(setting, "the ") {
				setting = "--" + setting
			}
			flags.Settings = append(flags.Settings, setting)
		}
		message = strings.Replace(message, changed.Error(), flags.Error(), 1)
	}
	return message
}
