package parquetfile

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/sentigraph/sentigraph/data/internal/source"
)

// maxPageValues bounds the page of one column that the library decodes at once.
// Writers start a new page at about a megabyte, but never inside a row.
const maxPageValues = 16 * source.MaxItems

// checkSizes refuses, by its index and page headers, a file that would take more
// memory to decode than a record may have. A few bytes can stand for a huge list.
func checkSizes(file io.ReaderAt, index *format.FileMetaData) error {
	for _, group := range index.RowGroups {
		if len(group.Columns) > source.MaxColumns {
			return source.ErrTooWide
		}
		for _, column := range group.Columns {
			chunk := &column.MetaData
			if err := checkPages(file, chunk); err != nil {
				return fmt.Errorf("column %.60q: %w", strings.Join(chunk.PathInSchema, "."), err)
			}
		}
	}
	return nil
}

// countListed counts a group's values beyond one for each row and column.
func countListed(group parquet.RowGroup) (listed int64) {
	for _, chunk := range group.ColumnChunks() {
		listed += max(chunk.NumValues()-group.NumRows(), 0)
	}
	return listed
}

func checkPages(file io.ReaderAt, chunk *format.ColumnMetaData) error {
	const mostPageBytes = 8 * source.MaxRecordSize
	if chunk.NumValues <= maxPageValues && chunk.TotalUncompressedSize <= mostPageBytes {
		return nil
	}
	start := chunk.DataPageOffset
	if chunk.DictionaryPageOffset > 0 {
		start = min(start, chunk.DictionaryPageOffset)
	}
	pages := bufio.NewReader(io.NewSectionReader(file, start, chunk.TotalCompressedSize))
	decoder := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(pages))
	for {
		var page format.PageHeader
		if decoder.Decode(&page) != nil {
			return nil // the end, or damage that reading will name
		}
		switch {
		case page.UncompressedPageSize > mostPageBytes:
			return source.ErrTooLarge
		case max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues) > maxPageValues:
			return source.ErrTooMany
		}
		_, _ = pages.Discard(int(page.CompressedPageSize)) // the next header shows a failure
	}
}
