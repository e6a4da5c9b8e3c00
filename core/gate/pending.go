package gate

import (
	"bytes"
	"time"

	"docket/core/policy"
	"docket/core/stored"
	"docket/store"
)

// isSameCall reports whether an attempt is this very call, reported again.
func isSameCall(f stored.PendingCall, a Attempt) bool {
	if a.ID == "" || a.ID != f.ID || a.Anonymous || a.Tool != f.Call.Tool {
		return false
	}
	args, _ := policy.Canonical(a.Args)
	return bytes.Equal(args, f.Call.Args)
}

// waitLimit is how much longer one who has the task's lock waits for an answer to a write. A
// client reports nothing of a call that its user turns down, so the wait is short.
// A write that is not detached has lost its process, which would else hold the lock.
func (s *Service) waitLimit(f stored.PendingCall) time.Duration {
	const limit = 5 * time.Second
	if !f.Detached {
		return 0
	}
	return min(limit, f.Call.At.Add(limit).Sub(s.ws.Now()))
}

// busyError is the error of a check that has to wait for another write's answer.
type busyError struct {
	stored.PendingCall
	limit time.Duration
}

func (b busyError) Error() string { return b.Call.Tool + " has not been answered yet" }

// markUnanswered takes a write for unanswered: what it was about has to be read again.
func (s *Service) markUnanswered(tx *store.Tx, f stored.PendingCall) error {
	p, err := s.ws.Policy(f.Call.Tool)
	if err != nil {
		return err
	}
	l, err := s.currentLedger(tx, s.ws.Actor.Task)
	if err != nil {
		return err
	}
	stored.PendingCalls.Delete(tx, s.ws.Actor.Task)
	l.head.Calls++
	f.Call.Number = l.head.Calls
	seen, err := p.Unanswered(l, f.Call)
	if err != nil {
		return err
	}
	l.put(p, seen)
	s.saveLedger(l)
	stored.CallResults.Put(tx, store.Key(s.ws.Actor.Task, f.ID), stored.CallResult{Number: f.Call.Number, Unanswered: true})
	s.ws.Record(tx, stored.Event{Kind: "unanswered", Text: callSummary(f.Call.Tool, f.Call.Args)})
	return nil
}

// Unanswered records that the write of an Attempt, by its ID, got no answer. Its facts
// become unknown. An answer that comes after all can still be observed.
func (s *Service) Unanswered(id string) error {
	return s.ws.Update(func(tx *store.Tx) error {
		if open, isPending := stored.PendingCalls.Get(tx, s.ws.Actor.Task); isPending && open.ID == id {
			return s.markUnanswered(tx, open)
		}
		return nil
	})
}

// matchReturn settles what is on record of a return's call. It returns the number under which
// the return is to be kept, or 0 if it is not.
func (s *Service) matchReturn(l *ledger, p *policy.Policy, r Return) (int, error) {
	key := store.Key(l.head.Task, r.ID)
	earlier, known := stored.CallResults.Get(l.tx, key)
	if open, isPending := stored.PendingCalls.Get(l.tx, l.head.Task); isPending && open.ID == r.ID {
		stored.PendingCalls.Delete(l.tx, l.head.Task)
		stored.CallResults.Delete(l.tx, key)
		known = false
	}
	switch {
	case known && earlier.Unanswered:
		stored.CallResults.Put(l.tx, key, stored.CallResult{Number: earlier.Number})
		return s.takeLateReturn(l, p, r, earlier.Number)
	case known && !r.Anonymous || r.Failed:
		return 0, nil
	}
	if l.head.Calls++; r.ID != "" && !r.Anonymous {
		stored.CallResults.Put(l.tx, key, stored.CallResult{Number: l.head.Calls})
	}
	return l.head.Calls, nil
}

// takeLateReturn takes the answer to a write that was given up on. If other calls have come
// between, there is no telling which saw the world last, and its facts are withdrawn again.
func (s *Service) takeLateReturn(l *ledger, p *policy.Policy, r Return, number int) (int, error) {
	key := l.callKey(r.Tool, number)
	call, known := stored.ObservedCalls.Get(l.tx, key)
	switch {
	case !known || p == nil:
		return 0, nil
	case r.Failed:
		stored.ObservedCalls.Delete(l.tx, key)
	case number == l.head.Calls:
		return number, nil
	default:
		seen, err := p.Unanswered(l, call)
		if err != nil {
			return 0, err
		}
		seen.Call.Unanswered = false
		l.put(p, seen)
	}
	s.saveLedger(l)
	s.ws.Record(l.tx, stored.Event{Kind: "late-answer", Text: callSummary(call.Tool, call.Args)})
	return 0, nil
}
