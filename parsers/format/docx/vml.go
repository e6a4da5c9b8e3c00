package docx

import (
	"cmp"
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/blocks"
)

// readVML reads the older kind of drawing. The first shape of the outermost element gives the drawing its place.
func (d *drawing) readVML(parent *ooxml.Node, outermost bool) {
	for _, n := range parent.Children {
		switch n.Name {
		case "shape", "rect", "roundrect", "oval", "line", "polyline", "curve", "arc", "image", "group":
			n.Claim()
			if outermost && d.figures == nil {
				d.placeVML(n)
			}
			if n.Name == "group" {
				d.readVML(n, false)
			} else {
				d.readVMLShape(n, !outermost)
			}
		case "OLEObject":
			d.add(&blocks.Block{Kind: blocks.Figure, What: "embedded file", Title: n.Attr("ProgID")}, d.whole())
		case "drawing":
			d.readFrame(n.Claim())
		}
	}
}

// A vmlStyle is the declarations in a shape's style that have not been taken.
type vmlStyle struct{ *ooxml.Node }

// styleOf turns a shape's style attribute into a child, whose attributes can be claimed one by one.
func styleOf(shape *ooxml.Node) vmlStyle {
	if shape.Child("Style") == nil {
		style := element("Style").Claim()
		for declaration := range strings.SplitSeq(shape.Use("style"), ";") {
			if name, value, _ := strings.Cut(declaration, ":"); len(style.Attrs) < mostProperties {
				setAttr(style, strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value))
			}
		}
		shape.With(style)
	}
	return vmlStyle{shape.Child("Style")}
}

func (s vmlStyle) points(name string) float64 {
	value := s.Attr(name)
	points, ok := pointsIn(value)
	if pixels, err := strconv.ParseInt(value, 10, 32); err == nil {
		points, ok = float64(pixels)*0.75, true
	}
	if !ok {
		return 0
	}
	s.Use(name)
	return points
}

func (d *drawing) placeVML(shape *ooxml.Node) {
	d.spelling = d.spelling.with(shape.Attr("style"))
	s := styleOf(shape)
	d.width, d.height, d.floating = s.points("width"), s.points("height"), s.Use("position") == "absolute"
	d.hidden = s.Use("visibility") == "hidden"
	if alt := shape.Use("alt"); alt != "" {
		d.description = alt
		d.props.add("alt text", alt)
	}
	if !d.floating {
		return
	}
	along := func(way, side, text string) offset {
		o := offset{from: s.Use("mso-position-" + way + "-relative"), align: s.Use("mso-position-" + way), by: s.points("margin-"+side) + s.points(side)}
		if o.from == "" || o.from == "text" {
			o.from = text
		}
		if o.align == "absolute" {
			o.align = ""
		}
		return o
	}
	d.across, d.down = along("horizontal", "left", "column"), along("vertical", "top", "paragraph")
	if ends, ok := lineEnds(shape); ok {
		d.across.by, d.down.by = min(ends.x, ends.x+ends.w), min(ends.y, ends.y+ends.h)
		d.width, d.height = math.Abs(ends.w), math.Abs(ends.h)
		d.spelling = d.spelling.with(shape.Use("from"), shape.Use("to"))
	}
	d.layer, d.wraps = drawingml.Number(s.Node, "z-index"), cmp.Or(shape.Child("wrap").Attr("type"), "none") != "none"
	d.behind = d.layer < 0 && !d.wraps
}

func (d *drawing) readVMLShape(n *ooxml.Node, inGroup bool) {
	d.spelling = d.spelling.with(n.Attr("style"), n.Attr("fillcolor"), n.Attr("strokecolor"), n.Attr("filled"), n.Attr("stroked"), n.Attr("type"))
	s, box := styleOf(n), d.whole()
	f := form{preset: vmlPreset(n), flipH: strings.Contains(s.Attr("flip"), "x"), flipV: strings.Contains(s.Use("flip"), "y")}
	if ends, ok := lineEnds(n); ok {
		f.flipH, f.flipV = f.flipH != (ends.w < 0), f.flipV != (ends.h < 0)
	}
	s.UseNumber("rotation")
	f.degrees = drawingml.Number(s.Node, "rotation")
	f.head, f.tail = cmp.Or(n.Child("stroke").Use("startarrow"), "none") != "none", cmp.Or(n.Child("stroke").Use("endarrow"), "none") != "none"
	image := n.Child("imagedata")
	f.fill = vmlPaint(n, "filled", "fillcolor", n.Child("fill"), drawingml.White, image == nil && f.preset != "line")
	f.outline = vmlPaint(n, "stroked", "strokecolor", n.Child("stroke"), drawingml.Black, image == nil)
	var shape *figure
	switch content, words := n.Child("textbox").Claim().Child("txbxContent"), n.Child("textpath").Use("string"); {
	case content != nil:
		shape = d.add(d.textBox(content, d.under(f.fill, inGroup, nil)), box)
		if !inGroup && n.Child("textbox").Attr("style") == "" && s.Attr("mso-wrap-style") != "none" && s.Attr("width") != "" && s.Attr("height") != "" {
			d.squeeze(shape.block, box)
		}
	case words != "":
		text := &blocks.Block{Kind: blocks.Paragraph, What: "paragraph", Text: words}
		shape = d.add(&blocks.Block{Kind: blocks.Group, What: "text box", Title: "WordArt", Place: d.place(unitTextBox), Aside: true, Children: []*blocks.Block{text}}, box)
		f.preset = "wordArt"
	case image.RelID("id") != "":
		shape, f.preset = d.picture(image, "id", box), "rect"
	default:
		shape = d.add(&blocks.Block{Kind: blocks.Figure, What: "shape"}, box)
	}
	f.describe(shape, d.part)
	if inGroup {
		shape.solid = 0 // Its box is in the group's own units.
	}
	if s.Attr("visibility") == "hidden" && inGroup {
		s.Use("visibility")
		hide(shape.block, string(hidden.Marked))
	}
	shape.rests = append(shape.rests, account.Under("shape", d.part.Take(n, kindOlderLook)))
}

// lineEnds returns where a line starts, and how far it goes.
func lineEnds(n *ooxml.Node) (r rect, ok bool) {
	numbers := strings.Split(n.Attr("from")+","+n.Attr("to"), ",")
	if n.Name != "line" || len(numbers) != 4 {
		return r, false
	}
	for i, into := range []*float64{&r.x, &r.y, &r.w, &r.h} {
		if *into, ok = pointsIn(numbers[i]); !ok && numbers[i] != "0" {
			return r, false
		}
	}
	return rect{r.x, r.y, r.w - r.x, r.h - r.y}, true
}

func vmlPreset(n *ooxml.Node) string {
	if n.Name != "shape" {
		return cmp.Or(map[string]string{"roundrect": "roundRect", "oval": "ellipse", "image": "rect"}[n.Name], n.Name)
	}
	number := strings.TrimPrefix(n.Use("type"), "#_x0000_t")
	return cmp.Or(map[string]string{
		"1": "rect", "75": "rect", "202": "rect", "2": "roundRect", "3": "ellipse", "4": "diamond", "5": "triangle", "20": "line", "32": "line",
		"13": "rightArrow", "66": "leftArrow", "67": "downArrow", "68": "upArrow", "": "freeform",
	}[number], "shape "+number+".")
}

// vmlPaint reads a fill or an outline, given the attributes for it and the element that refines them.
func vmlPaint(shape *ooxml.Node, switchName, colourName string, detail *ooxml.Node, usual color.NRGBA, isOn bool) drawingml.Paint {
	if given := cmp.Or(detail.Use("on"), shape.Use(switchName)); given != "" {
		isOn = given == "t" || given == "true"
	}
	shape.Use(switchName)
	written, _, _ := strings.Cut(cmp.Or(detail.Attr("color"), shape.Attr(colourName)), " ")
	if len(written) == len("#rgb") && written[0] == '#' {
		written = string([]byte{'#', written[1], written[1], written[2], written[2], written[3], written[3]})
	}
	c, known := parseColour(strings.TrimPrefix(written, "#"))
	if named, ok := colornames.Map[strings.ToLower(written)]; ok {
		c, known = color.NRGBA(named), true
	} else if written == "" {
		c, known = usual, true
	}
	if !known {
		c = drawingml.Unknown
	} else {
		shape.Use(colourName)
		detail.Use("color")
	}
	digits, isFraction := strings.CutSuffix(detail.Attr("opacity"), "f")
	if opacity, err := strconv.ParseFloat(digits, 64); err == nil && !math.IsNaN(opacity) {
		if isFraction {
			opacity /= 1 << 16
		}
		c.A = uint8(255 * max(0, min(opacity, 1)))
	}
	if !isOn {
		return drawingml.Paint{}
	}
	return drawingml.Paint{Color: c, Blended: cmp.Or(detail.Attr("type"), "solid") != "solid"}
}
