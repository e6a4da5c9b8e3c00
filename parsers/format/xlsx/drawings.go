package xlsx

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A drawingPart holds the charts, pictures and shapes that float over a sheet.
type drawingPart struct {
	*openPart
	sheet    *grid.Sheet
	features []grid.Feature
}

func (s sheetPart) drawings() []grid.Feature {
	part := s.openLinked(s.Root.Child("drawing"), "drawing")
	if part == nil {
		return nil
	}
	d := &drawingPart{openPart: part, sheet: s.sheet}
	for _, anchor := range part.Root.Claim().Children {
		if strings.HasSuffix(anchor.Name, "Anchor") {
			d.anchor(anchor)
		}
	}
	s.book.UsesTheme = s.book.UsesTheme || slices.ContainsFunc(d.features, func(f grid.Feature) bool { return f.What != grid.WhatImage })
	s.adopt("drawing", part, nil)
	return d.features
}

func (d *drawingPart) anchor(n *ooxml.Node) {
	var g facts
	first, box := len(d.features), d.box(&g, n)
	for _, object := range n.Children {
		d.object(object, box)
	}
	if len(d.features) == first {
		n.HandOver()
		d.own.keep(d.Left(n.Copy(), nil))
		return
	}
	g.flag(n.Child("clientData"), "fPrintsWithSheet", true, "is not printed", "is printed")
	g.keep(account.Written(traceEditing, n.Name, n.Use("editAs")))
	n.Claim().Name = "anchor" // Its kind is accounted for.
	g.keep(d.Take(n, nil))
	for i := first; i < len(d.features); i++ {
		d.features[i].Traits = append(d.features[i].Traits, g.traits...)
	}
	d.features[first].Rest = account.Join(d.features[first].Rest, g.rest())
}

// box works out where an anchor is, from its cells or its distances.
func (d *drawingPart) box(g *facts, n *ooxml.Node) (box grid.Box) {
	text := func(n *ooxml.Node) float64 {
		x, err := strconv.Atoi(strings.TrimSpace(n.Content()))
		if err == nil && x >= math.MinInt32 && x <= math.MaxInt32 {
			g.keep(account.Written(account.TraceRounding, n.UseText()))
			return float64(x)
		}
		return 0
	}
	for direction, names := range [2][4]string{{"row", "rowOff", "y", "cy"}, {"col", "colOff", "x", "cx"}} {
		corner := func(n *ooxml.Node) grid.Position {
			line := max(0, min(int(text(n.Claim().Child(names[0]))), [2]int{formula.MaxRows, formula.MaxCols}[direction]-1))
			return d.sheet.Within(direction, line, text(n.Child(names[1]))/drawingml.PerPoint)
		}
		distance := func(n *ooxml.Node, attr string) float64 {
			g.keep(account.Written(account.TraceRounding, n.Attr(attr)))
			return max(0, g.number(n, attr, 0)/drawingml.PerPoint)
		}
		if n.Child("from") != nil {
			box.From[direction] = corner(n.Child("from"))
		} else {
			box.From[direction] = d.sheet.Locate(direction, distance(n.Child("pos"), names[2]))
		}
		if n.Child("to") != nil {
			box.To[direction] = corner(n.Child("to"))
		} else {
			box.To[direction] = d.sheet.Locate(direction, box.From[direction].Points+distance(n.Child("ext"), names[3]))
		}
	}
	return box
}

func (d *drawingPart) object(n *ooxml.Node, box grid.Box) {
	g, f := facts{}, grid.Feature{What: grid.WhatShape, Box: &box, Rank: float64(len(d.features))}
	switch n.Name {
	case "grpSp":
		d.group(n, box)
		return
	case "sp", "cxnSp":
		d.shape(&g, &f, n)
	case "pic":
		d.picture(&g, &f, n)
	case "graphicFrame":
		d.frame(&g, &f, n)
	default:
		return
	}
	f.Areas = []formula.Area{formula.CellAt(box.From[grid.Rows].Line, box.From[grid.Columns].Line)}
	d.identity(&g, &f, n)
	g.turn(cmp.Or(n.Child("spPr", "xfrm"), n.Child("xfrm")))
	if d.sheet.Chart { // It fills its sheet, whatever size is stored.
		f.Box = nil
	}
	g.keep(d.Take(n.Claim(), nil))
	d.features = append(d.features, g.into(f))
}

// group places each member in its share of the group's box.
func (d *drawingPart) group(n *ooxml.Node, box grid.Box) {
	first, frame := len(d.features), n.Child("grpSpPr", "xfrm")
	for _, member := range n.Children {
		own, inner := cmp.Or(member.Child("spPr", "xfrm"), member.Child("grpSpPr", "xfrm"), member.Child("xfrm")), box
		for direction, names := range [2][2]string{{"y", "cy"}, {"x", "cx"}} {
			if whole := drawingml.Number(frame.Child("chExt"), names[1]); whole > 0 && own != nil {
				scale := box.Size(direction) / whole
				start := box.From[direction].Points + scale*(drawingml.Number(own.Child("off"), names[0])-drawingml.Number(frame.Child("chOff"), names[0]))
				inner.From[direction] = d.sheet.Locate(direction, max(0, start))
				inner.To[direction] = d.sheet.Locate(direction, max(0, start+scale*drawingml.Number(own.Child("ext"), names[1])))
			}
		}
		d.object(member, inner)
	}
	if len(d.features) == first {
		return
	}
	var g facts
	var group grid.Feature
	d.identity(&g, &group, n)
	g.turn(n.Child("grpSpPr").Claim().Child("xfrm"))
	for i := first; i < len(d.features); i++ {
		f := &d.features[i]
		f.Hidden, f.Outside = f.Hidden || group.Hidden, f.Outside || group.Outside
		if group.Hidden && f.Box != nil {
			f.Box.Solid = 0
		}
		for _, t := range g.traits {
			if !t.Usual {
				t.Name, t.Phrase = "group ("+t.Name+")", false
				f.Traits = append(f.Traits, t)
			}
		}
	}
	g.keep(d.Take(n.Claim(), nil))
	d.features[first].Rest = account.Join(d.features[first].Rest, account.Under("group", g.rest()))
}

// identity reads what every kind of object has: its description, its link, and whether it is shown.
func (d *drawingPart) identity(g *facts, f *grid.Feature, n *ooxml.Node) {
	var own *ooxml.Node
	for _, child := range n.Children {
		if strings.HasPrefix(child.Name, "nv") && own == nil {
			own = child.Claim().Child("cNvPr")
		}
	}
	g.writtenAttrs(traceIDs, own, "id")
	if g.flag(own, "hidden", false, "is hidden", "is shown") {
		if f.Hidden = true; f.Box != nil {
			f.Box.Solid = 0
		}
	}
	g.say("description for screen readers", quoted(strings.TrimSpace(g.word(own, "title", "")+" "+g.word(own, "descr", ""))), "none")
	g.say("macro", g.word(n, "macro", ""), "none")
	if rel, _ := d.Rel(own.Child("hlinkClick").RelID("id")); rel.Type == "hyperlink" {
		d.Follow(own.Child("hlinkClick").UseRelID("id"))
		g.say("link", rel.Target, "none")
		f.Outside = f.Outside || rel.External && !strings.HasPrefix(rel.Target, "#")
	}
}

// turn reads how an object is turned. Its place and size there only repeat its anchor, or have placed it in its group.
func (g *facts) turn(xfrm *ooxml.Node) {
	const hair = 0.1
	g.measure("rotation", math.Mod(math.Mod(g.number(xfrm, "rot", 0)/drawingml.PerDegree, 360)+360, 360), 0, hair, "°")
	g.flag(xfrm, "flipH", false, "is flipped left to right", "is not flipped left to right")
	g.flag(xfrm, "flipV", false, "is flipped upside down", "is not flipped upside down")
	g.written(traceFrames, xfrm.Child("off"), xfrm.Child("ext"), xfrm.Child("chOff"), xfrm.Child("chExt"))
}

// frame reads a chart. Anything else in a frame, such as a slicer, is left to be accounted for.
func (d *drawingPart) frame(g *facts, f *grid.Feature, n *ooxml.Node) {
	data := n.Child("graphic", "graphicData")
	rel, _ := d.Rel(data.Child("chart").RelID("id"))
	if rel.Type != "chart" && rel.Type != "chartEx" || d.file.Claimed(rel.Target) {
		return
	}
	if _, ok := d.FollowAs(rel.ID, rel.Type); !ok {
		return
	}
	data.Child("chart").UseRelID("id")
	if n.Child("graphic").Claim(); strings.EqualFold(path.Base(data.Claim().Attr("uri")), rel.Type) {
		g.spelled = append(g.spelled, data.Use("uri"))
	}
	c := chart.Read(d.file, rel.Target, d.palette, nil)
	f.What, f.Chart, f.Part = grid.WhatChart, c, rel.Target
	f.Text = cmp.Or(c.Kind, "special") + " chart"
	if c.Title != "" && !slices.ContainsFunc(c.Ranges, func(r chart.Range) bool { return r.Role == "title" }) {
		f.Text += " " + quoted(c.Title)
	}
	for i, r := range c.Ranges {
		withFormula(f, [2]string{" of ", ", "}[min(i, 1)], cmp.Or(d.chartRanges[r.Formula], r.Formula))
		g.keep(account.Written(grid.TraceCells, r.Formula))
		if d.leadsNowhere(f.Formulas[len(f.Formulas)-1]) {
			g.say("copy of the "+r.Role+" whose cells are gone", strings.Join(r.Values, ", "), "none")
		}
	}
	if f.Box.Solid = 1; d.sheet.CountIn(f.Box.Area()) > 0 {
		root, _ := d.pkg.Tree(rel.Target) // The chart tells of any damage.
		if paint, given := d.palette.Paint(root.Child("spPr")); given && paint.Color.A < math.MaxUint8 {
			f.Box.Solid = 0
		}
	}
}

// leadsNowhere reports whether a chart's range is of cells that are gone. Its copy of them is then all that there is to draw.
func (d *drawingPart) leadsNowhere(f *formula.Formula) bool {
	return f.Traits&formula.Broken != 0 || slices.ContainsFunc(f.Refs, func(r formula.Ref) bool {
		return r.Scope != nil && r.Scope.Book == "" && d.book.Sheet(r.Scope.Sheet) == nil
	})
}
