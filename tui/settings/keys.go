package settings

import (
	"slices"

	"docket/core/tomlfile"
	"docket/keymap"
)

// readKeys reads lines such as approve = "A", or down = ["n", "ctrl+n"].
func readKeys(table *tomlfile.Node) keymap.Layout {
	var names []string
	for _, group := range keymap.Defaults() {
		for _, binding := range group.Bindings {
			names = append(names, string(binding.Action))
		}
	}
	entries := table.Entries()
	slices.SortStableFunc(entries, func(a, b *tomlfile.Node) int { return a.Line() - b.Line() })
	layout := keymap.Layout{Keys: map[keymap.Action][]string{}}
	owners := map[string]keymap.Action{}
	var last *tomlfile.Node
	for _, entry := range entries {
		action := keymap.Action(entry.Key)
		if !slices.Contains(names, entry.Key) {
			advice := tomlfile.Suggest(entry.Key, names)
			if _, err := keymap.ParseKey(entry.Key); err == nil {
				advice = `The action comes first, as in: approve = "A"`
			} else if slices.Contains([]string{"background", "ascii", "notify"}, entry.Key) {
				advice = "Move this line above [keys]"
			}
			entry.Fail(advice, "%q is not an action", entry.Key)
			continue
		}
		layout.Keys[action] = nil
		for _, item := range entry.Items() {
			if key := readKey(item, action, owners); key != "" && owners[key] == keymap.None {
				layout.Keys[action], owners[key] = append(layout.Keys[action], key), action
			}
		}
		if action == keymap.Palette || last == nil && !layout.Has(keymap.Palette) {
			last = entry
		}
	}
	if !layout.Has(keymap.Palette) && table.Err() == nil {
		last.Fail(`Give it one, as in: palette = "f1"`, "this leaves the command palette with no key")
	}
	return layout
}

// readKey returns a key that an action may have, or "".
func readKey(item *tomlfile.Node, action keymap.Action, owners map[string]keymap.Action) string {
	text := item.Text()
	if _, isText := item.Raw.(string); !isText {
		return ""
	}
	key, err := keymap.ParseKey(text)
	switch keeper, owner := keymap.FixedAction(key), owners[key]; {
	case action == keymap.Theme && new(Settings).chooseTheme(text):
		item.Fail("Move this line above [keys]", "%q is a theme, not a key", text)
	case err != nil:
		item.Fail("", "%v", err)
	case keeper != keymap.None && keeper != action:
		item.Fail("Choose another key", "%s is always %q, since dialogs rely on it", keymap.Label(key), keeper)
	case owner != keymap.None && owner != action:
		item.Fail("Give each key to one action", "%s is already the key of %q", keymap.Label(key), owner)
	default:
		return key
	}
	return ""
}
