package xlsx

import (
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/sheet/formula"
)

// noWrites is the plan of a change that is not to cells.
var noWrites gridedit.Plan

// apply carries out a plan for the writer's book, which was made from an earlier one or is that one. It
// brings results up to date if cells are written or the book is rearranged, and scrubs what is overwritten or deleted.
func (w *writer) apply(plan gridedit.Plan, earlier *grid.Book, rearranged, deleted bool) error {
	plan, err := plan.Finish()
	if err != nil || plan.Writes == nil && !rearranged {
		return err
	}
	book := w.book
	bySheet, rechain := map[*grid.Sheet][]gridedit.Write{}, false
	for _, write := range plan.Writes {
		bySheet[write.Sheet] = append(bySheet[write.Sheet], write)
		rechain = rechain || write.Formula != "" || write.Sheet.At(write.Row, write.Col).Formula != 0
	}
	for _, sheet := range book.Sheets {
		if bySheet[sheet] != nil {
			w.writeSheet(sheet, bySheet[sheet])
			w.restoreLinks(sheet, bySheet[sheet])
		}
	}
	for _, r := range plan.Resized {
		w.resizeTable(r)
	}
	if rechain {
		w.dropCalcChain()
	}
	if rechain || book.HasFormulas() {
		w.askForCalculation()
		if err := w.restate(earlier, plan); err != nil {
			return err
		}
	}
	if !deleted {
		earlier = book
	}
	if w.scrub(earlier) || deleted {
		w.DropPreview(w.Package)
	}
	return w.Err
}

// extendedDimension is a sheet's stated extent with some cells in it.
func extendedDimension(ref string, writes []gridedit.Write) string {
	area, ok := formula.ParseArea(ref)
	if !ok {
		return ref
	}
	all := area
	for _, w := range writes {
		all = all.Union(formula.CellAt(w.Row, w.Col))
	}
	if all == area {
		return ref
	}
	return all.String()
}
