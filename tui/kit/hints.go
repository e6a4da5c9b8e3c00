package kit

import (
	"strings"

	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
)

// A Hint is a key in the footer, with its word.
type Hint struct{ Keys, Word string }

// HintOf gives the keys of actions the word of the first.
func HintOf(actions ...keymap.Action) Hint { return HintAs(actions[0].Binding().Short, actions...) }

// HintAs gives the keys of actions a word. A hint with no key is not shown.
func HintAs(word string, actions ...keymap.Action) Hint {
	var keys []string
	for _, action := range actions {
		if len(action.Binding().Keys) > 0 {
			keys = append(keys, action.Key())
		}
	}
	return Hint{strings.Join(keys, " "), word}
}

// Arrows names the keys that move in any dialog, whatever the rebinding.
func Arrows() string { return keymap.Label("up") + " " + keymap.Label("down") }

// Help draws hints in a row, after a space, for as long as they fit a width.
func Help(theme *themes.Theme, width int, hints ...Hint) string {
	var bindings []key.Binding
	for _, hint := range hints {
		if hint.Keys != "" {
			bindings = append(bindings, key.NewBinding(key.WithKeys(hint.Keys), key.WithHelp(styled.Safe(hint.Keys), styled.Safe(hint.Word))))
		}
	}
	// Bubbles stops at a hint that does not fit only if it has two cells left to say so.
	row := help.Model{Width: max(1, width-1), ShortSeparator: "  ", Styles: help.Styles{
		ShortKey:       theme.NewStyle().Foreground(theme.Color(themes.Accent)).Bold(true),
		ShortDesc:      theme.NewStyle().Foreground(theme.Color(themes.Muted)),
		ShortSeparator: theme.NewStyle(),
		Ellipsis:       theme.NewStyle(),
	}}
	return theme.NewStyle().MaxWidth(max(1, width)).Render(strings.TrimRight(" "+row.ShortHelpView(bindings), " "))
}

// hintLabel is hints as the label of a rule.
func hintLabel(hints []Hint) (label styled.Line) {
	for _, hint := range hints {
		label = label.Add(hint.Keys, themes.Accent.Bold()).Add(" "+hint.Word, themes.Muted.Style()).Add("  ", themes.Style{})
	}
	return label.TrimRight()
}
