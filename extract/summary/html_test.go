package summary_test

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testbrowser"
)

type browser struct {
	*testing.T
	tab context.Context
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.tab, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b browser) open(s *summary.Summary) {
	b.Helper()
	var page strings.Builder
	path := filepath.Join(b.TempDir(), "report.html")
	if err := errors.Join(s.WriteHTML(&page, 0), os.WriteFile(path, []byte(page.String()), 0o666)); err != nil {
		b.Fatal(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(address.String()))
}

func (b browser) want(expression, value string) {
	b.Helper()
	const helpers = `
		const all = (selector) => [...document.querySelectorAll(selector)];
		const shown = (selector) => all(selector).filter((e) => e.checkVisibility());
		const seen = (selector) => shown(selector).map((e) => e.textContent).join("|");
		const box = (e) => e.getBoundingClientRect();`
	if got, err := chromedp.Run(b.tab, chromedp.Evaluate[string]("{"+helpers+"String("+expression+")}")); err != nil || got != value {
		b.Errorf("%s is %q, want %q (%v)", expression, got, value, err)
	}
}

func TestReportInABrowser(t *testing.T) {
	tab := testbrowser.Start(t)

	t.Run("the answer comes first, and opens by keyboard", func(t *testing.T) {
		b, s := browser{t, tab}, summarize(t, quarterly(), twoApps()...)
		s.RecordsLink = "records.html"
		b.open(s)
		b.want(`seen("#answer h2") + " " + (box(all("#answer")[0]).bottom < innerHeight)`, "Top complaints|What changed|What costs most stars true")
		b.want(`seen("#top .figure")`, "9.1%|5.0%|4.5%")
		b.want(`all("#changes .figure")[0].textContent + " " + all("#changes polyline")[0].getAttribute("points")`, "5.5% → 20.0% 0.0,97.5 33.3,95.0 66.7,25.0 100.0,0.0")
		b.want(`all("#changes .facts")[0].innerText.replace(/\s+/g, " ")`, "complaint rose · since 2024-Q3 · p <0.001 · in Mail 11.0% → 40.0%")
		b.want(`seen("blockquote")`, "")
		b.do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
		b.want(`seen("#top h3") + " " + seen("mark") + " " + seen("#top .more > summary")`, "3 of 73 records drains|drains|drains 17 more")
		b.do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Tab))
		b.want(`shown("blockquote").length + " " + new URLSearchParams(document.activeElement.hash.slice(1)).get("q")`, `20 "[`+s.Issues[0].Name+`]"`)
	})

	t.Run("a slice links to its own records", func(t *testing.T) {
		docs := slices.Concat(times(32, "App=Mail & more", battery), times(30, "App=Maps", battery), times(1, "App=MAPS", battery))
		b, s := browser{t, tab}, summarize(t, summary.Options{By: "app", Quotes: 3}, docs...)
		s.RecordsLink = "records.html"
		b.open(s)
		b.want(`all("#top .facts bdi")[1].textContent`, "32 in Mail & more")
		// A filter on one of two spellings would hide the other's records.
		b.want(`all("#top a, #groups a").map((a) => new URLSearchParams(a.hash.slice(1)).get("where.App"))`, ",Mail & more,")
	})

	t.Run("names stay whole", func(t *testing.T) {
		b := browser{t, tab}
		b.open(summarize(t, quarterly(), append(twoApps(), times(90, "app=Calendar and reminders for teams;stars=1;date=2024-11-01",
			"-the Benachrichtigungseinstellungen of a shared calendar:are forgotten whenever the phone restarts")...)...))
		b.want(`all("details").forEach((e) => e.open = true)`, "undefined")
		for _, width := range []int64{320, 375, 1280} {
			b.do(chromedp.EmulateViewport(width, 800))
			b.want(`document.documentElement.scrollWidth <= innerWidth`, "true")
			b.want(`all(".name").filter((e) => box(e).width < 100 || e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1).length`, "0")
			b.want(`all(".figure, .facts > bdi").filter((e) => box(e).right > box(e.closest(".rows")).right).map((e) => e.textContent)`, "")
		}
	})

	t.Run("aspects sort by complaints, and text stays text", func(t *testing.T) {
		const markup = `<i>"deluxe"</i> & </title><script>document.title=1</script>`
		b := browser{t, tab}
		b.open(summarize(t, summary.Options{By: "hotel", Quotes: 3},
			review("r1", "Alba", "The room", " was ", "lovely", graph.Positive),
			review("r2", "Alba", "rooms", " are ", "big", graph.Positive),
			review("r3", "Bela", "room", " so ", "clean", graph.Positive),
			review("r4", "Bela", "the room", " felt ", "cold", graph.Negative),
			review("r5", "Cora", "", "", "Meh", graph.Neutral),
			review(markup, markup, markup, " ", markup, graph.Negative),
			review(markup, markup, markup, " is ", markup, graph.Negative)))
		b.want(`seen("#aspects .name")`, markup+"|rooms")
		b.want(`((odd, cold, praise) => [praise.width / cold.width, cold.right - praise.left, odd.right - praise.left].map((x) => Math.abs(x).toFixed(1)))(...shown("#aspects rect").map(box))`, "3.0,0.0,0.0")
		b.do(chromedp.Click("#aspects > .rows > .row > summary rect.positive"))
		b.want(`seen("mark") + " " + seen("cite bdi")`, "cold|lovely|big|clean r4|r1|r2|r3")
		b.do(chromedp.Click("#aspects .row .row rect.positive"))
		b.want(`seen("#aspects .row .row cite bdi")`, "r4|r3")
		b.want(`all("script, i").length + document.title + all("#aspects cite bdi")[0].textContent`, "0Summary · sentigraph"+markup)
	})
}
