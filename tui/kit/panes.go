package kit

import (
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"

	"github.com/charmbracelet/lipgloss"
)

// Panes are the widths of a tab's list and of the page beside it. One that is out
// of sight has 0.
type Panes struct {
	List, Page int
	theme      *themes.Theme
}

// SplitPanes shares a tab's width. On a narrow screen a page that is shown has all of it.
func (e *Env) SplitPanes(width int, page bool) Panes {
	const narrowest, widest = 29, 40
	switch {
	case !page:
		return Panes{width - 2, 0, e.Theme}
	case !e.Wide:
		return Panes{0, width - 2, e.Theme}
	}
	list := max(narrowest, min(widest, width/5))
	return Panes{list, width - 3 - list, e.Theme}
}

// PageX is the column where the page starts.
func (p Panes) PageX() int {
	if p.List > 0 {
		return p.List + 2
	}
	return 1
}

// Frame draws the panes that are in sight, with a border round and between them.
func (p Panes) Frame(height int, list, page []Row) string {
	list, page = fitRows(list, height-2), fitRows(page, height-2)
	draw := func(rows []Row, width int, b lipgloss.Border, withLeft bool) string {
		style := p.theme.NewStyle().Border(b, true, true, true, withLeft).BorderForeground(p.theme.Color(themes.Border))
		return style.Render(Text(p.theme, width, linesOf(rows)...))
	}
	left, right := borders(), borders()
	left.Left, left.Right = joints(nil, list), joints(list, nil)
	right.Left, right.Right = joints(nil, page), joints(page, nil)
	switch {
	case p.Page == 0:
		return draw(list, p.List, left, true)
	case p.List == 0:
		return draw(page, p.Page, right, true)
	}
	left.TopRight, left.Right, left.BottomRight = left.MiddleTop, joints(list, page), left.MiddleBottom
	return lipgloss.JoinHorizontal(lipgloss.Top, draw(list, p.List, left, true), draw(page, p.Page, right, false))
}

// Empty is what a list says when it has nothing in it.
func Empty(heading, advice string, width int) []Row {
	return Rows(append([]styled.Line{{}, Heading("  " + heading), {}}, WrapTextBeside(styled.Plain("  "), advice, min(width-2, 76))...)...)
}

// FocusesPage reports whether an action takes the focus from a tab's list to its page.
func FocusesPage(action keymap.Action) bool {
	return action == keymap.Enter || action == keymap.Right || action == keymap.NextPane || action == keymap.PrevPane
}
