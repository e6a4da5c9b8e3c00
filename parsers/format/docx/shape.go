package docx

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// A form is what a shape is and how it is turned, whichever way it is written.
type form struct {
	// preset is DrawingML's name for it.
	preset       string
	degrees      float64
	flipH, flipV bool
	// head and tail are set if a line has an arrowhead at its start or its end.
	head, tail    bool
	fill, outline drawingml.Paint
}

func (d *drawing) readShape(n *ooxml.Node, box rect, inGroup bool) {
	d.caption(n.Claim().Child("cNvPr"))
	written := account.WrittenAs(drawingml.TraceColours, n.Child("spPr"), n.Child("style"))
	style := n.Child("style")
	given := drawingml.Element("spPr").With(d.theme.Styled(style.Child("fillRef")), d.theme.Styled(style.Child("lnRef")))
	spPr := drawingml.Inherit("spPr", n.Child("spPr").HandOver(), given)
	style.Child("fillRef").HandOver()
	style.Child("lnRef").HandOver()
	d.theme.Resolve(spPr)
	d.theme.Resolve(style.Claim())
	f := readForm(spPr, inGroup)
	var known bool
	if f.fill, known = d.theme.UsePaint(spPr); !known && spPr.Child("grpFill") != nil {
		f.fill = drawingml.Paint{Color: drawingml.Unknown, Blended: true}
	}
	line := spPr.Child("ln").Claim()
	if f.outline, _ = d.theme.UsePaint(line); f.outline.Color.A == 0 {
		line.HandOver() // Nothing of it is drawn.
	} else {
		f.head, f.tail = hasArrowhead(line.Child("headEnd")), hasArrowhead(line.Child("tailEnd"))
	}
	b := &blocks.Block{Kind: blocks.Figure, What: "shape"}
	if content := n.Child("txbx").Claim().Child("txbxContent"); content != nil {
		b = d.textBox(content, d.under(f.fill, inGroup, style.Child("fontRef")))
		if n.Child("bodyPr", "spAutoFit") == nil && n.Child("bodyPr").Attr("wrap") != "none" && n.Child("linkedTxbx") == nil && n.Child("txbx").Attr("id") == "" {
			d.squeeze(b, box)
		}
	}
	shape := d.add(b, box)
	f.describe(shape, d.part)
	if blip := spPr.Child("blipFill", "blip"); blip.RelID("embed") != "" {
		d.picture(blip, "embed", box)
	}
	shape.rests = append(shape.rests, written, d.part.Left(spPr, nil), d.part.Take(n, nil))
}

// under is what is behind a shape's text, or nil if its contrast cannot be judged: in a group, another
// shape may be, and a shape's style may give automatic text a colour.
func (d *drawing) under(fill drawingml.Paint, inGroup bool, fontRef *ooxml.Node) *drawingml.Paint {
	if ink, given := d.theme.Colour(fontRef); inGroup && fill.Color.A < 255 || given && hidden.Distinct(ink, drawingml.Black) && !hidden.Distinct(fill.Color, drawingml.Black) {
		return nil
	}
	return &fill
}

// squeeze hides the text of a box that has no room for it.
func (d *drawing) squeeze(b *blocks.Block, box rect) {
	if box.w > 0 || box.h > 0 || d.floating {
		conceal(b, hidden.InRoom(d.textSize(b), box.w, box.h))
	}
}

func hasArrowhead(end *ooxml.Node) bool {
	kind := end.Use("type")
	return kind != "" && kind != "none"
}

// readForm claims all of a transform but, in a group, the member's box. A drawing's own box is its frame's.
func readForm(spPr *ooxml.Node, inGroup bool) form {
	xfrm := spPr.Child("xfrm").Claim()
	if !inGroup {
		xfrm.Child("off").HandOver()
		xfrm.Child("ext").HandOver()
	}
	xfrm.UseNumber("rot")
	f := form{
		preset: spPr.Child("prstGeom").Use("prst"), degrees: drawingml.Number(xfrm, "rot") / drawingml.PerDegree,
		flipH: xfrm.UseBool("flipH", false), flipV: xfrm.UseBool("flipV", false),
	}
	if spPr.Child("custGeom") != nil {
		f.preset = "freeform"
	}
	return f
}

func (d *drawing) readPicture(n *ooxml.Node, box rect, inGroup bool) {
	about := n.Claim().Child("nvPicPr").Claim().Child("cNvPr")
	d.caption(about)
	blip, attr := n.Child("blipFill").Claim().Child("blip"), "embed"
	if blip.RelID(attr) == "" {
		attr = "link"
	}
	picture, spPr := d.picture(blip, attr, box), n.Child("spPr")
	picture.rests = append(picture.rests, account.WrittenAs(drawingml.TraceColours, spPr))
	if blip != nil && len(blip.Children) > count(blip, "extLst") {
		picture.solid = 0 // It may have been made transparent.
	}
	d.theme.Resolve(spPr)
	f := readForm(spPr, inGroup)
	f.fill, _ = d.theme.UsePaint(spPr)
	if f.outline, _ = d.theme.UsePaint(spPr.Child("ln").Claim()); f.outline.Color.A == 0 {
		spPr.Child("ln").HandOver()
	}
	f.describe(picture, d.part)
	picture.rests = append(picture.rests, d.part.Take(n, nil))
}

// describe gives a figure the form, to be compared and put in words.
func (f form) describe(into *figure, part *account.Part) {
	f.preset, f.degrees = cmp.Or(f.preset, "rect"), math.Mod(math.Mod(f.degrees, 360)+360, 360)
	if f.preset == "straightConnector1" {
		f.preset = "line"
	}
	paint := func(name string, p drawingml.Paint) *ooxml.Node {
		if c := p.Color; c.A > 0 {
			return element(name, "r", fmt.Sprint(c.R), "g", fmt.Sprint(c.G), "b", fmt.Sprint(c.B), "a", fmt.Sprint(c.A))
		}
		return nil
	}
	n := element("Form").Claim().With(
		element("preset", "val", f.preset, "head", onIf(f.head), "tail", onIf(f.tail)),
		element("turn", "val", whole(f.degrees*10), "flipH", onIf(f.flipH), "flipV", onIf(f.flipV), "way", f.direction(into.box)),
		paint("fill", f.fill), paint("outline", f.outline))
	into.rests = append(into.rests, part.Left(n, nil))
	colour := func(p drawingml.Paint) string {
		switch {
		case p.Color.A == 0:
			return "none"
		case p.Color.A < 128:
			return "see-through " + prose.Colour(p.Color)
		}
		return prose.Colour(p.Color)
	}
	turn := means(kindTurn, f.turn())
	if way := f.direction(into.box); way != "" {
		turn.Value = "pointing " + way
	}
	into.meanings = append(into.meanings, means(kindForm, f.name()), turn, means(kindFill, colour(f.fill)), means(kindOutline, colour(f.outline)))
	if into.block.What == "picture" {
		return
	}
	if into.block.Kind == blocks.Figure {
		into.block.Title = f.name()
	}
	into.paint, into.solid = f.fill, 1
	if quarter := math.Mod(f.degrees, 180); f.preset != "rect" && f.preset != "roundRect" || quarter > 1 && quarter < 179 {
		into.solid = map[string]float64{"ellipse": 0.7, "rect": 0.3}[f.preset]
	}
}

// name spells a preset such as "upArrow" as words.
func (f form) name() string {
	if name := map[string]string{"rect": "rectangle", "roundRect": "rounded rectangle", "ellipse": "oval"}[f.preset]; name != "" {
		return name
	}
	var words strings.Builder
	for _, r := range strings.TrimRight(f.preset, "0123456789") {
		if unicode.IsUpper(r) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(r))
	}
	switch {
	case f.head && f.tail:
		words.WriteString(" with two arrowheads")
	case f.head || f.tail:
		words.WriteString(" with an arrowhead")
	}
	return words.String()
}

func (f form) turn() string {
	var words []string
	if degrees := math.Round(f.degrees); degrees > 0 && degrees < 360 {
		words = append(words, fmt.Sprintf("turned by %g°", degrees))
	}
	if f.flipH {
		words = append(words, "mirrored")
	}
	if f.flipV {
		words = append(words, "flipped upside down")
	}
	return cmp.Or(strings.Join(words, " and "), "upright")
}

// direction says which way an arrow points, or is "" for any other shape.
func (f form) direction(box rect) string {
	var x, y float64
	switch f.preset {
	case "rightArrow", "notchedRightArrow", "stripedRightArrow", "chevron", "homePlate", "rightArrowCallout":
		x = 1
	case "leftArrow", "leftArrowCallout":
		x = -1
	case "upArrow", "upArrowCallout", "triangle":
		y = -1
	case "downArrow", "downArrowCallout":
		y = 1
	default:
		if f.head == f.tail {
			return ""
		}
		if x, y = box.w, box.h; f.head {
			x, y = -x, -y
		}
	}
	if f.flipH {
		x = -x
	}
	if f.flipV {
		y = -y
	}
	ways := [...]string{"right", "down and right", "down", "down and left", "left", "up and left", "up", "up and right"}
	return ways[int(math.Round((math.Atan2(y, x)*180/math.Pi+f.degrees+360)/45))%len(ways)]
}
