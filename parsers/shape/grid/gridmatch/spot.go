package gridmatch

// A Spot is a row and a column of a SheetPair.
type Spot struct{ Row, Col int32 }

// Compare orders spots as they are read.
func (s Spot) Compare(t Spot) int {
	if s.Row != t.Row {
		return int(s.Row - t.Row)
	}
	return int(s.Col - t.Col)
}
