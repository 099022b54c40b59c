package spelling

import (
	"strings"
	"unicode/utf8"
)

const (
	// excerptBytes is the most text that is judged as one: a few sentences.
	excerptBytes = 400
	// The gap between the excerpts that are judged grows by one every so many excerpts,
	// so a run of a million has about 1,200 judged.
	excerptsPerGap = 128

	// An excerpt is foreign if its share of unfamiliar words is over a floor, plus a
	// multiple of the record's usual share.
	floorShare, timesUsual, highestShare = 0.3, 1.5, 0.9
	// muchShare of a run's words must be in foreign excerpts. Those must also have
	// leastExcess more unfamiliar words than they are allowed, one with a new letter
	// counting twice, so that a short text with a few typos is not enough.
	muchShare, leastExcess = 1.0 / 3, 2.5
	// settledWords is how many it takes to speak of a run that has not ended.
	settledWords = 5000
)

// A Watch follows the texts of one run, by a sample that thins as the run goes on.
type Watch struct {
	record *Record
	// excerpts counts those so far, and skip those to pass over before the next is judged.
	excerpts, skip int
	// These count words: all, those of foreign excerpts, and their excess of unfamiliar ones.
	words, foreign, excess float64
}

// NewWatch starts a run.
func NewWatch(r *Record) *Watch { return &Watch{record: r} }

// Add takes the run's next text.
func (w *Watch) Add(s string) {
	for s != "" {
		end := excerptEnd(s)
		if w.skip--; w.skip < 0 {
			w.skip = w.excerpts / excerptsPerGap
			w.judge(s[:end], float64(w.skip+1))
		}
		s = s[end:]
		w.excerpts++
	}
}

func excerptEnd(s string) int {
	if len(s) <= excerptBytes {
		return len(s)
	}
	if space := strings.LastIndexAny(s[:excerptBytes], " \n"); space > 0 {
		return space
	}
	end := excerptBytes
	for end > excerptBytes-utf8.UTFMax && !utf8.RuneStart(s[end]) {
		end--
	}
	return end
}

// judge counts an excerpt for as many as it stands for.
func (w *Watch) judge(excerpt string, weight float64) {
	t := w.record.count(excerpt)
	w.words += weight * t.words
	if allowed := t.words * min(floorShare+timesUsual*w.record.usual, highestShare); t.unfamiliar > allowed {
		w.foreign += weight * t.words
		w.excess += t.unfamiliar + t.newLetters - allowed
	}
}

// Foreign reports whether much of the text so far is clearly in a script or a language
// that the record lacks.
func (w *Watch) Foreign() bool { return w.foreign >= muchShare*w.words && w.excess >= leastExcess }

// Settled reports whether there has been enough text to tell a user before the run ends.
func (w *Watch) Settled() bool { return w.words >= settledWords }
