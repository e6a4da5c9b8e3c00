package doc

import (
	"encoding/binary"

	"github.com/zeebo/blake3"
)

// A Sum is the fingerprint of some content. Sums are compared within one process,
// and never stored.
type Sum [32]byte

// SumOf returns the fingerprint of a list of strings. Where one ends and the next starts counts.
func SumOf(fields ...string) Sum {
	var all []byte
	for _, field := range fields {
		all = append(binary.AppendUvarint(all, uint64(len(field))), field...)
	}
	return blake3.Sum256(all)
}
