package data

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"syscall"
)

// readSmallFile is readRecord for a file. Setting up an os.File takes more system
// calls than reading a sentence does, so one is used only after a failure, which it
// either puts in words or gets past.
func readSmallFile(buffer *bytes.Buffer, path string) ([]byte, error) {
	if handle, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0); err == nil {
		content, err := readRecord(buffer, systemReader(func(p []byte) (int, error) { return syscall.Read(handle, p) }))
		if _ = syscall.Close(handle); err == nil { // it was only read
			return content, nil
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := readRecord(buffer, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}

// A systemReader is the system's read as an io.Reader.
type systemReader func(p []byte) (int, error)

func (read systemReader) Read(p []byte) (int, error) {
	n, err := read(p)
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return max(n, 0), err
}
