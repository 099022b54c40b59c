// Package filerun is what lets an extraction to a file be stopped and resumed: its
// journal, the identity of its job, the checks on its paths, and its rejected records.
package filerun

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sentigraph/sentigraph/data"
	"github.com/sentigraph/sentigraph/graph"
	"github.com/sentigraph/sentigraph/internal/atomicfile"
	"github.com/sentigraph/sentigraph/internal/filelock"
	"github.com/sentigraph/sentigraph/internal/option"
	"github.com/sentigraph/sentigraph/internal/textfile"
)

// The files in a journal's folder.
const (
	recordsName  = "records.jsonl"
	identityName = "run.json"
	lockName     = "lock"
)

// PartialDir returns the folder, beside an output, that holds its unfinished run.
func PartialDir(output string) string { return followLink(output) + ".partial" }

// followLink returns the file that path is a link to, or else path.
func followLink(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if base := filepath.Base(path); base == "." || base == ".." {
		if absolute, err := filepath.Abs(path); err == nil {
			return absolute
		}
	}
	return filepath.Clean(path)
}

// A Journal is the results so far of a run to a file, as JSONL. Results come in
// order, so its whole lines are all the state that there is, whenever it was cut
// off. The output is made from it at the end.
type Journal struct {
	output, dir string
	lock        *filelock.Lock
	records     *os.File // open for appending
	doneBytes   int64    // how much of records an earlier run wrote
	restarting  errgroup.Group
}

// OpenJournal takes the output's journal for this run alone, and changes none of it.
func OpenJournal(output string) (*Journal, error) {
	j := &Journal{output: output, dir: PartialDir(output)}
	// The folder is private because the output that it will replace may be.
	if err := os.Mkdir(j.dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("write %s: %w", output, errors.Unwrap(err))
	}
	var err error
	if j.lock, err = filelock.Take(j.path(lockName)); errors.Is(err, filelock.ErrHeld) {
		return nil, fmt.Errorf("another run is writing %s", output)
	} else if err != nil {
		return nil, err
	}
	if err := j.openRecords(); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

func (j *Journal) openRecords() (err error) {
	j.records, err = os.OpenFile(j.path(recordsName), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	return err
}

func (j *Journal) path(name string) string { return filepath.Join(j.dir, name) }

// Begin gives the journal to the run with an identity, and returns how many records
// it resumes after. Without resume, earlier results are set aside in the file that it
// names. A fresh start asks for the identity, which is slow, while the run goes on.
func (j *Journal) Begin(identify func() Identity, resume bool) (resumed int64, setAside string, err error) {
	identify = sync.OnceValue(withBuild(identify))
	if resume {
		resumed, err = j.resume(identify())
	} else {
		setAside, err = j.setAside()
	}
	if err == nil && resumed == 0 {
		j.restarting.Go(func() error { return j.restart(identify()) })
	}
	return resumed, setAside, err
}

// Wait returns once the journal has its run's identity.
func (j *Journal) Wait() error { return j.restarting.Wait() }

// Write appends results.
func (j *Journal) Write(p []byte) (int, error) {
	if err := j.Wait(); err != nil {
		return 0, err
	}
	return j.records.Write(p)
}

// restart empties the journal, before giving it to the run with this identity.
func (j *Journal) restart(id Identity) error {
	if err := j.truncate(0); err != nil {
		return err
	}
	return atomicfile.Write(j.path(identityName), func(w io.Writer) error { return json.NewEncoder(w).Encode(id) })
}

// savedIdentity returns that of the run which wrote the records, or nil if it is lost.
func (j *Journal) savedIdentity() Identity {
	var id Identity
	if saved, err := os.ReadFile(j.path(identityName)); err != nil || json.Unmarshal(saved, &id) != nil {
		return nil
	}
	return id
}

// truncate goes by name, as Windows cannot shorten a file that is open for appending.
func (j *Journal) truncate(size int64) error {
	if err := os.Truncate(j.records.Name(), size); err != nil {
		return err
	}
	return j.records.Sync()
}

// resume keeps the journal's whole records and returns their number.
func (j *Journal) resume(id Identity) (int64, error) {
	if err := j.takeBack(id); err != nil {
		return 0, err
	}
	count, size, err := wholeLines(j.records)
	if err != nil || count == 0 {
		return 0, err
	}
	earlier := j.savedIdentity()
	if earlier == nil {
		return 0, j.refuse(fmt.Errorf("%s cannot be read", j.path(identityName)))
	}
	var changed []string
	for name, value := range id {
		if earlier[name] != value {
			changed = append(changed, name)
		}
	}
	if slices.Contains(changed, buildKey) {
		changed = []string{buildKey} // it is also part of a model's fingerprint
	}
	if len(changed) > 0 {
		slices.Sort(changed)
		for i, key := range changed {
			changed[i] = strings.TrimPrefix(key, SettingPrefix)
		}
		return 0, j.refuse(&ChangedError{Settings: changed})
	}
	j.doneBytes = size
	return count, j.truncate(size)
}

// ErrCannotResume is the cause of the error from a job that is not the one whose
// results it was asked to go on from. Those results are kept.
var ErrCannotResume = errors.New("cannot resume")

// SettingPrefix starts a setting's key in an [Identity], as in journals already on disk.
const SettingPrefix = "--"

// A ChangedError says how a job differs from the unfinished one.
type ChangedError struct {
	// Settings has "the input", "the model", "the build of the program", or names such as "min-confidence".
	Settings []string
}

func (e *ChangedError) Error() string {
	return strings.Join(e.Settings, " and ") + " changed since the unfinished run"
}

func (j *Journal) refuse(reason error) error {
	return option.Errorf("Resume", "%w %s: %w", ErrCannotResume, j.output, reason)
}

// wholeLines returns the number and the size of the finished lines at the start of
// r. It stops at a NUL, which JSON never has but a power cut can leave.
func wholeLines(r io.Reader) (count, size int64, err error) {
	buffer := make([]byte, 1<<18)
	for offset := int64(0); ; {
		n, err := r.Read(buffer)
		block, _, damaged := bytes.Cut(buffer[:n], []byte{0})
		if last := bytes.LastIndexByte(block, '\n'); last >= 0 {
			count += int64(bytes.Count(block, []byte{'\n'}))
			size = offset + int64(last) + 1
		}
		offset += int64(n)
		if damaged || err == io.EOF {
			return count, size, nil
		}
		if err != nil {
			return 0, 0, err
		}
	}
}

// read streams the documents in the first size bytes of the journal. With its
// opinions, a record may be far larger than the input's limit.
func (j *Journal) read(size int64) iter.Seq2[graph.Document, error] {
	return data.ReadFrom(io.NewSectionReader(j.records, 0, size), j.records.Name(), data.ReadOptions{Format: data.JSONL, Trusted: true})
}

// Publish makes the output, and returns what its format had no place for. Plain
// JSONL is the journal itself, renamed.
func (j *Journal) Publish(ctx context.Context, format data.Format) (dropped string, err error) {
	defer func() {
		if err == nil {
			j.removeSetAside()
		}
	}()
	if err := j.records.Sync(); err != nil {
		return "", err
	}
	// Ctrl-C also stops the program that feeds a pipe, which looks like the input's end.
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if format == data.JSONL && !textfile.IsCompressed(j.output) {
		return "", j.rename()
	}
	info, err := j.records.Stat()
	if err != nil {
		return "", err
	}
	summary, err := data.WriteFile(j.output, format, untilDone(ctx, j.read(info.Size())))
	if err != nil {
		return "", err
	}
	return summary.Dropped, j.truncate(0)
}

func (j *Journal) rename() error {
	output := followLink(j.output)
	if old, err := os.Stat(output); err == nil {
		if err := j.records.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if err := j.records.Close(); err != nil {
		return err
	}
	return os.Rename(j.records.Name(), output)
}

// untilDone ends docs with ctx's error once it has one.
func untilDone(ctx context.Context, docs iter.Seq2[graph.Document, error]) iter.Seq2[graph.Document, error] {
	return func(yield func(graph.Document, error) bool) {
		for doc, err := range docs {
			if ctx.Err() != nil {
				yield(graph.Document{}, ctx.Err())
				return
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}

// Close gives up the journal, and reports whether it holds results. If it does not,
// it is removed. Errors are dropped: at worst they leave an empty journal behind.
func (j *Journal) Close() (kept bool) {
	_ = j.records.Close()
	if info, err := os.Stat(j.path(recordsName)); err == nil && info.Size() > 0 {
		j.lock.Release()
		return true
	}
	_ = os.Remove(j.path(recordsName))
	_ = os.Remove(j.path(identityName))
	j.lock.Remove()
	_ = os.Remove(j.dir)
	return false
}
