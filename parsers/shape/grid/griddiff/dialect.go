package griddiff

import (
	"fmt"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
)

// WhatDialect is the note on how a CSV file is written.
const WhatDialect = "encoding"

// compareDialects tells every difference in how a CSV file is written as one change.
func (d *Diff) compareDialects() {
	if !d.Both() || d.Books[Old].Dialect == nil || d.Books[New].Dialect == nil {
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
	before, after, cols := s.Sheets[Old].Book.Dialect.Spellings(), s.Sheets[New].Book.Dialect.Spellings(), s.Axes[grid.Columns]
	for at, p := range s.Pairs[grid.Rows] {
		if p[Old] == None || p[New] == None {
			continue
		}
		then, now, typed := before[p[Old]], after[p[New]], false
		differs := then.Ending != now.Ending && then.Ending != "" && now.Ending != ""
		for i, q := range s.Pairs[grid.Columns] {
			if q[New] >= len(now.Quoted) && q[Old] >= len(then.Quoted) && cols.ChangeCount() == 0 {
				break
			}
			if s.WasTyped(Spot{Row: int32(at), Col: int32(i)}) {
				typed = true
			} else if q[Old] != None && q[New] != None && q[Old] < len(then.Quoted) && q[New] < len(now.Quoted) {
				differs = differs || then.Quoted[q[Old]] != now.Quoted[q[New]]
			}
		}
		if differs || !typed && cols.ChangeCount() == 0 && len(then.Quoted) != len(now.Quoted) {
			rows = append(rows, fmt.Sprint(p[New]+1))
		}
	}
	return rows
}
