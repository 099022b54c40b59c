// Package checksum tells whether bytes have changed, at about the speed of memory.
//
// A sum is a CRC-32C followed by an IEEE CRC-32. Processors have instructions for
// both, and together they have the 64 bits that a file's identity needs. They guard
// against accidents, and not against someone who means to forge a file.
package checksum

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
)

// Size is the length of a sum in bytes.
const Size = 8

// A Sum is the checksum of all that was written to it.
type Sum struct{ castagnoli, ieee uint32 }

// Of returns the sum of the parts, one after another.
func Of(parts ...[]byte) (s Sum) {
	for _, part := range parts {
		s.Add(part)
	}
	return s
}

// OfFile returns the sum of a file's content.
func OfFile(path string) (s Sum, err error) {
	file, err := os.Open(path)
	if err != nil {
		return s, err
	}
	_, err = io.Copy(&s, file)
	return s, errors.Join(err, file.Close())
}

// Short returns the CRC-32C alone, for where there are many sums to keep.
func Short(p []byte) uint32 { return crc32.Checksum(p, crc32.MakeTable(crc32.Castagnoli)) }

// Add extends the summed bytes by p.
func (s *Sum) Add(p []byte) {
	const chunkSize = 64 << 10 // stays in the processor's cache for the second CRC
	for chunk := range slices.Chunk(p, chunkSize) {
		s.castagnoli = crc32.Update(s.castagnoli, crc32.MakeTable(crc32.Castagnoli), chunk)
		s.ieee = crc32.Update(s.ieee, crc32.IEEETable, chunk)
	}
}

// Write is Add for an io.Writer. It never fails.
func (s *Sum) Write(p []byte) (int, error) {
	s.Add(p)
	return len(p), nil
}

// Bytes returns the sum as files store it.
func (s Sum) Bytes() []byte {
	return binary.BigEndian.AppendUint64(nil, uint64(s.castagnoli)<<32|uint64(s.ieee))
}

// String returns the sum in hexadecimal.
func (s Sum) String() string { return hex.EncodeToString(s.Bytes()) }
