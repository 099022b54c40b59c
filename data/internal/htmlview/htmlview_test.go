package htmlview_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testbrowser"
)

// To take the manual's picture again, run this in the repository's root, with Chromium on the PATH:
//
//	go test ./data/internal/htmlview -html-picture "$PWD/docs/html-view.png"
var htmlPicture = flag.String("html-picture", "", "save a picture of the HTML view's sample to this `file`")

// viewOpinion is an opinion by the texts of its spans, with | between fragments.
type viewOpinion struct {
	holder, target, expression string
	polarity                   graph.Polarity
	confidence                 float64
}

func viewDocument(id, text string, opinions ...viewOpinion) graph.Document {
	find := func(fragments string) (span graph.Span) {
		for fragment := range strings.SplitSeq(fragments, "|") {
			if start := strings.Index(text, fragment); fragment != "" {
				span = append(span, graph.Fragment{Start: start, End: start + len(fragment)})
			}
		}
		return span
	}
	doc := graph.Document{ID: id, Text: text}
	for _, o := range opinions {
		doc.Opinions = append(doc.Opinions, graph.Opinion{
			Holder: find(o.holder), Target: find(o.target), Expression: find(o.expression), Polarity: o.polarity, Confidence: o.confidence,
		})
	}
	return doc
}

func viewSample() []graph.Document {
	docs := []graph.Document{
		viewDocument("r1", "We loved the pool and the garden, but the wifi never worked. Our kids did not like the food at all.",
			viewOpinion{"We", "the pool", "loved", graph.Positive, 0.97},
			viewOpinion{"We", "the garden", "loved", graph.Positive, 0.91},
			viewOpinion{"", "the wifi", "never worked", graph.Negative, 0.88},
			viewOpinion{"Our kids", "the food", "did not like|at all", graph.Negative, 0.74}),
		viewDocument("r2", "La habitación era enorme 😍 y el desayuno, normalito.",
			viewOpinion{"", "La habitación", "enorme 😍", graph.Positive, 0.95},
			viewOpinion{"", "el desayuno", "normalito", graph.Neutral, 0.62}),
		viewDocument("r3", "الغرفة نظيفة جدا لكن الخدمة بطيئة",
			viewOpinion{"", "الغرفة", "نظيفة جدا", graph.Positive, 0.93},
			viewOpinion{"", "الخدمة", "بطيئة", graph.Negative, 0.86}),
	}
	for i, stars := range []string{"3", "4", "3"} {
		docs[i].Fields = []graph.Field{{Name: "stars", Value: json.RawMessage(stars)}}
	}
	return docs
}

func writeView(t testing.TB, docs ...graph.Document) []byte {
	var page bytes.Buffer
	_, err := data.WriteAll(&page, data.HTML, func(yield func(graph.Document, error) bool) {
		for i := 0; i < len(docs) && yield(docs[i], nil); i++ {
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

const viewMarkup = `The <b>"deluxe"</b> room & bar \ meh </script><!-- <script>document.title = 1</script> {{records}} &amp;`

func viewWithMarkup() graph.Document {
	doc := viewDocument(viewMarkup, viewMarkup, viewOpinion{`<b>"deluxe"</b>`, "room & bar", `\ meh </script>`, graph.Negative, 0})
	quoted, _ := json.Marshal(viewMarkup)
	doc.Fields = []graph.Field{{Name: viewMarkup, Value: quoted}, {Name: "order", Value: json.RawMessage("12345678901234567891")}}
	return doc
}

func TestHTMLRecordsHoldNoMarkup(t *testing.T) {
	_, records, _ := bytes.Cut(writeView(t, viewWithMarkup()), []byte(`type="application/json">`))
	records, rest, _ := bytes.Cut(records, []byte("<"))
	var got [][]any
	if err := json.Unmarshal(records, &got); err != nil || got[0][1] != viewMarkup || string(rest) != "/script>\n</body>\n</html>\n" {
		t.Errorf("records %s (%v), then %q", records, err, rest)
	}
}

// A view is a page that is open in a browser.
type view struct {
	testing.TB
	tab context.Context
}

func openView(t testing.TB, tab context.Context, page []byte) view {
	path := filepath.Join(t.TempDir(), "view.html")
	if err := os.WriteFile(path, page, 0o666); err != nil {
		t.Fatal(err)
	}
	v := view{t, tab}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	v.do(chromedp.EmulateViewport(1000, 670), chromedp.Navigate(address.String()))
	return v
}

func (v view) do(steps ...chromedp.Action[chromedp.Void]) {
	v.Helper()
	if err := chromedp.Do(v.tab, steps...); err != nil {
		v.Fatal(err)
	}
}

// viewHelpers read the page as a user sees it: under gives the characters above a
// shape, and pointedAt those under an arc's tip.
const viewHelpers = `
	const all = (selector) => [...document.querySelectorAll(selector)];
	const texts = (selector) => all(selector).map((e) => e.textContent).join("|");
	const seen = (selector) => all(selector).filter((e) => e.checkVisibility()).map((e) => e.textContent.trim()).join("|");
	const found = () => [...CSS.highlights.get("found")].join("|");
	const box = (e) => e.getBoundingClientRect();
	const under = (shape) => {
		const text = shape.closest(".diagram").querySelector(".text").firstChild, b = box(shape), range = new Range();
		let end = 0;
		return [...text.data].filter((c) => {
			range.setStart(text, end);
			range.setEnd(text, (end += c.length));
			const r = box(range), x = r.x + r.width / 2, y = r.y + r.height / 2;
			return b.left < x && x < b.right && b.top < y && y < b.bottom;
		}).join("");
	};
	// Where a line wraps depends on the machine's fonts. The space stays on the upper line.
	const marked = (selector) => all(selector + " .tint").map(under).join("|").replaceAll(" |", " ");
	const pointedAt = (selector) => all(selector + " .tip").map((tip) => under(all(".tint").find((tint) =>
		Math.abs(box(tint).top - box(tip).bottom) < 1 && box(tint).left < box(tip).right && box(tip).left < box(tint).right))).join("|");
`

// want waits for an expression to have a value.
func (v view) want(expression string, value any) {
	v.Helper()
	var got string
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		var err error
		if got, err = chromedp.Run(v.tab, chromedp.Evaluate[string]("{"+viewHelpers+"String("+expression+")}")); err != nil {
			v.Fatal(err)
		}
		if got == fmt.Sprint(value) {
			return
		}
	}
	v.Fatalf("%s is %.300q, want %.300q", expression, got, fmt.Sprint(value))
}

func (v view) set(control, value string) {
	v.Helper()
	v.want(fmt.Sprintf(`(e => (e.value = %q, e.dispatchEvent(new Event("input", {bubbles: true}))))(all("[name=%s]")[0])`, value, control), true)
}

func TestHTMLInABrowser(t *testing.T) {
	tab := testbrowser.Start(t)
	t.Run("spans and arcs", func(t *testing.T) {
		v := openView(t, tab, writeView(t, viewSample()...))
		v.want(`texts("#status")`, "8 opinions in 3 texts")
		v.want(`marked(".span.positive")`, "loved|enorme 😍|نظيفة جدا")
		v.want(`marked(".span.negative")`, "never worked|did not like|at all|بطيئة")
		v.want(`pointedAt(".to-target")`, "the pool|the garden|the wifi|the food|La habitación|el desayuno|الغرفة|الخدمة")
		v.want(`pointedAt(".to-holder")`, "We|Our kids")
		v.want(`all("article:nth-child(2) .span:not(.target) .label").map((e) => e.textContent[0])`, "+,=")
		v.want(`all(".text").map((e) => getComputedStyle(e).direction)`, "ltr,ltr,rtl")
		if *htmlPicture != "" {
			picture, err := chromedp.Run(tab, chromedp.CaptureScreenshot())
			if err == nil {
				err = os.WriteFile(*htmlPicture, picture, 0o666)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		v.do(chromedp.Click(chromedp.CSS("li.negative")))
		v.want(`marked("article:first-child .span:not(.dimmed)")`, "the wifi|never worked")

		v.do(chromedp.EmulateViewport(360, 640))
		v.want(`document.documentElement.scrollWidth <= 360`, true)
		v.want(`marked(".span.negative").replace(/[| ]/g, "")`, "neverworkeddidnotlikeatallبطيئة")
	})

	t.Run("text stays text", func(t *testing.T) {
		v := openView(t, tab, writeView(t, viewWithMarkup(), viewDocument("2", "=1+1 was great\r\n\x00\u2028"), viewDocument("3", "")))
		v.want(`texts(".text")`, viewMarkup+"|=1+1 was great\r\n\x00\u2028|")
		v.want(`texts("h2, .value")`, viewMarkup+"|"+viewMarkup+"|12345678901234567891|2|3")
		v.want(`texts("li")`, `− negative <b>"deluxe"</b>: “\ meh </script>” → room & bar`)
		v.do(chromedp.Click(chromedp.CSS("article a")))
		v.want(`texts("h2")`, viewMarkup)
		v.want(`document.title`, "Opinions · sentigraph")
	})

	t.Run("overlapping spans get a lane each", func(t *testing.T) {
		v := openView(t, tab, writeView(t, viewDocument("1", "😍😍 Loved the pool",
			viewOpinion{"", "pool", "Loved the pool", graph.Positive, 0}, viewOpinion{"", "", "the pool", graph.Neutral, 0})))
		v.want(`marked(".span")`, "pool|Loved the pool|the pool")
		v.want(`all(".bar").map(box).sort((a, b) => a.top - b.top).every((b, i, bars) => !i || b.top >= bars[i - 1].bottom)`, true)
	})

	t.Run("search and filters", func(t *testing.T) {
		v := openView(t, tab, writeView(t, append(viewSample(), viewDocument("r4", "We came by train (twice)."))...))
		v.do(chromedp.SendKeys(chromedp.CSS("[name=query]"), "HABITACION\r"))
		v.want(`texts("#status, h2")`, "2 opinions in 1 of 4 texts|r2")
		v.set("query", "(tw")
		v.want(`texts("h2") + found()`, "r4(tw")
		v.set("query", "we")
		v.set("scope", "holder")
		v.want(`marked(".span.target")`, "the pool|the garden")
		v.set("query", "")
		v.do(chromedp.Click(chromedp.CSS("[name=positive]")), chromedp.Click(chromedp.CSS("[name=none]")))
		v.want(`texts("#status, .toggle span")`, "4 opinions in 3 of 4 texts|4|3|1|1")
		v.set("confidence", "86")
		v.want(`texts("li .expression")`, "never worked|بطيئة")
		v.set("query", "absent")
		v.want(`seen("main p")`, "Nothing matches the search and filters. Clear them")
	})

	t.Run("column filters", func(t *testing.T) { testColumnFilters(t, tab) })
	t.Run("many values", func(t *testing.T) { testManyValues(t, tab) })
	t.Run("address", func(t *testing.T) { testAddress(t, tab) })
	t.Run("scripts", func(t *testing.T) { testScripts(t, tab) })
	for _, width := range []int64{320, 375, 1280} {
		t.Run(fmt.Sprint("still header at ", width), func(t *testing.T) { testStillHeader(t, tab, width) })
		t.Run(fmt.Sprint("keyboard at ", width), func(t *testing.T) { testKeyboard(t, tab, width) })
	}

	t.Run("pages", func(t *testing.T) {
		docs := make([]graph.Document, 1010)
		for i := range docs {
			docs[i] = viewDocument(fmt.Sprint("id", i), "Nice bed.", viewOpinion{"", "bed", "Nice", graph.Positive, 0})
		}
		v := openView(t, tab, writeView(t, docs...))
		v.do(chromedp.Click(chromedp.CSS("#head .next")))
		v.want(`[all("h2")[0].textContent, all("article").length, texts("#head .pages")]`, "id50,50,21")
		v.do(chromedp.SendKeys(chromedp.CSS("#head input"), "99\r"))
		v.want(`[all("h2")[0].textContent, all("article").length, all("#head .next")[0].ariaDisabled]`, "id1000,10,true")
		v.set("query", "id777")
		v.want(`texts("h2")`, "id777")
	})

	t.Run("long texts are whole", func(t *testing.T) {
		const sentence, times = "Nice bed. ", 5000
		beds := graph.Document{ID: "beds", Text: strings.Repeat(sentence, times)}
		for at := 0; at < len(beds.Text); at += len(sentence) {
			beds.Opinions = append(beds.Opinions, graph.Opinion{Expression: graph.Span{{Start: at, End: at + 4}}, Target: graph.Span{{Start: at + 5, End: at + 8}}})
		}
		walk := viewDocument("walk", "I say "+strings.Repeat("we walked on and ", 200)+"the soup was awful", viewOpinion{"I", "soup", "awful", graph.Negative, 0})
		word := viewDocument("word", strings.Repeat("a", 300_000))
		v := openView(t, tab, writeView(t, beds, walk, word))
		v.want(`[all(".arc").length, texts(".text").replaceAll("|", "").length]`, fmt.Sprint(times+2, ",", len(beds.Text+walk.Text+word.Text)))
		v.want(`marked("article:nth-child(2) .span")`, "I|soup|awful")
	})

	t.Run("empty and cut short", func(t *testing.T) {
		openView(t, tab, writeView(t)).want(`seen("#status, main p, .pager, #where")`, "0 opinions in 0 texts|There are no texts.")
		page := writeView(t, viewSample()...)
		openView(t, tab, page[:len(page)-100]).want(`texts("#status").includes("cut short")`, true)
	})
}

func BenchmarkHTMLWriter(b *testing.B) {
	docs := viewSample()
	w, err := data.NewWriter(io.Discard, data.HTML)
	b.ReportAllocs()
	for i := 0; err == nil && b.Loop(); i++ {
		err = w.Write(docs[i%len(docs)])
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "records/s")
}
