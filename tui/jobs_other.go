//go:build !unix

package tui

import (
	"errors"
	"os"

	tea "github.com/charmbracelet/bubbletea"
)

// Windows has no jobs to stop and resume, and tells of a new size among the keys.

func jobSignals() []os.Signal { return nil }

func jobMessage(os.Signal, bool) (tea.Msg, bool) { return nil, false }

func canSuspend() bool { return false }

func suspend() error { return errors.ErrUnsupported }
