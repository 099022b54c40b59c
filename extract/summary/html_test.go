package summary_test

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sentigraph/sentigraph/extract/summary"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/testbrowser"
)

func TestReportInABrowser(t *testing.T) {
	const markup = `<b>"deluxe"</b> & </title><script>document.title=1</script>`
	s := summarize(t, summary.Options{By: "hotel", Quotes: 3},
		review("r1", "Alba", "The room", " was ", "lovely", graph.Positive),
		review("r2", "Alba", "rooms", " are ", "big", graph.Positive),
		review("r3", "Bela", "room", " so ", "clean", graph.Positive),
		review("r4", "Bela", "the room", " felt ", "cold", graph.Negative),
		review("r5", "Cora", "", "", "Meh", graph.Neutral),
		review(markup, markup, markup, " ", markup, graph.Negative))
	var page strings.Builder
	path := filepath.Join(t.TempDir(), "report.html")
	if err := errors.Join(s.WriteHTML(&page, 0), os.WriteFile(path, []byte(page.String()), 0o666)); err != nil {
		t.Fatal(err)
	}

	tab := testbrowser.Start(t)
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(tab, steps...); err != nil {
			t.Fatal(err)
		}
	}
	want := func(expression, value string) {
		t.Helper()
		const helpers = `
			const all = (selector) => [...document.querySelectorAll(selector)];
			const seen = (selector) => all(selector).filter((e) => e.checkVisibility()).map((e) => e.textContent).join("|");
			const [cold, praise, odd] = all("#aspects > details > summary rect").map((e) => e.getBoundingClientRect());`
		if got, err := chromedp.Run(tab, chromedp.Evaluate[string]("{"+helpers+"String("+expression+")}")); err != nil || got != value {
			t.Errorf("%s is %q, want %q (%v)", expression, got, value, err)
		}
	}

	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	do(chromedp.EmulateViewport(1000, 900), chromedp.Navigate(address.String()))
	want(`seen("#aspects .name")`, "rooms|"+markup)
	want(`[praise.width / cold.width, cold.right - praise.left, odd.right - praise.left].map((x) => Math.abs(x).toFixed(1))`, "3.0,0.0,0.0")
	want(`seen("blockquote")`, "")
	do(chromedp.Click("#aspects > details > summary rect.positive"))
	want(`seen(".positive mark") + " " + seen(".negative blockquote p") + " " + seen("cite")`, "lovely|big|clean the room felt cold r4|r1|r2|r3")
	do(chromedp.Click("#aspects details details rect.positive"))
	want(`seen("#aspects details details cite")`, "r1|r2")
	want(`all("script, main b, .chart b").length + document.title + all("#aspects cite").at(-1).textContent`, "0Summary · sentigraph"+markup)
	do(chromedp.Click("#rest rect"), chromedp.Click("#groups rect.positive"))
	want(`seen("#rest cite, #groups cite")`, "r1|r2|r5")
	do(chromedp.EmulateViewport(360, 700))
	want(`document.documentElement.scrollWidth <= innerWidth && praise.width > 100`, "true")
}
