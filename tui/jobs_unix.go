//go:build unix

package tui

import (
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"
)

// jobControl answers the signals by which a shell stops and resumes a program.
type jobControl struct {
	// suspended is set from when the process stops itself until it is resumed.
	suspended bool
}

func jobSignals() []os.Signal { return []os.Signal{unix.SIGTSTP, unix.SIGCONT} }

// message returns what one of jobSignals asks of the screen, if anything, and
// reports false for any other signal.
func (j *jobControl) message(s os.Signal, released bool) (tea.Msg, bool) {
	switch {
	case s == unix.SIGCONT && (j.suspended || released):
		j.suspended = false
	case s == unix.SIGCONT:
		return continuedMsg{}, true
	case s != unix.SIGTSTP:
		return nil, false
	case !canSuspend():
	case released:
		// Go cannot give SIGTSTP its default effect back once it has been caught.
		j.suspended = true
		_ = unix.Kill(os.Getpid(), unix.SIGSTOP)
	default:
		return tea.SuspendMsg{}, true
	}
	return nil, true
}

// canSuspend reports whether a shell has made this a job of its own, and so can resume it.
func canSuspend() bool {
	session, err := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	return err == nil && session != group
}
