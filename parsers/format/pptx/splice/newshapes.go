package splice

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	_ "image/gif" // These are the kinds of picture that can be inserted.
	_ "image/jpeg"
	_ "image/png"
	"path"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
)

const (
	rectangle = `<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`
	// rowHeight is that of a new table's rows, in points, and leastHeight what a picture or a chart needs.
	rowHeight, leastHeight = 29.2, 100
)

// A newShape is one that is being inserted.
type newShape struct {
	*draft
	op ops.Op
	// on is its slide, and like the shape that it is to look like, if any.
	on, like place
	id       int
	room
}

// insertShape puts a shape in front of the others. Its id is one more than the highest on the slide.
func (d *draft) insertShape(op ops.Op) error {
	at, err := d.find(op.At)
	switch {
	case err != nil:
		return err
	case op.Copy != nil:
		return d.importShape(op, at)
	case at.Shape != nil:
		return op.NotFor(`a slide when it has "what", like ` + at.Slide.Locator())
	}
	s := &newShape{draft: d, op: op, on: at, id: d.part(at.slide.part).freeID()}
	if op.Like != "" {
		kinds := map[string][]deck.Kind{ops.WhatText: {deck.KindText, deck.KindShape}, ops.WhatTable: {deck.KindTable}, ops.WhatChart: {deck.KindChart}}[op.What]
		if s.like, err = d.find(op.Like); err != nil {
			return err
		} else if s.like.Shape == nil || !slices.Contains(kinds, s.like.Shape.Kind) {
			return fmt.Errorf(`"like" must be a %s, and %s is not`, strings.ToLower(string(kinds[0])), op.Like)
		} else if err := d.check(op.Like, s.like); err != nil {
			return err
		}
	}
	return map[string]func() error{ops.WhatText: s.text, ops.WhatPicture: s.picture, ops.WhatTable: s.table, ops.WhatChart: s.chart}[op.What]()
}

// description is the start of the shape's element, for a kind such as "Pic".
func (s *newShape) description(kind, name, own string) string {
	alt, role := "", ""
	if s.op.Name != "" {
		alt = ` descr="` + ooxml.Escape(s.op.Name) + `"`
	}
	if s.takes != nil {
		p := s.part(s.on.slide.part)
		role = p.Raw(placeholderOf(p.element(s.takes)))
	}
	return fmt.Sprintf(`<p:nv%[1]sPr><p:cNvPr id="%[2]d" name="%[3]s %[2]d"%[4]s/>%[5]s<p:nvPr>%[6]s</p:nvPr></p:nv%[1]sPr>`, kind, s.id, name, alt, own, role)
}

// put adds the shape to its slide.
func (s *newShape) put(markup string) {
	p := s.edit(s.on)
	if markup = p.declare(markup, s.spaces.prefixes()); s.takes != nil {
		p.ReplaceNode(p.element(s.takes), markup)
	} else if tree := p.root.Child("cSld", "spTree"); tree != nil {
		p.AddChild(tree, markup, "extLst")
	} else {
		s.fail(fmt.Errorf("%w: %s has no list of shapes", doc.ErrDamaged, s.on.Locator()))
	}
}

func (s *newShape) findRoom(least float64) (err error) {
	if s.room, err = s.roomFor(s.op, s.on, least); s.takes != nil {
		s.id = whole(about(s.part(s.on.slide.part).element(s.takes)), "id")
	}
	return err
}

// fit gives the shape the height that it needs, unless its box has one.
func (s *newShape) fit(height float64) {
	if s.op.Box == nil || s.op.Box.Height == nil {
		s.Height = height
	}
}

func (s *newShape) placed() (place, error) {
	return s.find(s.on.Locator() + "/shape:" + strconv.Itoa(s.id))
}

// borrow copies a child, which may be nil, of an element of the shape that this is to look like.
func (s *newShape) borrow(n *ooxml.Node) string {
	if n == nil {
		return ""
	}
	return s.copier(s.file).element(s.like.slide.part, n, s.on.slide.part, nil)
}

func (s *newShape) text() error {
	text := strings.Join(s.op.Text, "\n")
	lines := []deck.Paragraph{{Text: text}}
	if err := s.findRoom(textHeight(lines, s.on.Slide.Size.X)); err != nil {
		return err
	}
	look, style, body, format := rectangle+`<a:noFill/>`, "", `<a:bodyPr wrap="square" lIns="0" rIns="0"><a:spAutoFit/></a:bodyPr>`, ""
	height := textHeight(lines, s.Width)
	if s.like.Shape != nil {
		p := s.part(s.like.slide.part)
		n := p.element(s.like.Shape)
		look, style, body = "", s.borrow(n.Child("style")), cmp.Or(s.borrow(n.Child("txBody", "bodyPr")), "<a:bodyPr/>")+s.borrow(n.Child("txBody", "lstStyle"))
		for _, child := range n.Child("spPr").Elements() {
			if child.Name != "xfrm" && child.Name != "extLst" {
				look += s.borrow(child)
			}
		}
		first := n.Child("txBody", "p")
		format = s.borrow(first.Child("pPr")) + p.unlinked(cmp.Or(first.Child("r", "rPr"), first.Child("endParaRPr")), "endParaRPr")
		if height = s.like.Shape.Frame.Height; s.op.Box == nil || s.op.Box.Width == nil {
			s.Width = min(s.Width, s.like.Shape.Frame.Width)
		}
	}
	s.fit(height)
	s.put(`<p:sp>` + s.description("Sp", "TextBox", `<p:cNvSpPr txBox="1"/>`) + `<p:spPr><a:xfrm>` + extent(s.Frame) + `</a:xfrm>` + look + `</p:spPr>` + style +
		`<p:txBody>` + body + `<a:p>` + format + `</a:p></p:txBody></p:sp>`)
	at, err := s.placed()
	if err != nil {
		return err
	}
	return s.setText(at, text)
}

// picture keeps its proportions, unless its box gives both a width and a height.
func (s *newShape) picture() error {
	size, kind, err := image.DecodeConfig(bytes.NewReader(s.op.Source.Data))
	if err != nil || !slices.Contains([]string{"png", "jpeg", "gif"}, kind) || size.Width == 0 || size.Height == 0 {
		return fmt.Errorf("%s is not a PNG, JPEG or GIF picture", s.op.Source.Path)
	} else if err := s.findRoom(leastHeight); err != nil {
		return err
	}
	const pointsPerPixel = 0.75
	width, height, box := float64(size.Width), float64(size.Height), cmp.Or(s.op.Box, &ops.Box{})
	switch scale := min(s.Width/width, s.Height/height); {
	case box.Width != nil && box.Height != nil:
	case box.Width != nil:
		s.Height = height * s.Width / width
	case box.Height != nil:
		s.Width = width * s.Height / height
	default:
		if s.takes == nil {
			scale = min(scale, pointsPerPixel)
		}
		if box.X == nil {
			s.X += (s.Width - width*scale) / 2
		}
		s.Width, s.Height = width*scale, height*scale
	}
	id := s.relate(s.on.slide.part, "image", s.addLike(path.Join(path.Dir(s.pkg.Main()), "media/image."+kind), "image/"+kind, s.op.Source.Data))
	s.put(`<p:pic>` + s.description("Pic", "Picture", `<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr>`) +
		`<p:blipFill><a:blip r:embed="` + id + `"/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr><a:xfrm>` + extent(s.Frame) + `</a:xfrm>` + rectangle + `</p:spPr></p:pic>`)
	return nil
}

// frame is the element that holds a table or a chart.
func (s *newShape) frame(name, content string) string {
	return `<p:graphicFrame>` + s.description("GraphicFrame", name, `<p:cNvGraphicFramePr><a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr>`) + `<p:xfrm>` + extent(s.Frame) + `</p:xfrm>` +
		`<a:graphic><a:graphicData uri="` + s.spaces.graphic(strings.ToLower(name)) + `">` + content + `</a:graphicData></a:graphic></p:graphicFrame>`
}
