package blockdiff

import (
	"cmp"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

// summarise works out the notes and what is unseen.
func (c *comparer) summarise() {
	old, now := sourceOf(c.before), sourceOf(c.after)
	both := c.before != nil && c.after != nil
	for _, f := range differences(old.Props, now.Props) {
		switch {
		case f.class == blocks.Reported && (both || f.Flag != ""):
			c.note(f, f.Sentence())
		case f.class == blocks.Opaque:
			c.found.add(blocks.Opaque, f.Name, f.Op, nil)
		case f.class == blocks.Minor && both:
			c.found.add(blocks.Opaque, f.Name, doc.OpChange, nil)
		case both:
			c.found.add(f.class, f.Name, doc.OpChange, nil)
		}
	}
	c.sum(blocks.Format, "format", "Formatting changed: ")
	c.sum(blocks.Upkeep, doc.WhatSaving, "Bookkeeping changed: ")
	part := cmp.Or(now.Part, old.Part)
	for _, f := range c.found {
		if f.class == blocks.Opaque {
			c.unseen = append(c.unseen, doc.Unseen{Part: part, Why: f.why()})
		}
	}
	rest := c.ledger.Close(len(c.changes)+len(c.notes) > 0, c.changes...)
	c.notes, c.unseen = append(c.notes, rest.Notes...), append(c.unseen, rest.Unseen...)
	if blind := cmp.Or(now.NeverCompared, old.NeverCompared); blind != "" && both {
		c.unseen = append(c.unseen, doc.Unseen{Part: part, Why: blind})
	}
	if both && now.Office == nil && len(c.changes)+len(c.notes)+len(c.unseen) == 0 {
		c.notes = []doc.Change{{Op: doc.OpChange, What: doc.WhatSaving, Flags: []string{}, Detail: Resaved}}
	}
}

func sourceOf(d *blocks.Document) blocks.Source {
	if d == nil {
		return blocks.Source{}
	}
	return d.Source()
}

func (c *comparer) note(f PropChange, sentences ...string) {
	note := doc.Change{Op: f.Op, What: f.Name, Before: f.Old, After: f.New, Flags: []string{}}
	addDetail(&note, sentences...)
	addFlags(&note, f.Flag)
	c.notes = append(c.notes, note)
}

// Resaved is the note for two files, other than Office's, that differ only in what saving leaves behind.
const Resaved = "The file was saved again: it is written differently, and its content is the same."

func (c *comparer) sum(class blocks.Class, what, lead string) {
	var kinds []string
	for _, f := range c.found {
		if f.class == class {
			kinds = append(kinds, f.name+f.where())
		}
	}
	if kinds != nil {
		c.notes = append(c.notes, doc.Change{Op: doc.OpChange, What: what, Flags: []string{}, Detail: lead + strings.Join(kinds, ", ") + "."})
	}
}
