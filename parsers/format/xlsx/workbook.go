package xlsx

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
)

// readWorkbook reads what belongs to no one sheet.
func (r *reader) readWorkbook(main *openPart) {
	book := r.book
	add := func(f grid.Feature) { book.Features = append(book.Features, f) }
	main.names()
	for i, n := range take(main.root, "externalReferences").TakeEach("externalReference") {
		if rel, ok := main.follow(n.RelID("id")); ok && r.pkg.Has(rel.Target) {
			add(r.open(rel.Target).link(i + 1))
		}
	}
	for _, part := range main.openAll("connections") {
		for n := range part.root.All("connection") {
			from := cmp.Or(n.Child("webPr").Attr("url"), n.Child("textPr").Attr("sourceFile"), n.Attr("sourceFile"), n.Child("dbPr").Attr("command"), "a data source")
			add(grid.Feature{What: grid.WhatLink, Name: n.Attr("name"), Text: from, Outside: true, Part: part.part, Rest: part.sum(prune(n, "uid"))})
		}
	}
	if rel, ok := main.followType("vbaProject"); ok && r.pkg.Has(rel.Target) {
		add(grid.Feature{What: grid.WhatMacro, Part: rel.Target, Rest: doc.SumOf(r.relFingerprint(rel, 0))})
	}
	if n := take(main.root, "workbookProtection"); n.Bool("lockStructure") || n.Bool("lockWindows") {
		add(protection("the list of sheets is locked", n))
	}
	if n := take(main.root, "fileSharing"); n.Bool("readOnlyRecommended") || n.Attr("hashValue")+n.Attr("reservationPassword") != "" {
		add(protection("the file opens read-only", n))
	}
	// Each pivot table sums up its own cache.
	for _, n := range take(main.root, "pivotCaches").TakeEach("pivotCache") {
		if _, summed := r.sums[main.byID[n.RelID("id")].Target]; summed {
			main.follow(n.RelID("id"))
		}
	}
	main.calculation()
	if window := take(main.root, "bookViews").Child("workbookView"); cmp.Or(window.Attr("visibility"), "visible") != "visible" || isOff(window.Attr("showSheetTabs")) {
		add(grid.Feature{What: grid.WhatSetting, Name: "the workbook's window or its row of tabs", Text: "hidden", Hidden: true})
	}
	main.root.TakeEach("workbookPr", "absPath", "revisionPtr", "oleSize", "webPublishing", "fileRecoveryPr")
	for _, trace := range []string{"workbookPr", "calcFeatures", "ArchID", "extCalcPr", "version", "workbookCompatibility"} {
		takeExtension(main.root, trace)
	}
	book.Features = append(book.Features, main.remainder()...)
}

func (r *reader) readChartRanges(main *openPart) {
	r.chartRanges = map[string]string{}
	for n := range main.root.Child("definedNames").All("definedName") {
		if strings.HasPrefix(n.Attr("name"), "_xlchart.") {
			r.chartRanges[n.Attr("name")] = n.Text
		}
	}
}

func (s *openPart) names() {
	for n := range take(s.root, "definedNames").All("definedName") {
		name := n.Attr("name")
		if name == "_xlnm._FilterDatabase" || strings.HasPrefix(name, "_xlfn.") || strings.HasPrefix(name, "_xlpm.") || strings.HasPrefix(name, "_xlchart.") && n.Bool("hidden") {
			continue // Excel's own record of a filter, a function or a chart's range.
		}
		f := grid.Feature{What: grid.WhatName, Name: strings.TrimPrefix(name, "_xlnm."), Hidden: n.Bool("hidden")}
		withFormula(&f, "=", n.Text)
		owner := &s.book.Features
		if id := n.Attr("localSheetId"); id != "" && nth(s.book.Sheets, id) != nil {
			owner = &nth(s.book.Sheets, id).Features
		}
		*owner = append(*owner, f)
	}
}

// link reads a link to another workbook, which formulas name by its number.
func (s *openPart) link(number int) grid.Feature {
	f := grid.Feature{What: grid.WhatLink, Name: fmt.Sprintf("[%d]", number), Outside: true, Part: s.part}
	if dde := s.root.Child("ddeLink"); dde != nil {
		f.Text = "the program " + dde.Attr("ddeService") + " " + dde.Attr("ddeTopic")
	}
	if rel, ok := s.byID[cmp.Or(s.root.Child("externalBook").RelID("id"), s.root.Child("oleLink").RelID("id"))]; ok {
		f.Text = rel.Target
	}
	var kept []string
	for cell := range s.root.Find("cell") {
		kept = append(kept, cell.Attr("r"), cell.Child("v").Content())
	}
	for _, rel := range s.rels {
		if rel.Target != f.Text {
			kept = append(kept, s.relFingerprint(rel, 0))
		}
	}
	f.Rest = doc.SumOf(append(kept, describeStyle(prune(s.root, "sheetDataSet", "id")))...)
	return f
}

func (s *openPart) calculation() {
	n, book := take(s.root, "calcPr"), s.book
	manual := n.Attr("calcMode") == "manual"
	setting := func(name string, on bool, usual, other string) {
		book.Features = append(book.Features, grid.Feature{What: grid.WhatSetting, Name: name, Text: map[bool]string{false: usual, true: other}[on]})
	}
	setting("calculation", manual, "automatic", "manual")
	setting("the use of circular references", n.Bool("iterate"), "refused", "allowed")
	setting("the precision of numbers", isOff(n.Attr("fullPrecision")), "full", "as displayed")
	setting("the first year of dates", book.Date1904, "1900", "1904")
	book.Rounds = isOff(n.Attr("fullPrecision"))
	book.WantsCalculation = n.Bool("fullCalcOnLoad") || isOff(n.Attr("calcCompleted"))
	program := take(s.root, "fileVersion").Attr("appName")
	book.Calculated = (program == "xl" || program == "Calc") && !book.WantsCalculation && (!manual || !isOff(n.Attr("calcOnSave")))
	if rels, _ := s.pkg.Rels(""); book.Calculated {
		rel, _ := rels.First("core-properties")
		properties, _ := s.pkg.Tree(rel.Target)
		book.Saved = properties.Child("modified").Content()
	}
}
