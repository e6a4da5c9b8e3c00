package tui

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// handleSignals turns signals into messages, until the function that it returns is called.
// Bubble Tea's own handler knows only two of them, and quits without telling the model.
func (p *program) handleSignals() (stop func()) {
	signals, done := make(chan os.Signal, 8), make(chan struct{})
	signal.Notify(signals, append(jobSignals(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)...)
	go func() {
		var job jobControl
		for {
			select {
			case <-done:
				return
			case s := <-signals:
				released := p.released.Load()
				if msg, known := job.message(s, released); known {
					if msg != nil {
						go p.runner.Send(msg)
					}
				} else if !released || s == syscall.SIGTERM || s == syscall.SIGHUP { // Ctrl+c is for the program that has the terminal.
					go p.runner.Send(endMsg{})
					go p.exitIfStuck(done)
				}
			}
		}
	}()
	return func() {
		signal.Stop(signals)
		close(done)
	}
}

// exitIfStuck ends the process if the screen is too busy to end by itself. The store
// survives that as it does a crash.
func (p *program) exitIfStuck(done <-chan struct{}) {
	const timeout = 5 * time.Second
	select {
	case <-done:
	case <-time.After(timeout):
		time.AfterFunc(time.Second, func() { os.Exit(1) }) // It may be the terminal that is stuck.
		_ = p.runner.ReleaseTerminal()
		os.Exit(1)
	}
}
