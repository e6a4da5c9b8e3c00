package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

func (s sheetPart) tables() (features []grid.Feature) {
	for n := range s.members("tableParts", "tablePart") {
		if part := s.openLinked(n, "table"); part != nil {
			features = append(features, s.table(part)...)
		} else {
			s.own.keep(account.Value(kindBroken, "tablePart", ""))
		}
	}
	// Excel passes over a table that its sheet does not list, and other programs do not.
	for _, part := range s.openAll("table") {
		s.own.keep(account.Value(kindUnlisted, "unlisted", part.Root.Attr("displayName")))
		features = append(features, s.table(part)...)
	}
	return features
}

func (s sheetPart) table(part *openPart) []grid.Feature {
	n, g := part.Root, &part.own
	if part.Err != nil {
		s.adopt("table", part, nil)
		return nil
	}
	f := grid.Feature{What: grid.WhatTable, Name: cmp.Or(n.Use("displayName"), n.Attr("name")), Areas: g.areas(n, "ref"), Part: part.Name}
	g.writtenAttrs(traceIDs, n, "name", "id")
	if n.Attr("displayName") == "" { // Excel needs one.
		g.keep(account.Value(nil, "displayName", ""))
	}
	f.Table = &grid.Table{Headers: max(0, int(g.number(n, "headerRowCount", 1))), Totals: max(0, int(g.number(n, "totalsRowCount", 0)))}
	headings := g.phrase(f.Table.Headers == 0, "has no heading row", "has a heading row")
	headings.Key, headings.Effect = strconv.Itoa(f.Table.Headers), "Its first row no longer counts as data."
	if f.Table.Headers == 0 {
		headings.Effect = "Its first row now counts as data in formulas, sorting and filters, and its columns show no names."
	}
	g.phrase(f.Table.Totals > 0, "has a row of totals", "has no row of totals").Key = strconv.Itoa(f.Table.Totals)
	s.tableColumns(part, &f)
	g.phrase(n.Child("autoFilter") == nil, "has no filter buttons", "has filter buttons").Look = true
	g.filter(&f, n.Child("autoFilter"))
	// A filter covers its table, with or without the row of totals. Any other range is left to be accounted for.
	if over := areasOf(n.Child("autoFilter").Attr("ref")); len(over) == 1 && len(f.Areas) == 1 {
		if over[0].Bottom == f.Areas[0].Bottom-f.Table.Totals {
			over[0].Bottom = f.Areas[0].Bottom
		}
		if over[0] == f.Areas[0] {
			g.writtenAttrs(grid.TraceUpkeep, n.Child("autoFilter"), "ref")
		}
	}
	s.tableLook(g, &f, n.Child("tableStyleInfo"))
	s.formatsOfNewCells(g, "", n)
	f.Traits, f.Rest = g.traits, part.finish(nil)
	return []grid.Feature{f}
}

func (s sheetPart) tableColumns(part *openPart, f *grid.Feature) {
	g := &part.own
	var unshown []string
	for i, col := range slices.Collect(part.members("tableColumns", "tableColumn")) {
		name, code := ooxml.Unescape(col.Use("name")), ooxml.Unescape(col.Child("calculatedColumnFormula").UseText())
		f.Table.Columns, f.Table.Formulas = append(f.Table.Columns, name), append(f.Table.Formulas, code)
		if len(f.Areas) == 0 || s.sheet.ColumnLabel(f.Areas[0].Top, f.Areas[0].Left+i) != name {
			unshown = append(unshown, name)
		}
		if code != "" && len(f.Areas) > 0 {
			withFormula(f, map[bool]string{true: "new rows get ", false: ", "}[f.Text == ""], code)
			f.Text += " under " + quoted(name)
			g.keep(account.Written(grid.TraceCells, code))
		}
		// The row of totals has cells of its own, which are compared.
		g.writtenAttrs(grid.TraceUpkeep, col, "totalsRowLabel", "totalsRowFunction")
		g.written(grid.TraceUpkeep, col.Child("totalsRowFormula"))
		g.writtenAttrs(traceIDs, col, "id")
		s.formatsOfNewCells(g, strconv.Itoa(i), col)
	}
	g.say("names of columns that its headings do not show", strings.Join(unshown, ", "), "none")
	if len(f.Areas) == 0 || len(f.Table.Columns) != f.Areas[0].Right-f.Areas[0].Left+1 {
		g.say("number of columns", strconv.Itoa(len(f.Table.Columns)), "").Usual = true
	}
}

// formatsOfNewCells accounts for the formats that a table gives to cells when it grows.
func (s sheetPart) formatsOfNewCells(g *facts, key string, n *ooxml.Node) {
	for _, a := range n.Attrs {
		if strings.HasSuffix(a.Name, "DxfId") {
			if strings.HasSuffix(a.Name, "BorderDxfId") {
				g.keep(account.Value(kindTableLook, a.Name+key, s.styles.ruleFormat(n, a.Name).key()))
			}
			g.keep(account.Written(traceEditing, a.Name, n.Use(a.Name)))
		}
	}
}

func (s sheetPart) tableLook(g *facts, f *grid.Feature, n *ooxml.Node) {
	g.look = true
	name := g.word(n, "name", "")
	s.book.UsesTheme = s.book.UsesTheme || name != ""
	own := s.styles.tableStyle(name, g)
	g.say("style of the table "+f.Name, name, "none").Key = own
	for _, attr := range []string{"showFirstColumn", "showLastColumn", "showRowStripes", "showColumnStripes"} {
		if what := strings.TrimPrefix(spaced(attr), "show "); name != "" {
			g.flag(n, attr, false, "with "+what+" marked in "+f.Name, "without "+what+" marked in "+f.Name)
		} else {
			g.idleAttrs(n, attr)
		}
	}
	if len(f.Areas) == 0 {
		return
	}
	area := f.Areas[0]
	f.Overlay = s.styles.tableOverlay(f, n)
	light, isLight := strings.CutPrefix(name, "TableStyleLight")
	medium, isMedium := strings.CutPrefix(name, "TableStyleMedium")
	// These are the styles of Excel's own that have a dark heading row, and those of them with dark first, last and total cells.
	switch number := parseInt([]byte(map[bool]string{true: light, false: medium}[isLight])); {
	case own != "" || strings.HasPrefix(name, "TableStyleDark"):
		f.Shaded = f.Areas
		if f.Overlay != nil { // The colours of the body are known.
			f.Shaded = []formula.Area{area, area}
			f.Shaded[0].Bottom, f.Shaded[1].Top = area.Top+f.Table.Headers-1, area.Bottom-f.Table.Totals+1
			if f.Overlay.Behind != nil {
				f.Shaded = f.Areas
			}
		}
	case isLight && number >= 8 && number <= 14 || isMedium && number <= 21:
		f.Shaded = []formula.Area{{Top: area.Top, Bottom: area.Top + f.Table.Headers - 1, Left: area.Left, Right: area.Right}}
		if isMedium && number >= 8 {
			f.Shaded = append(f.Shaded, formula.Area{Top: area.Bottom - f.Table.Totals + 1, Bottom: area.Bottom, Left: area.Left, Right: area.Right})
			for attr, col := range map[string]int{"showFirstColumn": area.Left, "showLastColumn": area.Right} {
				if n.Bool(attr) {
					f.Shaded = append(f.Shaded, formula.Area{Top: area.Top, Bottom: area.Bottom, Left: col, Right: col})
				}
			}
		}
	}
}

func (s sheetPart) sheetFilter() []grid.Feature {
	n := s.Root.Child("autoFilter")
	if n == nil {
		return nil
	}
	var g facts
	f := grid.Feature{What: grid.WhatFilter, Areas: g.areas(n, "ref")}
	g.filter(&f, n)
	g.keep(s.Take(n, nil))
	return []grid.Feature{g.into(f)}
}

// filter says which rows a filter lets through, and notes the texts that it has ticked.
func (g *facts) filter(f *grid.Feature, n *ooxml.Node) {
	f.Filters = n.Child("filterColumn") != nil
	for col := range n.Claim().All("filterColumn") {
		var tests []string
		index := parseInt([]byte(col.Attr("colId")))
		if index < 0 {
			continue
		}
		for ticked := range col.Child("filters").Claim().All("filter") {
			text := ooxml.Unescape(ticked.Use("val"))
			f.Keep(text, "the choices of a filter")
			tests = append(tests, quoted(text))
		}
		if g.on(col.Child("filters"), "blank", false) {
			tests = append(tests, "empty")
		}
		g.spelled = append(g.spelled, col.Use("colId"), strings.Join(tests, " "))
		slices.Sort(tests)
		joint := " or "
		if g.on(col.Child("customFilters"), "and", false) {
			joint = " and "
		}
		for test := range col.Child("customFilters").All("customFilter") {
			tests = append(tests, spaced(g.word(test, "operator", "equal"))+" "+quoted(test.Use("val")))
		}
		if tests != nil {
			g.say("filter on its column "+strconv.Itoa(index+1), strings.Join(tests, joint), "")
		}
		if slices.ContainsFunc(col.Children, func(test *ooxml.Node) bool { return !test.Claimed() }) || col.Child("filters", "dateGroupItem") != nil {
			g.keep(account.Value(kindFilter, "column", col.Attr("colId")))
		}
	}
}
