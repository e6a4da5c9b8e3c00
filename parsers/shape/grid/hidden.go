package grid

import (
	"cmp"
	"image/color"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/parsers/hidden"
	"docket/parsers/sheet/formula"
)

// Conceals reports whether a cell is out of sight: in a hidden sheet, row or column.
func (s *Sheet) Conceals(row, col int) bool {
	return s.Visibility != Visible || s.Lines[Rows][row].Hidden || s.Lines[Columns][col].Hidden
}

// Obscured says why a cell's content cannot be made out, leaving aside what Conceals reports. It is "" for one that can.
func (s *Sheet) Obscured(row, col int) hidden.Reason {
	if found := s.obscured(); found != nil {
		if i := s.IndexOf(row, col); i >= 0 {
			return reasons[found[i]]
		}
	}
	return ""
}

// ObscuredCells yields each cell that is Obscured, with its row.
func (s *Sheet) ObscuredCells() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		found := s.obscured()
		for row := 0; found != nil && row < s.Height(); row++ {
			for k, c := range s.Row(row) {
				if found[int(s.starts[row])+k] != 0 && !yield(row, c) {
					return
				}
			}
		}
	}
}

var reasons = [...]hidden.Reason{"", hidden.Invisible, hidden.Small, hidden.Narrow, hidden.Faint, hidden.Covered, hidden.Clipped}

// obscured has an index of reasons for each cell, or is nil if all can be made out.
func (s *Sheet) obscured() []uint8 {
	s.obscuredOnce.Do(func() {
		if len(s.Book.Styles) > 0 {
			j := judge{Sheet: s}
			j.judgeSheet()
			s.reasons = j.found
		}
	})
	return s.reasons
}

// A judge measures the cells of one sheet for package hidden.
type judge struct {
	*Sheet
	found []uint8
	// merged has the area of each merge by its first cell, and shaded the areas that a table's style may fill.
	merged map[Point]formula.Area
	shaded []formula.Area
	// doubts has, for each style, 0 until it is known whether it may hide a cell.
	doubts   []int8
	verdicts map[drawing]hidden.Reason
	// budget bounds the work on things that lie over one another, which a sound file has few of.
	budget int
	// calculation works out the tests of rules, and is nil until one is needed.
	calculation *Calculation
}

type drawing struct {
	font  *Font
	style *Style
	ink   color.NRGBA
	// shaded is set where the background is not known.
	shaded bool
}

func (j *judge) note(row, col int, why hidden.Reason) {
	if why == "" {
		return
	}
	if j.found == nil {
		j.found = make([]uint8, j.Count())
	}
	j.found[j.IndexOf(row, col)] = uint8(slices.Index(reasons[:], why))
}

func (j *judge) judgeSheet() {
	j.merged, j.verdicts, j.doubts, j.budget = map[Point]formula.Area{}, map[drawing]hidden.Reason{}, make([]int8, len(j.Book.Styles)), 8*j.Count()+1<<22
	for i := range j.Features {
		if f := &j.Features[i]; f.What == WhatMerge && len(f.Areas) == 1 {
			j.merged[Point{int32(f.Areas[0].Top), int32(f.Areas[0].Left)}] = f.Areas[0]
		} else {
			j.shaded = append(j.shaded, f.Shaded...)
		}
	}
	const roomyHeight, roomyWidth = 12, 26
	narrow := make([]bool, j.Width())
	for col := range narrow {
		narrow[col] = inPoints(Columns, j.Size(Columns, col)) < roomyWidth
	}
	anyRich := len(j.texts.rich)+len(j.Book.Texts.rich) > 0
	for row := range j.Height() {
		low := j.Size(Rows, row) < roomyHeight
		for _, c := range j.Row(row) {
			if low || narrow[c.Col] || j.doubtful(c.Style) || anyRich && j.Rich(c) != nil {
				j.note(row, int(c.Col), j.judgeCell(row, c))
			}
			if (row < j.Unreachable[Rows] || int(c.Col) < j.Unreachable[Columns]) && !blank(j.sample(c).String()) {
				j.note(row, int(c.Col), hidden.Clipped)
			}
		}
	}
	for i := range j.Features {
		if f := &j.Features[i]; f.What == WhatMerge && len(f.Areas) == 1 {
			j.cover(f.Areas[0], func(row int, c Cell) bool { return row > f.Areas[0].Top || int(c.Col) > f.Areas[0].Left })
		} else if f.Box != nil && f.Box.Solid > 0 {
			j.cover(f.Box.Area(), func(row int, c Cell) bool { return hidden.Under(j.shareUnder(f.Box, row, c)) != "" })
		}
	}
	j.judgeOverlays()
}

// doubtful reports whether a style may hide a cell that has the usual room.
func (j *judge) doubtful(index uint16) bool {
	const large, deep = 20, 2
	if int(index) >= len(j.doubts) {
		return false
	}
	if j.doubts[index] == 0 {
		style := j.Book.Style(index)
		f := style.Format
		j.doubts[index] = -1
		if j.verdict(drawing{font: style.Font, style: style, ink: style.Font.Ink}) != "" || style.Font.Size > large || style.Shrinks || style.Indent > deep ||
			strings.Contains(f.Code, "[") || blank(f.Number(1, false)) || blank(f.Number(-1, false)) || blank(f.Text("a")) {
			j.doubts[index] = 1
		}
	}
	return j.doubts[index] > 0
}

func (j *judge) verdict(d drawing) hidden.Reason {
	why, ok := j.verdicts[d]
	if !ok {
		text := hidden.Text{Size: d.font.Size, Behind: d.style.Behind}
		if d.ink.A != 0 {
			text.Inks = []color.NRGBA{d.ink}
		}
		if text.Behind == nil && !d.shaded {
			text.Behind = []color.NRGBA{hidden.Paper}
		}
		why = text.Why()
		j.verdicts[d] = why
	}
	return why
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// sample is a cell's value. A formula that stores none is taken to give a number.
func (j *judge) sample(c Cell) formula.Value {
	return cmp.Or(j.Value(c), formula.Value{Kind: formula.Number, Num: 1})
}

func (j *judge) judgeCell(row int, c Cell) hidden.Reason {
	v, style := j.sample(c), j.Book.Style(c.Style)
	shown := j.Show(c, v)
	if blank(shown) {
		if blank(v.String()) || v.Kind == formula.Number && v.Num == 0 { // Many formats leave zeros out.
			return ""
		}
		return hidden.Invisible
	}
	index, inked := style.Format.Ink(v.Num, v.Kind != formula.Number)
	for _, p := range j.Pieces(c, shown) {
		d := drawing{font: p.Font, style: style, ink: p.Font.Ink}
		if inked && index < len(j.Book.Palette) {
			d.ink = j.Book.Palette[index]
		}
		why := j.verdict(d)
		if why == hidden.Faint {
			j.budget -= len(j.shaded)
			d.shaded = j.budget > 0 && slices.ContainsFunc(j.shaded, func(a formula.Area) bool { return a.Has(row, int(c.Col)) })
			why = j.verdict(d)
		}
		if why != "" && !blank(p.Text) {
			return why
		}
	}
	return j.judgeRoom(row, c, v, shown)
}

// room is the cells that a cell's content is drawn in.
func (j *judge) room(row, col int) (area formula.Area, merged bool) {
	area, merged = j.merged[Point{int32(row), int32(col)}]
	if !merged {
		area = formula.CellAt(row, col)
	}
	return area, merged
}

// span is where an area's rows or columns start, and the room that they take.
func (j *judge) span(direction int, area formula.Area) (start, size float64) {
	first, last := [2]int{area.Top, area.Left}[direction], [2]int{area.Bottom, area.Right}[direction]
	start = j.Edge(direction, first)
	return start, j.Edge(direction, last+1) - start
}

// runsOn reports whether a cell's text goes on over the cell beside it.
func (j *judge) runsOn(row int, c Cell, v formula.Value) bool {
	style, next := j.Book.Style(c.Style), int(c.Col)+1
	if style.Align == "right" {
		next = int(c.Col) - 1
	}
	_, merged := j.room(row, int(c.Col))
	return v.Kind == formula.Text && !style.Confined && !style.Shrinks && !merged && next >= 0 && j.At(row, next).Empty()
}

// textSize is the size of a cell's font, and about how wide its text is in that.
func (j *judge) textSize(c Cell, shown string) (size, width float64) {
	const usualSize = 11
	size = cmp.Or(j.Book.Style(c.Style).Font.Size, usualSize)
	return size, float64(utf8.RuneCountInString(shown)) * size * pointsPerDigit / usualSize
}

func (j *judge) judgeRoom(row int, c Cell, v formula.Value, shown string) hidden.Reason {
	if j.Lines[Rows][row].Hidden || j.Lines[Columns][int(c.Col)].Hidden {
		return ""
	}
	area, _ := j.room(row, int(c.Col))
	_, height := j.span(Rows, area)
	_, width := j.span(Columns, area)
	const pointsPerIndent = 6.75
	width = max(0, width-j.Book.Style(c.Style).Indent*pointsPerIndent)
	size, wanted := j.textSize(c, shown)
	const tight, slack = 4 * pointsPerDigit, 1.5
	switch line := j.Lines[Rows][row]; {
	case line.Size == 0 && !j.FixedHeight: // The row grows to fit.
		height = math.Inf(1)
	case !line.Sized && height >= size/2:
		height = math.Inf(1)
	}
	switch {
	case j.runsOn(row, c, v):
		width = math.Inf(1)
	case j.Book.Style(c.Style).Shrinks && wanted > width:
		if why := (hidden.Text{Size: max(0.1, size*width*slack/wanted)}).Why(); why != "" {
			return why
		}
	case v.Kind == formula.Number && c.Content != Nothing && width < tight && j.shortest(c, v, wanted) > width*slack:
		return hidden.Narrow // It shows as ##.
	}
	return hidden.InRoom(size, width, height)
}

// shortest is the least width in which a number is shown. With no format, its decimals give way.
func (j *judge) shortest(c Cell, v formula.Value, wanted float64) float64 {
	if j.Book.Style(c.Style).Format.Code == "General" {
		_, wanted = j.textSize(c, formula.Value{Kind: formula.Number, Num: math.Trunc(v.Num)}.String())
	}
	return wanted
}

// cover notes the cells of an area that are covered. Once the budget is spent, every cell of the sheet counts as covered.
func (j *judge) cover(area formula.Area, covers func(row int, c Cell) bool) {
	for row := area.Top; row <= min(area.Bottom, j.Height()-1) && j.budget != math.MinInt; row++ {
		cells := j.Between(row, area.Left, area.Right)
		if j.budget -= 1 + len(cells); j.budget < 0 {
			j.found, j.budget = slices.Repeat([]uint8{uint8(slices.Index(reasons[:], hidden.Covered))}, j.Count()), math.MinInt
			return
		}
		for _, c := range cells {
			if !blank(j.sample(c).String()) && covers(row, c) {
				j.note(row, int(c.Col), hidden.Covered)
			}
		}
	}
}

// shareUnder is how much of a cell's text is behind a box.
func (j *judge) shareUnder(box *Box, row int, c Cell) float64 {
	v := j.sample(c)
	size, wanted := j.textSize(c, j.Show(c, v))
	area, _ := j.room(row, int(c.Col))
	top, height := j.span(Rows, area)
	left, width := j.span(Columns, area)
	if !j.runsOn(row, c, v) {
		wanted = min(wanted, width)
	}
	switch align := j.Book.Style(c.Style).Align; {
	case align == "right" || align == "" && v.Kind == formula.Number:
		left += width - wanted
	case align == "center" || align == "" && v.Kind != formula.Text:
		left += (width - wanted) / 2
	}
	if height < 2*size { // In a taller row, the text may stand anywhere.
		top, height = top+height*0.2, height*0.7
	}
	share := 1.0
	for direction, text := range [2][2]float64{{top, height}, {left, wanted}} {
		margin := box.Size(direction) * (1 - box.Solid) / 2
		under := min(text[0]+text[1], box.To[direction].Points-margin) - max(text[0], box.From[direction].Points+margin)
		share *= max(0, under) / max(text[1], 1)
	}
	return share
}
