package xlsx

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// readSheet reads all that a sheet has besides its cells.
func (r *reader) readSheet(sheet *grid.Sheet, found *scannedSheet) {
	sheet.Cells, sheet.Lines[grid.Rows] = &found.cells, found.rows
	if int(found.texts) > r.book.Texts.Len() {
		r.fail(fmt.Errorf("%w: a cell of its sheet %q points at a text that is not there", doc.ErrDamaged, sheet.Name))
		return
	}
	root, err := ooxml.ParseXML(found.rest)
	if err != nil {
		r.fail(fmt.Errorf("%w, in its part %s", err, sheet.Part))
	} else if !strings.HasSuffix(root.Name, "sheet") {
		r.fail(fmt.Errorf("%w: its part %s does not hold a sheet", doc.ErrDamaged, sheet.Part))
	}
	s := r.with(sheet.Part, root)
	sheet.Lines[grid.Columns] = columns(take(s.root, "cols"))
	if pane := s.root.Child("sheetViews", "sheetView", "pane"); strings.HasPrefix(pane.Attr("state"), "frozen") {
		sheet.Frozen = [2]int{max(0, parseInt([]byte(pane.Attr("ySplit")))), max(0, parseInt([]byte(pane.Attr("xSplit"))))}
	}
	sheet.Features = slices.Concat(s.merges(), s.hyperlinks(), s.comments(), s.validations(), s.conditions(), s.tables(sheet),
		s.pivots(), s.drawings(), s.sparklines(), s.settings(), s.layout(sheet))
	sheet.Features = append(sheet.Features, s.remainder()...)
	if found.unreadSum != 0 {
		sheet.Features = append(sheet.Features, unreadData("extra data on cells", sheet.Part, found.unreadSum))
	}
}

func columns(cols *ooxml.Node) map[int]grid.Line {
	lines, budget := map[int]grid.Line{}, 2*formula.MaxCols
	for col := range cols.All("col") {
		width, err := strconv.ParseFloat(col.Attr("width"), 64)
		line := grid.Line{Hidden: col.Bool("hidden") || err == nil && width < 0.1, Style: styleIndex(parseInt([]byte(col.Attr("style"))))}
		line.Level, line.Size, line.Sized = styleIndex(parseInt([]byte(col.Attr("outlineLevel")))), styleIndex(int(math.Round(min(width, math.MaxUint16)))), col.Bool("customWidth")
		last := min(parseInt([]byte(col.Attr("max"))), formula.MaxCols)
		for i := max(1, parseInt([]byte(col.Attr("min")))); i <= last && budget > 0 && line != (grid.Line{}); i, budget = i+1, budget-1 {
			lines[i-1] = line
		}
	}
	return lines
}

func (s *openPart) merges() (features []grid.Feature) {
	for n := range take(s.root, "mergeCells").All("mergeCell") {
		features = append(features, grid.Feature{What: grid.WhatMerge, Areas: areasOf(n.Attr("ref"))})
	}
	return features
}

func (s *openPart) hyperlinks() (features []grid.Feature) {
	for n := range take(s.root, "hyperlinks").All("hyperlink") {
		rel, _ := s.follow(n.RelID("id"))
		f := grid.Feature{What: grid.WhatHyperlink, Areas: areasOf(n.Attr("ref")), Text: rel.Target, Outside: rel.External && !strings.HasPrefix(rel.Target, "#")}
		if location := n.Attr("location"); location != "" && f.Text == "" {
			withFormula(&f, "", location)
		} else if location != "" {
			f.Text += "#" + location
		}
		if tip := n.Attr("tooltip"); tip != "" {
			f.Text += " (“" + tip + "”)"
		}
		features = append(features, f)
	}
	return features
}

func (s *openPart) settings() (features []grid.Feature) {
	if n := take(s.root, "sheetProtection"); n.Bool("sheet") || n.Bool("content") {
		var allowed []string
		for _, action := range strings.Fields("formatCells formatColumns formatRows insertColumns insertRows insertHyperlinks deleteColumns deleteRows sort autoFilter pivotTables") {
			if isOff(n.Attr(action)) {
				allowed = append(allowed, spaced(action))
			}
		}
		f := protection("the sheet is locked", n)
		if allowed != nil {
			f.Text += ", but allows: " + strings.Join(allowed, ", ")
		}
		features = append(features, f)
	}
	if n := take(s.root, "autoFilter"); n != nil {
		f := grid.Feature{What: grid.WhatFilter, Areas: areasOf(n.Attr("ref")), Part: s.part}
		keepFilterValues(&f, n)
		f.Rest = doc.SumOf(describeStyle(prune(n, "ref", "uid", "sortState")))
		features = append(features, f)
	}
	if n := take(s.root, "headerFooter"); n != nil {
		for _, text := range n.Children {
			if text.Text != "" {
				features = append(features, grid.Feature{What: grid.WhatSetting, Name: "the printed " + strings.TrimPrefix(spaced(text.Name), "odd "), Text: text.Text})
			}
		}
	}
	if take(s.root, "sheetFormatPr").Bool("zeroHeight") {
		features = append(features, grid.Feature{What: grid.WhatSetting, Name: "the state of unused rows", Text: "hidden", Hidden: true})
	}
	return features
}

// keepFilterValues notes whether a filter has a criterion, and the texts that it has ticked.
func keepFilterValues(f *grid.Feature, filter *ooxml.Node) {
	f.Filters = filter.Child("filterColumn") != nil
	for n := range filter.Find("filter") {
		f.Keep(ooxml.Unescape(n.Attr("val")), "the choices of a filter")
	}
}

func protection(text string, n *ooxml.Node) grid.Feature {
	f, secret := grid.Feature{What: grid.WhatProtection, Text: text}, ""
	for _, name := range []string{"password", "hashValue", "workbookPassword", "workbookHashValue", "reservationPassword"} {
		secret += strings.ToUpper(n.Attr(name))
	}
	if secret != "" {
		f.Text, f.Rest = text+" with a password", doc.SumOf(secret)
	}
	return f
}

// layout takes what changes how a sheet is shown or printed, and not what it says.
func (s *openPart) layout(sheet *grid.Sheet) []grid.Feature {
	aspect := func(name string, fields ...string) grid.Feature {
		return grid.Feature{What: grid.WhatLayout, Name: name, Rest: doc.SumOf(fields...)}
	}
	view, settings := take(s.root, "sheetViews").Child("sheetView"), take(s.root, "sheetPr")
	page := &ooxml.Node{Children: s.root.TakeEach("pageSetup", "pageMargins", "printOptions", "rowBreaks", "colBreaks")}
	prune(page, "id", "horizontalDpi", "verticalDpi")
	s.root.TakeEach("dimension", "phoneticPr", "sortState", "sheetCalcPr")
	return []grid.Feature{
		aspect("frozen rows or columns", fmt.Sprint(sheet.Frozen)),
		aspect("the showing of gridlines, zeros or formulas", fmt.Sprint(isOff(view.Attr("showGridLines")), isOff(view.Attr("showZeros")),
			isOff(view.Attr("showRowColHeaders")), view.Bool("showFormulas"), view.Bool("rightToLeft"))),
		aspect("the tab's colour", describeStyle(settings.Child("tabColor"))),
		aspect("page setup", describeStyle(page), describeStyle(settings.Child("pageSetUpPr"))),
		aspect("which warnings are ignored", describeStyle(prune(take(s.root, "ignoredErrors"), "sqref"))),
	}
}

// spaced turns a name such as greaterThan into words.
func spaced(name string) string {
	var b strings.Builder
	for _, c := range name {
		if c >= 'A' && c <= 'Z' {
			b.WriteByte(' ')
			c += 'a' - 'A'
		}
		b.WriteRune(c)
	}
	return b.String()
}
