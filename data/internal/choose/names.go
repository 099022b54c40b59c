package choose

import (
	"slices"
	"strings"

	"github.com/sentigraph/sentigraph/data/internal/rawjson"
	"github.com/sentigraph/sentigraph/data/internal/source"
	"github.com/sentigraph/sentigraph/graph"
)

// textNames are the usual names of a text column, in lower case.
var textNames = []string{
	"text", "review", "reviews", "reviewtext", "reviewbody", "body", "content", "comment", "comments", "commenttext",
	"sentence", "message", "tweet", "fulltext", "feedback", "texts", "texto", "texte", "tekst", "testo",
}

// replyWords mark a field as the answer to a review, and so not the review.
var replyWords = []string{"reply", "developer", "owner", "management"}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" _-.\u00a0", r) })
}

// IsTextName reports whether a name is a usual one for a text, or is a few words
// that end in one, as "Guest review" and "review_body" do.
func IsTextName(name string) bool {
	const mostWords = 3
	words := wordsOf(name)
	return len(words) > 0 && len(words) <= mostWords && slices.Contains(textNames, words[len(words)-1])
}

// IsKeyName reports whether a name is that of an id or a text, in one word. Unlike
// "No comment", such a cell is hardly ever a record's.
func IsKeyName(name string) bool {
	return Spells(name, source.IDKey) || Spells(name, "id") || IsTextName(name) && !strings.Contains(strings.TrimSpace(name), " ")
}

func isReplyName(name string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(replyWords, word) })
}

// Spells reports whether a heading is name as people type it: "Sent ID " is sent_id.
func Spells(heading, name string) bool {
	heading = strings.TrimSpace(heading)
	return strings.EqualFold(heading, name) || strings.EqualFold(strings.ReplaceAll(heading, " ", "_"), name)
}

// Find returns the place of a field, or -1. It prefers the exact name to another spelling.
func Find(fields []graph.Field, name string) int {
	if i := rawjson.Index(fields, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(fields, func(f graph.Field) bool { return Spells(f.Name, name) })
}

// IsNumeral reports whether s is a number, a date or a time in digits.
func IsNumeral(s string) bool { return s != "" && strings.Trim(s, "0123456789.,:/+-% ") == "" }

// FindID returns the place of a record's id by its usual names, or -1.
func FindID(fields []graph.Field) int {
	if i := Find(fields, source.IDKey); i >= 0 {
		return i
	}
	return Find(fields, "id")
}

// ListFields words the choices for an error.
func ListFields(names []string) string {
	if len(names) == 0 {
		return "the records have no fields"
	}
	return "the fields are " + source.QuoteNames(names)
}
