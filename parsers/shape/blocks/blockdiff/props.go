package blockdiff

import (
	"slices"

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
		case f.Name == blocks.PropTrackedFormat && f.Op == doc.OpRemove: // The note on formatting has it.
		case f.class == blocks.Reported:
			p.PropChanges = append(p.PropChanges, f)
			c.told[f.Old], c.told[f.New] = true, true
		case f.class == blocks.Opaque:
			c.found.add(blocks.Opaque, f.Name, f.Op, p.Block())
		case f.class == blocks.Minor && p.Both() && !explained:
			c.found.add(blocks.Opaque, f.Name, doc.OpChange, p.New)
		case f.class != blocks.Minor && p.Both():
			c.found.add(f.class, f.Name, doc.OpChange, p.New)
		}
	}
}
