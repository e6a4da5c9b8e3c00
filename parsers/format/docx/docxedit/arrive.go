package docxedit

import (
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// A derived Insert or Move has the path of a block in To, and in What some of these words for where it goes.
const (
	goesAfter  = "after "
	goesBefore = "before "
	// goesIn is at the end of the block, or of the body if there is no path.
	goesIn = "in "
	// goesOutside is past any content control around the block, and takesWrapper is with the one around what is put there.
	goesOutside  = "outside "
	takesWrapper = "wrapped "
)

// staying returns the nearest pair after a change's, or before it if step is -1, that the base has in that place. It may be nil.
func staying(ch change, step int) *blockdiff.Pair {
	for i := ch.index + step; i >= 0 && i < len(ch.list); i += step {
		if p := ch.list[i]; p.Old != nil && !p.Moved && !p.MovedAway && !p.Old.Aside {
			return p
		}
	}
	return nil
}

func slotOf(ch change) (at slot) {
	if ch.parent != nil {
		at.parent = ch.parent.Old
	}
	if p := staying(ch, -1); p != nil {
		at.after = p.Old
	}
	return at
}

func contents(list []*blocks.Block) string {
	texts := make([]string, len(list))
	for i, b := range list {
		texts[i] = b.Content()
	}
	return strings.Join(texts, "\n")
}

// arrive carries all that we added or moved to one slot.
func (c *carrier) arrive(at slot, changes []change) {
	ours := make([]*blocks.Block, len(changes))
	for i, ch := range changes {
		ours[i] = ch.New
	}
	rivals, first := c.arrivals[at], changes[0]
	clash := func(why string) {
		c.clashes = append(c.clashes, doc.Clash{Locator: first.New.Extent().String(), Why: why, Ours: contents(ours), Theirs: contents(rivals)})
	}
	usable := func(p *blockdiff.Pair) *blockdiff.Pair {
		if p == nil || c.now(p.Old) == nil || c.fates[p.Old].Moved {
			return nil
		}
		return p
	}
	before, after := usable(staying(first, -1)), usable(staying(first, 1))
	switch alone := staying(first, -1) == nil && staying(first, 1) == nil; {
	case slices.EqualFunc(ours, rivals, func(a, b *blocks.Block) bool { return a.Text == b.Text && a.Content() == b.Content() }):
	case len(rivals) > 0 && first.New.Kind != blocks.Row:
		clash("both added paragraphs here")
	case before == nil && after == nil && (!alone || at.parent != nil && c.now(at.parent) == nil):
		clash("the " + first.New.What + "s around the edit's new ones have since been removed or moved")
	case len(rivals) > 0:
		// New rows follow theirs.
		c.filled[c.now(at.parent)] = true
		for _, ch := range slices.Backward(changes) {
			c.put(ch, rivals[len(rivals)-1], goesAfter)
		}
	default:
		c.filled[c.now(at.parent)] = true
		c.between(changes, before, after, c.now(at.parent))
	}
}

// between puts blocks between two, either of which may be nil, so that each is in the content control that it has in our version.
func (c *carrier) between(changes []change, before, after *blockdiff.Pair, parent *blocks.Block) {
	shares := func(e *wml.Elem, p *blockdiff.Pair) bool {
		if p != nil && p.New == nil {
			return c.old.elem(p.Old).Parent.IsWrapper() == e.Parent.IsWrapper()
		}
		return p != nil && c.next.elem(p.New) != nil && c.next.elem(p.New).Parent == e.Parent
	}
	where := func(ch change, beside *blockdiff.Pair, side string) string {
		e := c.next.elem(ch.New)
		if shares(e, beside) {
			return side
		}
		arrives := func(b *wml.Elem) bool {
			return slices.ContainsFunc(changes, func(other change) bool { return c.next.elem(other.New) == b })
		}
		if e.Parent.IsWrapper() && !slices.ContainsFunc(e.Unwrapped().Find("p", "tbl", "tr", "tc"), func(b *wml.Elem) bool { return !arrives(b) }) {
			side += takesWrapper
		}
		return side + goesOutside
	}
	// Those up to split follow the block before. A mark between blocks, such as a bookmark's end, stays on its side of them.
	split := slices.IndexFunc(changes, func(ch change) bool {
		e := c.next.elem(ch.New)
		afterMark := e.Index() > 0 && e.Parent.Children[e.Index()-1].RangeKey() != ""
		return before == nil || shares(e, after) && (!shares(e, before) || afterMark)
	})
	if split < 0 {
		split = len(changes)
	}
	for _, ch := range slices.Backward(changes[:split]) {
		c.put(ch, c.now(before.Old), where(ch, before, goesAfter))
	}
	for _, ch := range changes[split:] {
		if after != nil {
			c.put(ch, c.now(after.Old), where(ch, after, goesBefore))
		} else {
			c.put(ch, parent, where(ch, nil, goesIn))
		}
	}
}

func (c *carrier) put(ch change, beside *blocks.Block, where string) {
	op := c.op(ops.Insert, nil, ch.New)
	if ch.kind == ops.Move {
		if c.now(ch.Old) == nil || c.fates[ch.Old].Moved {
			c.clash(ch.Pair, "the edit moves this "+ch.Old.What+", which has since been removed or moved")
			return
		}
		op = c.op(ops.Move, c.now(ch.Old), nil)
	}
	op.To, op.What = c.paths[beside], where
	c.list = append(c.list, op)
}
