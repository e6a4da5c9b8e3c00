package kit

import (
	"strconv"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"

	tea "github.com/charmbracelet/bubbletea"
)

// ViewKeys takes the keys that work in any view of a file.
type ViewKeys struct {
	Env *Env
	// SearchElsewhere, if set, looks for what the view has not got, and reports whether it found it.
	SearchElsewhere func(query string, backward bool) bool

	query     string
	selecting bool
}

// Act reports false for an action that is not about reading.
func (r *ViewKeys) Act(v view.View, action keymap.Action) (tea.Cmd, bool) {
	if motion, isMotion := MotionOf(action); isMotion {
		if !v.Move(motion) {
			r.Env.Say(EdgeMessage(action))
		}
		return nil, true
	}
	switch action {
	case keymap.Select:
		if r.selecting = !r.selecting; r.selecting {
			r.Env.Say("Move to widen the range, then press " + keymap.Comment.Key() + " to comment on it")
		}
		v.Select(r.selecting)
	case keymap.Unfold:
		if err := v.Unfold(); err != nil {
			r.Env.Fail(err)
		}
	case keymap.Search:
		r.Env.Ask("Search both versions", "Find:", "", "search", func(text string) tea.Cmd {
			r.query = text
			return r.search(v, false)
		})
	case keymap.NextMatch, keymap.PrevMatch:
		r.search(v, action == keymap.PrevMatch)
	case keymap.GoTo:
		r.Env.Ask("Go to an address, such as L12, C7, Q3!C7 or slide:3", "Go to:", "", "go", func(text string) tea.Cmd { return r.goTo(v, text) })
	case keymap.Enter:
		detailer, cuts := v.(view.Detailer)
		if !cuts {
			return nil, false
		}
		r.Env.Show("All of "+v.Cursor().Locator, func(width int) []styled.Line {
			if lines := detailer.Detail(width); len(lines) > 0 {
				return lines
			}
			return []styled.Line{Muted("There is nothing here.")}
		})
	case keymap.Precedents, keymap.Dependents:
		r.trace(v, action == keymap.Dependents)
	default:
		return nil, false
	}
	return nil, true
}

func (r *ViewKeys) search(v view.View, backward bool) tea.Cmd {
	switch {
	case v.Search(r.query, backward) && r.query != "":
	case r.query == "":
		return r.Env.Say("Press " + keymap.Search.Key() + " to say what to look for")
	case r.SearchElsewhere == nil || !r.SearchElsewhere(r.query, backward):
		return r.Env.Warn("“" + r.query + "” was not found")
	}
	return nil
}

func (r *ViewKeys) goTo(v view.View, address string) tea.Cmd {
	forms := []string{address}
	if _, err := strconv.Atoi(address); err == nil {
		forms = []string{"L" + address, "slide:" + address, "page:" + address, "para:" + address, "cell:" + address, "A" + address}
	}
	for _, locator := range forms {
		if locator == "" || v.GoTo(view.Anchor{Locator: locator}) || v.GoTo(view.Anchor{Locator: locator, Old: true}) {
			r.selecting = false
			return nil
		}
	}
	return r.Env.Warn("This file has no place “" + address + "”")
}

func (r *ViewKeys) trace(v view.View, dependents bool) tea.Cmd {
	tracer, traces := v.(view.Tracer)
	if !traces {
		return r.Env.Say("Only the cells of a workbook are worked out from one another")
	}
	place := v.Cursor().Locator
	title, none := "What "+place+" is worked out from", "No other cell goes into "+place
	if dependents {
		title, none = "What "+place+" feeds", "No formula uses "+place
	}
	links := tracer.Trace(dependents)
	if len(links) == 0 {
		return r.Env.Say(none)
	}
	labels := make([]styled.Line, len(links))
	for i, link := range links {
		labels[i] = link.Label
	}
	return r.Env.Pick(title, "go", labels, func(choice int) tea.Cmd {
		if !v.GoTo(links[choice].Anchor) {
			return r.Env.Say("That place is not in this file")
		}
		return nil
	})
}

// DropRange ends a range, if one is being made. v may be nil.
func (r *ViewKeys) DropRange(v view.View) {
	if r.selecting && v != nil {
		v.Select(false)
	}
	r.selecting = false
}

// Cancel ends a range or else a search, and reports whether there was either. v may be nil.
func (r *ViewKeys) Cancel(v view.View) bool {
	switch {
	case r.selecting:
		r.DropRange(v)
	case r.query != "" && v != nil:
		r.query = ""
		v.Search("", false)
	default:
		return false
	}
	return true
}

// PassMouse passes the mouse to a view.
func PassMouse(v view.View, m Mouse) {
	const wheelRows = 3
	motion, wheel := MotionOf(m.Wheel)
	if !wheel {
		v.Click(m.X, m.Y)
		return
	}
	for range wheelRows {
		v.Move(motion)
	}
}

// MotionOf returns the move of a view's cursor that an action asks for.
func MotionOf(action keymap.Action) (view.Motion, bool) {
	motion, ok := map[keymap.Action]view.Motion{
		keymap.Up: view.Up, keymap.Down: view.Down, keymap.Left: view.Left, keymap.Right: view.Right,
		keymap.HalfPageUp: view.HalfPageUp, keymap.HalfPageDown: view.HalfPageDown, keymap.Top: view.Top, keymap.Bottom: view.Bottom,
		keymap.PrevChange: view.PrevChange, keymap.NextChange: view.NextChange,
		keymap.PrevSection: view.PrevSection, keymap.NextSection: view.NextSection,
	}[action]
	return motion, ok
}
