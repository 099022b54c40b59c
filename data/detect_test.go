package data

import (
	"strings"
	"testing"

	"github.com/sentigraph/sentigraph/data/internal/source"
)

func TestFormatFromFirstLine(t *testing.T) {
	for _, c := range []struct {
		name, line string
		want       Format
	}{
		{"pipe", "# sent_id = 1", CoNLLU},
		{"a.txt", "# text = Nice bed", CoNLLU},
		{"pipe", "#text me = later", Text},
		{"pipe", "id,stars,review", CSV},
		{"pipe", `"Hotel name";"Text";"Date"`, CSV},
		{"pipe", "id\treview_body", CSV},
		{"a.txt", "id,stars,review", CSV},
		{"a.txt", "stars,review", Text},
		{"pipe", "review", Text},
		{"pipe", "Happy, content", Text},
		{"pipe", "Nice site,great content", Text},
		{"pipe", "We felt safe and calm,content", Text},
		{"pipe", "Happy,content,rested.", Text},
		{"pipe", "Happy,content,rested!", Text},
	} {
		format, err := ReadOptions{}.open(&source.File{Name: c.name}, strings.NewReader(c.line+"\r\nmore\r\n"))
		if err != nil || format != c.want {
			t.Errorf("%s that starts %q is %s, want %s (%v)", c.name, c.line, format, c.want, err)
		}
	}
}
