package blocks

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// Changes yields the changes in reading order. A block that was added or removed
// is one change, with all that is part of it.
func (d *Diff) Changes() iter.Seq[doc.Change] { return slices.Values(d.changes) }

// Stat counts Changes.
func (d *Diff) Stat() doc.Stat {
	var stat doc.Stat
	for _, c := range d.changes {
		stat.Count(c.Op)
	}
	return stat
}

// appendChanges adds the pair's changes. Unless cover is none, the block came or
// went with something larger, whose change has that index and holds its text.
func (p *Pair) appendChanges(changes []doc.Change, cover int) []doc.Change {
	if !p.Differs || p.Left {
		return changes
	}
	b := p.Block()
	switch {
	case p.Both():
		changes = append(changes, p.edits()...)
	case cover != none && !b.Aside && b.Kind != Figure && b.Place.Part == "":
		p.explain(&changes[cover])
	default:
		cover, changes = len(changes), append(changes, p.whole())
	}
	if b.Kind == Table && p.Both() {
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
	switch home := b.home(); {
	case b.Kind == Row:
		c.Detail = prose.Capital(b.rowName()) + "."
	case b.Kind == Paragraph && b.inTable() != "" && b == home:
		c.What, c.Detail = "cell", prose.Capital(b.inTable())+"."
	case b.Kind == Paragraph && home != nil && home.Kind == Group:
		c.What = home.What
	}
	for ; b != nil; b = b.parent {
		for _, flag := range []string{FlagHidden, FlagNoText} {
			if slices.Contains(b.Labels, flag) {
				addFlags(&c, flag)
			}
		}
	}
	return c
}

func (b *Block) home() *Block {
	for b != nil && b.Place.Unit == "" {
		b = b.parent
	}
	return b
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

func (p *Pair) whole() doc.Change {
	c := p.change(opOf(p.Old != nil, p.New != nil))
	b := p.Block()
	content := b.gather(func(child *Block) bool { return !child.Aside && child.Place.Part == "" })
	if b.Kind == Figure {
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
	case b.Kind == Paragraph && b.Text == "":
		addDetail(&c, "The paragraph has no text.")
	}
	p.explain(&c)
	return c
}

// explain adds to a change what there is to say of a block that came or went.
func (p *Pair) explain(c *doc.Change) {
	addDetail(c, p.Remarks...)
	addFlags(c, p.Flags...)
	for _, f := range p.Shown() {
		addDetail(c, prose.Capital(f.Subject())+": "+cmp.Or(f.New, f.Old))
		addFlags(c, f.Flag)
	}
}

// Shown returns the facts worth saying. Of a block that came or went, that is not
// what its text or its title already tells.
func (p *Pair) Shown() []Fact {
	return slices.DeleteFunc(slices.Clone(p.Facts), func(f Fact) bool {
		return !p.Both() && (slices.Contains([]string{PropHeading, PropType, PropAuthor, PropMerge, PropShownOn}, f.Name)) ||
			f.Name == PropTrackedBreak && len(p.Remarks) > 0 && (!p.Both() || p.Block().Current() == "" || p.Block().original() == "")
	})
}

// Names of props that repeat what is shown of a whole block.
const (
	PropHeading      = "heading level"
	PropType         = "type"
	PropMerge        = "merging"
	PropShownOn      = "pages shown on"
	PropAuthor       = "author"
	PropTrackedBreak = "tracked paragraph break"
)

// PropListNumber names the fact that a paragraph has another number.
const PropListNumber = "list number"

// edits returns the changes of a block that is in both versions.
func (p *Pair) edits() []doc.Change {
	var changes []doc.Change
	if p.Moved && p.New.Kind != Cell {
		c := p.change(doc.OpMove)
		c.From, c.Before, c.After = p.Old.Extent().String(), p.Old.summary(), p.New.summary()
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
	if p.Redrawn {
		c := p.change(doc.OpChange)
		if p.New.Kind == Figure {
			c.Before, c.After = p.Old.Title, p.New.Title
		}
		addDetail(&c, p.Redrawing())
		changes = append(changes, c)
	}
	for _, f := range p.Shown() {
		c := p.change(f.Op)
		c.What, c.Before, c.After = f.Name, f.Old, f.New
		if f.Op == doc.OpRemove {
			c.Locator = p.Old.Extent().String()
		}
		if f.About != "" {
			addDetail(&c, "On "+excerpt(f.About))
		}
		addFlags(&c, f.Flag)
		changes = append(changes, c)
	}
	return changes
}

// Redrawing says in a sentence how a Redrawn block differs.
func (p *Pair) Redrawing() string {
	switch {
	case p.New.Kind == Figure:
		return "The " + p.New.What + " is different."
	case p.New.Scanned() || p.Old.Scanned():
		return "The page has no text layer, and differs as a picture."
	case p.reworded():
		return "The page's pictures or lines changed too."
	}
	return "The text is the same, but the page looks different."
}

// summary is the text that tells which block moved.
func (b *Block) summary() string {
	if b.Kind == Lines {
		first, _, _ := strings.Cut(strings.TrimSpace(b.Text), "\n")
		return first
	}
	return b.Content()
}
