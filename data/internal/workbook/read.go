// Package workbook reads and writes tables as Excel's .xlsx (ECMA-376).
//
// One sheet is read. Its cells are taken as the workbook shows them, except that dates
// are in ISO 8601. In a written workbook, text is stored and formatted as text, so
// nothing is run or converted, even once it is edited. What does not fit a cell's 32,767
// characters goes on in cells at the end of its row; see [table.SplitLong].
//
// A workbook may unzip to 4 GiB, of which 512 MiB beside its cells. Parts of under 16 MiB
// are held in memory, with an index of the distinct strings, and the rest in temporary files.
package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/sentigraph/sentigraph/data/internal/choose"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/data/internal/table"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/scratch"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// Magic starts a zip archive, which a workbook is.
const Magic = "PK\x03\x04"

// oleMagic starts the files of Excel before 2007, and those with a password.
const oleMagic = "\xd0\xcf\x11\xe0"

// Read reads one sheet.
func Read(file *source.File) error {
	if textfile.HasPrefix(file.Text, oleMagic) {
		return errors.New("this is an old .xls workbook, or one with a password: save it as a plain .xlsx or as CSV")
	}
	folder, remove, err := scratch.Folder()
	if err != nil {
		return err
	}
	defer remove()
	path, err := file.Stored(folder)
	if err == nil {
		err = checkArchive(path)
	}
	if err != nil {
		return err
	}
	book, err := source.Guarded(func() (*excelize.File, error) {
		return excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: maxUnzipped, TmpDir: folder, ShortDatePattern: isoDate})
	})
	if err != nil {
		return fmt.Errorf("not a whole Excel workbook: %w", err)
	}
	defer func() { _ = book.Close() }() // it only removes temporary files
	showDatesInISO(book)

	if file.Layout.Sheet, err = chooseSheet(file, book); err != nil {
		return err
	}
	return withSheet(file, book, file.Layout.Sheet, func(t *table.Table, err error) error {
		if err != nil {
			return err
		}
		return t.Read()
	})
}

// chooseSheet returns the sheet that is named, or the only one with texts, or the
// only one with rows.
func chooseSheet(file *source.File, book *excelize.File) (string, error) {
	sheets := book.GetSheetList()
	if file.Sheet != "" {
		if i := slices.IndexFunc(sheets, func(s string) bool { return strings.EqualFold(s, file.Sheet) }); i >= 0 {
			return sheets[i], nil
		}
		return "", fmt.Errorf("no sheet %q: the sheets are %q", file.Sheet, sheets)
	}
	if len(sheets) == 1 {
		return sheets[0], nil
	}
	var used, withTexts []string
	for _, sheet := range sheets {
		if visible, err := book.GetSheetVisible(sheet); err == nil && !visible {
			continue
		}
		err := withSheet(file, book, sheet, func(t *table.Table, err error) error {
			if err != nil || !t.IsEmpty() {
				used = append(used, sheet)
			}
			if errors.Is(err, choose.ErrAmbiguous) || err == nil && t.HasTexts() {
				withTexts = append(withTexts, sheet)
			}
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	file.Line = 0
	switch {
	case len(withTexts) == 1:
		for _, other := range used {
			if other != withTexts[0] {
				file.Layout.Skipped = append(file.Layout.Skipped, fmt.Sprintf("sheet %q", other))
			}
		}
		return withTexts[0], nil
	case len(used) == 1:
		return used[0], nil
	case len(used) == 0 && len(sheets) > 0:
		return sheets[0], nil
	}
	return "", option.Errorf("Read.Sheet", "cannot tell which sheet has the texts: the sheets are %q", used)
}

// withSheet lends do the result of opening a sheet as a table.
func withSheet(file *source.File, book *excelize.File, sheet string, do func(*table.Table, error) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // next has reported any error in reading
	line := 0
	next := func() (table.Row, error) {
		for rows.Next() {
			line++
			cells, err := rows.Columns()
			if len(cells) > source.MaxColumns {
				err = source.ErrTooWide
			}
			if err != nil || table.Filled(cells) > 0 {
				return table.Row{Line: line, Cells: cells}, err
			}
		}
		return table.Row{Line: line}, cmp.Or(rows.Error(), io.EOF)
	}
	return do(table.Open(file, func() (table.Row, error) { return source.Guarded(next) }, 0))
}
