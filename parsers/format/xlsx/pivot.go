package xlsx

import (
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// pivotOf reads the roots of a pivot table's part and of its cache's definition.
func pivotOf(table, cache *ooxml.Node) *grid.Pivot {
	p := &grid.Pivot{RefreshedAt: cache.Attr("refreshedDate"), RefreshesOnOpening: cache.Bool("refreshOnLoad")}
	// A calculated or grouped field may use any column.
	for field := range cache.Child("cacheFields").All("cacheField") {
		if isOff(field.Attr("databaseField")) {
			return p
		}
	}
	p.Unused = map[int]bool{}
	for i, field := range slices.Collect(table.Child("pivotFields").All("pivotField")) {
		p.Unused[i] = field.Attr("axis") == "" && !field.Bool("dataField") && field.Child("items") == nil
	}
	return p
}

func (s sheetPart) pivots() (features []grid.Feature) {
	for _, part := range s.openAll("pivotTable") {
		n, g := part.Root, &part.own
		f := grid.Feature{What: grid.WhatPivot, Name: n.Use("name"), Areas: g.areas(n.Child("location"), "ref"), Part: part.Name}
		f.Shaded, s.book.UsesTheme = f.Areas, true
		if rel, ok := part.Rels.First("pivotCacheDefinition"); ok {
			cache, _ := s.pkg.Tree(rel.Target) // The table's Rest leads to it, and tells of any damage.
			if from := cache.Child("cacheSource", "worksheetSource"); from.Attr("ref") != "" {
				withFormula(&f, "of ", formula.QuoteSheet(from.Attr("sheet"))+"!"+absoluteRange(from.Attr("ref")))
			} else if from != nil {
				withFormula(&f, "of ", from.Attr("name"))
			}
			f.Pivot, s.pivotCaches[rel.Target] = pivotOf(n, cache), n.Attr("cacheId")
		}
		g.say("name", f.Name, "").Usual = true
		var values []string
		for field := range part.members("dataFields", "dataField") {
			value := quoted(g.word(field, "name", "")) + " as a " + g.word(field, "subtotal", "sum")
			if shown := g.word(field, "showDataAs", "normal"); shown != "normal" {
				value += ", shown as " + spaced(shown)
			}
			values = append(values, value)
		}
		g.say("values", strings.Join(values, "; "), "none")
		f.Traits, f.Rest = g.traits, part.finish(kindPivot)
		features = append(features, f)
	}
	return features
}
