package blockview

import (
	"slices"
	"strconv"

	"docket/diffview/textview"
	"docket/parsers/align"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/text"
)

type kind uint8

const (
	paragraphItem kind = iota
	captionItem
	lineItem
	rowItem
	pictureItem
	noteItem
)

// A state is what happened to an item.
type state uint8

const (
	same state = iota
	edited
	added
	removed
	moved
)

// An item is the smallest thing that can be folded, or put in a range.
type item struct {
	kind  kind
	state state
	pair  *blockdiff.Pair
	// parent is the item that this one hangs from, or none. depth counts the asides around it.
	parent, depth int
	// line is a lineItem's number in each version, from 0, and stretch the changed lines that it is among.
	line    [2]int
	stretch *stretch
	table   *blockdiff.Pair
	note    note
	// anchor is set for what stays in view although it is the same, as the caption of a changed picture.
	anchor bool
}

// A stretch is a run of lines that differ, whose words are compared across line breaks.
type stretch struct {
	align.Hunk
	words *[2][][]align.Span
}

// on reports whether the item is in a version.
func (it *item) on(s side) bool {
	if it.kind == lineItem {
		return it.line[s] != none
	}
	return blockOn(it.pair, s) != nil
}

// place is where the item can be cited in a version; the zero Place if it is not there.
func (it *item) place(s side) blocks.Place {
	if b := blockOn(it.pair, s); b != nil && (!it.pair.MovedAway || s == oldSide) {
		return b.Extent()
	}
	return blocks.Place{}
}

func (it *item) heading() bool { return it.kind == paragraphItem && it.pair.Block().Heading > 0 }

// section reports whether the item starts a page or a cell.
func (it *item) section() bool {
	return it.kind == captionItem && it.parent == none && it.pair.Block().Kind == blocks.Lines
}

// A scope is where in the tree items are being added.
type scope struct {
	parent, depth int
	// covered is set within a block that was added or removed, which is one change.
	covered bool
}

func flatten(d *blockdiff.Diff, source bool) *content {
	c := &content{diff: d, source: source, painters: map[*blocks.Block]*textview.Painter{}, pictures: map[*blockdiff.Pair]loaded{}}
	c.items = make([]item, 0, len(d.Pairs()))
	for _, p := range d.Pairs() {
		c.addPair(p, scope{parent: none})
	}
	highest := 0
	for i := range c.items {
		highest = max(highest, c.items[i].number(oldSide), c.items[i].number(newSide))
	}
	c.digits = len(strconv.Itoa(highest))
	if slices.ContainsFunc(c.items, func(it item) bool { return it.kind == paragraphItem && it.pair.Block().Place.N > 0 }) {
		c.sign, c.digits = "¶", c.digits+1
	}
	return c
}

// number is what stands in the gutter: a paragraph's place or a line's, or 0.
func (it *item) number(s side) int {
	switch {
	case !it.on(s):
		return 0
	case it.kind == lineItem:
		return it.line[s] + 1
	case it.kind == paragraphItem:
		return blockOn(it.pair, s).Place.N
	}
	return 0
}

func (c *content) add(it item, in scope, stop bool) int {
	it.parent, it.depth = in.parent, in.depth
	if stop && !in.covered {
		c.stops = append(c.stops, len(c.items))
	}
	c.items = append(c.items, it)
	return len(c.items) - 1
}

func stateOf(p *blockdiff.Pair, differs bool) state {
	switch {
	case p.Old == nil:
		return added
	case p.New == nil:
		return removed
	case differs:
		return edited
	case p.Moved:
		return moved
	}
	return same
}

func (c *content) addPair(p *blockdiff.Pair, in scope) {
	b := p.Block()
	if p.MovedAway {
		c.add(item{kind: noteItem, state: moved, pair: p, note: movedAwayNote(p)}, in, false)
		return
	}
	if b.Place.Part != "" { // Each output has a caption, so all of them together need none.
		for _, child := range p.Children {
			c.addPair(child, in)
		}
		return
	}
	if in.parent != none && b.Kind != blocks.Paragraph {
		in.depth++
	}
	notes := append(notesOf(p), columnNotes(p)...)
	head := item{kind: captionItem, pair: p, state: stateOf(p, p.Both() && p.Old.Title != p.New.Title && p.ChangedItself()), anchor: p.ChangedItself()}
	if b.Kind == blocks.Paragraph {
		head.kind, head.state = paragraphItem, stateOf(p, p.Edited)
	}
	in.parent = c.add(head, in, !p.Both() || p.Moved || len(notes) > 0 || p.Edited && b.Kind == blocks.Paragraph)
	in.covered = in.covered || !p.Both()
	c.addNotes(p, notes, in)
	if b.Picture != nil && (b.Kind == blocks.Figure || b.Scanned()) || p.PictureChanged {
		c.add(item{kind: pictureItem, pair: p, state: stateOf(p, p.PictureChanged)}, in, false)
	}
	switch b.Kind {
	case blocks.Lines:
		c.addLines(p, in)
	case blocks.Table:
		c.addRows(p, in)
		return
	}
	for _, child := range p.Children {
		c.addPair(child, in)
	}
}

func (c *content) addNotes(p *blockdiff.Pair, notes []note, in scope) {
	for _, n := range notes {
		c.add(item{kind: noteItem, state: edited, pair: p, note: n}, in, false)
	}
}

func (c *content) addLines(p *blockdiff.Pair, in scope) {
	if p.Lines == nil {
		if p.Block().Text == "" {
			return
		}
		for i := range text.Of(p.Block().Text).Len() {
			it := item{kind: lineItem, pair: p, line: [2]int{i, i}}
			if p.Old == nil {
				it.state, it.line[oldSide] = added, none
			} else if p.New == nil {
				it.state, it.line[newSide] = removed, none
			}
			c.add(it, in, false)
		}
		return
	}
	stretches := p.LineHunks()
	var current *stretch
	for _, run := range p.Lines.Blocks() {
		starts := run.Kind != text.Same && current == nil
		if starts {
			current, stretches = &stretch{Hunk: stretches[0]}, stretches[1:]
		} else if run.Kind == text.Same {
			current = nil
		}
		for i := range run.N {
			it := item{kind: lineItem, pair: p, line: [2]int{run.A + i, run.B + i}, stretch: current}
			switch run.Kind {
			case text.Same:
			case text.Added:
				it.state, it.line[oldSide] = added, none
			case text.Removed:
				it.state, it.line[newSide] = removed, none
			default:
				it.state = edited
			}
			c.add(it, in, starts && i == 0)
		}
	}
}

// addRows adds each row of a table, and under it what its cells hold besides text.
func (c *content) addRows(table *blockdiff.Pair, in scope) {
	for _, row := range table.Children {
		if row.MovedAway {
			c.addPair(row, in)
			continue
		}
		reworded, stop := false, row.ChangedItself()
		for _, cell := range row.Children {
			differs := !cell.Both() || slices.ContainsFunc(cell.Children, func(p *blockdiff.Pair) bool { return !p.Both() || p.Edited || p.Moved })
			reworded = reworded || differs
			stop = stop || !wholeColumn(table, cell) && (differs || len(cell.PropChanges) > 0 ||
				slices.ContainsFunc(cell.Children, func(p *blockdiff.Pair) bool { return p.Block().Kind == blocks.Paragraph && p.ChangedItself() }))
		}
		under := in
		under.parent = c.add(item{kind: rowItem, pair: row, table: table, state: stateOf(row, reworded), anchor: stop}, in, stop)
		under.covered = in.covered || !row.Both()
		c.addNotes(row, notesOf(row), under)
		for _, cell := range row.Children {
			c.addNotes(cell, notesOf(cell), under)
			for _, p := range cell.Children {
				if p.Block().Kind != blocks.Paragraph {
					c.addPair(p, under)
					continue
				}
				c.addNotes(p, notesOf(p), under)
				for _, child := range p.Children {
					c.addPair(child, under)
				}
			}
		}
	}
}

// wholeColumn reports whether a cell was added or removed with its column.
func wholeColumn(table, cell *blockdiff.Pair) bool {
	return !cell.Both() && slices.ContainsFunc(table.Columns, func(c blockdiff.Column) bool {
		return cell.Old == nil && c.Old == none && c.New == cell.New.Column || cell.New == nil && c.New == none && c.Old == cell.Old.Column
	})
}
