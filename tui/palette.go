package tui

import (
	"cmp"
	"slices"
	"strings"

	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// palette offers every command by name, with those that the footer offers first.
func (m *model) palette() tea.Cmd {
	var commands, later []kit.Command
	hints := m.tabs[m.at].Hints()
	for _, group := range keymap.Groups() {
		for _, binding := range group.Bindings {
			if binding.Action == keymap.Palette || binding.Action == keymap.Tabs {
				continue
			}
			labels := binding.Labels()
			command := kit.Command{Name: binding.Help, Also: string(binding.Action), Keys: strings.Join(labels, " "), Run: func() tea.Cmd { return m.act(binding.Action) }}
			offered := len(labels) > 0 && slices.ContainsFunc(hints, func(h kit.Hint) bool { return slices.Contains(strings.Fields(h.Keys), labels[0]) })
			if offered && group.Title != "Move" && binding.Action != keymap.Quit {
				commands = append(commands, command)
			} else {
				later = append(later, command)
			}
		}
	}
	commands = slices.Concat(commands, m.tabCommands(), m.themeCommands(), later)
	if tab, ok := m.tabs[m.at].(kit.CommandSource); ok {
		commands = append(commands, tab.Commands()...)
	}
	return m.env.Choose("Commands", commands)
}

func (m *model) tabCommands() []kit.Command {
	var commands []kit.Command
	keys := keymap.Tabs.Binding().Labels()
	for i, tab := range m.tabs {
		name, _, _ := strings.Cut(tab.Title(), " ")
		command := kit.Command{Name: "Go to the tab " + name, Run: func() tea.Cmd { return m.switchTo(i) }}
		if i < len(keys) {
			command.Keys = keys[i]
		}
		if i != m.at {
			commands = append(commands, command)
		}
	}
	return commands
}

func (m *model) themeCommands() []kit.Command {
	var commands []kit.Command
	for _, name := range themes.Names() {
		if name == cmp.Or(m.display.scheme.Name, themes.Standard) {
			continue
		}
		commands = append(commands, kit.Command{Name: "Use the " + name + " theme", Also: "colors colours colorblind", Run: func() tea.Cmd {
			m.display.scheme.Name = name
			m.display.setDark(m.display.dark)
			m.env.Message = styled.Plain(`To keep it, write theme = "` + name + `" at the top of ` + m.display.terminal.Settings.Path)
			return nil
		}})
	}
	return commands
}
