package splice

import (
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/chart"
)

// keptSeries are the series that stay, with their looks: those of the new names if only some are left out, or else the first.
func keptSeries(old []*ooxml.Node, made []chart.DraftSeries) (kept []*ooxml.Node) {
	for _, n := range old {
		if len(kept) < len(made) && slices.Equal(cellsOf(n.Child("tx")).Values, made[len(kept)].Name.Values) {
			kept = append(kept, n)
		}
	}
	if len(kept) < len(made) {
		return old[:min(len(old), len(made))]
	}
	return kept
}

func (p *part) writeSeries(old, kept []*ooxml.Node, made chart.Draft) {
	index := 0
	for _, n := range old {
		index = max(index, whole(n.Child("idx"), "val")+1, whole(n.Child("order"), "val")+1)
		if i := slices.Index(kept, n); i >= 0 {
			p.fillSeries(n, made.Categories, made.Series[i], false)
		} else {
			p.remove(n)
		}
	}
	last := kept[len(kept)-1]
	for i, s := range made.Series[len(kept):] {
		p.Insert(last.End, p.copyOf(last, func(p *part) {
			p.setAttrs(last.Child("idx"), "val", strconv.Itoa(index+i))
			p.setAttrs(last.Child("order"), "val", strconv.Itoa(index+i))
			p.recolour(last, index+i)
			p.fillSeries(last, made.Categories, s, true)
		}))
	}
}

// recolour gives the copy of a series a colour of its own.
func (p *part) recolour(series *ooxml.Node, index int) {
	properties, marker := series.Child("spPr"), series.Child("marker", "spPr")
	for _, fill := range []*ooxml.Node{properties.Child("solidFill"), properties.Child("gradFill"), properties.Child("pattFill"),
		marker.Child("solidFill"), marker.Child("ln", "solidFill"), properties.Child("ln", "solidFill")} {
		if outline := fill == properties.Child("ln", "solidFill") && series.Child("smooth") == nil && marker == nil && len(properties.Elements()) > 1; fill != nil && !outline {
			a := p.Prefix(fill)
			p.ReplaceNode(fill, "<"+a+"solidFill>"+strings.ReplaceAll(chart.Accent(index), "a:", a)+"</"+a+"solidFill>")
		}
	}
}

// fillSeries writes what differs of a series. It drops the looks of points that are gone and, from a copy, all that is the original's own.
func (p *part) fillSeries(n *ooxml.Node, categories chart.Cells, s chart.DraftSeries, isCopy bool) {
	c, own := p.Prefix(n), holders(n)
	for i, cells := range []chart.Cells{s.Name, categories, s.Values} {
		markup := cells.XML(c)
		if i == 0 {
			markup = cells.NameXML(c)
		}
		switch was := cellsOf(own[i]); {
		case sameValues(was, cells) && was.Formula == cells.Formula:
		case own[i] != nil:
			p.setContent(own[i], markup)
		case i == 0 && cells.Values[0] != "":
			p.addAfter(n, "<"+c+"tx>"+markup+"</"+c+"tx>", "idx", "order")
		case i == 1:
			name := c + map[string]string{"val": "cat", "yVal": "xVal"}[own[2].Name]
			p.Insert(own[2].Start, "<"+name+">"+markup+"</"+name+">")
		}
	}
	for _, point := range slices.AppendSeq(slices.Collect(n.All("dPt")), n.Child("dLbls").All("dLbl")) {
		if isCopy || whole(point.Child("idx"), "val") >= len(s.Values.Values) {
			p.remove(point)
		}
	}
	if isCopy {
		p.remove(slices.AppendSeq(slices.AppendSeq([]*ooxml.Node{n.Child("extLst")}, n.All("trendline")), n.All("errBars"))...)
	}
}

// setTitle keeps the format of the title that there is. "" removes it.
func (d *draft) setTitle(p *part, text string) {
	body := p.root.Child("chart")
	title, c := body.Child("title"), p.Prefix(body)
	prefixes := map[string]string{"a:": d.spaces.drawing, "c:": d.spaces.graphic("chart")}
	markup := p.declare(chart.TitleXML(text), prefixes)
	switch paragraphs := slices.Collect(title.Child("tx", "rich").All("p")); {
	case text == "":
		p.remove(title)
	case paragraphs != nil:
		a, first := p.Prefix(paragraphs[0]), paragraphs[0]
		for line := range strings.SplitSeq(text, "\n") {
			p.Insert(first.Start, "<"+a+"p>"+p.Raw(first.Child("pPr"))+writeRuns(a, p.unlinked(first.Child("r", "rPr"), "rPr"), line)+"</"+a+"p>")
		}
		p.remove(paragraphs...)
	case title != nil:
		p.remove(title.Child("tx"))
		p.addAfter(title, p.declare(markup[strings.Index(markup, "<c:tx>"):strings.Index(markup, "<c:overlay")], prefixes))
	default:
		p.addAfter(body, markup)
	}
	if deleted := body.Child("autoTitleDeleted"); deleted != nil {
		p.setAttrs(deleted, "val", map[bool]string{true: "1", false: "0"}[text == ""])
	} else if text == "" {
		p.addAfter(body, "<"+c+`autoTitleDeleted val="1"/>`, "title")
	}
}
