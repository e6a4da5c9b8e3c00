package proxy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"docket/cli/gate/toolcall"
	"docket/core/gate"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
)

// patience is how long a call waits for its turn. Many clients give up after a minute.
const patience = 45 * time.Second

// A call is a client's request to run a tool.
type call struct {
	id, args json.RawMessage
	line     []byte
	tool     string
	// token is that of its progress, and state the requestState of a call that is made again with more input.
	token, state string
	// typed is set if its client wants a resultType, again if it comes with more input,
	// and hinted if its server lists the tool as read-only.
	typed, again, hinted bool
	// attempt is its id in the ledger.
	attempt string

	ctx  context.Context
	stop context.CancelFunc
	// Calls take their turns in the order that they came: each waits for after, and closes placed.
	after, placed chan struct{}
	progress      chan struct{}
	// done is closed once its answer has been observed.
	done chan struct{}

	// The session's lock guards these two. cancelled is the client's notice.
	sent      bool
	cancelled []byte
	// turn is set before it is sent, unless it passes on its server's hint.
	turn *gate.CallPermit

	// settling keeps an answer from crossing with the giving up on it.
	settling sync.Mutex
	timedOut bool
}

func newCall(message object, line []byte) (*call, error) {
	params, err := strictObject(message["params"], "name", "arguments")
	if err != nil {
		return nil, err
	}
	meta := params.object("_meta")
	c := &call{
		id: message["id"], line: line, tool: params.text("name"), args: params["arguments"], token: idKey(meta["progressToken"]),
		typed: meta["io.modelcontextprotocol/protocolVersion"] != nil,
		state: params.text("requestState"), again: params["requestState"] != nil || params["inputResponses"] != nil,
		placed: make(chan struct{}), progress: make(chan struct{}, 1), done: make(chan struct{}),
	}
	if c.tool == "" {
		return nil, errors.New("they name no tool")
	}
	if string(c.args) == "null" {
		c.args = nil
	}
	return c, nil
}

// gate checks a call, sends it, and holds its turn until it is answered or given up on.
func (s *session) gate(c *call) {
	defer c.stop()
	err := s.begin(c)
	if c.turn != nil {
		defer c.turn.End()
	}
	s.mu.Lock()
	cancelled, ended := c.cancelled != nil, s.ended
	sent := err == nil && !cancelled && ended == ""
	if c.sent = sent; !sent {
		delete(s.requests, idKey(c.id))
	}
	s.mu.Unlock()
	if sent {
		s.send(c.line)
	}
	c.place()
	s.checking.Done()
	if sent {
		s.await(c)
		return
	}
	s.observe(c, nil)
	switch {
	case cancelled:
	case ended != "":
		s.reply(c.failure("Not run: " + ended + "."))
	default:
		s.reply(c.failure(toolcall.Refusal(s.Desk.Release(nil, err), s.Command)))
	}
}

// place lets the next call ask for its turn. Only the call's own goroutine uses it.
func (c *call) place() {
	select {
	case <-c.placed:
	default:
		close(c.placed)
	}
}

func (s *session) begin(c *call) (err error) {
	ctx, cancel := context.WithTimeout(c.ctx, max(patience, s.Hold+time.Second))
	defer cancel()
	<-c.after // The call before came earlier, so its time runs out first.
	if c.hinted {
		if name, gated, err := s.Desk.Gate.PolicyName(c.tool); name == "" && gated && err == nil {
			return nil
		}
	}
	attempt := gate.Attempt{Tool: c.tool, Args: c.args, ID: c.attempt, Hold: s.Hold, Hurry: s.hungUp, Held: func(id string) {
		s.Logf("%s is held for review as %s", c.tool, id)
		c.place()
	}}
	if c.again {
		s.mu.Lock()
		attempt.Resumes = s.paused[c.pauseKey(c.state)]
		delete(s.paused, c.pauseKey(c.state))
		s.mu.Unlock()
	}
	c.turn, err = s.Desk.Gate.Begin(ctx, attempt)
	return err
}

func (c *call) pauseKey(state string) string {
	args, _ := policy.Canonical(c.args)
	return fmt.Sprintf("%q %q %s", c.tool, state, args)
}

// await returns once a call that was sent is answered, cancelled or out of time, or its server has ended.
func (s *session) await(c *call) {
	for {
		var silence <-chan time.Time
		if s.Timeout > 0 {
			silence = time.After(s.Timeout)
		}
		select {
		case <-c.progress:
			continue
		case <-c.done:
		case <-c.ctx.Done():
			s.giveUp(c)
		case <-silence:
			s.giveUp(c)
		}
		return
	}
}

func (s *session) giveUp(c *call) {
	c.settling.Lock()
	s.mu.Lock()
	r, notice, why := s.requests[idKey(c.id)], c.cancelled, s.ended
	s.mu.Unlock()
	if r == nil || r.call != c {
		c.settling.Unlock()
		<-c.done
		return
	}
	defer c.settling.Unlock()
	if notice != nil {
		s.unanswered(c)
		s.send(notice)
		return
	}
	doubt := s.unanswered(c)
	if why == "" {
		why = fmt.Sprintf("the server was silent for %s", s.Timeout)
		s.send(fmt.Appendf(nil, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%s,"reason":"timed out"}}`+"\n", c.id))
	}
	c.timedOut = true
	s.reply(c.failure("No answer: " + why + "." + doubt))
}

// unanswered makes a write's facts unknown, and returns what its agent is told of that.
func (s *session) unanswered(c *call) string {
	if c.turn == nil || !c.turn.Write {
		return ""
	}
	if err := s.Desk.Gate.Unanswered(c.attempt); err != nil {
		s.Logf("%s got no answer, which the next check will record: %v", c.tool, err)
	}
	return " The call may or may not have run. Read what it was to change before you make it again."
}

// answered takes a server's reply to a call, and reports whether the client still awaits one.
func (s *session) answered(c *call, message object) bool {
	c.settling.Lock()
	defer c.settling.Unlock()
	defer close(c.done)
	var result struct {
		toolcall.Result
		Kind  string          `json:"resultType"`
		State string          `json:"requestState"`
		Task  json.RawMessage `json:"task"`
	}
	switch err := json.Unmarshal(message["result"], &result); {
	case message.object("error") != nil && toolcall.MayHaveRun(message["error"]), result.IsError && toolcall.CutShort(string(result.Value())):
		s.unanswered(c)
	case message.object("error") != nil || result.IsError:
		s.observe(c, nil)
	case result.Kind == "input_required":
		if s.observe(c, nil); c.turn != nil && c.turn.Status == stored.Used {
			s.mu.Lock()
			s.paused[c.pauseKey(result.State)] = c.turn.ID
			s.mu.Unlock()
		}
	case err != nil, result.Kind != "" && result.Kind != "complete", result.Task != nil && result.Content == nil:
		// This is not the tool's result, which may come by a way that is not followed.
		s.unanswered(c)
	default:
		s.observe(c, result.Value())
	}
	return !c.timedOut
}

// observe puts a result in the ledger. With none, the call failed or did not run.
func (s *session) observe(c *call, result []byte) {
	if c.turn == nil || !c.turn.Write && result == nil {
		return
	}
	r := gate.Return{Tool: c.tool, Args: c.args, Result: result, Failed: result == nil, Permit: c.turn}
	if c.turn.Write {
		r.ID = c.attempt
	}
	if _, err := s.Desk.Gate.Observe(r); err != nil {
		if stopped, ok := errors.AsType[*stop.Stop](err); ok {
			err = errors.New(stopped.Reason)
		}
		s.Logf("%s: %v", c.tool, err)
	}
}
