// Package gridedit plans the setting, merging and trimming of cells. A format carries a Plan out.
package gridedit

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
)

// A Format reads files into Books, and splices Plans into them.
type Format struct {
	Parse func(data []byte) (*grid.Book, error)
	// Apply returns a file with a plan for its Book carried out. Earlier is that Book, or one that
	// it was made from, whose stored results are the ones to trust.
	Apply func(data []byte, book, earlier *grid.Book, plan Plan) ([]byte, error)
}

// Editor sets, merges and trims files of the format.
func (f Format) Editor() doc.Editor { return doc.Editor{Set: f.set, Merge: f.merge, Trim: f.trim} }

func (f Format) set(data []byte, assignments []doc.Assignment) ([]byte, error) {
	book, err := f.Parse(data)
	if err != nil {
		return nil, err
	}
	plan, err := planWrites(book, assignments)
	if err != nil {
		return nil, err
	}
	return f.Apply(data, book, book, plan)
}

// merge carries what ours changed onto theirs. If ours did more to a workbook than can be
// carried, such as insert a row, and theirs changed nothing but cells, it carries those the other way.
func (f Format) merge(base, ours, theirs []byte) ([]byte, []doc.Clash, error) {
	books, err := f.parseAll(base, ours, theirs)
	if err != nil {
		return nil, nil, err
	}
	mine, others := griddiff.Compare(books[0], books[1]), griddiff.Compare(books[0], books[2])
	plan, clashes := planMerge(mine, others)
	if clashes == nil {
		merged, err := f.Apply(theirs, books[2], books[2], plan)
		return merged, nil, err
	}
	// What ours lost in saving must not be taken from the current file as well.
	if losesContent(mine) {
		return nil, clashes, nil
	}
	if plan, rest := planMerge(others, mine); rest == nil {
		merged, err := f.Apply(ours, books[1], books[0], plan)
		return merged, nil, err
	}
	return nil, clashes, nil
}

func losesContent(d *griddiff.Diff) bool {
	return slices.ContainsFunc(d.Notes(), func(c doc.Change) bool { return slices.Contains(c.Flags, griddiff.FlagLost.String()) })
}

func (f Format) trim(base, ours []byte, locators []string) ([]byte, error) {
	books, err := f.parseAll(base, ours)
	if err != nil {
		return nil, err
	}
	plan, all, err := planTrim(books[0], books[1], locators)
	if err != nil {
		return nil, err
	} else if all {
		return base, nil
	}
	return f.Apply(ours, books[1], books[0], plan)
}

func (f Format) parseAll(versions ...[]byte) (books []*grid.Book, err error) {
	for _, data := range versions {
		book, err := f.Parse(data)
		if err != nil {
			return nil, err
		}
		books = append(books, book)
	}
	return books, nil
}
