package grid

import (
	"math"

	"docket/parsers/sheet/formula"
)

// A Result is a cell's current value, and how that is known.
type Result struct {
	formula.Value
	State State
}

// State is where a Result comes from.
type State uint8

// The states of a result.
const (
	// Stored is a value that one of the files holds, and that nothing has outdated.
	Stored State = iota
	// Worked is a result that Docket calculated, where the file has none or an old one.
	Worked
	// Unknown is a result that needs recalculation. It has no value.
	Unknown
)

// SameResult compares two values, and allows for the last digits, in which programs' arithmetic differs.
func SameResult(v, w formula.Value) bool {
	return v.Kind == w.Kind && v.Str == w.Str && math.Abs(v.Num-w.Num) <= 1e-13*math.Abs(v.Num)
}

// Results stand in for those that a book stores, by sheet and cell index.
type Results []map[int32]Result

// NewResults has none yet for a book.
func NewResults(b *Book) Results { return make(Results, len(b.Sheets)) }

// Set gives the cell of an index its result.
func (r Results) Set(s *Sheet, i int, result Result) {
	if r[s.Index] == nil {
		r[s.Index] = map[int32]Result{}
	}
	r[s.Index][int32(i)] = result
}

// Get returns what was Set.
func (r Results) Get(s *Sheet, i int) (Result, bool) {
	result, ok := r[s.Index][int32(i)]
	return result, ok
}

// At returns the value of the cell of an index, or -1: what was Set, or else what the file stores, if that can be relied on.
func (r Results) At(s *Sheet, i int) Result {
	if i < 0 {
		return Result{}
	}
	if result, ok := r.Get(s, i); ok {
		return result
	}
	if c := s.ByIndex(i); !s.LacksResult(c) {
		return Result{Value: s.Value(c)}
	}
	return Result{State: Unknown}
}

// LacksResult reports whether a cell is a formula that stores no result, or one that its file says is out of date.
func (s *Sheet) LacksResult(c Cell) bool {
	return c.Formula != 0 && (c.Content == Nothing || s.Book.WantsCalculation)
}
