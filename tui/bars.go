package tui

import (
	"path/filepath"
	"slices"
	"strings"

	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	"github.com/charmbracelet/lipgloss"
)

// topBar returns the first row, and the column where each tab starts and the last one ends.
func (m *model) topBar(width int) (styled.Line, []int) {
	const nameCells = 9
	tabs, edges := m.tabStrip(false)
	if nameCells+tabs.Width() > width {
		tabs, edges = m.tabStrip(true)
	}

	// What does not fit goes in this order: the state, then the workspace's name.
	notice := styled.Line{}
	if m.options.Notice != "" {
		notice = styled.New(m.options.Notice+" ", themes.Changed.Style())
	}
	if brief, _, _ := strings.Cut(m.options.Notice, ":"); nameCells+tabs.Width()+notice.Width() >= width {
		notice = styled.New(brief+" ", themes.Changed.Style())
	}
	left := styled.New(" docket  ", themes.Accent.Bold())
	parts := []styled.Line{kit.Heading(filepath.Base(m.env.Desk.Root())).Truncate(width / 4)}
	if state := m.env.Outside.State; state != nil {
		parts = append(parts, kit.Muted("state "+state.ID().Short()))
	}
	for _, part := range parts {
		if left.Width()+part.Width()+3+tabs.Width()+notice.Width() <= width {
			left = styled.Join(left, part, styled.Plain("  "))
		}
	}
	for i := range edges {
		edges[i] += left.Width()
	}
	left = styled.Join(left, tabs)
	return styled.Spread(left, notice.Truncate(width-left.Width()-1), width).On(themes.Bar), edges
}

// tabStrip returns the tabs and their edges. If brief, only the one on screen has its title.
func (m *model) tabStrip(brief bool) (styled.Line, []int) {
	var tabs styled.Builder
	var edges []int
	keys := append(keymap.Tabs.Binding().Labels(), make([]string, len(m.tabs))...)
	for i, tab := range m.tabs {
		edges = append(edges, tabs.Width())
		switch text := strings.TrimSpace(keys[i] + " " + tab.Title()); {
		case i == m.at:
			tabs.Add("["+text+"]", themes.Accent.Bold())
		case brief:
			tabs.Add(" "+keys[i]+" ", themes.Muted.Style())
		default:
			tabs.Add(" "+text+" ", themes.Muted.Style())
		}
	}
	return tabs.Line(), append(edges, tabs.Width())
}

// tabAt returns the tab at a column of the top bar, or -1.
func (m *model) tabAt(x int) int {
	width, _ := m.size()
	_, edges := m.topBar(width)
	return max(-1, slices.IndexFunc(edges, func(edge int) bool { return x < edge })-1)
}

// footer shows as many hints as fit. The help's key always does, and on a wide screen the palette's.
func footer(theme *themes.Theme, hints []kit.Hint, withHelp bool, width int) string {
	if !withHelp {
		return kit.Help(theme, width, hints...)
	}
	always := []kit.Hint{kit.HintOf(keymap.Palette), kit.HintOf(keymap.Help)}
	if width < kit.WideFrom && always[1].Keys != "" {
		hints, always = append(slices.Clip(hints), always[0]), always[1:]
	}
	right := kit.Help(theme, width-2, always...) + " "
	room := width - lipgloss.Width(right)
	return lipgloss.PlaceHorizontal(room, lipgloss.Left, kit.Help(theme, room, hints...)) + right
}

// messageLines are drawn over the foot of the tab.
func messageLines(message styled.Line, width int) []styled.Line {
	const most = 4
	if message.Width() == 0 {
		return nil
	}
	lines := kit.LimitRows(kit.WrapBeside(styled.Plain(" "), message, width-1), most, width, "…")
	for i := range lines {
		lines[i] = lines[i].Fit(width).On(themes.Bar)
	}
	return lines
}
