package data

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxWorkbookSize bounds a workbook's size, zipped and unzipped.
const maxWorkbookSize = 4 << 30

// oleMagic starts the files of Excel before 2007, and those with a password.
const oleMagic = "\xd0\xcf\x11\xe0"

func readExcel(in *input) (err error) {
	if startsWith(in.text, oleMagic) {
		return errors.New("this is an old .xls workbook, or one with a password: save it as a plain .xlsx or as CSV")
	}
	book, err := guarded(in.openWorkbook)
	if err != nil {
		return fmt.Errorf("not a whole Excel workbook: %w", err)
	}
	defer func() { _ = book.Close() }() // it only removes temporary files

	sheet, err := in.chooseSheet(book)
	if err != nil {
		return err
	}
	return withSheet(book, sheet, func(next func() (Row, error)) error { return in.readTable(next, 0) })
}

// openWorkbook holds the zipped bytes in memory only if they are not a file on disk.
func (in *input) openWorkbook() (*excelize.File, error) {
	options := excelize.Options{UnzipSizeLimit: maxWorkbookSize, ShortDatePattern: "yyyy-mm-dd"}
	if in.file == nil {
		return excelize.OpenReader(io.LimitReader(in.text, maxWorkbookSize), options)
	}
	return excelize.OpenFile(in.file.Name(), options)
}

// chooseSheet returns the sheet that is named, or the only one with rows, or the
// only one with a text column.
func (in *input) chooseSheet(book *excelize.File) (string, error) {
	sheets := book.GetSheetList()
	if in.Sheet != "" {
		if i := slices.IndexFunc(sheets, func(s string) bool { return strings.EqualFold(s, in.Sheet) }); i >= 0 {
			return sheets[i], nil
		}
		return "", fmt.Errorf("no sheet %q: the sheets are %q", in.Sheet, sheets)
	}
	if len(sheets) == 1 {
		return sheets[0], nil
	}
	var used, withText []string
	for _, sheet := range sheets {
		if visible, err := book.GetSheetVisible(sheet); err == nil && !visible {
			continue
		}
		err := withSheet(book, sheet, func(next func() (Row, error)) error {
			rows, err := in.firstRows(next)
			if len(rows) > 0 {
				used = append(used, sheet)
				if slices.ContainsFunc(rows[findHeader(rows, in.namesText)].Cells, in.namesText) {
					withText = append(withText, sheet)
				}
			}
			return err
		})
		if err != nil {
			return "", err
		}
	}
	in.line = 0
	switch {
	case len(withText) == 1:
		return withText[0], nil
	case len(used) == 1:
		return used[0], nil
	case len(used) == 0 && len(sheets) > 0:
		return sheets[0], nil
	}
	return "", fmt.Errorf("cannot tell which sheet has the texts; name it with --sheet: the sheets are %q", used)
}

// withSheet lends do a reader of the sheet's rows that are not empty.
func withSheet(book *excelize.File, sheet string, do func(next func() (Row, error)) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // next has reported any error in reading
	line := 0
	next := func() (Row, error) {
		for rows.Next() {
			line++
			cells, err := rows.Columns()
			if err != nil || filled(cells) > 0 {
				return Row{Line: line, Cells: cells}, err
			}
		}
		if err := rows.Error(); err != nil {
			return Row{Line: line}, err
		}
		return Row{Line: line}, io.EOF
	}
	return do(func() (Row, error) { return guarded(next) })
}

// guarded makes an error of a library's panic over a damaged file.
func guarded[T any](call func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file is damaged: %v", cause)
		}
	}()
	return call()
}
