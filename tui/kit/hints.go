package kit

import (
	"strings"

	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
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

// Keys draws hints in a row.
func Keys(hints ...Hint) styled.Line {
	var b styled.Builder
	for _, hint := range hints {
		b.Add(" "+hint.Keys, themes.Accent.Bold())
		b.Add(" "+hint.Word+" ", themes.Muted.Style())
	}
	return b.Line()
}
