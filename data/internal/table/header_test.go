package table

import (
	"strings"
	"testing"
)

func TestFindHeader(t *testing.T) {
	for content, want := range map[string]int{
		"text,|The room was great,|Why so dirty?,check|Lovely pool,|Bad food,": 0,
		"remarks,|Great room,|Terrible,check|Lovely pool,":                     0,
		"text|Great,thanks|Bad,dirty|Nice,clean":                               0,
		"comment|The room was great|Review|nice one":                           0,
		"Reviews,|hotel,remarks|Sol,Hard bed|Ritz,Nice pool":                   1,
		"Spring survey|text|Hard bed":                                          1,
	} {
		var rows []Row
		for line := range strings.SplitSeq(content, "|") {
			rows = append(rows, Row{Cells: strings.Split(line, ","), Raw: []byte(line)})
		}
		if got := FindHeader(rows, nil); got != want {
			t.Errorf("%q has its header in row %d, want %d", content, got, want)
		}
	}
}
