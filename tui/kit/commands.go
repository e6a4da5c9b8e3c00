package kit

import (
	"slices"
	"strings"

	"docket/diffview/styled"
	"docket/themes"

	tea "github.com/charmbracelet/bubbletea"
)

// A Command is something to do, chosen by its name.
type Command struct {
	Name string
	// Keys do the same. Also has other words that find it.
	Keys, Also string
	Run        func() tea.Cmd
}

// A CommandSource is a Tab with commands for the palette beside those that have keys.
type CommandSource interface{ Commands() []Command }

// Choose opens a list of commands, and runs the one that is chosen.
func (e *Env) Choose(title string, commands []Command) tea.Cmd {
	keyCells := 0
	for _, command := range commands {
		if command.Keys != "" {
			keyCells = max(keyCells, min(14, styled.Width(command.Keys)+2))
		}
	}
	labels := make([]styled.Line, len(commands))
	for i, command := range commands {
		labels[i] = styled.New(command.Keys, themes.Accent.Bold()).Fit(keyCells).Add(command.Name, themes.Style{})
	}
	const widest = 96
	p := &picker{env: e, title: title, verb: "do it", widest: widest, choices: labels, input: NewInput("Find:", "")}
	p.then = func(choice int) tea.Cmd { return commands[choice].Run() }
	p.rank = func(choice int, query string) int { return commands[choice].rank(query) }
	p.applyQuery()
	return e.Open(p)
}

// rank is 0 for a command that a query does not find, and highest for one that it names.
func (c Command) rank(query string) int {
	query = strings.ToLower(strings.TrimSpace(query))
	also := strings.ReplaceAll(c.Also, "-", " ")
	ranks := []bool{
		query != "" && (c.Also == query || also == query),
		strings.HasPrefix(strings.ToLower(c.Name), query) || strings.HasPrefix(also, query),
		Matches(c.Name+" "+c.Also, query),
	}
	if i := slices.Index(ranks, true); i >= 0 {
		return len(ranks) - i
	}
	return 0
}
