// Package gridedit plans the writing of a workbook's cells, which its format carries out. It also derives the
// operations that lead from one version to another, and carries them onto a third.
package gridedit

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridmatch"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// The two versions, as indexes, and the index of a row or column that one lacks.
const (
	Old  = gridmatch.Old
	New  = gridmatch.New
	None = gridmatch.None
)

// A Plan is what is to be spliced into the file of a Book. All its addresses are those of that Book.
type Plan struct {
	Writes []Write
	// Resized are the tables that gain or lose rows at their end.
	Resized []Resize
}

// A Write is a new content for one cell.
type Write struct {
	Sheet    *grid.Sheet
	Row, Col int
	// Formula is as a file holds it, without its "=". Value counts only if there is none.
	Formula string
	Value   formula.Value
	// Pieces divides a text by font, if that is not all the cell's own.
	Pieces []grid.Piece
	// Array is the area that an array formula fills, or nil. One that is Dynamic starts as
	// its own cell, and is given the cells that its results need.
	Array   *formula.Area
	Dynamic bool
	// Style is an index of the Book's, or 0 to keep the cell's.
	Style uint16
	// Format is a number format's code, or "" to keep the cell's.
	Format string
	// LinkFrom is where, in an earlier version, the link is that the cell gets back. It has no Sheet if there is none.
	LinkFrom grid.Place

	isDate bool
}

func (w Write) clears() bool { return w.Formula == "" && w.Value.String() == "" }

// Locator names the cell.
func (w Write) Locator() string { return w.Sheet.Locator(formula.CellAt(w.Row, w.Col)) }

// An Entry is a value for one cell, which may lie past the last that holds anything.
type Entry struct {
	Sheet    *grid.Sheet
	Row, Col int
	Value    doc.Value
	// From is the cell of another version that is copied, if it has a Sheet. Value then has only its formula, as a file holds it.
	From grid.Place
}

// A CellError says why a cell cannot be written.
type CellError struct {
	Write
	Err error
}

func (e *CellError) Error() string { return e.Locator() + " cannot be set: " + e.Err.Error() }
func (e *CellError) Unwrap() error { return e.Err }

// PlanWrites plans the setting of cells, each of which is named once. Its error is a *CellError.
func PlanWrites(b *grid.Book, entries []Entry) (plan Plan, err error) {
	var copies []Write
	var formulas []int
	linked := links{}
	for _, e := range entries {
		w := Write{Sheet: e.Sheet, Row: e.Row, Col: e.Col}
		if e.From.Sheet != nil {
			if why := w.copy(e.From.Sheet, point(e.From.Area.Top, e.From.Area.Left), e.Value.Text); why != "" {
				return Plan{}, &CellError{w, errors.New(why)}
			}
			if area, ok := linked.at(e.From); ok && w.Sheet.At(w.Row, w.Col).Empty() && !w.clears() {
				if _, has := linked.at(w.place()); !has {
					w.LinkFrom = grid.Place{Sheet: e.From.Sheet, Area: area}
				}
			}
			copies = append(copies, w)
			continue
		}
		if err := w.setValue(e.Value); err != nil {
			return Plan{}, &CellError{w, err}
		}
		if e.Value.Kind == doc.FormulaValue {
			formulas = append(formulas, len(plan.Writes))
		} else if w.Value.Kind == formula.Text {
			w.Value.Str, w.Pieces = w.Sheet.Retype(w.Sheet.At(w.Row, w.Col), w.Value.Str)
		}
		plan.Writes = append(plan.Writes, w)
	}
	plan.grow(openTables(b))
	for _, i := range formulas {
		w := plan.Writes[i]
		if plan.Writes[i].Formula, err = w.Sheet.FormulaContext(plan.tableAt(w), b).Stored("=" + w.Formula); err != nil {
			return Plan{}, &CellError{w, err}
		}
	}
	plan.fillCalculatedColumns()
	plan.chooseForms()
	plan.Writes = append(plan.Writes, copies...)
	if copies != nil {
		plan.dropSpilledResults()
	}
	return plan, nil
}

func (w *Write) setValue(v doc.Value) (err error) {
	book := w.Sheet.Book
	switch {
	case v.Kind == doc.EmptyValue:
	case v.Kind == doc.TextValue, v.Kind == doc.NumberValue && w.isCode(v.Text):
		w.Value = formula.Value{Kind: formula.Text, Str: v.Text}
	case v.Kind == doc.FormulaValue:
		w.Formula = strings.TrimPrefix(v.Text, "=")
	case v.Kind == doc.BoolValue:
		w.Value = formula.Value{Kind: formula.Bool, Num: map[bool]float64{true: 1}[v.Text == "TRUE"]}
	case v.Kind == doc.NumberValue:
		if w.Value.Num, err = strconv.ParseFloat(v.Text, 64); err != nil {
			return fmt.Errorf("%s is too large a number", v.Text)
		}
		w.Value.Kind = formula.Number
	default:
		w.Value = (formula.Value{Kind: formula.Number, Num: numfmt.Serial(v.Time, book.Date1904)})
		if w.Value.Num < 1 {
			return errors.New("the date is before the first that the workbook can hold")
		}
		const date, dateAndTime = 14, 22
		w.isDate = true
		if !book.Style(w.Sheet.StyleAt(w.Row, w.Col)).Format.IsDate() {
			w.Format = numfmt.Builtin(map[bool]int{true: date, false: dateAndTime}[w.Value.Num == float64(int(w.Value.Num))])
		}
	}
	return err
}

// isCode reports whether a number is an account number or the like, which only a text can hold whole.
// One of 16 digits that ends in 0 fits, and counts if the cell or the one above has such a text.
func (w Write) isCode(number string) bool {
	long := func(text string) bool { return len(text) > 15 && strings.Trim(text, "0123456789") == "" }
	textAt := func(row int) string { return w.Sheet.Value(w.Sheet.At(row, w.Col)).Str }
	return formula.LosesDigits(number) || long(number) && (long(textAt(w.Row)) || long(textAt(w.Row-1)))
}

// Finish returns the plan with all that its writes entail, and without those that change nothing.
// Its error says which cell cannot be written.
func (p Plan) Finish() (Plan, error) {
	for w, why := range p.obstacles() {
		return Plan{}, &CellError{w, errors.New(why)}
	}
	p.clearOldResults()
	var changing []Write
	for _, w := range p.Writes {
		if !w.AlreadyThere() {
			changing = append(changing, w)
		}
	}
	p.Writes = changing
	return p, nil
}

// obstacles yields each write that cannot be made together with the others, and why.
func (p *Plan) obstacles() iter.Seq2[Write, string] {
	return func(yield func(Write, string) bool) {
		arrays := p.arrayWrites()
		for _, w := range p.Writes {
			if why := cmp.Or(w.obstacle(), arrays.obstacle(w), p.headingObstacle(w)); why != "" && !yield(w, why) {
				return
			}
		}
	}
}

// obstacle says why a cell cannot be written, whatever else is, or is "".
func (w Write) obstacle() string {
	const longest = 32767
	if w.Sheet.Chart {
		return "its sheet holds a chart, and no cells"
	}
	if formula.Length(w.Value.Str) > longest {
		return fmt.Sprintf("a cell holds up to %d characters, and Excel counts %d here (an emoji is two)", longest, formula.Length(w.Value.Str))
	}
	for i := range w.Sheet.Features {
		f := &w.Sheet.Features[i]
		if f.What == grid.WhatMerge && len(f.Areas) == 1 && f.Areas[0].Has(w.Row, w.Col) && (w.Row > f.Areas[0].Top || w.Col > f.Areas[0].Left) && (w.Formula != "" || w.Value.Kind != formula.Empty) {
			return fmt.Sprintf("it is merged into %s, which hides it", formula.CellAt(f.Areas[0].Top, f.Areas[0].Left))
		}
	}
	return ""
}

// AlreadyThere reports whether a cell already has what is to be written.
func (w Write) AlreadyThere() bool {
	c := w.Sheet.At(w.Row, w.Col)
	if w.Format != "" && w.Format != w.Sheet.FormatAt(w.Row, w.Col).Code {
		return false
	}
	if f := w.Sheet.Formulas[c.Formula]; f != nil || w.Formula != "" {
		g := formula.Parse(w.Formula, w.Row, w.Col)
		g.Array = w.Array
		return w.Formula != "" && g.Like(f) && g.Traits == f.Traits && f.Stated == nil && w.Dynamic == f.Dynamic && (w.Array == nil || w.anchors(f) && (w.Dynamic || *w.Array == *f.Array))
	}
	if old := w.Sheet.Pieces(c, w.Sheet.Value(c).Str); w.Value.Kind == formula.Text && (w.Pieces != nil || len(old) > 1) {
		return slices.EqualFunc(old, w.Pieces, func(p, q grid.Piece) bool { return p.Text == q.Text && p.Key == q.Key && p.Font.Style == q.Font.Style })
	}
	return w.Sheet.Value(c).Equal(w.Value) || c.Empty() && w.Value == formula.Value{Kind: formula.Text}
}
