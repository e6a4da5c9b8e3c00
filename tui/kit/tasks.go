package kit

import (
	"fmt"
	"time"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
)

// A Done is the message that slow work ends with. It carries the rest of the job,
// bound to the pane that began it, so a late answer cannot land on another item.
type Done func() tea.Cmd

// After calls then once some time has passed.
func After(wait time.Duration, then Done) tea.Cmd {
	return tea.Tick(wait, func(time.Time) tea.Msg { return then })
}

// tasks counts the slow work in hand.
type tasks struct {
	running  int
	spinner  spinner.Model
	spinning bool
	// lastWrite is closed when the latest write has ended.
	lastWrite chan struct{}
}

// Do runs work in the background, and then passes its result to then. work must
// not touch a pane.
func Do[T any](e *Env, work func() (T, error), then func(T, error) tea.Cmd) tea.Cmd {
	e.running++
	return tea.Batch(e.spin(), runInBackground(work, func(value T, err error) tea.Cmd {
		e.running--
		return then(value, err)
	}))
}

// runInBackground is Do with no spinner.
func runInBackground[T any](work func() (T, error), then func(T, error) tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		value, err := withRecover(work)
		return Done(func() tea.Cmd { return then(value, err) })
	}
}

// PanicPrefix opens the error that stands for a panic in slow work.
const PanicPrefix = "this met a fault in Docket"

// withRecover lets a panic cost one piece of work, and not the screen.
func withRecover[T any](work func() (T, error)) (value T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: %v", PanicPrefix, cause)
		}
	}()
	return work()
}

// Save is Do for work that writes. Writes happen in the order they were asked
// for, and Flush waits for them.
func Save[T any](e *Env, work func() (T, error), then func(T, error) tea.Cmd) tea.Cmd {
	before, done := e.lastWrite, make(chan struct{})
	e.lastWrite = done
	var value T
	var err error
	go func() {
		defer close(done)
		if before != nil {
			<-before
		}
		value, err = withRecover(work)
	}()
	return Do(e, func() (T, error) {
		<-done
		return value, err
	}, then)
}

// Flush waits for the writes that were asked for.
func (t *tasks) Flush() {
	if t.lastWrite != nil {
		<-t.lastWrite
	}
}

// spin starts the spinner, unless it is turning.
func (t *tasks) spin() tea.Cmd {
	if t.spinning {
		return nil
	}
	t.spinner, t.spinning = spinner.New(), true
	return t.spinner.Tick
}

// TurnSpinner takes the spinner's message. With no work in hand it stops, and costs nothing.
func (t *tasks) TurnSpinner(tick spinner.TickMsg) (next tea.Cmd) {
	if t.spinning = t.running > 0; t.spinning {
		t.spinner, next = t.spinner.Update(tick)
	}
	return next
}

// Spinner is the mark of work in hand.
func (t *tasks) Spinner() string {
	if !t.spinning {
		return " "
	}
	return t.spinner.View()
}

// A Loader keeps one answer of core up to date, with one request out at a time.
type Loader[T any] struct {
	// Request returns the work to do, with copies of what it needs.
	Request func() func() (T, error)
	Take    func(T, error) tea.Cmd

	inFlight, again, outdated bool
}

// Reload asks again, as soon as the request that is out has come back.
func (l *Loader[T]) Reload() tea.Cmd {
	if l.inFlight {
		l.again = true
		return nil
	}
	l.inFlight, l.again, l.outdated = true, false, false
	return runInBackground(l.Request(), func(value T, err error) tea.Cmd {
		var taken tea.Cmd
		if l.inFlight = false; !l.outdated {
			taken = l.Take(value, err)
		}
		if l.again {
			return tea.Batch(taken, l.Reload())
		}
		return taken
	})
}

// Restart is Reload, but drops the answer that is on its way: it is known to be out of date.
func (l *Loader[T]) Restart() tea.Cmd {
	l.outdated = l.inFlight
	return l.Reload()
}
