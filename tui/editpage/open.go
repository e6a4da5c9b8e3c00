package editpage

import (
	"cmp"

	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// openOutside offers the versions of what the cursor is on, a source or the file,
// to their own application.
func (p *Page) openOutside() tea.Cmd {
	if ev := p.entry().evidence; p.inEvidence && ev != nil {
		versions := []kit.Source{{Label: "as it was read", Path: ev.Path, Hash: ev.Hash}}
		if ev.Now != nil {
			versions = append(versions, kit.Source{Label: "as it is now", Path: ev.Now.Path, Hash: ev.Now.Hash})
		}
		return p.env.OpenOutside(versions...)
	}
	// In a round, too, these are the versions that an approval is about.
	change := p.subject(p.file())
	var versions []kit.Source
	if change.After != "" {
		versions = append(versions, kit.Source{Label: "after " + p.item.ID, Path: change.Path, Hash: change.After})
	}
	if change.Before != "" && change.Before != change.After {
		versions = append(versions, kit.Source{Label: "before " + p.item.ID, Path: cmp.Or(change.From, change.Path), Hash: change.Before})
	}
	if len(versions) == 0 {
		return p.env.Say("There is no version of this file to open")
	}
	return p.env.OpenOutside(versions...)
}
