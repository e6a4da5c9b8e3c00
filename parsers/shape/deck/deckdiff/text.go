package deckdiff

import (
	"slices"

	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/shape/deck"
)

const (
	whatFormatting = "formatting"
	whatLink       = "a link"
)

// A textComparer compares the text of one shape, and notices formatting and links
// that differ by more than the change of text explains. New text is expected to
// look like the text it replaces or stands next to.
type textComparer struct {
	// both is unset for a shape that is added or removed, whose look is not reported.
	both bool
	// known are the looks that the old shape has anywhere.
	known   map[doc.Sum]bool
	differs bool
	found   findings
}

func newTextComparer(old *deck.Shape, both bool) *textComparer {
	c := &textComparer{both: both, known: map[doc.Sum]bool{}}
	if len(old.Paragraphs) == 0 {
		c.known[doc.Sum{}] = true
	}
	c.learn(old.Paragraphs)
	if old.Table != nil {
		for _, look := range old.Table.Columns {
			c.known[look] = true
		}
		for _, row := range old.Table.Rows {
			c.known[row.Look] = true
			for _, cell := range row.Cells {
				c.known[cell.Look] = true
				c.learn(cell.Paragraphs)
			}
		}
	}
	return c
}

func (c *textComparer) learn(paragraphs []deck.Paragraph) {
	for _, p := range paragraphs {
		c.known[p.Look] = true
		for _, r := range p.Runs {
			c.known[r.Look] = true
		}
	}
}

func (c *textComparer) expect(same bool) {
	if c.both && !same {
		c.found.look(whatFormatting)
	}
}

func (c *textComparer) paragraphs(a, b []deck.Paragraph) []Pair {
	pairs := AlignParagraphs(a, b)
	differs := false
	for _, p := range pairs {
		switch {
		case p.Before == None:
			differs = true
			c.added(b[p.After])
		case p.After == None:
			differs = true
		default:
			x, y := a[p.Before], b[p.After]
			differs = differs || !x.Same(y)
			c.kept(x, y)
		}
	}
	if deck.AnyText(a) || deck.AnyText(b) {
		c.differs = c.differs || differs
	} else if len(a) > 0 && len(b) > 0 {
		c.expect(!differs)
	}
	return pairs
}

func (c *textComparer) added(p deck.Paragraph) {
	c.expect(c.known[p.Look])
	for _, r := range p.Runs {
		c.expect(c.known[r.Look])
		if r.Link != (doc.Sum{}) {
			c.found.addedLink()
		}
	}
}

func (c *textComparer) kept(a, b deck.Paragraph) {
	if a.Text == "" && b.Text != "" {
		c.added(b)
		return
	}
	c.expect(a.Look == b.Look && (a.Level == b.Level || a.Text != ""))
	if a.Text == b.Text {
		c.equalRuns(a.Runs, b.Runs)
		return
	}
	i, j := 0, 0
	for _, h := range align.WordHunks(a.Text, b.Text) {
		c.equalRuns(cutRuns(a.Runs, i, h.A), cutRuns(b.Runs, j, h.B))
		i, j = h.A+h.ALen, h.B+h.BLen
		models := cutRuns(a.Runs, h.A, i)
		if h.ALen == 0 {
			models = cutRuns(a.Runs, h.A-1, i+1)
		}
		for _, r := range cutRuns(b.Runs, h.B, j) {
			c.expect(slices.ContainsFunc(models, func(m deck.Run) bool { return m.Look == r.Look }))
			if !slices.ContainsFunc(models, func(m deck.Run) bool { return m.Link == r.Link }) {
				c.found.changedLink()
			}
		}
	}
	c.equalRuns(cutRuns(a.Runs, i, len(a.Text)), cutRuns(b.Runs, j, len(b.Text)))
}

// equalRuns checks the runs of two equal texts, wherever each is split.
func (c *textComparer) equalRuns(a, b []deck.Run) {
	for i, j, startA, startB := 0, 0, 0, 0; i < len(a) && j < len(b); {
		c.expect(a[i].Look == b[j].Look)
		if a[i].Link != b[j].Link {
			c.found.changedLink()
		}
		endA, endB := startA+a[i].Len, startB+b[j].Len
		if endA <= endB {
			i, startA = i+1, endA
		}
		if endB <= endA {
			j, startB = j+1, endB
		}
	}
}

// cutRuns returns the runs over the bytes from one offset up to another.
func cutRuns(runs []deck.Run, from, to int) []deck.Run {
	var cut []deck.Run
	start := 0
	for _, r := range runs {
		if start >= to {
			break
		}
		end := start + r.Len
		r.Len = min(end, to) - max(start, from)
		if r.Len > 0 {
			cut = append(cut, r)
		}
		start = end
	}
	return cut
}
