package kit

import (
	"docket/diffview/styled"
	"docket/themes"
)

// Muted returns quiet text.
func Muted(text string) styled.Line { return styled.New(text, themes.Muted.Style()) }

// Heading returns a title within a pane.
func Heading(text string) styled.Line { return styled.New(text, themes.Text.Bold()) }

// PaneTitle returns a pane's name, highlighted while it has the focus.
func PaneTitle(text string, focused bool) styled.Line {
	if focused {
		return styled.New(text, themes.Accent.Bold())
	}
	return Heading(text)
}

// Marked returns a line that opens with a sign, such as "✓" or "!".
func Marked(mark string, ink themes.Ink, text string) styled.Line {
	return styled.New(mark+" ", ink.Bold()).Add(text, ink.Style())
}

// Pad puts a space before a line.
func Pad(line styled.Line) styled.Line { return styled.Join(styled.Plain(" "), line) }

// Highlighted returns a row on the cursor's background.
func Highlighted(line styled.Line, width int, focused bool) styled.Line {
	if focused {
		return line.Fit(width).On(themes.Cursor)
	}
	return line.Fit(width).On(themes.IdleCursor)
}

// Banner returns rows that cannot be missed.
func Banner(text string, width int) []Row {
	rows := Rows(WrapBeside(styled.New(" ! ", themes.Text.Bold()), styled.New(text, themes.Text.Bold()), width)...)
	for i := range rows {
		rows[i].Line = rows[i].Fit(width).On(themes.Alert)
	}
	return rows
}

// WrapBeside wraps a line beside a label, with later rows indented.
func WrapBeside(label, text styled.Line, width int) []styled.Line {
	return Indent(label, text.Wrap(width-label.Width()))
}

// WrapTextBeside is WrapBeside for plain text that may have several lines.
func WrapTextBeside(label styled.Line, text string, width int) []styled.Line {
	return Indent(label, styled.Paragraphs(text, themes.Style{}, width-label.Width()))
}

// Indent puts a label before the first row, and as much space before the others.
func Indent(label styled.Line, rows []styled.Line) []styled.Line {
	for i := range rows {
		rows[i] = styled.Join(label, rows[i])
		label = styled.Space(label.Width(), themes.Plain)
	}
	return rows
}

// LimitRows keeps at most n rows. If there are more, the last says how to see them.
func LimitRows(rows []styled.Line, n, width int, more string) []styled.Line {
	if len(rows) <= n || n <= 0 {
		return rows[:max(0, min(n, len(rows)))]
	}
	return append(rows[:n-1:n-1], styled.Spread(rows[n-1], Muted(more+" "), width))
}
