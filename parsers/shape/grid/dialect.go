package grid

import "docket/parsers/charset"

// A Dialect is how a CSV file is written.
type Dialect struct {
	// Traits have the same names, in the same order, in every file. A trait's Value
	// is "" if the file gives no occasion to show it.
	Traits       []Trait
	DecimalComma bool
	// Doubt says which reading was taken, if there were several.
	Doubt string
	// Reading is the file as text.
	Reading charset.Reading
	// Uneven is set if rows are written in several ways, which Traits do not tell apart.
	Uneven bool
	// Spellings reads the file again, for how each row is written.
	Spellings func() []Spelling
}

// A Spelling is how one row of a CSV file is written.
type Spelling struct {
	// Quoted has an entry for each field.
	Quoted []bool
	Ending string
}
