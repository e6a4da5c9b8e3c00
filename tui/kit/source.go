package kit

import (
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/themes"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

// A Source is a place in one version of a file.
type Source struct {
	// Label says which version it is, as in "as it was read".
	Label   string
	Path    string
	Hash    stored.Hash
	Locator string
	// Note stands above the file, and says what to look for in it.
	Note styled.Line
}

// sourceDialog shows whole files, each open at a place, one at a time.
type sourceDialog struct {
	env           *Env
	sides         []*sourceSide
	at            int
	viewKeys      ViewKeys
	width, height int
}

type sourceSide struct {
	Source
	view   view.View
	err    error
	placed bool
}

// OpenSource shows the first source, with the others a key away.
func (e *Env) OpenSource(sources ...Source) tea.Cmd {
	d := &sourceDialog{env: e, viewKeys: ViewKeys{Env: e}}
	var loads []tea.Cmd
	for _, source := range sources {
		side := &sourceSide{Source: source}
		d.sides = append(d.sides, side)
		loads = append(loads, Do(e, func() (view.View, error) {
			file, err := e.Desk.Files.Source(source.Path, source.Hash)
			if err != nil {
				return nil, err
			}
			return diffview.NewSource(file, string(source.Hash)), nil
		}, func(v view.View, err error) tea.Cmd {
			side.view, side.err = v, err
			return nil
		}))
	}
	e.Open(d)
	return tea.Batch(loads...)
}

// sourceFrameRows is the rows of the dialog that are not the file.
const sourceFrameRows = 4

func (d *sourceDialog) note() []styled.Line {
	const most = 3
	if note := d.sides[d.at].Note; note.Width() > 0 {
		lines := note.Wrap(max(1, d.width-4))
		return Indent(styled.Plain(" "), lines[:min(most, len(lines))])
	}
	return nil
}

func (d *sourceDialog) Layout(width, height int) {
	d.width, d.height = width, height
	side := d.sides[d.at]
	if side.view == nil {
		return
	}
	side.view.Layout(max(1, width-2), max(1, height-sourceFrameRows-len(d.note())), d.env.ViewOptions())
	if !side.placed && side.Locator != "" {
		side.view.GoTo(view.Anchor{Locator: side.Locator})
	}
	side.placed = true
}

func (d *sourceDialog) Render() (string, lipgloss.Position) {
	side := d.sides[d.at]
	var tabs styled.Builder
	// Of many tabs, the first give way, so that the open one is in view.
	first := max(0, d.at+1-max(2, d.width/20))
	for _, other := range d.sides[first:] {
		text := diffview.Sentence(other.Label)
		if other.Note.Width() == 0 {
			text += " @" + other.Hash.Short()
		}
		if other == side {
			tabs.Append(Pad(styled.New("["+text+"]", themes.Text.Bold().On(themes.Bar))))
		} else {
			tabs.Append(Muted("  " + text + " "))
		}
	}
	rows := append(Rows(append(d.note(), tabs.Line())...), Rule(styled.Line{}, styled.Line{}, d.width-2))
	switch {
	case side.err != nil:
		rows = append(rows, Banner(ErrorText(side.err), d.width-2)...)
	case side.view == nil:
		rows = append(rows, Row{Line: Muted(" " + d.env.Spinner() + " Opening…")})
	default:
		rows = append(rows, Rows(side.view.Render(true)...)...)
	}
	return d.env.Box("Source: "+place.Name(side.Path, side.Locator), styled.Line{}, d.width, d.height, rows), lipgloss.Top
}

func (d *sourceDialog) Key(key tea.KeyMsg) tea.Cmd {
	side := d.sides[d.at]
	switch action := ActionOf(key, false); {
	case action == keymap.Back && d.viewKeys.Cancel(side.view):
	case action == keymap.Back, action == keymap.Quit:
		d.env.Close(d)
	case action == keymap.NextPane && len(d.sides) > 1:
		d.at = (d.at + 1) % len(d.sides)
	case action == keymap.PrevPane && len(d.sides) > 1:
		d.at = (d.at + len(d.sides) - 1) % len(d.sides)
	case d.env.Toggle(action):
	case action == keymap.Open:
		return d.env.OpenOutside(side.Source)
	case side.view == nil:
	case action == keymap.Copy:
		return d.env.Copy(place.Cite(side.Path, side.Hash, side.view.Cursor().Locator))
	default:
		if cmd, taken := d.viewKeys.Act(side.view, action); taken {
			return cmd
		}
		d.env.Say("This is a source, and can only be read. " + keymap.Back.Key() + " goes back")
	}
	return nil
}

func (d *sourceDialog) Mouse(m Mouse) tea.Cmd {
	if m = m.From(1, sourceFrameRows-1+len(d.note())); m.Y < 0 && m.Wheel == keymap.None {
		d.at = (d.at + 1) % len(d.sides)
	} else if v := d.sides[d.at].view; v != nil {
		PassMouse(v, m)
	}
	return nil
}

func (d *sourceDialog) Hints() []Hint {
	hints := []Hint{HintOf(keymap.Back)}
	if len(d.sides) > 1 {
		hints = append(hints, HintAs(d.sides[(d.at+1)%len(d.sides)].Label, keymap.NextPane))
	}
	return append(hints, HintOf(keymap.Down, keymap.Up), HintOf(keymap.Search), HintOf(keymap.Copy), HintOf(keymap.Open))
}
