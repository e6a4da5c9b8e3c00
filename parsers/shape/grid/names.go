package grid

import (
	"iter"
	"slices"
	"strings"

	"docket/parsers/sheet/formula"
)

// A nameKey is a defined name or a table, in capitals, with the index of the only sheet that knows it, or None.
type nameKey struct {
	sheet int
	name  string
}

// A definition is a defined name or a table, with the sheet that it belongs to, or nil.
type definition struct {
	*Feature
	sheet *Sheet
}

func (b *Book) definitions() map[nameKey]definition {
	b.namesOnce.Do(func() {
		b.names = map[nameKey]definition{}
		add := func(sheet *Sheet, features []Feature) {
			for i, f := range features {
				key := nameKey{None, strings.ToUpper(f.Name)}
				if f.What == WhatName && sheet != nil {
					key.sheet = sheet.Index
				}
				if f.What == WhatName || f.What == WhatTable && len(f.Areas) == 1 {
					b.names[key] = definition{&features[i], sheet}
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

// lookUp finds what a name means in a formula of this sheet.
func (s *Sheet) lookUp(t formula.Token) (definition, bool) {
	scope, names := t.Scope(), s.Book.definitions()
	owner := s
	if scope.Sheet != "" {
		owner = s.Book.Sheet(scope.Sheet)
	}
	if owner == nil || scope.Book != "" {
		return definition{}, false
	}
	found, ok := names[nameKey{owner.Index, nameOf(t)}]
	if !ok {
		found, ok = names[nameKey{None, nameOf(t)}]
	}
	return found, ok
}

// tableArea finds the cells that a reference such as Sales[[#This Row],[Amount]] means in a row.
func (s *Sheet) tableArea(t formula.Token, row int) (Place, bool) {
	table, ok := s.lookUp(t)
	if !ok || table.Table == nil {
		return Place{}, false
	}
	all := table.Areas[0]
	data := run{all.Top + table.Table.Headers, all.Bottom - table.Table.Totals}
	var rows, cols []int
	for _, item := range formula.TableItems(t.Text) {
		switch strings.ToLower(item) {
		case "#all":
			rows = append(rows, all.Top, all.Bottom)
		case "#data":
			rows = append(rows, data.first, data.last)
		case "#headers":
			rows, ok = append(rows, all.Top), ok && table.Table.Headers > 0
		case "#totals":
			rows, ok = append(rows, all.Bottom), ok && table.Table.Totals > 0
		case "#this row":
			rows, ok = append(rows, row), ok && data.first <= row && row <= data.last
		default:
			i := table.Table.column(item)
			cols, ok = append(cols, all.Left+i), ok && i >= 0
		}
	}
	if rows == nil {
		rows = []int{data.first, data.last}
	}
	if cols == nil {
		cols = []int{all.Left, all.Right}
	}
	return Place{Sheet: table.sheet, Area: formula.Area{Top: slices.Min(rows), Left: slices.Min(cols), Bottom: slices.Max(rows), Right: slices.Max(cols)}}, ok
}

func (t *Table) column(name string) int {
	return slices.IndexFunc(t.Columns, func(other string) bool { return strings.EqualFold(other, name) })
}

// Inputs yields the places in this workbook that a formula reads from a cell,
// through names and tables too.
func (s *Sheet) Inputs(f *formula.Formula, row, col int) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for f := range s.expand(f) {
			for i := range f.Refs {
				for _, sheet := range s.sheetsOf(f.Refs[i].Where()) {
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
				if def, ok := s.lookUp(name); ok && def.What == WhatName && len(found) < most && !slices.Contains(found, def.Formulas[0]) {
					found = append(found, def.Formulas[0])
				}
			}
		}
	}
}

func (s *Sheet) sheetsOf(scope formula.Scope) []*Sheet {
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

// findRedefined lists the names and tables that cover other cells now, or cells that were rearranged.
func (d *Diff) findRedefined() {
	d.redefined = nil
	if !d.both() {
		return
	}
	found := map[string]bool{}
	for side, book := range d.Books {
		for key, def := range book.definitions() {
			var home *SheetDiff
			if def.sheet != nil {
				home = d.Of(side, def.sheet)
			}
			if key.sheet != None && home.Both() {
				key.sheet = home.Sheets[1-side].Index
			}
			other, ok := d.Books[1-side].definitions()[key]
			if !ok || home != nil && !home.Both() || side == New && !d.sameDefinition(home, other, def) {
				found[key.name] = true
			}
		}
	}
	d.redefined = found
}

func (d *Diff) sameDefinition(home *SheetDiff, before, after definition) bool {
	if before.What != after.What {
		return false
	}
	if after.Table != nil {
		return before.Areas[0] == after.Areas[0] && slices.Equal(before.Table.Columns, after.Table.Columns) && before.Table.Totals == after.Table.Totals &&
			before.sheet == home.Sheets[Old] && !home.rearranged()
	}
	same, touched := d.follows(home, sited{Formula: before.Formulas[0]}, sited{Formula: after.Formulas[0]})
	return same && !touched
}

// broken says what a version's formula uses that is not there, if anything.
func (d *Diff) broken(side int, sheet *Sheet, f *formula.Formula) string {
	if f == nil {
		return ""
	}
	if f.Traits&formula.Broken != 0 {
		return "a cell that is gone (#REF!)"
	}
	for _, r := range f.Refs {
		if r.Scope != nil && r.Scope.Book == "" && sheet.sheetsOf(*r.Scope) == nil {
			return "the sheet " + r.Scope.Sheet + ", which is not there"
		}
	}
	for _, name := range f.Names {
		if _, ok := sheet.lookUp(name); !ok && side == New && d.redefined[nameOf(name)] {
			return "the name " + name.Text + ", which is no longer defined"
		}
	}
	return ""
}
