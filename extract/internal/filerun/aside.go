package filerun

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"strings"
)

// A run that starts afresh moves an unfinished run's results to a file in the
// Journal's folder. The file is named for that run's identity, so each job has one.
const asidePrefix = "earlier-"

func (j *Journal) asidePath(id Identity) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", id)) // fmt sorts a map's keys
	return j.path(fmt.Sprintf("%s%x.jsonl", asidePrefix, digest[:8]))
}

// setAside keeps the journal's results, if it has any, and returns the file that
// has them. Of two runs of one job, the one that got further is kept.
func (j *Journal) setAside() (string, error) {
	records, err := j.records.Stat()
	if err != nil || records.Size() == 0 {
		return "", err
	}
	path := j.asidePath(j.savedIdentity())
	if kept, err := os.Stat(path); err == nil && kept.Size() >= records.Size() {
		return path, nil
	}
	return path, j.move(j.path(recordsName), path)
}

// takeBack makes the journal of the results that were set aside for a job, unless
// it has newer ones of that job which they do not contain.
func (j *Journal) takeBack(id Identity) error {
	path := j.asidePath(id)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if maps.Equal(j.savedIdentity(), id) {
		if contained, err := beginsWith(path, j.path(recordsName)); err != nil || !contained {
			return err
		}
	} else if _, err := j.setAside(); err != nil {
		return err
	}
	if err := j.restart(id); err != nil {
		return err
	}
	return j.move(path, j.path(recordsName))
}

// move renames a file to or from the records, which Windows cannot while they are open.
func (j *Journal) move(from, to string) error {
	if err := j.records.Close(); err != nil {
		return err
	}
	return errors.Join(os.Rename(from, to), j.openRecords())
}

// beginsWith reports whether a file starts with the whole of another.
func beginsWith(path, startPath string) (bool, error) {
	var readers [2]*bufio.Reader
	for i, name := range [...]string{path, startPath} {
		file, err := os.Open(name)
		if err != nil {
			return false, err
		}
		defer func() { _ = file.Close() }() // it was only read
		readers[i] = bufio.NewReader(file)
	}
	for {
		line, _ := readers[0].ReadBytes('\n') // a failure shows as a difference
		start, err := readers[1].ReadBytes('\n')
		if same := bytes.HasPrefix(line, start); !same || err == io.EOF {
			return same, nil
		}
		if err != nil {
			return false, err
		}
	}
}

// removeSetAside drops errors, which at worst leave the folder behind.
func (j *Journal) removeSetAside() {
	entries, _ := os.ReadDir(j.dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), asidePrefix) {
			_ = os.Remove(j.path(entry.Name()))
		}
	}
}
