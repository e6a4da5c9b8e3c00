package blockdiff

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/text"
)

var _ doc.Comparison = (*Diff)(nil)

// Compare aligns two versions. Either may be nil, for a file that is added or removed.
func Compare(before, after *blocks.Document) *Diff {
	d := &Diff{before: before, after: after, byOld: map[*blocks.Block]*Pair{}}
	c := &comparer{Diff: d, told: map[string]bool{}, lists: newLists()}
	c.same = before != nil && after != nil && (before == after || before.Source().Data != nil && slices.Equal(before.Source().Data, after.Source().Data))
	d.pairs = c.list(before.Blocks(), after.Blocks())
	c.flagUntracked()
	if !c.same {
		c.account()
	}
	for _, p := range d.pairs {
		d.changes = p.appendChanges(d.changes, none)
	}
	if !c.same {
		c.summarise()
	}
	return d
}

type comparer struct {
	*Diff
	// same is set if the two versions are one file.
	same  bool
	found findings
	lists lists
	// told has the values of the props whose change is put in words.
	told map[string]bool
	accounts
	// reworded are the paragraphs whose wording changed with no tracked change to show it.
	reworded []*Pair
	tracks   bool
	// inEdited is set among the children of an edited paragraph.
	inEdited bool
}

func (c *comparer) list(a, b []*blocks.Block) []*Pair {
	if c.same {
		pairs := make([]*Pair, len(a))
		for i := range a {
			pairs[i] = &Pair{Old: a[i], New: b[i], Children: c.list(a[i].Children, b[i].Children)}
			c.byOld[a[i]] = pairs[i]
			if a[i].Kind == blocks.Table {
				for column := range blocks.Width(a[i].Children) {
					pairs[i].Columns = append(pairs[i].Columns, Column{Old: column, New: column})
				}
			}
		}
		return pairs
	}
	if len(a)+len(b) == 0 {
		return nil
	}
	links := match(a, b)
	pairTwins(links, a, b)
	floats := func(l link) bool { return l.old != none && l.new != none && a[l.old].Spot != "" && b[l.new].Spot != "" }
	links = slices.DeleteFunc(links, func(l link) bool { return l.movedAway && floats(l) })
	pairs := make([]*Pair, len(links))
	for i, l := range links {
		l.moved = l.moved && !floats(l)
		pairs[i] = c.pair(at(a, l.old), at(b, l.new), l, c.children)
	}
	return pairs
}

// pairTwins compares a copy that only one version has with what its twin is in the other.
func pairTwins(links []link, a, b []*blocks.Block) {
	for i, l := range links {
		x, y := at(a, l.old), at(b, l.new)
		if x != nil && y != nil || cmp.Or(x, y).Twin == nil {
			continue
		}
		for _, twin := range links {
			switch {
			case twin.old == none || twin.new == none:
			case x == nil && b[twin.new] == y.Twin:
				links[i].old = twin.old
			case y == nil && a[twin.old] == x.Twin:
				links[i].new = twin.new
			}
		}
	}
}

func (c *comparer) children(p *Pair) []*Pair {
	if p.Block().Kind == blocks.Table {
		return c.table(p)
	}
	return c.list(childrenOf(p.Old), childrenOf(p.New))
}

func (c *comparer) pair(x, y *blocks.Block, l link, children func(*Pair) []*Pair) *Pair {
	p := &Pair{Old: x, New: y, Moved: l.moved, MovedAway: l.movedAway}
	if p.MovedAway {
		p.Differs = true
		x.Walk(func(b *blocks.Block) bool { c.lists.pass(oldSide, b); return true })
		return p
	}
	if x != nil && c.byOld[x] == nil {
		c.byOld[x] = p
	}
	p.Edited = p.Both() && !sameWording(x, y)
	if p.Edited && y.Kind == blocks.Lines {
		p.Lines = text.Compare(text.Of(x.Text), text.Of(y.Text))
	}
	if p.Block().Kind == blocks.Paragraph && (p.Edited || !p.Both()) {
		c.marks(p)
	}
	c.lists.compare(p)
	outer := c.inEdited
	c.inEdited = p.Edited && p.New.Kind == blocks.Paragraph
	p.Children = children(p)
	c.inEdited = outer
	if p.Both() {
		c.pictures(p)
	}
	c.props(p)
	p.Differs = p.ChangedItself() || slices.ContainsFunc(p.Children, func(child *Pair) bool { return child.Differs })
	return p
}

func (c *comparer) marks(p *Pair) {
	p.Remarks, p.Flags = markChanges(p.Old, p.New)
	if p.Both() {
		p.remarkOnFields()
		p.remarkOnSpaces()
	}
	c.tracks = c.tracks || slices.Contains(p.Flags, blocks.FlagTracked)
	var originals [2]string
	for side, b := range [2]*blocks.Block{p.Old, p.New} {
		if b != nil {
			originals[side] = b.Original()
		}
	}
	if originals[0] != originals[1] && !slices.Contains(p.Flags, blocks.FlagAccepted) && p.Block().Home().Unit != "comment" {
		c.reworded = append(c.reworded, p)
	}
}

// flagUntracked points out what someone who reads only the tracked changes would miss.
func (c *comparer) flagUntracked() {
	if !c.tracks || c.before == nil {
		return
	}
	for _, p := range c.reworded {
		p.Remarks = append(p.Remarks, "Not tracked, though other changes are.")
		p.Flags = append(p.Flags, blocks.FlagUntracked)
	}
}

func (c *comparer) pictures(p *Pair) {
	x, y := p.Old.Picture, p.New.Picture
	if x == nil || y == nil {
		p.PictureChanged = x != y
		return
	}
	sumX, sumY := x.Sum, y.Sum
	if p.New.Kind == blocks.Lines && !p.Old.Scanned() && !p.New.Scanned() && p.reworded() {
		sumX, sumY = x.SumWithoutText, y.SumWithoutText
	}
	var old string
	var oldErr error
	done := make(chan struct{})
	go func() {
		defer close(done)
		old, oldErr = sumX()
	}()
	now, err := sumY()
	<-done
	if err = cmp.Or(oldErr, err); err != nil {
		c.found.add(blocks.Opaque, "a picture could not be compared: "+err.Error(), "", p.New)
	}
	p.PictureChanged, p.PictureNotCompared = err == nil && old != now, err != nil
}

// table pairs the rows of a table and, by the alignment of its columns, their cells.
func (c *comparer) table(p *Pair) []*Pair {
	a, b := childrenOf(p.Old), childrenOf(p.New)
	rows, columns, displaced := alignTable(a, b)
	for _, l := range columns {
		if !l.movedAway {
			p.Columns = append(p.Columns, Column{l.old, l.new, l.moved})
		}
	}
	cells := func(row *Pair) []*Pair {
		var pairs []*Pair
		olds, news := byColumn(row.Old), byColumn(row.New)
		for _, column := range p.Columns {
			if x, y := olds[column.Old], news[column.New]; x != nil || y != nil {
				pairs = append(pairs, c.pair(x, y, link{moved: column.Moved && x != nil && y != nil}, c.children))
				pairs[len(pairs)-1].flagDisplaced(displaced[y])
			}
		}
		return pairs
	}
	pairs := make([]*Pair, len(rows))
	for i, l := range rows {
		pairs[i] = c.pair(at(a, l.old), at(b, l.new), l, cells)
	}
	return pairs
}
