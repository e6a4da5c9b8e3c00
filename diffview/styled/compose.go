package styled

import (
	"fmt"
	"strings"

	"docket/themes"

	"github.com/charmbracelet/x/ansi"
)

// These enclose a pinned glyph whose column is not known yet. They take no cells.
const pinStart, pinEnd = "\x1b[0X", "\x1b[0G"

// Fragment is Render for a line that lipgloss will put beside others. lipgloss
// measures it at the line's own width. The finished row must go through Pin.
func (l Line) Fragment(theme *themes.Theme) string {
	return l.render(theme, func(s span, _ int) string {
		return pinStart + s.text + strings.Repeat(" ", max(0, s.width-ansi.StringWidth(s.text))) + pinEnd
	})
}

// Pin finishes a row of fragments: after each glyph whose width is disputed, the
// cursor is moved to its column by number. The row measures the same as before.
func Pin(row string) string {
	var b strings.Builder
	for column := 1; ; {
		before, rest, found := strings.Cut(row, pinStart)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		var cells string
		cells, row, _ = strings.Cut(rest, pinEnd)
		column += ansi.StringWidth(before)
		// A dialog may have covered it.
		if width, text := ansi.StringWidth(cells), strings.TrimRight(cells, " "); width > 0 {
			fmt.Fprintf(&b, "\x1b[%dX%s\x1b[%dG%s\x1b[%dG", width, cells[len(text):], column, text, column+width)
			column += width
		}
	}
}
