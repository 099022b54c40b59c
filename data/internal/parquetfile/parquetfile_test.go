package parquetfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/source"
)

func TestHugeListIsRefused(t *testing.T) {
	folder := t.TempDir()
	datatest.Python(t, folder, `
import pyarrow as pa, pyarrow.parquet as pq
n = 17_000_000
items = pa.ListArray.from_arrays([0, n] + [n] * 99, pa.repeat(pa.scalar(0, pa.int8()), n))
pq.write_table(pa.table({"text": ["hi"] * 100, "items": items}), "a.parquet")`)
	content, err := os.ReadFile(filepath.Join(folder, "a.parquet"))
	if err != nil {
		t.Fatal(err)
	}
	datatest.Read(Read, string(content), source.Options{}).Want(t, "", `column "items.list.element"`, "1,000,000")
}

func TestBytesThatAreNoTextSpoilOneRow(t *testing.T) {
	var out strings.Builder
	type row struct {
		Text string `parquet:"text"`
	}
	if err := parquet.Write(&out, []row{{"caf\xe9"}, {"tea"}}); err != nil {
		t.Fatal(err)
	}
	datatest.Read(Read, out.String(), source.Options{}).Want(t, "2|tea", "record 1: the bytes are not text")
}

func TestColumnsOfOneNameAreRefused(t *testing.T) {
	var out strings.Builder
	if err := parquet.Write(&out, []struct{ ColumnA, ColumnB string }{{"a", "b"}}); err != nil {
		t.Fatal(err)
	}
	datatest.Read(Read, strings.ReplaceAll(out.String(), "ColumnB", "ColumnA"), source.Options{}).Want(t, "", `two columns are named "ColumnA"`)
}
