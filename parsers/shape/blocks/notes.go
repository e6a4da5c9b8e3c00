package blocks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

// Notes are the changes to the file as a whole, and the sums of formatting and upkeep.
func (d *Diff) Notes() []doc.Change { return d.notes }

// Unseen lists what changed and was not compared.
func (d *Diff) Unseen() []doc.Unseen { return d.unseen }

// A finding is one kind of difference that is summed up, and where it was met.
type finding struct {
	class Class
	name  string
	// op is "" if name is a whole sentence.
	op     doc.Op
	places []Place
}

type findings []*finding

// add notes a difference in a block or, if that is nil, in the file.
func (fs *findings) add(class Class, name string, op doc.Op, b *Block) {
	i := slices.IndexFunc(*fs, func(f *finding) bool { return f.class == class && f.name == name && f.op == op })
	if i < 0 {
		i, *fs = len(*fs), append(*fs, &finding{class: class, name: name, op: op})
	}
	f, place := (*fs)[i], b.Home()
	if place.Unit == "" {
		return
	}
	if n := len(f.places) - 1; n >= 0 && f.places[n].Unit == place.Unit && place.N >= f.places[n].N && place.N <= f.places[n].End()+1 {
		f.places[n] = f.places[n].Through(place)
	} else if !slices.Contains(f.places[max(0, n-mostPlaces):], place) {
		f.places = append(f.places, place)
	}
}

const mostPlaces = 4

// where is " (para:3, para:7-9)", or "".
func (f *finding) where() string {
	if len(f.places) == 0 {
		return ""
	}
	var names []string
	for _, p := range f.places[:min(len(f.places), mostPlaces)] {
		names = append(names, p.String())
	}
	if rest := len(f.places) - mostPlaces; rest > 0 {
		return fmt.Sprintf(" (%s and %s)", strings.Join(names, ", "), Counted(rest, "more place"))
	}
	return " (" + strings.Join(names, ", ") + ")"
}

func (f *finding) why() string {
	if f.op == "" {
		return f.name + f.where()
	}
	verb := " changed"
	if f.op != doc.OpChange {
		verb = " were "
		if article, _, _ := strings.Cut(f.name, " "); article == "a" || article == "an" || article == "the" || article == "something" {
			verb = " was "
		}
		verb += map[doc.Op]string{doc.OpAdd: "added", doc.OpRemove: "removed"}[f.op]
	}
	return f.name + verb + f.where() + "; not compared"
}

// sumUp works out the notes and what is unseen.
func (c *comparer) sumUp() {
	var old, now Source
	if c.before != nil {
		old = c.before.source
	}
	if c.after != nil {
		now = c.after.source
	}
	both := c.before != nil && c.after != nil
	for _, f := range differences(old.Props, now.Props) {
		switch {
		case f.class == Told && (both || f.Flag != ""):
			note := doc.Change{Op: f.Op, What: f.Name, Before: f.Old, After: f.New, Flags: []string{}}
			addDetail(&note, f.Sentence())
			addFlags(&note, f.Flag)
			c.notes = append(c.notes, note)
		case f.class == Opaque:
			c.found.add(Opaque, f.Name, f.Op, nil)
		case f.class == Minor && both:
			c.found.add(Opaque, f.Name, doc.OpChange, nil)
		case both:
			c.found.add(f.class, f.Name, doc.OpChange, nil)
		}
	}
	c.sum(Format, "format", "Formatting changed: ")
	c.sum(Upkeep, doc.WhatSaving, "Bookkeeping changed: ")
	part := cmp.Or(now.Part, old.Part)
	for _, f := range c.found {
		if f.class == Opaque {
			c.unseen = append(c.unseen, doc.Unseen{Part: part, Why: f.why()})
		}
	}
	notes, unseen := ooxml.Account(old.Office, now.Office)
	c.notes, c.unseen = append(c.notes, notes...), append(c.unseen, unseen...)
	if blind := cmp.Or(now.Blind, old.Blind); blind != "" && both {
		c.unseen = append(c.unseen, doc.Unseen{Part: part, Why: blind})
	}
	if both && len(c.changes)+len(c.notes)+len(c.unseen) == 0 {
		c.notes = []doc.Change{{Op: doc.OpChange, What: doc.WhatSaving, Flags: []string{}, Detail: Resaved}}
	}
}

// Resaved is the note for two files that differ only in what saving leaves behind.
const Resaved = "The file was saved again: it is written differently, and its content is the same."

func (c *comparer) sum(class Class, what, lead string) {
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
