package jsonrecord

import (
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/source"
)

func readLines(file *source.File) error { return ReadLines(file) }

func read(content string, texts ...string) *datatest.Result {
	return datatest.Read(readLines, content, source.Options{TextFields: texts})
}

func TestMissingTextIsEmpty(t *testing.T) {
	read(`{"id":1,"inn":"Sol"}`+"\n"+`{"id":2,"inn":"Sol","review":"Hard bed"}`+"\n"+`{"id":3,"review":null}`).
		Want(t, `1||inn="Sol"`+"\n"+`2|Hard bed|inn="Sol"`+"\n3|", `texts from "review"`, "read as empty (1)")
}

func TestNestedText(t *testing.T) {
	const first, second = `{"type":"reviews","id":"a","about":{"body":"Slow app"}}`, `{"type":"reviews","id":"b","about":{"body":"Fine"}}`
	const want = `a|Slow app|type="reviews"|about={"body":"Slow app"}` + "\n" + `b|Fine|type="reviews"|about={"body":"Fine"}`
	read(first+"\n"+second).Want(t, want, `texts from "about.body"`)
	read(first+"\n"+second, "about.body").Want(t, want)
	read("{\n"+`"data":[`+first+","+second+`],"included":[{"n":1}],"links":{}}`).Want(t, want, `the records inside "data"`)
	read(`{"message":"ok","items":[`+first+"]}\n"+`{"items":[`+second+"]}").Want(t, want)
	read(first, "about.title").Want(t, "", `the fields are "type", "id", "about.body"`)
}

func TestRecordWithAnArrayIsNoWrapper(t *testing.T) {
	read(`{"review":"Fine","comments":[{"body":"Thanks"}]}`).Want(t, `1|Fine|comments=[{"body":"Thanks"}]`)
	read(`{"id":7,"message":"Bad app","comments":[]}`).Want(t, `7|Bad app|comments=[]`)
	read(`{"message":"The app is terrible","comments":[]}`).Want(t, `1|The app is terrible|comments=[]`)
	read(`{"id":1,"comments":[]}`+"\n"+`{"id":2,"text":"Good","comments":[]}`, "text").Want(t, "1||comments=[]\n2|Good|comments=[]")
	read(`{"comments":[]}`+"\n"+`{"text":"Good","comments":[]}`, "text").Want(t, "1|Good|comments=[]")
}

func TestFeedOfAnAppStore(t *testing.T) {
	const feed = `{"feed":{"id":{"label":"x"},"link":[{"rel":"self"}],"entry":[{"id":{"label":"7"},"content":{"label":"Slow app"}}]}}`
	read(feed, "content.label").Want(t, `1|Slow app|id={"label":"7"}|content={"label":"Slow app"}`, `the records inside "feed.entry"`)
	read(`{"post":{"said":"Ok","items":[{"n":1}]}}`, "post.said").Want(t, `1|Ok|post={"said":"Ok","items":[{"n":1}]}`)
}

func TestDataFrameByColumnsIsRefused(t *testing.T) {
	for _, frame := range []string{`{"review":{"0":"Love it a lot","1":"ok"},"n":{"0":5,"1":3}}`, `{"0":{"text":"a"},"1":{"text":"b"}}`} {
		read(frame).Want(t, "", `orient="records"`)
	}
}

func TestSeveralTexts(t *testing.T) {
	read(`{"id":7,"pros":"Pool","cons":"Bed","question":1}`, "pros", "cons").
		Want(t, `7-q1|Pool|question="pros"|input_question=1`+"\n"+`7-q2|Bed|question="cons"|input_question=1`)
}

func TestMadeUpIDIsNoGivenOne(t *testing.T) {
	if docs := read(`{"text":"a"}` + "\n" + `{"id":1,"text":"b"}`).Docs; len(docs) != 2 || docs[0].ID == docs[1].ID {
		t.Errorf("got %v", docs)
	}
}

func TestLimitOnItems(t *testing.T) {
	r := read(`{"text":"a","opinions":[` + strings.Repeat("{},", source.MaxItems) + "{}]}")
	if r.Want(t, "", "1,000,000 opinions"); len(r.Problems) > 0 {
		t.Errorf("%d problems came first", len(r.Problems))
	}
}

func FuzzRead(f *testing.F) {
	datatest.Fuzz(f, readLines, `{"data":[{"a":{"body":"x y"},"id":1}]}`, `{"text":"é b","opinions":[{"Target":[["é"],["0:1"]],"Polarity":"pos"}]}`)
}
