package gridedit

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// oldArray returns the array formula that the cell is a part of, or nil.
func (w Write) oldArray() *formula.Formula {
	if f := w.Sheet.Formulas[w.Sheet.At(w.Row, w.Col).Formula]; f != nil && f.Array != nil {
		return f
	}
	return nil
}

func (w Write) place() grid.Place {
	return grid.Place{Sheet: w.Sheet, Area: formula.CellAt(w.Row, w.Col)}
}

func (w Write) anchors(f *formula.Formula) bool { return w.Row == f.Array.Top && w.Col == f.Array.Left }

// arrayWrites counts, for each array formula that the plan writes into, its cells that are written, and has the write to its first.
type arrayWrites struct {
	count  map[*formula.Formula]int
	anchor map[*formula.Formula]*Write
}

func (p *Plan) arrayWrites() arrayWrites {
	a := arrayWrites{map[*formula.Formula]int{}, map[*formula.Formula]*Write{}}
	for i, w := range p.Writes {
		if f := w.oldArray(); f != nil {
			if a.count[f]++; w.anchors(f) {
				a.anchor[f] = &p.Writes[i]
			}
		}
	}
	return a
}

// chooseForms makes arrays of the typed formulas that need to be, and of those that replace one.
func (p *Plan) chooseForms() {
	written := p.arrayWrites()
	for i := range p.Writes {
		w := &p.Writes[i]
		if w.Formula == "" {
			continue
		}
		f, old := formula.Parse(w.Formula, w.Row, w.Col), w.oldArray()
		form := w.Sheet.FormOf(f)
		array, spills := form != calc.Plain, form == calc.Spill
		if old != nil && w.anchors(old) && written.count[old] == 1 && !isDataTable(old) {
			if !old.Dynamic && (!old.Array.Single() || old.Skeleton == f.Skeleton) {
				w.Array = old.Array
				continue
			}
			array, spills = true, spills || old.Dynamic
		}
		if array {
			w.Array, w.Dynamic = new(formula.CellAt(w.Row, w.Col)), spills
		}
	}
}

// isDataTable tells what Excel's what-if analysis makes from a formula that can be typed.
func isDataTable(f *formula.Formula) bool { return strings.HasPrefix(f.Skeleton, "TABLE(") }

// obstacle says why a write would break up an array formula, or is "".
func (a arrayWrites) obstacle(w Write) string {
	old := w.oldArray()
	if old == nil || a.count[old] >= old.Array.Size() {
		return ""
	}
	first, anchor := formula.CellAt(old.Array.Top, old.Array.Left).String(), a.anchor[old]
	switch {
	case anchor != nil && (old.Dynamic || anchor.Array != nil && (w.anchors(old) || w.clears())):
		return ""
	case old.Dynamic:
		return "it holds a result of the formula in " + first + ", which spills over " + old.Array.String() + ". Set " + first + " instead"
	case isDataTable(old):
		return "it is a part of the data table in " + old.Array.String() + ", which can only be replaced as a whole"
	}
	return "it is a part of the array formula in " + old.Array.String() + ". Set " + first + " to another formula, or set all of those cells"
}

// dropSpilledResults takes out the clearing of cells that a formula which stays spills into. That formula decides on them.
func (p *Plan) dropSpilledResults() {
	kept := p.arrayWrites()
	p.Writes = slices.DeleteFunc(p.Writes, func(w Write) bool {
		old := w.oldArray()
		return old != nil && old.Dynamic && w.clears() && kept.anchor[old] == nil
	})
}

// clearOldResults adds writes that empty the other cells of each array formula that is replaced.
func (p *Plan) clearOldResults() {
	written := map[grid.Place]bool{}
	for _, w := range p.Writes {
		written[w.place()] = true
	}
	for _, w := range p.Writes {
		old := w.oldArray()
		if old == nil || !w.anchors(old) || w.AlreadyThere() {
			continue
		}
		for row := w.Row; row <= min(old.Array.Bottom, w.Sheet.Height()); row++ {
			for _, c := range w.Sheet.Between(row, w.Col, old.Array.Right) {
				if rest := (Write{Sheet: w.Sheet, Row: row, Col: int(c.Col)}); !written[rest.place()] {
					p.Writes = append(p.Writes, rest)
				}
			}
		}
	}
}

// CheckRoom refuses a formula that was written, and has no room to spill. One that an input has made too large shows #SPILL!, as in Excel.
func (p Plan) CheckRoom(spill *grid.Spill) error {
	s, first := spill.Sheet, formula.CellAt(spill.Wanted.Top, spill.Wanted.Left)
	if !spill.Blocked() || !slices.ContainsFunc(p.Writes, func(w Write) bool { return w.Dynamic && w.Sheet.Index == s.Index && w.place().Area == first }) {
		return nil
	}
	return &CellError{Write{Sheet: s, Row: first.Top, Col: first.Left}, fmt.Errorf("the formula has %d results, which need %s, and %s. For one result, name single cells or put @ before a range",
		spill.Wanted.Size(), spill.Wanted, inTheWay(spill))}
}

func inTheWay(spill *grid.Spill) string {
	s, area := spill.Sheet, spill.Wanted
	for _, f := range s.Features {
		if f.Table != nil && slices.ContainsFunc(f.Areas, area.Meets) {
			return "nothing can spill in the table " + f.Name
		} else if f.What == grid.WhatMerge && slices.ContainsFunc(f.Areas, area.Meets) {
			return "the cells " + f.Areas[0].String() + " are merged"
		}
	}
	for row := area.Top; row <= min(area.Bottom, s.Height()); row++ {
		for _, c := range s.Between(row, area.Left, area.Right) {
			if s.Formulas[c.Formula] != spill.Formula {
				return formula.CellAt(row, int(c.Col)).String() + " is not empty"
			}
		}
	}
	return "that is past the edge of the sheet"
}
