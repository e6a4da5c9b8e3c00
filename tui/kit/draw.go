package kit

import (
	"strings"

	"docket/diffview/styled"
	"docket/themes"
)

// A Row is a line of a pane. A rule is joined to the pane's borders.
type Row struct {
	styled.Line
	Rule bool
}

// Rows returns lines as rows.
func Rows(lines ...styled.Line) []Row {
	rows := make([]Row, len(lines))
	for i, line := range lines {
		rows[i].Line = line
	}
	return rows
}

func border(text string, n int) styled.Line {
	return styled.New(strings.Repeat(text, max(0, n)), themes.Border.Style())
}

// Rule returns a rule with a label at each end. The right one gives way first.
func Rule(left, right styled.Line, width int) Row {
	label := func(line styled.Line) styled.Line {
		if line.Width() == 0 {
			return line
		}
		return styled.Join(styled.Plain(" "), line, styled.Plain(" "))
	}
	left, right = label(left.Truncate(width-4)), label(right)
	if left.Width()+right.Width()+3 > width {
		right = styled.Line{}
	}
	return Row{styled.Join(border("─", 1), left, border("─", width-2-left.Width()-right.Width()), right, border("─", 1)).Cut(0, width), true}
}

// A Column is a pane's rows, at its width.
type Column struct {
	Width int
	Rows  []Row
}

// Frame draws a border round and between columns. The title stands in its top edge.
func Frame(title styled.Line, height int, columns ...Column) []styled.Line {
	edge := func(left, join, right string, title styled.Line) styled.Line {
		var b styled.Builder
		for _, column := range columns {
			b.Append(border(left, 1))
			b.Append(Rule(title, styled.Line{}, column.Width).Line)
			left, title = join, styled.Line{}
		}
		b.Append(border(right, 1))
		return b.Line()
	}
	lines := []styled.Line{edge("┌", "┬", "┐", title)}
	joint := map[[2]bool]string{{false, false}: "│", {false, true}: "├", {true, false}: "┤", {true, true}: "┼"}
	for y := range height - 2 {
		var b styled.Builder
		ruled := false
		for _, column := range columns {
			var row Row
			if y < len(column.Rows) {
				row = column.Rows[y]
			}
			b.Append(border(joint[[2]bool{ruled, row.Rule}], 1))
			b.Append(row.Fit(column.Width))
			ruled = row.Rule
		}
		b.Append(border(joint[[2]bool{ruled, false}], 1))
		lines = append(lines, b.Line())
	}
	return append(lines, edge("└", "┴", "┘", styled.Line{}))
}

// Overlay draws a box over lines, with its corner at x, y.
func Overlay(lines, box []styled.Line, x, y int) {
	for i, row := range box {
		if y+i >= 0 && y+i < len(lines) {
			under := lines[y+i]
			lines[y+i] = styled.Join(under.Cut(0, x), row, under.Cut(x+row.Width(), under.Width())).Cut(0, under.Width())
		}
	}
}

// Muted returns quiet text.
func Muted(text string) styled.Line { return styled.New(text, themes.Muted.Style()) }

// Heading returns a title within a pane.
func Heading(text string) styled.Line { return styled.New(text, themes.Text.Bold()) }

// PaneTitle returns a pane's name, lit while it has the focus.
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

// Lit returns a row on the cursor's background.
func Lit(line styled.Line, width int, focused bool) styled.Line {
	if focused {
		return line.Fit(width).On(themes.Cursor)
	}
	return line.Fit(width).On(themes.IdleCursor)
}

// Banner returns rows that cannot be missed.
func Banner(text string, width int) []Row {
	rows := Rows(Hang(styled.New(" ! ", themes.Text.Bold()), styled.New(text, themes.Text.Bold()), width)...)
	for i := range rows {
		rows[i].Line = rows[i].Fit(width).On(themes.Alert)
	}
	return rows
}

// Hang wraps a line beside a label, with later rows indented.
func Hang(label, text styled.Line, width int) []styled.Line {
	return Indent(label, text.Wrap(width-label.Width()))
}

// Quote is Hang for plain text that may have several lines.
func Quote(label styled.Line, text string, width int) []styled.Line {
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

// Cap keeps at most n rows. If there are more, the last says how to see them.
func Cap(rows []styled.Line, n, width int, more string) []styled.Line {
	if len(rows) <= n || n <= 0 {
		return rows[:max(0, min(n, len(rows)))]
	}
	return append(rows[:n-1:n-1], styled.Spread(rows[n-1], Muted(more+" "), width))
}

// Box draws a dialog's frame.
func Box(title string, width, height int, rows []Row) []styled.Line {
	box := Frame(PaneTitle(title, true), height, Column{max(0, width-2), rows})
	for i := range box {
		box[i] = box[i].Restyle(func(s themes.Style) themes.Style {
			if s.Ink == themes.Border {
				s.Ink = themes.Accent
			}
			return s
		})
	}
	return box
}
