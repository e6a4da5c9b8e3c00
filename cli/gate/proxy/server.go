package proxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// shutdownGrace is how long a server has to end by itself, and then again once it is asked to.
const shutdownGrace = 2 * time.Second

// A Server is a process that has been started.
type Server struct {
	// In is its input, and Out its output.
	In, Out *os.File
	Signal  func(os.Signal) error
	// Wait returns its exit status once it has ended, and that in words.
	Wait func() (status int, how string)
}

// Start starts a server. With pipes of its own, its last output can be read after it has ended.
func Start(command *exec.Cmd) (*Server, error) {
	input, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer input.Close()
	out, output, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	defer output.Close()
	command.Stdin, command.Stdout, command.WaitDelay = input, output, shutdownGrace
	if err := command.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("the server could not be started: %w", err), in.Close(), out.Close())
	}
	return &Server{In: in, Out: out, Signal: command.Process.Signal, Wait: func() (int, string) {
		_ = command.Wait()
		state := command.ProcessState
		if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			return 128 + int(status.Signal()), state.String()
		}
		return state.ExitCode(), state.String()
	}}, nil
}

// Run stands between a server and a client until the server ends. The server is ended once the
// client's input has, and its calls are answered; or at a signal. Run returns the server's exit status.
func (p Proxy) Run(ctx context.Context, server *Server, in io.Reader, out io.Writer, signals <-chan os.Signal) int {
	defer server.In.Close()
	defer server.Out.Close()
	var status int
	var how string
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	s := p.newSession(ctx, out)
	exited, outputEnded, finished := inBackground(func() { status, how = server.Wait() }), inBackground(func() { s.readServer(server.Out) }), inBackground(func() {
		s.readClient(in)
		s.checking.Wait()
		// Some servers drop the work in hand when their input ends.
		waitFor(5*shutdownGrace, inBackground(s.working.Wait))
		s.send(nil)
	})
	go s.writeServer(server.In)

	var stopped bool
	select {
	case <-exited:
	case <-outputEnded:
		stopped = shutDown(server, exited, signals)
	case <-finished:
		stopped = shutDown(server, exited, signals)
	case got := <-signals:
		kill(server, got, exited)
	}
	// A process that the server left behind may keep its output open.
	waitFor(shutdownGrace, outputEnded)
	s.end(fmt.Sprintf("the server has ended (%s)", how))
	cancel()
	s.working.Wait()
	select {
	case <-s.inputClosed:
		if stopped {
			return 0
		}
	default:
		p.Logf("%s", s.ended)
	}
	return status
}

func inBackground(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}

func waitFor(limit time.Duration, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

// shutDown gives a server time to end by itself, and reports whether it had to be made to.
func shutDown(server *Server, exited <-chan struct{}, signals <-chan os.Signal) bool {
	select {
	case <-exited:
		return false
	case got := <-signals:
		kill(server, got, exited)
	case <-time.After(shutdownGrace):
		kill(server, syscall.SIGTERM, exited)
	}
	return true
}

func kill(server *Server, signal os.Signal, exited <-chan struct{}) {
	if server.Signal(signal) != nil || !waitFor(shutdownGrace, exited) {
		_ = server.Signal(os.Kill)
		<-exited
	}
}

// writeServer passes on what is sent, and closes the server's input at a nil line.
func (s *session) writeServer(stdin io.WriteCloser) {
	for {
		select {
		case line := <-s.toServer:
			if line == nil {
				_ = stdin.Close()
			} else {
				_, _ = stdin.Write(line) // Run learns of a server that has gone.
			}
		case <-s.ctx.Done():
			return
		}
	}
}

// end answers the requests that the server has left open, but for calls, which answer for themselves.
func (s *session) end(why string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ended = why
	for key, r := range s.requests {
		if r.call == nil {
			delete(s.requests, key)
			s.reply(errorReply(r.id, codeInternal, why))
		}
	}
}
