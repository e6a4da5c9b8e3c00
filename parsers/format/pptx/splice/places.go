package splice

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/pptx"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
	"docket/parsers/sheet/formula"
)

// A slide is one of a draft's.
type slide struct {
	part, id string
	// entry is its element in the list of slides, and section the index of its section.
	entry   string
	section int
	// model is the slide as it was last read. Its offsets are those of the open parts.
	model *deck.Slide
	// stale is set once the model is of no use, and rewritten has the shapes and cells whose text alone it has wrong.
	stale     bool
	rewritten map[deck.Span]bool
	// text is all the model's, once it has been asked for.
	text *string
}

// A place is a slide, something on it, or some cells of a table.
type place struct {
	deck.Place
	slide *slide
	cells *cells
}

// cells are an area of a table. rows or columns is set if it was named as whole ones.
type cells struct {
	formula.Area
	rows, columns bool
}

// model returns the slide at an index. Unless exact is set, the text that has been rewritten may be the old.
func (d *draft) model(i int, exact bool) *deck.Slide {
	s := d.slides[i]
	if s.stale || exact && len(s.rewritten) > 0 {
		s.model, s.stale, s.rewritten, s.text = d.reread(s.part), false, nil, nil
	}
	if s.model.Number != i+1 {
		renumbered := *s.model
		renumbered.Number, s.model = i+1, &renumbered
	}
	return s.model
}

// reread packs a slide with what the reader needs of it, and reads that.
func (d *draft) reread(name string) *deck.Slide {
	var packed bytes.Buffer
	archive, seen := zip.NewWriter(&packed), map[string]bool{}
	put := func(name string, data []byte) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = w.Write(data)
		}
		d.fail(err)
	}
	var pack func(name string, rels []*rel, content []byte)
	pack = func(name string, rels []*rel, content []byte) {
		seen[name] = true
		put(name, content)
		put(ooxml.RelsPart(name), relsXML(name, rels))
		for _, r := range rels {
			switch {
			case r.External || seen[r.Target] || !d.has(r.Target):
			case slices.Contains(readWithSlide, r.Type), r.Type == "image" && d.job.Shown != nil:
				pack(r.Target, d.relsOf(r.Target).all, d.read(r.Target))
			case r.Type == "image" || r.Type == "slideLayout":
				seen[r.Target] = true
				put(r.Target, nil)
			}
		}
	}
	main := d.pkg.Main()
	put(ooxml.ContentTypesPart, []byte(`<Types><Override PartName="/`+html.EscapeString(main)+`" ContentType="`+typePrefix+`presentationml.presentation.main+xml"/></Types>`))
	put(ooxml.RelsPart(""), relsXML("", []*rel{{Rel: ooxml.Rel{ID: "rId1", Type: "officeDocument", Target: main}}}))
	authors := slices.DeleteFunc(slices.Clone(d.relsOf(main).all), func(r *rel) bool { return r.Type != "commentAuthors" && r.Type != "authors" })
	pack(main, authors, []byte(`<p:presentation`+d.spaces.declared()+`/>`))
	pack(name, d.relsOf(name).all, d.read(name))
	d.fail(archive.Close())
	if d.reader == nil {
		d.reader = pptx.NewSlideReader(d.pkg, d.base)
	}
	pkg, err := ooxml.Open(packed.Bytes(), ooxml.Deck)
	if err != nil {
		d.fail(err)
		return &deck.Slide{}
	}
	model, err := d.reader.Slide(pkg, name)
	if d.fail(err); d.job.Shown != nil {
		model.FindObscured()
	}
	return model
}

// readWithSlide are the types of relationship that lead to a slide's text and data.
var readWithSlide = []string{"notesSlide", "chart", "chartEx", "diagramData", "diagramDrawing", "comments", "commentAuthors", "authors"}

// find returns the place that a locator names now, in a slide that can be changed. The notes are there even if they are empty.
func (d *draft) find(locator string) (place, error) {
	at, err := d.locate(locator, true)
	if err == nil && !d.part(at.slide.part).spliceable() {
		err = fmt.Errorf("%s cannot be changed: %s", at.Slide.Locator(), notUTF8)
	}
	if err == nil && at.cells != nil {
		err = at.within(locator)
	}
	return at, err
}

// locate is find for text that may have been rewritten, and for cells that may be past a table's end.
func (d *draft) locate(locator string, exact bool) (at place, err error) {
	head, area := deckedit.CutCells(locator)
	slide, rest, _ := strings.Cut(strings.ToLower(strings.TrimSpace(head)), "/")
	view := &deck.Deck{Slides: make([]*deck.Slide, len(d.slides))}
	if n, ok := deckedit.SlideNumber(slide); ok && n >= 1 && n <= len(d.slides) {
		at.slide, view.Slides[n-1] = d.slides[n-1], d.model(n-1, exact)
	}
	if rest == "notes" && at.slide != nil {
		at.Place = at.slide.model.Place(cmp.Or(at.slide.model.Notes, &deck.Shape{Kind: deck.KindNotes}))
	} else if at.Place, err = view.Find(head); err != nil {
		return at, err
	}
	if area == "" {
		return at, nil
	}
	if at.Shape == nil || at.Shape.Kind != deck.KindTable {
		return at, doc.NoPlace(locator, at.Locator()+" is not a table")
	}
	parsed, ok := formula.ParseArea(strings.ToUpper(area))
	if !ok {
		return at, doc.BadLocator(locator, fmt.Sprintf("%[1]s!B2, %[1]s!4:4 or %[1]s!C:C", at.Locator()))
	}
	at.cells = &cells{Area: parsed, rows: parsed.Left == 0 && parsed.Right == formula.MaxCols-1, columns: parsed.Top == 0 && parsed.Bottom == formula.MaxRows-1}
	if at.cells.rows {
		at.cells.Right = len(at.Shape.Table.Columns) - 1
	} else if at.cells.columns {
		at.cells.Bottom = len(at.Shape.Table.Rows) - 1
	}
	return at, nil
}

// area is the cells that a place in a table names: all, if it names the table.
func (at place) area() formula.Area {
	if at.cells != nil {
		return at.cells.Area
	}
	return formula.Area{Bottom: len(at.Shape.Table.Rows) - 1, Right: len(at.Shape.Table.Columns) - 1}
}

func (at place) extent() string {
	return "the table has " + place{Place: at.Place}.area().String()
}

func (at place) within(locator string) error {
	if t := at.Shape.Table; at.cells.Bottom >= len(t.Rows) || at.cells.Right >= len(t.Columns) {
		return doc.NoPlace(locator, at.extent())
	}
	return nil
}

// check refuses a place that holds what the actor may not see.
func (d *draft) check(locator string, at place) error { return d.job.Check(locator, at.Records) }

// edit opens the part of a place's slide for changes that its model will not know of.
func (d *draft) edit(at place) *part {
	if slices.ContainsFunc(d.slides, func(s *slide) bool { return s != at.slide && s.part == at.slide.part }) {
		d.fail(errors.New(at.Slide.Locator() + " cannot be changed: " + shownTwice))
	}
	at.slide.stale = true
	return d.part(at.slide.part)
}

const shownTwice = "its slide is stored once, and shown twice"

// element is that of a place's shape, in its slide's open part.
func (p *part) element(shape *deck.Shape) *ooxml.Node { return p.nodes[shape.Element.Start] }

// onSlide reports whether a place is a shape that is drawn on its slide.
func (at place) onSlide() bool {
	return at.Shape != nil && at.Shape.Kind != deck.KindNotes && at.Shape.Kind != deck.KindComments
}
