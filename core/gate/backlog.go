package gate

import (
	"docket/core/stored"
	"docket/store"
)

// deferReturn keeps a return until the policy loads.
func (s *Service) deferReturn(l *ledger, r stored.ToolReturn) {
	l.head.Backlog++
	l.noteReport(r.Call)
	stored.Backlog.Put(l.tx, store.Key(l.id, store.Ordinal(r.Call.Number)), r)
	s.ws.Record(l.tx, stored.Event{Kind: "defer", Text: callSummary(r.Call.Tool, r.Call.Args)})
}

// takeBacklog reads the returns that came while the policy did not load.
func (s *Service) takeBacklog(l *ledger) error {
	if l.head.Backlog == 0 {
		return nil
	}
	log, err := s.asOwner(l)
	if err != nil {
		return err
	}
	var waiting []stored.ToolReturn
	for _, r := range stored.Backlog.Scan(l.tx, store.Key(l.id, "")) {
		waiting = append(waiting, r)
	}
	for _, r := range waiting {
		p, err := s.ws.Policy(r.Call.Tool)
		if err != nil {
			return err
		}
		seen, err := l.keep(p, r, nil)
		if err != nil {
			return err
		}
		stored.Backlog.Delete(l.tx, store.Key(l.id, store.Ordinal(r.Call.Number)))
		log.Record(l.tx, observeEvent(seen))
	}
	l.head.Backlog = 0
	stored.Ledgers.Put(l.tx, l.id, l.head)
	return nil
}
