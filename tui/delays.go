package tui

import (
	"docket/diffview/styled"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// explainDelays shows why a file is slow to open, for as long as it is.
func (m *model) explainDelays() tea.Cmd { return m.nextDelay(m.options.SlowNotices, "") }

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
