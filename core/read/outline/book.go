package outline

import (
	"fmt"
	"strings"

	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

func (l *lister) book(b *grid.Book) string {
	sheets := 0
	for _, s := range b.Sheets {
		if s.Visibility == grid.Visible || !l.hidesHidden {
			sheets++
			l.sheet(s)
		}
	}
	l.features(nil, b.Features)
	if b.Dialect != nil {
		return prose.Count(b.Sheets[0].Height(), "row") + " and " + prose.Count(b.Sheets[0].Width(), "column")
	}
	return prose.Count(sheets, "sheet")
}

func (l *lister) sheet(s *grid.Sheet) {
	all := s.All()
	what, locator, extent, headings := "sheet", all.Locator(), "empty", ""
	if s.Count() > 0 {
		extent = "cells " + all.Area.String()
	}
	if s.Book.Dialect != nil {
		what, locator = "table", when(s.Count() > 0, all.Area.String())
	}
	if row := s.Heading(); row >= 0 {
		headings = fmt.Sprintf("headings in row %d: %s", row+1, l.headings(s, s.LinesArea(grid.Rows, row, row)))
	}
	l.add(what, s.Name, locator, locator, when(s.Visibility != grid.Visible, "hidden"), extent, headings)
	l.features(s, s.Features)
}

func (l *lister) headings(s *grid.Sheet, area formula.Area) string {
	const most = 40
	var labels []string
	if selection, err := l.view.Select(s.Locator(area)); err == nil {
		for r := range selection.Records {
			column := strings.TrimRight(r.Locator[strings.LastIndexByte(r.Locator, '!')+1:], "0123456789")
			labels = append(labels, column+" "+short(r.Text, 40))
		}
	}
	return prose.List(labels, most)
}

// features lists those of a sheet, or with nil those of the workbook.
func (l *lister) features(s *grid.Sheet, features []grid.Feature) {
	charts := 0
	for i := range features {
		f, locator, within := &features[i], "", ""
		if s != nil {
			within = s.All().Locator()
		}
		if s != nil && len(f.Areas) > 0 && f.What != grid.WhatChart {
			locator, within = s.Locator(f.Areas[0]), s.Locator(f.Areas[0])
		}
		// What a name or a chart refers to may be hidden.
		described := when(!l.hidesHidden, f.Describe())
		switch {
		case f.What == grid.WhatChart && s != nil:
			charts++
			l.add(f.What, when(!l.hidesHidden, f.Name), fmt.Sprintf("%s!chart:%d", within, charts), within, described)
		case f.What == grid.WhatTable && locator != "" && f.Table != nil && f.Table.Headers > 0:
			head := f.Areas[0]
			head.Bottom = head.Top
			l.add(f.What, f.Name, locator, within, "headings: "+l.headings(s, head), when(f.Table.Totals > 0, "its last row is of totals"))
		case f.What == grid.WhatTable, f.What == grid.WhatPivot, f.What == grid.WhatName && !f.Hidden, f.What == grid.WhatProtection, f.What == grid.WhatMacro:
			l.add(f.What, f.Name, locator, within, when(f.What != grid.WhatMacro, described))
		}
	}
}
