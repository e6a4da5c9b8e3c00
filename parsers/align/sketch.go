package align

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// sketchBytes is how much of a text tells what it resembles.
const sketchBytes = 2048

// A Sketch is the set of a text's words, each hashed to one bit.
type Sketch struct {
	bits [8]uint64
	size int
}

// SketchOf sums up the start of a text.
func SketchOf(text string) Sketch {
	var s Sketch
	var word uint32
	flush := func() {
		if word != 0 {
			bit := word * 0x9e3779b1 >> 23
			s.bits[bit/64] |= 1 << (bit % 64)
			word = 0
		}
	}
	const firstUnspacedScript = 0xe00
	for _, r := range text[:min(len(text), sketchBytes)] {
		switch {
		case r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9':
			word = word*31 + uint32(r|0x20)
		case r >= utf8.RuneSelf && r < firstUnspacedScript && unicode.IsLetter(r):
			word = word*31 + uint32(r)
		case r <= ' ':
			flush()
		default:
			flush()
			word = uint32(r)
			flush()
		}
	}
	flush()
	for _, w := range s.bits {
		s.size += bits.OnesCount64(w)
	}
	return s
}

// Likeness is 1 for the same words and 0 for none in common.
func (s *Sketch) Likeness(other *Sketch) float64 {
	if s.size+other.size == 0 {
		return 1
	}
	common := 0
	for i := range s.bits {
		common += bits.OnesCount64(s.bits[i] & other.bits[i])
	}
	return float64(2*common) / float64(s.size+other.size)
}
