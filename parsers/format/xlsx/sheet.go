package xlsx

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A sheetPart is a sheet being read.
type sheetPart struct {
	*openPart
	sheet *grid.Sheet
}

// readSheet reads all that a sheet has besides its cells.
func (r *reader) readSheet(sheet *grid.Sheet, found *scannedSheet) {
	sheet.Cells, sheet.Lines[grid.Rows] = &found.cells, found.rows
	if int(found.texts) > r.book.Texts.Len() {
		r.fail(fmt.Errorf("%w: a cell of its sheet %q points at a text that is not there", doc.ErrDamaged, sheet.Name))
		return
	}
	root, err := ooxml.ParseXML(found.settings)
	if err != nil {
		r.fail(fmt.Errorf("%w, in its part %s", err, sheet.Part))
		return
	} else if !strings.HasSuffix(root.Name, "sheet") {
		r.fail(fmt.Errorf("%w: its part %s does not hold a sheet", doc.ErrDamaged, sheet.Part))
	}
	s := sheetPart{&openPart{reader: r, Part: r.file.With(sheet.Part, root.Claim())}, sheet}
	s.own.keep(found.rest)
	if s.own.claim(root.Child("sheetData")) == nil && !sheet.Chart {
		s.own.keep(account.Value(kindBroken, "sheetData", ""))
	}
	s.columns()
	layout := s.layout()
	sheet.Features = slices.Concat(s.merges(), s.hyperlinks(), s.comments(), s.validations(), s.conditions(), s.tables(), s.pivots(),
		s.drawings(), s.picturesInCells(found), s.sparklines(), s.sheetProtection(), s.sheetFilter(), s.printing(), layout)
	sheet.Rest = s.finish(nil)
	r.styles.readRunFonts(found.fonts)
	for index, used := range found.styles {
		if used {
			r.styles.use(index)
		}
	}
	for _, lines := range sheet.Lines {
		for _, line := range lines {
			r.styles.use(int(line.Style))
		}
	}
}

func (s sheetPart) columns() {
	const narrowest = 0.1
	lines, budget := map[int]grid.Line{}, 2*formula.MaxCols
	cols := slices.Collect(s.members("cols", "col"))
	grouped := slices.ContainsFunc(cols, func(col *ooxml.Node) bool { return parseInt([]byte(col.Attr("outlineLevel"))) > 0 })
	for _, col := range cols {
		if !grouped {
			s.own.idleAttrs(col, "collapsed")
		}
		first, last, g := parseInt([]byte(col.Attr("min"))), min(parseInt([]byte(col.Attr("max"))), formula.MaxCols), &s.own
		if first < 1 || last < first || budget <= 0 {
			continue
		}
		g.keep(account.Written(grid.TraceSizes, col.Use("min"), col.Use("max"), col.Use("bestFit")))
		width := g.number(col, "width", -1)
		line := grid.Line{Hidden: g.on(col, "hidden", false) || has1(col, "width") && width >= 0 && width < narrowest, Sized: g.on(col, "customWidth", false),
			Size: float32(max(0, min(width, math.MaxUint16))), Style: styleIndex(int(g.number(col, "style", 0))), Level: styleIndex(int(g.number(col, "outlineLevel", 0)))}
		if width >= 0 && width < narrowest {
			g.spelled = append(g.spelled, col.Attr("hidden"))
		}
		if line.Rest = s.Take(col, nil); line.Rest.Empty() {
			g.keep(line.Rest)
			line.Rest = nil
		}
		for i := first; i <= last && line != (grid.Line{}); i, budget = i+1, budget-1 {
			lines[i-1] = line
		}
	}
	s.sheet.Lines[grid.Columns] = lines
}

func (s sheetPart) merges() (features []grid.Feature) {
	for n := range s.members("mergeCells", "mergeCell") {
		var g facts
		f := grid.Feature{What: grid.WhatMerge, Areas: g.areas(n, "ref")}
		if len(f.Areas) == 1 && f.Areas[0].Single() {
			s.own.idle(n)
			continue
		}
		g.keep(s.Take(n, nil))
		features = append(features, g.into(f))
	}
	return features
}

func (s sheetPart) hyperlinks() (features []grid.Feature) {
	for n := range s.members("hyperlinks", "hyperlink") {
		var g facts
		f := grid.Feature{What: grid.WhatHyperlink, Areas: g.areas(n, "ref")}
		if rel, _ := s.Rel(n.RelID("id")); rel.Type == "hyperlink" {
			s.Follow(n.UseRelID("id"))
			f.Text, f.Outside = rel.Target, rel.External && !strings.HasPrefix(rel.Target, "#")
		}
		if location := g.word(n, "location", ""); location != "" && f.Text == "" {
			withFormula(&f, "", location)
			g.keep(account.Written(grid.TraceCells, location))
		} else if location != "" {
			f.Text += "#" + location
		}
		if tip := g.word(n, "tooltip", ""); tip != "" {
			f.Text += " (" + quoted(tip) + ")"
		}
		g.keep(s.Take(n, nil))
		features = append(features, g.into(f))
	}
	return features
}

// layout reads how the sheet is shown on the screen.
func (s sheetPart) layout() (features []grid.Feature) {
	g, settings := facts{look: true}, s.Root.Child("sheetPr")
	view := g.claim(s.Root.Child("sheetViews")).Child("sheetView")
	setting := func(on bool, name, text string, hides bool) {
		if on {
			features = append(features, grid.Feature{What: grid.WhatSetting, Name: name, Text: text, Hidden: hides})
		}
	}
	setting(!g.on(view, "showZeros", true), "the hiding of zeros", "cells that come to 0 look empty", false)
	setting(g.on(view, "showFormulas", false), "the showing of formulas", "cells show their formulas in the place of results", false)
	setting(g.on(s.Root.Child("sheetFormatPr"), "zeroHeight", false), "the state of unused rows", "hidden", true)
	g.flag(view, "showGridLines", true, "without gridlines", "with gridlines")
	g.flag(view, "showRowColHeaders", true, "without row numbers and column letters", "with row numbers and column letters")
	g.flag(view, "rightToLeft", false, "right to left", "left to right")
	g.phrase(s.sheet.Chart, "a sheet that holds only a chart", "a sheet of cells")
	g.choice("view", view, "view", "normal")
	g.measure("zoom", g.number(view, "zoomScale", 100), 100, 0, "%")
	s.frozen(&g, view)
	g.add(grid.ColourTrait("tab's colour", s.colour(&g, g.claim(settings).Child("tabColor"), grid.NoColour), "none"))
	s.codeName(&g, settings)
	s.usualSizes(&g)
	if !s.grouped() {
		g.idle(settings.Child("outlinePr"))
		g.idleAttrs(view, "showOutlineSymbols")
	}
	f := grid.Feature{What: grid.WhatLayout}
	if s.Root.Child("picture") != nil {
		f.Shaded = []formula.Area{{Bottom: formula.MaxRows - 1, Right: formula.MaxCols - 1}}
	}
	return append(features, g.into(f))
}

func (s sheetPart) grouped() bool {
	for _, lines := range s.sheet.Lines {
		for _, line := range lines {
			if line.Level > 0 {
				return true
			}
		}
	}
	return false
}

func (s sheetPart) frozen(g *facts, view *ooxml.Node) {
	pane := view.Child("pane")
	if strings.HasPrefix(pane.Attr("state"), "frozen") {
		g.spelled = append(g.spelled, pane.Use("state"))
		s.sheet.Frozen = [2]int{max(0, int(g.number(pane, "ySplit", 0))), max(0, int(g.number(pane, "xSplit", 0)))}
	}
	// Frozen panes start where the window was scrolled to, and what is before that cannot be scrolled to.
	if corner, ok := formula.ParseArea(view.Attr("topLeftCell")); ok {
		for direction, first := range [2]int{corner.Top, corner.Left} {
			if s.sheet.Frozen[direction] > 0 {
				s.sheet.Unreachable[direction] = first
			}
		}
	}
	g.say("rows that frozen panes keep out of reach", strconv.Itoa(s.sheet.Unreachable[grid.Rows]), "0")
	g.say("columns that frozen panes keep out of reach", strconv.Itoa(s.sheet.Unreachable[grid.Columns]), "0")
	g.say("frozen rows", strconv.Itoa(s.sheet.Frozen[grid.Rows]), "0")
	g.say("frozen columns", strconv.Itoa(s.sheet.Frozen[grid.Columns]), "0")
}

// usualSizes reads the size of the rows and columns that have none of their own.
func (s sheetPart) usualSizes(g *facts) {
	// Each program fits the rows to the font again, and they come out within some points of one another.
	const padding, usualDigits, usualHeight, fitted = 1.14, 8, 15, 2.5
	n, sheet := s.Root.Child("sheetFormatPr"), s.sheet
	height, base := g.number(n, "defaultRowHeight", usualHeight), g.number(n, "baseColWidth", usualDigits)
	width := g.number(n, "defaultColWidth", base+padding)
	sheet.FixedHeight = g.on(n, "customHeight", false)
	g.keep(account.Written(grid.TraceSizes, spell(base), n.Attr("customHeight")))
	g.measure("usual row height", height, usualHeight, map[bool]float64{true: grid.SizeTolerance(grid.Rows, true), false: fitted}[sheet.FixedHeight], " pt")
	if !sheet.FixedHeight && height < usualHeight/2 { // Rows then fit their font, whatever is stored.
		height = usualHeight
	}
	sheet.Usual = [2]float64{max(0, height), max(0, width)}
	g.measure("usual column width", width, usualDigits+padding, grid.SizeTolerance(grid.Columns, false), "")
}

func (s sheetPart) sparklines() (features []grid.Feature) {
	for group := range s.extended("sparklineGroups", "sparklineGroup") {
		g, f := facts{}, grid.Feature{What: grid.WhatSparkline}
		lines := slices.Collect(g.members(slices.Collect(group.All("sparklines")), "sparkline"))
		for _, n := range lines {
			f.Areas = append(f.Areas, g.rangesOf(n)...)
		}
		for i, n := range lines {
			withFormula(&f, [2]string{"of ", ", "}[min(i, 1)], n.Child("f").UseText())
		}
		g.choice("type", group, "type", "line")
		g.flag(group, "rightToLeft", false, "runs from right to left", "runs from left to right")
		for _, end := range [][3]string{{"minAxisType", "manualMin", "scale's start"}, {"maxAxisType", "manualMax", "scale's end"}} {
			scale := g.word(group, end[0], "individual")
			if scale == "custom" {
				scale = spell(g.number(group, end[1], 0))
			}
			g.say(end[2], map[bool]string{true: "the same for all", false: scale}[scale == "group"], "individual")
		}
		for _, n := range group.Children {
			if name, ok := strings.CutPrefix(n.Name, "color"); ok {
				g.add(grid.ColourTrait("colour of the"+spaced(name), s.colour(&g, n, grid.NoColour), "none")).Look = true
			}
		}
		g.keep(s.Take(group, nil))
		features = append(features, g.into(f))
	}
	return features
}
