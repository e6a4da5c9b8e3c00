package store

import (
	"encoding/hex"
	"io"
	"sync"

	"github.com/zeebo/blake3"
)

// A Hash is BLAKE3-256 in lower-case hex. The empty Hash stands for no file.
type Hash string

const hashDigits, shortDigits = 64, 12

// Short is the form of a hash that people are shown.
func (h Hash) Short() string { return string(h[:min(len(h), shortDigits)]) }

// Sum hashes bytes.
func Sum(data []byte) Hash {
	sum := blake3.Sum256(data)
	return Hash(hex.EncodeToString(sum[:]))
}

// pooledHasher is a hasher with its read buffer; both are too big to make for each small file.
type pooledHasher struct {
	hasher *blake3.Hasher
	buffer []byte
}

var hasherPool = sync.Pool{New: func() any { return &pooledHasher{blake3.New(), make([]byte, 128<<10)} }}

// SumReader hashes all that r gives, and returns how many bytes that was.
func SumReader(r io.Reader) (Hash, int64, error) {
	s := hasherPool.Get().(*pooledHasher)
	defer hasherPool.Put(s)
	s.hasher.Reset()
	// The wrapper hides a file's WriteTo, which would not use the buffer.
	size, err := io.CopyBuffer(s.hasher, struct{ io.Reader }{r}, s.buffer)
	if err != nil {
		return "", size, err
	}
	return Hash(hex.EncodeToString(s.hasher.Sum(nil))), size, nil
}
