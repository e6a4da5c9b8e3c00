package gridview

import (
	"cmp"
	"iter"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/themes"
)

// Print gives each changed sheet's grid, if it is small enough to take in, and then every change in words.
func (m *model) Print(width int, options view.Options) iter.Seq[styled.Line] {
	return func(yield func(styled.Line) bool) {
		going := true
		emit := func(lines ...styled.Line) {
			for _, line := range lines {
				if width > 0 {
					line = line.Truncate(width)
				}
				going = going && yield(line.TrimRight())
			}
		}
		if doubt := m.diff.Doubt(); doubt != "" {
			emit(wrapHanging(styled.New("? ", themes.Warning.Bold()), styled.Plain(doubt), width)...)
		}
		for i, s := range m.diff.Sheets {
			// A page of its own keeps the cursor and opened folds out of print.
			p := newPage(s, i)
			if len(p.Edits) == 0 && !m.source {
				continue
			}
			if s.Sheet().Name != "" {
				emit(wrapHanging(styled.Line{}, p.summary(themes.Text.Bold(), 256), width)...)
			}
			emit((&model{diff: m.diff, source: m.source, page: p, width: width, options: options}).wholeGrid()...)
			for k := 0; k < len(p.Edits) && going; k++ {
				emit(p.printEdit(&p.Edits[k], width)...)
			}
			for row := 0; row < s.Sheet().Height() && going && (m.source || !s.Both() && s.Sheet().Name != ""); row++ {
				emit(p.printRow(row, width)...)
			}
		}
	}
}

// wholeGrid is nil unless all the columns and a few rows are all there is to draw.
func (m *model) wholeGrid() (lines []styled.Line) {
	const mostRows = 60
	p := m.page
	if m.width == 0 || p.empty() || !p.Both() || m.source || p.axis(rows).len() > mostRows || p.Edits[len(p.Edits)-1].From == griddiff.Whole() {
		return nil
	}
	f := m.newFrame(themes.Plain)
	lines = f.body(2*mostRows + 1)
	if f.hidesRight[0] > f.hidesRight[1] {
		return lines
	}
	if len(f.sides) == 1 {
		return nil
	}
	m.options.Split = false
	return m.wholeGrid()
}

func (p *page) printEdit(e *griddiff.Edit, width int) []styled.Line {
	c := p.Change(e)
	sign, ink := editSign(&griddiff.Edit{Op: e.Op, Flags: e.Flags & griddiff.FlagDerived})
	lead := styled.New(sign+" ", ink.Bold())
	address := styled.New(c.Locator[strings.LastIndexByte(c.Locator, '!')+1:]+"  ", themes.Accent.Style())
	var body styled.Line
	switch _, _, _, isLine := e.Line(); {
	case e.Worded() || e.What == griddiff.WhatFormat || isLine && (e.Op == doc.OpMove || c.Before+c.After == ""):
		sign, ink = editSign(e)
		if e.What != griddiff.WhatFormat || e.Worded() {
			address = styled.Line{}
		}
		return wrapHanging(styled.New(sign+" ", ink.Bold()), address.Add(c.Detail, themes.Style{}), width)
	case isLine:
		body = styled.New(e.What+" ", themes.Muted.Style())
		body = styled.Join(body, address).Add(oneLine(cmp.Or(c.After, c.Before)), themes.Style{})
	case e.From != e.To:
		body = styled.Join(address, picked(oneLine(c.Before), nil, 0), styled.New(" → ", themes.Muted.Style()), picked(oneLine(c.After), nil, 0))
	default:
		body = styled.Join(address, p.labels(e.From), p.valuesWithin(e.From, 0))
		if code := p.code(e.From); code.Width() > 0 && e.Flags&griddiff.FlagDerived == 0 {
			body = styled.Join(body, styled.Plain("   "), code)
		}
	}
	derived := e.Flags&griddiff.FlagDerived != 0
	worked := derived && p.Result(after, e.From).State == grid.Worked
	if worked {
		body = body.Add("  worked out by Docket", themes.Muted.Style())
	}
	lines := wrapHanging(lead, body, width)
	switch {
	case e.Flags.NeedAttention():
		lines = append(lines, wrapHanging(styled.New("  ! ", themes.Warning.Bold()), styled.New(c.Detail, themes.Warning.Style()), width)...)
	case c.Detail != "" && (!derived || worked && p.Result(after, e.From).Value == p.Result(before, e.From).Value):
		lines = append(lines, wrapHanging(styled.Plain("    "), styled.New(c.Detail, themes.Muted.Style()), width)...)
	}
	return lines
}

// printRow gives a row of a sheet that only one version has.
func (p *page) printRow(row, width int) []styled.Line {
	sheet := p.Sheet()
	cells := sheet.Row(row)
	if len(cells) == 0 {
		return nil
	}
	sign, ink := p.lineSign(rows, row)
	area := sheet.All().Area
	area.Top, area.Bottom = row, row
	return wrapHanging(styled.New(cmp.Or(sign, " ")+" ", ink.Bold()), styled.New(area.String()+"  ", themes.Accent.Style()).Add(oneLine(sheet.LineText(rows, row)), themes.Style{}), width)
}
