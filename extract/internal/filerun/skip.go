package filerun

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/sentigraph/sentigraph/graph"
)

// SkipDone returns the input without the records that an earlier run did, and
// adds up their opinions. Each is compared with the journal's, which is the only
// check there can be on a pipe. Errors pass through, so rejects are found again.
func (j *Journal) SkipDone(ctx context.Context, input iter.Seq2[graph.Document, error], opinions *atomic.Int64) iter.Seq2[graph.Document, error] {
	if j.doneBytes == 0 {
		return input
	}
	journalled := j.read(j.doneBytes)
	return func(yield func(graph.Document, error) bool) {
		nextDone, stop := iter.Pull2(journalled)
		defer stop()
		refuse := func(format string, args ...any) {
			yield(graph.Document{}, j.refuse(fmt.Errorf(format, args...)))
		}

		done, damage, more := nextDone()
		for doc, err := range untilDone(ctx, input) {
			switch {
			case !more || err != nil:
				if !yield(doc, err) {
					return
				}
			case damage != nil:
				refuse("%v", damage)
				return
			case !sameRecord(doc, done):
				refuse("the input changed since the unfinished run, at id %q", doc.ID)
				return
			default:
				opinions.Add(int64(len(done.Opinions)))
				done, damage, more = nextDone()
			}
		}
		if more {
			refuse("the input changed since the unfinished run: it is shorter")
		}
	}
}

func sameRecord(a, b graph.Document) bool {
	return a.ID == b.ID && a.NumericID == b.NumericID && a.Text == b.Text && slices.EqualFunc(a.Fields, b.Fields, sameField)
}

// sameField allows for the spaces that the journal's writer takes out of JSON.
func sameField(a, b graph.Field) bool {
	if a.Name != b.Name || bytes.Equal(a.Value, b.Value) {
		return a.Name == b.Name
	}
	var x, y bytes.Buffer
	return json.Compact(&x, a.Value) == nil && json.Compact(&y, b.Value) == nil && bytes.Equal(x.Bytes(), y.Bytes())
}
