package doc

import "time"

// An Editor changes files of one format. It splices: all that it is not asked to
// change stays as it was, byte for byte. A function is nil where the format has none.
type Editor struct {
	// Set puts values at places, all of which are named as in data. Its error wraps
	// ErrBadLocator or ErrNoPlace, or says why a place cannot be set.
	Set func(data []byte, assignments []Assignment) ([]byte, error)
	// Merge carries the changes from base to ours onto theirs. It carries all of them
	// or none: with any Clash there is no result.
	Merge func(base, ours, theirs []byte) ([]byte, []Clash, error)
	// Trim returns ours without its changes at some places, which are named as in
	// Change.Locator. Its error says why that would be unsafe, or that nothing changed there.
	Trim func(base, ours []byte, locators []string) ([]byte, error)
	// Scrub returns after without the copies that it keeps, out of sight, of text that only
	// before shows. Set, Merge and Trim do the same for what they clear.
	Scrub func(before, after []byte) ([]byte, error)
}

// An Assignment is a new value for one cell, run of lines, shape or paragraph.
type Assignment struct {
	Locator string
	Value   Value
}

// ValueKind is the type of a Value. Only a workbook tells them apart.
type ValueKind int

// The kinds of Value.
const (
	TextValue ValueKind = iota
	NumberValue
	FormulaValue
	BoolValue
	DateValue
	EmptyValue
)

// A Value is what an Assignment writes.
type Value struct {
	Kind ValueKind
	// Text is the value as it is written: the text, a JSON number, a formula with its
	// "=", TRUE or FALSE, or a date in ISO 8601.
	Text string
	// Time is set for a DateValue. Its clock reading counts, and its zone does not.
	Time time.Time
}

// A Clash is a change of ours that a merge could not carry over.
type Clash struct {
	// Locator is the place in the base, or in ours for something added; "" is the whole file.
	Locator string `json:"locator"`
	// Why is a sentence for a person, such as "both changed this cell".
	Why    string `json:"why"`
	Base   string `json:"base"`
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
}
