package text

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func forms(words []Word) string {
	var list []string
	for _, w := range words {
		list = append(list, w.Form)
	}
	return strings.Join(list, "|")
}

func TestWords(t *testing.T) {
	for want, spellings := range map[string][]string{
		"":                               {"", " \t\r\n\u00a0\u200b"},
		"clean|,|but":                    {"clean, but", "clean , but", "clean,but", "clean,\u00a0but", "clean" + strings.Repeat(" ", 120) + ",\tbut"},
		"it|wasn't|ok":                   {"it wasn't ok", "it wasn’t ok", "it was n't ok", "it wasn 't ok", "it wasn ´ t ok"},
		"staff|'|s":                      {"staff's", "staff ’s", "staff ' s"},
		"l|'|hotel|excel·lent":           {"l'hotel excel·lent", "l' hotel excel·lent"},
		"café|bo":                        {"café bo", "cafe\u0301 bo", "ca\u00adfé ｂｏ"},
		"good|.|The":                     {"good.The", "good . The"},
		"so|...|ok":                      {"so... ok", "so…ok", "so ..... ok"},
		`"|3.5|"|at|10:30`:               {`"3.5" at 10:30`, "« 3.5 » at 10:30", "“3.5” at 10:30"},
		"😍|😍|👍🏽|👩‍💻|❤|ok":                {"😍😍👍🏽👩‍💻❤️ok"},
		"nice|:)|<3|Pros|:|Pool":         {"nice:) <3 Pros:Pool"},
		"房|间|很|干|净|,|wifi|差|!":           {"房间很干净，wifi差！"},
		"ดี|ม|า|ก":                       {"ดีมาก"},
		"İzmir|बहुत|رائع|좋아요":            {"İzmir बहुत رائع 좋아요"},
		"not|good|.":                     {"<p>not <b>good</b>.</p>", `<A href="x.html?a=1" id=b>not</a>&nbsp;good<br />.`, "[h1]not[/h1] [url=http://a.b]good[/url]."},
		"<|sigh|>|a|<|b|and|c|>|[|sic|]": {"<sigh> a <b and c> [sic]"},
		`wasn't|"|café|"|&|bar`:          {"wasn&#39;t &quot;caf&eacute;&quot; &amp; bar", "wasn&amp;#x27;t &ldquo;caf&#233;&rdquo; &amp;amp; bar"},
		"R|&|D|;|&|ampere|;":             {"R&D; &ampere;"},
		"#|i|never|fly|again":            {"#INeverFlyAgain", "#i_never_fly_again", "#I_NEVER_FlyAgain"},
		"McLaren|a|_|b":                  {"McLaren a_b"},
		"http|:|/|/|a|.|com|/|x1":        {"http://a.com/x1"},
	} {
		for _, s := range spellings {
			if got := forms(Words(s)); got != want {
				t.Errorf("Words(%q) = %q, want %q", s, got, want)
			}
		}
	}
}

func TestOffsetsKeepAccentsWithTheirLetters(t *testing.T) {
	words := Words("El cafe\u0301 era bo")
	if got, want := words[1:], []Word{{3, 9, "café", Alphanumeric, 0}, {10, 13, "era", Alphanumeric, 0}, {14, 16, "bo", Alphanumeric, 0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"Nice bed. ", "bad wifi!!! 😡 ", "Why?"},
		{"Nice bed . ", "Bad wifi ."},
		{"It was good.", "The end"},
		{"Great view\r\n", "bad wifi"},
		{"Mr. J. Smith paid 3.5 euros, e.g. on booking.com on 17. mai."},
		{"so . . . bad... really (wow!) and more"},
		{`He said "no." `, `"Why?" `, "¿Qué?"},
		{"房间很干净。", "服务差！"},
	} {
		s := strings.Join(want, "")
		var got []string
		for sentence := range Sentences(Words(s)) {
			got = append(got, forms(sentence))
		}
		if !slices.EqualFunc(got, want, func(a, b string) bool { return a == forms(Words(b)) }) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBreaks(t *testing.T) {
	for want, gaps := range [][]string{
		{" ", "\t", "<b>", " </i> <span class='x'>"},
		{"\n", "\r\n", "\r", "\u2028", "<br>", "<BR/>\n", "&#10;", "</li>\n<li>", "</p><ul><li>"},
		{"\n\n", "\r\n \r\n\r\n", "<br><br>", "</p><p>"},
	} {
		for _, gap := range gaps {
			if words := Words("a" + gap + "b"); len(words) != 2 || int(words[1].Breaks) != want {
				t.Errorf("%q gives %+v, want %d breaks", gap, words, want)
			}
		}
	}
}

func TestPassages(t *testing.T) {
	for _, want := range [][]string{
		{"We would never\nrecommend this hotel.\n", "Great view\nbad wifi\n\n", "Thanks"},
		{"Cons:\n\n- the weight.\n- the lid.\n\n", "That is all!\n", "Bye"},
		{"The billing dept. was rude, Gov. Smith said yesterday. ", "It is so! ", "really"},
		{"Frühstück inkl. Kaffee war wunderbar. ", "Danke"},
		{"Nice bed . ", "bad wifi ."},
		{"房间很干净。\n", "服务差"},
		{strings.Repeat("two words\n", maxPassageWords/2), "the rest"},
	} {
		var got []string
		for passage := range Passages(Words(strings.Join(want, ""))) {
			got = append(got, forms(passage))
		}
		if !slices.EqualFunc(got, want, func(a, b string) bool { return a == forms(Words(b)) }) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzSentences(f *testing.F) {
	for _, s := range []string{"It wasn ' t 3.5 :) . ok", "e\u0301\u200d😍\r\n\xff房。", "\ufe0f. a", "a \ufe0f. b", "¯. b", "<a b='c'>&#0;&#173;é&#x301; #AbC_d:\n[b]"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		words, end := Words(s), 0
		for _, w := range words {
			if w.Start < end || w.End <= w.Start || w.End > len(s) || w.Form == "" || strings.Contains(w.Form, " ") {
				t.Fatalf("%+v cannot follow byte %d", w, end)
			}
			if utf8.ValidString(s) && !utf8.ValidString(s[w.Start:w.End]) {
				t.Fatalf("%+v cuts a character", w)
			}
			end = w.End
		}
		if joined := slices.Concat(slices.Collect(Sentences(words))...); !slices.Equal(joined, words) {
			t.Fatalf("the sentences hold %v, not %v", joined, words)
		}
		if joined := slices.Concat(slices.Collect(Passages(words))...); !slices.Equal(joined, words) {
			t.Fatalf("the passages hold %v, not %v", joined, words)
		}
	})
}

func BenchmarkWords(b *testing.B) {
	for name, s := range map[string]string{
		"english":   strings.Repeat("We loved the garden, but the breakfast wasn't good. ", 1000),
		"chinese":   strings.Repeat("房间很干净，服务差！", 1000),
		"long word": strings.Repeat("é", 300_000),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(s)))
			for b.Loop() {
				Words(s)
			}
		})
	}
}
