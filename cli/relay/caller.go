package relay

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"docket/cli/gate/proxy"
	"docket/core"
	"docket/core/box/wire"
)

// A Caller is a docket process in a box.
type Caller struct {
	Request      Request
	In, Out, Err *os.File
	// Start starts the server of `gate proxy`.
	Start func(words []string) (*proxy.Server, error)
}

// Call has a run carry out the command, and returns its exit code.
func (c Caller) Call(run core.Run) (int, error) {
	socket, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: run.Socket, Net: "unix"})
	if err != nil {
		return 0, fmt.Errorf("the `docket run` that made this copy cannot be reached: %w", err)
	}
	defer socket.Close()
	conn := &wire.Conn[message]{UnixConn: socket}
	if _, err = socket.Write([]byte(run.Token)); err == nil {
		err = conn.Send(message{Verb: verbRun, Request: c.Request}, c.In, c.Out, c.Err)
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, ending...)
	defer close(signals)
	defer signal.Stop(signals)
	var last atomic.Int32
	go func() {
		for got := range signals {
			number, _ := got.(syscall.Signal)
			last.Store(int32(number))
			_ = conn.Send(message{Verb: verbSignal, Number: int(number)})
		}
	}()
	var server *proxy.Server
	for err == nil {
		var m message
		switch m, _, err = conn.Receive(); m.Verb {
		case verbExit:
			return m.Number, nil
		case verbOpen:
			go answerOpen(conn, m) // A pipe may keep it waiting.
		case verbStart:
			server, err = c.answerStart(conn, m)
		case verbSignal:
			_ = server.Signal(syscall.Signal(m.Number))
		}
	}
	if number := int(last.Load()); number != 0 {
		return 128 + number, nil
	}
	return 0, errors.New("the `docket run` that made this copy did not finish the command")
}

func answerOpen(conn *wire.Conn[message], m message) {
	file, err := os.OpenFile(m.Words[0], m.Number, 0o666)
	if err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		_ = conn.Send(message{Verb: verbDone, Errno: errno})
		return
	}
	defer file.Close()
	_ = conn.Send(message{Verb: verbDone}, file)
}

func (c Caller) answerStart(conn *wire.Conn[message], m message) (*proxy.Server, error) {
	server, err := c.Start(m.Words)
	if err != nil {
		return nil, conn.Send(message{Verb: verbDone, Text: err.Error()})
	}
	defer server.In.Close()
	defer server.Out.Close()
	err = conn.Send(message{Verb: verbDone}, server.In, server.Out)
	go func() {
		status, how := server.Wait()
		_ = conn.Send(message{Verb: verbEnded, Number: status, Text: how})
	}()
	return server, err
}
