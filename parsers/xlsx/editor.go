package xlsx

import (
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/formula"
	"docket/parsers/grid"
)

// Set puts values in cells. See doc.Editor.
func Set(data []byte, assignments []doc.Assignment) ([]byte, error) {
	book, err := Parse(data)
	if err != nil {
		return nil, err
	}
	plan, err := book.Assign(assignments)
	if err != nil {
		return nil, err
	}
	return apply(data, book, plan)
}

// Merge carries the cells that ours changed onto theirs. If ours did more, such as insert a
// row, and theirs changed nothing but cells, it carries those the other way. See doc.Editor.
func Merge(base, ours, theirs []byte) ([]byte, []doc.Clash, error) {
	books, err := grid.ParseAll(Parse, base, ours, theirs)
	if err != nil {
		return nil, nil, err
	}
	plan, clashes := grid.Merge(books[0], books[1], books[2])
	if clashes == nil {
		merged, err := apply(theirs, books[2], plan)
		return merged, nil, err
	}
	// What ours lost in saving must not be taken from the current file as well.
	if plan, others := grid.Merge(books[0], books[2], books[1]); others == nil && !loses(grid.Compare(books[0], books[1])) {
		merged, err := apply(ours, books[1], plan)
		return merged, nil, err
	}
	return nil, clashes, nil
}

func loses(d *grid.Diff) bool {
	return slices.ContainsFunc(d.Notes(), func(c doc.Change) bool { return slices.Contains(c.Flags, grid.FlagLost.String()) })
}

// Trim puts cells of ours back as they are in the base. See doc.Editor.
func Trim(base, ours []byte, locators []string) ([]byte, error) {
	books, err := grid.ParseAll(Parse, base, ours)
	if err != nil {
		return nil, err
	}
	plan, all, err := grid.Trim(books[0], books[1], locators)
	if err != nil {
		return nil, err
	} else if all {
		return base, nil
	}
	return apply(ours, books[1], plan)
}

func apply(data []byte, book *grid.Book, plan grid.Plan) ([]byte, error) {
	w := &writer{book: book, pkg: book.Parts.Package, parts: map[string][]byte{}, styles: map[styleKey]uint16{}}
	bySheet, recalculate, rechain := map[*grid.Sheet][]grid.Write{}, false, false
	for _, write := range plan.Writes {
		if why := write.Obstacle(); why != "" {
			return nil, fmt.Errorf("%s cannot be set: %s", write.Locator(), why)
		}
		if c := write.Sheet.At(write.Row, write.Col); !write.Holds() {
			bySheet[write.Sheet] = append(bySheet[write.Sheet], write)
			rechain = rechain || write.Formula != "" || c.Formula != 0
		}
	}
	if len(bySheet) == 0 {
		return data, nil
	}
	for _, sheet := range book.Sheets {
		if recalculate = recalculate || rechain || len(sheet.Formulas) > 1; bySheet[sheet] != nil {
			w.writeSheet(sheet, bySheet[sheet])
		}
	}
	if recalculate {
		w.askForCalculation()
	}
	if rechain {
		w.dropChain()
	}
	if w.err != nil {
		return nil, w.err
	}
	return w.pkg.Rewrite(w.parts)
}

// grown is a sheet's stated extent with some cells in it.
func grown(ref string, writes []grid.Write) string {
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
