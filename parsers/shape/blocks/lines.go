package blocks

import (
	"fmt"
	"strings"

	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/text"
)

// Stretches returns the runs of lines that differ in Edited Lines.
func (p *Pair) Stretches() []align.Hunk {
	var hunks []align.Hunk
	joined := false
	for _, b := range p.Lines.Blocks() {
		if b.Kind != text.Same && !joined {
			hunks = append(hunks, align.Hunk{A: b.A, B: b.B})
		}
		if joined = b.Kind != text.Same; joined && b.Kind.InOld() {
			hunks[len(hunks)-1].ALen += b.N
		}
		if joined && b.Kind.InNew() {
			hunks[len(hunks)-1].BLen += b.N
		}
	}
	return hunks
}

// lineChanges returns one change for each stretch of lines that differ.
func (p *Pair) lineChanges() []doc.Change {
	var changes []doc.Change
	for _, h := range p.Stretches() {
		c := p.change(doc.OpChange)
		c.Before, c.After = Join(p.Lines.Before(), h.A, h.ALen), Join(p.Lines.After(), h.B, h.BLen)
		switch {
		case h.BLen == 0:
			addDetail(&c, "Removed: "+lineRange(h.A, h.ALen))
		case h.ALen == 0:
			addDetail(&c, "Added: "+lineRange(h.B, h.BLen))
		default:
			addDetail(&c, prose.Capital(lineRange(h.B, h.BLen)))
		}
		changes = append(changes, c)
	}
	if changes == nil {
		c := p.change(doc.OpChange)
		addDetail(&c, OnlyEndings)
		return []doc.Change{c}
	}
	return changes
}

// OnlyEndings explains Edited Lines that have no Stretches.
const OnlyEndings = "Only the line endings changed."

func lineRange(from, n int) string {
	if n == 1 {
		return fmt.Sprint("line ", from+1)
	}
	return fmt.Sprintf("lines %d-%d", from+1, from+n)
}

// Join returns n lines as one text.
func Join(d *text.Document, from, n int) string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = d.At(from + i)
	}
	return strings.Join(lines, "\n")
}
