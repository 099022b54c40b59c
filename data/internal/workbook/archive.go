package workbook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

const (
	maxUnzipped = 4 << 30
	// maxOtherParts bounds the parts that the library holds in memory whole.
	maxOtherParts = 512 << 20
)

// checkArchive refuses a zip that is no workbook, or that the library would run out
// of memory on.
func checkArchive(path string) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return fmt.Errorf("not a whole Excel workbook: %w", err)
	}
	defer func() { _ = archive.Close() }() // it was only read
	if kind := otherKind(archive.File); kind != "" {
		return fmt.Errorf("this is %s, which is not read: save its texts as .xlsx, CSV or plain text", kind)
	}
	var all, others uint64
	for _, part := range archive.File {
		size := min(part.UncompressedSize64, maxUnzipped+1)
		all += size
		if !hasRows(part) {
			others += size
		}
	}
	if all > maxUnzipped || others > maxOtherParts {
		return errors.New("the workbook is larger than the limit of 4 GiB unzipped, or of 512 MiB beside its cells")
	}
	for _, part := range archive.File {
		if hasRows(part) && part.UncompressedSize64 > source.MaxRecordSize {
			if err := checkRowSizes(part); err != nil {
				return fmt.Errorf("%s: %w", part.Name, err)
			}
		}
	}
	return nil
}

func partName(part *zip.File) string { return strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/")) }

func hasRows(part *zip.File) bool {
	return strings.HasPrefix(partName(part), "xl/worksheets/sheet") || partName(part) == "xl/sharedstrings.xml"
}

// otherKind names a zip that is not a workbook.
func otherKind(parts []*zip.File) string {
	kind := "a zip archive"
	for _, part := range parts {
		switch name := partName(part); {
		case name == "xl/workbook.bin":
			return "a binary .xlsb workbook"
		case strings.HasPrefix(name, "xl/"):
			kind = ""
		case name == "word/document.xml":
			return "a Word document"
		case name == "content.xml":
			return "an OpenDocument file"
		}
	}
	return kind
}

// checkRowSizes looks for the end of a row, or of a shared string, in each record's
// worth of a part's bytes.
func checkRowSizes(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // it was only read
	tags := bufio.NewReaderSize(content, textfile.BufferSize)
	for size := 0; size <= source.MaxRecordSize; {
		tag, err := tags.ReadSlice('<')
		size += len(tag)
		switch {
		case err == io.EOF && size <= source.MaxRecordSize:
			return nil
		case err != nil && err != io.EOF && err != bufio.ErrBufferFull:
			return err
		}
		if name, _, _ := bytes.Cut(tag, []byte(">")); tag[0] == '/' && (bytes.HasSuffix(name, []byte("row")) || bytes.HasSuffix(name, []byte("si"))) {
			size = 0
		}
	}
	return source.ErrTooLarge
}
