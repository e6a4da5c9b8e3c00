package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
)

func (f *file) delete(op ops.Op) error {
	p, err := f.find(op.At)
	if err != nil {
		return err
	}
	things, err := p.things()
	if err = cmp.Or(err, f.check(op.At, true, things...)); err != nil {
		return err
	}
	switch g := p.grid; {
	case g != nil && g.wholeRows:
		err = g.partsRows(g.bottom)
		// Rows can leave the middle or the end of a merged cell, but not its start.
		if !slices.ContainsFunc(g.rows[g.top:g.bottom], startsMerge) {
			err = nil
		}
		if things = g.rows[g.top:g.bottom]; err != nil {
			return err
		}
	case g != nil && g.wholeColumns:
		return f.deleteColumns(g)
	case g != nil:
		return op.NotFor(`whole rows or columns, like table:1!4:4 or table:1!C:C. To empty cells, fill them with ""`)
	case slices.Contains(noteUnits, p.unit):
		return f.deleteNotes(things)
	case p.unit == unitPara:
		things = wholes(things)
	case p.unit != unitTable:
		return op.NotFor(`paragraphs, a table, its rows or columns, a note or a comment. To empty this, write ""`)
	case len(things) > 1:
		things = slices.DeleteFunc(slices.Clone(things), func(e *wml.Elem) bool { return slices.Contains(things, e.Above("tbl")) })
	}
	if only := things[0]; len(things) == 1 && only.Is("p") && only.Needed() && only.Find("r", ":r") == nil {
		return fmt.Errorf("%s is empty and must stay: Word needs a paragraph in every cell, between tables and at the end", op.At)
	}
	return cannot(op.At, "deleted", f.remove(things))
}

func startsMerge(row *wml.Elem) bool {
	return slices.ContainsFunc(row.Cells(), func(c *wml.Elem) bool { return c.Child("tcPr", "vMerge").Val() == "restart" })
}

// wholes puts a table or a row in the place of its paragraphs, if there are several and they are all among some.
func wholes(paragraphs []*wml.Elem) (things []*wml.Elem) {
	chosen, covered := map[*wml.Elem]bool{}, map[*wml.Elem]bool{}
	for _, p := range paragraphs {
		chosen[p] = true
	}
	for _, p := range paragraphs {
		thing := p
		for outer := p.Above("tr", "tbl"); outer != nil && len(paragraphs) > 1; outer = outer.Above("tr", "tbl") {
			if _, known := covered[outer]; !known {
				covered[outer] = !slices.ContainsFunc(outer.Find("p"), func(e *wml.Elem) bool { return !chosen[e] })
			}
			if covered[outer] && (outer.Is("tbl") || !startsMerge(outer)) {
				thing = outer
			}
		}
		if len(things) == 0 || things[len(things)-1] != thing {
			things = append(things, thing)
		}
	}
	return things
}

// separable refuses to take blocks from their place if the rest of the document relies on something in them.
func separable(things []*wml.Elem) error {
	for _, e := range things {
		if e.Child("pPr", "sectPr") != nil {
			return errors.New(`it has a section break, which sets out the pages before it. To empty that paragraph, write ""`)
		} else if err := unlocked(e); err != nil {
			return err
		}
	}
	if wml.OpenFields(things...) != 0 {
		return errors.New("a field, such as a table of contents, starts or ends in it: take all of the field's paragraphs, or none")
	}
	return nil
}

// remove deletes paragraphs, tables or rows. A paragraph that has to stay is emptied.
func (f *file) remove(things []*wml.Elem) error {
	if err := separable(things); err != nil {
		return err
	}
	for _, e := range slices.Backward(things) {
		// The paragraph that ends a container stays only if none is left before it.
		stays := e.Is("p") && f.needed(e, things)
		switch {
		case stays && f.tracker != nil:
			for _, c := range e.List() {
				f.tracker.Mark(c, "del")
			}
		case stays:
			content := wml.New("<w:p/>").Append(e.List()[startOfContent(e):]...)
			e.Append(content.LooseEnds()...)
		case f.tracker != nil && !f.ownInsertion(e):
			f.tracker.Mark(e, "del")
		default:
			e.Discard()
		}
		f.reordered()
	}
	return nil
}

// needed is Needed, once some other things are gone too.
func (f *file) needed(p *wml.Elem, gone []*wml.Elem) bool {
	after := p.Neighbour(1)
	for f.tracker != nil && after.Child("pPr", "rPr", "del") != nil {
		after = after.Neighbour(1)
	}
	if after.Is("p") {
		return false
	}
	before := p.Neighbour(-1)
	for before != nil && slices.Contains(gone, before) {
		before = before.Neighbour(-1)
	}
	return after == nil && !before.Is("p") || before.Is("tbl") && after.Is("tbl")
}

// ownInsertion reports whether all of a block is a tracked insertion of the actor's, which can simply go.
func (f *file) ownInsertion(e *wml.Elem) bool {
	return !slices.ContainsFunc(e.Find("p"), func(p *wml.Elem) bool { return !f.tracker.Owns(p.Child("pPr", "rPr", "ins")) }) &&
		!slices.ContainsFunc(e.Find("tr"), func(row *wml.Elem) bool { return !f.tracker.Owns(row.Child("trPr", "ins")) }) &&
		!slices.ContainsFunc(e.Find("r"), func(run *wml.Elem) bool { return !f.tracker.Owns(run.Tracked()) })
}

// deleteNotes removes what refers to some notes, so that they go as the file is saved. Word never tracks that for a comment.
func (f *file) deleteNotes(notes []*wml.Elem) error {
	for _, note := range notes {
		f.attached[note] = true
		for _, part := range f.parts {
			for _, reference := range part.Root.Find(note.Name + "Reference") {
				switch {
				case reference.Attr("id") != note.Attr("id"):
				case f.tracker != nil && !note.Is(unitComment):
					f.tracker.Mark(reference.Isolate(), "del")
				default:
					removeText(reference)
				}
			}
		}
	}
	f.reordered()
	return nil
}
