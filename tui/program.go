package tui

import (
	"context"
	"fmt"
	"reflect"
	"runtime/debug"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// frameTime is the least time between two frames.
const frameTime = 12 * time.Millisecond

// A program runs a model on a console. However it ends, and whenever another
// program is run through tea.Exec, the terminal is given back first.
type program struct {
	model   tea.Model
	console *console
	// lent is set while another program has the terminal.
	lent atomic.Bool
	// painted is when the last frame was drawn, and due is set while the next is waited for.
	painted time.Time
	due     bool
	failure error
}

type (
	// A frameMsg says that a frame is due.
	frameMsg struct{}
	// A redrawMsg asks for the terminal to be set up and drawn afresh.
	redrawMsg struct{}
	// An endMsg asks the model to keep what must be kept, and quit.
	endMsg struct{}
)

// A Crash is a panic that closed the screen.
type Crash struct {
	Cause string
	Stack []byte
}

func (c *Crash) Error() string {
	return "the screen met a fault in Docket and closed: " + c.Cause + ". Every verdict that it had confirmed is stored"
}

func crashOf(cause any) *Crash { return &Crash{fmt.Sprint(cause), debug.Stack()} }

func (t Terminal) run(ctx context.Context, model tea.Model) (err error) {
	p := &program{model: model, console: &console{in: t.In, out: t.Out}}
	runner := tea.NewProgram(p, tea.WithContext(ctx), tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithEnvironment(t.Environ),
		tea.WithMouseCellMotion(), tea.WithFilter(p.lend), tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithoutCatchPanics())
	defer p.heedSignals(runner)()
	defer p.console.leave()
	defer func() {
		if cause := recover(); cause != nil {
			err = crashOf(cause)
		}
	}()
	if err := p.console.enter(); err != nil {
		return err
	}
	if _, err := runner.Run(); p.failure == nil {
		return err
	}
	return p.failure
}

// runsAnother reports whether a message is that of tea.Exec, whose type has no name outside Bubble Tea.
func runsAnother(msg tea.Msg) bool {
	return reflect.TypeOf(msg) == reflect.TypeOf(tea.Exec(nil, nil)())
}

// lend sees each message before Bubble Tea acts on it. Update sees it afterwards.
func (p *program) lend(_ tea.Model, msg tea.Msg) tea.Msg {
	if _, suspend := msg.(tea.SuspendMsg); suspend {
		msg = tea.Exec(suspension{}, nil)()
	}
	if runsAnother(msg) {
		p.lent.Store(true)
		p.console.leave()
	}
	return msg
}

func (p *program) Init() tea.Cmd {
	p.model, _ = p.model.Update(p.console.size())
	return guard(tea.Batch(p.model.Init(), p.paint()))
}

func (p *program) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if runsAnother(msg) {
		p.lent.Store(false)
		msg = redrawMsg{}
	}
	switch m := msg.(type) {
	case frameMsg:
		p.due = false
		return p, p.paint()
	case *Crash:
		p.failure = m
		msg = endMsg{}
	case redrawMsg:
		if p.failure = p.console.enter(); p.failure != nil {
			return p, tea.Quit
		}
		msg = p.console.size()
	case tea.MouseMsg:
		if p.due && m.Button == tea.MouseButtonLeft {
			p.model.View() // A view finds what was clicked in the frame that it drew last.
		}
	case tea.WindowSizeMsg:
		p.console.forget()
		msg = p.console.size()
	}
	var cmd tea.Cmd
	p.model, cmd = p.model.Update(msg)
	return p, guard(tea.Batch(cmd, p.paint()))
}

// paint draws a frame now, or as soon as one is due.
func (p *program) paint() tea.Cmd {
	if p.due {
		return nil
	}
	if wait := frameTime - time.Since(p.painted); wait > 0 {
		p.due = true
		return tea.Tick(wait, func(time.Time) tea.Msg { return frameMsg{} })
	}
	p.console.paint(p.model.View())
	p.painted = time.Now()
	return nil
}

// View implements tea.Model. The console draws the frames.
func (p *program) View() string { return "" }

// guard turns a panic in a command, which runs apart from all else, into a message.
func guard(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (msg tea.Msg) {
		defer func() {
			if cause := recover(); cause != nil {
				msg = crashOf(cause)
			}
		}()
		msg = cmd()
		if batch, ok := msg.(tea.BatchMsg); ok {
			for i := range batch {
				batch[i] = guard(batch[i])
			}
		}
		return msg
	}
}
