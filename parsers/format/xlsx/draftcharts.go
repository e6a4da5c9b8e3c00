package xlsx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// seriesColours are those of Office's usual theme, for a workbook that has none.
var seriesColours = []string{"4472C4", "ED7D31", "A5A5A5", "FFC000", "5B9BD5", "70AD47"}

func (d *draft) chart(op ops.Op) error {
	if !namesObject(op.At) || !strings.Contains(op.At, "chart:") {
		return op.NotFor("a chart, like " + formula.QuoteSheet(d.book.Sheets[0].Name) + `!chart:1, as outline lists it. For a new one, insert with "what":"chart"`)
	}
	o, err := d.object(op)
	if err != nil {
		return err
	}
	return d.change(func(w *writer) error { return d.plot(w, o.Part, op) })
}

// themed spells the colours in some markup out, if the workbook has no theme to take them from.
func (w *writer) themed(markup string) string {
	if _, ok := w.related("theme"); ok {
		return markup
	}
	pairs := []string{"</a:schemeClr>", "</a:srgbClr>", `schemeClr val="bg1"`, `srgbClr val="FFFFFF"`, `schemeClr val="tx1"`, `srgbClr val="000000"`}
	for i, rgb := range seriesColours {
		pairs = append(pairs, fmt.Sprintf(`schemeClr val="accent%d"`, i+1), `srgbClr val="`+rgb+`"`)
	}
	return strings.NewReplacer(pairs...).Replace(markup)
}

// newChart spells a chart whose series have their look and no data, or copies one.
func (d *draft) newChart(op ops.Op) (string, error) {
	w := d.writer()
	if op.Like != "" {
		if !namesObject(op.Like) || !strings.Contains(op.Like, "chart:") || op.Type != "" {
			return "", errors.New(`for a chart, "like" must be another chart, such as PL!chart:1, and then gives the "type" too`)
		}
		like, err := d.object(ops.Op{At: op.Like})
		if err != nil {
			return "", err
		}
		w.editTree(like.Part, func(x treeEditor, root *ooxml.Node) {
			for _, n := range []*ooxml.Node{root.Child("externalData"), root.Child("userShapes"), root.Child("pivotSource"), root.Child("printSettings")} {
				if n != nil {
					x.ReplaceNode(n, "")
				}
			}
		})
		xml, err := w.content(like.Part)
		if strings.Contains(string(xml), "r:embed=") {
			err = fmt.Errorf(`%s holds a picture, and cannot be copied: leave "like" out`, op.Like)
		}
		return string(xml), err
	}
	categories, err := d.chartRange(op, *op.Categories)
	if err != nil {
		return "", err
	} else if op.Type == "pie" && len(op.Series) > 1 {
		return "", errors.New("a pie shows one series")
	}
	blank := chart.DraftSeries{Values: chart.Cells{Values: make([]string, categories.Area.Size())}}
	draft := chart.Draft{Type: op.Type, Series: slices.Repeat([]chart.DraftSeries{blank}, len(op.Series)), Strict: !strings.HasPrefix(w.space("drawingml/main"), usualSpace)}
	return w.themed(string(draft.XML())), nil
}

// chartRange finds the cells that a chart is to show. They are on the operation's sheet unless they name another.
func (d *draft) chartRange(op ops.Op, data ops.Data) (place, error) {
	locator := data.Range
	if locator == "" {
		return place{}, errors.New(`in a workbook a chart shows cells: give ranges such as "PL!B1:D1" in place of lists`)
	} else if sheet := op.At; !strings.Contains(locator, "!") {
		if cut := strings.LastIndexByte(sheet, '!'); cut >= 0 && d.book.Sheet(formula.UnquoteSheet(sheet)) == nil {
			sheet = sheet[:cut]
		}
		locator = sheet + "!" + locator
	}
	at, err := d.place(locator)
	if err != nil {
		return place{}, err
	} else if at.lines || at.Area.Top < at.Area.Bottom && at.Area.Left < at.Area.Right {
		return place{}, fmt.Errorf("%s must be some cells of one row or of one column", data.Range)
	}
	return at, d.check(locator, at.Place)
}

// plot gives a chart the data and the title of an operation. Its series keep their look, and a new one is like the last in another colour.
func (d *draft) plot(w *writer, part string, op ops.Op) error {
	categories, err := d.chartRange(op, *op.Categories)
	if err != nil {
		return err
	}
	cited := func(at place, figures bool) string {
		kind := map[bool]string{true: "num", false: "str"}[figures]
		return "<" + kind + "Ref><f>" + escapeText(reference(at)) + "</f><" + kind + "Cache>" + cacheOf(chartCells([]grid.Place{at.Place}, true), d.book, figures, d.job.Shown != nil) + "</" + kind + "Cache></" + kind + "Ref>"
	}
	labels := cited(categories, categories.Sheet.At(categories.Area.Top, categories.Area.Left).Content.IsNumber() && categories.Sheet.At(categories.Area.Bottom, categories.Area.Right).Content.IsNumber())
	names, values := make([]string, len(op.Series)), make([]string, len(op.Series))
	for i, s := range op.Series {
		at, err := d.chartRange(op, s.Values)
		if err != nil {
			return err
		} else if at.Area.Size() != categories.Area.Size() {
			return fmt.Errorf("series %d has %d cells for %d categories: give one for each", i+1, at.Area.Size(), categories.Area.Size())
		}
		if values[i] = cited(at, true); namesCells(s.Name) && strings.Contains(s.Name, "!") {
			if at, err = d.chartRange(op, ops.Data{Range: strings.TrimPrefix(s.Name, "=")}); err != nil {
				return err
			}
			names[i] = "<tx>" + cited(at, false) + "</tx>"
		} else if s.Name != "" {
			names[i] = "<tx><v>" + ooxml.Escape(s.Name) + "</v></tx>"
		}
	}
	w.editTree(part, func(x treeEditor, root *ooxml.Node) {
		old, next := slices.Collect(root.Child("chart", "plotArea").Find("ser")), 0
		for _, n := range old {
			next = max(next, integer(n.Child("idx").Attr("val"))+1, integer(n.Child("order").Attr("val"))+1)
		}
		if len(old) == 0 || root.Child("pivotSource") != nil || old[0].Child("bubbleSize") != nil {
			err = errors.New("only Excel can change the data of this kind of chart")
			return
		}
		for i := range max(len(old), len(op.Series)) {
			model := old[min(i, len(old)-1)]
			switch {
			case i >= len(op.Series):
				x.ReplaceNode(model, "")
			case i < len(old):
				x.ReplaceNode(model, x.series(model, "", "", names[i], labels, values[i], op.Series[i].Name))
			default:
				x.Insert(model.End, x.series(model, strconv.Itoa(next), w.themed(`<a:solidFill xmlns:a="`+w.space("drawingml/main")+`">`+chart.Accent(next)+"</a:solidFill>"), names[i], labels, values[i], ""))
				next++
			}
		}
		for _, group := range root.Child("chart", "plotArea").Children {
			if first := slices.Index(old, group.Child("ser")); first >= len(op.Series) {
				err = fmt.Errorf("the chart is of several types, and needs at least %d series to keep them", first+1)
			}
		}
		if title := root.Child("chart", "title"); op.Title != nil || op.Like != "" && title != nil {
			x.title(w, root.Child("chart"), *cmp.Or(op.Title, new("")))
		}
	})
	return err
}

// series spells one like a model, with other data. With an index it is a further one, and takes a fill and none of the model's own points.
func (x treeEditor) series(model *ooxml.Node, index, fill, name, labels, values, plainName string) string {
	var head, look, tail string
	data := "<cat>" + labels + "</cat><val>" + values + "</val>"
	for _, n := range model.Children {
		switch own := index == ""; n.Name {
		case "idx", "order":
			head += x.respelled(n, "val", cmp.Or(index, n.Attr("val")))
		case "tx":
			if own && (name == "" && n.Child("v").Content()+n.Child("strRef", "f").Content() != "" || plainName != "" && n.Child("strRef", "strCache", "pt", "v").Content() == plainName) {
				name = x.Raw(n) // The name stays tied to its cell.
			}
		case "cat", "val", "xVal":
		case "yVal":
			data = "<xVal>" + labels + "</xVal><yVal>" + values + "</yVal>"
		case "smooth", "shape":
			tail += x.Raw(n)
		case "spPr", "marker":
			raw := x.Raw(n)
			for old := range n.Find("solidFill") {
				raw = strings.ReplaceAll(raw, x.Raw(old), cmp.Or(fill, x.Raw(old)))
			}
			look += raw
		case "extLst":
			if own && !strings.Contains(x.Raw(n), "f>") {
				tail += x.Raw(n)
			}
		default:
			if own || n.Name != "dPt" && n.Name != "trendline" && n.Name != "errBars" && n.Child("dLbl") == nil {
				look += x.Raw(n)
			}
		}
	}
	return x.filled(model, head+prefixed(x.Prefix(model), name)+look+prefixed(x.Prefix(model), data)+tail)
}

// title gives a chart one, in the look of that which it has, or with "" none.
func (x treeEditor) title(w *writer, n *ooxml.Node, text string) {
	old, drawn := n.Child("title"), ` xmlns:a="`+w.space("drawingml/main")+`"`
	runs := slices.Collect(old.Child("tx", "rich").Find("r"))
	rich := prefixed(x.Prefix(n), `<tx><rich`+drawn+`><a:bodyPr/><a:p><a:r><a:t>`+ooxml.Escape(text)+`</a:t></a:r></a:p></rich></tx>`)
	switch {
	case text == "" && old != nil:
		x.ReplaceNode(old, "")
	case text == "":
	case len(runs) > 0:
		for _, p := range slices.Collect(old.Find("p")) {
			if p.Start > runs[0].End && p.Child("r") != nil {
				x.ReplaceNode(p, "")
			} else if p.Child("r") == runs[0] {
				for _, r := range slices.Collect(p.All("r"))[1:] {
					x.ReplaceNode(r, "")
				}
			}
		}
		x.ReplaceNode(runs[0].Child("t"), x.filled(runs[0].Child("t"), ooxml.Escape(text)))
	case old.Child("tx") != nil:
		x.ReplaceNode(old.Child("tx"), rich)
	case old != nil:
		x.AddChild(old, rich, "layout", "overlay", "spPr", "txPr", "extLst")
	default:
		x.Insert(n.Children[0].Start, prefixed(x.Prefix(n), "<title>"+rich+`<overlay val="0"/></title>`))
	}
	if deleted := n.Child("autoTitleDeleted"); deleted != nil {
		x.set(deleted, "val", cmp.Or(flag(text == ""), "0"))
	} else if text == "" {
		x.AddChild(n, prefixed(x.Prefix(n), `<autoTitleDeleted val="1"/>`), "pivotFmts", "view3D", "floor", "sideWall", "backWall", "plotArea")
	}
}

// chartCells lists the cells of some places, or only those in sight. It is nil for more than a chart can show.
func chartCells(places []grid.Place, onlyShown bool) (cells []cellAddress) {
	for _, p := range places {
		if len(cells)+p.Area.Size() >= formula.MaxRows {
			return nil
		}
		for row := p.Area.Top; row <= p.Area.Bottom; row++ {
			for col := p.Area.Left; col <= p.Area.Right; col++ {
				if !onlyShown || !p.Sheet.Lines[grid.Rows][row].Hidden && !p.Sheet.Lines[grid.Columns][col].Hidden {
					cells = append(cells, cellAddress{p.Sheet.Index, row, col})
				}
			}
		}
	}
	return cells
}

// cacheOf spells a chart's copy of some cells, as figures or as labels. With constants, it has no results of formulas.
func cacheOf(cells []cellAddress, book *grid.Book, figures, constants bool) string {
	var b strings.Builder
	if figures && len(cells) > 0 {
		b.WriteString("<formatCode>" + ooxml.Escape(book.Sheets[cells[0].sheet].FormatAt(cells[0].row, cells[0].col).Code) + "</formatCode>")
	}
	fmt.Fprintf(&b, `<ptCount val="%d"/>`, len(cells))
	for i, at := range cells {
		s := book.Sheets[at.sheet]
		c := s.At(at.row, at.col)
		if text := pointText(s, at, s.Value(c), figures); text != "" && (!constants || c.Formula == 0) {
			fmt.Fprintf(&b, `<pt idx="%d"><v>%s</v></pt>`, i, text)
		}
	}
	return b.String()
}

// growCharts extends, over the rows that tables gain, each range of a chart that covers a column of theirs.
func (w *writer) growCharts(resized []gridedit.Resize) {
	if len(resized) == 0 {
		return
	}
	moves := gridshift.New(w.book)
	for _, r := range resized {
		old := r.Table.Areas[0]
		for col := old.Left; col <= old.Right; col++ {
			if column := (formula.Area{Top: old.Top + r.Table.Table.Headers, Bottom: old.Bottom, Left: col, Right: col}); !column.Single() {
				moves.Stretched[gridshift.Stretch{What: grid.WhatChart, Place: grid.Place{Sheet: r.Sheet, Area: column}}] = column.Union(formula.CellAt(r.Bottom, col))
			}
		}
	}
	for _, home := range w.book.Sheets {
		for _, f := range home.Features {
			if f.What == grid.WhatChart {
				w.editTree(f.Part, func(x treeEditor, root *ooxml.Node) { relinker{x, w, moves, home, f.Part}.chart(root) })
			}
		}
	}
	w.refillCharts(func(p grid.Place) bool {
		return slices.ContainsFunc(resized, func(r gridedit.Resize) bool { return r.Sheet == p.Sheet && r.Bottom == p.Area.Bottom })
	}, func(grid.Place) bool { return true })
}

// refillCharts copies anew the cells of each range of a chart that is touched, unless it is intact and as long as its copy.
func (w *writer) refillCharts(touched, intact func(grid.Place) bool) {
	for _, home := range w.book.Sheets {
		for _, f := range home.Features {
			if f.What != grid.WhatChart {
				continue
			}
			w.editTree(f.Part, func(x treeEditor, root *ooxml.Node) {
				for _, kind := range []string{"num", "str", "multiLvlStr"} {
					for n := range root.Find(kind + "Ref") {
						code, cache := formula.Parse(n.Child("f").Content(), 0, 0), n.Child(kind+"Cache")
						places := slices.Collect(home.Inputs(code, 0, 0))
						if cache == nil || !slices.ContainsFunc(places, touched) || !(chartWriter{home: home}).isPlain(code) {
							continue
						}
						count, levels := integer(cache.Child("ptCount").Attr("val")), max(1, len(slices.Collect(cache.All("lvl"))))
						if levelCells(places, 0, levels, count) != nil && !slices.ContainsFunc(places, func(p grid.Place) bool { return !intact(p) }) {
							continue
						}
						cells := chartCells(places, !isOff(root.Child("chart", "plotVisOnly").Attr("val")))
						if cells == nil || kind == "multiLvlStr" {
							x.ReplaceNode(cache, "") // A spreadsheet program reads the cells on opening.
							continue
						}
						content := cacheOf(cells, w.book, kind == "num", false)
						if format := cache.Child("formatCode"); kind == "num" {
							content = spelled(format) + content[max(0, strings.Index(content, "<ptCount")):]
						}
						x.ReplaceNode(cache, x.filled(cache, prefixed(x.Prefix(cache), content)))
					}
				}
			})
		}
	}
}
