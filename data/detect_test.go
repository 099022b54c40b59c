package data

import (
	"strings"
	"testing"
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
		{"a.txt", "id,stars,review", Text},
		{"pipe", "review", Text},
		{"pipe", "Happy, content", Text},
		{"pipe", "Nice site,great content", Text},
		{"pipe", "We felt safe and calm,content", Text},
		{"pipe", "Happy,content,rested.", Text},
		{"pipe", "Happy,content,rested!", Text},
	} {
		in := input{name: c.name}
		if err := in.open(strings.NewReader(c.line + "\r\nmore\r\n")); err != nil || in.Format != c.want {
			t.Errorf("%s that starts %q is %s, want %s (%v)", c.name, c.line, in.Format, c.want, err)
		}
	}
}
