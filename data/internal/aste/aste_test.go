package aste

import (
	"io"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/datatest"
	"github.com/sentigraph/sentigraph/data/internal/sink"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

func readEither(file *source.File) error { return Read(file, Either) }

func TestGapSurvivesAShortFile(t *testing.T) {
	doc := graph.Document{Text: "not so good", Opinions: []graph.Opinion{{Expression: graph.Span{{Start: 0, End: 3}, {Start: 7, End: 11}}}}}
	content := datatest.Write(t, func(w io.Writer) sink.Writer { return NewWriter(w, Listed) }, doc, doc)
	datatest.Read(readEither, content, source.Options{}).Want(t, "1|not so good|//not+good/Positive\n2|not so good|//not+good/Positive")
}

const asqp = `tea bar, but the tea wasn't hot####[['tea', 'drinks', 'negative', "wasn't hot"], ['NULL', 'prices', 'neutral', 'wasn\'t']]` + "\n"

func TestASQP(t *testing.T) {
	r := datatest.Read(readEither, asqp+"so so####[['bun', 'food', 'neutral', 'so']]", source.Options{})
	r.Want(t, "1|tea bar, but the tea wasn't hot|/tea/wasn't hot/Negative|//wasn't/Neutral\n2|so so", `target: "bun" is not in the text`)
	if o := r.Docs[0].Opinions[0]; o.Target[0].Start != 17 || string(o.Fields[0].Value) != `"drinks"` {
		t.Errorf("got %+v", o)
	}
}

const acos = "green tea , rude maid\t0,2 DRINKS#QUALITY 2 -1,-1\t4,5 SERVICE#GENERAL 0 3,4\n"

func TestACOS(t *testing.T) {
	r := datatest.Read(ReadACOS, acos+"hm\t0,2 A#B 1 0,1\nhm\tyes\n", source.Options{})
	r.Want(t, "1|green tea , rude maid|/green tea//Positive|/maid/rude/Negative\n2|hm", "0,2 is not a run", `line 3: "yes" is not of the form`)
	if got := string(r.Docs[0].Opinions[1].Fields[0].Value); got != `"SERVICE#GENERAL"` {
		t.Errorf("the category is %s", got)
	}
}

func FuzzASQP(f *testing.F) { datatest.Fuzz(f, readEither, asqp) }
func FuzzACOS(f *testing.F) { datatest.Fuzz(f, ReadACOS, acos) }
