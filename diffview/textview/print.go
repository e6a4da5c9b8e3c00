package textview

import (
	"iter"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/themes"
)

func (m *model) Print(width int, options view.Options) iter.Seq[styled.Line] {
	return func(yield func(styled.Line) bool) {
		// A view of its own keeps the cursor, the marks and opened folds out of print.
		p := &model{diff: m.diff, docs: m.docs, source: m.source, folds: folds{all: m.source}}
		p.width, p.options.Wrap = max(0, width), true
		p.geometry = p.measure(p.width, options.Split, false)
		if p.width > 0 {
			p.syntax = m.syntax
		}
		p.arrange()
		switch banner := styled.New(p.banner(), themes.Muted.Style()); {
		case banner.Width() > 0:
			yieldWithin(banner, p.width, yield)
		case p.width == 0:
			p.printPlain(yield)
		default:
			p.printWrapped(yield)
		}
	}
}

// yieldWithin yields a line in as many rows as the width asks for.
func yieldWithin(line styled.Line, width int, yield func(styled.Line) bool) bool {
	if width == 0 || line.Width() <= width {
		return yield(line)
	}
	for _, r := range line.Wrap(width) {
		for at := 0; at < r.Width(); at += width {
			if !yield(r.Cut(at, at+width)) {
				return false
			}
		}
	}
	return true
}

func (m *model) printWrapped(yield func(styled.Line) bool) {
	for p, more := (position{}), true; more; p, more = m.next(p) {
		d := m.drawing(p)
		line := m.screenRow(d, p, rowEmphasis{}).TrimRight()
		if m.width == 1 && d.fold == "" { // Text wraps at two cells at the least.
			line = d.rows[d.row.side()][p.sub]
		}
		if !yieldWithin(line, m.width, yield) {
			return
		}
	}
}

// printPlain yields one row for each line, with nothing that only an eye needs.
func (m *model) printPlain(yield func(styled.Line) bool) {
	for i := range m.rowIndex.rows {
		r := m.rowIndex.row(i)
		var b styled.Builder
		if r.shows != showFold {
			b.Append(m.gutter(r, r.side(), true, false))
		}
		for index := range m.compared(r).parts {
			switch d := m.draw(r, index); {
			case r.shows == showFold:
				b.Add(d.fold, themes.Muted.Style())
			case d.fold != "":
				b.Add(" "+d.fold+" ⋯ ", themes.Muted.Style())
			default:
				b.Append(d.whole[r.side()].line)
			}
		}
		if !yield(b.Line().TrimRight()) {
			return
		}
	}
}
