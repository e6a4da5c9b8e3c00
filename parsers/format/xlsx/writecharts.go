package xlsx

import (
	"fmt"
	"maps"
	"slices"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// renewCharts brings the copies that charts keep of cells up to date with what was written.
func (w *writer) renewCharts(cleared map[string]bool) {
	for _, sheet := range w.book.Sheets {
		for _, f := range sheet.Features {
			if f.What == grid.WhatChart && len(w.written)+len(cleared) > 0 {
				w.Edit(f.Part, func(s *ooxml.Splicer, root *ooxml.Node) { chartWriter{w, s, sheet, cleared}.walk(root) })
			}
		}
	}
}

// A chartWriter splices one chart.
type chartWriter struct {
	*writer
	xml     *ooxml.Splicer
	home    *grid.Sheet
	cleared map[string]bool
}

func (c chartWriter) walk(n *ooxml.Node) {
	reference := n.Child("f")
	for _, child := range slices.Concat(n.Children, n.Unread) {
		if reference != nil && slices.Contains(chartCaches, child.Name) {
			c.renew(child, reference.Text)
		} else {
			c.walk(child)
		}
	}
}

// renew rewrites the points of a copy that has one for each cell of a row or column. Any other copy
// that is out of date is removed: a spreadsheet program reads the cells on opening.
func (c chartWriter) renew(cache *ooxml.Node, reference string) {
	code := formula.Parse(reference, 0, 0)
	if code.Traits&formula.External != 0 {
		return
	}
	places, points := slices.Collect(c.home.Inputs(code, 0, 0)), map[int]formula.Value{}
	for _, p := range places {
		for at, v := range c.written {
			if at.sheet == p.Sheet.Index && p.Area.Has(at.row, at.col) {
				points[at.row-p.Area.Top+at.col-p.Area.Left] = v
			}
		}
	}
	switch count := cache.Child("ptCount"); {
	case len(points) == 0 && !c.holdsCleared(cache):
	case len(points) > 0 && len(places) == 1 && len(code.Names) == 0 && cache.Child("lvl") == nil &&
		(places[0].Area.Top == places[0].Area.Bottom || places[0].Area.Left == places[0].Area.Right) && count.Attr("val") == fmt.Sprint(places[0].Area.Size()):
		c.writePoints(cache, points)
	case cache.Name == "lvl":
		c.xml.ReplaceNode(cache, "<"+c.xml.Name(cache)+` ptCount="0"/>`)
	default:
		c.xml.ReplaceNode(cache, "")
	}
}

// holdsCleared finds the copies whose cells cannot be told from their reference, and those that were old already.
func (c chartWriter) holdsCleared(n *ooxml.Node) bool {
	if text := ooxml.Unescape(n.Text); text != "" && c.cleared[text] {
		return !c.stillShown(text)
	}
	return slices.ContainsFunc(n.Children, c.holdsCleared)
}

func (c chartWriter) stillShown(text string) bool {
	for _, sheet := range c.book.Sheets {
		for row := range sheet.Height() {
			for _, cell := range sheet.Row(row) {
				if sheet.Value(cell).Str != text {
					continue
				}
				if _, written := c.written[cellAddress{sheet.Index, row, int(cell.Col)}]; !written {
					return true
				}
			}
		}
	}
	return false
}

func (c chartWriter) writePoints(cache *ooxml.Node, points map[int]formula.Value) {
	old, prefix := slices.Collect(cache.All("pt")), c.xml.Prefix(cache)
	for _, index := range slices.Sorted(maps.Keys(points)) {
		v, markup := points[index], ""
		if v.Kind == formula.Number || v.Kind != formula.Empty && cache.Name == "strCache" {
			_, text := storedForm(v)
			markup = fmt.Sprintf(`<%spt idx="%d"><%[1]sv>%[3]s</%[1]sv></%[1]spt>`, prefix, index, text)
		}
		i, found := slices.BinarySearchFunc(old, index, func(n *ooxml.Node, index int) int { return parseInt([]byte(n.Attr("idx"))) - index })
		switch {
		case found:
			if c.xml.Raw(old[i]) != markup {
				c.xml.ReplaceNode(old[i], markup)
			}
		case markup == "":
		case i < len(old):
			c.xml.Insert(old[i].Start, markup)
		default:
			c.xml.AddChild(cache, markup, "extLst")
		}
	}
}

// chartCaches are the elements in which a chart keeps the values of cells.
var chartCaches = []string{"numCache", "strCache", "multiLvlStrCache", "dlblRangeCache", "lvl", "v"}
