package train

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/cachedir"
	"github.com/sentigraph/sentigraph/internal/parallel"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models/internal/network"
)

// A teacher can take longer than its student, so its soft targets are cached: a folder
// for each teacher, and in it files that map sentences' digests to soft targets.
// Where they cannot be read or written, the teacher does the work again.
const (
	cacheVersion     = 2 // raise it when soft targets or their candidates change
	sentencesPerFile = 4096
)

type cacheFile map[[16]byte]*network.SoftTargets

func cacheKey(e *network.Example) [16]byte {
	spelling, words := []byte(e.Style), e.Words
	for i, w := range words {
		if spelling = append(spelling, 0); i > 0 && words[i-1].End < w.Start && w.Kind == text.Unspaced {
			spelling = append(spelling, ' ')
		}
		if i > 0 && w.Breaks > 0 {
			spelling = append(spelling, '\n')
		}
		spelling = append(spelling, w.Form...)
	}
	digest := sha256.Sum256(spelling)
	return [16]byte(digest[:])
}

// teach gives each example its soft targets.
func (t *trainer) teach(ctx context.Context, teacher *network.Model, examples []*network.Example) error {
	// The folder keeps its name, also when a teacher is sealed, so that existing caches are found.
	key := fmt.Append(slices.Clip(network.AsVersion1(t.Teacher)), cacheVersion)
	folder := cachedir.Path(fmt.Sprintf("lessons-%.12x", sha256.Sum256(key)))
	all := len(examples)
	examples = recallSoftTargets(folder, examples)
	t.Notify(fmt.Sprintf("%s labels %d sentences, of which %d are in the cache", t.Recipe.Teacher, all, all-len(examples)))
	count := t.startSoftTargetCount(len(examples))
	for chunk := range slices.Chunk(examples, sentencesPerFile) {
		const sentencesPerJob = 32
		jobs := slices.Collect(slices.Chunk(chunk, sentencesPerJob))
		err := parallel.Try(t.Workers, len(jobs), func(job int) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := teacher.Teach(jobs[job]); err != nil {
				return err
			}
			count(len(jobs[job]))
			return nil
		})
		if err != nil {
			return err
		}
		saveSoftTargets(folder, chunk)
	}
	return nil
}

// startSoftTargetCount reports that the teacher starts, so that a rate can be timed from
// here. Any worker may call the result with the number of sentences that it has labelled.
func (t *trainer) startSoftTargetCount(total int) func(sentences int) {
	if t.OnSoftTargets == nil || total == 0 {
		return func(int) {}
	}
	t.OnSoftTargets(0, total)
	var mutex sync.Mutex
	done := 0
	return func(sentences int) {
		mutex.Lock()
		defer mutex.Unlock()
		done += sentences
		t.OnSoftTargets(done, total)
	}
}

// recallSoftTargets gives examples their cached soft targets, and returns those that have none.
func recallSoftTargets(folder string, examples []*network.Example) []*network.Example {
	waiting := map[[16]byte][]*network.Example{}
	for _, e := range examples {
		key := cacheKey(e)
		waiting[key] = append(waiting[key], e)
	}
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		for key, soft := range readSoftTargets(filepath.Join(folder, file.Name())) {
			for _, e := range waiting[key] {
				e.SoftTargets = soft
			}
		}
	}
	return slices.DeleteFunc(examples, func(e *network.Example) bool { return e.SoftTargets != nil })
}

// readSoftTargets returns nothing for a damaged file, which its compression's checksum shows.
func readSoftTargets(path string) (targets cacheFile) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	if gob.NewDecoder(s2.NewReader(file)).Decode(&targets) != nil {
		return nil
	}
	return targets
}

func saveSoftTargets(folder string, examples []*network.Example) {
	if folder == "" || os.MkdirAll(folder, 0o777) != nil {
		return
	}
	targets := cacheFile{}
	for _, e := range examples {
		targets[cacheKey(e)] = e.SoftTargets
	}
	_ = atomicfile.Write(filepath.Join(folder, fmt.Sprintf("%x", cacheKey(examples[0]))), func(w io.Writer) error {
		compressed := s2.NewWriter(w)
		return cmp.Or(gob.NewEncoder(compressed).Encode(targets), compressed.Close())
	})
}
