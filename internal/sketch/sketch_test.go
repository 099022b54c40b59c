package sketch

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
)

// Stored models hold these hashes. The value is from: printf 'the soup was far too cold' | sha256sum
func TestTheStoredFormNeverChanges(t *testing.T) {
	want := binary.AppendUvarint([]byte{0}, 0x13c76323)
	if got := Of("The soup was FAR, too cold! Nice bed.", "the soup was far too cold .").Bytes(); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestSharedCountsEachSentenceOnce(t *testing.T) {
	numbered := func(from, to int) *Sketch {
		s := new(Sketch)
		for i := from; i < to; i++ {
			s.Add(fmt.Sprintf("We slept well in room %d", i))
		}
		return s
	}
	stored := numbered(0, 20_000).Bytes()
	seen, err := Parse(stored)
	if err != nil || seen.Partial || len(stored) > 3*20_000 {
		t.Fatalf("%d bytes, error %v", len(stored), err)
	}
	if got := numbered(19_000, 25_000).Shared(seen, numbered(19_500, 20_500)); got != 1500 {
		t.Errorf("got %d, want 1500", got)
	}
	long := strings.Repeat("on and ", maxWords)
	if Of(long+"on").Shared(Of(long)) != 1 {
		t.Error("a long sentence is not known by its start")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Of("We slept well in it. They did not sleep at all.").Bytes())
	f.Add([]byte{1, 0, 0, 0xff, 0xff, 0xff, 0xff, 0x0f, 1})
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, stored []byte) {
		s, err := Parse(stored)
		if err != nil {
			return
		}
		again, err := Parse(s.Bytes())
		if err != nil || again.Partial != s.Partial || again.Len() != s.Len() || again.Shared(s) != s.Len() {
			t.Errorf("%x does not survive being stored again: %v", stored, err)
		}
	})
}
