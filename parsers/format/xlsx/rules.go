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

// codeOf is a rule's formula, which newer rules wrap in an <f>.
func codeOf(n *ooxml.Node) string { return n.Content() + n.Child("f").Content() }

func rangesOf(n *ooxml.Node) []formula.Area {
	areas := areasOf(n.Attr("sqref") + " " + n.Child("sqref").Content())
	slices.SortFunc(areas, func(a, b formula.Area) int { return cmp.Or(a.Top-b.Top, a.Left-b.Left) })
	return areas
}

func (s *openPart) validations() (features []grid.Feature) {
	rules := slices.Collect(take(s.root, "dataValidations").All("dataValidation"))
	for _, n := range append(rules, takeExtension(s.root, "dataValidations")...) {
		kind, test := cmp.Or(n.Attr("type"), "none"), cmp.Or(n.Attr("operator"), "between")
		f := grid.Feature{What: grid.WhatValidation, Areas: rangesOf(n), Part: s.part}
		switch first := codeOf(n.Child("formula1")); kind {
		case "none":
			f.Text = "anything"
		case "list":
			withFormula(&f, "one of ", first)
		case "custom":
			withFormula(&f, "what meets ", first)
		default:
			noun := cmp.Or(map[string]string{"whole": "whole number", "decimal": "number"}[kind], spaced(kind))
			withFormula(&f, "a "+noun+" "+spaced(test)+" ", first)
			if strings.HasSuffix(test, "etween") {
				withFormula(&f, " and ", codeOf(n.Child("formula2")))
			}
		}
		if kind != "none" && (!n.Bool("showErrorMessage") || cmp.Or(n.Attr("errorStyle"), "stop") != "stop") {
			f.Text += ", not enforced"
		}
		for _, message := range []string{"promptTitle", "prompt", "errorTitle", "error"} {
			if text := n.Attr(message); text != "" {
				f.Text += "; " + spaced(message) + " “" + ooxml.Unescape(text) + "”"
			}
		}
		if n.Bool("showDropDown") { // The attribute means the opposite of its name.
			f.Text += "; no drop-down list"
		}
		if kind != "none" && !n.Bool("allowBlank") {
			f.Text += "; not blank"
		}
		features = append(features, f)
	}
	return features
}

func (s *openPart) conditions() (features []grid.Feature) {
	for _, group := range append(s.root.TakeEach("conditionalFormatting"), takeExtension(s.root, "conditionalFormattings")...) {
		areas := rangesOf(group)
		for n := range group.All("cfRule") {
			f := grid.Feature{What: grid.WhatCondition, Areas: areas, Part: s.part, Text: spaced(n.Attr("type"))}
			switch n.Attr("type") {
			case "dataBar":
				if n.Attr("id") != "" && n.Attr("priority") == "" { // It only adds to a rule that is listed too.
					f = grid.Feature{What: grid.WhatRest, Name: "the finer look of data bars", Part: s.part, Hidden: true}
				}
			case "cellIs":
				f.Text = "the value is " + spaced(n.Attr("operator"))
			case "expression":
				f.Text = "where"
			}
			for i, code := range n.TakeEach("formula", "f") {
				withFormula(&f, [2]string{" ", " and "}[min(i, 1)], code.Text)
			}
			var style doc.Sum
			if id := n.Attr("dxfId"); id != "" {
				style = nth(s.dxfs, id)
			}
			f.Rest = doc.SumOf(string(style[:]), describeStyle(prune(n, "dxfId", "priority", "id", "operator")))
			features = append(features, f)
		}
	}
	return features
}

func (s *openPart) tables(sheet *grid.Sheet) (features []grid.Feature) {
	take(s.root, "tableParts")
	for _, part := range s.openAll("table") {
		n := part.root
		f := grid.Feature{What: grid.WhatTable, Name: cmp.Or(n.Attr("displayName"), n.Attr("name")), Areas: areasOf(n.Attr("ref")), Part: part.part}
		f.Table = &grid.Table{Headers: max(0, parseInt([]byte(cmp.Or(n.Attr("headerRowCount"), "1")))), Totals: max(0, parseInt([]byte(n.Attr("totalsRowCount"))))}
		var filled []string
		for col := range take(n, "tableColumns").All("tableColumn") {
			f.Table.Columns = append(f.Table.Columns, ooxml.Unescape(col.Attr("name")))
			f.Table.Formulas = append(f.Table.Formulas, ooxml.Unescape(col.Child("calculatedColumnFormula").Content()))
			if code := col.Child("calculatedColumnFormula"); code != nil {
				filled = append(filled, formula.Parse(code.Text, 0, 0).Skeleton)
			}
		}
		f.Text = strings.Join(describeTable(sheet, &f), ", ")
		keepFilterValues(&f, n.Child("autoFilter"))
		filter := describeStyle(prune(take(n, "autoFilter"), "ref", "uid", "sortState"))
		style := take(n, "tableStyleInfo").Attr("name")
		take(n, "sortState")
		n.Attrs = nil
		rest := part.sumAll()
		f.Rest = doc.SumOf(append(filled, filter, style, string(rest[:]))...)
		features = append(features, f)
	}
	return features
}

// describeTable says what the cells of a table do not: the names of columns that no heading shows, and its row of totals.
func describeTable(sheet *grid.Sheet, table *grid.Feature) (said []string) {
	for i, name := range table.Table.Columns {
		if len(table.Areas) == 0 || table.Table.Headers == 0 || sheet.ColumnLabel(table.Areas[0].Top, table.Areas[0].Left+i) != name {
			said = append(said, "a column named "+name)
		}
	}
	if table.Table.Totals > 0 {
		said = append(said, "a row of totals")
	}
	return said
}

func (s *openPart) pivots() (features []grid.Feature) {
	for _, part := range s.openAll("pivotTable") {
		f := grid.Feature{What: grid.WhatPivot, Name: part.root.Attr("name"), Areas: areasOf(part.root.Child("location").Attr("ref")), Part: part.part}
		if rel, ok := part.rels.First("pivotCacheDefinition"); ok {
			cache, _ := s.pkg.Tree(rel.Target)
			f.Pivot = pivotOf(part.root, cache)
			if from := cache.Child("cacheSource", "worksheetSource"); from.Attr("ref") != "" {
				withFormula(&f, "of ", formula.QuoteSheet(from.Attr("sheet"))+"!"+absoluteRange(from.Attr("ref")))
			} else if from != nil {
				withFormula(&f, "of ", from.Attr("name"))
			}
		}
		prune(part.root, "uid", "cacheId", "ref", "updatedVersion")
		f.Rest = part.sumAll()
		features = append(features, f)
	}
	return features
}

// absoluteRange puts $ signs in a range.
func absoluteRange(ref string) string {
	var b strings.Builder
	for i := range len(ref) {
		if c := ref[i]; c != ':' && c != '$' && (i == 0 || ref[i-1] == ':' || ref[i-1] >= 'A' && c <= '9') {
			b.WriteByte('$')
		}
		b.WriteByte(ref[i])
	}
	return b.String()
}

func (s *openPart) sparklines() (features []grid.Feature) {
	for _, group := range takeExtension(s.root, "sparklineGroups") {
		f := grid.Feature{What: grid.WhatSparkline, Part: s.part}
		lines := slices.Collect(take(group, "sparklines").All("sparkline"))
		for _, n := range lines {
			f.Areas = append(f.Areas, rangesOf(n)...)
		}
		for i, n := range lines {
			withFormula(&f, [2]string{"of ", ", "}[min(i, 1)], codeOf(n))
		}
		f.Rest = s.sum(prune(group, "uid"))
		features = append(features, f)
	}
	return features
}
