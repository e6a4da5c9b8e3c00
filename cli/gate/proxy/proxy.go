// Package proxy puts the gate in front of an MCP server that speaks on standard input
// and output. It passes on the very bytes of every message, but for a tool call that
// the gate stops, or a line whose meaning is unclear.
package proxy

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"docket/cli/lines"
	"docket/core"
)

// A Proxy is the gate for one connection.
type Proxy struct {
	Desk *core.Desk
	// Hold is how long a call that asks for a person waits for the verdict.
	Hold time.Duration
	// Timeout is how long a call may go with no answer and no progress; 0 is for ever.
	Timeout time.Duration
	// TrustHints takes a tool that the policy does not name for a read, if its server says so.
	TrustHints bool
	// Command spells a docket command for the agent.
	Command func(args ...string) string
	// Logf reports to whoever reads the server's standard error.
	Logf func(format string, args ...any)
}

// A session is one client's exchange with one server.
type session struct {
	Proxy
	// ctx ends when the server does.
	ctx context.Context
	// name keeps the ids of its calls apart from other sessions' in the same task.
	name string
	// toServer keeps the client's messages in order, and the reading of them apart from a server that does not read.
	toServer chan []byte
	// inputClosed is closed once the client's input has ended.
	inputClosed chan struct{}
	// checking counts the calls that have yet to be sent or refused, and working those not yet done with.
	checking, working sync.WaitGroup

	outMu sync.Mutex
	out   io.Writer

	mu sync.Mutex
	// requests has the client's that await a reply, by id.
	requests map[string]*request
	// last is closed once the latest call has been sent or refused, or waits for a person.
	last  chan struct{}
	count int
	// readOnly has the tools that the server lists as such.
	readOnly map[string]bool
	// paused has the grants of the calls whose tools asked for more input.
	paused map[string]string
	// ended says how the server did, once it has.
	ended string
}

type request struct {
	id     json.RawMessage
	method string
	call   *call
}

func (p Proxy) newSession(ctx context.Context, out io.Writer) *session {
	s := &session{
		Proxy: p, ctx: ctx, out: out, name: rand.Text()[:12], toServer: make(chan []byte, 1024), inputClosed: make(chan struct{}),
		requests: map[string]*request{}, last: make(chan struct{}), readOnly: map[string]bool{}, paused: map[string]string{},
	}
	close(s.last)
	return s
}

func (s *session) reply(line []byte) {
	s.outMu.Lock()
	defer s.outMu.Unlock()
	_, _ = s.out.Write(line) // A client that has gone also closes the input.
}

func (s *session) send(line []byte) {
	select {
	case s.toServer <- line:
	case <-s.ctx.Done():
	}
}

// readClient takes the client's messages until its input ends. It never waits for a call.
func (s *session) readClient(in io.Reader) {
	defer close(s.inputClosed)
	for reader := bufio.NewReaderSize(in, 64<<10); ; {
		line, tooLong, err := lines.Read(reader, maxLine)
		if tooLong {
			s.reply(errorReply(nil, codeRequest, "the message is over the limit of 64 MiB"))
		} else if len(bytes.TrimSpace(line)) > 0 {
			s.fromClient(terminated(line))
		}
		if err != nil {
			return
		}
	}
}

func terminated(line []byte) []byte {
	if bytes.HasSuffix(line, []byte("\n")) {
		return line
	}
	return append(line, '\n')
}

func (s *session) fromClient(line []byte) {
	message, code, err := parseLine(bytes.Trim(line, " \t\r\n"))
	if err != nil {
		if message["method"] == nil {
			delete(message, "id") // It may be one of the server's ids.
		}
		s.reply(errorReply(message["id"], code, err.Error()))
		return
	}
	r := &request{id: message["id"], method: message.text("method")}
	switch {
	case r.method == methodCall && idKey(r.id) == "":
		s.reply(errorReply(nil, codeRequest, "a tool call needs an id, so this one was not run"))
		return
	case r.method == methodCall:
		if r.call, err = newCall(message, line); err != nil {
			s.reply(errorReply(r.id, codeParams, "the call's params are unclear: "+err.Error()))
			return
		}
	case r.method == "notifications/cancelled" && s.cancel(message.object("params")["requestId"], line):
		return
	}
	if r.method != "" && idKey(r.id) != "" {
		if refusal := s.admit(r); refusal != nil {
			s.reply(refusal)
			return
		}
	}
	if r.call == nil {
		s.send(line)
	}
}

// admit notes a request, and starts the work on a call. It returns the reply to one that cannot go on.
func (s *session) admit(r *request) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch key := idKey(r.id); {
	case s.ended != "":
		return errorReply(r.id, codeInternal, s.ended)
	case s.requests[key] != nil && (r.call != nil || s.requests[key].call != nil):
		// One's reply could be taken for the other's.
		return errorReply(r.id, codeRequest, "the id "+key+" is that of a request which has had no reply")
	default:
		s.requests[key] = r
	}
	if c := r.call; c != nil {
		s.count++
		c.attempt, c.listedReadOnly = fmt.Sprintf("%s-%d", s.name, s.count), s.readOnly[c.tool]
		c.previous, s.last = s.last, c.queued
		c.ctx, c.stop = context.WithCancel(s.ctx)
		s.checking.Add(1)
		s.working.Go(func() { s.gate(c) })
	}
	return nil
}

// cancel ends the work on a call. It reports false if the id is not a call's.
func (s *session) cancel(id json.RawMessage, notification []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.requests[idKey(id)]
	if r == nil || r.call == nil {
		delete(s.requests, idKey(id))
		return false
	}
	r.call.cancelled = notification
	r.call.stop()
	return true
}

// readServer passes on the server's messages until its output ends.
func (s *session) readServer(in io.Reader) {
	for reader := bufio.NewReaderSize(in, 64<<10); ; {
		line, err := reader.ReadBytes('\n')
		if len(line) > 0 && s.fromServer(line) {
			s.reply(terminated(line))
		}
		if err != nil {
			return
		}
	}
}

// fromServer learns from a message, and reports whether the client is to have it.
func (s *session) fromServer(line []byte) bool {
	var message object
	if json.Unmarshal(line, &message) != nil {
		return true
	}
	if message["method"] != nil {
		s.notification(message)
		return true
	}
	key := idKey(message["id"])
	s.mu.Lock()
	r := s.requests[key]
	if r == nil || r.call != nil && !r.call.sent {
		s.mu.Unlock()
		return true
	}
	delete(s.requests, key)
	s.mu.Unlock()
	if r.call != nil {
		return s.answered(r.call, message)
	}
	if r.method == "tools/list" && s.TrustHints {
		s.listed(message["result"])
	}
	return true
}

func (s *session) notification(message object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch message.text("method") {
	case "notifications/tools/list_changed":
		clear(s.readOnly)
	case "notifications/progress":
		token := idKey(message.object("params")["progressToken"])
		for _, r := range s.requests {
			if r.call != nil && token != "" && r.call.token == token {
				select {
				case r.call.progress <- struct{}{}:
				default:
				}
			}
		}
	}
}

func (s *session) listed(result []byte) {
	var list struct {
		Tools []struct {
			Name        string `json:"name"`
			Annotations struct {
				ReadOnly bool `json:"readOnlyHint"`
			} `json:"annotations"`
		} `json:"tools"`
	}
	_ = json.Unmarshal(result, &list) // A tool that cannot be made out is a write.
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, tool := range list.Tools {
		s.readOnly[tool.Name] = tool.Annotations.ReadOnly
	}
}
