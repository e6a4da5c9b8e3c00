//go:build unix

package tui

import (
	"os"
	"os/signal"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"
)

// jobSignals are those by which a shell and a terminal steer a program.
func jobSignals() []os.Signal { return []os.Signal{unix.SIGWINCH, unix.SIGTSTP, unix.SIGCONT} }

// jobMessage returns what one of jobSignals asks of the screen, if anything, and
// reports false for any other signal.
func jobMessage(s os.Signal, lent bool) (tea.Msg, bool) {
	switch {
	case s == unix.SIGWINCH:
		return tea.WindowSizeMsg{}, true
	case s == unix.SIGCONT:
		return redrawMsg{}, true
	case s != unix.SIGTSTP:
		return nil, false
	case !canSuspend():
	case lent:
		_ = unix.Kill(os.Getpid(), unix.SIGSTOP) // The shell waits for all of a job to stop, editor and screen.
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

// suspend stops the whole job, and returns when it is resumed. Go cannot give SIGTSTP
// its default effect back once it has been caught, so this process takes SIGSTOP,
// from jobMessage.
func suspend() error {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, unix.SIGCONT)
	defer signal.Stop(resumed)
	if err := unix.Kill(0, unix.SIGTSTP); err != nil {
		return err
	}
	<-resumed
	return nil
}
