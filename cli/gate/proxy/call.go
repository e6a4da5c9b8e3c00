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

// permitTimeout is how long a call waits for its permit. Many clients give up after a minute.
const permitTimeout = 45 * time.Second

// A call is a client's request to run a tool.
type call struct {
	id, args json.RawMessage
	line     []byte
	tool     string
	// token is that of its progress, and state the requestState of a call that is made again with more input.
	token, state string
	// wantsResultType goes by its client's version of the protocol. resumed is set if it comes
	// again with more input, and listedReadOnly if its server lists the tool so.
	wantsResultType, resumed, listedReadOnly bool
	// attempt is its id in the ledger.
	attempt string

	ctx  context.Context
	stop context.CancelFunc
	// Calls ask for permits in the order that they came: each waits for previous, and closes queued.
	previous, queued chan struct{}
	progress         chan struct{}
	// done is closed once its answer has been observed.
	done chan struct{}

	// The session's lock guards these two. cancelled is the client's notice.
	sent      bool
	cancelled []byte
	// permit is set before it is sent, unless it passes on its server's hint.
	permit *gate.CallPermit

	// answerMu keeps an answer from crossing with the giving up on it.
	answerMu sync.Mutex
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
		wantsResultType: meta["io.modelcontextprotocol/protocolVersion"] != nil,
		state:           params.text("requestState"), resumed: params["requestState"] != nil || params["inputResponses"] != nil,
		queued: make(chan struct{}), progress: make(chan struct{}, 1), done: make(chan struct{}),
	}
	if c.tool == "" {
		return nil, errors.New("they name no tool")
	}
	if string(c.args) == "null" {
		c.args = nil
	}
	return c, nil
}

// gate checks a call, sends it, and holds its permit until it is answered or given up on.
func (s *session) gate(c *call) {
	defer c.stop()
	err := s.begin(c)
	if c.permit != nil {
		defer c.permit.End()
	}
	s.mu.Lock()
	cancelled, ended := c.cancelled != nil, s.ended
	sent := err == nil && !cancelled && ended == ""
	c.sent = sent
	if !sent {
		delete(s.requests, idKey(c.id))
	}
	s.mu.Unlock()
	if sent {
		s.send(c.line)
	}
	c.markQueued()
	s.checking.Done()
	if sent {
		s.await(c)
		return
	}
	s.record(c, nil)
	switch {
	case cancelled:
	case ended != "":
		s.reply(c.failure("Not run: " + ended + "."))
	default:
		s.reply(c.failure(toolcall.Refusal(s.Desk.Release(nil, err), s.Command)))
	}
}

// markQueued lets the next call ask for its permit. Only the call's own goroutine uses it.
func (c *call) markQueued() {
	select {
	case <-c.queued:
	default:
		close(c.queued)
	}
}

func (s *session) begin(c *call) (err error) {
	ctx, cancel := context.WithTimeout(c.ctx, max(permitTimeout, s.Hold+time.Second))
	defer cancel()
	<-c.previous // The call before came earlier, so its time runs out first.
	if c.listedReadOnly {
		if name, gated, err := s.Desk.Gate.PolicyName(c.tool); name == "" && gated && err == nil {
			return nil
		}
	}
	attempt := gate.Attempt{Tool: c.tool, Args: c.args, ID: c.attempt, Hold: s.Hold, Hurry: s.inputClosed, Held: func(id string) {
		s.Logf("%s is held for review as %s", c.tool, id)
		c.markQueued()
	}}
	if c.resumed {
		s.mu.Lock()
		attempt.Resumes = s.paused[c.pauseKey(c.state)]
		delete(s.paused, c.pauseKey(c.state))
		s.mu.Unlock()
	}
	c.permit, err = s.Desk.Gate.Begin(ctx, attempt)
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
	c.answerMu.Lock()
	s.mu.Lock()
	r, notice, why := s.requests[idKey(c.id)], c.cancelled, s.ended
	s.mu.Unlock()
	if r == nil || r.call != c {
		c.answerMu.Unlock()
		<-c.done
		return
	}
	defer c.answerMu.Unlock()
	if notice != nil {
		s.unanswered(c)
		s.send(notice)
		return
	}
	advice := s.unanswered(c)
	if why == "" {
		why = fmt.Sprintf("the server was silent for %s", s.Timeout)
		s.send(fmt.Appendf(nil, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%s,"reason":"timed out"}}`+"\n", c.id))
	}
	c.timedOut = true
	s.reply(c.failure("No answer: " + why + "." + advice))
}

// unanswered makes a write's facts unknown, and returns what its agent is told of that.
func (s *session) unanswered(c *call) string {
	if c.permit == nil || !c.permit.Write {
		return ""
	}
	if err := s.Desk.Gate.Unanswered(c.attempt); err != nil {
		s.Logf("%s got no answer, which the next check will record: %v", c.tool, err)
	}
	return " The call may or may not have run. Read what it was to change before you make it again."
}

// answered takes a server's reply to a call, and reports whether the client still awaits one.
func (s *session) answered(c *call, message object) bool {
	c.answerMu.Lock()
	defer c.answerMu.Unlock()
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
		s.record(c, nil)
	case result.Kind == "input_required":
		s.record(c, nil)
		if c.permit != nil && c.permit.Status == stored.Used {
			s.mu.Lock()
			s.paused[c.pauseKey(result.State)] = c.permit.ID
			s.mu.Unlock()
		}
	case err != nil, result.Kind != "" && result.Kind != "complete", result.Task != nil && result.Content == nil:
		// This is not the tool's result, which may come by a way that is not followed.
		s.unanswered(c)
	default:
		s.record(c, result.Value())
	}
	return !c.timedOut
}

// record puts a result in the ledger. With none, the call failed or did not run.
func (s *session) record(c *call, result []byte) {
	if c.permit == nil || !c.permit.Write && result == nil {
		return
	}
	r := gate.Return{Tool: c.tool, Args: c.args, Result: result, Failed: result == nil, Permit: c.permit}
	if c.permit.Write {
		r.ID = c.attempt
	}
	if _, err := s.Desk.Gate.Observe(r); err != nil {
		if stopped, ok := errors.AsType[*stop.Stop](err); ok {
			err = errors.New(stopped.Reason)
		}
		s.Logf("%s: %v", c.tool, err)
	}
}
