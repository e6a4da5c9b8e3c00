package text

import "docket/parsers/align"

const (
	// pairingBudget is how many pairs of lines one comparison may score.
	pairingBudget = 2 << 20
	// A hunk of up to smallHunk pairs is scored even when the budget is spent.
	smallHunk = 16
	// maxScoredLines is the size of a hunk past which it is a rewrite, paired by place.
	maxScoredLines = 40_000
	// alike is the share of their words that two lines must have in common.
	alike = 0.35
)

// A pairer builds the blocks of a diff, deciding which old line became which new one.
type pairer struct {
	before, after *Document
	blocks        []Block
	// a and b are the next lines to place.
	a, b     int
	budget   int
	sketches []align.Sketch
}

func (p *pairer) add(kind Kind, n int) {
	if n == 0 {
		return
	}
	if last := len(p.blocks) - 1; last >= 0 && p.blocks[last].Kind == kind {
		p.blocks[last].N += n
	} else {
		p.blocks = append(p.blocks, Block{kind, p.a, p.b, n})
	}
	if kind.InOld() {
		p.a += n
	}
	if kind.InNew() {
		p.b += n
	}
}

func (p *pairer) addHunk(h align.Hunk) {
	for _, pair := range p.similar(h) {
		p.replaceUpTo(h.A+pair[0], h.B+pair[1])
		p.add(Edited, 1)
	}
	p.replaceUpTo(h.A+h.ALen, h.B+h.BLen)
}

func (p *pairer) replaceUpTo(a, b int) {
	p.add(Replaced, min(a-p.a, b-p.b))
	p.add(Removed, a-p.a)
	p.add(Added, b-p.b)
}

// similar returns the lines of a hunk that resemble each other.
func (p *pairer) similar(h align.Hunk) [][2]int {
	if h.ALen == 0 || h.BLen == 0 || h.ALen+h.BLen > maxScoredLines || p.budget <= 0 && h.ALen*h.BLen > smallHunk {
		return nil
	}
	p.sketches = p.sketches[:0]
	for i := range h.ALen {
		p.sketches = append(p.sketches, align.SketchOf(p.before.At(h.A+i)))
	}
	for j := range h.BLen {
		p.sketches = append(p.sketches, align.SketchOf(p.after.At(h.B+j)))
	}
	return align.Pair(h.ALen, h.BLen, func(i, j int) float64 {
		p.budget--
		return p.sketches[i].Likeness(&p.sketches[h.ALen+j]) - alike
	})
}
