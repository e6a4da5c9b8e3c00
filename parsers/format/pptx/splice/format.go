package splice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
)

var fills = []string{"noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill"}

// format does each part of a look by itself, on the slide as the last left it.
func (d *draft) format(op ops.Op) error {
	type step struct {
		given bool
		do    func(place) error
	}
	for _, s := range []step{
		{op.Copy != nil, func(at place) error { return d.importLook(op, at) }},
		{op.Like != "", func(at place) error { return d.formatLike(op, at) }},
		{op.Bold != nil || op.Italic != nil || op.Colour != nil, func(at place) error { return d.formatText(op, at) }},
		{op.Fill != nil, func(at place) error { return d.formatFill(op, at) }},
		{op.Width != nil, func(at place) error { return d.formatWidth(op, at) }},
		{op.Box != nil, func(at place) error {
			if !at.onSlide() || at.cells != nil {
				return op.NotFor(`a shape when it has "box"`)
			}
			return d.setBox(at, op.Box)
		}},
		{op.Hidden != nil, func(at place) error { return d.formatHidden(op, at) }},
	} {
		if !s.given {
			continue
		}
		at, err := d.find(op.At)
		if err != nil {
			return err
		} else if at.onSlide() && op.Copy == nil && d.part(at.slide.part).repeats(at.Shape) {
			return errors.New(secondCopy)
		} else if err := d.check(op.At, at); err != nil {
			return err
		} else if err := s.do(at); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) formatHidden(op ops.Op, at place) error {
	switch p := d.edit(at); {
	case at.Shape == nil:
		if at.Slide.Hidden != *op.Hidden {
			p.setAttrs(p.root, "show", map[bool]string{true: "0"}[*op.Hidden])
		}
	case at.onSlide() && at.cells == nil:
		if n := about(p.element(at.Shape)); n.Bool("hidden") != *op.Hidden {
			p.setAttrs(n, "hidden", map[bool]string{true: "1"}[*op.Hidden])
		}
	default:
		return op.NotFor(`a slide or a shape when it has "hidden"`)
	}
	return nil
}

func (d *draft) formatWidth(op ops.Op, at place) error {
	if at.cells == nil || !at.cells.columns {
		return op.NotFor(`a table's columns when it has "width", like slide:3/shape:7!B:B. A shape's width is in "box"`)
	}
	l, err := d.lines(op, at)
	if err != nil {
		return err
	}
	width, grown := emu(*op.Width*pointsPerCentimetre), 0
	for _, column := range l.columns[l.start:][:l.size] {
		l.setAttrs(column, "w", strconv.Itoa(width))
		grown += width - whole(column, "w")
	}
	l.grow(grown, 0)
	return nil
}

// boxes are the shapes, or the cells, that a place has and that can hold text.
func (p *part) boxes(at place) (nodes []*ooxml.Node) {
	if !at.onSlide() {
		return nil
	}
	deck.Walk([]*deck.Shape{at.Shape}, 0, func(shape *deck.Shape, _ int) bool {
		if n := p.element(shape); n.Name == "sp" {
			nodes = append(nodes, n)
		} else if shape.Kind == deck.KindTable {
			area := place{Place: at.Slide.Place(shape), cells: at.cells}.area()
			for _, row := range shape.Table.Rows[area.Top : area.Bottom+1] {
				for _, cell := range row.Cells[area.Left : area.Right+1] {
					if cell.Element != (deck.Span{}) {
						nodes = append(nodes, p.nodes[cell.Element.Start])
					}
				}
			}
		}
		return true
	})
	return nodes
}

// eachFormat calls a function with the properties of each run in a box, and of the end of each empty paragraph.
// It is given the markup of those that are missing, and returns theirs.
func (p *part) eachFormat(box *ooxml.Node, change func(p *part, format *ooxml.Node) string) {
	visit := func(parent *ooxml.Node, name string) {
		if format := parent.Child(name); format != nil {
			p.ReplaceNode(format, change(p, format))
			return
		}
		a := p.Prefix(parent)
		blank, _ := parsePart([]byte(`<x ` + strings.TrimSuffix("xmlns:"+a, ":") + `="x"><` + a + name + `/></x>`)) // It is well formed.
		if markup := change(blank, blank.root.Children[0]); name == "rPr" {
			p.addAfter(parent, markup)
		} else {
			p.AddChild(parent, markup)
		}
	}
	for paragraph := range box.Child("txBody").All("p") {
		empty := true
		for _, run := range paragraph.Children {
			if run.Name == "r" || run.Name == "fld" || run.Name == "br" {
				visit(run, "rPr")
				empty = false
			}
		}
		if empty {
			visit(paragraph, "endParaRPr")
		}
	}
}

func solid(a string, colour ops.Colour) string {
	if colour == ops.NoColour {
		return "<" + a + "noFill/>"
	}
	return fmt.Sprintf(`<%[1]ssolidFill><%[1]ssrgbClr val="%[2]s"/></%[1]ssolidFill>`, a, colour)
}

// setFill replaces an element's fill, which comes after its children of some names.
func (p *part) setFill(n *ooxml.Node, markup string, after ...string) {
	for _, name := range fills {
		p.remove(n.Child(name))
	}
	if markup != "" {
		p.addAfter(n, markup, after...)
	}
}

func (d *draft) formatText(op ops.Op, at place) error {
	p := d.edit(at)
	boxes := p.boxes(at)
	if boxes == nil {
		return op.NotFor(`a shape with text, or cells, when it has "bold", "italic" or "colour"`)
	}
	var pairs []string
	for i, on := range []*bool{op.Bold, op.Italic} {
		if on != nil {
			pairs = append(pairs, [...]string{"b", "i"}[i], map[bool]string{true: "1", false: "0"}[*on])
		}
	}
	for _, box := range boxes {
		p.eachFormat(box, func(p *part, format *ooxml.Node) string {
			return p.copyOf(format, func(p *part) {
				if p.setAttrs(format, pairs...); op.Colour != nil && *op.Colour == ops.NoColour {
					p.setFill(format, "")
				} else if op.Colour != nil {
					p.setFill(format, solid(p.Prefix(format), *op.Colour), "ln")
				}
			})
		})
	}
	return nil
}

func (d *draft) formatFill(op ops.Op, at place) error {
	p := d.edit(at)
	fill, boxes := p.declare(solid("a:", *op.Fill), d.spaces.prefixes()), p.boxes(at)
	if common := p.root.Child("cSld"); at.Shape == nil && common != nil {
		d.release(at.slide.part, common.Child("bg"))
		if p.remove(common.Child("bg")); *op.Fill != ops.NoColour {
			p.addAfter(common, p.declare(`<p:bg><p:bgPr>`+fill+`<a:effectLst/></p:bgPr></p:bg>`, d.spaces.prefixes()))
		}
		return nil
	} else if boxes == nil {
		return op.NotFor(`a slide, a shape that can hold text, or cells, when it has "fill"`)
	}
	for _, box := range boxes {
		if properties := cmp.Or(box.Child("spPr"), box.Child("tcPr")); properties != nil {
			p.setFill(properties, fill, "xfrm", "custGeom", "prstGeom", "lnL", "lnR", "lnT", "lnB", "lnTlToBr", "lnBlToTr", "cell3D")
		} else if box.Name == "tc" {
			p.AddChild(box, "<"+p.Prefix(box)+"tcPr>"+fill+"</"+p.Prefix(box)+"tcPr>", "extLst")
		}
	}
	return nil
}

// formatLike gives shapes or cells the fill, the outline and the text format of others, whose pattern repeats.
func (d *draft) formatLike(op ops.Op, at place) error {
	like, err := d.find(op.Like)
	if err != nil {
		return err
	} else if err := d.check(op.Like, like); err != nil {
		return err
	}
	source, p := d.part(like.slide.part), d.edit(at)
	models, boxes := source.boxes(like), p.boxes(at)
	if models == nil || boxes == nil || slices.ContainsFunc(slices.Concat(models, boxes), func(n *ooxml.Node) bool { return n.Name != boxes[0].Name }) {
		return op.NotFor(`a shape that can hold text and is "like" another, or cells that are "like" other cells`)
	}
	borrow := func(n *ooxml.Node) string {
		if n == nil {
			return ""
		}
		return d.copier(d.file).element(like.slide.part, n, at.slide.part, nil)
	}
	for i, box := range boxes {
		model := models[i%len(models)]
		if box.Name == "tc" && at.Shape.Table != nil && like.Shape.Table != nil {
			own, other := at.area(), like.area()
			width, otherWidth := own.Right-own.Left+1, other.Right-other.Left+1
			model = models[(i/width*otherWidth+i%width%otherWidth)%len(models)]
		}
		p.takeLook(box, model, borrow)
		format := cmp.Or(model.Child("txBody", "p", "r", "rPr"), model.Child("txBody", "p", "endParaRPr"))
		p.eachFormat(box, func(own *part, old *ooxml.Node) string {
			markup := cmp.Or(source.unlinked(format, old.Name), "<"+own.Name(old)+"/>")
			markup = withAttrs(markup, inheritedLook(like.Shape, at.Shape)...)
			links := own.Raw(old.Child("hlinkClick")) + own.Raw(old.Child("hlinkMouseOver"))
			if start, isEmpty := strings.CutSuffix(markup, "/>"); isEmpty {
				return start + ">" + links + "</" + markup[1:strings.IndexAny(markup, " /")] + ">"
			}
			end := strings.LastIndexByte(markup, '<')
			return p.declare(markup[:end]+links+markup[end:], source.prefixes(format))
		})
	}
	return nil
}

// inheritedLook has, as attributes, the size and the weight of a shape's text, if another kind of shape would not inherit them.
func inheritedLook(from, to *deck.Shape) []string {
	if from.Kind == to.Kind || len(from.Paragraphs) == 0 || from.Paragraphs[0].Runs[0].Size == 0 {
		return nil
	}
	run := from.Paragraphs[0].Runs[0]
	return []string{"sz", strconv.Itoa(int(run.Size * 100)), "b", map[bool]string{true: "1", false: "0"}[run.Bold]}
}

// takeLook gives a shape or a cell the fill, the outline and the alignment of another.
func (p *part) takeLook(box, model *ooxml.Node, borrow func(*ooxml.Node) string) {
	if properties := box.Child("spPr"); properties != nil {
		form := []string{"xfrm", "custGeom", "prstGeom", "extLst"}
		for _, child := range properties.Children {
			if !slices.Contains(form, child.Name) {
				p.remove(child)
			}
		}
		for _, child := range model.Child("spPr").Elements() {
			if !slices.Contains(form, child.Name) {
				p.AddChild(properties, borrow(child), "extLst")
			}
		}
		p.remove(box.Child("style"))
		p.AddChild(box, borrow(model.Child("style")), "style", "txBody", "extLst")
	} else {
		p.remove(box.Child("tcPr"))
		p.AddChild(box, borrow(model.Child("tcPr")), "tcPr", "extLst")
	}
	align := model.Child("txBody", "p", "pPr").Attr("algn")
	for paragraph := range box.Child("txBody").All("p") {
		if properties := paragraph.Child("pPr"); properties != nil {
			p.setAttrs(properties, "algn", align)
		} else if align != "" {
			p.addAfter(paragraph, withAttrs("<"+p.Prefix(paragraph)+"pPr/>", "algn", align))
		}
	}
}
