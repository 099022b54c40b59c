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

	"github.com/klauspost/compress/s2"

	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/cachedir"
	"github.com/sentigraph/sentigraph/internal/parallel"
	"github.com/sentigraph/sentigraph/internal/text"
	"github.com/sentigraph/sentigraph/models"
)

// A teacher can take longer than its student, so its lessons are cached: a folder
// for each teacher, and in it files that map sentences' digests to lessons. Where
// they cannot be read or written, the teacher does the work again.
const (
	lessonsVersion = 2 // raise it when a lesson or its candidates change
	lessonsPerFile = 4096
)

type lessonFile map[[16]byte]*models.Lesson

func lessonKey(e *models.Example) [16]byte {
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

// teach gives each example its lesson.
func (t *trainer) teach(ctx context.Context, teacher *models.Model, examples []*models.Example) error {
	folder := cachedir.Path(fmt.Sprintf("lessons-%.12x", sha256.Sum256(fmt.Append(slices.Clip(t.Teacher), lessonsVersion))))
	all := len(examples)
	examples = recallLessons(folder, examples)
	t.Notify(fmt.Sprintf("%s labels %d sentences, of which %d are in the cache", t.Recipe.Teacher, all, all-len(examples)))
	done := 0
	for chunk := range slices.Chunk(examples, lessonsPerFile) {
		const sentencesPerJob = 32
		jobs := slices.Collect(slices.Chunk(chunk, sentencesPerJob))
		err := parallel.Try(t.Workers, len(jobs), func(job int) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return teacher.Teach(jobs[job])
		})
		if err != nil {
			return err
		}
		saveLessons(folder, chunk)
		if done += len(chunk); t.OnLessons != nil {
			t.OnLessons(done, len(examples))
		}
	}
	return nil
}

// recallLessons gives examples their cached lessons, and returns those that have none.
func recallLessons(folder string, examples []*models.Example) []*models.Example {
	waiting := map[[16]byte][]*models.Example{}
	for _, e := range examples {
		key := lessonKey(e)
		waiting[key] = append(waiting[key], e)
	}
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		for key, lesson := range readLessons(filepath.Join(folder, file.Name())) {
			for _, e := range waiting[key] {
				e.Lesson = lesson
			}
		}
	}
	return slices.DeleteFunc(examples, func(e *models.Example) bool { return e.Lesson != nil })
}

// readLessons returns nothing for a damaged file, which its compression's checksum shows.
func readLessons(path string) (lessons lessonFile) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	if gob.NewDecoder(s2.NewReader(file)).Decode(&lessons) != nil {
		return nil
	}
	return lessons
}

func saveLessons(folder string, examples []*models.Example) {
	if folder == "" || os.MkdirAll(folder, 0o777) != nil {
		return
	}
	lessons := lessonFile{}
	for _, e := range examples {
		lessons[lessonKey(e)] = e.Lesson
	}
	_ = atomicfile.Write(filepath.Join(folder, fmt.Sprintf("%x", lessonKey(examples[0]))), func(w io.Writer) error {
		compressed := s2.NewWriter(w)
		return cmp.Or(gob.NewEncoder(compressed).Encode(lessons), compressed.Close())
	})
}
