package griddiff

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// restyling is how the looks of a sheet differ.
type restyling struct {
	// cells have the addresses, in the new version, of those whose formatting changed. Aspects and said tell how.
	cells   []Spot
	aspects grid.Aspects
	said    []string
	// others are the changes of formatting that are not to cells.
	others []string
	// meant are the changes that are more than formatting, and reread the spots among them that read differently.
	meant   []meant
	meantAt map[meaning]int
	reread  []Spot
}

// mostSaid is how many changes of formatting are spelled out.
const mostSaid = 4

func (r *restyling) say(change string) {
	if len(r.said) <= mostSaid && !slices.Contains(r.said, change) {
		r.said = append(r.said, change)
	}
}

func (r *restyling) sayFormat(before, after *grid.Style) {
	name := func(s *grid.Style) string {
		if s.Regional {
			return "the reader's own for dates"
		}
		return s.Format.Code
	}
	if len(r.said) <= mostSaid {
		r.say("from " + name(before) + " to " + name(after))
	}
}

// lines compares the settings of rows or columns.
func (r *restyler) lines(direction int) {
	before, after := r.Sheets[Old], r.Sheets[New]
	pairs, onward, back := map[int]int{}, r.counterpart(direction, Old), r.counterpart(direction, New)
	for i := range before.Lines[direction] {
		if j := onward(i); j != None {
			pairs[j] = i
		}
	}
	for j := range after.Lines[direction] {
		if i := back(j); i != None {
			pairs[j] = i
		}
	}
	var sized, grouped, styled, hidden []int
	for _, j := range slices.Sorted(maps.Keys(pairs)) {
		i := pairs[j]
		if max(i, j) >= [2]int{formula.MaxRows, formula.MaxCols}[direction] {
			continue // It was pushed over the sheet's edge, or came in from there.
		}
		a, b, at := before.Lines[direction][i], after.Lines[direction][j], lineSpot(direction, j)
		r.left.rests(at, a.Rest, b.Rest)
		// A row that has no height of its own fits its text.
		chosen := a.Sized && b.Sized && a.Size > 0 && b.Size > 0
		if gap := math.Abs(before.Size(direction, i) - after.Size(direction, j)); gap > grid.SizeTolerance(direction, chosen) && a.Size+b.Size > 0 && !a.Hidden && !b.Hidden {
			sized = append(sized, j)
		} else if a.Size != b.Size || a.Sized != b.Sized {
			r.left.trace(grid.TraceSizes)
		}
		if a.Level != b.Level {
			grouped = append(grouped, j)
		}
		if a.Hidden != b.Hidden && r.Axes[direction].Other(New, j) == None {
			hidden = append(hidden, j)
		}
		if change := r.styles.Match(a.Style, b.Style); change != nil && a.Style+b.Style > 0 {
			if r.left.add(at, change.Left); change.Aspects != 0 {
				styled = append(styled, j)
			}
		}
	}
	for k, lines := range [...][]int{sized, grouped, styled, hidden} {
		if what := [...]string{[2]string{"height", "width"}[direction], "grouping", "style", "hiding"}[k]; lines != nil {
			r.restyling.others = append(r.restyling.others, what+" of "+linesList(direction, lines))
		}
	}
}

// unlisted compares the style of the cells that neither file lists.
func (r *restyler) unlisted() {
	if change := r.styles.Match(0, 0); change != nil {
		if r.left.add(Whole(), change.Left); change.Aspects != 0 {
			r.restyling.others = append(r.restyling.others, "the default style's "+aspectNames(change.Aspects))
		}
	}
}

// linesList names some rows or columns, which are in order.
func linesList(direction int, lines []int) string {
	var runs []string
	for start, end := 0, 0; start < len(lines); start = end + 1 {
		for end = start; end+1 < len(lines) && lines[end+1] == lines[end]+1; {
			end++
		}
		_, run, _ := strings.Cut(linesName(direction, lines[start], lines[end]), " ")
		runs = append(runs, run)
	}
	return lineNouns[direction] + prose.Plural(len(lines), " ", "s ") + prose.Series(runs, 3)
}

func aspectNames(aspects grid.Aspects) string {
	var names []string
	for rest := aspects; rest != 0; rest &= rest - 1 {
		names = append(names, append(grid.AspectNames[:], "number format")[bits.TrailingZeros8(uint8(rest))])
	}
	return prose.Series(names, len(names))
}

// formatting lists a sheet's changes of formatting, and gives the place of them all.
func (s *SheetDiff) formatting() (parts []string, locator string) {
	r := &s.restyling
	if len(r.cells) == 0 {
		return r.others, s.Sheet().All().Locator()
	}
	slices.SortFunc(r.cells, Spot.Compare)
	var ranges []string
	var all formula.Area
	for i, b := range blocksOf(slices.Compact(r.cells), func(_, _ Spot) bool { return true }) {
		area := formula.Area{Top: int(b.from.Row), Left: int(b.from.Col), Bottom: int(b.to.Row), Right: int(b.to.Col)}
		if ranges = append(ranges, area.String()); i == 0 {
			all = area
		}
		all = all.Union(area)
	}
	cells := aspectNames(r.aspects) + " of " + prose.Series(ranges, 4)
	if len(r.said) > 0 && len(r.said) <= mostSaid {
		cells += " (" + strings.Join(r.said, ", ") + ")"
	}
	return append([]string{cells}, r.others...), s.Sheet().Locator(all)
}

// formattingNote sums up the changes of formatting in all sheets. Sheets that changed alike are named together.
func (d *Diff) formattingNote() (doc.Change, bool) {
	const mostSentences, mostParts = 6, 8
	note := doc.Change{Op: doc.OpChange, What: WhatFormat, Flags: []string{}}
	var order []string
	sheets := map[string][]string{}
	for _, s := range d.Sheets {
		parts, locator := s.formatting()
		if len(parts) == 0 {
			continue
		}
		if note.Locator = locator; order != nil {
			note.Locator = ""
		}
		if len(parts) > mostParts {
			parts = append(parts[:mostParts:mostParts], "and "+prose.Count(len(parts)-mostParts, "more thing"))
		}
		text := strings.Join(parts, "; ")
		if sheets[text] == nil {
			order = append(order, text)
		}
		sheets[text] = append(sheets[text], s.Sheet().Name)
	}
	var more []string
	for i, text := range order {
		if i < mostSentences {
			note.Detail = sentences(note.Detail, [2]string{"Formatting changed on ", "On "}[min(i, 1)]+prose.Series(sheets[text], mostSentences)+": "+text+".")
		} else {
			more = append(more, sheets[text]...)
		}
	}
	if more != nil {
		note.Detail += " It also changed on " + prose.Series(more, 20) + "."
	}
	return note, order != nil
}
