package gate

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"docket/core/policy"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// A factWriter words facts. It reads each call once, however many facts that gave.
type factWriter struct {
	*ledger
	policy *policy.Policy
	now    time.Time
	from   map[int]string
}

func (s *Service) factWriter(l *ledger, p *policy.Policy) factWriter {
	return factWriter{l, cmp.Or(p, &policy.Policy{}), s.ws.Now(), map[int]string{}}
}

func (s factWriter) show(fact policy.Fact) stored.Fact {
	if s.from[fact.Call] == "" {
		call, _ := stored.ObservedCalls.Get(s.tx, s.callKey(fact.Tool, fact.Call))
		s.from[fact.Call] = callSummary(fact.Tool, call.Args)
	}
	return stored.Fact{
		Name: fact.WholeName(), Value: fact.Value, Lapsed: s.policy.Lapse(fact, s.now), Text: s.policy.Describe(fact, s.now),
		FactSource: stored.FactSource{Call: fact.Call, Tool: fact.Tool, From: s.from[fact.Call], At: fact.At},
	}
}

// A LedgerQuery picks facts.
type LedgerQuery struct {
	// Task is the actor's, if it is empty.
	Task string
	// Agent says whose ledger a reviewer wants, where several agents have one for the task.
	Agent string
	// Section keeps only the facts of one [ledger.NAME].
	Section string
	// Sources adds the call that gave each fact to the JSON.
	Sources bool
	Cursor  string
	Limit   reply.Limit
}

// A Ledger is a page of one task's facts. The maps are by a fact's name, such as orders[A1].
type Ledger struct {
	stored.LedgerHead
	// Facts has those that count, and Lapsed says why the others do not.
	Facts   map[string]json.RawMessage   `json:"facts"`
	Lapsed  map[string]string            `json:"lapsed" access:"exact"`
	Sources map[string]stored.FactSource `json:"sources,omitempty" access:"exact"`
	// Next is the cursor for the facts that follow, or "".
	Next string `json:"next"`
	// List is all of the above, in order.
	List []stored.Fact `json:"-" access:"exact"`
}

// Ledger returns a task's facts: to an agent, only its own. It works while the policy does not load, but cannot then tell which are too old.
func (s *Service) Ledger(query LedgerQuery) (*Ledger, error) {
	from, err := base64.RawURLEncoding.DecodeString(query.Cursor)
	if err != nil {
		return nil, stop.Errorf(stop.CodeUsage, "%q is not a cursor: pass the next of an earlier answer", query.Cursor)
	}
	p, noPolicy := s.ws.Policy()
	section := ""
	if query.Section != "" {
		if noPolicy == nil && !slices.Contains(p.Sections(), query.Section) {
			return nil, stop.Errorf(stop.CodeNotFound, "the ledger has no section %q. It has: %s", query.Section, strings.Join(p.Sections(), ", "))
		}
		section = store.Key(query.Section, "")
	}
	var page *Ledger
	read := func(l *ledger) {
		page = &Ledger{LedgerHead: l.head, Facts: map[string]json.RawMessage{}, Lapsed: map[string]string{}, Sources: map[string]stored.FactSource{}}
		page.LedgerHead = shownHead(l.head)
		prefix := store.Key(l.id, section)
		shower, budget := s.factWriter(l, p), s.ws.Budget(query.Limit)
		for key, kept := range stored.Facts.ScanFrom(l.tx, prefix, string(from)) {
			if !page.add(shower.show(l.current(kept)), query.Sources, budget) {
				page.Next = base64.RawURLEncoding.EncodeToString([]byte(key[len(prefix):]))
				break
			}
		}
	}
	var of owner
	err = s.ws.View(func(tx *store.Tx) (err error) {
		if of, err = s.ownerToShow(tx, query); err == nil {
			read(openLedger(tx, of))
		}
		return err
	})
	if err == nil && page.Backlog > 0 && noPolicy == nil {
		err = s.ws.Update(func(tx *store.Tx) error {
			l := openLedger(tx, of)
			err := s.takeBacklog(l)
			if err == nil {
				read(l)
			}
			return err
		})
	}
	return page, err
}

func (l *Ledger) add(fact stored.Fact, withSource bool, space *reply.Budget) bool {
	size := len(fact.Name) + len(fact.Value) + len(fact.Lapsed) + len(`"":,`)
	if withSource {
		const envelope = 80
		size += len(fact.Name) + len(fact.Tool) + len(fact.From) + envelope
	}
	if !space.Take(size) {
		return false
	}
	if l.List = append(l.List, fact); fact.Lapsed == "" {
		l.Facts[fact.Name] = fact.Value
	} else {
		l.Lapsed[fact.Name] = fact.Lapsed
	}
	if withSource {
		l.Sources[fact.Name] = fact.FactSource
	}
	return true
}

// shownHead leaves out what only the gate itself has a use for.
func shownHead(head stored.LedgerHead) stored.LedgerHead {
	head.FirstReported, head.Private = 0, false
	return head
}

// A LedgerList is the ledgers that an actor may see, the latest first.
type LedgerList struct {
	Ledgers []stored.LedgerHead `json:"ledgers"`
	// Writes rises whenever a write of one task may have outdated the facts of another.
	Writes int `json:"-"`
}

// Ledgers lists every ledger to a reviewer, and to an agent its own.
func (s *Service) Ledgers() (LedgerList, error) {
	list := LedgerList{Ledgers: []stored.LedgerHead{}}
	err := s.ws.View(func(tx *store.Tx) error {
		for _, head := range stored.Ledgers.Scan(tx, "") {
			if s.seesAll() || head.Agent == s.ws.Actor.Name {
				list.Ledgers = append(list.Ledgers, shownHead(head))
			}
		}
		list.Writes = tx.Count(writeCounter)
		return nil
	})
	slices.SortStableFunc(list.Ledgers, func(a, b stored.LedgerHead) int { return b.Updated.Compare(a.Updated) })
	return list, err
}
