package formula

import (
	"math"
	"strconv"
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value.
const (
	Empty Kind = iota
	Number
	Text
	Bool
	Error
)

// A Value is what a cell holds or a formula gives. A Bool has 0 or 1 in Num, and
// an Error its code, such as #N/A, in Str.
type Value struct {
	Kind Kind
	Num  float64
	Str  string
}

// Equal compares two values, numbers at the 15 digits that Excel keeps.
func (v Value) Equal(w Value) bool {
	return v.Kind == w.Kind && v.Str == w.Str && SameNumber(v.Num, w.Num)
}

// SameNumber reports whether two numbers agree in their first 15 digits, or are
// so near that only the rounding of a 16th parts them.
func SameNumber(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 6e-16*math.Abs(a) || math.Abs(a-b) <= 2e-14*math.Abs(a) && Round15(a) == Round15(b)
}

// Round15 rounds a number to 15 significant digits.
func Round15(x float64) float64 {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return x
	}
	var buffer [32]byte
	rounded, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', 14, 64)), 64)
	if err != nil {
		return x
	}
	return rounded
}

// String is the value with no number format applied.
func (v Value) String() string {
	switch {
	case v.Kind == Bool && v.Num != 0:
		return "TRUE"
	case v.Kind == Bool:
		return "FALSE"
	case v.Kind != Number:
		return v.Str
	case v.Num == 0:
		return "0"
	}
	if size := math.Abs(v.Num); size < 1e-9 || size >= 1e20 {
		return strconv.FormatFloat(Round15(v.Num), 'E', -1, 64)
	}
	return strconv.FormatFloat(Round15(v.Num), 'f', -1, 64)
}
