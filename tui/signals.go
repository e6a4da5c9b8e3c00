package tui

import (
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// heedSignals turns signals into messages, until the function that it returns is called.
func (p *program) heedSignals(runner *tea.Program) (stop func()) {
	signals, done := make(chan os.Signal, 8), make(chan struct{})
	signal.Notify(signals, append(jobSignals(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)...)
	go func() {
		for {
			select {
			case <-done:
				return
			case s := <-signals:
				lent := p.lent.Load()
				if msg, known := jobMessage(s, lent); known {
					if msg != nil {
						go runner.Send(msg)
					}
				} else if !lent || s == syscall.SIGTERM || s == syscall.SIGHUP { // Ctrl+c is for the program that has the terminal.
					go runner.Send(endMsg{})
					go p.endIfStuck(done)
				}
			}
		}
	}()
	return func() {
		signal.Stop(signals)
		close(done)
	}
}

// endIfStuck ends the process if the screen is too busy to end by itself. The store
// survives that as it does a crash.
func (p *program) endIfStuck(done <-chan struct{}) {
	const patience = 5 * time.Second
	select {
	case <-done:
	case <-time.After(patience):
		time.AfterFunc(time.Second, func() { os.Exit(1) }) // It may be the terminal that is stuck.
		p.console.leave()
		os.Exit(1)
	}
}

// A suspension is a wait in the shell's list of stopped jobs, run as another program would be.
type suspension struct{}

func (suspension) Run() error          { return suspend() }
func (suspension) SetStdin(io.Reader)  {}
func (suspension) SetStdout(io.Writer) {}
func (suspension) SetStderr(io.Writer) {}
