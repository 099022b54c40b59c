package semeval

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/eval"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/option"
)

// A Submission is the ten files of predictions that the task's Codalab scorer
// needs, checked against the gold ids and texts.
type Submission struct {
	// Flaws name what the scorer accepts but scores badly, and Warnings are their messages.
	Flaws    []error
	Warnings []string
	entries  []submissionEntry
}

type submissionEntry struct {
	folder string // such as "monolingual/norec"
	docs   []graph.Document
}

// ReadSubmission reads <track>/<set>/predictions.json, or <track>/<set>.json, from
// a folder, in any format with opinions. goldDir has <set>/<split>.json, of which
// only ids and texts are used. The error names every set that is at fault.
func ReadSubmission(dir, goldDir, split string) (*Submission, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, err
	}
	var s Submission
	var faults []error
	for _, set := range taskSets {
		gold, err := data.ReadAll(filepath.Join(goldDir, set.name, split+".json"), data.ReadOptions{IgnoreOpinions: true})
		if errors.Is(err, fs.ErrNotExist) {
			err = set.missing(goldDir, split)
		}
		hasGold := err == nil
		if !hasGold {
			faults = append(faults, fmt.Errorf("%s: %w", set.name, err))
		}
		folders := []string{"monolingual/" + set.name}
		if set.crosslingual {
			folders = append(folders, "crosslingual/"+set.name)
		}
		for _, folder := range folders {
			file, err := findPredictions(filepath.Join(dir, filepath.FromSlash(folder)))
			if err == nil && hasGold {
				err = s.add(folder, file, gold)
			}
			if err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", folder, err))
			}
		}
	}
	if len(faults) > 0 {
		return nil, fmt.Errorf("the submission is not ready:\n%w", errors.Join(faults...))
	}
	return &s, nil
}

// findPredictions returns the one file that is base/predictions.EXT or base.EXT.
func findPredictions(base string) (string, error) {
	var found []string
	for _, stem := range []string{filepath.Join(base, "predictions"), base} {
		entries, _ := os.ReadDir(filepath.Dir(stem)) // either folder may be absent
		for _, entry := range entries {
			format, _ := data.FormatOf(entry.Name())
			if strings.HasPrefix(entry.Name(), filepath.Base(stem)+".") && format.CanRead() && format.CanWrite() {
				found = append(found, filepath.Join(filepath.Dir(stem), entry.Name()))
			}
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("there is no %s or %s.jsonl", filepath.Join(base, "predictions.json"), base)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("keep only one of %s", strings.Join(found, ", "))
}

func (s *Submission) warn(flaw error) {
	s.Flaws, s.Warnings = append(s.Flaws, flaw), append(s.Warnings, flaw.Error())
}

func (s *Submission) add(folder, file string, gold []graph.Document) error {
	isTable := false
	docs, err := data.ReadAll(file, data.ReadOptions{OnOpinionTable: func() { isTable = true }})
	if err != nil {
		return err
	}
	if listed := len(docs); isTable {
		docs = eval.Complete(docs, gold)
		if len(docs) > listed {
			s.warn(fmt.Errorf("%s: records that have no row (%d) are taken to have no opinions", folder, len(docs)-listed))
		}
	}
	if docs, err = eval.Align(gold, docs); err != nil {
		return err
	}
	// A gold without opinions is scored by the official rule.
	report, err := eval.Score(gold, docs)
	if err != nil {
		return err
	}
	if n := report.Predicted.OffGridSpans; n > 0 {
		s.warn(option.Errorf("Pretokenized", "%s: the official scorer misreads spans that start or end inside a token (%d); option Pretokenized avoids them", folder, n))
	}
	for i := range docs {
		// The scorer tells 7 from "7", and users' own fields are not for upload.
		docs[i].NumericID, docs[i].Fields = gold[i].NumericID, nil
		for j := range docs[i].Opinions {
			docs[i].Opinions[j].Fields = nil
		}
	}
	s.entries = append(s.entries, submissionEntry{folder, docs})
	return nil
}

// WriteFile writes the zip, whole or not at all. The name must end in .zip, which
// no input's does.
func (s *Submission) WriteFile(name string) error {
	if !strings.EqualFold(filepath.Ext(name), ".zip") {
		return fmt.Errorf("write %s: the name of a submission ends in .zip", name)
	}
	return atomicfile.Write(name, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, entry := range s.entries {
			if err := entry.addTo(archive); err != nil {
				return err
			}
		}
		return archive.Close()
	})
}

func (e submissionEntry) addTo(archive *zip.Writer) error {
	w, err := archive.CreateHeader(&zip.FileHeader{
		Name:   path.Join(e.folder, "predictions.json"),
		Method: zip.Deflate,
		// A fixed date gives the same bytes for the same predictions.
		Modified: time.Date(2022, time.January, 1, 0, 0, 0, 0, time.UTC),
	})
	if err != nil {
		return err
	}
	_, err = data.WriteAll(w, data.SemEval, func(yield func(graph.Document, error) bool) {
		for _, doc := range e.docs {
			if !yield(doc, nil) {
				return
			}
		}
	})
	return err
}
