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

// grace is how long a server has to end by itself, and then again once it is asked to.
const grace = 2 * time.Second

// Run starts a server, and stands between it and a client until the server ends. The
// server is ended once the client's input has, and its calls are answered; or at a
// signal. Run returns the server's exit status.
func (p Proxy) Run(ctx context.Context, server *exec.Cmd, in io.Reader, out io.Writer, signals <-chan os.Signal) (int, error) {
	stdin, err := server.StdinPipe()
	if err != nil {
		return 0, err
	}
	// With a pipe of its own, the server's last words can be read after it has ended.
	stdout, end, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer stdout.Close()
	server.Stdout, server.WaitDelay = end, grace
	if err := errors.Join(server.Start(), end.Close()); err != nil {
		return 0, fmt.Errorf("the server could not be started: %w", err)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	s := p.newSession(ctx, out)
	exited, drained, finished := spawn(func() { _ = server.Wait() }), spawn(func() { s.readServer(stdout) }), spawn(func() {
		s.readClient(in)
		s.checking.Wait()
		// Some servers drop the work in hand when their input ends.
		within(5*grace, spawn(s.working.Wait))
		s.send(nil)
	})
	go s.writeServer(stdin)

	var stopped bool
	select {
	case <-exited:
	case <-drained:
		stopped = shutDown(server.Process, exited, signals)
	case <-finished:
		stopped = shutDown(server.Process, exited, signals)
	case got := <-signals:
		kill(server.Process, got, exited)
	}
	// A process that the server left behind may keep its output open.
	within(grace, drained)
	s.end(fmt.Sprintf("the server has ended (%s)", server.ProcessState))
	cancel()
	s.working.Wait()
	select {
	case <-s.hungUp:
		if stopped {
			return 0, nil
		}
	default:
		p.Logf("%s", s.ended)
	}
	if status, ok := server.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return server.ProcessState.ExitCode(), nil
}

func spawn(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}

func within(limit time.Duration, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

// shutDown gives a server time to end by itself, and reports whether it had to be made to.
func shutDown(server *os.Process, exited <-chan struct{}, signals <-chan os.Signal) bool {
	select {
	case <-exited:
		return false
	case got := <-signals:
		kill(server, got, exited)
	case <-time.After(grace):
		kill(server, syscall.SIGTERM, exited)
	}
	return true
}

func kill(server *os.Process, signal os.Signal, exited <-chan struct{}) {
	if server.Signal(signal) != nil || !within(grace, exited) {
		_ = server.Kill()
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
