package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"golang.org/x/text/language"

	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/sketch"
	"github.com/sentigraph/sentigraph/models"
)

// ErrLeak is wrapped by the error for a plan in which a model would have seen, or
// might have seen, what it is tested on.
var ErrLeak = errors.New("it would leak")

// Published splits share a few sentences by chance, even without the short ones that a
// sketch leaves out.
const maxSharedShare = 0.1

func isTooMany(shared, of int) bool { return float64(shared) > maxSharedShare*float64(of) }

// A heldOutFile is one that a model must not have learned from. Its role says why, as
// in "the test file".
type heldOutFile struct {
	*labelledFile
	role string
}

func leakf(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrLeak, fmt.Errorf(format, args...))
}

// leak returns an [ErrLeak] if the run's model must not be tested on the set. What
// is known to leak is told before what only might.
func (in *inputs) leak(r *run, test *testFile, crosslingual bool) error {
	heldOut, err := in.heldOut(test, crosslingual)
	if err != nil {
		return err
	}
	var inherited []models.Source
	for _, earlier := range r.start.History {
		inherited = append(inherited, earlier.Sources...)
	}
	for _, s := range heldOut {
		if reason := cmp.Or(s.inOneFile(r, inherited), s.amongSentences(r)); reason != "" {
			return leakf("%s", reason)
		}
	}
	if !crosslingual {
		return nil
	}
	return languageLeak(r, inherited, baseLanguage(test.Language))
}

// inOneFile looks for a file that is, or overlaps, the held-out one.
func (s heldOutFile) inOneFile(r *run, inherited []models.Source) string {
	for _, file := range r.files {
		if file.source.Digest == s.source.Digest {
			return fmt.Sprintf("the %s file %s is %s", file.source.Use, file.path, s.role)
		}
		if n := s.seen.Shared(file.seen); isTooMany(n, min(file.seen.Len(), s.seen.Len())) {
			return fmt.Sprintf("the %s file %s shares %d texts with %s, %s", file.source.Use, file.path, n, s.path, s.role)
		}
	}
	if i := slices.IndexFunc(inherited, func(source models.Source) bool { return source.Digest == s.source.Digest }); i >= 0 {
		return fmt.Sprintf("the model %s had %s, %s, as a %s file", r.start.name, s.path, s.role, inherited[i].Use)
	}
	return ""
}

// amongSentences looks for the held-out sentences in all that the run's model will have seen.
func (s heldOutFile) amongSentences(r *run) string {
	all := []*sketch.Sketch{r.start.seen}
	for _, file := range r.files {
		all = append(all, file.seen)
	}
	earlier, together := s.seen.Shared(r.start.seen), s.seen.Shared(all...)
	who, n := "the train and dev files together have", together
	switch {
	case isTooMany(earlier, min(r.start.seen.Len(), s.seen.Len())):
		who, n = fmt.Sprintf("the model %s or its teachers saw", r.start.name), earlier
	case !isTooMany(together, s.seen.Len()):
		return ""
	case earlier > 0:
		who = fmt.Sprintf("the past of the model %s and %s", r.start.name, who)
	}
	return fmt.Sprintf("%s %d of the %d sentences of %s, %s", who, n, s.seen.Len(), s.path, s.role)
}

func languageLeak(r *run, inherited []models.Source, tested string) error {
	for _, file := range r.files {
		if fault := sourceFault(file.source, tested); fault != nil {
			return leakf("the %s file %s %w", file.source.Use, file.path, fault)
		}
	}
	for _, source := range inherited {
		if fault := sourceFault(source, tested); fault != nil {
			return leakf("the model %s had a %s file, %s, that %w", r.start.name, source.Use, source.Name, fault)
		}
	}
	switch {
	case r.system.Lexicon != "":
		return leakf("the lexicon %s may know words of the tested language (%s)", r.system.Lexicon, tested)
	case r.start.HasLexicon:
		return leakf("the model %s has a lexicon, which may know words of the tested language (%s)", r.start.name, tested)
	case r.start.name != "" && len(inherited) == 0:
		return leakf("the model %s does not record what it learned from", r.start.name)
	}
	return nil
}

func sourceFault(source models.Source, tested string) error {
	switch language := baseLanguage(source.Language); {
	case language == tested:
		return fmt.Errorf("is in the tested language (%s)", tested)
	case language == "":
		return option.Errorf("Language", "is of no recorded language")
	case source.ModelLabelled:
		return fmt.Errorf("has confidences, so its labels are from a model that may know the tested language (%s)", tested)
	}
	return nil
}

// heldOut returns the test file and, across languages, every file at hand in its
// language, so that one is caught even under another language's name.
func (in *inputs) heldOut(test *testFile, crosslingual bool) ([]heldOutFile, error) {
	heldOut := []heldOutFile{{in.files[test.Test], "the test file"}}
	for _, name := range slices.Sorted(maps.Keys(in.sets)) {
		set := in.sets[name]
		if !crosslingual || !sameLanguage(set, test.Set) {
			continue
		}
		for _, path := range slices.Concat(set.Train, set.Dev, []string{set.Test}) {
			if path == "" {
				continue
			}
			file, err := in.file(path, "labelled")
			if err == nil {
				heldOut = append(heldOut, heldOutFile{file, fmt.Sprintf("in the tested language (%s)", baseLanguage(set.Language))})
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
	}
	return heldOut, nil
}

// baseLanguage returns one code for all of a language's, as "es" for "spa" and
// "es-MX", or an empty string for a code of no single language.
func baseLanguage(code string) string {
	tag, err := language.All.Parse(code)
	base, _, _ := tag.Raw()
	switch name := base.String(); {
	case err != nil || slices.Contains([]string{"und", "mul", "mis", "zxx"}, name):
		return ""
	case name == "nb" || name == "nn":
		return "no"
	default:
		return name
	}
}

func sameLanguage(a, b Set) bool { return baseLanguage(a.Language) == baseLanguage(b.Language) }
