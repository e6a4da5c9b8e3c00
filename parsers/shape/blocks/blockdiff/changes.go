package blockdiff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// appendChanges adds the pair's changes. Unless cover is none, the block came or
// went with something larger, whose change has that index and holds its text.
func (p *Pair) appendChanges(changes []doc.Change, cover int) []doc.Change {
	if !p.Differs || p.MovedAway {
		return changes
	}
	b := p.Block()
	switch {
	case p.Both():
		changes = append(changes, p.edits()...)
	case cover != none && !b.Aside && b.Kind != blocks.Figure && b.Place.Part == "":
		p.explain(&changes[cover])
	default:
		cover, changes = len(changes), append(changes, p.addedOrRemoved())
	}
	if b.Kind == blocks.Table && p.Both() {
		return p.appendTable(changes)
	}
	for _, child := range p.Children {
		changes = child.appendChanges(changes, cover)
	}
	return changes
}

// change starts a change of the block, with its name and its place.
func (p *Pair) change(op doc.Op) doc.Change {
	b := p.Block()
	c := doc.Change{Op: op, What: b.What, Locator: b.Extent().String(), Flags: []string{}}
	switch home := b.HomeBlock(); {
	case b.Kind == blocks.Row:
		c.Detail = prose.Capital(b.RowName()) + "."
	case b.Kind == blocks.Paragraph && b.PlaceInTable() != "" && b == home:
		c.What, c.Detail = "cell", prose.Capital(b.PlaceInTable())+"."
	case b.Kind == blocks.Paragraph && home != nil && home.Kind == blocks.Group:
		c.What = home.What
	}
	for ; b != nil; b = b.Parent() {
		for _, flag := range []string{blocks.FlagHidden, blocks.FlagNoText} {
			if slices.Contains(b.Labels, flag) {
				addFlags(&c, flag)
			}
		}
	}
	return c
}

func addFlags(c *doc.Change, flags ...string) {
	for _, flag := range flags {
		if flag != "" && !slices.Contains(c.Flags, flag) {
			c.Flags = append(c.Flags, flag)
		}
	}
}

func addDetail(c *doc.Change, sentences ...string) {
	for _, s := range sentences {
		if !strings.HasSuffix(s, ".") {
			s += "."
		}
		c.Detail = strings.TrimPrefix(c.Detail+" "+s, " ")
	}
}

func (p *Pair) addedOrRemoved() doc.Change {
	c := p.change(opOf(p.Old != nil, p.New != nil))
	b := p.Block()
	content := b.ContentOf(func(child *blocks.Block) bool { return !child.Aside && child.Place.Part == "" })
	if b.Kind == blocks.Figure {
		content = b.Title
	}
	if p.New != nil {
		c.After = content
	} else {
		c.Before = content
	}
	switch {
	case b.Scanned():
		addDetail(&c, "The page has no text layer.")
	case b.Kind == blocks.Paragraph && b.Text == "":
		addDetail(&c, "The paragraph has no text.")
	}
	p.explain(&c)
	return c
}

// explain adds to a change what there is to say of a block that was added or removed.
func (p *Pair) explain(c *doc.Change) {
	addDetail(c, p.Remarks...)
	addFlags(c, p.Flags...)
	for _, f := range p.ShownPropChanges() {
		if value := cmp.Or(f.New, f.Old); value == blocks.On && f.Effect != "" {
			addDetail(c, f.Sentence())
		} else {
			addDetail(c, prose.Capital(f.Subject())+": "+value)
			if f.Effect != "" && p.New != nil {
				addDetail(c, f.Effect)
			}
		}
		addFlags(c, f.Flag)
	}
}

// ShownPropChanges returns those worth saying. Of a block that was added or removed, that is not
// what its text or its title already tells.
func (p *Pair) ShownPropChanges() []PropChange {
	return slices.DeleteFunc(slices.Clone(p.PropChanges), func(f PropChange) bool {
		return !p.Both() && (slices.Contains([]string{blocks.PropHeading, blocks.PropType, blocks.PropAuthor, blocks.PropMerge, blocks.PropShownOn}, f.Name)) ||
			f.Name == blocks.PropTrackedBreak && len(p.Remarks) > 0 && (!p.Both() || p.Block().Current() == "" || p.Block().Original() == "")
	})
}

// edits returns the changes of a block that is in both versions.
func (p *Pair) edits() []doc.Change {
	var changes []doc.Change
	if p.Moved && p.New.Kind != blocks.Cell {
		c := p.change(doc.OpMove)
		c.From, c.Before, c.After = p.Old.Extent().String(), p.Old.Summary(), p.New.Summary()
		changes = append(changes, c)
	}
	switch {
	case p.Lines != nil:
		changes = append(changes, p.lineChanges()...)
	case p.Edited:
		c := p.change(doc.OpChange)
		c.Before, c.After = p.Old.Current(), p.New.Current()
		addDetail(&c, p.Remarks...)
		addFlags(&c, p.Flags...)
		if c.Before == c.After && len(p.Remarks) == 0 {
			addDetail(&c, "Other words are marked as tracked, hidden or struck out.")
		}
		changes = append(changes, c)
	}
	if p.PictureChanged {
		c := p.change(doc.OpChange)
		if p.New.Kind == blocks.Figure {
			c.Before, c.After = p.Old.Title, p.New.Title
		}
		addDetail(&c, p.PictureSentence())
		changes = append(changes, c)
	}
	for _, f := range p.ShownPropChanges() {
		if f.summed {
			continue
		}
		c := p.change(f.Op)
		c.What, c.Before, c.After = f.Name, f.Old, f.New
		if f.Op == doc.OpRemove {
			c.Locator = p.Old.Extent().String()
		}
		if f.About != "" {
			addDetail(&c, "On "+prose.Quote(f.About))
		}
		if more := cmp.Or(f.Said, f.Effect); more != "" {
			addDetail(&c, more)
		}
		addFlags(&c, f.Flag)
		changes = append(changes, c)
	}
	return changes
}

// PictureSentence says in a sentence how a block whose picture changed differs.
func (p *Pair) PictureSentence() string {
	switch {
	case p.New.Kind == blocks.Figure:
		return "The " + p.New.What + " is different."
	case p.New.Scanned() || p.Old.Scanned():
		return "The page has no text layer, and differs as a picture."
	case p.reworded():
		return "The page's pictures or lines changed too."
	}
	return "The text is the same, but the page looks different."
}

// appendTable adds the changes within a table that is in both versions. A column
// that came, went or moved is one change.
func (p *Pair) appendTable(changes []doc.Change) []doc.Change {
	whole := map[[2]int]int{} // The change of a column, by its version and its number.
	for _, column := range p.Columns {
		if column.Old != none && column.New != none && !column.Moved {
			continue
		}
		c := p.change(opOf(column.Old != none, column.New != none))
		c.What, c.Before, c.After = "column", columnText(p.Old, column.Old), columnText(p.New, column.New)
		switch {
		case column.Moved:
			c.Op, c.Detail = doc.OpMove, fmt.Sprintf("Column %d is now column %d.", column.Old+1, column.New+1)
		case column.New == none:
			c.Locator, c.Detail = p.Old.Home().String(), fmt.Sprintf("Column %d.", column.Old+1)
			whole[[2]int{0, column.Old}] = len(changes)
		default:
			c.Detail = fmt.Sprintf("Column %d.", column.New+1)
			whole[[2]int{1, column.New}] = len(changes)
		}
		changes = append(changes, c)
	}
	for _, row := range p.Children {
		if !row.Both() || row.MovedAway || !row.Differs {
			changes = row.appendChanges(changes, none)
			continue
		}
		changes = append(changes, row.edits()...)
		for _, cell := range row.Children {
			side := 1
			if cell.New == nil {
				side = 0
			}
			cover, covered := whole[[2]int{side, cell.Block().Column}]
			if !covered || cell.Both() {
				cover = none
			}
			if cover == none && cell.blank() {
				changes = cell.appendBlank(changes)
				continue
			}
			changes = cell.appendChanges(changes, cover)
		}
	}
	return changes
}

// blank reports whether a cell came or went with nothing in it to tell.
func (p *Pair) blank() bool {
	return !p.Both() && p.Block().Text == "" && len(p.ShownPropChanges()) == 0 &&
		!slices.ContainsFunc(p.Children, func(child *Pair) bool { return child.Block().Kind != blocks.Paragraph || !child.blank() })
}

// appendBlank tells of an empty cell, in one change with those just before it that came or went too.
func (p *Pair) appendBlank(changes []doc.Change) []doc.Change {
	op, b, lead := opOf(p.Old != nil, p.New != nil), p.Block(), "An empty cell was added in "
	if p.New == nil {
		lead = "An empty cell was removed from "
	}
	where := fmt.Sprintf("%s, column %d.", b.Parent().RowName(), b.Column+1)
	if n := len(changes) - 1; n >= 0 && changes[n].Op == op && changes[n].What == b.What && strings.HasPrefix(changes[n].Detail, lead) && len(changes[n].Detail) < 400 {
		changes[n].Detail = strings.TrimSuffix(changes[n].Detail, ".") + "; " + where
		return changes
	}
	c := p.change(op)
	c.Detail = lead + where
	return append(changes, c)
}

func columnText(table *blocks.Block, column int) string {
	if column == none {
		return ""
	}
	cells := make([]string, len(table.Children))
	for i, row := range table.Children {
		if cell := byColumn(row)[column]; cell != nil {
			cells[i] = cell.Content()
		}
	}
	return strings.Join(cells, " | ")
}

// lineChanges returns one change for each stretch of lines that differ.
func (p *Pair) lineChanges() []doc.Change {
	var changes []doc.Change
	for _, h := range p.LineHunks() {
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

// OnlyEndings explains Edited Lines that have no LineHunks.
const OnlyEndings = "Only the line endings changed."

func lineRange(from, n int) string {
	if n == 1 {
		return fmt.Sprint("line ", from+1)
	}
	return fmt.Sprintf("lines %d-%d", from+1, from+n)
}
