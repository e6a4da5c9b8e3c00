package csv

import (
	"cmp"
	"fmt"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// admit refuses an area that cannot be written.
func (f *file) admit(op ops.Op, area formula.Area) error {
	if area.Bottom > f.rows.Len()+formula.MaxRows || area.Right >= grid.MaxColumns {
		return doc.NoPlace(op.At, "it is past the edge of a sheet")
	}
	if err := cmp.Or(f.grow(area.Bottom-min(area.Top, f.rows.Len())+1, 1), f.grow(area.Bottom-area.Top+1, area.Right-area.Left+1)); err != nil {
		return err
	}
	f.widen(area.Right + 1)
	return f.check(op.At, area)
}

func (f *file) write(op ops.Op) error {
	area, _, err := parseArea(op.At)
	switch {
	case err != nil:
		return err
	case op.Copy != nil:
		return f.copyCells(area, op.Copy)
	case op.Short && !area.Single():
		return doc.BadLocator(op.At, "B4: one cell is set at a time")
	}
	return f.writeBlock(op, area, op.Rows())
}

func (f *file) writeBlock(op ops.Op, area formula.Area, rows [][]ops.Value) error {
	block := formula.CellAt(area.Top, area.Left)
	for i, values := range rows {
		block = block.Union(formula.CellAt(area.Top+i, area.Left+max(len(values)-1, 0)))
	}
	if !area.Single() && area.Union(block) != area {
		return fmt.Errorf("the values fill %v, which reaches past %s", block, op.At)
	} else if !area.Single() && area.Bottom < endless && area.Right < endless && block != area {
		return fmt.Errorf("the values fill only %v of %s: name the top left cell, or use fill for one value throughout", block, op.At)
	} else if err := f.admit(op, block); err != nil {
		return err
	}
	for i, values := range rows {
		for k, v := range values {
			if err := f.setValue(area.Top+i, area.Left+k, v.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *file) setValue(row, col int, v doc.Value) error {
	text, err := f.typed()(strings.ReplaceAll(strings.ReplaceAll(v.Text, "\r\n", "\n"), "\r", "\n"))
	if v.Kind == doc.NumberValue && f.book.Dialect.DecimalComma {
		text = grid.SwapDecimalMarks(text)
	}
	if err == nil {
		f.setText(row, col, text, strings.Contains(v.Text, "\r\n"))
	}
	return err
}

// setText leaves a cell that has the text as it is written. A line break in it is written as
// those that the cell had, or else as it was given, if that was as CRLF, or else as the file's are.
func (f *file) setText(at, col int, text string, crlf bool) {
	if at >= f.rows.Len() && text == "" {
		return
	}
	id := f.columns[col]
	for _, r := range f.each(at, at+1) {
		if r.at(id).text == text && (text != "" || r.fields > 0) {
			return
		}
	}
	r := f.changing(at)
	old, lineBreak := r.at(id), f.lineBreak
	if strings.Contains(old.text, "\n") {
		lineBreak = map[bool]string{true: "\r\n", false: "\n"}[strings.Contains(old.raw, "\r\n")]
	} else if crlf && f.trait(traitLineBreaks) == "" {
		lineBreak = "\r\n"
	}
	r.put(id, cell{text, strings.ReplaceAll(f.spell(text, old), "\n", lineBreak)})
}

// spell writes a text as the file would, in place of an old cell.
func (f *file) spell(text string, old cell) string {
	if text == "" {
		return f.empty
	}
	// The other separators are quoted too, so that the file reads as it did.
	special := "\"\r\n;\t|" + string(f.separator)
	byHabit := old.text != "" && old.raw != old.text && !strings.ContainsAny(old.text, special)
	if f.trait(traitQuoting) == everyFieldQuoted || byHabit || strings.ContainsAny(text, special) || f.book.Sheets[0].Width() <= 1 && strings.Contains(text, ",") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

func (f *file) fill(op ops.Op) error {
	area, direction, err := parseArea(op.At)
	if err != nil {
		return err
	} else if direction >= 0 {
		return op.NotFor("a range, like B2:B9")
	} else if err := f.admit(op, area); err != nil {
		return err
	}
	v := op.Value.Value
	var first *formula.Formula
	if v.Kind == doc.FormulaValue {
		first = formula.Parse(v.Text[1:], area.Top, area.Left)
	}
	for row := area.Top; row <= area.Bottom; row++ {
		for col := area.Left; col <= area.Right; col++ {
			if first != nil {
				v.Text = string(first.Append([]byte("="), row, col))
			}
			if err := f.setValue(row, col, v); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *file) replace(op ops.Op) (err error) {
	area := formula.Area{Bottom: endless, Right: endless}
	if op.At != "" {
		if area, _, err = parseArea(op.At); err != nil {
			return err
		}
	}
	with, err := f.typed()(strings.ReplaceAll(*op.With, "\r\n", "\n"))
	if err != nil {
		return err
	}
	op.Find, op.With = strings.ReplaceAll(op.Find, "\r\n", "\n"), &with
	matches, err := ops.Matches(f.job, op, f.records(area, op.Find))
	for _, m := range matches {
		f.setText(int(m.In.Row), int(m.In.Col), m.Text, false)
	}
	return err
}
