package blocks

import (
	"fmt"
	"strconv"
	"strings"

	"docket/parsers/prose"
)

// A Place is a locator, taken apart: para:12, para:12-15 or cell:4/output.
type Place struct {
	Unit string
	// N counts from 1. Last is 0, unless this is a range.
	N, Last int
	Part    string
}

// String returns the canonical locator, which is "" for the zero Place.
func (p Place) String() string {
	if p.Unit == "" {
		return ""
	}
	locator := p.Unit + ":" + strconv.Itoa(p.N)
	if p.Last > p.N {
		locator += "-" + strconv.Itoa(p.Last)
	}
	if p.Part != "" {
		locator += "/" + p.Part
	}
	return locator
}

// End is the number of the last block in the place.
func (p Place) End() int { return max(p.N, p.Last) }

// Overlaps reports whether two places have a block in common. A part, such as a
// cell's output, is within the whole.
func (p Place) Overlaps(q Place) bool {
	return p.Unit != "" && p.Unit == q.Unit && p.N <= q.End() && q.N <= p.End() && (p.Part == "" || p.Part == q.Part)
}

// Through returns the range that takes in both places. If they are of different
// units it returns p, unless that is the zero Place.
func (p Place) Through(q Place) Place {
	switch {
	case p.Unit == "":
		return q
	case p.Unit != q.Unit || p == q:
		return p
	}
	return Place{Unit: p.Unit, N: min(p.N, q.N), Last: max(p.End(), q.End())}
}

func parsePlace(locator string) (Place, bool) {
	unit, rest, _ := strings.Cut(strings.ToLower(locator), ":")
	numbers, part, hasPart := strings.Cut(rest, "/")
	from, to, isRange := strings.Cut(numbers, "-")
	p := Place{Unit: unit, N: number(from), Part: part}
	if isRange {
		p.Last = number(strings.TrimPrefix(to, unit+":"))
	}
	return p, p.N > 0 && (!isRange || p.Last >= p.N && !hasPart) && hasPart == (part != "")
}

// number returns 0 for what is not a number, and the largest for one too large.
func number(digits string) int {
	if strings.Trim(digits, "0123456789") != "" {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}

// Home is the block's place or, if it has none, that of the nearest block around it.
func (b *Block) Home() Place {
	for ; b != nil; b = b.parent {
		if b.Place.Unit != "" {
			return b.Place
		}
	}
	return Place{}
}

// Extent is Home, except that a row or a cell of a table is the range of its paragraphs.
func (b *Block) Extent() Place {
	var extent Place
	if b.Kind == Row || b.Kind == Cell {
		b.Walk(func(c *Block) bool {
			if c.Kind == Paragraph {
				extent = extent.Through(c.Place)
			}
			return c.Kind != Paragraph
		})
	}
	if extent.Unit == "" {
		return b.Home()
	}
	return extent
}

// Name says in words which block this is: "paragraph 12", "table 2, row 3".
func (b *Block) Name() string {
	switch {
	case b.Kind == Row:
		return b.RowName()
	case b.Place.Unit != "" && b.Place.Part == "":
		return b.What + " " + strconv.Itoa(b.Place.N)
	case b.parent.HomeBlock() != nil && b.Kind != Table:
		return "another place in " + b.parent.HomeBlock().Name()
	}
	return "a " + b.What
}

// QuotedStart quotes the start of the block's text.
func (b *Block) QuotedStart() string { return prose.Quote(b.Summary()) }

// PlaceInTable says where in a table a cell's paragraph is, or "".
func (b *Block) PlaceInTable() string {
	if b.parent == nil || b.parent.Kind != Cell {
		return ""
	}
	return fmt.Sprintf("%s, column %d", b.parent.parent.RowName(), b.parent.Column+1)
}

// RowName is "table 2, row 3". A row's Title is its number.
func (b *Block) RowName() string {
	if table := b.parent.Place; table.Unit != "" {
		return fmt.Sprintf("table %d, row %s", table.N, b.Title)
	}
	return "row " + b.Title
}
