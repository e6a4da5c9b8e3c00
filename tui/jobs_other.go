//go:build !unix

package tui

import (
	"os"

	tea "github.com/charmbracelet/bubbletea"
)

// Windows has no jobs to stop and resume.
type jobControl struct{}

func jobSignals() []os.Signal { return nil }

func (jobControl) message(os.Signal, bool) (tea.Msg, bool) { return nil, false }

func canSuspend() bool { return false }
