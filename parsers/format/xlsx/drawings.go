package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// drawings gives a feature for each chart, picture and shape that floats over a sheet.
func (s *openPart) drawings() (features []grid.Feature) {
	take(s.root, "drawing")
	for _, part := range s.openAll("drawing") {
		for _, anchor := range part.root.Children {
			var areas []formula.Area
			if from := take(anchor, "from"); from != nil {
				areas = []formula.Area{formula.CellAt(max(0, parseInt([]byte(from.Child("row").Content()))), max(0, parseInt([]byte(from.Child("col").Content()))))}
			}
			anchor.TakeEach("to", "ext", "pos", "clientData")
			for _, n := range anchor.Children {
				for _, f := range part.drawn(n) {
					f.Areas = areas
					features = append(features, f)
				}
			}
		}
		part.root.Children = nil
		features = append(features, part.remainder()...)
	}
	return features
}

func (s *openPart) drawn(n *ooxml.Node) (features []grid.Feature) {
	if n.Name == "grpSp" {
		n.TakeEach("nvGrpSpPr", "grpSpPr")
		for _, member := range n.Children {
			features = append(features, s.drawn(member)...)
		}
		return features
	}
	if rel, ok := s.follow(n.Child("graphic", "graphicData", "chart").RelID("id")); ok && !rel.External && s.pkg.Has(rel.Target) {
		if s.used[rel.Target] {
			return []grid.Feature{{What: grid.WhatChart, Part: rel.Target, Rest: doc.SumOf(s.relFingerprint(rel, 0))}}
		}
		return []grid.Feature{s.open(rel.Target).chart()}
	}
	f := grid.Feature{What: grid.WhatShape, Part: s.part}
	if n.Name == "pic" {
		f.What = grid.WhatImage
		if rel, ok := s.byID[n.Child("blipFill", "blip").RelID("embed")]; ok {
			f.Part = rel.Target
		}
	}
	var lines []string
	for p := range n.Find("p") {
		lines = append(lines, words(p))
	}
	if text := strings.TrimSpace(strings.Join(lines, "\n")); text != "" {
		f.Text = "“" + text + "”"
	}
	for _, a := range attrsOf(n.Child("blipFill", "blip"), firstOf(n, "hlinkClick")) {
		if rel := s.byID[a.Value]; a.IsRel() && rel.External && !strings.HasPrefix(rel.Target, "#") {
			f.Text, f.Outside = strings.TrimSpace(f.Text+" linked to "+rel.Target), true
		}
	}
	for properties := range n.Find("cNvPr") {
		properties.Attrs = nil
	}
	f.Rest = s.sum(prune(n, "xfrm", "extLst", "t"))
	return []grid.Feature{f}
}

func (s *openPart) chart() grid.Feature {
	f := grid.Feature{What: grid.WhatChart, Part: s.part}
	var kinds []string
	if plot := firstOf(s.root, "plotArea"); plot != nil {
		for _, n := range plot.Children {
			if kind, ok := strings.CutSuffix(n.Name, "Chart"); ok {
				kinds = append(kinds, strings.TrimSuffix(kind, "3D"))
			}
			for series := range n.All("series") {
				kinds = append(kinds, ooxml.ChartKind(series.Attr("layoutId")))
			}
		}
	}
	f.Text = cmp.Or(strings.Join(slices.Compact(kinds), " and "), "special") + " chart"
	heading := s.root.Child("chart", "title")
	if title := words(heading); title != "" {
		f.Text += " “" + title + "”"
		prune(heading, "t")
		if heading.Child("tx", "txData", "v").Content() == title {
			prune(heading, "v")
		}
	} else if typed := heading.Child("tx", "txData"); typed.Child("f") == nil && typed.Child("v") != nil {
		f.Text += " “" + take(typed, "v").Text + "”"
	}
	for code := range s.root.Find("f") {
		withFormula(&f, [2]string{" of ", ", "}[min(len(f.Formulas), 1)], cmp.Or(s.chartRanges[code.Text], code.Text))
	}
	// A chart keeps a copy of its cells' values, which Excel refreshes.
	if !f.Outside {
		dropCachedValues(s.root)
	}
	prune(s.root, "f", "axId", "crossAx", "lang", "printSettings", "uniqueId")
	f.Rest = s.sumAll()
	return f
}

// chartCaches are the elements in which a chart keeps the values of cells.
var chartCaches = []string{"numCache", "strCache", "multiLvlStrCache", "dlblRangeCache", "lvl", "v"}

// dropCachedValues takes away the values that stand beside each reference to cells.
func dropCachedValues(n *ooxml.Node) {
	if n.Child("f") != nil {
		n.TakeEach(chartCaches...)
	}
	for _, child := range n.Children {
		dropCachedValues(child)
	}
}
