package ooxml

import (
	"github.com/zeebo/blake3"

	"docket/parsers/doc"
)

// PackedSum sums up a part as it is stored, without unpacking it. Parts with one
// sum are equal; others may be too.
func (p *Package) PackedSum(part string) (doc.Sum, bool) {
	f := p.files[key(part)]
	if f == nil {
		return doc.Sum{}, false
	}
	packed, ok := p.packed(part)
	sum := blake3.Sum256(packed)
	return doc.SumOf(string(sum[:]), string([]byte{byte(f.Method), byte(f.CRC32), byte(f.CRC32 >> 8), byte(f.CRC32 >> 16), byte(f.CRC32 >> 24)})), ok
}
