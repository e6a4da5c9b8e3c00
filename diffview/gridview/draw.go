package gridview

import (
	"slices"
	"strconv"
	"strings"

	"docket/diffview/styled"
	"docket/parsers/shape/grid/griddiff"
	"docket/themes"
)

// join sets the line that draw gives for each side beside the other.
func (f *frame) join(draw func(side int) styled.Line) styled.Line {
	if len(f.sides) == 1 {
		return draw(f.sides[0])
	}
	return styled.Join(draw(before), styled.New("│", themes.Border.Style()), draw(after))
}

func (f *frame) lettersLine() styled.Line {
	p := f.page
	return f.join(func(side int) styled.Line {
		var b styled.Builder
		title := ""
		if len(f.sides) > 1 {
			title = [2]string{"before", "after"}[side]
		}
		b.Append(styled.New(title, themes.Muted.Style()).Fit(f.gutter() - 1))
		b.Add(arrow("‹", f.hidesLeft[0] <= f.hidesLeft[1]), themes.Accent.Style())
		for _, c := range f.columns {
			name := p.letters(side, int(c.at))
			switch {
			case c.folded():
				name = styled.New("⋯"+strconv.Itoa(int(c.n)), themes.Muted.Style())
			case len(f.sides) > 1 && p.Pairs[cols][c.at][side] == none:
				name = styled.Line{}
			case f.cursor != themes.Plain && int(c.at) == p.cursor[cols]:
				name = name.Restyle(func(themes.Style) themes.Style { return themes.Accent.Bold() })
			}
			b.Append(styled.Join(styled.Space(max(0, c.width-name.Width())/2, themes.Plain), name).Fit(c.width))
		}
		return b.Line().Fit(f.gutter()+f.room).Add(arrow("›", f.hidesRight[0] <= f.hidesRight[1]), themes.Accent.Style())
	}).Fit(f.width).On(themes.Bar)
}

func arrow(glyph string, shown bool) string {
	if shown {
		return glyph
	}
	return " "
}

func (f *frame) rowLines(it item) []styled.Line {
	if it.folded() {
		paper, onCursor := themes.Plain, f.cursor != themes.Plain && int(it.at) <= f.page.cursor[rows] && f.page.cursor[rows] < int(it.at+it.n)
		if onCursor {
			paper = f.cursor
		}
		line := styled.New(arrow("▸", onCursor), themes.Accent.Bold()).Add(strings.Repeat(" ", f.gutter())+"⋯ "+grouped(float64(it.n), 0)+" unchanged rows", themes.Muted.Style())
		return []styled.Line{line.Fit(f.width).On(paper)}
	}
	lines := []styled.Line{f.join(func(side int) styled.Line { return f.row(side, int(it.at)) })}
	if f.rowHeight(it) > 1 {
		lines = append(lines, f.formerRow(int(it.at)))
	}
	return lines
}

func (f *frame) row(side, row int) styled.Line {
	p := f.page
	if len(f.sides) == 1 && p.Pairs[rows][row][side] == none {
		side = 1 - side
	}
	var b styled.Builder
	b.Append(f.rowHead(side, row))
	for i := 0; i < len(f.columns); i++ {
		c, at, shown := f.columns[i], spotAt(row, int(f.columns[i].at)), side
		if len(f.sides) == 1 && p.Pairs[cols][c.at][side] == none {
			shown = 1 - side
		}
		line, paper, figure := p.content(shown, at, f.options.Formulas)
		if c.folded() {
			line, paper = styled.Line{}, themes.Plain
		}
		for !figure && line.Width() > c.width-padding && i+1 < len(f.columns) && f.runsOver(row, i+1) {
			i++
			c.width += f.columns[i].width
		}
		sign := styled.Plain(" ")
		if side == after || len(f.sides) == 1 {
			sign = f.cellFlag(at)
		}
		b.Append(f.light(pad(line.Highlight(f.query), sign, c.width, figure), at, c.item, paper))
	}
	line := b.Line().Fit(f.gutter() + f.room)
	if hides := f.hides(row); hides != "" && (side == after || len(f.sides) == 1) {
		return line.Add(hides, themes.Changed.Bold())
	}
	return line.Add(" ", themes.Style{})
}

// runsOver reports whether text may go on into a column.
func (f *frame) runsOver(row, i int) bool {
	c := f.columns[i]
	at := spotAt(row, int(c.at))
	return !c.folded() && c.at == f.columns[i-1].at+1 && f.page.inNeitherVersion(at) && at != f.page.spot() && len(f.page.editsAt(at)) == 0
}

func pad(text, sign styled.Line, width int, figure bool) styled.Line {
	if figure {
		text = text.FitRight(max(0, width-padding))
	}
	return styled.Join(styled.Plain(" "), text.Fit(max(0, width-padding)), sign).Fit(width)
}

// cellFlag is the sign after a cell's text.
func (f *frame) cellFlag(at griddiff.Spot) styled.Line {
	p := f.page
	m, marked := p.MarkAt(at)
	switch edits := p.editsAt(at); {
	case marked:
		sign, ink := markSign(m)
		return styled.New(sign, ink.Bold())
	case len(edits) > 0:
		sign, ink := editSign(&edits[0])
		return styled.New(sign, ink.Bold())
	}
	return styled.Plain(" ")
}

// light gives a cell its background.
func (f *frame) light(line styled.Line, at griddiff.Spot, col item, paper themes.Paper) styled.Line {
	p := f.page
	from, to := f.selection()
	switch {
	case f.cursor == themes.Plain:
	case int(at.Row) == p.cursor[rows] && int(col.at) <= p.cursor[cols] && p.cursor[cols] < int(col.at+col.n):
		return line.Restyle(func(s themes.Style) themes.Style { s.Underline = true; return s }).On(f.cursor)
	case f.selecting && from.Row <= at.Row && at.Row <= to.Row && from.Col <= at.Col && at.Col <= to.Col || f.highlighted.has(p, at):
		paper = themes.Selection
	}
	return line.On(paper)
}

func (f *frame) rowHead(side, row int) styled.Line {
	p := f.page
	index, leftmost := p.Pairs[rows][row][side], len(f.sides) == 1 || side == before
	commented := slices.ContainsFunc(f.comments, func(c place) bool {
		i := p.Pairs[rows][row][c.side]
		return c.page == p && !c.Whole && c.Area.Top <= i && i <= c.Area.Bottom
	})
	line := styled.New(arrow("▸", leftmost && f.cursor != themes.Plain && row == p.cursor[rows])+arrow("●", leftmost && commented), themes.Accent.Bold())
	if index == none {
		return line.Fit(f.gutter())
	}
	sign, ink := p.rowSign(row)
	if side == before && len(f.sides) > 1 && sign != "-" {
		sign = " "
	}
	number := styled.New(strconv.Itoa(index+1), ink.Style()).FitRight(f.digits)
	return styled.Join(line.Add(sign, ink.Bold()), number).Add(arrow(hiddenSign, p.Sheets[side].Lines[rows][index].Hidden), themes.Warning.Style())
}

// formerRow goes under a row in a single grid, with what its changed cells were.
func (f *frame) formerRow(row int) styled.Line {
	var b styled.Builder
	b.Append(styled.New("was ", themes.Muted.Style()).FitRight(f.gutter()))
	for _, c := range f.columns {
		at := spotAt(row, int(c.at))
		if m, ok := f.page.MarkAt(at); !ok || !f.showsOld(m) {
			b.Append(styled.Space(c.width, themes.Plain))
			continue
		}
		line, paper, figure := f.page.content(before, at, f.options.Formulas)
		if paper == themes.Plain {
			line = line.Restyle(func(themes.Style) themes.Style { return themes.Muted.Style() })
		}
		b.Append(pad(line.Highlight(f.query), styled.Plain(" "), c.width, figure).On(paper))
	}
	return b.Line()
}

// hides points at a row's changes that are out of view, or is "".
func (f *frame) hides(row int) string {
	p := f.page
	for i, hidden := range [2][2]int{f.hidesRight, f.hidesLeft} {
		changed := slices.ContainsFunc(p.MarksOf(int32(row)), func(m griddiff.Mark) bool { return hidden[0] <= int(m.Col) && int(m.Col) <= hidden[1] })
		if sign, _ := p.lineSign(rows, row); p.Both() && (sign == "+" || sign == "-") {
			for col := hidden[0]; col <= hidden[1] && !changed; col++ {
				changed = !p.inNeitherVersion(spotAt(row, col))
			}
		}
		if changed {
			return [2]string{"›", "‹"}[i]
		}
	}
	return ""
}
