package relay

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
	"syscall"

	"docket/cli/gate/proxy"
	"docket/core"
	"docket/core/box/wire"
)

// A Call is a command from a box, as its worker has it.
type Call struct {
	Request
	Box          core.Box
	In, Out, Err *os.File

	conn *wire.Conn[message]
	// asking is held from a question to its answer.
	asking  sync.Mutex
	answers chan answer
	ended   chan message
}

type answer struct {
	message
	files []*os.File
}

var errGone = errors.New("the command in the box has gone")

// Accept takes the call that this process was started for. briefing is its standard input.
func Accept(briefing io.Reader) (*Call, error) {
	c := &Call{answers: make(chan answer, 1), ended: make(chan message, 1)}
	err := json.NewDecoder(briefing).Decode(&c.Box)
	if err == nil {
		c.conn, err = wire.Adopt[message](os.NewFile(3, "caller"))
	}
	if err != nil {
		return nil, err
	}
	first, streams, err := c.conn.Receive()
	if err != nil || first.Verb != verbRun || len(streams) != 3 {
		return nil, errGone
	}
	c.Request, c.In, c.Out, c.Err = first.Request, streams[0], streams[1], streams[2]
	c.Box.Here, c.Box.OpenFile = string(c.Here), c.openFile
	go c.listen()
	return c, nil
}

// listen takes the caller's signals for this process's own, and ends it if the caller goes.
func (c *Call) listen() {
	self, _ := os.FindProcess(os.Getpid())
	for {
		m, files, err := c.conn.Receive()
		switch got := os.Signal(syscall.Signal(m.Number)); {
		case err != nil:
			close(c.answers)
			close(c.ended)
			_ = self.Signal(syscall.SIGTERM)
			return
		case m.Verb == verbSignal && slices.Contains(ending, got):
			_ = self.Signal(got)
		case m.Verb == verbDone:
			c.answers <- answer{m, files}
		case m.Verb == verbEnded:
			c.ended <- m
		}
	}
}

func (c *Call) ask(question message) answer {
	c.asking.Lock()
	defer c.asking.Unlock()
	if c.conn.Send(question) != nil {
		return answer{}
	}
	return <-c.answers
}

func (c *Call) openFile(path string, flag int) (*os.File, error) {
	switch got := c.ask(message{Verb: verbOpen, Words: []string{path}, Number: flag}); {
	case got.Errno != 0:
		return nil, &fs.PathError{Op: "open", Path: path, Err: got.Errno}
	case len(got.files) == 1:
		return got.files[0], nil
	}
	return nil, errGone
}

// Start has the caller start a server, in the box.
func (c *Call) Start(words []string) (*proxy.Server, error) {
	got := c.ask(message{Verb: verbStart, Words: words})
	if got.Text != "" {
		return nil, errors.New(got.Text)
	} else if len(got.files) != 2 {
		return nil, errGone
	}
	return &proxy.Server{
		In: got.files[0], Out: got.files[1],
		Signal: func(signal os.Signal) error {
			number, _ := signal.(syscall.Signal)
			return c.conn.Send(message{Verb: verbSignal, Number: int(number)})
		},
		Wait: func() (int, string) {
			if m, told := <-c.ended; told {
				return m.Number, m.Text
			}
			return 1, errGone.Error()
		},
	}, nil
}

// Exit gives the caller its exit code.
func (c *Call) Exit(code int) { _ = c.conn.Send(message{Verb: verbExit, Number: code}) }
