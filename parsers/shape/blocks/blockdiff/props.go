package blockdiff

import (
	"slices"

	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

func propsOf(b *blocks.Block) []blocks.Prop {
	if b == nil {
		return nil
	}
	return b.Props
}

// props sorts the differences other than wording into PropChanges and findings. The
// look of a block that was added or removed is not reported.
func (c *comparer) props(p *Pair) {
	facts := differences(propsOf(p.Old), propsOf(p.New))
	explained := p.Edited || p.PictureChanged || c.inEdited && p.Block().Kind != blocks.Paragraph || slices.ContainsFunc(facts, func(f PropChange) bool { return f.class == blocks.Reported }) ||
		slices.ContainsFunc(p.Children, func(child *Pair) bool { return child.Block().Kind != blocks.Paragraph && !child.Both() })
	for _, f := range facts {
		switch {
		case f.class == blocks.Reported:
			p.PropChanges = append(p.PropChanges, f)
		case f.class == blocks.Opaque:
			c.found.add(blocks.Opaque, f.Name, f.Op, p.Block())
		case f.class == blocks.Minor && p.Both() && !explained:
			c.found.add(blocks.Opaque, f.Name, doc.OpChange, p.New)
		case f.class != blocks.Minor && p.Both():
			c.found.add(f.class, f.Name, doc.OpChange, p.New)
		}
	}
	if p.Both() && len(p.Old.Runs) > 0 && len(p.New.Runs) > 0 {
		c.looks(p)
	}
}

// looks finds formatting that differs by more than the change of text explains.
// New words are expected to look like some of the old ones.
func (c *comparer) looks(p *Pair) {
	x, y := p.Old, p.New
	report := func(a, b blocks.Run) {
		for _, f := range differences(a.Look, b.Look) {
			if f.class == blocks.Format {
				c.found.add(blocks.Format, f.Name, doc.OpChange, y)
			} else if f.class == blocks.Opaque || !p.Edited {
				c.found.add(blocks.Opaque, f.Name, doc.OpChange, y)
			}
		}
	}
	i, j := 0, 0
	for _, h := range append(align.WordHunks(x.Text, y.Text), align.Hunk{A: len(x.Text), B: len(y.Text)}) {
		for i < h.A {
			a, b := x.RunAt(i), y.RunAt(j)
			report(a, b)
			n := min(a.End-i, b.End-j, h.A-i)
			i, j = i+n, j+n
		}
		for j < h.B+h.BLen {
			b := y.RunAt(j)
			if !slices.ContainsFunc(x.Runs, func(a blocks.Run) bool { return slices.Equal(a.Look, b.Look) }) {
				report(x.RunAt(min(i, len(x.Text)-1)), b)
			}
			j = min(b.End, h.B+h.BLen)
		}
		i = h.A + h.ALen
	}
}
