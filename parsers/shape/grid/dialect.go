package grid

import (
	"fmt"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/prose"
)

// WhatDialect is the note on how a CSV file is written.
const WhatDialect = "encoding"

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

// A Trait is one aspect of a Dialect, such as the separator.
type Trait struct{ Name, Value string }

// compareDialects tells every difference in how a CSV file is written as one change.
func (d *Diff) compareDialects() {
	if !d.both() || d.Books[Old].Dialect == nil || d.Books[New].Dialect == nil {
		return
	}
	was, is := d.Books[Old].Dialect, d.Books[New].Dialect
	note := doc.Change{Op: doc.OpChange, What: WhatDialect, Flags: []string{}}
	var said, before, after []string
	for i, now := range is.Traits {
		if then := was.Traits[i]; then.Value != now.Value && then.Value != "" && now.Value != "" {
			said, before, after = append(said, now.Name+" from "+then.Value+" to "+now.Value), append(before, then.Value), append(after, now.Value)
		}
	}
	if said != nil {
		note.Before, note.After, note.Detail = prose.Series(before, len(before)), prose.Series(after, len(after)), "The way the file is written changed: "+prose.Series(said, len(said))+"."
	} else if was.Uneven || is.Uneven {
		if rows := d.Sheets[0].respelledRows(); rows != nil {
			note.Detail = "Quotation marks, empty fields or the line ending changed in " + prose.Plural(len(rows), "row ", "rows ") + prose.Series(rows, 5) + "."
		}
	}
	if note.Detail != "" {
		d.notes = append(d.notes, note)
	}
}

// Doubt says which reading was taken of a CSV file that allows several, or is "".
func (d *Diff) Doubt() string {
	for _, side := range [2]int{New, Old} {
		if b := d.Books[side]; b != nil && b.Dialect != nil && b.Dialect.Doubt != "" {
			return b.Dialect.Doubt
		}
	}
	return ""
}

// respelledRows lists the rows of the new version that are written in another way than they were, leaving aside what was typed.
func (s *SheetDiff) respelledRows() (rows []string) {
	before, after, cols := s.Sheets[Old].Book.Dialect.Spellings(), s.Sheets[New].Book.Dialect.Spellings(), s.axes[Columns]
	for at, p := range s.Pairs[Rows] {
		if p[Old] == None || p[New] == None {
			continue
		}
		then, now, typed := before[p[Old]], after[p[New]], false
		differs := then.Ending != now.Ending && then.Ending != "" && now.Ending != ""
		for i, q := range s.Pairs[Columns] {
			if q[New] >= len(now.Quoted) && q[Old] >= len(then.Quoted) && cols.disturbances() == 0 {
				break
			}
			if s.wasTyped(Spot{int32(at), int32(i)}) {
				typed = true
			} else if q[Old] != None && q[New] != None && q[Old] < len(then.Quoted) && q[New] < len(now.Quoted) {
				differs = differs || then.Quoted[q[Old]] != now.Quoted[q[New]]
			}
		}
		if differs || !typed && cols.disturbances() == 0 && len(then.Quoted) != len(now.Quoted) {
			rows = append(rows, fmt.Sprint(p[New]+1))
		}
	}
	return rows
}
