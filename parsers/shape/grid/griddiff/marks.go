package griddiff

import "slices"

// A Mark is what happened to one cell.
type Mark struct {
	Spot
	Kind  MarkKind
	Flags Flags
}

// MarkKind is the most important thing that happened to a cell.
type MarkKind uint8

// The kinds of mark.
const (
	// Noted cells hold what they did, or are in a new row or column.
	Noted MarkKind = iota
	// Restyled cells hold what they did, in a look that means something else.
	Restyled
	// Reformatted cells have another number format.
	Reformatted
	// Derived cells have the same formula, and another result or an unknown one.
	Derived
	// Typed cells were filled, cleared or changed.
	Typed
)

func seekMark(marks []Mark, at Spot) int {
	i, _ := slices.BinarySearchFunc(marks, at, func(m Mark, at Spot) int { return m.Compare(at) })
	return i
}

// tidyMarks sorts marks, and makes one of those at one spot.
func tidyMarks(marks []Mark) []Mark {
	slices.SortFunc(marks, func(a, b Mark) int { return a.Compare(b.Spot) })
	kept := marks[:0]
	for _, m := range marks {
		if n := len(kept) - 1; n >= 0 && kept[n].Spot == m.Spot {
			kept[n].Kind, kept[n].Flags = max(kept[n].Kind, m.Kind), kept[n].Flags|m.Flags
		} else {
			kept = append(kept, m)
		}
	}
	return kept
}
