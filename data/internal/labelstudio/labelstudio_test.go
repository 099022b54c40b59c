package labelstudio

import (
	"fmt"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/jsonrecord"
	"github.com/sentigraph/sentigraph/data/internal/source"
)

func read(file *source.File) error { return jsonrecord.Read(file, &Tasks{}) }

func task(text string, start, end int, quote string) string {
	return fmt.Sprintf(`{"data":{"text":%q},"annotations":[{"result":[{"type":"labels","value":{"start":%d,"end":%d,"text":%q,"labels":["Positive"]}}]}]}`,
		text, start, end, quote)
}

func TestOffsetsAreFittedToTheirQuotes(t *testing.T) {
	for _, c := range []struct {
		text       string
		start, end int
	}{{"🍜 so fine now", 5, 9}, {"🍜 so fine now", 6, 10}, {"a\r\nso fine now", 5, 9}, {"🍜\r\nso fine", 6, 10}} {
		datatest.Read(read, task(c.text, c.start, c.end, "fine"), source.Options{}).Want(t, "1|"+c.text+"|//fine/Positive")
	}
	datatest.Read(read, task("so\r\nfine", 0, 8, `so\n\nfine`), source.Options{}).Want(t, "1|so\r\nfine|//so\r\nfine/Positive")
	datatest.Read(read, task("so fine now", 4, 8, "fine"), source.Options{}).Want(t, "1|so fine now", `the text at 4:8 is not "fine"`)
}

func TestUnlabelledTasksAreLeftOut(t *testing.T) {
	const export = `[{"id":1,"data":{"text":"a"},"annotations":[{"result":[]}]},
		{"id":2,"data":{"text":"b"},"annotations":[{"result":[],"was_cancelled":true}],"predictions":[2]},
		{"id":3,"data":{"text":"c"},"annotations":[],"predictions":[3]}]`
	datatest.Read(read, export, source.Options{}).Want(t, "1|a", "skipped tasks left out (1), tasks without an annotation left out (1)")
	datatest.Read(read, export, source.Options{IgnoreOpinions: true}).Want(t, "1|a\n2|b\n3|c")
}

func TestJSONMinIsRefused(t *testing.T) {
	datatest.Read(read, `[{"text":"a","label":[],"annotator":1,"annotation_id":1}]`, source.Options{}).Want(t, "", "export as JSON")
}

func FuzzRead(f *testing.F) { datatest.Fuzz(f, read, task("🍜\r\nso fine", 6, 10, "fine")) }
