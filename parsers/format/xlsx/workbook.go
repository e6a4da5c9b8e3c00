package xlsx

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// readWorkbook reads what belongs to no one sheet.
func (p *openPart) readWorkbook() {
	p.names()
	p.codeName(&p.own, p.Root.Child("workbookPr"))
	p.book.Features = slices.Concat(p.book.Features, p.links(), p.macros(), p.bookProtection(), p.calculation(), p.window(), p.history())
	// Each pivot table accounts for its own cache.
	for n := range p.members("pivotCaches", "pivotCache") {
		if rel, _ := p.Rel(n.RelID("id")); n.Attr("cacheId") != "" && p.pivotCaches[rel.Target] == n.Attr("cacheId") {
			p.Follow(n.UseRelID("id"))
			p.own.writtenAttrs(traceIDs, n, "cacheId")
		}
	}
	for ext := range p.Root.Child("extLst").All("ext") {
		// LibreOffice notes how it reads an address in a text. Any but Excel's way would matter.
		if len(ext.Children) == 1 && strings.HasSuffix(ext.Child("extCalcPr").Attr("stringRefSyntax"), "ExcelA1") {
			p.own.written(traceProgram, ext)
		}
	}
	p.queries()
}

func (p *openPart) links() (features []grid.Feature) {
	for i, n := range slices.Collect(p.members("externalReferences", "externalReference")) {
		if part := p.openLinked(n, "externalLink"); part != nil {
			features = append(features, part.link(i+1))
		} else {
			p.own.keep(account.Value(kindBroken, "externalReference", fmt.Sprint(i)))
		}
	}
	for _, part := range p.openAll("connections") {
		for n := range part.Root.Claim().All("connection") {
			from := cmp.Or(n.Child("webPr").Attr("url"), n.Child("textPr").Attr("sourceFile"), n.Attr("sourceFile"), n.Child("dbPr").Attr("command"), "a data source")
			features = append(features, grid.Feature{What: grid.WhatLink, Name: n.Use("name"), Text: from, Outside: true, Part: part.Name, Rest: part.Take(n, kindQuery)})
		}
		p.adopt("connections", part, kindQuery)
	}
	return features
}

// link reads a link to another workbook, which formulas name by its number.
func (p *openPart) link(number int) grid.Feature {
	f := grid.Feature{What: grid.WhatLink, Name: fmt.Sprintf("[%d]", number), Outside: true, Part: p.Name}
	if dde := p.Root.Claim().Child("ddeLink"); dde != nil {
		f.Text = "the program " + dde.Use("ddeService") + " " + dde.Use("ddeTopic")
	}
	source := cmp.Or(p.Root.Child("externalBook"), p.Root.Child("oleLink"))
	if rel, _ := p.Rel(source.RelID("id")); rel.External && f.Text == "" {
		p.Follow(source.UseRelID("id"))
		f.Text = rel.Target
		p.own.spelled = append(p.own.spelled, rel.Type)
	}
	f.Rest = p.finish(kindOutside)
	return f
}

func (p *openPart) macros() []grid.Feature {
	rel, ok := p.FollowType("vbaProject")
	if !ok {
		return nil
	}
	return []grid.Feature{{What: grid.WhatMacro, Part: rel.Target, Rest: account.Join(append(p.codeNames, p.Linked(rel, nil))...)}}
}

// codeName accounts for the name by which macros know a sheet or the workbook. It goes with the macros, if there are any.
func (r *reader) codeName(g *facts, n *ooxml.Node) {
	if name := n.Attr("codeName"); name != "" {
		r.codeNames = append(r.codeNames, account.Value(kindCodeNames, n.Name, name))
	}
	g.idleAttrs(n, "codeName")
}

// queries tells Power Query's data from the tags that document servers put in every file in the same way.
func (p *openPart) queries() {
	for _, rel := range p.Rels {
		if rel.Type != "customXml" || rel.External {
			continue
		}
		data, _ := p.pkg.Read(rel.Target) // One that cannot be read is accounted for all the same.
		if bytes.Contains(bytes.ReplaceAll(data[:min(len(data), 1024)], []byte{0}, nil), []byte("DataMashup")) {
			p.own.keep(p.Linked(rel, kindQuery))
		}
	}
}

// history notes the texts in a shared workbook's record of changes.
func (p *openPart) history() []grid.Feature {
	headers, ok := p.Rels.First("revisionHeaders")
	if !ok {
		return nil
	}
	f := grid.Feature{What: grid.WhatLayout, Name: "history"}
	logs, _ := p.pkg.Rels(headers.Target) // A record that cannot be read is accounted for all the same.
	for _, log := range logs {
		root, _ := p.pkg.Tree(log.Target)
		for text := range root.Find("is") {
			var whole strings.Builder
			text.TakeEach("rPh")
			for t := range text.Find("t") {
				whole.WriteString(ooxml.Unescape(t.Text))
			}
			f.Keep(whole.String(), "the workbook's history of tracked changes")
		}
	}
	return []grid.Feature{f}
}

func (p *openPart) window() (features []grid.Feature) {
	window := p.own.claim(p.Root.Child("bookViews")).Child("workbookView")
	const leastTabs = 10 // In thousandths of the window's width.
	room, err := strconv.Atoi(window.Attr("tabRatio"))
	tabs := p.own.on(window, "showSheetTabs", true) && (err != nil || room >= leastTabs)
	if shown := p.own.word(window, "visibility", "visible") == "visible"; !shown || !tabs {
		var g facts
		g.say("window", window.Attr("visibility"), "visible")
		g.phrase(!tabs, "has no row of tabs", "has a row of tabs")
		features = append(features, g.into(grid.Feature{What: grid.WhatSetting, Name: "the workbook's window or its row of tabs", Text: "hidden", Hidden: true}))
	}
	if objects := p.own.word(p.Root.Child("workbookPr"), "showObjects", "all"); objects != "all" {
		features = append(features, grid.Feature{What: grid.WhatSetting, Name: "the showing of charts, pictures and shapes", Text: objects, Hidden: true})
	}
	if !slices.ContainsFunc(p.pkg.Parts(), func(part string) bool { return strings.Contains(part, "/ink/") }) {
		p.own.idleAttrs(p.Root.Child("workbookPr"), "showInkAnnotation")
	}
	return features
}

func (p *openPart) readChartRanges() {
	p.chartRanges = map[string]string{}
	for n := range p.Root.Child("definedNames").All("definedName") {
		if strings.HasPrefix(n.Attr("name"), "_xlchart.") {
			p.chartRanges[n.Attr("name")] = n.Text
		}
	}
}

// usedNames has, in capitals and without "_xlnm.", the names that the formulas of cells, rules and other names use.
func (p *openPart) usedNames() map[string]bool {
	used := map[string]bool{}
	add := func(formulas ...*formula.Formula) {
		for _, f := range formulas {
			for i := 0; f != nil && i < len(f.Names); i++ {
				used[strings.TrimPrefix(grid.NameOf(f.Names[i]), "_XLNM.")] = true
			}
		}
	}
	for _, sheet := range p.book.Sheets {
		add(sheet.Formulas...)
		for i := range sheet.Features {
			add(sheet.Features[i].Formulas...)
		}
	}
	for n := range p.Root.Child("definedNames").All("definedName") {
		add(formula.Parse(n.Text, 0, 0))
	}
	return used
}

func (p *openPart) names() {
	used := sync.OnceValue(p.usedNames)
	for n := range p.members("definedNames", "definedName") {
		name := n.Attr("name")
		standsIn := strings.HasPrefix(name, "_xlfn.") || strings.HasPrefix(name, "_xlpm.")
		repeats := name == "_xlnm._FilterDatabase" || strings.HasPrefix(name, "_xlchart.") && n.Bool("hidden")
		if standsIn && n.Text == "#NAME?" || (standsIn || repeats) && !used()[strings.TrimPrefix(strings.ToUpper(name), "_XLNM.")] {
			p.own.written(traceOwnNames, n)
			continue
		}
		var g facts
		f, code := grid.Feature{What: grid.WhatName, Name: strings.TrimPrefix(n.Use("name"), "_xlnm."), Hidden: g.on(n, "hidden", false)}, n.UseText()
		if f.Name == grid.PrintArea || f.Name == grid.PrintTitles {
			code = printedRanges(code)
		}
		withFormula(&f, "=", code)
		if f.Name != name && f.Name != grid.PrintArea && f.Name != grid.PrintTitles || code != n.Text {
			g.spelled = append(g.spelled, name, n.Text)
		}
		g.keep(account.Written(grid.TraceCells, n.Text))
		owner := &p.book.Features
		if id := n.Attr("localSheetId"); id != "" && nth(p.book.Sheets, id) != nil {
			owner = &nth(p.book.Sheets, n.Use("localSheetId")).Features
		}
		g.keep(p.Take(n, nil))
		*owner = append(*owner, g.into(f))
	}
}

// printedRanges fixes each range with $ signs, which some programs leave out.
func printedRanges(code string) string {
	var b strings.Builder
	for t := range formula.Tokens(code) {
		if t.Kind == formula.Reference {
			t.Text = absoluteRange(t.Text)
		}
		b.WriteString(t.Prefix + t.Text)
	}
	return b.String()
}

func (p *openPart) calculation() (features []grid.Feature) {
	n, book, g := p.Root.Child("calcPr"), p.book, &p.own
	if n.Attr("hclCalcId") != "" { // Hancom Office keeps its own calcId, in its own namespace.
		g.keep(account.Written(traceProgram, n.Attr("hclCalcId")))
		n.Attrs = slices.DeleteFunc(n.Attrs, func(a ooxml.Attr) bool { return a.Name == "hclCalcId" })
	}
	setting := func(name, text string) {
		features = append(features, grid.Feature{What: grid.WhatSetting, Name: name, Text: text})
	}
	mode := g.word(n, "calcMode", "auto")
	setting("calculation", cmp.Or(map[string]string{"auto": "automatic", "autoNoTable": "automatic but for data tables"}[mode], mode))
	circular := "refused"
	if g.on(n, "iterate", false) {
		circular = fmt.Sprintf("allowed, for up to %s rounds or until results move by less than %s", spell(g.number(n, "iterateCount", 100)), spell(g.number(n, "iterateDelta", 0.001)))
	} else {
		g.idleAttrs(n, "iterateCount", "iterateDelta")
	}
	setting("the use of circular references", circular)
	book.Rounds = !g.on(n, "fullPrecision", true)
	setting("the precision of numbers", map[bool]string{false: "full", true: "as displayed"}[book.Rounds])
	setting("the first year of dates", map[bool]string{false: "1900", true: "1904"}[book.Date1904])
	// Docket's own edits ask for a calculation as a precaution, and say that what they store is current.
	book.WantsCalculation = n.Bool("fullCalcOnLoad") && !n.Bool("calcCompleted") || isOff(n.Attr("calcCompleted"))
	program := p.Root.Child("fileVersion").Attr("appName")
	book.Calculated = (program == "xl" || program == "Calc") && !book.WantsCalculation && !n.Bool("fullCalcOnLoad") && (mode != "manual" || !isOff(n.Attr("calcOnSave")))
	if rels, _ := p.pkg.Rels(""); book.Calculated {
		rel, _ := rels.First("core-properties")
		properties, _ := p.pkg.Tree(rel.Target)
		book.Saved = properties.Child("modified").Content()
	}
	return features
}
