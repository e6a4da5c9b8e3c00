package blockdiff

import (
	"cmp"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// summarise works out the notes and what is unseen.
func (c *comparer) summarise() {
	var old, now blocks.Source
	if c.before != nil {
		old = c.before.Source()
	}
	if c.after != nil {
		now = c.after.Source()
	}
	both := c.before != nil && c.after != nil
	for _, f := range differences(old.Props, now.Props) {
		switch {
		case f.class == blocks.Reported && (both || f.Flag != ""):
			note := doc.Change{Op: f.Op, What: f.Name, Before: f.Old, After: f.New, Flags: []string{}}
			addDetail(&note, f.Sentence())
			addFlags(&note, f.Flag)
			c.notes = append(c.notes, note)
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
	notes, unseen := ooxml.Account(old.Office, now.Office, c.changes...)
	c.notes, c.unseen = append(c.notes, notes...), append(c.unseen, unseen...)
	if blind := cmp.Or(now.NeverCompared, old.NeverCompared); blind != "" && both {
		c.unseen = append(c.unseen, doc.Unseen{Part: part, Why: blind})
	}
	if both && len(c.changes)+len(c.notes)+len(c.unseen) == 0 {
		c.notes = []doc.Change{{Op: doc.OpChange, What: doc.WhatSaving, Flags: []string{}, Detail: Resaved}}
	}
}

// Resaved is the note for two files that differ only in what saving leaves behind.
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
