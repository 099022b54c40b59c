package text

import (
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxTagBytes is the length of the longest tag that is taken for one.
const MaxTagBytes = 2048

// A tag must have a known name, and values for its attributes, so that the words
// of "<sigh>" and "a <b and c> d" are kept. Forums write theirs in square brackets.
var (
	htmlTag  = regexp.MustCompile(`^</?([a-zA-Z][a-zA-Z0-9]*)(?:\s+[-\w:]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*/?>`)
	forumTag = regexp.MustCompile(`^\[/?(?i:([biu]|h[1-3]|o?list|quote|spoiler|strike|url))(?:=[^\s\[\]]+)?\]`)
	entity   = regexp.MustCompile(`^&(?:amp;){0,2}(#?[0-9A-Za-z]{1,10};)`)

	inlineTags = set(`a abbr b big body cite code del em font html i img ins mark q s small span spoiler
		strike strong sub sup tbody thead tt u url wbr`)
	blockTags = set("article blockquote br center div h1 h2 h3 h4 h5 h6 hr p pre quote section")
	listTags  = set("dd dl dt li list ol olist table td th tr ul")
)

// scanTag returns the length and the name of the tag that s starts with, or 0.
func scanTag(s string) (length int, name string) {
	pattern := htmlTag
	if s[0] == '[' {
		pattern = forumTag
	} else if s[0] != '<' {
		return 0, ""
	}
	match := pattern.FindStringSubmatch(s[:min(len(s), MaxTagBytes)])
	if match == nil {
		return 0, ""
	}
	if name = strings.ToLower(match[1]); !inlineTags[name] && !blockTags[name] && !listTags[name] {
		return 0, ""
	}
	return len(match[0]), name
}

// scanEntity returns the length and the character of the HTML entity that s starts
// with, or 0. Exports often escape twice, as in "&amp;#39;".
func scanEntity(s string) (length int, r rune) {
	if s[0] != '&' {
		return 0, 0
	}
	match := entity.FindStringSubmatch(s[:min(len(s), len("&amp;amp;#123456789a;"))])
	if match == nil {
		return 0, 0
	}
	decoded := html.UnescapeString("&" + match[1])
	if r, size := utf8.DecodeRuneInString(decoded); size == len(decoded) {
		return len(match[0]), r
	}
	return 0, 0
}

func decodeEntities(word string) string {
	var decoded strings.Builder
	for i := 0; i < len(word); {
		if n, r := scanEntity(word[i:]); n > 0 {
			decoded.WriteRune(r)
			i += n
		} else {
			decoded.WriteByte(word[i])
			i++
		}
	}
	return decoded.String()
}

// countBreaks returns how many lines end in the gap between two words, up to 2. A
// line break beside a tag only lays out the markup, and counts with it as one.
func countBreaks(gap string) uint8 {
	if gap == "" || gap == " " {
		return 0
	}
	var typed, blocks, items int
	for i := 0; i < len(gap); {
		n, name := scanTag(gap[i:])
		switch {
		case blockTags[name]:
			blocks++
		case listTags[name]:
			items++
		case n == 0:
			var r rune
			if n, r = scanEntity(gap[i:]); n == 0 {
				r, n = utf8.DecodeRuneInString(gap[i:])
			}
			if strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r) && !strings.HasPrefix(gap[i:], "\r\n") {
				typed++
			}
		}
		i += n
	}
	if items > 0 {
		return 1
	}
	return uint8(min(max(typed, blocks), 2))
}

// appendHashtag appends the words of the hashtag whose letters start at s[start],
// as in #WorstServiceEver or #never_again, and returns its end. They are in lower
// case, since their capitals only stand for spaces.
func appendHashtag(words []Word, s string, start int) ([]Word, int) {
	for {
		end := scanAlphanumeric(s, start)
		for start < end {
			next := start + firstPart(s[start:end])
			words = append(words, Word{Start: start, End: next, Form: strings.ToLower(normalize(s[start:next], Alphanumeric))})
			start = next
		}
		if end+1 >= len(s) || s[end] != '_' {
			return words, end
		}
		if _, kind := scanCharacter(s, end+1); kind != Alphanumeric {
			return words, end
		}
		start = end + 1
	}
}

// firstPart returns the length of the first of the words that capitals divide s
// into: "So" of "SoSlow", and "I" of "ILoveIt".
func firstPart(s string) int {
	var before rune
	for i, r := range s {
		if n, _ := scanEntity(s[i:]); n > 0 {
			break
		}
		if unicode.IsUpper(r) && (unicode.IsLower(before) || unicode.IsUpper(before) && startsLower(s[i+utf8.RuneLen(r):])) {
			return i
		}
		before = r
	}
	return len(s)
}
