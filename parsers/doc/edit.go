package doc

import "time"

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
