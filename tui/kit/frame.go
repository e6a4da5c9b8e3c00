package kit

import (
	"strings"

	"docket/diffview/styled"
	"docket/themes"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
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

// PaddedRows is Rows with a space before each line.
func PaddedRows(lines ...styled.Line) []Row {
	rows := Rows(lines...)
	for i := range rows {
		rows[i].Line = Pad(rows[i].Line)
	}
	return rows
}

// Rule returns a rule with a label at each end. The right one gives way first.
func Rule(left, right styled.Line, width int) Row {
	stroke := func(n int) styled.Line { return styled.New(strings.Repeat("─", max(0, n)), themes.Border.Style()) }
	label := func(line styled.Line) styled.Line {
		if line.Width() == 0 {
			return line
		}
		return styled.Join(Pad(line), styled.Plain(" "))
	}
	left, right = label(left.Truncate(width-4)), label(right)
	if left.Width()+right.Width()+3 > width {
		right = styled.Line{}
	}
	return Row{styled.Join(stroke(1), left, stroke(width-2-left.Width()-right.Width()), right, stroke(1)).Cut(0, width), true}
}

// Text returns lines as lipgloss takes them, each exactly as wide as is asked. It is
// the only way that text gets to lipgloss, so all that it lays out is safe.
func Text(theme *themes.Theme, width int, lines ...styled.Line) string {
	rows := make([]string, len(lines))
	for i, line := range lines {
		rows[i] = line.Fit(width).Fragment(theme)
	}
	return strings.Join(rows, "\n")
}

func borders() lipgloss.Border {
	if styled.ASCII() {
		return lipgloss.ASCIIBorder()
	}
	return lipgloss.NormalBorder()
}

// fitRows returns exactly height rows.
func fitRows(rows []Row, height int) []Row {
	fitted := make([]Row, max(0, height))
	copy(fitted, rows)
	return fitted
}

func linesOf(rows []Row) []styled.Line {
	lines := make([]styled.Line, len(rows))
	for i, row := range rows {
		lines[i] = row.Line
	}
	return lines
}

// joints returns the border between two panes, a character for each row, which lipgloss
// draws from the top down. Either pane may be nil.
func joints(left, right []Row) string {
	var side strings.Builder
	b := borders()
	for y := range max(len(left), len(right)) {
		switch fromLeft, fromRight := y < len(left) && left[y].Rule, y < len(right) && right[y].Rule; {
		case fromLeft && fromRight:
			side.WriteString(b.Middle)
		case fromLeft:
			side.WriteString(b.MiddleRight)
		case fromRight:
			side.WriteString(b.MiddleLeft)
		default:
			side.WriteString(b.Left)
		}
	}
	return side.String()
}

// Box draws a dialog, with a title in its top edge and a label, which may be empty, in its bottom one.
func (e *Env) Box(title string, label styled.Line, width, height int, rows []Row) string {
	b, inner, rows := borders(), max(0, width-2), fitRows(rows, height-2)
	// A border of lipgloss holds no text, so the top and bottom edges are rules between its corners.
	b.Left, b.Right = b.TopLeft+joints(nil, rows)+b.BottomLeft, b.TopRight+joints(rows, nil)+b.BottomRight
	rows = append(append([]Row{Rule(PaneTitle(title, true), styled.Line{}, inner)}, rows...), Rule(styled.Line{}, label, inner))
	for i, row := range rows {
		rows[i].Line = row.Restyle(func(s themes.Style) themes.Style {
			if row.Rule && s.Ink == themes.Border {
				s.Ink = themes.Accent
			}
			return s
		})
	}
	return e.Theme.NewStyle().Border(b, false, true).BorderForeground(e.Theme.Color(themes.Accent)).Render(Text(e.Theme, inner, linesOf(rows)...))
}

// Corner returns where a box starts in an area: centred across it, and at a position down it.
func Corner(box string, width, height int, down lipgloss.Position) (x, y int) {
	boxWidth, boxHeight := lipgloss.Size(box)
	return (width - boxWidth) / 2, int(float64(height-boxHeight) * float64(down))
}

// Overlay draws a box over a background, as Corner places it. lipgloss can only place one on blank space.
func Overlay(background, box string, down lipgloss.Position) string {
	rows := strings.Split(background, "\n")
	width := lipgloss.Width(rows[0])
	x, y := Corner(box, width, len(rows), down)
	for i, row := range strings.Split(box, "\n") {
		if y+i < 0 || y+i >= len(rows) {
			continue
		}
		rows[y+i] = leftOf(rows[y+i], x) + row + rightOf(rows[y+i], width, width-x-lipgloss.Width(row))
	}
	return strings.Join(rows, "\n")
}

// leftOf returns exactly the first cells of a row. Half of a wide glyph becomes a space.
// The cut is measured, since ansi counts a keycap as one cell when it cuts and two when it measures.
func leftOf(row string, cells int) string {
	part := ansi.Truncate(row, cells, "")
	for at := cells - 1; at >= 0 && lipgloss.Width(part) > cells; at-- {
		part = ansi.Truncate(part, at, "")
	}
	return lipgloss.PlaceHorizontal(cells, lipgloss.Left, part)
}

// rightOf is leftOf for the last cells of a row of some width.
func rightOf(row string, width, cells int) string {
	part := ansi.TruncateLeft(row, width-cells, "")
	for at := width - cells - 1; at >= 0 && lipgloss.Width(part) < cells; at-- {
		part = ansi.TruncateLeft(row, at, "")
	}
	for whole, at := part, 1; at <= width && lipgloss.Width(part) > cells; at++ {
		part = ansi.TruncateLeft(whole, at, "")
	}
	return lipgloss.PlaceHorizontal(cells, lipgloss.Right, part)
}
