package grid

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/sheet/formula"
)

func runs(a formula.Area) [2]run { return [2]run{{a.Top, a.Bottom}, {a.Left, a.Right}} }

// target returns the comparison of the one sheet that a version's reference
// points at, or nil. The home of a formula outside any sheet is nil.
func (d *Diff) target(side int, home *SheetDiff, scope formula.Scope) *SheetDiff {
	if scope.Book != "" {
		return nil
	}
	if scope.Sheet == "" {
		return home
	}
	if sheet := d.Books[side].Sheet(scope.Sheet); sheet != nil {
		return d.Of(side, sheet)
	}
	return nil
}

// sameScope reports whether two scopes name the same sheets, perhaps renamed, and returns the first.
func (d *Diff) sameScope(home *SheetDiff, a, b formula.Scope) (*SheetDiff, bool) {
	if a.Book != b.Book || a.Last == "" != (b.Last == "") {
		return nil, false
	}
	if a.Last != "" {
		if _, ok := d.sameScope(home, formula.Scope{Book: a.Book, Sheet: a.Last}, formula.Scope{Book: b.Book, Sheet: b.Last}); !ok {
			return nil, false
		}
	}
	before, after := d.target(Old, home, a), d.target(New, home, b)
	return after, before == after && (after != nil || strings.EqualFold(a.Sheet, b.Sheet))
}

// A sited formula is one as it stands in a cell.
type sited struct {
	*formula.Formula
	row, col int
}

// follows reports whether a new formula is an old one with its references carried
// through the alignment, and if so whether what it reads was rearranged.
func (d *Diff) follows(home *SheetDiff, f, g sited) (same, touched bool) {
	if f.Skeleton != g.Skeleton || f.Array == nil != (g.Array == nil) || len(f.Refs) != len(g.Refs) || len(f.Names) != len(g.Names) {
		return false, false
	}
	for i, name := range g.Names {
		if name.Prefix != "" || f.Names[i].Prefix != "" {
			if _, ok := d.sameScope(home, f.Names[i].Scope(), name.Scope()); !ok {
				return false, false
			}
		}
		touched = touched || len(d.redefined) > 0 && d.redefined[nameOf(name)]
	}
	for i := range f.Refs {
		r, q := &f.Refs[i], &g.Refs[i]
		target, ok := home, r.SameForm(q)
		if ok && (r.Scope != nil || q.Scope != nil) {
			target, ok = d.sameScope(home, r.Where(), q.Where())
			touched = touched || q.Where().Last != "" && slices.ContainsFunc(d.Sheets, (*SheetDiff).rearranged)
		}
		a, b := f.Area(i, f.row, f.col), g.Area(i, g.row, g.col)
		if !ok || a.Single() != b.Single() && !r.Totalled || (target == nil || r.Where().Last != "") && a != b {
			return false, false
		}
		if target == nil || r.Where().Last != "" {
			continue
		}
		before, after := runs(a), runs(b)
		for direction, x := range target.axes {
			whole := [2]bool{r.From.Row < 0, r.From.Col < 0}[direction]
			if !whole && !x.same(before[direction], after[direction]) {
				if direction != Rows || target != home || !x.sortedWith(f.row, g.row, before[Rows], after[Rows], r) {
					return false, false
				}
				touched = true
			}
			touched = touched || x.disturbed(Old, before[direction]) && !a.Single() || x.disturbed(New, after[direction]) && !b.Single()
		}
	}
	moved := f.row != g.row || f.col != g.col
	return true, touched || g.Traits&formula.Positional != 0 && (moved || home != nil && home.rearranged())
}

// sortedWith reports whether a reference kept its distance from a row in a table
// that was sorted, as that of a running total does.
func (x *axis) sortedWith(i, j int, before, after run, r *formula.Ref) bool {
	kept := func(fixed bool, a, b int) bool { return fixed && a == b || !fixed && a-i == b-j }
	return x.Reordered() && x.added+x.removed == 0 && (i != j || x.disturbed(New, after) || x.disturbed(Old, before)) &&
		kept(r.From.FixedRow, before.first, after.first) && kept(r.To.FixedRow, before.last, after.last) &&
		!r.To.FixedRow && max(before.last-i, i-before.last) <= 1
}

func (s *SheetDiff) rearranged() bool {
	return !s.Both() || s.Moved || s.axes[Rows].disturbances()+s.axes[Columns].disturbances() > 0
}

// nameOf is, in capitals, the defined name or the table that a token uses.
func nameOf(t formula.Token) string {
	name, _, _ := strings.Cut(t.Text, "[")
	return strings.ToUpper(name)
}

// sameArea reports whether a new area is what became of an old one.
func (s *SheetDiff) sameArea(a, b formula.Area) bool {
	before, after := runs(a), runs(b)
	for direction, limit := range [2]int{formula.MaxRows - 1, formula.MaxCols - 1} {
		p, q := before[direction], after[direction]
		if (p != q || p != run{0, limit}) && !s.axes[direction].same(p, q) {
			return false
		}
	}
	return true
}

// carry returns the smallest new area that holds what is left of an old one.
func (s *SheetDiff) carry(a formula.Area) (formula.Area, bool) {
	rows, hasRows := s.axes[Rows].carry(runs(a)[Rows])
	cols, hasCols := s.axes[Columns].carry(runs(a)[Columns])
	return formula.Area{Top: rows.first, Bottom: rows.last, Left: cols.first, Right: cols.last}, hasRows && hasCols && s.Both()
}

// Tokens cuts up the formula that a version has at a spot. Each token has a key,
// which is the same in both versions for a reference that only followed its cells.
func (s *SheetDiff) Tokens(side int, at Spot) (tokens []formula.Token, keys []string) {
	row, col, _ := s.Address(side, at)
	_, f := s.Cell(side, at)
	for t := range formula.Tokens(f.Text(row, col)) {
		key := strings.ToUpper(t.Prefix + t.Text)
		area, ok := formula.ParseArea(t.Text)
		if target := s.diff.target(side, s, t.Scope()); ok && t.Kind == formula.Reference && target != nil && target.Both() {
			if side == Old {
				area, ok = target.carry(area)
			}
			key = fmt.Sprint(target.Sheet().Name, area, ok, strings.Count(t.Text, "$"), t.Text[0] == '$')
		}
		tokens, keys = append(tokens, t), append(keys, key)
	}
	return tokens, keys
}
