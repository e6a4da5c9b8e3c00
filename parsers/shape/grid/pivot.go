package grid

import (
	"math"
	"strconv"
)

// A Pivot is what tells whether a pivot table is as new as the cells that it is made from.
type Pivot struct {
	// RefreshedAt is the file's record of when it last read them.
	RefreshedAt string
	// RefreshesOnOpening is set if Excel reads them again whenever it opens the file.
	RefreshesOnOpening bool
	// Unused has the columns of its source, counted from the first, that it neither shows nor filters by.
	Unused map[int]bool
}

// SameRefresh reports whether two versions were last refreshed at one time. Programs write that with more or fewer digits.
func (p *Pivot) SameRefresh(q *Pivot) bool {
	const second = 1.0 / 86400
	a, _ := strconv.ParseFloat(p.RefreshedAt, 64)
	b, _ := strconv.ParseFloat(q.RefreshedAt, 64)
	return math.Abs(a-b) < second/2
}
