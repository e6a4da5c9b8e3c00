package gate

import (
	"strings"

	"docket/core/policy"
	"docket/core/policy/value"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// A Return is what a tool answered.
type Return struct {
	Tool string
	// Args and Result are JSON. Text that is not JSON is passed as a JSON string.
	Args, Result []byte
	// Failed is set if the tool reported an error. Such a call adds nothing.
	Failed bool
	// ID and Anonymous are those of the call's Attempt, if it had one. A call's second return is passed over.
	ID        string
	Anonymous bool
	// Permit is the call's, if this process has it. With neither that nor an ID, the return is the caller's own report.
	Permit *CallPermit
	// Unanswered is set in a report of a write that timed out or was cut off, and so may have run.
	Unanswered bool
	// Agent is the one in whose ledger a reviewer puts it. If it is empty, the ledger is the actor's.
	Agent string
}

// Observed is what a return did to a ledger.
type Observed struct {
	Version int `json:"version"`
	// Changed names the facts that are new, different or withdrawn, and Omitted counts those it leaves out.
	Changed []string `json:"changed" access:"exact"`
	Omitted int      `json:"omitted,omitempty"`
	// Problems says what did not fit the policy, and Notes what fitted but was not kept.
	Problems []string `json:"problems" access:"exact"`
	Notes    []string `json:"notes" access:"exact"`
}

// Observe puts a tool's return in the ledger of the actor's task. A return that
// does not fit withdraws older facts, and one that finds no policy waits for one:
// both come back as a Stop whose Answer is the *Observed.
func (s *Service) Observe(r Return) (*Observed, error) {
	if err := stop.CheckLabel("a tool's name", r.Tool); err != nil {
		return nil, err
	}
	of, err := s.ownerNamed(r.Agent, "", s.ws.Actor.Reviewer)
	if err != nil {
		return nil, err
	}
	o := &observation{Service: s, Return: r, answer: &Observed{Changed: []string{}, Problems: []string{}, Notes: []string{}}}
	if o.Args, err = policy.Canonical(r.Args); err != nil && !r.Failed {
		return nil, stop.Errorf(stop.CodeInvalid, "%w", err)
	}
	if o.isReport = r.ID == "" && r.Permit == nil; o.isReport {
		o.ID, o.Anonymous = reportedID(r.Tool, r.Args), true
	}
	o.policy, o.noPolicy = s.ws.Policy(r.Tool)
	err = s.ws.Update(func(tx *store.Tx) error {
		l := openLedger(tx, of)
		err := o.takeInto(l)
		o.answer.Version = l.head.Version
		return err
	})
	switch answer := o.answer; {
	case err != nil:
		return nil, err
	case o.noPolicy != nil && !r.Failed:
		return nil, &stop.Stop{Outcome: string(stored.Held), Answer: answer, Options: []stop.Option{ledgerOption()}, Reason: "the return is kept until the policy loads: " + o.noPolicy.Error()}
	case len(answer.Problems) > 0:
		return nil, &stop.Stop{Outcome: stop.OutcomeBlocked, Answer: answer, Exact: true, Options: []stop.Option{ledgerOption()}, Reason: "the return does not fit the policy: " + strings.Join(answer.Problems, "; ")}
	}
	return o.answer, nil
}

// An observation is a return on its way into a ledger.
type observation struct {
	*Service
	Return
	// isReport is set if it comes from no proxy or hook.
	isReport bool
	// policy is nil if it does not load, for the reason noPolicy.
	policy   *policy.Policy
	noPolicy error
	answer   *Observed
}

func (o *observation) takeInto(l *ledger) error {
	if err := o.admit(l); err != nil {
		return err
	}
	call := policy.Call{Tool: o.Tool, Args: o.Args, At: o.ws.Now(), Reported: o.isReport && !o.ws.Actor.Reviewer, Since: l.takeStart(o.ID)}
	w := l.pendingWrite(o.ID)
	switch {
	case w != nil:
		call.Since = w.Call.Since
	case o.Permit != nil:
		call.Since = o.Permit.since
	}
	if o.Return.Unanswered {
		if w == nil {
			w = &pendingWrite{stored.PendingCall{ID: o.ID, Call: call}, store.Key(l.id, "")}
		}
		return o.markUnanswered(l, w)
	}
	if keep, err := o.match(l, w, &call); !keep || err != nil {
		return err
	}
	r := stored.ToolReturn{Call: call, Result: o.Result[:min(len(o.Result), value.MaxBytes+1)]}
	if o.policy == nil {
		if o.deferReturn(l, r); w != nil {
			l.touch(call.Tool, w.subjects())
		}
	} else if err := o.keep(l, r, w); err != nil {
		return err
	}
	o.saveLedger(l)
	return nil
}

// admit makes sure that the ledger may take the return, and is ready for it.
func (o *observation) admit(l *ledger) (err error) {
	switch {
	case o.Failed:
		// It adds nothing.
	case o.noPolicy != nil && l.head.Calls == 0 && l.pendingWrite(o.ID) == nil:
		return o.noPolicy // There is no older fact to go out of date.
	case !o.isReport && (o.policy != nil || l.head.FirstReported == 0):
		err = o.protect(l)
	case o.isReport && !o.ws.Actor.Reviewer:
		err = l.checkReportable()
	case o.isReport && l.head.Calls == 0 && l.owner() != o.self():
		l.head.Protected = true // A reviewer begins it for an agent.
	}
	if err != nil || o.policy == nil {
		return err
	}
	return o.takeBacklog(l)
}

// match settles what is on record of the return's call, whose pending write is w or nil. It
// reports whether the return is to be kept, and then has given the call its number.
func (o *observation) match(l *ledger, w *pendingWrite, call *policy.Call) (keep bool, _ error) {
	key := store.Key(l.id, o.ID)
	earlier, known := stored.CallResults.Get(l.tx, key)
	if w != nil {
		l.release(w)
		stored.CallResults.Delete(l.tx, key)
		known = false
	}
	switch {
	case known && earlier.Unanswered:
		given, found := stored.ObservedCalls.Get(l.tx, l.callKey(o.Tool, earlier.Number))
		if !found || o.policy == nil {
			return false, nil
		}
		stored.CallResults.Put(l.tx, key, stored.CallResult{Number: earlier.Number})
		call.Number, call.Since = given.Number, given.Since
		return o.takeLateReturn(l, o.policy, given, o.Failed)
	case known && !o.Anonymous || o.Failed:
		return false, nil
	}
	l.head.Calls++
	if call.Number = l.head.Calls; o.ID != "" && !o.Anonymous {
		stored.CallResults.Put(l.tx, key, stored.CallResult{Number: call.Number})
	}
	return true, nil
}

func (o *observation) keep(l *ledger, r stored.ToolReturn, w *pendingWrite) error {
	seen, err := l.keep(o.policy, r, w)
	if err != nil {
		return err
	}
	const mostNamed = 50
	o.answer.Changed, o.answer.Problems, o.answer.Notes = seen.Changed[:min(mostNamed, len(seen.Changed))], seen.Problems, seen.Notes
	o.answer.Omitted = len(seen.Changed) - len(o.answer.Changed)
	o.ws.Record(l.tx, observeEvent(seen))
	return nil
}

// keep stores what a policy takes from a return. A write touches what its rules asked about
// too, since a policy need not say all that it changes. w is nil for one that was not checked.
func (l *ledger) keep(p *policy.Policy, r stored.ToolReturn, w *pendingWrite) (*policy.Observation, error) {
	seen, err := p.Observe(l, r.Call, r.Result)
	if err != nil {
		return nil, err
	}
	if w != nil {
		seen.Touched = append(seen.Touched, w.RestsOn...)
	} else if p.IsWrite(r.Call.Tool) {
		v, err := p.Check(l, r.Call)
		if err != nil {
			return nil, err
		}
		seen.Touched = append(seen.Touched, v.RestsOn...)
	}
	l.put(p, seen)
	return seen, nil
}

func observeEvent(seen *policy.Observation) stored.Event {
	return stored.Event{Kind: "observe", Text: strings.Join(append([]string{callSummary(seen.Call.Tool, seen.Call.Args)}, seen.Problems...), "; ")}
}
