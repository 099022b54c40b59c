package terminal

import (
	"io"
	"slices"
	"strings"
	"testing"
)

func TestNothingReachesTheTerminalAsACommand(t *testing.T) {
	const s = "a\x1b[2J\u202eb\r\n"
	var escaped strings.Builder
	if _, err := io.WriteString(Escaped(&escaped), s); err != nil {
		t.Fatal(err)
	}
	got := []string{Line(s), Cell(s, 20), escaped.String()}
	if want := []string{`a\x1b[2J\u202eb  `, "a\ufffd[2J\ufffdb", "a\ufffd[2J\ufffdb \n"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAlignCountsColumnsOnTheScreen(t *testing.T) {
	if got, want := AlignTabs("a long title\n房间\t1\nbed\t22\n"), "a long title\n房间  1\nbed   22\n"; got != want {
		t.Errorf("got %q", got)
	}
}
