package xlsx

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	_ "image/gif"  // The kinds of picture whose transparency is looked at.
	_ "image/jpeg" // As above.
	_ "image/png"  // As above.
	"math"
	"strings"

	"docket/parsers/hidden"
	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/grid"
)

func (d *drawingPart) shape(g *facts, f *grid.Feature, n *ooxml.Node) {
	properties, style := n.Child("spPr").Claim(), n.Child("style")
	g.keep(account.WrittenAs(drawingml.TraceColours, properties, style, n.Child("txBody")))
	d.palette.Resolve(n)
	paintOf := func(own *ooxml.Node, styled *ooxml.Node) color.NRGBA {
		paint, given := d.palette.UsePaint(own)
		if !given {
			paint, _ = d.palette.Paint(styled)
		}
		return paint.Color
	}
	fill := paintOf(properties, drawingml.Element("spPr").With(d.palette.Styled(style.Child("fillRef"))))
	line := paintOf(properties.Child("ln").Claim(), d.palette.Styled(style.Child("lnRef")))
	form := g.word(properties.Child("prstGeom"), "prst", "")
	g.say("form", cmp.Or(map[string]string{"rect": "rectangle", "roundRect": "rounded rectangle"}[form], spaced(form)), "its own")
	g.add(grid.ColourTrait(grid.TraitFill, fill, "none"))
	g.add(grid.ColourTrait("line", line, "none")).Look = fill.A != 0
	for _, end := range [][2]string{{"headEnd", "arrowhead at its start"}, {"tailEnd", "arrowhead at its end"}} {
		g.choice(end[1], properties.Child("ln", end[0]), "type", "none")
	}
	if fill.A == math.MaxUint8 && n.Name == "sp" && !strings.Contains(strings.ToLower(form), "line") {
		// Of a round shape a good part is solid, and of any other at least its middle.
		f.Box.Solid = cmp.Or(map[string]float64{"rect": 1, "flowChartProcess": 1, "roundRect": 0.95, "ellipse": 0.7}[form], 0.4)
	}
	ink, _ := d.palette.Colour(style.Child("fontRef"))
	f.Text, f.Hidden = d.shapeText(g, n.Child("txBody"), cmp.Or(ink, drawingml.Black), fill)
	if cell := g.word(n, "textlink", ""); cell != "" {
		withFormula(f, map[bool]string{true: "the text of ", false: ", from "}[f.Text == ""], cell)
	}
}

// shapeText reads a shape's text as a person does, and reports whether any of it cannot be made out.
func (d *drawingPart) shapeText(g *facts, body *ooxml.Node, ink, fill color.NRGBA) (text string, obscured bool) {
	var lines, inks []string
	colours := grid.Trait{Name: grid.TraitInk, Usual: true, Within: 2}
	for p := range body.Claim().All("p") {
		var spans []notation.Span
		for _, run := range p.Claim().Children {
			if run.Name == "br" {
				run.Claim()
				spans = append(spans, notation.Span{Text: "\n"})
			}
			if run.Name != "r" && run.Name != "fld" {
				continue
			}
			look := run.Claim().Child("rPr")
			span := notation.Span{Text: ooxml.Unescape(run.Child("t").UseText())}
			span.Struck = g.word(look, "strike", "noStrike") != "noStrike"
			if level := g.number(look, "baseline", 0); level != 0 {
				span.Level = map[bool]notation.Level{true: notation.Raised, false: notation.Lowered}[level > 0]
			}
			drawn := hidden.Text{Size: drawingml.Number(look, "sz") / 100, Inks: []color.NRGBA{ink}, Behind: []color.NRGBA{fill}}
			if own, given := d.palette.UsePaint(look); given {
				drawn.Inks[0] = own.Color
			}
			if t := grid.ColourTrait("", drawn.Inks[0], "none"); strings.TrimSpace(span.Text) != "" && (inks == nil || inks[len(inks)-1] != t.Value) {
				inks, colours.Measure = append(inks, t.Value), append(colours.Measure, t.Measure...)
			}
			if fill.A == 0 && len(d.features) > 0 { // It may lie on another shape.
				drawn.Behind = nil
			}
			obscured, spans = obscured || drawn.Why() != "" && strings.TrimSpace(span.Text) != "", append(spans, span)
		}
		lines = append(lines, notation.Write(spans))
	}
	if colours.Value = strings.Join(inks, ", then "); inks != nil {
		g.add(colours)
	}
	return quoted(strings.TrimSpace(strings.Join(lines, "\n"))), obscured
}

func (d *drawingPart) picture(g *facts, f *grid.Feature, n *ooxml.Node) {
	f.What = grid.WhatImage
	g.keep(account.WrittenAs(drawingml.TraceColours, n.Child("spPr")))
	d.palette.Resolve(n.Child("spPr"))
	blip, crop := n.Child("blipFill").Claim().Child("blip"), n.Child("blipFill", "srcRect")
	for _, attr := range []string{"embed", "link"} {
		switch rel, ok := d.Rel(blip.RelID(attr)); {
		case ok && rel.External:
			f.Text, f.Outside = "linked to "+rel.Target, true
		case ok:
			f.Part = rel.Target
			g.add(d.pictureTrait(rel.Target))
		}
	}
	const hair = 0.1
	cut := grid.Trait{Name: "crop", Value: "none", Usual: true, Within: hair}
	var sides []string
	for _, side := range []string{"left", "top", "right", "bottom"} {
		share := g.number(crop, side[:1], 0) / 1000
		if cut.Measure = append(cut.Measure, share); share != 0 {
			sides = append(sides, fmt.Sprintf("%.3g%% off the %s", share, side))
			cut.Value, cut.Usual = strings.Join(sides, ", "), false
		}
	}
	g.add(cut)
	if blip.Child("alphaModFix") == nil && blip.Child("clrChange") == nil && d.sheet.CountIn(f.Box.Area()) > 0 &&
		cached(d.opaque, f.Part, func() bool { return d.isOpaque(f.Part) }) {
		f.Box.Solid = 1
	}
}

// pictureTrait tells one picture from another by its bytes.
func (r *reader) pictureTrait(part string) grid.Trait {
	key := cached(r.pictures, part, func() string {
		sum, err := r.pkg.ByteSum(part)
		return fmt.Sprint(sum, err)
	})
	return grid.Trait{Name: "picture", Value: "stored", Key: key, Usual: true}
}

// isOpaque reports whether nothing shows through a picture. One of an unknown kind is taken to let things through.
func (r *reader) isOpaque(part string) bool {
	const mostPixels = 1 << 22
	data, _ := r.pkg.Read(part) // The picture's Rest tells of any damage.
	config, kind, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || kind == "jpeg" || config.Width*config.Height > mostPixels {
		return err == nil
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	solid, known := picture.(interface{ Opaque() bool })
	return err == nil && known && solid.Opaque()
}
