package gridmatch

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// Target returns the comparison of the one sheet that a version's reference
// points at, or nil. The home of a formula outside any sheet is nil.
func (al *Alignment) Target(side int, home *SheetPair, scope formula.Scope) *SheetPair {
	if scope.Book != "" {
		return nil
	}
	if scope.Sheet == "" {
		return home
	}
	if sheet := al.Books[side].Sheet(scope.Sheet); sheet != nil {
		return al.Of(side, sheet)
	}
	return nil
}

// Targets returns the sheets that both versions have, of those that a scope means in the new one: one, or several as in Jan:Dec.
func (al *Alignment) Targets(home *SheetPair, scope formula.Scope) (targets []*SheetPair) {
	first := al.Target(New, home, scope)
	if first == nil {
		return nil
	}
	for _, sheet := range first.Sheets[New].SheetsOf(scope) {
		if each := al.Of(New, sheet); each.Both() {
			targets = append(targets, each)
		}
	}
	return targets
}

// sameScope reports whether two scopes name the same sheets, perhaps renamed, and returns the first.
func (al *Alignment) sameScope(home *SheetPair, a, b formula.Scope) (*SheetPair, bool) {
	if a.Book != b.Book || a.Last == "" != (b.Last == "") {
		return nil, false
	}
	if a.Last != "" {
		if _, ok := al.sameScope(home, formula.Scope{Book: a.Book, Sheet: a.Last}, formula.Scope{Book: b.Book, Sheet: b.Last}); !ok {
			return nil, false
		}
	}
	before, after := al.Target(Old, home, a), al.Target(New, home, b)
	return after, before == after && (after != nil || strings.EqualFold(a.Sheet, b.Sheet))
}

// A CellFormula is a formula as it stands in a cell.
type CellFormula struct {
	*formula.Formula
	Row, Col int
}

// SameFormula reports whether a new formula is an old one with its references carried
// through the alignment, and if so whether what it reads was rearranged.
func (al *Alignment) SameFormula(home *SheetPair, f, g CellFormula) (same, touched bool) {
	if f.Skeleton != g.Skeleton || f.Array == nil != (g.Array == nil) || f.Dynamic != g.Dynamic && maySpill(home, f, g) || (f.Traits^g.Traits)&formula.Unprefixed != 0 ||
		f.Stated == nil != (g.Stated == nil) || len(f.Refs) != len(g.Refs) || len(f.Names) != len(g.Names) {
		return false, false
	}
	for i, name := range g.Names {
		if name.Prefix != "" || f.Names[i].Prefix != "" {
			if _, ok := al.sameScope(home, f.Names[i].Scope(), name.Scope()); !ok {
				return false, false
			}
		}
		touched = touched || al.Redefined(name)
	}
	for i := range f.Refs {
		r, q := &f.Refs[i], &g.Refs[i]
		target, ok := home, r.SameForm(q)
		if ok && (r.Scope != nil || q.Scope != nil) {
			target, ok = al.sameScope(home, r.Where(), q.Where())
			touched = touched || q.Where().Last != "" && slices.ContainsFunc(al.Sheets, (*SheetPair).Rearranged)
		}
		a, b := f.Area(i, f.Row, f.Col), g.Area(i, g.Row, g.Col)
		if !ok || a.Single() != b.Single() && !r.Totalled || (target == nil || r.Where().Last != "") && a != b {
			return false, false
		}
		if r.Where().Last != "" && slices.ContainsFunc(al.Targets(home, q.Where()), func(each *SheetPair) bool { return !each.SameArea(a, b) }) {
			return false, false
		}
		if target == nil || r.Where().Last != "" {
			continue
		}
		before, after := runs(a), runs(b)
		for direction, x := range target.Axes {
			whole := [2]bool{r.From.Row < 0, r.From.Col < 0}[direction]
			if !whole && !x.same(before[direction], after[direction]) {
				if direction != grid.Rows || target != home || !x.sortedWith(f.Row, g.Row, before[grid.Rows], after[grid.Rows], r) {
					return false, false
				}
				touched = true
			}
			touched = touched || x.changedIn(Old, before[direction]) && !a.Single() || x.changedIn(New, after[direction]) && !b.Single()
		}
	}
	moved := f.Row != g.Row || f.Col != g.Col
	return true, touched || g.Traits&formula.Positional != 0 && (moved || home != nil && home.Rearranged())
}

// maySpill reports whether it matters which of two array formulas is dynamic. With one result, both work alike.
func maySpill(home *SheetPair, f, g CellFormula) bool {
	return !f.Array.Single() || !g.Array.Single() || home.Sheets[New].FormOf(g.Formula) == calc.Spill
}

// sortedWith reports whether a reference kept its distance from a row in a table
// that was sorted, as that of a running total does.
func (x *Axis) sortedWith(i, j int, before, after run, r *formula.Ref) bool {
	kept := func(fixed bool, a, b int) bool { return fixed && a == b || !fixed && a-i == b-j }
	return x.Reordered() && x.Added+x.Removed == 0 && (i != j || x.changedIn(New, after) || x.changedIn(Old, before)) &&
		kept(r.From.FixedRow, before.first, after.first) && kept(r.To.FixedRow, before.last, after.last) &&
		!r.To.FixedRow && max(before.last-i, i-before.last) <= 1
}

// Tokens cuts up the formula that a version has at a spot. Each token has a key,
// which is the same in both versions for a reference that only followed its cells.
func (s *SheetPair) Tokens(side int, at Spot) (tokens []formula.Token, keys []string) {
	row, col, _ := s.Address(side, at)
	_, f := s.Cell(side, at)
	for t := range formula.Tokens(f.Text(row, col)) {
		key := strings.ToUpper(t.Prefix + t.Text)
		area, ok := formula.ParseArea(t.Text)
		if target := s.alignment.Target(side, s, t.Scope()); ok && t.Kind == formula.Reference && target != nil && target.Both() {
			if side == Old {
				area, ok = target.CarryArea(area)
			}
			key = fmt.Sprint(target.Sheet().Name, area, ok, strings.Count(t.Text, "$"), t.Text[0] == '$')
		}
		tokens, keys = append(tokens, t), append(keys, key)
	}
	return tokens, keys
}

// CarryFormula rewrites a formula of the old version so that it reads the same cells in the new one.
func (s *SheetPair) CarryFormula(code string) (string, bool) {
	var b strings.Builder
	for t := range formula.Tokens(code) {
		scope := t.Scope()
		target := s.alignment.Target(Old, s, scope)
		switch {
		case scope.Book != "" || t.Prefix == "#REF!" || t.Kind != formula.Reference && t.Prefix == "":
		case target == nil || !target.Both():
			return "", false
		case scope.Last != "":
			for _, sheet := range s.Sheets[Old].SheetsOf(scope) {
				if each := s.alignment.Of(Old, sheet); each.Rearranged() || each.Sheets[New].Name != sheet.Name {
					return "", false
				}
			}
		default:
			if name := target.Sheets[New].Name; scope.Sheet != "" && name != target.Sheets[Old].Name {
				t.Prefix = "'" + strings.ReplaceAll(name, "'", "''") + "'!"
			}
			if t.Kind == formula.Reference {
				rows, hasRows := target.Axes[grid.Rows].newRun(runs(t.Area())[grid.Rows], formula.MaxRows)
				cols, hasCols := target.Axes[grid.Columns].newRun(runs(t.Area())[grid.Columns], formula.MaxCols)
				if !hasRows || !hasCols {
					return "", false
				}
				t = t.Over(formula.Area{Top: rows.first, Bottom: rows.last, Left: cols.first, Right: cols.last})
			}
		}
		b.WriteString(t.Prefix + t.Text)
	}
	return b.String(), true
}
