package grid

import (
	"strings"

	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// onward returns what became of an old index, or None. One past the last keeps its distance from what is left.
func (x *axis) onward(i int) int {
	if i < x.Len(Old) {
		return x.Other(Old, i)
	}
	end := x.Len(New)
	for end > 0 && x.Other(New, end-1) == None {
		end--
	}
	return end + i - x.Len(Old)
}

// onwardRun is onward for a range's rows or columns, which must have stayed together.
func (x *axis) onwardRun(r run, limit int) (run, bool) {
	if r == (run{0, limit - 1}) {
		return r, true
	}
	inside := run{r.first, min(r.last, x.Len(Old)-1)}
	if inside.first > inside.last {
		return run{x.onward(r.first), min(x.onward(r.last), limit-1)}, x.onward(r.first) < limit
	}
	after, ok := x.carry(inside)
	together := ok && x.sum(Old, inside) == x.sum(New, after)
	if r.last > inside.last {
		after.last = min(x.onward(r.last), limit-1)
	}
	return after, together
}

// carryFormula rewrites a formula of the old version so that it reads the same cells in the new one.
func (s *SheetDiff) carryFormula(code string) (string, bool) {
	var b strings.Builder
	for t := range formula.Tokens(code) {
		scope := t.Scope()
		target := s.diff.target(Old, s, scope)
		switch {
		case scope.Book != "" || t.Prefix == "#REF!" || t.Kind != formula.Reference && t.Prefix == "":
		case target == nil || !target.Both():
			return "", false
		case scope.Last != "":
			for _, sheet := range s.Sheets[Old].sheetsOf(scope) {
				if each := s.diff.Of(Old, sheet); each.rearranged() || each.Sheets[New].Name != sheet.Name {
					return "", false
				}
			}
		default:
			if name := target.Sheets[New].Name; scope.Sheet != "" && name != target.Sheets[Old].Name {
				t.Prefix = "'" + strings.ReplaceAll(name, "'", "''") + "'!"
			}
			if t.Kind == formula.Reference {
				rows, hasRows := target.axes[Rows].onwardRun(runs(t.Area())[Rows], formula.MaxRows)
				cols, hasCols := target.axes[Columns].onwardRun(runs(t.Area())[Columns], formula.MaxCols)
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

// carryCell plans the copying of a cell, from a sheet whose references are those of
// the old version, to an address of the new one. It says why if that cannot be done.
func (s *SheetDiff) carryCell(from *Sheet, row, col int, to point) (w Write, why string) {
	c := from.At(row, col)
	w = Write{Sheet: s.Sheets[New], Row: int(to.row), Col: int(to.col)}
	source, target := from.Book, w.Sheet.Book
	switch f := from.Formulas[c.Formula]; {
	case f != nil && f.Array != nil:
		return w, "it is an array formula"
	case f != nil:
		var ok bool
		if w.Formula, ok = s.carryFormula(string(f.Append(nil, row, col))); !ok {
			return w, "its formula reads cells that were removed or reordered"
		}
	case from.look(c) != 0:
		return w, "parts of its text are formatted"
	default:
		w.Value = from.Value(c)
	}
	if w.Value.Kind == formula.Number && source.Date1904 != target.Date1904 && source.Style(c.Style).Format.IsDate() {
		return w, "the two files count dates from different years"
	}
	w.Value.Str = target.respell(source, w.Value.Str)
	return w, w.Obstacle()
}

// respell gives a text of another CSV file this one's decimal mark, if it is a figure.
func (b *Book) respell(from *Book, text string) string {
	if b.Dialect == nil || from.Dialect == nil || b.Dialect.DecimalComma == from.Dialect.DecimalComma {
		return text
	}
	if _, ok := ParseFigure(text, from.Dialect.DecimalComma); ok {
		return swapMarks(text)
	}
	return text
}

// Holds reports whether a cell already has what is to be written.
func (w Write) Holds() bool {
	c := w.Sheet.At(w.Row, w.Col)
	if w.Format != "" && w.Format != w.Sheet.formatAt(w.Row, w.Col).Code {
		return false
	}
	if f := w.Sheet.Formulas[c.Formula]; f != nil || w.Formula != "" {
		return w.Formula != "" && formula.Parse(w.Formula, w.Row, w.Col).Like(f)
	}
	return w.Sheet.Value(c).Equal(w.Value) || c.Empty() && w.Value == formula.Value{Kind: formula.Text}
}

func (s *Sheet) formatAt(row, col int) *numfmt.Format {
	return s.Book.Style(s.StyleAt(row, col)).Format
}

// carryRow gives the texts of a CSV file's row, each in the column of the target that columns gives it.
func carryRow(from *Sheet, row int, target *Book, columns func(int) int) (texts []string, ok bool) {
	for _, c := range from.Row(row) {
		col := columns(int(c.Col))
		if col == None {
			return nil, false
		}
		for len(texts) <= col {
			texts = append(texts, "")
		}
		texts[col] = target.respell(from.Book, from.Value(c).Str)
	}
	return texts, true
}

func (p *Plan) insert(before int, texts []string) {
	if p.Inserted == nil {
		p.Inserted = map[int][][]string{}
	}
	p.Inserted[before] = append(p.Inserted[before], texts)
}

func (p *Plan) remove(row int) {
	if p.Removed == nil {
		p.Removed = map[int]bool{}
	}
	p.Removed[row] = true
}
