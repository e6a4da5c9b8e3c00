package kit

import (
	"docket/diffview/styled"
	"docket/keymap"
)

// Panes are the widths of a tab's list and of the page beside it. One that is out
// of sight has 0.
type Panes struct{ List, Page int }

// SplitPanes shares a tab's width. On a narrow screen a page that is shown has all of it.
func SplitPanes(width int, wide, page bool) Panes {
	const narrowest, widest = 29, 40
	switch {
	case !page:
		return Panes{List: width - 2}
	case !wide:
		return Panes{Page: width - 2}
	}
	list := max(narrowest, min(widest, width/5))
	return Panes{List: list, Page: width - 3 - list}
}

// PageX is the column where the page starts.
func (p Panes) PageX() int {
	if p.List > 0 {
		return p.List + 2
	}
	return 1
}

// Frame draws the panes that are in sight.
func (p Panes) Frame(height int, list, page []Row) []styled.Line {
	var columns []Column
	for _, column := range []Column{{p.List, list}, {p.Page, page}} {
		if column.Width > 0 {
			columns = append(columns, column)
		}
	}
	return Frame(styled.Line{}, height, columns...)
}

// Empty is what a list says when it has nothing in it.
func Empty(heading, advice string, width int) []Row {
	return Rows(append([]styled.Line{{}, Heading("  " + heading), {}}, Quote(styled.Plain("  "), advice, min(width-2, 76))...)...)
}

// Enters reports whether an action takes the focus from a tab's list to its page.
func Enters(action keymap.Action) bool {
	return action == keymap.Enter || action == keymap.Right || action == keymap.NextPane || action == keymap.PrevPane
}
