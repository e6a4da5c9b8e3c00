package files

import (
	"fmt"
	"slices"

	"docket/core/edit"
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// A page shows one version of a file, above the list of its versions.
type page struct {
	env  *kit.Env
	path string
	// outside is the change made to it outside Docket that is not marked as seen, if there is one.
	outside stored.FileChange
	loader  kit.Loader[edit.FileHistory]
	history edit.FileHistory
	problem error

	versions   kit.List
	inVersions bool
	// changes shows how the version differs from the one before, in place of its content.
	changes bool
	view    view.View
	// asked is what the view shows, or will once it has loaded.
	asked    stored.FileChange
	viewKeys kit.ViewKeys

	head              []styled.Line
	width, viewHeight int
}

func newPage(env *kit.Env, path string, outside stored.FileChange) *page {
	p := &page{env: env, path: path, outside: outside, viewKeys: kit.ViewKeys{Env: env}}
	p.loader.Request = func() func() (edit.FileHistory, error) {
		return func() (edit.FileHistory, error) {
			if p.removed() {
				return edit.FileHistory{}, nil
			}
			return env.Desk.Edits.FileHistory(path)
		}
	}
	p.loader.Take = func(history edit.FileHistory, err error) tea.Cmd {
		if err != nil {
			p.problem = err
			return nil
		}
		if len(p.history.Versions) == 0 && len(history.Versions) > 1 {
			// It opens on what was changed, if the version before is there to compare with.
			p.changes = history.Versions[1].Hash == outside.Before && history.Versions[1].Kept
		}
		following := p.versions.Index() == 0
		entries := make([]kit.Entry, len(history.Versions))
		for i, v := range history.Versions {
			entries[i] = kit.Entry{Key: string(v.Hash), Height: 1, Draw: func(int) []styled.Line { return []styled.Line{p.versionLine(v)} }}
		}
		if p.history = history; following {
			p.versions = kit.List{}
		}
		p.versions.Set(entries)
		return nil
	}
	return p
}

func (p *page) removed() bool { return p.outside.Path != "" && p.outside.After == "" }

func (p *page) versionLine(v edit.FileVersion) styled.Line {
	line := kit.Muted(fmt.Sprintf("%s  %4s  ", v.Hash.Short(), kit.Age(p.env.Desk.Now(), v.At)))
	if v.Current {
		line = line.Add("current  ", themes.Good.Style())
	}
	switch {
	case v.Edit != "":
		return line.Add(v.Edit, themes.Accent.Bold()).Add(fmt.Sprintf(" by %s, approved by %s: %s", v.Agent, v.Reviewer, kit.OneLine(v.Summary)), themes.Style{})
	case v.Hash == p.history.Versions[len(p.history.Versions)-1].Hash && v.Hash != p.outside.After:
		return line.Add("as Docket first saw it", themes.Style{})
	}
	return line.Add("changed outside Docket", themes.Changed.Style())
}

func (p *page) layout(width, height int) tea.Cmd {
	p.width, p.head = width, nil
	if p.outside.Path != "" {
		p.head = outsideLine(p.outside).Wrap(width)
	}
	for _, item := range p.history.Impact.Edits {
		for _, sentence := range item.Consequences() {
			p.head = append(p.head, kit.Marked(" !", themes.Warning, fmt.Sprintf("%s (%s): %s", item.ID, item.Status.Words(), sentence)).Wrap(width)...)
		}
	}
	if p.history.Withheld != "" {
		p.head = append(p.head, kit.Marked(" ?", themes.Changed, "Kept from agents: "+p.history.Withheld))
	}
	p.head = kit.LimitRows(p.head, max(1, height/4), width, "…")
	rows := max(1, min(p.versions.Rows(), height/4))
	p.versions.Layout(rows)
	if p.viewHeight = max(1, height-len(p.head)-rows-2); p.view != nil {
		p.view.Layout(width, p.viewHeight, p.env.ViewOptions())
	}
	return p.load()
}

func (p *page) load() tea.Cmd {
	at := p.versions.Index()
	if len(p.history.Versions) == 0 {
		return nil
	}
	wanted := stored.FileChange{Path: p.path, After: p.history.Versions[at].Hash}
	if p.changes && at+1 < len(p.history.Versions) {
		wanted.Before = p.history.Versions[at+1].Hash
	}
	if wanted == p.asked {
		return nil
	}
	p.viewKeys.DropRange(p.view)
	p.asked, p.view, p.problem = wanted, nil, nil
	desk := p.env.Desk
	return kit.Do(p.env, func() (view.View, error) {
		if wanted.Before != "" {
			diff, err := desk.Files.Compare(wanted)
			if err != nil {
				return nil, err
			}
			return diffview.New(diff.Diff, string(wanted.Before), string(wanted.After)), nil
		}
		file, err := desk.Files.Source(wanted.Path, wanted.After)
		if err != nil {
			return nil, err
		}
		return diffview.NewSource(file, string(wanted.After)), nil
	}, func(v view.View, err error) tea.Cmd {
		if wanted == p.asked {
			p.view, p.problem = v, err
		}
		return nil
	})
}

func (p *page) render(focused bool) []kit.Row {
	var body []kit.Row
	switch {
	case p.problem != nil:
		body = kit.Banner(kit.ErrorText(p.problem), p.width)
	case p.removed():
	case p.view == nil:
		body = kit.Rows(kit.Muted(" " + p.env.Spinner() + " Opening…"))
	default:
		body = kit.Rows(p.view.Render(focused && !p.inVersions)...)
	}
	body = append(body, make([]kit.Row, p.viewHeight)...)[:p.viewHeight]
	title := styled.Join(kit.PaneTitle(p.path, focused && !p.inVersions), kit.Muted("  "+p.asked.Hashes()))
	return slices.Concat([]kit.Row{{Line: kit.Pad(title)}}, kit.Rows(p.head...), body,
		[]kit.Row{kit.Rule(kit.PaneTitle(fmt.Sprint("Versions ", len(p.history.Versions)), focused && p.inVersions), styled.Line{}, p.width)},
		p.versions.Render(p.width, kit.CursorIf(focused && p.inVersions)))
}

func (p *page) act(action keymap.Action) (tea.Cmd, bool) {
	switch {
	case action == keymap.NextPane && !p.inVersions, p.inVersions && slices.Contains([]keymap.Action{keymap.PrevPane, keymap.Back, keymap.Enter}, action):
		p.inVersions = !p.inVersions
		return nil, true
	case action == keymap.NextPane, action == keymap.PrevPane:
		p.inVersions = false
		return nil, false
	case action == keymap.Since && p.versions.Index()+1 >= len(p.history.Versions) && !p.changes:
		return p.env.Say("Docket knows of no earlier version"), true
	case action == keymap.Since:
		p.changes = !p.changes
		return nil, true
	case action == keymap.Back:
		return nil, p.viewKeys.Cancel(p.view)
	case p.inVersions:
		if isMove, moved := p.versions.Move(action); moved {
			return nil, true
		} else if isMove {
			return p.env.Say(kit.EdgeMessage(action)), true
		}
	}
	switch {
	case p.view == nil:
		return nil, false
	case action == keymap.Open && p.asked.After != "":
		return p.env.OpenOutside(kit.Source{Label: "as shown", Path: p.path, Hash: p.asked.After}), true
	case action == keymap.Copy && p.view.Cursor().Old && p.asked.Before != "":
		return p.env.Copy(place.Cite(p.path, p.asked.Before, p.view.Cursor().Locator)), true
	case action == keymap.Copy:
		return p.env.Copy(place.Cite(p.path, p.asked.After, p.view.Cursor().Locator)), true
	}
	return p.viewKeys.Act(p.view, action)
}

func (p *page) mouse(m kit.Mouse) {
	m = m.From(0, 1+len(p.head))
	if below := m.Y >= p.viewHeight; below {
		p.inVersions = p.versions.Mouse(m.From(0, p.viewHeight+1)) || p.inVersions
	} else if m.Y >= 0 && p.view != nil {
		p.inVersions = false
		kit.PassMouse(p.view, m)
	}
}

func (p *page) hints() []kit.Hint {
	hints := []kit.Hint{kit.HintAs(map[bool]string{false: "versions", true: "files"}[p.inVersions], keymap.NextPane)}
	if p.changes {
		hints = append(hints, kit.HintAs("content", keymap.Since))
	} else if p.versions.Index()+1 < len(p.history.Versions) {
		hints = append(hints, kit.HintAs("what changed", keymap.Since))
	}
	return append(hints, kit.HintOf(keymap.Back), kit.HintOf(keymap.Down, keymap.Up), kit.HintOf(keymap.Search), kit.HintOf(keymap.Copy), kit.HintOf(keymap.Open))
}
