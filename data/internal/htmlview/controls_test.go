package htmlview_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testbrowser"
)

// withColumns adds columns from names and values in turn.
func withColumns(doc graph.Document, pairs ...any) graph.Document {
	for i := 0; i < len(pairs); i += 2 {
		value, _ := json.Marshal(pairs[i+1])
		doc.Fields = append(doc.Fields, graph.Field{Name: fmt.Sprint(pairs[i]), Value: value})
	}
	return doc
}

// manyReviews have 15 columns. The first opinion of review i has a confidence of i%100+1 per cent.
func manyReviews(n int) []graph.Document {
	sample, docs := viewSample(), make([]graph.Document, n)
	for i := range docs {
		doc := sample[i%len(sample)]
		doc = graph.Document{ID: fmt.Sprint("id", i), Text: doc.Text, Opinions: []graph.Opinion{doc.Opinions[0]}}
		doc.Opinions[0].Confidence = float64(i%100+1) / 100
		doc = withColumns(doc, "stars", i%5+1, "user", i, strings.Repeat("name", 20), strings.Repeat("w", 70))
		for column := range 12 {
			doc = withColumns(doc, fmt.Sprint("answer ", column), i%(column+2))
		}
		docs[i] = doc
	}
	return docs
}

// choose picks the option of a list that has a label.
func (v view) choose(list, label string) {
	v.Helper()
	v.want(fmt.Sprintf(`all("[name=%s] option").some((o) => o.text.replace("\u200e", "") === %q &&
		(o.selected = true) && o.parentNode.dispatchEvent(new Event("input", {bubbles: true})))`, list, label), true)
}

func (v view) press(keys string) {
	v.Helper()
	v.do(chromedp.KeyEvent(keys))
}

func (v view) run(script string) {
	v.Helper()
	v.want("("+script+", true)", true)
}

const listedValues = `texts("[name=value] option").replaceAll("\u200e", "")`

func testColumnFilters(t *testing.T, tab context.Context) {
	const odd = "a=b&c #1+%"
	v := openView(t, tab, writeView(t,
		withColumns(viewDocument("a", "The pool was cold"), "hotel", "Sol", "stars", 1),
		withColumns(viewDocument("b", "A cold room, no pool"), "stars", 10, "hotel", "Sol"),
		withColumns(viewDocument("c", "The pool was cold"), "hotel", "Sol Mar", "stars", 2),
		withColumns(viewDocument("d", "Sol has 1 pool"), "hotel", "Sol ", "stars", nil),
		withColumns(viewDocument("e", "The pool was warm"), "hotel", "Sol", "stars", "1"),
		withColumns(viewDocument("f", "Cold"), "hotel", "SOL", odd, odd+"\n")))
	v.choose("column", "stars")
	v.want(listedValues, "any value|(empty) (2)|1 (2)|2 (1)|10 (1)")
	v.choose("value", "(empty) (2)")
	v.want(`texts("h2")`, "d|f")
	v.choose("value", "any value")
	v.choose("column", "hotel")
	v.want(listedValues, `any value|Sol (3)|SOL (1)|"Sol " (1)|Sol Mar (1)`)
	v.choose("value", "Sol (3)")
	v.want(`texts("h2")`, "a|b|e")
	v.set("query", "cold  POOL")
	v.want(`texts("h2") + " " + found()`, "a|b cold|pool|cold|pool")
	v.want(listedValues, "any value|Sol (2)|Sol Mar (1)")
	v.set("query", `pool "was cold"`)
	v.want(`texts("h2")`, "a")
	v.set("query", `“cold pool”`)
	v.want(`texts("h2") + `+listedValues, "any value|Sol (0)")
	v.set("query", "pool")
	v.choose("column", "stars")
	v.choose("value", "1 (2)")
	v.want(`texts("#conditions a, h2")`, "hotel = Sol ×|stars = 1 ×|a|e")
	v.do(chromedp.Click(chromedp.CSS("#conditions a:last-child")))
	v.want(`texts("#conditions a, h2")`, "hotel = Sol ×|a|b|e")
	v.do(chromedp.Click(chromedp.CSS("article:nth-child(2) a")))
	v.want(`texts("h2") + location.hash`, "b#q=pool&where.hotel=Sol&where.stars=10")
	v.set("query", "absent")
	v.do(chromedp.Click(chromedp.CSS("#nothing a")))
	v.want(`texts("h2")`, "a|b|c|d|e|f")

	v.choose("column", odd)
	v.choose("value", `"`+odd+`\n" (1)`)
	v.want(`texts("h2")`, "f")
	v.do(chromedp.Reload())
	v.want(`texts("h2") + all("[name=column]")[0].value`, "f"+odd)
}

func testManyValues(t *testing.T, tab context.Context) {
	v := openView(t, tab, writeView(t, manyReviews(1500)...))
	v.want(`[seen("article:first-child .value").split("|").length, texts("article:first-child summary")]`, "6,9 more columns")
	v.choose("column", "user")
	v.want(`all("[name=value] option").at(-1).text`, "500 more: search for one to list it")
	v.set("query", "1499")
	v.choose("value", "1499 (1)")
	v.set("query", "")
	v.want(`texts("h2") + location.hash`, "id1499#where.user=1499")
}

func testAddress(t *testing.T, tab context.Context) {
	const hash = "#q=pool+the&in=target&hide=neutral%2Cnone&confidence=11&where.stars=1"
	const shown = `[texts("#status"), all("h2")[0]?.textContent, ...new FormData(all("form")[0]).keys(),
		...all("input:not([type=checkbox]), select").map((e) => e.value.replace("\u200e", ""))]`
	// Of the 1,500, every 15th is English and has one star, and 10 of those are under 11%.
	const onPage = "90 opinions in 90 of 1,500 texts,%s,query,scope,column,value,positive,negative,confidence,%d,pool the,target,stars,1 (90),11,%[2]d"
	v := openView(t, tab, writeView(t, manyReviews(1500)...))
	v.do(chromedp.SendKeys(chromedp.CSS("[name=query]"), "pool the"))
	v.set("scope", "target")
	v.do(chromedp.Click(chromedp.CSS("[name=neutral]")), chromedp.Click(chromedp.CSS("[name=none]")))
	v.set("confidence", "11")
	v.choose("column", "stars")
	v.choose("value", "1 (90)")
	v.want(`location.hash`, hash)
	v.do(chromedp.Click(chromedp.CSS("#head .next")))
	v.want(`location.hash`, hash+"&page=2")
	v.do(chromedp.Reload())
	v.want(shown, fmt.Sprintf(onPage, "id840", 2))
	v.run(`history.back()`)
	v.want(shown, fmt.Sprintf(onPage, "id15", 1))

	v.run(`location.hash = "in=length&hide=x&confidence=-4&page=1e99&%zz"`)
	v.want(`[texts("#status"), all("h2")[0].textContent]`, "1,500 opinions in 1,500 texts,id1450")
	v.run(`location.hash = "where.__proto__=1&page=x"`)
	v.want(`texts("#status, #conditions a")`, "0 opinions in 0 of 1,500 texts|__proto__ = 1 ×")
}

func testScripts(t *testing.T, tab context.Context) {
	v := openView(t, tab, writeView(t,
		viewDocument("brand", "WhatsApp الجديد رائع جدا!", viewOpinion{"", "WhatsApp الجديد", "رائع جدا", graph.Positive, 0}),
		viewDocument("greeting", "مرحبا, the room was lovely"),
		viewDocument("vowels", "الخِدْمَةُ مُمْتَـــازَةٌ أَبَدًا"),
		viewDocument("bare", "12345678901234567890 الخدمة"),
		viewDocument("hebrew", "OK שָׁלוֹם"),
		viewDocument("chinese", "房间很干净，但是服务太慢了"),
		viewDocument("others", "😍 한국 Cafe\u0301  ΟΔΟΣ ｶﾞｽ")))
	v.want(`all(".text").map((e) => getComputedStyle(e).direction)`, "rtl,ltr,rtl,rtl,rtl,ltr,ltr")
	v.want(`box(all(".tint")[0]).left > box(all(".positive .tint")[0]).left && all("li .target")[0].dir`, "rtl")
	v.want(`marked(".span")`, "WhatsApp الجديد|رائع جدا")
	for _, search := range []struct{ query, ids, found string }{
		{"الخدمة", "vowels|bare", "الخِدْمَةُ|الخدمة"},
		{"ابدا ممتازة", "vowels", "أَبَدًا|مُمْتَـــازَةٌ"},
		{"رَائِعٌ", "brand", "رائع"},
		{"שלום", "hebrew", "שָׁלוֹם"},
		{"服务\u3000干净", "chinese", "服务|干净"},
		{"하", "", ""},
		{`한 "café οδοσ" ガス`, "others", "한|Cafe\u0301  ΟΔΟΣ|ｶﾞｽ"},
	} {
		v.set("query", search.query)
		v.want(`[texts("h2"), found()]`, search.ids+","+search.found)
	}
}

func testStillHeader(t *testing.T, tab context.Context, width int64) {
	const places = `JSON.stringify(all("header, header :is(input, select, button)").map(box))`
	v := openView(t, tab, writeView(t, manyReviews(1100)...))
	v.do(chromedp.EmulateViewport(width, 700))
	v.want(`document.documentElement.scrollWidth <= innerWidth`, true)
	v.run(`scrollTo(0, 30), window.before = ` + places)
	stillAt := func(status string) {
		t.Helper()
		v.want(`texts("#status")`, status)
		v.want(places+` === before && document.documentElement.scrollWidth <= innerWidth`, true)
		v.want(`all("#status, .toggle").every((e) => e.scrollWidth <= e.clientWidth)`, true)
	}

	slider, err := chromedp.Run(tab, chromedp.Evaluate[struct{ X, Y, Width float64 }](
		`document.querySelector("[name=confidence]").getBoundingClientRect().toJSON()`))
	if err != nil {
		t.Fatal(err)
	}
	const halfThumb = 8
	x, y := func(share float64) float64 { return slider.X + halfThumb + share*(slider.Width-2*halfThumb) }, slider.Y+12
	v.do(chromedp.MouseEvent(chromedp.MousePressed, x(0), y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for _, least := range []int{50, 100, 30} {
		v.do(chromedp.MouseEvent(chromedp.MouseMoved, x(float64(least)/100), y, chromedp.ButtonLeft))
		stillAt(fmt.Sprintf("%d opinions in %[1]d of 1,100 texts", 11*(101-least)))
	}
	v.do(chromedp.MouseEvent(chromedp.MouseReleased, x(0.3), y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	v.want(`location.hash`, "#confidence=30")

	v.choose("column", strings.Repeat("name", 20)[:59]+"…")
	v.choose("value", strings.Repeat("w", 59)+"… (781)")
	v.want(`all("#conditions a").length`, 1)
	stillAt("781 opinions in 781 of 1,100 texts")
	v.set("query", "absent")
	stillAt("0 opinions in 0 of 1,100 texts")
}

func testKeyboard(t *testing.T, tab context.Context, width int64) {
	const focused = `(e => e.name || e.className || e.localName)(document.activeElement)`
	const inSight = `(b => document.elementFromPoint(b.x + b.width / 2, b.y + 4).closest("li, summary") === document.activeElement)(box(document.activeElement))`
	v := openView(t, tab, writeView(t, manyReviews(600)...))
	v.do(chromedp.EmulateViewport(width, 700))
	v.want(`box(all(".diagram")[0]).right < innerWidth`, true)
	tabThrough := func(stops string) {
		t.Helper()
		for stop := range strings.FieldsSeq(stops) {
			v.press(kb.Tab)
			v.want(focused, stop)
		}
	}
	tabThrough("previous input next query scope column")
	v.press(kb.ArrowDown)
	tabThrough("value")
	v.press(kb.ArrowDown + kb.ArrowDown)
	v.want(`location.hash`, "#where.stars=2")
	tabThrough("positive negative neutral none confidence")
	v.press(kb.ArrowRight + kb.ArrowRight)
	v.want(`location.hash`, "#confidence=2&where.stars=2")
	tabThrough("a summary positive summary positive")

	v.run(`all("li").at(-1).focus()`)
	for range 12 {
		v.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
		v.want(inSight, true)
	}
	v.run(`all("li").at(-1).focus()`)
	tabThrough("previous input next")
	v.press(kb.Enter)
	v.want(`[all("h2")[0].textContent, scrollY, all(".pager input").map((e) => e.value)]`, "id251,0,2,2")
	tabThrough("a")

	v.run(`all("#head .next")[0].focus()`)
	v.press(kb.Enter + kb.Enter)
	v.want(`[all("h2")[0].textContent, `+focused+`]`, "id501,next")
	v.run(`all("#conditions a")[0].focus()`)
	v.press(kb.Enter)
	v.want(`texts("#status")`, "594 opinions in 594 of 600 texts")
	tabThrough("summary")
}

// BenchmarkHTMLInABrowser times what a reader of 20,000 records waits for, up to the
// cards' layout. A step is a change of address, so the pause after typing is left out.
func BenchmarkHTMLInABrowser(b *testing.B) {
	v := openView(b, testbrowser.Start(b), writeView(b, manyReviews(20_000)...))
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			view{b, v.tab}.do(chromedp.Reload())
		}
	})
	for _, step := range []string{"q=pool+id1", "where.user=7", "confidence=50"} {
		b.Run(step, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				script := fmt.Sprintf(`new Promise((done) => (onhashchange = () => done(document.body.offsetHeight), location.hash = "%s&%d"))`, step, i)
				if _, err := chromedp.Run(v.tab, chromedp.Evaluate[int](script, chromedp.EvalAwaitPromise)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
