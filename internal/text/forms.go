package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func normalize(word string, kind Kind) string {
	if len(word) > 1 && strings.IndexByte(word, '&') >= 0 {
		word = decodeEntities(word)
	}
	if isASCII(word) {
		switch {
		case word == "`":
			return "'"
		case kind == Punctuation && len(word) > 1:
			return "..."
		}
		return word
	}
	// NFKC spells a lone accent, such as ˜, with a space.
	return strings.ReplaceAll(norm.NFKC.String(strings.Map(plainRune, word)), " ", "")
}

func plainRune(r rune) rune {
	switch {
	case r < '«':
		return r
	case isApostrophe(r):
		return '\''
	case strings.ContainsRune("“”„‟«»", r):
		return '"'
	case r == '\u00ad', r == '\u2060', r == '\ufe0e', r == '\ufe0f':
		return -1
	}
	return r
}

func isApostrophe(r rune) bool { return strings.ContainsRune("'`´‘’ʼ", r) }

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// joinNegation makes one word of an English n't contraction that ends words,
// which corpora spell "wasn't", "was n't", "wasn 't" and "wasn ' t".
func joinNegation(words []Word) []Word {
	last := len(words) - 1
	if last < 2 || words[last-1].Form != "'" || !strings.EqualFold(words[last].Form, "t") {
		return words
	}
	first := last - 2
	if verb := words[first].Form; !strings.HasSuffix(verb, "n") && !strings.HasSuffix(verb, "N") {
		return words
	}
	if len(words[first].Form) == 1 && first > 0 {
		first--
	}
	var form strings.Builder
	for _, w := range words[first:] {
		form.WriteString(w.Form)
	}
	if !negations[strings.ToLower(form.String())] {
		return words
	}
	words[first].End, words[first].Form = words[last].End, form.String()
	return words[:first+1]
}

var negations = set(`ain't aren't can't couldn't daren't didn't doesn't don't hadn't hasn't haven't
	isn't mightn't mustn't needn't oughtn't shan't shouldn't wasn't weren't won't wouldn't`)

var emoticons = set(`:) :-) :)) :))) :( :-( :(( :((( ;) ;-) :D :-D ;D :P :-P :p :-p ;P ;p :/ :-/ :| :-|
	:'( :') :o :O :-o :-O :* :-* :] :[ =) =( =D =] =/ >:( <3 </3 ^^ ^_^ ^.^ -_- -.- >_< >.< T_T ;_;`)

// emoticonLength returns the length of the emoticon at s[start], or 0. A letter
// or digit after it, as in "Pros:Pool" or "<30", means that it is something else.
func emoticonLength(s string, start int) int {
	const longest = 4
	if strings.IndexByte(":;=<>^-T", s[start]) < 0 {
		return 0
	}
	for end := min(start+longest, len(s)); end > start+1; end-- {
		if !emoticons[s[start:end]] {
			continue
		}
		next, _ := utf8.DecodeRuneInString(s[end:])
		if s[end-1] == ')' || !unicode.IsLetter(next) && !unicode.IsDigit(next) && next != '/' {
			return end - start
		}
	}
	return 0
}

func set(fields string) map[string]bool {
	members := map[string]bool{}
	for member := range strings.FieldsSeq(fields) {
		members[member] = true
	}
	return members
}
