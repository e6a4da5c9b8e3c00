package griddiff

import (
	"docket/parsers/align/pairing"
	"docket/parsers/shape/grid"
)

// displacement returns where a spot's new value stood before, if it has parted from its label.
func (s *SheetDiff) displacement(at Spot) (pairing.Displacement, bool) {
	row, col, _ := s.Address(New, at)
	d, ok := s.Displaced[pairing.Cell{row, col}]
	return d, ok
}

func (s *SheetDiff) explainDisplacement(at Spot) string {
	d, _ := s.displacement(at)
	return d.Sentence(func(label pairing.Cell) string {
		return s.Sheets[Old].ColumnLabel(label[grid.Rows], label[grid.Columns])
	})
}

// displacedWithin reports whether any of some rows of the new version holds a value that has parted from its label.
func (s *SheetDiff) displacedWithin(top, bottom int) bool {
	for at := range s.Displaced {
		if top <= at[grid.Rows] && at[grid.Rows] <= bottom {
			return true
		}
	}
	return false
}
