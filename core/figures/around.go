package figures

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
)

// How far from a place its headings, and the labels that it could be mistaken for, are looked for.
const rowsAround, recordsAround = 100, 1000

// around yields, in order, the records at some locators, those near them, and those at the start. With no locators it yields all.
func (r *reader) around(wanted map[string]int) iter.Seq[doc.Record] {
	switch {
	case wanted == nil:
		return r.records("")
	case r.isGrid():
		return r.rowsAround(wanted)
	}
	return func(yield func(doc.Record) bool) {
		var places []int
		i := 0
		for record := range r.records("") {
			if _, ok := wanted[record.Locator]; ok {
				if places = append(places, i); len(places) == len(wanted) {
					break
				}
			}
			i++
		}
		near := spans(places, recordsAround)
		i = 0
		for record := range r.records("") {
			if i > near[0][1] {
				near = near[1:]
			}
			if len(near) == 0 || i >= near[0][0] && !yield(record) {
				return
			}
			i++
		}
	}
}

func (r *reader) rowsAround(wanted map[string]int) iter.Seq[doc.Record] {
	rows := map[string][]int{}
	for locator := range wanted {
		sheet, _, row := splitCell(locator)
		rows[sheet] = append(rows[sheet], row)
	}
	const lastRow = 1 << 20
	return func(yield func(doc.Record) bool) {
		for _, sheet := range slices.Sorted(maps.Keys(rows)) {
			slices.Sort(rows[sheet])
			for _, span := range spans(rows[sheet], rowsAround) {
				for record := range r.records(fmt.Sprintf("%s%d:%d", sheet, max(1, span[0]), min(span[1], max(lastRow, slices.Max(rows[sheet]))))) {
					if !yield(record) {
						return
					}
				}
			}
		}
	}
}

// spans returns the stretches within a margin of the start, or of some places in order.
func spans(places []int, margin int) [][2]int {
	all := [][2]int{{0, margin}}
	for _, at := range places {
		if last := &all[len(all)-1]; at-margin <= last[1]+1 {
			last[1] = at + margin
		} else {
			all = append(all, [2]int{at - margin, at + margin})
		}
	}
	return all
}

// splitCell returns a cell's sheet, with its "!", and the numbers of its column and row.
func splitCell(locator string) (sheet string, column, row int) {
	at := strings.LastIndexByte(locator, '!') + 1
	for sheet = locator[:at]; at < len(locator) && !isDigit(locator[at]); at++ {
		column = column*26 + int(locator[at]-'A') + 1
	}
	row, _ = strconv.Atoi(locator[at:])
	return sheet, column, row
}
