package gridview

import (
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/formula"
	"docket/themes"
)

// unknownText is what a narrow cell shows for a result that needs recalculation.
const unknownText = "recalc?"

// Widths of a column's text.
const narrowest, widestValue, widestFormula = 3, 24, 40

// text is what a version's cell shows, and whether it is a figure, which is set to the right.
func (p *page) text(side int, at griddiff.Spot, formulas bool) (text string, figure bool) {
	const mostBytes = 512
	c, f := p.Cell(side, at)
	if c.Empty() {
		return "", false
	}
	sheet, r := p.Sheets[side], p.Result(side, at)
	switch row, _, _ := p.Address(side, at); {
	case formulas && f != nil:
		text = sheet.Typed(row, c)
	case r.State == grid.Unknown:
		return unknownText, true
	default:
		_, figure = sheet.Book.Figure(r.Value)
		text = sheet.Show(c, r.Value)
		if formulas && r.Kind == formula.Number || text == "" {
			text = r.String()
		}
		text = sheet.Marked(c, text)
	}
	return oneLine(parsers.Prefix(text, mostBytes)), figure
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", "↵") }

// width measures a column on the first rows, the last, and those that changed.
func (p *page) width(col int, formulas bool) int {
	mode, widest := 0, widestValue
	if formulas {
		mode, widest = 1, widestFormula
	}
	if p.widths[mode] == nil {
		p.widths[mode] = make([]int16, len(p.Pairs[cols]))
	}
	if p.widths[mode][col] == 0 {
		width := max(narrowest, p.letters(after, col).Width())
		for _, row := range p.sampled() {
			for side := range p.Sheets {
				text, figure := p.text(side, spotAt(row, col), formulas)
				// A title runs on over the empty cells beside it.
				if figure || col+1 == len(p.Pairs[cols]) || !p.inNeitherVersion(spotAt(row, col+1)) || row == p.heading() {
					width = max(width, styled.Width(text))
				}
			}
		}
		p.widths[mode][col] = int16(min(width, widest))
	}
	return int(p.widths[mode][col])
}

// widen makes room for the figures of a row that was not measured. A figure that is cut short misleads.
func (p *page) widen(row, col int, formulas bool) (grew bool) {
	for side := range p.Sheets {
		text, figure := p.text(side, spotAt(row, col), formulas)
		if width := min(widestValue, len(text)); figure && width > p.width(col, formulas) && styled.Width(text) > p.width(col, formulas) {
			p.widths[map[bool]int{true: 1}[formulas]][col], grew = int16(min(widestValue, styled.Width(text))), true
		}
	}
	return grew
}

func (p *page) sampled() []int {
	const top, bottom, changed = 40, 3, 60
	if n := len(p.Pairs[rows]); p.sample == nil {
		for row := range min(n, top) {
			p.sample = append(p.sample, row)
		}
		for row := max(top, n-bottom); row < n; row++ {
			p.sample = append(p.sample, row)
		}
		for _, at := range p.stops[:min(len(p.stops), changed)] {
			p.sample = append(p.sample, int(at.Row))
		}
	}
	return p.sample
}

// lineSign is the sign of a row or column that was added, removed or moved, or "".
func (p *page) lineSign(direction, at int) (string, themes.Ink) {
	switch pair := p.Pairs[direction][at]; {
	case pair[before] == none:
		return "+", themes.Added
	case pair[after] == none:
		return "-", themes.Removed
	case p.LineMoved(direction, at):
		return "→", themes.Derived
	}
	return "", themes.Muted
}

func markSign(m griddiff.Mark) (string, themes.Ink) {
	switch {
	case m.Flags.NeedAttention():
		return "!", themes.Warning
	case m.Kind == griddiff.Derived:
		return "≈", themes.Derived
	}
	return "~", themes.Changed
}

func (p *page) cellSign(at griddiff.Spot) (string, themes.Ink) {
	if m, ok := p.MarkAt(at); ok {
		return markSign(m)
	}
	for direction, i := range [2]int32{at.Row, at.Col} {
		if sign, ink := p.lineSign(direction, int(i)); sign == "+" || sign == "-" {
			return sign, ink
		}
	}
	return " ", themes.Muted
}

// rowSign sums up a row.
func (p *page) rowSign(row int) (string, themes.Ink) {
	sign, ink := p.lineSign(rows, row)
	if sign == "+" || sign == "-" {
		return sign, ink
	}
	for _, m := range p.MarksOf(int32(row)) {
		switch {
		case m.Kind == griddiff.Typed || m.Kind == griddiff.Reformatted || m.Kind == griddiff.Restyled:
			return "~", themes.Changed
		case sign == "" && m.Kind == griddiff.Derived:
			sign, ink = "≈", themes.Derived
		case sign == "":
			sign, ink = "!", themes.Warning
		}
	}
	if sign == "" {
		return " ", ink
	}
	return sign, ink
}

// letters heads a column. In a single grid, one that was removed has its old letters.
func (p *page) letters(side, col int) styled.Line {
	index := p.Pairs[cols][col][side]
	if index == none {
		side = 1 - side
		index = p.Pairs[cols][col][side]
	}
	sign, ink := p.lineSign(cols, col)
	if !p.Both() {
		sign, ink = "", themes.Muted
	}
	line := styled.New(sign+formula.Column(index), themes.Style{Ink: ink, Bold: sign != ""})
	if p.Sheets[side].Lines[cols][index].Hidden {
		line = line.Add(hiddenSign, themes.Warning.Style())
	}
	return line
}

// hiddenSign follows the name of a sheet, row or column that is out of sight in the file.
const hiddenSign = "°"

func (p *page) readsDifferently(at griddiff.Spot) bool {
	then, _ := p.text(before, at, false)
	now, _ := p.text(after, at, false)
	return then != now
}

// content is a version's cell in its colours, before the cursor and the like.
func (p *page) content(side int, at griddiff.Spot, formulas bool) (line styled.Line, paper themes.Paper, figure bool) {
	text, figure := p.text(side, at, formulas)
	c, f := p.Cell(side, at)
	_, _, here := p.Address(side, at)
	_, _, there := p.Address(1-side, at)
	var style themes.Style
	if here {
		style.Bold = p.Sheets[side].Book.Style(c.Style).Font.Bold
	}
	if r := p.Result(side, at); r.State == grid.Unknown && !formulas {
		style.Ink = themes.Muted
	} else if r.Kind == formula.Error && !formulas {
		style.Ink = themes.Danger
	}
	switch m, _ := p.MarkAt(at); {
	case here && !there:
		paper = view.LinePapers[side]
	case m.Kind == griddiff.Derived && style.Ink == themes.Text && !formulas:
		style.Ink = themes.Derived
	case m.Kind == griddiff.Restyled && !p.readsDifferently(at):
		// The red and green of old and new would pass for the cell's own colours.
		style.Ink = themes.Changed
	case m.Kind == griddiff.Typed || m.Kind == griddiff.Reformatted || m.Kind == griddiff.Restyled:
		if _, g := p.Cell(1-side, at); formulas && f != nil && g != nil {
			return p.formulas(at)[side], view.LinePapers[side], false
		}
		paper = view.WordPapers[side]
	}
	return styled.New(text, style), paper, figure
}
