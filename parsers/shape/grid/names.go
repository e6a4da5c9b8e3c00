package grid

import (
	"iter"
	"slices"
	"strings"

	"docket/parsers/sheet/formula"
)

// A NameKey is a defined name or a table, in capitals, with the index of the only sheet that knows it, or AnySheet.
type NameKey struct {
	Sheet int
	Name  string
}

// AnySheet is the sheet of a name that the whole workbook knows.
const AnySheet = -1

// A Definition is a defined name or a table, with the sheet that it belongs to, or nil.
type Definition struct {
	*Feature
	Sheet *Sheet
}

// Definitions lists the defined names and the tables. The caller must not change it.
func (b *Book) Definitions() map[NameKey]Definition {
	b.namesOnce.Do(func() {
		b.names = map[NameKey]Definition{}
		add := func(sheet *Sheet, features []Feature) {
			for i, f := range features {
				key := NameKey{AnySheet, strings.ToUpper(f.Name)}
				if f.What == WhatName && sheet != nil {
					key.Sheet = sheet.Index
				}
				if f.What == WhatName || f.What == WhatTable && len(f.Areas) == 1 {
					b.names[key] = Definition{&features[i], sheet}
				}
			}
		}
		add(nil, b.Features)
		for _, s := range b.Sheets {
			add(s, s.Features)
		}
	})
	return b.names
}

// LookUp finds what a name means in a formula of this sheet.
func (s *Sheet) LookUp(t formula.Token) (Definition, bool) {
	scope, names := t.Scope(), s.Book.Definitions()
	owner := s
	if scope.Sheet != "" {
		owner = s.Book.Sheet(scope.Sheet)
	}
	if owner == nil || scope.Book != "" {
		return Definition{}, false
	}
	found, ok := names[NameKey{owner.Index, NameOf(t)}]
	if !ok {
		found, ok = names[NameKey{AnySheet, NameOf(t)}]
	}
	return found, ok
}

// tableArea finds the cells that a reference such as Sales[[#This Row],[Amount]] means in a row.
func (s *Sheet) tableArea(t formula.Token, row int) (Place, bool) {
	p, thisRow, ok := s.tableReference(t)
	if thisRow {
		ok = ok && p.Area.Top <= row && row <= p.Area.Bottom
		p.Area.Top, p.Area.Bottom = row, row
	}
	return p, ok
}

// tableReference finds the same in any row, and reports whether only the formula's own is meant.
func (s *Sheet) tableReference(t formula.Token) (p Place, thisRow, ok bool) {
	table, ok := s.LookUp(t)
	if !ok || table.Table == nil {
		return Place{}, false, false
	}
	all := table.Areas[0]
	data := formula.Area{Top: all.Top + table.Table.Headers, Bottom: all.Bottom - table.Table.Totals}
	var rows, cols []int
	for _, item := range formula.TableItems(t.Text) {
		switch strings.ToLower(item) {
		case "#all":
			rows = append(rows, all.Top, all.Bottom)
		case "#data":
			rows = append(rows, data.Top, data.Bottom)
		case "#headers":
			rows, ok = append(rows, all.Top), ok && table.Table.Headers > 0
		case "#totals":
			rows, ok = append(rows, all.Bottom), ok && table.Table.Totals > 0
		case "#this row":
			thisRow = true
		default:
			i := table.Table.ColumnIndex(item)
			cols, ok = append(cols, all.Left+i), ok && i >= 0
		}
	}
	if rows == nil {
		rows = []int{data.Top, data.Bottom}
	}
	if cols == nil {
		cols = []int{all.Left, all.Right}
	}
	return Place{Sheet: table.Sheet, Area: formula.Area{Top: slices.Min(rows), Left: slices.Min(cols), Bottom: slices.Max(rows), Right: slices.Max(cols)}}, thisRow, ok
}

// Inputs yields the places in this workbook that a formula reads from a cell,
// through names and tables too.
func (s *Sheet) Inputs(f *formula.Formula, row, col int) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for f := range s.expand(f) {
			for i := range f.Refs {
				for _, sheet := range s.SheetsOf(f.Refs[i].Where()) {
					if !yield(Place{Sheet: sheet, Area: f.Area(i, row, col)}) {
						return
					}
				}
			}
			for _, name := range f.Names {
				if p, ok := s.tableArea(name, row); ok && !yield(p) {
					return
				}
			}
		}
	}
}

// expand yields a formula, and once each those of the defined names that it leads to.
func (s *Sheet) expand(f *formula.Formula) iter.Seq[*formula.Formula] {
	return func(yield func(*formula.Formula) bool) {
		const most = 256
		found := []*formula.Formula{f}
		for i := 0; i < len(found) && yield(found[i]); i++ {
			for _, name := range found[i].Names {
				if def, ok := s.LookUp(name); ok && def.What == WhatName && len(found) < most && !slices.Contains(found, def.Formulas[0]) {
					found = append(found, def.Formulas[0])
				}
			}
		}
	}
}

// SheetsOf returns the sheets of this workbook that a scope means in a formula of this sheet, or nil.
func (s *Sheet) SheetsOf(scope formula.Scope) []*Sheet {
	first := s
	if scope.Sheet != "" {
		first = s.Book.Sheet(scope.Sheet)
	}
	last := first
	if scope.Last != "" {
		last = s.Book.Sheet(scope.Last)
	}
	if scope.Book != "" || first == nil || last == nil {
		return nil
	}
	return s.Book.Sheets[min(first.Index, last.Index) : max(first.Index, last.Index)+1]
}

// NameOf is, in capitals, the defined name or the table that a token uses.
func NameOf(t formula.Token) string {
	name, _, _ := strings.Cut(t.Text, "[")
	return strings.ToUpper(name)
}
