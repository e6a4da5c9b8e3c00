package xlsx

import (
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/sheet/formula"
)

// Editor changes cells, and keeps all else in the file.
func Editor() doc.Editor {
	editor := gridedit.Format{Parse: Parse, Apply: apply}.Editor()
	editor.Scrub = scrubbed
	return editor
}

func apply(data []byte, book, earlier *grid.Book, plan gridedit.Plan) ([]byte, error) {
	plan, err := plan.Finish()
	if err != nil {
		return nil, err
	} else if plan.Writes == nil {
		return data, nil
	}
	bySheet, rechain := map[*grid.Sheet][]gridedit.Write{}, false
	for _, write := range plan.Writes {
		bySheet[write.Sheet] = append(bySheet[write.Sheet], write)
		rechain = rechain || write.Formula != "" || write.Sheet.At(write.Row, write.Col).Formula != 0
	}
	w := newWriter(book)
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
		if err := w.restate(data, earlier, plan); err != nil {
			return nil, err
		}
	}
	if w.scrub(earlier) {
		w.DropPreview(w.Package)
	}
	return w.Bytes(data)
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
