// Package value holds the data that rules work on: JSON with exact numbers,
// dates and durations, and the types that a policy gives it.
package value

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Value is nil, a bool, a string, a *big.Rat, a Time, a time.Duration, a List
// or a *Map. Values are never changed once made.
type Value = any

// A List is values in order.
type List = []Value

// A Map is a JSON object.
type Map struct {
	// Fields has, for a record that was given a type, each declared field and no other. One that was left out is null.
	Fields map[string]Value
	// Sent is set for such a record among a call's arguments. It has the fields that were given, declared or not.
	Sent map[string]Value
	// Trimmed is set for such a record from a tool: which fields it was given with is not known.
	Trimmed bool
	// Path says where the map is, such as orders["A1"].items[0], or is empty.
	Path string
	// Open is set when its keys are data, not the names of fields.
	Open bool
}

// Keys returns the keys in order.
func (m *Map) Keys() []string { return slices.Sorted(maps.Keys(m.Fields)) }

// Given returns the fields as the map was given, so far as that is known.
func (m *Map) Given() map[string]Value {
	if m.Sent != nil {
		return m.Sent
	}
	return m.Fields
}

// Int makes a number.
func Int(n int) *big.Rat { return new(big.Rat).SetInt64(int64(n)) }

// Float makes the number that was written to give f: 0.1 is one tenth. It is
// false for an infinity or NaN.
func Float(f float64) (*big.Rat, bool) {
	return new(big.Rat).SetString(strconv.FormatFloat(f, 'g', -1, 64))
}

// EqualAsGiven is Equal on the fields that maps were given with, not on those that are declared.
func EqualAsGiven(a, b Value) bool {
	switch a := a.(type) {
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, EqualAsGiven)
	case *Map:
		b, ok := b.(*Map)
		return ok && a.isPartOf(b, true) && b.isPartOf(a, false)
	}
	return Equal(a, b)
}

// isPartOf reports whether another map has each field of m, and if asked, with the same value.
// A null in a trimmed record may have been left out.
func (m *Map) isPartOf(other *Map, compare bool) bool {
	for name, v := range m.Given() {
		theirs, ok := other.Given()[name]
		if !ok && (v != nil || !m.Trimmed) || ok && compare && !EqualAsGiven(v, theirs) {
			return false
		}
	}
	return true
}

// Equal compares deeply. Values of different kinds are unequal.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, Equal)
	case *Map:
		b, ok := b.(*Map)
		return ok && maps.EqualFunc(a.Fields, b.Fields, Equal)
	case nil:
		return b == nil
	}
	order, ok := Compare(a, b)
	return ok && order == 0
}

// Compare orders two values, and is false if they have no order.
func Compare(a, b Value) (int, bool) {
	switch a := a.(type) {
	case string:
		b, ok := b.(string)
		return strings.Compare(a, b), ok
	case *big.Rat:
		if b, ok := b.(*big.Rat); ok {
			return a.Cmp(b), true
		}
	case Time:
		b, ok := b.(Time)
		return a.At.Compare(b.At), ok
	case time.Duration:
		b, ok := b.(time.Duration)
		return cmp.Compare(a, b), ok
	case bool:
		b, ok := b.(bool)
		return strings.Compare(strconv.FormatBool(a), strconv.FormatBool(b)), ok
	}
	return 0, false
}

// Cost is about how much work it is to look at all of a value. It stops
// counting once it is past most.
func Cost(v Value, most int) int {
	weight := 1
	switch v := v.(type) {
	case string:
		weight += len(v) / 32
	case *big.Rat:
		words := (v.Num().BitLen() + v.Denom().BitLen()) / 64
		weight += words * words
	case List:
		for _, item := range v {
			if weight += Cost(item, most-weight); weight > most {
				break
			}
		}
	case *Map:
		for _, item := range v.Given() {
			if weight += Cost(item, most-weight); weight > most {
				break
			}
		}
	}
	return weight
}

// Text writes a value as it would stand in a sentence.
func Text(v Value) string {
	switch v := v.(type) {
	case nil:
		return "none"
	case string:
		return v
	case *big.Rat:
		return decimal(v, 2)
	case Time:
		return v.String()
	case time.Duration:
		return FormatDuration(v)
	case List:
		if len(v) == 0 {
			return "none"
		}
		words := make([]string, len(v))
		for i, item := range v {
			words[i] = Text(item)
		}
		return strings.Join(words, ", ")
	}
	return string(JSON(v))
}

// decimal writes a number exactly, or to so many places if it never ends.
func decimal(n *big.Rat, places int) string {
	if n.IsInt() {
		return n.Num().String()
	}
	if digits, exact := n.FloatPrec(); exact {
		places = digits
	}
	return n.FloatString(places)
}

// Describe names a value in an error.
func Describe(v Value) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case string:
		return "the text " + strconv.Quote(Clip(v, 40))
	case *big.Rat:
		return "the number " + Clip(Text(v), 40)
	case List:
		return "a list"
	case *Map:
		return "a record"
	}
	return Text(v)
}

// Clip cuts text to at most so many characters, and marks the cut.
func Clip(text string, most int) string {
	count := 0
	for i := range text {
		if count++; count > most {
			return text[:i] + "…"
		}
	}
	return text
}
