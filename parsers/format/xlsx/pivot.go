package xlsx

import (
	"slices"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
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
