// Package splice does operations on a PowerPoint file. It replaces only the bytes that an
// operation is about, and copies every other part as it is packed.
package splice

import (
	"errors"
	"fmt"

	"docket/parsers/doc"
	"docket/parsers/format/pptx"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/deck/deckedit"
)

// Editor returns the operations on decks.
func Editor() ops.Editor {
	handlers := map[ops.Kind]ops.Handler[*draft]{
		ops.Write:   {Fields: "values", Do: (*draft).write},
		ops.Fill:    {Do: (*draft).fill},
		ops.Replace: {Fields: "at all", Do: (*draft).replace},
		ops.Insert:  {Fields: "values like what from name box type categories series title", Do: (*draft).insert},
		ops.Delete:  {Do: (*draft).delete},
		ops.Move:    {Do: (*draft).move},
		ops.Format:  {Fields: "like bold italic colour fill width hidden box", Do: (*draft).format},
		ops.Chart:   {Fields: "title", Do: (*draft).chart},
		ops.Comment: {Do: (*draft).comment},
	}
	for kind, h := range handlers {
		do := h.Do
		h.Do = func(d *draft, op ops.Op) error {
			if err := do(d, op); d.err == nil {
				return err
			}
			return d.err
		}
		handlers[kind] = h
	}
	// try passes over the operations that fail, for a derivation to see how far they get.
	try := func(v ops.Version, list []ops.Op) *deck.Deck {
		d, err := open(v, ops.Job{})
		if err != nil {
			return nil
		}
		for _, op := range list {
			_ = handlers[op.Kind].Do(d, op) // What it did not do shows in the result.
		}
		_, result, _ := d.saved()
		return result
	}
	return ops.Editor{
		Noun:  "a deck",
		Parse: func(data []byte) (doc.Document, error) { return pptx.Parse(data) },
		Compare: func(before, after doc.Document) doc.Comparison {
			return deckdiff.Compare(before.(*deck.Deck), after.(*deck.Deck))
		},
		Create:  create,
		Splicer: ops.Splice(open, handlers, (*draft).save),
		Derive:  func(d ops.Diff) ops.Edit { return deckedit.Derive(d, try) },
		Scrub:   Scrub,
	}
}

// A draft is a deck as the operations so far have left it.
type draft struct {
	*file
	job ops.Job
	// data and base are the file as it was.
	data   []byte
	base   *deck.Deck
	spaces spaces
	slides []*slide
	// reordered is set once the list of slides differs. lastID is the highest id that a slide has had.
	reordered bool
	lastID    int
	reader    *pptx.SlideReader
	// sources are the other versions that derived operations copy from, and jumps the links to slides in what they copied.
	sources map[*deck.Deck]*file
	jumps   []jump
	// assigned has the places that sets have written.
	assigned map[string]bool
}

func open(v ops.Version, job ops.Job) (*draft, error) {
	f, err := openFile(v.Data)
	if err != nil {
		return nil, err
	}
	d := &draft{file: f, job: job, data: v.Data, base: v.Doc.(*deck.Deck), spaces: spacesOf(f.part(f.pkg.Main())),
		sources: map[*deck.Deck]*file{}, assigned: map[string]bool{}}
	d.listSlides()
	return d, d.err
}

func (d *draft) save() ([]byte, error) {
	data, _, err := d.saved()
	return data, err
}

// saved returns the file, without its copies of what was taken out, and reads it back.
func (d *draft) saved() ([]byte, *deck.Deck, error) {
	d.resolveJumps()
	d.writeSlideList()
	contents, err := d.contents()
	if err != nil {
		return nil, nil, err
	} else if len(contents) == 0 {
		return d.data, d.base, nil
	}
	data, err := d.pkg.Rewrite(contents)
	if err != nil {
		return nil, nil, err
	}
	changed, err := pptx.Parse(data)
	if err != nil {
		return nil, nil, fmt.Errorf("the changed deck would not open: %w", err)
	}
	return scrubbed(d.data, data, d.base, changed)
}

func (d *draft) insert(op ops.Op) error {
	switch _, lines := deckedit.CutCells(op.At); {
	case op.What == ops.WhatCode || op.What == ops.WhatMarkdown:
		return errors.New(`in a deck "what" is text, picture, table or chart`)
	case op.What != "":
		return d.insertShape(op)
	case lines != "":
		return d.insertLines(op)
	}
	return d.insertSlide(op)
}

func (d *draft) delete(op ops.Op) error {
	at, err := d.find(op.At)
	if err == nil {
		err = d.check(op.At, at)
	}
	switch {
	case err != nil:
		return err
	case at.Shape == nil:
		d.deleteSlide(at.slide)
	case at.cells != nil:
		return d.deleteLines(op, at)
	case at.Shape.Kind == deck.KindComments:
		d.dropComments(at.slide.part)
		at.slide.stale = true
	case at.Shape.Kind == deck.KindNotes:
		d.unrelate(at.slide.part, func(r *rel) bool { return r.Type == "notesSlide" })
		at.slide.stale = true
	default:
		d.deleteShape(at, op.Number > 0)
	}
	return nil
}

func (d *draft) move(op ops.Op) error {
	at, err := d.find(op.At)
	if err == nil {
		err = d.check(op.At, at)
	}
	switch {
	case err != nil:
		return err
	case at.cells != nil:
		return d.moveLines(op, at)
	case at.Shape != nil:
		return op.NotFor(`a slide, or a table's rows or columns. To move a shape, use format with "box"`)
	}
	return d.moveSlide(op, at)
}
