package blocks

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/text"
)

// A Pair is a block in both versions. Old is nil if it was added, New if it was removed.
type Pair struct {
	Old, New *Block
	// Moved is set where a block arrived, Left on the trace of it where it was.
	// Such a trace has nothing but its two blocks.
	Moved, Left bool
	// Edited is set if the block is in both versions, and its own wording differs.
	Edited bool
	// Redrawn is set if its picture differs, by more than its text explains.
	Redrawn bool
	// Unsure is set if its pictures could not be compared.
	Unsure bool
	// Lines is the comparison of edited Lines.
	Lines *text.Diff
	// Facts are the Told props that differ.
	Facts []Fact
	// Remarks say which marks came and went, and Flags sum them up.
	Remarks, Flags []string
	Children       []*Pair
	// Columns is the alignment of a table's columns.
	Columns []Column
	// Differs is set if there is any change in the block or under it.
	Differs bool
}

// Block is the new block, or else the old.
func (p *Pair) Block() *Block { return cmp.Or(p.New, p.Old) }

// Both reports whether the block is in both versions.
func (p *Pair) Both() bool { return p.Old != nil && p.New != nil }

// Own reports whether the block itself changed, whatever its children did.
func (p *Pair) Own() bool {
	return !p.Both() || p.Moved || p.Left || p.Edited || p.Redrawn || len(p.Facts) > 0
}

// A Diff is the comparison of two documents. It is immutable.
type Diff struct {
	before, after *Document
	pairs         []*Pair
	byOld         map[*Block]*Pair
	changes       []doc.Change
	notes         []doc.Change
	unseen        []doc.Unseen
}

var _ doc.Comparison = (*Diff)(nil)

// Compare aligns two versions. Either may be nil, for a file that is added or removed.
func Compare(before, after *Document) *Diff {
	d := &Diff{before: before, after: after, byOld: map[*Block]*Pair{}}
	c := &comparer{Diff: d}
	c.same = before != nil && after != nil && (before == after || before.source.Data != nil && slices.Equal(before.source.Data, after.source.Data))
	d.pairs = c.list(before.Blocks(), after.Blocks())
	c.flagUntracked()
	for _, p := range d.pairs {
		d.changes = p.appendChanges(d.changes, none)
	}
	if !c.same {
		c.sumUp()
	}
	return d
}

// Before returns the old version, or nil.
func (d *Diff) Before() *Document { return d.before }

// After returns the new version, or nil.
func (d *Diff) After() *Document { return d.after }

// Pairs covers every block of both versions, in reading order. The caller must not change it.
func (d *Diff) Pairs() []*Pair { return d.pairs }

type comparer struct {
	*Diff
	// same is set if the two versions are one file.
	same  bool
	found findings
	// renumbered is set once a change has been met that shifts later list numbers.
	renumbered bool
	// reworded are the paragraphs whose wording changed with no tracked change to show it.
	reworded []*Pair
	tracks   bool
	// inEdited is set among the children of an edited paragraph.
	inEdited bool
}

func (c *comparer) list(a, b []*Block) []*Pair {
	if c.same {
		pairs := make([]*Pair, len(a))
		for i := range a {
			pairs[i] = &Pair{Old: a[i], New: b[i], Children: c.list(a[i].Children, b[i].Children)}
			c.byOld[a[i]] = pairs[i]
			if a[i].Kind == Table {
				for column := range Width(a[i].Children) {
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
	pairs := make([]*Pair, len(links))
	for i, l := range links {
		pairs[i] = c.pair(at(a, l.old), at(b, l.new), l, c.children)
	}
	return pairs
}

func at(list []*Block, i int) *Block {
	if i == none {
		return nil
	}
	return list[i]
}

func childrenOf(b *Block) []*Block {
	if b == nil {
		return nil
	}
	return b.Children
}

func (c *comparer) children(p *Pair) []*Pair {
	if p.Block().Kind == Table {
		return c.table(p)
	}
	return c.list(childrenOf(p.Old), childrenOf(p.New))
}

func (c *comparer) pair(x, y *Block, l link, children func(*Pair) []*Pair) *Pair {
	p := &Pair{Old: x, New: y, Moved: l.moved, Left: l.left}
	if p.Left {
		p.Differs = true
		x.walk(func(b *Block) bool { c.renumbered = c.renumbered || b.Number != ""; return true })
		return p
	}
	if x != nil {
		c.byOld[x] = p
	}
	p.Edited = p.Both() && !sameWording(x, y)
	if p.Edited && y.Kind == Lines {
		p.Lines = text.Compare(text.Of(x.Text), text.Of(y.Text))
	}
	if p.Block().Kind == Paragraph && (p.Edited || !p.Both()) {
		c.marks(p)
	}
	c.numbers(p)
	outer := c.inEdited
	c.inEdited = p.Edited && p.New.Kind == Paragraph
	p.Children = children(p)
	c.inEdited = outer
	if p.Both() {
		c.pictures(p)
	}
	c.props(p)
	p.Differs = p.Own() || slices.ContainsFunc(p.Children, func(child *Pair) bool { return child.Differs })
	return p
}

func (c *comparer) marks(p *Pair) {
	p.Remarks, p.Flags = markChanges(p.Old, p.New)
	c.tracks = c.tracks || slices.Contains(p.Flags, FlagTracked)
	var originals [2]string
	for side, b := range [2]*Block{p.Old, p.New} {
		if b != nil {
			originals[side] = b.original()
		}
	}
	if originals[0] != originals[1] && !slices.Contains(p.Flags, FlagAccepted) && p.Block().Home().Unit != "comment" {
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
		p.Flags = append(p.Flags, FlagUntracked)
	}
}

// numbers reports a list number that changed, unless it only follows from an earlier change.
func (c *comparer) numbers(p *Pair) {
	switch {
	case !p.Both() || p.Moved:
		c.renumbered = c.renumbered || p.Block().Number != ""
	case p.Old.Number != p.New.Number:
		if !c.renumbered || p.Old.Number == "" || p.New.Number == "" || p.Old.Indent != p.New.Indent {
			p.Facts = append(p.Facts, Fact{Name: PropListNumber, Old: p.Old.Number, New: p.New.Number, Op: opOf(p.Old.Number != "", p.New.Number != "")})
		}
		c.renumbered = true
	}
}

func opOf(inOld, inNew bool) doc.Op {
	switch {
	case !inOld:
		return doc.OpAdd
	case !inNew:
		return doc.OpRemove
	}
	return doc.OpChange
}

func (c *comparer) pictures(p *Pair) {
	x, y := p.Old.Picture, p.New.Picture
	if x == nil || y == nil {
		p.Redrawn = x != y
		return
	}
	sumX, sumY := x.Sum, y.Sum
	if p.New.Kind == Lines && !p.Old.Scanned() && !p.New.Scanned() && p.reworded() {
		sumX, sumY = x.Backdrop, y.Backdrop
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
		c.found.add(Opaque, "a picture could not be compared: "+err.Error(), "", p.New)
	}
	p.Redrawn, p.Unsure = err == nil && old != now, err != nil
}

// reworded reports whether a page's text differs, or that of its form or comments.
func (p *Pair) reworded() bool {
	return p.Edited || slices.ContainsFunc(p.Children, func(child *Pair) bool { return child.Differs })
}
