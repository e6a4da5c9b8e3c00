package gate

import (
	"encoding/json"
	"errors"
	"strings"

	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// A Clearance is the gate's answer to a call. For one that is stopped it is the Answer of a Stop.
type Clearance struct {
	// Outcome is "allowed", or empty in a Stop, which has its own.
	Outcome policy.Outcome `json:"outcome,omitempty"`
	// ID and Status are those of the call's item, if it has one.
	ID     string        `json:"id,omitempty"`
	Status stored.Status `json:"status,omitempty"`
	Count  int           `json:"count,omitempty"`
	// Shadow is the outcome that shadow mode turned into "allowed".
	Shadow policy.Outcome `json:"shadow,omitempty"`
	// Rules are those that stop the call, or would but for a grant or shadow mode.
	Rules    []policy.Broken `json:"rules,omitempty" access:"exact"`
	Warnings []policy.Broken `json:"warnings,omitempty" access:"exact"`
	// Reads are the calls to make before the gate can decide.
	Reads []policy.Read `json:"reads,omitempty" access:"exact"`
	// Instead is the arguments that a reviewer approved in place of these.
	Instead json.RawMessage `json:"instead,omitempty"`
}

// errRecord sends a check from a transaction that reads to one that writes.
var errRecord = errors.New("the check has something to record")

// Check says whether the actor's task may make a call now. It runs nothing. A
// call that may not go ahead comes back as a Stop, whose Answer is a *Clearance,
// and stands in the queue. An approved call is let through once, so check each
// call just once, right before it runs. On any error the call must not run.
func (s *Service) Check(tool string, args []byte) (*Clearance, error) {
	p, noPolicy := s.ws.Policy(tool)
	return s.checkCall(Attempt{Tool: tool, Args: args}, p, noPolicy, false)
}

// checkCall is Check. With locked, the caller has the task's lock, and a write
// that is let through is on record until it is answered.
func (s *Service) checkCall(a Attempt, p *policy.Policy, noPolicy error, locked bool) (*Clearance, error) {
	if err := stop.CheckLabel("a tool's name", a.Tool); err != nil {
		return nil, err
	}
	write := p != nil && p.IsWrite(a.Tool)
	// Most calls pass, and those write nothing.
	if !write || !locked {
		err := s.ws.View(func(tx *store.Tx) error {
			l := openLedger(tx, s.ws.Actor.Task)
			v, r, err := s.judge(l, p, noPolicy, a.Tool, a.Args)
			open, isPending := stored.PendingCalls.Get(tx, s.ws.Actor.Task)
			isPending = isPending && (write || locked && s.waitLimit(open) <= 0)
			if err == nil && (isPending || l.head.Backlog > 0 || len(v.Rules)+len(v.Warnings) > 0 || findCall(tx, s.ws.Actor.Task, r.Key).live()) {
				return errRecord
			}
			return err
		})
		if err == nil {
			return &Clearance{Outcome: policy.Allowed}, nil
		} else if !errors.Is(err, errRecord) {
			return nil, err
		}
	}
	var c *stoppedCall
	v := &policy.Verdict{Outcome: policy.Allowed}
	err := s.ws.Update(func(tx *store.Tx) (err error) {
		if open, isPending := stored.PendingCalls.Get(tx, s.ws.Actor.Task); isPending && p != nil && (write || locked) {
			switch limit := s.waitLimit(open); {
			case isSameCall(open, a):
				return nil
			case limit > 0 && write && locked:
				return busyError{open, limit}
			case limit <= 0 || write:
				if err := s.markUnanswered(tx, open); err != nil {
					return err
				}
			}
		}
		var r stored.CallRevision
		if v, r, err = s.judgeNow(tx, s.ws.Actor.Task, a.Tool, a.Args); err != nil {
			return err
		}
		if c = s.recordCheck(tx, a, v, r); locked && write && v.Args != nil && (v.Outcome == policy.Allowed || c.Status == stored.Used) {
			stored.PendingCalls.Put(tx, s.ws.Actor.Task, stored.PendingCall{ID: a.ID, Call: policy.Call{Tool: a.Tool, Args: v.Args, At: s.ws.Now()}, Detached: a.Detached})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	answer := &Clearance{Shadow: v.Shadow, Rules: v.Rules, Warnings: v.Warnings, Reads: v.Reads}
	if c != nil {
		answer.ID, answer.Status, answer.Count = c.ID, c.Status, c.Count
	}
	if v.Outcome == policy.Allowed || c.Status == stored.Used {
		answer.Outcome = policy.Allowed
		return answer, nil
	}
	return nil, refusalFor(c, v, answer)
}

// judgeNow has the gate judge a call in a transaction that writes. The caller has
// loaded the policy before, so that here it is only looked up.
func (s *Service) judgeNow(tx *store.Tx, task, tool string, args []byte) (*policy.Verdict, stored.CallRevision, error) {
	p, noPolicy := s.ws.Policy(tool)
	l, err := openLedger(tx, task), error(nil)
	if noPolicy == nil {
		if l, err = s.currentLedger(tx, task); err != nil {
			return nil, stored.CallRevision{}, err
		}
	}
	v, r, err := s.judge(l, p, noPolicy, tool, args)
	if err != nil {
		return nil, r, err
	}
	return v, s.withFacts(r, l, p, v), nil
}

// recordCheck brings a call's item up to date with a verdict, and returns it. It
// is nil only for a call that passes, and was not waiting.
func (s *Service) recordCheck(tx *store.Tx, a Attempt, v *policy.Verdict, r stored.CallRevision) *stoppedCall {
	if len(v.Warnings) > 0 && v.Outcome == policy.Allowed {
		countRules(tx, v.Warnings, func(count *stored.RuleCount) { count.Warnings++ })
		s.ws.Record(tx, stored.Event{Kind: "warn", Text: callSummary(r.Tool, r.Args) + ": " + strings.Join(policy.Names(v.Warnings), ", ")})
	}
	c := findCall(tx, s.ws.Actor.Task, r.Key)
	granted := c.live() && c.Status == stored.Approved && r.Key == c.latest.Key
	switch {
	case c != nil && c.ID == a.Resumes && c.Status == stored.Used && r.Digest == c.latest.Digest:
		return c
	case granted && (v.Outcome == policy.Allowed || r.Digest == c.latest.Digest):
		s.endCall(tx, c, stored.Used, stored.Event{Kind: "use"})
		return c
	case granted && r.Grantable:
		s.endCall(tx, c, stored.Expired, stored.Event{Kind: "expire", Text: "the facts or the rules changed after the approval"})
		c = nil
	case c.live() && v.Outcome == policy.Allowed:
		if s.endCall(tx, c, stored.Resolved, stored.Event{Kind: "resolve"}); v.Shadow == "" {
			return c
		}
	}
	if len(v.Rules) == 0 {
		return nil
	}
	return s.recordStop(tx, a, c, r, v.Shadow != "")
}

// recordStop counts one more try on a call's item, or makes one. A call that was
// turned down is not put to a reviewer again until its grounds change.
func (s *Service) recordStop(tx *store.Tx, a Attempt, c *stoppedCall, r stored.CallRevision, shadow bool) *stoppedCall {
	event := stored.Event{Kind: "retry"}
	switch {
	case c.live():
		// A reviewer's amendment, or grant, outlasts the agent's tries.
		if c.Status.Waiting() && r.Key == c.latest.Key && r.Digest != c.latest.Digest {
			r.AmendedBy = c.latest.AmendedBy
			c.revise(tx, r)
			event.Text = strings.Join(policy.Names(r.Rules), ", ")
		}
	case c != nil && r.Key == c.Asked && r.Digest == c.Digest && (shadow && c.Status == stored.Shadowed || !shadow && (c.Status == stored.Rejected || c.Status == stored.SentBack)):
	default:
		c = &stoppedCall{Item: s.ws.NewItem(tx, stored.KindCall, "g"), Call: stored.Call{Asked: r.Key}}
		c.revise(tx, r)
		if event = (stored.Event{Kind: "stop", Text: c.Summary + ": " + strings.Join(policy.Names(r.Rules), ", ")}); shadow {
			c.Status, event.Kind = stored.Shadowed, "shadow"
		}
	}
	if a.Anonymous {
		a.ID = "" // Equal calls share it, so it cannot tell a second report from a second try.
	}
	if a.ID == "" || a.ID != c.Attempt {
		c.Count++
	}
	c.Attempt, c.Last = a.ID, s.ws.Now()
	if r.Key == c.Asked {
		c.Digest = r.Digest
	}
	s.endCall(tx, c, c.Status, event)
	return c
}
