package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
)

func (f *file) move(op ops.Op) error {
	from, err := f.find(op.At)
	if err != nil {
		return err
	}
	to, err := f.find(op.To)
	if err != nil {
		return err
	}
	things, err := from.things()
	if err = cmp.Or(err, f.check(op.At, true, things...)); err != nil {
		return err
	}
	switch a, b := from.grid, to.grid; {
	case from.unit == unitPara && to.unit == unitPara:
		return f.moveParagraphs(from, to)
	case a == nil || b == nil || a.table != b.table || a.wholeRows != b.wholeRows || a.wholeColumns != b.wholeColumns:
	case a.wholeRows:
		return f.moveRows(a, b.top)
	case a.wholeColumns:
		return f.moveColumns(a, b.left)
	}
	return op.NotFor(`paragraphs, like para:5-7 to para:2, or rows or columns within one table, like table:1!4:4 to table:1!2:2. A table moves as the range of its paragraphs`)
}

// landing is the index, in a list as it is, of what is to follow the things from start up to end once they start at to.
func landing(start, end, to int) int {
	if to > start {
		return to + end - start
	}
	return to
}

func (f *file) moveParagraphs(from, to place) error {
	index, count := landing(from.start, from.end, to.start), len(f.all(unitPara))
	if index > count {
		return doc.NoPlace(to.locator, fmt.Sprintf("what is moved can start at para:%d at the latest", count-len(from.elems)+1))
	} else if to.start == from.start {
		return nil
	}
	things := wholes(from.elems)
	home, last := things[0].Container(), things[len(things)-1]
	if slices.ContainsFunc(things, func(e *wml.Elem) bool { return e.Is("tr") || e.Container() != home }) {
		return fmt.Errorf("%s has a part of a table: take all of the table's paragraphs, or move its rows", from.locator)
	} else if last.Is("p") && f.needed(last, things) {
		return fmt.Errorf("%s cannot be moved: Word needs a paragraph there, as in every cell, between tables and at the end", from.locator)
	}
	g := f.gapAt(index)
	// Within a cell, the end of that cell comes before the start of the next.
	if before := f.all(unitPara)[max(index-1, 0)]; before.Container() == home && home.Is("tc") && (g.beside == nil || g.beside.Container() != home) {
		g = gap{before, true}
	}
	if g.beside != nil && g.beside.Container() != home && g.beside.Container() != f.body {
		return fmt.Errorf("%s is within a table: move paragraphs to a place before it or after it", to.locator)
	}
	if err := separable(things); err != nil {
		return cannot(from.locator, "moved", err)
	}
	return cannot(from.locator, "moved", f.relocate(things, g))
}

func (f *file) moveRows(g *grid, to int) error {
	index := landing(g.top, g.bottom, to)
	if index > len(g.rows) {
		return doc.NoPlace(g.locator, fmt.Sprintf("what is moved can start at row %d at the latest", len(g.rows)-g.bottom+g.top+1))
	} else if to == g.top {
		return nil
	}
	if err := g.partsRows(g.top, g.bottom, index); err != nil {
		return err
	}
	rows := g.rows[g.top:g.bottom]
	if err := separable(rows); err != nil {
		return cannot(g.locator, "moved", err)
	}
	return cannot(g.locator, "moved", f.relocate(rows, g.gapAt(index)))
}

func (f *file) relocate(things []*wml.Elem, to gap) error {
	if f.tracker == nil {
		return f.put(to, withWrappers(things)...)
	}
	copies := make([]*wml.Elem, len(things))
	for i, e := range things {
		var err error
		if copies[i], err = f.copyForMove(e); err != nil {
			return err
		}
	}
	if err := f.put(to, copies...); err != nil {
		return err
	}
	for i, e := range things {
		// Word tracks the move of a paragraph, and takes that of a row as a deletion and an insertion.
		if !e.Is("p") {
			f.tracker.Mark(e, "del")
			f.tracker.Mark(copies[i], "ins")
			continue
		}
		name := "move" + f.newID()
		f.markMove(e, "moveFrom", name)
		f.markMove(copies[i], "moveTo", name)
	}
	return nil
}

// withWrappers puts a content control in the place of its blocks, if they are all among some.
func withWrappers(things []*wml.Elem) []*wml.Elem {
	whole := slices.Clone(things)
	for i := range whole {
		for outer := whole[i].Parent; outer.IsWrapper(); outer = outer.Parent {
			if !outer.Is("sdtContent") && !slices.ContainsFunc(outer.Find("p", "tbl", "tr"), func(e *wml.Elem) bool { return !slices.Contains(things, e) }) {
				whole[i] = outer
			}
		}
	}
	return slices.Compact(whole)
}

func (f *file) markMove(p *wml.Elem, kind, name string) {
	f.tracker.Mark(p, kind)
	start, id := f.tracker.New(kind+"RangeStart"), f.newID()
	start.Set("w:id", id)
	start.Set("w:name", name)
	if start.Attr("date") == "" {
		start.Set("w:date", "1970-01-01T00:00:00Z") // The schema asks for one here.
	}
	p.Insert(startOfContent(p), start)
	p.Append(wml.New(`<w:%sRangeEnd w:id="%s"/>`, kind, id))
}

// copyForMove returns a second copy of a block, with notes of its own, for a tracked move.
func (f *file) copyForMove(e *wml.Elem) (*wml.Elem, error) {
	twin := e.Clone()
	var err error
	var cursors []*wml.Elem
	twin.Walk(func(c *wml.Elem) bool {
		switch {
		case c.Is("bookmarkStart") && c.Attr("name") == "_GoBack", c.Is("bookmarkEnd"):
			cursors = append(cursors, c)
		case c.IsChange():
			err = errors.New(`it has tracked changes: accept or reject them first, or give "tracked":false`)
		case c.RangeKey() != "", c.Is("commentReference"):
			err = errors.New(`it has a bookmark or a comment, which cannot be in both places of a tracked move: give "tracked":false`)
		case c.Is("footnoteReference", "endnoteReference"):
			if note := f.notes(noteUnit(c))[c.Attr("id")]; note != nil {
				c.Set("w:id", f.addNote(note.Parent, note.Clone()))
			}
		case c.Is(":docPr"):
			c.Set("id", f.newID())
		case c.Is("id") && c.Parent.Is("sdtPr"):
			c.Set("w:val", f.newID())
		}
		c.Unset("paraId", "textId")
		return true
	})
	for _, c := range cursors {
		c.Remove()
	}
	return twin, err
}

// addNote gives a note a new id and a place in its list, and returns the id.
func (f *file) addNote(list, note *wml.Elem) string {
	note.Set("w:id", f.newID())
	if !note.Is(unitComment) {
		note.Walk(func(e *wml.Elem) bool { e.Unset("paraId", "textId"); return true })
	}
	list.Append(note)
	f.attached[note] = true
	return note.Attr("id")
}

// noteUnit is the kind of note that a reference leads to.
func noteUnit(reference *wml.Elem) string {
	return reference.Name[:len(reference.Name)-len("Reference")]
}
