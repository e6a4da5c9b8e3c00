package xlsx

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
	"sync"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// renewCharts brings the copies that charts keep of cells up to date with what was written.
func (w *writer) renewCharts(cleared map[string]bool) {
	ranges := sync.OnceValue(w.chartRanges)
	for _, sheet := range w.book.Sheets {
		for _, f := range sheet.Features {
			if f.What == grid.WhatChart && len(w.written)+len(cleared) > 0 {
				w.Edit(f.Part, func(s *ooxml.Splicer, root *ooxml.Node) { chartWriter{w, s, sheet, cleared, ranges()}.walk(root) })
			}
		}
	}
}

// chartRanges has the hidden names by which charts from Office 2016 know their cells.
func (w *writer) chartRanges() map[string]string {
	ranges := map[string]string{}
	root, _ := w.Tree(w.Main()) // It was read when the file was.
	for n := range root.Child("definedNames").All("definedName") {
		if strings.HasPrefix(n.Attr("name"), "_xlchart.") {
			ranges[n.Attr("name")] = n.Text
		}
	}
	return ranges
}

// A chartWriter splices one chart.
type chartWriter struct {
	*writer
	xml     *ooxml.Splicer
	home    *grid.Sheet
	cleared map[string]bool
	ranges  map[string]string
}

func (c chartWriter) walk(n *ooxml.Node) {
	reference := n.Child("f")
	for _, child := range slices.Concat(n.Children, n.Unread) {
		if reference != nil && slices.Contains(chartCaches, child.Name) {
			c.renew(n, child, cmp.Or(c.ranges[reference.Text], reference.Text))
		} else {
			c.walk(child)
		}
	}
}

// renew rewrites the points of a copy whose cells are known. Any other copy that
// may be out of date is removed: a spreadsheet program reads the cells on opening.
func (c chartWriter) renew(parent, cache *ooxml.Node, reference string) {
	code := formula.Parse(reference, 0, 0)
	if code.Traits&formula.External != 0 {
		return
	}
	places, plain := slices.Collect(c.home.Inputs(code, 0, 0)), c.isPlain(code)
	reached := slices.ContainsFunc(places, func(p grid.Place) bool {
		for at := range c.written {
			if at.sheet == p.Sheet.Index && (!plain || p.Area.Has(at.row, at.col)) {
				return true
			}
		}
		return false
	})
	switch {
	case !reached && !c.holdsCleared(cache):
	case reached && plain && c.renewLevels(parent, cache, places):
	case cache.Name == "lvl":
		c.xml.ReplaceNode(cache, "<"+c.xml.Name(cache)+` ptCount="0"/>`)
	default:
		c.xml.ReplaceNode(cache, "")
	}
}

// isPlain reports whether a reference lists its cells, itself or through one name, and does not work them out.
func (c chartWriter) isPlain(code *formula.Formula) bool {
	if len(code.Names) == 1 && len(code.Refs) == 0 {
		def, ok := c.home.LookUp(code.Names[0])
		if !ok || def.Table != nil {
			return ok
		}
		code = def.Formulas[0]
	}
	return len(code.Names) == 0 && strings.Trim(code.Skeleton, "(,)\x00") == "" || len(code.Names) == 1 && code.Names[0].Kind == formula.TableRef && !strings.Contains(code.Skeleton, "(")
}

// renewLevels reports whether a copy has a point for each of some cells, and then renews it. Labels
// in several rows or columns have a level for each, the one next to the figures first.
func (c chartWriter) renewLevels(parent, cache *ooxml.Node, places []grid.Place) bool {
	count := parseInt([]byte(cmp.Or(cache.Child("ptCount").Attr("val"), cache.Attr("ptCount"), "1")))
	levels := []*ooxml.Node{cache}
	if cache.Name == "lvl" {
		levels = slices.Collect(parent.All("lvl"))
	} else if cache.Child("lvl") != nil {
		levels = slices.Collect(cache.All("lvl"))
	}
	for i, level := range levels {
		cells := levelCells(places, len(levels)-1-i, len(levels), count)
		if cells == nil {
			return false
		} else if level == cache || cache.Name != "lvl" {
			c.writePoints(level, cells, cache.Name == "numCache" || parent.Name == "numDim")
		}
	}
	return true
}

// levelCells lists the cells of one of several levels, if there are as many as a copy has points. A chart may leave out those that are hidden.
func levelCells(places []grid.Place, level, levels, count int) []cellAddress {
	var all, shown []cellAddress
	for _, p := range places {
		switch a := &p.Area; {
		case len(all)+a.Size() > formula.MaxRows:
			return nil
		case a.Right-a.Left+1 == levels && (levels == 1 || a.Bottom-a.Top+1 != levels):
			a.Left, a.Right = a.Left+level, a.Left+level
		case a.Bottom-a.Top+1 == levels && a.Right-a.Left+1 != levels:
			a.Top, a.Bottom = a.Top+level, a.Top+level
		default:
			return nil
		}
		for row := p.Area.Top; row <= p.Area.Bottom; row++ {
			for col := p.Area.Left; col <= p.Area.Right; col++ {
				if all = append(all, cellAddress{p.Sheet.Index, row, col}); !p.Sheet.Lines[grid.Rows][row].Hidden && !p.Sheet.Lines[grid.Columns][col].Hidden {
					shown = append(shown, all[len(all)-1])
				}
			}
		}
	}
	return map[int][]cellAddress{len(shown): shown, len(all): all}[count]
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

// pointText is a cell's value as a copy of figures, or of labels, holds it, or "" for no point.
func pointText(sheet *grid.Sheet, at cellAddress, v formula.Value, figures bool) string {
	if !figures {
		return ooxml.Escape(sheet.Show(grid.Cell{Style: sheet.StyleAt(at.row, at.col)}, v))
	} else if v.Kind != formula.Number {
		return ""
	}
	_, text := storedForm(v)
	return text
}

func (c chartWriter) writePoints(cache *ooxml.Node, cells []cellAddress, figures bool) {
	old, prefix := slices.Collect(cache.All("pt")), c.xml.Prefix(cache)
	// A chart from Office 2016 counts its points in an attribute, and has no <v> in them.
	bare := cache.Attr("ptCount") != ""
	for index, at := range cells {
		if _, written := c.written[at]; !written {
			continue
		}
		markup := pointText(c.book.Sheets[at.sheet], at, c.written[at], figures)
		if !bare && (markup != "" || cache.Name == "v") {
			markup = fmt.Sprintf("<%sv>%s</%[1]sv>", prefix, markup)
		}
		if cache.Name == "v" {
			c.xml.ReplaceNode(cache, markup)
			return
		}
		i, found := slices.BinarySearchFunc(old, index, func(n *ooxml.Node, index int) int { return parseInt([]byte(n.Attr("idx"))) - index })
		if markup != "" {
			format := ""
			if found && old[i].Attr("formatCode") != "" {
				format = ` formatCode="` + html.EscapeString(old[i].Attr("formatCode")) + `"`
			}
			markup = fmt.Sprintf(`<%spt idx="%d"%s>%s</%[1]spt>`, prefix, index, format, markup)
		}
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
