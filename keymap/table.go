package keymap

import (
	"slices"
	"strings"
	"sync/atomic"
)

// A Layout is how a person's keys differ from the defaults.
type Layout struct {
	// Keys has all the keys of each action that is rebound. A key that is given to
	// one action leaves the action that had it by default.
	Keys map[Action][]string
	// ASCII names the arrow keys in words.
	ASCII bool
}

type table struct {
	groups   []Group
	bindings map[Action]Binding
	actions  map[string]Action
	ascii    bool
}

// inUse is the table of the one person whom a process serves.
var inUse atomic.Pointer[table]

// Use makes a layout the one that every key, hint and line of help follows.
func Use(layout Layout) { inUse.Store(layout.table()) }

func current() *table {
	if inUse.Load() == nil {
		inUse.CompareAndSwap(nil, Layout{}.table())
	}
	return inUse.Load()
}

func (l Layout) table() *table {
	t := &table{groups: Defaults(), bindings: map[Action]Binding{}, actions: map[string]Action{}, ascii: l.ASCII}
	taken := map[string]bool{}
	for _, keys := range l.Keys {
		for _, key := range keys {
			taken[key] = true
		}
	}
	for _, group := range t.groups {
		for i := range group.Bindings {
			b := &group.Bindings[i]
			if keys, rebound := l.Keys[b.Action]; rebound {
				kept := slices.DeleteFunc(b.Keys, func(key string) bool { return FixedAction(key) == None || taken[key] })
				b.Keys = slices.Concat(keys, kept)
			} else if b.Action != Tabs {
				b.Keys = slices.DeleteFunc(b.Keys, func(key string) bool { return taken[key] })
			} else {
				// A tab's key is known by its place, so one that is taken leaves a gap.
				for j, key := range b.Keys {
					if taken[key] {
						b.Keys[j] = ""
					}
				}
			}
			t.bindings[b.Action] = *b
			for _, key := range b.Keys {
				t.actions[key] = b.Action
			}
		}
	}
	delete(t.actions, "")
	return t
}

// Has reports whether an action is left with a key.
func (l Layout) Has(action Action) bool { return len(l.table().bindings[action].Keys) > 0 }

// FixedAction returns the action that a key always has, or None. Dialogs rely on these keys.
func FixedAction(key string) Action {
	return map[string]Action{"enter": Enter, "esc": Back, "ctrl+c": Quit, "up": Up, "down": Down}[key]
}

// Groups returns the table in use. It must not be changed.
func Groups() []Group { return current().groups }

// Lookup returns the action of a key, or None.
func Lookup(key string) Action { return current().actions[keyName(key)] }

// TabOf returns the place, from 0, of the tab that a key of Tabs turns to.
func TabOf(key string) int { return slices.Index(Tabs.Binding().Keys, keyName(key)) }

func keyName(key string) string {
	if key == " " {
		return "space"
	}
	return key
}

// Binding returns an action's row of the table.
func (a Action) Binding() Binding { return current().bindings[a] }

// Key is an action's first key, as people write it. For an action that has none
// it is the way there through the palette.
func (a Action) Key() string {
	if keys := a.Binding().Keys; len(keys) > 0 {
		return Label(keys[0])
	}
	return Label(Palette.Binding().Keys[0]) + " “" + string(a) + "”"
}

// Labels are a binding's keys, as people write them.
func (b Binding) Labels() []string {
	labels := make([]string, len(b.Keys))
	for i, key := range b.Keys {
		labels[i] = Label(key)
	}
	return labels
}

// Markdown returns the default table as the key reference of the manual.
func Markdown() string {
	var b strings.Builder
	for _, group := range Defaults() {
		b.WriteString("\n## " + group.Title + "\n\n| Keys | Action | Name |\n|---|---|---|\n")
		for _, binding := range group.Bindings {
			b.WriteString("| `" + strings.Join(binding.Labels(), "` `") + "` | " + binding.Help + " | `" + string(binding.Action) + "` |\n")
		}
	}
	return b.String()
}
