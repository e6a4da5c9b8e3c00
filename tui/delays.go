package tui

import (
	"docket/core"
	"docket/diffview/styled"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// explainDelays shows why a file is slow to open, for as long as it is.
func (m *model) explainDelays() tea.Cmd {
	notices := make(chan string)
	core.WatchDelays(func(notice string) {
		select {
		case notices <- notice:
		case <-m.ctx.Done():
		}
	})
	return m.nextDelay(notices, "")
}

func (m *model) nextDelay(notices <-chan string, shown string) tea.Cmd {
	return func() tea.Msg {
		select {
		case <-m.ctx.Done():
			return nil
		case notice := <-notices:
			return kit.Done(func() tea.Cmd {
				if notice != "" {
					m.env.Say(notice)
				} else if m.env.Message.String() == shown {
					m.env.Message = styled.Line{}
				}
				return m.nextDelay(notices, notice)
			})
		}
	}
}
