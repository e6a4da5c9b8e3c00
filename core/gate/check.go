package gate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"docket/core/policy"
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
	// Unjudged names the rules that could not be judged, which no approval waives.
	Unjudged []string `json:"unjudged,omitempty" access:"exact"`
	// Instead is the arguments that a reviewer approved in place of these.
	Instead json.RawMessage `json:"instead,omitempty"`
}

// Check says whether the actor's task may make a call now. It runs nothing. A call that
// may not go ahead comes back as a Stop; if a rule stopped it, its Answer is a *Clearance,
// and it stands in the queue. A write that is let through counts as under way until it is
// observed, so check each call just once, right before it runs. On any error it must not run.
func (s *Service) Check(tool string, args []byte) (*Clearance, error) {
	const patience = 10 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	permit, err := s.Begin(ctx, Attempt{Tool: tool, Args: args, ID: reportedID(tool, args), Anonymous: true, Detached: true, reported: true})
	if err != nil {
		return nil, err
	}
	return permit.Clearance, nil
}

// A check is one try at letting an attempt through.
type check struct {
	*Service
	Attempt
	// policy is nil if it does not load, for the reason noPolicy.
	policy   *policy.Policy
	noPolicy error
	write    bool

	verdict  *policy.Verdict
	revision stored.CallRevision
	// item is the call's, if it has one.
	item *stoppedCall
	// since is the count of writes that the verdict knows of.
	since int
}

// errRecord sends a check from a transaction that reads to one that writes.
var errRecord = errors.New("the check has something to record")

func (c *check) run() (*CallPermit, error) {
	err := errRecord
	if c.policy != nil && !c.write && !c.notesStart() {
		err = c.ws.View(c.passRead)
	}
	if errors.Is(err, errRecord) {
		err = c.ws.Update(c.decide)
	}
	if err != nil {
		return nil, err
	}
	v := c.verdict
	answer := &Clearance{Shadow: v.Shadow, Rules: v.Rules, Warnings: v.Warnings, Reads: v.Reads, Unjudged: v.Unjudged}
	if c.item != nil {
		answer.ID, answer.Status, answer.Count = c.item.ID, c.item.Status, c.item.Count
	}
	if v.Outcome != policy.Allowed && c.item.Status != stored.Used {
		return nil, refusalFor(c.item, c.revision.Key, v, answer)
	}
	answer.Outcome = policy.Allowed
	return &CallPermit{Clearance: answer, Write: c.write, since: c.since}, nil
}

// notesStart reports whether the call is a read whose facts will come from a process that does not know when it began.
func (c *check) notesStart() bool { return !c.write && c.Detached && c.policy.Keeps(c.Tool) }

// passRead lets through a read that leaves nothing to record.
func (c *check) passRead(tx *store.Tx) (err error) {
	l := openLedger(tx, c.self())
	if c.verdict, c.revision, err = c.judge(l, c.policy, nil, c.Tool, c.Args); err != nil {
		return err
	}
	w, isPending := l.observedWrite()
	if isPending && !c.reported && c.ownWait(w) <= 0 || l.head.Backlog > 0 || len(c.verdict.Rules) > 0 || findCall(tx, c.self(), c.revision.Key).live() {
		return errRecord
	}
	c.since = tx.Count(writeCounter)
	return nil
}

// decide judges the call and records the outcome. A write that may go ahead claims its
// facts in the same transaction, so no other is judged on them before it is answered.
func (c *check) decide(tx *store.Tx) error {
	l := openLedger(tx, c.self())
	if c.policy != nil {
		if w, isPending := l.observedWrite(); isPending && w.isSameCall(c.Attempt) {
			c.verdict = &policy.Verdict{Outcome: policy.Allowed}
			return nil
		}
		if err := c.catchUp(l); err != nil {
			return err
		}
	}
	w, err := c.judgeInTurn(l)
	if err != nil {
		return err
	}
	c.since = tx.Count(writeCounter)
	if len(c.verdict.Rules) > 0 || c.item != nil {
		c.revision = c.withFacts(c.revision, l, c.policy, c.verdict)
	}
	c.item = c.recordCheck(tx, c.Attempt, c.item, c.verdict, c.revision)
	switch {
	case w != nil:
		if c.item != nil && c.item.Status == stored.Used {
			w.Grant = c.item.ID
		}
		l.reserve(w)
	case len(c.verdict.Rules) > 0 && c.policy != nil && !c.reported:
		c.saveLedger(l) // It is protected before its agent learns its name from the stop.
	case c.policy != nil && c.notesStart():
		l.noteStart(c.ID)
	}
	return nil
}

// catchUp settles what the ledger has left open, as far as this call needs.
func (c *check) catchUp(l *ledger) error {
	if err := c.takeBacklog(l); err != nil {
		return err
	}
	if w, isPending := l.observedWrite(); isPending && !c.reported {
		if wait := c.ownWait(w); wait > 0 && c.write {
			return c.busy(w, wait)
		} else if wait <= 0 {
			if err := c.markUnanswered(l, w); err != nil {
				return err
			}
		}
	}
	for _, w := range l.reportedWrites() {
		switch {
		case !c.reported && w.ID == reportedID(c.Tool, c.Args):
			// The agent asked first, and this is the call that it asked about.
			l.release(w)
			c.Resumes = cmp.Or(c.Resumes, w.Grant)
		case c.isAbandoned(w):
			if err := c.markUnanswered(l, w); err != nil {
				return err
			}
		}
	}
	if c.reported {
		return nil
	}
	return c.protect(l)
}

// judgeInTurn judges the call once no write that shares a fact with it is under way. For
// a write that may go ahead, it returns what is to be on record until that is answered.
func (c *check) judgeInTurn(l *ledger) (_ *pendingWrite, err error) {
	for {
		if c.verdict, c.revision, err = c.judge(l, c.policy, c.noPolicy, c.Tool, c.Args); err != nil {
			return nil, err
		}
		v := c.verdict
		c.item = findCall(l.tx, c.self(), c.revision.Key)
		passes := v.Outcome == policy.Allowed || c.item.grants(c.revision.Key) && c.item.covers(v) || c.item.resumedBy(c.Attempt, v)
		if !passes || !c.write || v.Args == nil {
			return nil, nil
		}
		call := policy.Call{Tool: c.Tool, Args: v.Args, At: c.ws.Now(), Reported: c.reported, Since: l.tx.Count(writeCounter)}
		w := &pendingWrite{PendingCall: stored.PendingCall{ID: c.ID, Call: call, Detached: c.Detached, RestsOn: v.RestsOn}}
		if w.Sets, err = c.policy.Sets(l, call); err != nil {
			return nil, err
		}
		other := l.rival(w)
		switch {
		case other == nil || c.policy.Shadow:
			return w, nil
		case !c.isAbandoned(other):
			return nil, c.busy(other, c.rivalWait(other))
		case other.owner() == l.owner():
			err = c.markUnanswered(l, other)
		default:
			err = c.markUnanswered(openLedger(l.tx, other.owner()), other)
		}
		if err != nil {
			return nil, err
		}
	}
}
