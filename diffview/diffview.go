// Package diffview turns a diff and a size into styled lines. It does no I/O and
// knows no keys. Each shape of document has its view in a sub-package.
package diffview

import (
	"cmp"

	"docket/diffview/blockview"
	"docket/diffview/gridview"
	"docket/diffview/pictureview"
	"docket/diffview/slideview"
	"docket/diffview/textview"
	"docket/diffview/view"
	"docket/parsers"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/shape/picture"
	"docket/parsers/shape/text"
)

// New returns the view of a diff. The hashes are shown when the content cannot be.
func New(d *parsers.Diff, beforeHash, afterHash string) view.View {
	switch content := d.Content.(type) {
	case *text.Diff:
		return textview.New(content, cmp.Or(d.After, d.Before).Name)
	case *deckdiff.Diff:
		return slideview.New(content)
	case *blockdiff.Diff:
		return blockview.New(content)
	case *griddiff.Diff:
		return gridview.New(content)
	case *picture.Diff:
		return pictureview.New(content)
	}
	statement := "The content was not compared: " + d.Warning + "."
	if d.Identical {
		statement = "The bytes are the same."
	}
	return newOpaque(statement, opaqueSide{"before", d.Before, beforeHash}, opaqueSide{"after", d.After, afterHash})
}

// NewSource returns the view of one version of a file.
func NewSource(f *parsers.File, hash string) view.View {
	switch content := f.Doc.(type) {
	case *text.Document:
		return textview.NewSource(content, f.Name)
	case *deck.Deck:
		return slideview.NewSource(content)
	case *blocks.Document:
		return blockview.NewSource(content)
	case *grid.Book:
		return gridview.NewSource(content)
	case *picture.Picture:
		return pictureview.NewSource(content)
	}
	return newOpaque("The content cannot be shown: "+f.Problem.Error()+".", opaqueSide{"file", f, hash})
}
