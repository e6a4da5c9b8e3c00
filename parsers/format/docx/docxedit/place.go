package docxedit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/docx/wml"
	"docket/parsers/shape/blocks"
)

// The units of a document's places.
const (
	unitPara     = "para"
	unitTable    = "table"
	unitTextBox  = "textbox"
	unitFootnote = "footnote"
	unitEndnote  = "endnote"
	unitComment  = "comment"
)

var (
	noteUnits  = []string{unitFootnote, unitEndnote, unitComment}
	asideUnits = []string{unitTextBox, unitFootnote, unitEndnote, unitComment, "header", "footer"}
	placeForm  = regexp.MustCompile(`^([a-z]+):(\d+)(?:-(?:[a-z]+:)?(\d+)|!(.+))?$`)
	errForeign = errors.New("its text is part of a drawing, or of a document that was imported")
)

const forms = "para:12, para:12-15, table:1, table:1!B2, table:1!4:4, table:1!C:C, footnote:1, endnote:1, comment:1, textbox:1, header:1 or footer:1"

// A place is a locator, read against the file as it now is.
type place struct {
	locator, unit string
	// start and end are indexes among the elements of the unit. A place for something new may reach past the last.
	start, end int
	elems      []*wml.Elem
	// grid is set for a part of a table.
	grid *grid
}

func (f *file) find(locator string) (place, error) { return f.locate(locator, false) }

// locate takes one past the end too, if the place is for something new.
func (f *file) locate(locator string, isNew bool) (place, error) {
	m := placeForm.FindStringSubmatch(strings.ToLower(locator))
	if m == nil {
		return place{}, doc.BadLocator(locator, forms)
	}
	first, _ := strconv.Atoi(m[2]) // One that is too large becomes the largest.
	p := place{locator: locator, unit: m[1], start: first - 1, end: first}
	if m[3] != "" {
		p.end, _ = strconv.Atoi(m[3])
	}
	unit := slices.IndexFunc(f.doc.Source().Units, func(u blocks.Unit) bool { return u.Word == p.unit })
	if unit < 0 || first < 1 || p.end < first || m[4] != "" && p.unit != unitTable {
		return place{}, doc.BadLocator(locator, forms)
	}
	all := f.all(p.unit)
	if isNew = isNew && m[4] == ""; isNew && p.start > len(all) || !isNew && p.end > len(all) {
		return place{}, doc.NoPlace(locator, "the file has "+blocks.Counted(len(all), f.doc.Source().Units[unit].Noun))
	}
	if p.elems = all[p.start:min(p.end, len(all))]; isNew {
		p.elems = p.elems[:min(1, len(p.elems))]
	}
	if p.elems = slices.Clone(p.elems); slices.ContainsFunc(p.elems, func(e *wml.Elem) bool { return e == nil || e.Is("altChunk") }) {
		return place{}, fmt.Errorf("%s cannot be changed: %w", locator, errForeign)
	}
	var err error
	if m[4] != "" {
		p.grid, err = gridOf(locator, p.elems[0], m[4])
	}
	return p, err
}

// all returns the elements of a unit, in the order of their numbers.
func (f *file) all(unit string) []*wml.Elem {
	if f.places == nil {
		f.places = f.bodyPlaces()
	}
	if _, known := f.places[unit]; !known {
		f.places[unit] = f.asides(unit)
	}
	return f.places[unit]
}

func (f *file) bodyPlaces() map[string][]*wml.Elem {
	paragraphs, tables := make([]*wml.Elem, 0, f.doc.Count(unitPara)), []*wml.Elem(nil)
	f.body.Walk(func(e *wml.Elem) bool {
		switch e.Name {
		case "p":
			paragraphs = append(paragraphs, e)
			return false
		case "tbl":
			tables = append(tables, e)
		case "altChunk":
			paragraphs = append(paragraphs, slices.Repeat([]*wml.Elem{e}, f.imported[e][unitPara])...)
			tables = append(tables, slices.Repeat([]*wml.Elem{e}, f.imported[e][unitTable])...)
		case ":Choice", ":Fallback":
			return slices.ContainsFunc(e.Find("p"), func(p *wml.Elem) bool { return f.blocks[p] != nil })
		}
		return true
	})
	return map[string][]*wml.Elem{unitPara: paragraphs, unitTable: tables}
}

// asides lists the notes, text boxes or headers. One that cannot be changed is nil.
func (f *file) asides(unit string) (found []*wml.Elem) {
	for n := range f.doc.Count(unit) {
		if _, b, err := f.doc.Find(blocks.Place{Unit: unit, N: n + 1}.String()); err == nil {
			found = append(found, f.elems[b[0]])
		}
	}
	if !f.rearranged {
		return found
	}
	// Those of the body come first, in the order of the text.
	var inBody []*wml.Elem
	notes, met := f.notes(unit), map[*wml.Elem]bool{}
	f.body.Walk(func(e *wml.Elem) bool {
		if e.Name == unit+"Reference" {
			e = notes[e.Attr("id")]
		} else if unit != unitTextBox || !e.Is("txbxContent") || f.blocks[e] == nil {
			return true
		}
		if e != nil && !met[e] {
			inBody, met[e] = append(inBody, e), true
		}
		return true
	})
	return append(inBody, slices.DeleteFunc(found, func(e *wml.Elem) bool {
		return met[e] || e != nil && (f.partOf(e) == "" || f.attached[e] && unit != unitTextBox)
	})...)
}

// notes has the footnotes, the endnotes or the comments by their ids.
func (f *file) notes(unit string) map[string]*wml.Elem {
	byID := map[string]*wml.Elem{}
	for _, note := range slices.Backward(f.beside(unit + "s").List()) {
		byID[note.Attr("id")] = note
	}
	return byID
}

// reordered notes that paragraphs, tables or notes have come, gone or moved.
func (f *file) reordered() { f.places, f.rearranged = nil, true }

// things returns what is at a place: the cells of a part of a table, or else its elements.
func (p place) things() ([]*wml.Elem, error) {
	if p.grid == nil {
		return p.elems, nil
	}
	return p.grid.cells(), p.grid.exists()
}

// paragraphs returns all those at a place.
func (p place) paragraphs() (found []*wml.Elem, err error) {
	things, err := p.things()
	for _, e := range things {
		found = append(found, e.Find("p")...)
	}
	return found, err
}
