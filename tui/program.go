package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime/debug"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/term"
)

// framesPerSecond is also how often an idle screen wakes, so it sets what that costs.
const framesPerSecond = 20

// A program runs a model in Bubble Tea, and adds what that leaves out: a panic is
// reported once the terminal is restored, and the mouse works after a suspension.
type program struct {
	model  tea.Model
	runner *tea.Program
	// released is set while a shell or an editor has the terminal.
	released atomic.Bool
	failure  error

	// frame is the latest view. Keys that come less than a frame's time after inputAt
	// set frameDue, and get one frame between them: the model counts what it
	// renders as seen, so it must not render what would never be drawn.
	frame    string
	inputAt  time.Time
	frameDue bool
}

type (
	// A frameMsg says that a frame is due.
	frameMsg struct{}
	// A continuedMsg says that the process was stopped from outside, so a shell may have reset the terminal.
	continuedMsg struct{}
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

func (t Terminal) run(ctx context.Context, model tea.Model) error {
	p := &program{model: model}
	// Keys that were typed ahead can come before Bubble Tea tells the size.
	p.model, _ = model.Update(t.size())
	p.runner = tea.NewProgram(p, tea.WithContext(ctx), tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithEnvironment(t.Environ),
		tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond), tea.WithFilter(p.filter), tea.WithoutSignalHandler())
	defer p.handleSignals()()
	if _, err := p.runner.Run(); p.failure == nil {
		return err
	}
	return p.failure
}

// size is the terminal's, or the usual one where it does not say, as on a serial line.
func (t Terminal) size() tea.WindowSizeMsg {
	if file, ok := t.Out.(*os.File); ok {
		if width, height, err := term.GetSize(int(file.Fd())); err == nil && width > 0 && height > 0 {
			return tea.WindowSizeMsg{Width: width, Height: height}
		}
	}
	return tea.WindowSizeMsg{Width: 80, Height: 24}
}

// releasesTerminal reports whether a message is that of tea.Suspend, or of tea.Exec,
// whose type has no name outside Bubble Tea.
func releasesTerminal(msg tea.Msg) bool {
	_, suspend := msg.(tea.SuspendMsg)
	return suspend || reflect.TypeOf(msg) == reflect.TypeOf(tea.Exec(nil, nil)())
}

// filter sees each message before Bubble Tea acts on it. Update sees it afterwards.
func (p *program) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	if size, ok := msg.(tea.WindowSizeMsg); ok && (size.Width == 0 || size.Height == 0) {
		return nil
	}
	p.released.Store(releasesTerminal(msg))
	return msg
}

func (p *program) Init() tea.Cmd {
	defer p.quitOnPanic()
	return recovering(p.model.Init())
}

func (p *program) Update(msg tea.Msg) (same tea.Model, cmd tea.Cmd) {
	same = p
	defer p.quitOnPanic()
	if p.released.Swap(false) {
		return p, tea.EnableMouseCellMotion
	}
	var frame tea.Cmd
	switch m := msg.(type) {
	case frameMsg:
		p.frameDue, p.inputAt = false, time.Now()
		return p, nil
	case continuedMsg:
		if p.failure = errors.Join(p.runner.ReleaseTerminal(), p.runner.RestoreTerminal()); p.failure != nil {
			return p, tea.Quit
		}
		return p, tea.EnableMouseCellMotion
	case *Crash:
		p.failure, msg = m, endMsg{}
	case tea.KeyMsg:
		frame = p.paceFrames()
	case tea.MouseMsg:
		if p.frameDue && m.Button == tea.MouseButtonLeft {
			p.model.View() // A view finds what was clicked in the frame that it rendered last.
		}
		frame = p.paceFrames()
	}
	p.model, cmd = p.model.Update(msg)
	return p, tea.Batch(recovering(cmd), frame)
}

// paceFrames puts the next frame off, if input has had one less than a frame's time ago.
func (p *program) paceFrames() tea.Cmd {
	wait := time.Second/framesPerSecond - time.Since(p.inputAt)
	switch {
	case p.frameDue:
	case wait <= 0:
		p.inputAt = time.Now()
	default:
		p.frameDue = true
		return tea.Tick(wait, func(time.Time) tea.Msg { return frameMsg{} })
	}
	return nil
}

func (p *program) View() string {
	defer p.quitOnPanic()
	if !p.frameDue && p.failure == nil {
		p.frame = p.model.View()
	}
	return p.frame
}

// quitOnPanic is deferred. Bubble Tea would print the panic, and not return it.
func (p *program) quitOnPanic() {
	if cause := recover(); cause != nil && p.failure == nil {
		p.failure = crashOf(cause)
		go p.runner.Quit()
	}
}

// recovering turns a panic in a command, which has a goroutine of its own, into a message.
func recovering(cmd tea.Cmd) tea.Cmd {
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
				batch[i] = recovering(batch[i])
			}
		}
		return msg
	}
}
