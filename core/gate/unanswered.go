package gate

import (
	"docket/core/policy"
	"docket/core/stored"
	"docket/store"
)

// Unanswered records that the write of an Attempt, by its ID, got no answer. Its facts
// become unknown, in every ledger. An answer that comes after all can still be observed.
func (s *Service) Unanswered(id string) error {
	return s.ws.Update(func(tx *store.Tx) error {
		l := openLedger(tx, s.self())
		if w := l.pendingWrite(id); w != nil {
			return s.markUnanswered(l, w)
		}
		return nil
	})
}

// markUnanswered takes a write for one that may have run: what it was about has to be read again.
func (s *Service) markUnanswered(l *ledger, w *pendingWrite) error {
	p, err := s.ws.Policy(w.Call.Tool)
	if err != nil {
		return err
	}
	log, err := s.asOwner(l)
	if err != nil {
		return err
	}
	if err := s.takeBacklog(l); err != nil {
		return err
	}
	l.release(w)
	l.head.Calls++
	w.Call.Number = l.head.Calls
	seen, err := p.Unanswered(l, w.Call)
	if err != nil {
		return err
	}
	seen.Touched = policy.Condense(append(seen.Touched, w.subjects()...))
	if !w.Call.Reported && l.head.FirstReported == 0 {
		l.head.Protected, l.head.Private = true, l.head.Private || s.private && l.owner() == s.self()
	}
	l.put(p, seen)
	s.saveLedger(l)
	stored.CallResults.Put(l.tx, store.Key(l.id, w.ID), stored.CallResult{Number: w.Call.Number, Unanswered: true})
	log.Record(l.tx, stored.Event{Kind: "unanswered", Text: callSummary(w.Call.Tool, w.Call.Args)})
	return nil
}

// takeLateReturn takes the answer to a write that was given up on, and reports whether it is to be
// kept. If other calls have come between, there is no telling which saw the world last, and its facts are withdrawn again.
func (s *Service) takeLateReturn(l *ledger, p *policy.Policy, call policy.Call, failed bool) (keep bool, _ error) {
	switch {
	case failed:
		l.deleteCall(p, call)
	case call.Number == l.head.Calls:
		return true, nil
	default:
		seen, err := p.Unanswered(l, call)
		if err != nil {
			return false, err
		}
		seen.Call.Unanswered = false
		l.put(p, seen)
	}
	s.saveLedger(l)
	s.ws.Record(l.tx, stored.Event{Kind: "late-answer", Text: callSummary(call.Tool, call.Args)})
	return false, nil
}
