package docxedit

import (
	"cmp"
	"slices"
	"strconv"

	"docket/parsers/doc"
	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// A carrier turns our changes into operations on their version. Each names a block by its path there,
// as that version was opened, and copies from the block at a path in ours.
type carrier struct {
	*edit
	theirs *version
	// fates says what they did with each block of the base, did which changes they made to it, and arrivals what they put in each slot.
	fates    map[*blocks.Block]*blockdiff.Pair
	did      map[deed]bool
	arrivals map[slot][]*blocks.Block
	paths    map[*blocks.Block]string
	source   *source
	// removed are the blocks of theirs that the operations delete, and filled those that they put something in.
	removed, filled map[*blocks.Block]bool
	list            []ops.Op
	clashes         []doc.Clash
}

type deed struct {
	kind ops.Kind
	to   *blocks.Block
}

// A slot is the room after a block of the base or, if after is nil, at the start of its parent.
type slot struct{ parent, after *blocks.Block }

func (e *edit) Carry(keep []bool, other ops.Diff) ([]ops.Op, []doc.Clash) {
	changes := slices.DeleteFunc(slices.Clone(e.changes), func(c change) bool { return !keep[e.stepOf[c.step()]] })
	if len(changes) == 0 {
		return nil, nil
	}
	c := e.carrier(other.Comparison.(*blockdiff.Diff))
	arriving := map[slot][]change{}
	var slots []slot
	for _, ch := range changes {
		switch {
		case c.tableClash(ch):
		case ch.kind == ops.Write:
			c.write(ch)
		case ch.kind == ops.Format:
			c.format(ch)
		case ch.kind != ops.Delete:
			at := slotOf(ch)
			if arriving[at] == nil {
				slots = append(slots, at)
			}
			arriving[at] = append(arriving[at], ch)
		}
	}
	for _, at := range slots {
		c.arrive(at, arriving[at])
	}
	for _, ch := range changes {
		if ch.kind == ops.Delete {
			c.remove(ch)
		}
	}
	return c.list, slices.Compact(c.clashes)
}

func (e *edit) carrier(other *blockdiff.Diff) *carrier {
	c := &carrier{
		edit: e, theirs: e.old, fates: map[*blocks.Block]*blockdiff.Pair{}, did: map[deed]bool{}, arrivals: map[slot][]*blocks.Block{},
		paths: map[*blocks.Block]string{}, removed: map[*blocks.Block]bool{}, filled: map[*blocks.Block]bool{},
	}
	if other.After() != other.Before() {
		c.theirs = &version{doc: other.After()}
		made := comparison{old: e.old, next: c.theirs}
		made.list(other.Pairs(), nil, nil)
		for _, ch := range made.changes {
			c.did[deed{ch.kind, ch.Old}] = true
		}
	}
	c.index(nil, other.Pairs())
	c.name("", other.After().Blocks())
	c.name("", e.next.doc.Blocks())
	e.next.elem(nil)
	c.source = newSource(e.next.file)
	c.findTwins(e.pairs)
	return c
}

func (c *carrier) index(parent *blocks.Block, pairs []*blockdiff.Pair) {
	at := slot{parent: parent}
	for _, p := range pairs {
		switch {
		case p.MovedAway:
			continue
		case p.Block().Aside:
		case p.Old == nil || p.Moved:
			c.arrivals[at] = append(c.arrivals[at], p.New)
		default:
			at.after = p.Old
		}
		if p.Old != nil {
			c.fates[p.Old] = p
			c.index(p.Old, p.Children)
		}
	}
}

// name gives each block its path: its index, after those of the blocks around it.
func (c *carrier) name(path string, list []*blocks.Block) {
	for i, b := range list {
		c.paths[b] = path + "/" + strconv.Itoa(i)
		c.name(c.paths[b], b.Children)
	}
}

// findTwins tells the source which of our notes and text boxes they have too.
func (c *carrier) findTwins(pairs []*blockdiff.Pair) {
	for _, p := range pairs {
		if p.Both() && p.New.Kind == blocks.Group && c.now(p.Old) != nil {
			c.source.twins[c.next.elem(p.New)] = c.paths[c.now(p.Old)]
		}
		c.findTwins(p.Children)
	}
}

// now returns what a block of the base is in their version, or nil.
func (c *carrier) now(b *blocks.Block) *blocks.Block {
	if fate := c.fates[b]; fate != nil && fate.New != nil && c.theirs.elem(fate.New) != nil {
		return fate.New
	}
	return nil
}

func (c *carrier) op(kind ops.Kind, at, from *blocks.Block) ops.Op {
	op := ops.Op{Kind: kind, At: c.paths[at], Tracked: new(false)}
	if from != nil {
		op.Copy = &ops.Origin{Version: ops.Version{Data: c.next.doc.Source().Data, Doc: c.source}, Locator: c.paths[from]}
	}
	return op
}

func (c *carrier) clash(p *blockdiff.Pair, why string) {
	text := func(b *blocks.Block) string {
		if b == nil {
			return ""
		}
		return b.Content()
	}
	c.clashes = append(c.clashes, doc.Clash{Locator: cmp.Or(p.Old, p.New).Extent().String(), Why: why, Base: text(p.Old), Ours: text(p.New), Theirs: text(c.now(p.Old))})
}

// tableClash reports a change to a table's columns if they have changed its rows or columns, and a new row if they have changed its columns.
func (c *carrier) tableClash(ch change) bool {
	table := ch.reshapes
	if table == nil && ch.kind == ops.Insert && ch.New.Kind == blocks.Row {
		table = ch.parent
	}
	if table == nil || c.fates[table.Old] == nil {
		return false
	}
	fate := c.fates[table.Old]
	clashes := isReshaped(fate) || ch.reshapes != nil && slices.ContainsFunc(fate.Children, isRearranged)
	if clashes && (fate.New == nil || fate.New.Content() != table.New.Content()) {
		c.clash(table, "both changed the rows or columns of this table")
	}
	return clashes
}

func (c *carrier) write(ch change) {
	now := c.now(ch.Old)
	switch ours := c.next.elem(ch.New); {
	case now == nil:
		c.clash(ch.Pair, "the edit changes this paragraph, which has since been removed")
	case !c.did[deed{ops.Write, ch.Old}]:
		c.list = append(c.list, c.op(ops.Write, now, ch.New))
	case alike(ch.New, now) && wml.Spelling(content(ours)...) == wml.Spelling(content(c.theirs.elem(now))...) && !ch.PictureChanged && !objectsChanged(ch.Pair):
	case !c.onlyReworded(ch):
		c.clash(ch.Pair, "both changed this paragraph")
	case now.Current() == ch.New.Current():
	case c.fates[ch.Old].Edited:
		c.clash(ch.Pair, "both changed this paragraph")
	default:
		// They changed how it looks, and we what it says.
		if err := c.theirs.file.reword(c.theirs.elem(now).Clone(), ch.New.Current()); err != nil {
			c.clash(ch.Pair, err.Error())
		}
		op := c.op(ops.Write, now, nil)
		op.Text = ops.Texts{ch.New.Current()}
		c.list = append(c.list, op)
	}
}

func alike(a, b *blocks.Block) bool { return a.Text == b.Text && contentSum(a) == contentSum(b) }

// onlyReworded reports whether writing the new text in the base's paragraph gives all that we made of it.
func (c *carrier) onlyReworded(ch change) bool {
	if !ch.Edited || len(ch.Remarks)+len(ch.PropChanges) > 0 || objectsChanged(ch.Pair) {
		return false
	}
	written := c.old.elem(ch.Old).Clone()
	return c.old.file.reword(written, ch.New.Current()) == nil && looksOf(written) == looksOf(c.next.elem(ch.New))
}

// looksOf spells a paragraph's text with its formatting, however that is parted into runs.
func looksOf(p *wml.Elem) (spelled string) {
	last := ""
	for _, l := range p.Leaves() {
		if look := wml.Spelling(l.Parent.Child("rPr").List()...); look != last {
			spelled, last = spelled+"\x00"+look+"\x00", look
		}
		spelled += l.Text
	}
	return spelled
}

func (c *carrier) format(ch change) {
	switch now := c.now(ch.Old); {
	case now == nil:
		c.clash(ch.Pair, "the edit changes this "+ch.Old.What+", which has since been removed")
	case !c.did[deed{ops.Format, ch.Old}]:
		c.list = append(c.list, c.op(ops.Format, now, ch.New))
	case spellProperties(c.theirs.elem(now)) != spellProperties(c.next.elem(ch.New)):
		c.clash(ch.Pair, "both changed the formatting of this "+ch.Old.What)
	}
}

func (c *carrier) remove(ch change) {
	now := c.now(ch.Old)
	if now == nil {
		return
	}
	c.removed[now] = true
	switch parent := now.Parent(); {
	case c.fates[ch.Old].Differs:
		c.clash(ch.Pair, "the edit removes this "+ch.Old.What+", which has since been changed or moved")
	case parent != nil && parent.Kind != blocks.Table && !c.filled[parent] && !slices.ContainsFunc(parent.Children, func(b *blocks.Block) bool { return !c.removed[b] }):
		c.clash(ch.Pair, "the edit removes this "+ch.Old.What+", which other parts of the document now rely on")
	default:
		c.list = append(c.list, c.op(ops.Delete, now, nil))
	}
}
