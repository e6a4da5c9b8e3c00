package grid

import (
	"math"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// A Result is a cell's current value, and how that is known.
type Result struct {
	formula.Value
	State State
	// Gap is why a result is Unknown. It is nil if no one has tried to work it out.
	Gap *Gap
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

// A Gap is a formula that was not worked out, and why. Each formula that needs its result has the same Gap.
type Gap struct {
	Place
	*calc.Declined
}

func (g *Gap) Error() string { return g.Locator() + " " + g.Reason }

// NewGap returns the result of a cell that is declined for a reason.
func NewGap(s *Sheet, row, col int, why *calc.Declined) Result {
	return Result{State: Unknown, Gap: &Gap{Place{Sheet: s, Area: formula.CellAt(row, col)}, why}}
}

// SameResult compares two values, and allows for the last digits, in which programs' arithmetic differs.
func SameResult(v, w formula.Value) bool {
	if v.Kind == formula.Error && w.Kind == formula.Error {
		return olderError(v.Str) == olderError(w.Str)
	}
	return v.Kind == w.Kind && v.Str == w.Str && math.Abs(v.Num-w.Num) <= 1e-13*math.Abs(v.Num)
}

// olderError is how Excel stores an error, so that its older versions can read the file.
func olderError(code string) string {
	if code == calc.SpillError || code == "#CALC!" {
		return "#VALUE!"
	}
	return code
}

// Results stand in for those that a book stores.
type Results struct {
	// slots has, by sheet and cell index, 0 for none, underWay, or else 1 more than an index of list.
	slots [][]int32
	list  []Result
	// Spills are the array formulas that fill other cells than the file has for them, in reading order.
	Spills []*Spill
}

const underWay = -1

// NewResults has none yet for a book.
func NewResults(b *Book) *Results { return &Results{slots: make([][]int32, len(b.Sheets))} }

func (r *Results) slot(s *Sheet, i int) *int32 {
	if r.slots[s.Index] == nil {
		r.slots[s.Index] = make([]int32, s.Count())
	}
	return &r.slots[s.Index][i]
}

func (r *Results) set(s *Sheet, i int, result Result) {
	r.list = append(r.list, result)
	*r.slot(s, i) = int32(len(r.list))
}

// Get returns the result of the cell of an index, if one was worked out or declined.
func (r *Results) Get(s *Sheet, i int) (Result, bool) {
	if slots := r.slots[s.Index]; slots != nil && slots[i] > 0 {
		return r.list[slots[i]-1], true
	}
	return Result{}, false
}

// At returns the value of the cell of an index, or -1: what Get gives, or else what the file stores, if that can be relied on.
func (r *Results) At(s *Sheet, i int) Result {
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
