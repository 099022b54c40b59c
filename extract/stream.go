package extract

import (
	"context"
	"iter"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/sentigraph/sentigraph/graph"
)

// Texts returns the texts as input for [Extractor.Stream], with ids from 1.
func Texts(texts ...string) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		for i, s := range texts {
			if !yield(graph.Document{ID: strconv.Itoa(i + 1), Text: s}, nil) {
				return
			}
		}
	}
}

// Stream yields each document, in order, with the opinions that the model finds
// in place of any that it came with. It reads a few batches ahead, and never waits
// for more input to fill one, so it can answer requests that come one at a time.
//
// An error from docs is yielded in its turn, with its document unchanged, and the
// stream goes on if the caller does. An error from the model or ctx is its last item.
//
// docs runs on its own goroutine. When the caller stops early the workers are
// stopped and waited for; docs, which may be blocked on a pipe, is not waited
// for, and ends at its next yield.
func (e *Extractor) Stream(ctx context.Context, docs iter.Seq2[graph.Document, error]) iter.Seq2[graph.Document, error] {
	return e.stream(ctx, docs, func() error { return nil })
}

// stream is Stream with a function to call whenever no result is ready, which is
// the moment to flush output.
func (e *Extractor) stream(ctx context.Context, docs iter.Seq2[graph.Document, error], idle func() error) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		p := newPipeline(e)
		go p.read(ctx, docs)
		for range e.workers {
			workers.Go(func() { p.work(ctx) })
		}
		if err := p.deliver(ctx, idle, yield); err != nil {
			yield(graph.Document{}, err)
		}
	}
}

// A pipeline has one reader, which queues each document twice: whole for delivery,
// which keeps the order, and in pieces for whichever workers are free.
type pipeline struct {
	*Extractor
	batchBytes  int
	window      int // the most weight that is read but not delivered
	room        *semaphore.Weighted
	records     chan *record
	pieces      chan *piece
	queuedBytes atomic.Int64 // the weight of what is in pieces
}

// A record is a document on its way through a pipeline, or an error in its place.
type record struct {
	doc     graph.Document
	err     error
	weight  int64
	pieces  []*piece
	pending atomic.Int32 // pieces without a result, and one more until all are cut
	done    chan struct{}
}

func (r *record) finishOne() {
	if r.pending.Add(-1) == 0 {
		close(r.done)
	}
}

// A piece is a run of whole sentences of a record's text: usually all of it.
type piece struct {
	record   *record
	start    int
	text     string
	opinions []graph.Opinion
	err      error
}

const (
	// batchesAhead, for each worker, keeps all busy while one is slow to finish.
	batchesAhead = 4
	// emptyWeight is added to a text's length, so that empty ones fill a window too.
	emptyWeight = 16
	// fieldDiscount makes carried fields light: they take memory, but no time.
	fieldDiscount = 64
)

func newPipeline(e *Extractor) *pipeline {
	batchBytes := max(e.model.BatchBytes(), emptyWeight)
	window := batchesAhead * e.workers * batchBytes
	return &pipeline{
		Extractor:  e,
		batchBytes: batchBytes,
		window:     window,
		room:       semaphore.NewWeighted(int64(window)),
		records:    make(chan *record, window/emptyWeight),
		pieces:     make(chan *piece, window/emptyWeight),
	}
}

func (p *pipeline) read(ctx context.Context, docs iter.Seq2[graph.Document, error]) {
	defer close(p.records)
	for doc, err := range docs {
		r := p.newRecord(doc, err)
		if p.room.Acquire(ctx, r.weight) != nil {
			return
		}
		p.records <- r // cannot block, as it holds a whole window
		if err == nil && p.queuePieces(ctx, r) != nil {
			return
		}
		r.finishOne()
	}
}

// queuePieces hands over each piece as it is cut, so that no worker waits for the
// whole of a long text to be split.
func (p *pipeline) queuePieces(ctx context.Context, r *record) error {
	for start, s := range split(r.doc.Text, p.batchBytes) {
		c := &piece{record: r, start: start, text: s}
		r.pieces = append(r.pieces, c)
		r.pending.Add(1)
		p.queuedBytes.Add(c.weight())
		select {
		case p.pieces <- c:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (p *pipeline) newRecord(doc graph.Document, err error) *record {
	r := &record{doc: doc, err: err, done: make(chan struct{})}
	carried := len(doc.ID)
	for _, f := range doc.Fields {
		carried += len(f.Name) + len(f.Value)
	}
	// However large, two records fit, so that one is worked on while one is written.
	r.weight = int64(min(emptyWeight+len(doc.Text)+carried/fieldDiscount, p.window/2))
	if err == nil {
		r.doc.Opinions = nil
	}
	r.pending.Store(1)
	return r
}

func (c *piece) weight() int64 { return int64(emptyWeight + len(c.text)) }

func (p *pipeline) work(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case first := <-p.pieces:
			p.predict(ctx, p.gather(first))
			// With every core at work, delivery and reading would wait for the queue to run dry.
			runtime.Gosched()
		case <-ctx.Done():
		}
	}
}

// gather adds to first the pieces that are waiting, up to a full batch. When few
// are, it leaves the other workers their share.
func (p *pipeline) gather(first *piece) []*piece {
	share := p.queuedBytes.Load() / int64(p.workers)
	size := int64(p.batchBytes)
	size = min(size, max(share, size/8))

	batch := []*piece{first}
	for c := first; ; batch = append(batch, c) {
		p.queuedBytes.Add(-c.weight())
		size -= c.weight()
		if size <= 0 {
			return batch
		}
		select {
		case c = <-p.pieces:
		default:
			return batch
		}
	}
}

func (p *pipeline) predict(ctx context.Context, batch []*piece) {
	texts := make([]string, len(batch))
	for i, c := range batch {
		texts[i] = c.text
	}
	opinions, err := p.model.Predict(ctx, texts)
	for i, c := range batch {
		if c.err = err; err == nil {
			c.opinions = opinions[i]
		}
		c.record.finishOne()
	}
}

// deliver yields the records in order. It returns the error that ends the stream.
func (p *pipeline) deliver(ctx context.Context, idle func() error, yield func(graph.Document, error) bool) error {
	language := p.watchLanguage()
	for {
		r, err := receive(ctx, p.records, idle)
		if err != nil {
			return err
		}
		if r == nil {
			language.finish()
			return nil
		}
		if _, err := receive(ctx, r.done, idle); err != nil {
			return err
		}
		if r.err == nil {
			opinions, err := join(r.pieces)
			if err != nil {
				return err
			}
			r.doc.Opinions = p.refine(r.doc.Text, opinions)
			language.add(r.doc.Text)
		}
		p.room.Release(r.weight)
		if !yield(r.doc, r.err) {
			return nil
		}
	}
}

// receive waits for c, calling idle first if c is not ready. A cancelled ctx wins
// over a ready c, since cancelling closes the queue of records as the input's end does.
func receive[T any](ctx context.Context, c <-chan T, idle func() error) (v T, err error) {
	select {
	case v = <-c:
		return v, ctx.Err()
	default:
	}
	if err := idle(); err != nil {
		return v, err
	}
	select {
	case v = <-c:
	case <-ctx.Done():
	}
	return v, ctx.Err()
}
