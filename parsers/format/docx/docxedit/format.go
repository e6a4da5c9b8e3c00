package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/prose"
)

func (f *file) format(op ops.Op) error {
	p, err := f.find(op.At)
	if err != nil {
		return err
	}
	paragraphs, err := p.paragraphs()
	if err = cmp.Or(err, f.check(op.At, false, paragraphs...)); err != nil {
		return err
	}
	var cells []*wml.Elem
	if p.grid != nil {
		cells = p.grid.cells()
	} else if p.unit == unitTable {
		for _, table := range p.elems {
			cells = append(cells, table.Cells()...)
		}
	}
	for _, e := range paragraphs {
		if err := unlocked(e); err != nil {
			return cannot(op.At, "formatted", err)
		}
	}
	switch {
	case op.Like != "":
		return f.formatLike(op, p, paragraphs, cells)
	case op.Width != nil && p.grid == nil:
		return op.NotFor(`columns of a table for "width", like table:1!B:B`)
	case op.Width != nil:
		err = f.setWidth(p.grid, *op.Width)
	}
	if op.Style != nil && err == nil {
		err = f.setStyle(*op.Style, p, paragraphs)
	}
	if op.Fill != nil {
		shaded := cells
		if cells == nil {
			shaded = paragraphs
		}
		for _, e := range shaded {
			f.tracker.Format(e, func(own *wml.Elem) {
				own.Put(wml.New(`<w:shd w:val="clear" w:color="auto" w:fill="%s"/>`, colour(*op.Fill)))
			})
		}
	}
	if op.Bold != nil || op.Italic != nil || op.Colour != nil || op.Hidden != nil {
		for _, e := range paragraphs {
			f.formatText(e, func(rPr *wml.Elem) { setLook(rPr, op.Look) })
		}
	}
	return err
}

func colour(c ops.Colour) string {
	if c == ops.NoColour {
		return "auto"
	}
	return string(c)
}

func setLook(rPr *wml.Elem, look ops.Look) {
	for name, on := range map[string]*bool{"b": look.Bold, "bCs": look.Bold, "i": look.Italic, "iCs": look.Italic, "vanish": look.Hidden} {
		if on != nil && *on && !rPr.Child(name).On() {
			rPr.Put(wml.New("<w:%s/>", name))
		} else if on != nil && !*on {
			rPr.PutVal(name, "0")
		}
	}
	if look.Colour != nil {
		rPr.PutVal("color", colour(*look.Colour))
	}
}

// formatText changes the runs of a paragraph but for those that a tracked change deletes, and its mark, which a list's number follows.
func (f *file) formatText(p *wml.Elem, change func(rPr *wml.Elem)) {
	for _, run := range p.Find("r", "del", "moveFrom", ":oMath") {
		if run.Is("r") && run.Child("commentReference") == nil {
			f.tracker.Format(run, change)
		}
	}
	f.tracker.Format(p.Properties(), change)
}

func (f *file) styleWithID(id string) *wml.Elem {
	for _, style := range f.beside("styles").List() {
		if style.Is("style") && style.Attr("styleId") == id {
			return style
		}
	}
	return nil
}

func (f *file) styleNamed(name string) *wml.Elem {
	for _, style := range f.beside("styles").List() {
		if style.Is("style") && strings.EqualFold(style.Child("name").Val(), name) {
			return style
		}
	}
	return nil
}

// ownToParagraph are the properties that a paragraph keeps when it takes a style, or the look of another.
var ownToParagraph = []string{"pageBreakBefore", "framePr", "bidi", "cnfStyle", "divId"}

func (f *file) setStyle(name string, p place, paragraphs []*wml.Elem) error {
	style := cmp.Or(f.styleNamed(name), f.styleWithID(name))
	id := style.Attr("styleId")
	switch kind := style.Attr("type"); {
	case style == nil || kind == "numbering":
		return f.noStyle(name)
	case kind == "table" && (p.unit != unitTable || p.grid != nil):
		return fmt.Errorf("%s is a style for a whole table, like table:1", prose.Quote(name))
	case kind == "table":
		for _, table := range p.elems {
			f.tracker.Format(table, func(own *wml.Elem) {
				own.Drop("tblBorders")
				own.PutVal("tblStyle", id)
			})
		}
	case kind == "character":
		for _, e := range paragraphs {
			f.formatText(e, func(rPr *wml.Elem) { rPr.PutVal("rStyle", id) })
		}
	default:
		for _, e := range paragraphs {
			f.tracker.Format(e, func(pPr *wml.Elem) {
				pPr.SetFormatting(only(pPr, true, ownToParagraph))
				pPr.PutVal("pStyle", id)
			})
		}
	}
	return nil
}

// only returns copies of the formatting that has one of some names or, unless among is set, none of them.
func only(properties *wml.Elem, among bool, names []string) []*wml.Elem {
	return slices.DeleteFunc(properties.Formatting(), func(e *wml.Elem) bool { return e.Is(names...) != among })
}

func (f *file) noStyle(name string) error {
	const listed = 20
	var names []string
	for _, style := range f.beside("styles").List() {
		if kind := style.Attr("type"); style.Is("style") && (kind == "paragraph" || kind == "table") && !style.Child("semiHidden").On() {
			names = append(names, style.Child("name").Val())
		}
	}
	if names == nil {
		return errors.New(`the document has no styles: use "like", or "bold" and the others`)
	}
	return fmt.Errorf("the document has no style %s; it has %s", prose.Quote(name), prose.Series(names, listed))
}

// formatLike gives paragraphs the look of another, and cells that of its cell. Links, and what raises, strikes or hides text, stay.
func (f *file) formatLike(op ops.Op, p place, paragraphs, cells []*wml.Elem) error {
	model, err := f.model(op)
	if err != nil {
		return err
	}
	like, _ := f.find(op.Like) // It has just been found.
	if cells == nil || like.grid == nil || p.grid == nil {
		for _, e := range paragraphs {
			f.paragraphLike(e, model)
		}
		return nil
	}
	// Cells follow those of the model in turn, so that a row takes the look of a row.
	ownToCell := []string{"cnfStyle", "tcW", "gridSpan", "hMerge", "vMerge"}
	g, m := p.grid, like.grid
	for row := g.top; row < g.bottom; row++ {
		for _, c := range cellsOf(g.rows[row]) {
			from := m.at(m.top+(row-g.top)%(m.bottom-m.top), m.left+max(0, c.start-g.left)%(m.right-m.left))
			if c.end <= g.left || c.start >= g.right || from.Find("p") == nil {
				continue
			}
			f.tracker.Format(c.Elem, func(tcPr *wml.Elem) {
				tcPr.SetFormatting(append(only(tcPr, true, ownToCell), only(from.Child("tcPr"), false, ownToCell)...))
			})
			for _, e := range c.Find("p") {
				f.paragraphLike(e, from.Find("p")[0])
			}
		}
	}
	return nil
}

func (f *file) paragraphLike(p, model *wml.Elem) {
	ownToText := []string{"vertAlign", "position", "strike", "dstrike", "vanish", "specVanish", "webHidden", "rtl", "cs", "lang", "noProof"}
	_, usual := f.usualLook(model)
	usual, mark := usual.Clone(), model.Child("pPr", "rPr").Clone()
	follow := func(owner, from *wml.Elem, own []string) {
		f.tracker.Format(owner, func(properties *wml.Elem) {
			properties.SetFormatting(append(only(properties, true, own), only(from, false, own)...))
		})
	}
	follow(p, model.Child("pPr").Clone(), ownToParagraph)
	follow(p.Properties(), mark, ownToText)
	for _, l := range p.Leaves() {
		if l.Editable && !l.Special && l.Symbols == nil && l.Parent.Is("r") {
			follow(l.Parent, usual, ownToText)
		}
	}
}
