package griddiff

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

var wholeFile account.Place

var kindGuide = &account.Kind{Name: "the pronunciation guides of texts", Weight: account.Look}

// leftovers are the differences in a sheet's cells, rows and columns that are not put in words. Sheets
// are compared side by side, so each keeps its own until the ledger can take them.
type leftovers struct {
	traces []*account.Trace
	found  []leftover
}

type leftover struct {
	// at is an address in the new version. Row is -1 for a column, and Col for a row.
	at       Spot
	findings []account.Finding
}

func (l *leftovers) trace(traces ...*account.Trace) {
	for _, t := range traces {
		if !slices.Contains(l.traces, t) {
			l.traces = append(l.traces, t)
		}
	}
}

func (l *leftovers) add(at Spot, d account.Differences) {
	if l.trace(d.Traces...); d.Any() {
		l.found = append(l.found, leftover{at, d.Findings})
	}
}

func (l *leftovers) rests(at Spot, before, after *account.Rest) {
	if before != after {
		l.add(at, account.Compare(before, after))
	}
}

func (l *leftovers) guide(at Spot, before, after string) {
	op := doc.OpChange
	if before == "" || after == "" {
		op = map[bool]doc.Op{true: doc.OpAdd, false: doc.OpRemove}[before == ""]
	}
	l.found = append(l.found, leftover{at, []account.Finding{{Kind: kindGuide, Op: op}}})
}

// compareCellRests accounts for what the reader did not understand in cells, rows and columns that are new, and in cells that stay.
func (s *SheetDiff) compareCellRests() {
	after := s.Sheets[New]
	addresses := map[Spot]*account.Rest{}
	for at := range after.Rests {
		addresses[Spot(at)] = nil
	}
	if s.Both() {
		for at, rest := range s.Sheets[Old].Rests {
			row, col := s.Axes[grid.Rows].Other(Old, int(at.Row)), s.Axes[grid.Columns].Other(Old, int(at.Col))
			if row != None && col != None && after.IndexOf(row, col) >= 0 {
				addresses[Spot{Row: int32(row), Col: int32(col)}] = rest
			}
		}
	}
	for at, was := range addresses {
		s.left.rests(at, was, after.Rests[grid.Point(at)])
	}
	for direction, lines := range after.Lines {
		back := func(int) int { return None }
		if s.Both() {
			back = s.counterpart(direction, New)
		}
		for i, line := range lines {
			if line.Rest != nil && back(i) == None {
				s.left.fresh(lineSpot(direction, i), line.Rest)
			}
		}
	}
	if after.Book.File == nil {
		return
	}
	for row, c := range s.AddedCells() {
		if rich := after.Rich(c); rich != nil {
			s.left.fresh(Spot{Row: int32(row), Col: int32(c.Col)}, rich.Rest)
		}
	}
}

// fresh records what may be content in something new.
func (l *leftovers) fresh(at Spot, rest *account.Rest) {
	if d := account.Compare(nil, rest); d.AnyContent() {
		l.found = append(l.found, leftover{at, d.Findings})
	}
}

func (s *SheetDiff) placeOf(at Spot) account.Place {
	sheet := s.Sheet()
	switch {
	case at == Whole():
		return account.Place{Locator: sheet.All().Locator(), Name: sheet.Name}
	case at.Row < 0:
		return account.Place{Locator: sheet.Locator(sheet.LinesArea(grid.Columns, int(at.Col), int(at.Col))), Name: sheet.Name}
	case at.Col < 0:
		return account.Place{Locator: sheet.Locator(sheet.LinesArea(grid.Rows, int(at.Row), int(at.Row))), Name: sheet.Name}
	}
	return account.Place{Locator: sheet.Locator(formula.CellAt(int(at.Row), int(at.Col))), Name: sheet.Name}
}

// An accountant takes all that differs and is not put in words to the ledger.
type accountant struct {
	*account.Ledger
	// implied are the traces that follow from the changes to cells, and so say nothing beside them.
	implied []*account.Trace
}

func (d *Diff) newAccountant() accountant {
	var files [2]*account.File
	for side, b := range d.Books {
		if b != nil {
			files[side] = b.File
		}
	}
	a := accountant{Ledger: account.NewLedger(files[Old], files[New])}
	rearranged := slices.ContainsFunc(d.Sheets, func(s *SheetDiff) bool { return s.Rearranged() || s.Sheets[Old].Name != s.Sheets[New].Name })
	if rearranged {
		a.implied = []*account.Trace{grid.TraceRanges, grid.TraceSizes, account.TraceRounding}
	}
	if rearranged || slices.ContainsFunc(d.Sheets, func(s *SheetDiff) bool { return len(s.typed) > 0 }) {
		a.implied = append(a.implied, grid.TraceUpkeep, grid.TraceCells, grid.TraceResults, chart.TraceCopy)
	}
	return a
}

func (a accountant) add(at account.Place, d account.Differences) {
	for _, t := range d.Traces {
		if !slices.Contains(a.implied, t) {
			a.Trace(t)
		}
	}
	a.Add(at, account.Differences{Findings: d.Findings})
}

func (a accountant) trace(t *account.Trace) {
	a.add(account.Place{}, account.Differences{Traces: []*account.Trace{t}})
}

// checkRest accounts for what is left of a sheet or of the workbook. Content that is gone from there is told as lost.
func (c *featureComparer) checkRest(home *SheetDiff, before, after *account.Rest) {
	var at account.Place
	if home != nil {
		at = home.placeOf(Whole())
	}
	if !c.Both() || home != nil && !home.Both() {
		c.ledger.Whole(at, doc.OpAdd, after)
		return
	}
	d := c.ledger.Compare(before, after)
	told := map[string]bool{}
	d.Findings = slices.DeleteFunc(d.Findings, func(f account.Finding) bool {
		lost := f.Op == doc.OpRemove && f.Kind != nil && f.Weight() == account.Content && c.Books[Old].Missed(f)
		if lost && !told[f.Kind.Name] {
			told[f.Kind.Name] = true
			c.reportFeature(home, &grid.Feature{What: grid.WhatRest, Name: f.Kind.Name}, nil)
		}
		return lost
	})
	c.ledger.add(at, d)
}

func (c *featureComparer) checkSheet(s *SheetDiff) {
	slices.SortStableFunc(s.left.found, func(a, b leftover) int { return a.at.Compare(b.at) })
	for _, l := range s.left.found {
		for i := range l.findings {
			l.findings[i].Part = s.Sheet().Part
		}
		c.ledger.Add(s.placeOf(l.at), account.Differences{Findings: l.findings})
	}
	c.ledger.add(account.Place{}, account.Differences{Traces: s.left.traces})
	var before *account.Rest
	if s.Both() {
		before = s.Sheets[Old].Rest
	}
	c.checkRest(s, before, s.Sheets[New].Rest)
}

func (c *featureComparer) checkTheme(before, after *grid.Book) {
	d := c.ledger.Compare(before.Theme, after.Theme)
	if d.Any() && (!before.UsesTheme || !after.UsesTheme) && !slices.ContainsFunc(d.Findings, isUnreadable) {
		d = account.Differences{Traces: []*account.Trace{grid.TraceTheme}}
	}
	c.ledger.add(account.Place{}, d)
}

func isUnreadable(f account.Finding) bool { return f.Name == "unreadable" }
