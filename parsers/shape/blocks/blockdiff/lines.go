package blockdiff

import (
	"strings"

	"docket/parsers/align"
	"docket/parsers/shape/text"
)

// LineHunks returns the runs of lines that differ in Edited Lines.
func (p *Pair) LineHunks() []align.Hunk {
	var hunks []align.Hunk
	joined := false
	for _, b := range p.Lines.Blocks() {
		if b.Kind != text.Same && !joined {
			hunks = append(hunks, align.Hunk{A: b.A, B: b.B})
		}
		joined = b.Kind != text.Same
		if joined && b.Kind.InOld() {
			hunks[len(hunks)-1].ALen += b.N
		}
		if joined && b.Kind.InNew() {
			hunks[len(hunks)-1].BLen += b.N
		}
	}
	return hunks
}

// Join returns n lines as one text.
func Join(d *text.Document, from, n int) string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = d.At(from + i)
	}
	return strings.Join(lines, "\n")
}
