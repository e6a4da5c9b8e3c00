package gate

import (
	"slices"
	"strings"

	"docket/core/policy"
	"docket/core/policy/value"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// A ledger is one task's, for the life of a transaction. It implements policy.Facts.
type ledger struct {
	tx   *store.Tx
	head stored.LedgerHead
}

func openLedger(tx *store.Tx, task string) *ledger {
	head, _ := stored.Ledgers.Get(tx, task)
	head.Task = task
	return &ledger{tx, head}
}

func (l *ledger) Get(collection, key string) (policy.Fact, bool, error) {
	fact, ok := stored.Facts.Get(l.tx, store.Key(l.head.Task, collection, key))
	return fact, ok, nil
}

func (l *ledger) Scan(collection string) (facts []policy.Fact, _ error) {
	for _, fact := range stored.Facts.Scan(l.tx, store.Key(l.head.Task, collection, "")) {
		facts = append(facts, fact)
	}
	return facts, nil
}

func (l *ledger) Calls(tool string) (calls []policy.Call, _ error) {
	for _, call := range stored.ObservedCalls.Scan(l.tx, store.Key(l.head.Task, tool, "")) {
		calls = append(calls, call)
	}
	return calls, nil
}

func (l *ledger) callKey(tool string, number int) string {
	return store.Key(l.head.Task, tool, store.Ordinal(number))
}

// keep stores what a policy takes from a return.
func (l *ledger) keep(p *policy.Policy, r stored.ToolReturn) (*policy.Observation, error) {
	seen, err := p.Observe(l, r.Call, r.Result)
	if err == nil {
		l.put(p, seen)
	}
	return seen, err
}

func (l *ledger) put(p *policy.Policy, seen *policy.Observation) {
	stored.ObservedCalls.Put(l.tx, l.callKey(seen.Call.Tool, seen.Call.Number), seen.Call)
	// In order of key, a long list goes into the table many times faster.
	facts := slices.Clone(seen.Facts)
	slices.SortFunc(facts, func(a, b policy.Fact) int {
		return slices.Compare([]string{a.Collection, a.Key}, []string{b.Collection, b.Key})
	})
	for _, fact := range facts {
		key := store.Key(l.head.Task, fact.Collection, fact.Key)
		if !stored.Facts.Has(l.tx, key) {
			l.head.Known++
		}
		stored.Facts.Put(l.tx, key, fact)
	}
	if len(seen.Changed) > 0 || p.IsWrite(seen.Call.Tool) {
		l.head.Version++
	}
}

// currentLedger opens a ledger in a transaction that writes, and first takes in its backlog.
func (s *Service) currentLedger(tx *store.Tx, task string) (*ledger, error) {
	l := openLedger(tx, task)
	if l.head.Backlog == 0 {
		return l, nil
	}
	var waiting []stored.ToolReturn
	for _, r := range stored.Backlog.Scan(tx, store.Key(task, "")) {
		waiting = append(waiting, r)
	}
	for _, r := range waiting {
		p, err := s.ws.Policy(r.Call.Tool)
		if err != nil {
			return nil, err
		}
		seen, err := l.keep(p, r)
		if err != nil {
			return nil, err
		}
		stored.Backlog.Delete(tx, store.Key(task, store.Ordinal(r.Call.Number)))
		s.ws.Record(tx, observeEvent(seen))
	}
	l.head.Backlog = 0
	stored.Ledgers.Put(tx, task, l.head)
	return l, nil
}

func observeEvent(seen *policy.Observation) stored.Event {
	return stored.Event{Kind: "observe", Text: strings.Join(append([]string{callSummary(seen.Call.Tool, seen.Call.Args)}, seen.Problems...), "; ")}
}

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
	answer := &Observed{Changed: []string{}, Problems: []string{}, Notes: []string{}}
	if r.Failed && r.ID == "" {
		return answer, s.ws.View(func(tx *store.Tx) error {
			answer.Version = openLedger(tx, s.ws.Actor.Task).head.Version
			return nil
		})
	}
	args, err := policy.Canonical(r.Args)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInvalid, "%w", err)
	}
	p, noPolicy := s.ws.Policy(r.Tool)
	err = s.ws.Update(func(tx *store.Tx) (err error) {
		l := openLedger(tx, s.ws.Actor.Task)
		if noPolicy == nil {
			l, err = s.currentLedger(tx, s.ws.Actor.Task)
		} else if l.head.Calls == 0 {
			err = noPolicy // There is no older fact to go out of date.
		}
		if err != nil {
			return err
		}
		defer func() { answer.Version = l.head.Version }()
		number, err := s.matchReturn(l, p, r)
		if number == 0 || err != nil {
			return err
		}
		call := policy.Call{Number: number, Tool: r.Tool, Args: args, At: s.ws.Now()}
		err = s.takeReturn(l, p, stored.ToolReturn{Call: call, Result: r.Result[:min(len(r.Result), value.MaxBytes+1)]}, answer)
		s.saveLedger(l)
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case noPolicy != nil:
		return nil, &stop.Stop{Outcome: string(stored.Held), Answer: answer, Options: []stop.Option{ledgerOption()}, Reason: "the return is kept until the policy loads: " + noPolicy.Error()}
	case len(answer.Problems) > 0:
		return nil, &stop.Stop{Outcome: stop.OutcomeBlocked, Answer: answer, Exact: true, Options: []stop.Option{ledgerOption()}, Reason: "the return does not fit the policy: " + strings.Join(answer.Problems, "; ")}
	}
	return answer, nil
}

func (s *Service) saveLedger(l *ledger) {
	l.head.Agent, l.head.Updated = s.ws.Actor.Name, s.ws.Now()
	stored.Ledgers.Put(l.tx, l.head.Task, l.head)
}

// takeReturn keeps a return, or with no policy puts it in the backlog.
func (s *Service) takeReturn(l *ledger, p *policy.Policy, r stored.ToolReturn, answer *Observed) error {
	if p == nil {
		l.head.Backlog++
		stored.Backlog.Put(l.tx, store.Key(l.head.Task, store.Ordinal(r.Call.Number)), r)
		s.ws.Record(l.tx, stored.Event{Kind: "defer", Text: callSummary(r.Call.Tool, r.Call.Args)})
		return nil
	}
	seen, err := l.keep(p, r)
	if err != nil {
		return err
	}
	const mostNamed = 50
	answer.Changed, answer.Problems, answer.Notes = seen.Changed[:min(mostNamed, len(seen.Changed))], seen.Problems, seen.Notes
	answer.Omitted = len(seen.Changed) - len(answer.Changed)
	s.ws.Record(l.tx, observeEvent(seen))
	return nil
}
