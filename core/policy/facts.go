package policy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"docket/core/policy/value"
)

// A Call is one use of a tool.
type Call struct {
	// Number counts a task's observed calls from 1. The keeper of the ledger sets it.
	Number int             `json:"number"`
	Tool   string          `json:"tool"`
	Args   json.RawMessage `json:"args"`
	At     time.Time       `json:"at"`
	// Unanswered is set for a write that was let through, and may or may not have run.
	Unanswered bool `json:"unanswered,omitempty"`
	// Reported is set if there is only the agent's word for the call and its return.
	Reported bool `json:"reported,omitempty"`
	// Since is how many writes the keeper of the ledger had counted, in all tasks, when the call began.
	Since int `json:"since,omitempty"`
}

// A Fact is one record in a ledger.
type Fact struct {
	Collection string `json:"collection"`
	// Key is empty for a collection's single fact, and at most 512 bytes.
	Key   string          `json:"key"`
	Value json.RawMessage `json:"value"`
	// Withdrawn says why the fact no longer stands. Value then holds only its key.
	Withdrawn string `json:"withdrawn,omitempty"`
	// Call and Tool are the number and the tool of the call that gave it.
	Call int    `json:"call"`
	Tool string `json:"tool"`
	// At is when all of it was last observed.
	At time.Time `json:"at"`
	// Since is that of the call which last observed all of it.
	Since int `json:"since,omitempty"`
	// Outdated says which write may have changed it since. Unlike a withdrawn fact, it keeps its value.
	Outdated string `json:"outdated,omitempty"`
}

// Name is what messages call the fact, such as orders[A1].
func (f Fact) Name() string {
	if f.Key == "" {
		return f.Collection
	}
	return f.Collection + "[" + value.Clip(f.Key, 80) + "]"
}

// WholeName is Name with no part of the key cut off.
func (f Fact) WholeName() string {
	if f.Key == "" {
		return f.Collection
	}
	return f.Collection + "[" + f.Key + "]"
}

// Facts is one task's ledger. Facts are put and replaced, never deleted.
type Facts interface {
	// Get returns one fact, and false if there is none.
	Get(collection, key string) (Fact, bool, error)
	// Scan returns a collection's facts in order of key.
	Scan(collection string) ([]Fact, error)
	// Calls returns a tool's successful and unanswered calls, oldest first.
	Calls(tool string) ([]Call, error)
	// SharedCalls returns the other tasks' calls of a tool that have a SharedKey.
	SharedCalls(tool, key string) ([]Call, error)
}

const maxKeyBytes = 512

// keyText writes a key so that no two are alike.
func keyText(key value.List) string {
	parts := make([]string, len(key))
	for i, part := range key {
		if parts[i] = value.Text(part); parts[i] == "" || strings.ContainsAny(parts[i], ",\"\n\x00") {
			parts[i] = strconv.Quote(parts[i])
		}
	}
	return strings.Join(parts, ", ")
}

// Canonical returns the one form that equal arguments share: keys in order, no
// spaces, exact numbers. It refuses what is not a JSON object, or repeats a key.
// No bytes at all are no arguments.
func Canonical(args []byte) (json.RawMessage, error) {
	parsed, err := parseArgs(args)
	if err != nil {
		return nil, err
	}
	return value.JSON(parsed), nil
}

func parseArgs(args []byte) (*value.Map, error) {
	if len(args) == 0 {
		return &value.Map{}, nil
	}
	parsed, err := value.Parse(args)
	if err != nil {
		return nil, fmt.Errorf("the arguments cannot be read: %w", err)
	}
	object, ok := parsed.(*value.Map)
	if !ok {
		return nil, errors.New(`the arguments should be a JSON object such as {"id":"A1"}, and are ` + value.Describe(parsed))
	}
	return object, nil
}

// A Ledger is Facts in memory. Its zero value is empty and ready to use.
type Ledger struct {
	facts map[string]map[string]Fact
	calls map[string][]Call
	count int
}

// Get implements Facts.
func (l *Ledger) Get(collection, key string) (Fact, bool, error) {
	fact, ok := l.facts[collection][key]
	return fact, ok, nil
}

// Scan implements Facts.
func (l *Ledger) Scan(collection string) ([]Fact, error) { return l.collection(collection), nil }

func (l *Ledger) collection(name string) []Fact {
	facts := make([]Fact, 0, len(l.facts[name]))
	for _, fact := range l.facts[name] {
		facts = append(facts, fact)
	}
	slices.SortFunc(facts, func(a, b Fact) int { return cmp.Compare(a.Key, b.Key) })
	return facts
}

// Calls implements Facts.
func (l *Ledger) Calls(tool string) ([]Call, error) { return l.calls[tool], nil }

// SharedCalls implements Facts. A Ledger knows of no other task.
func (l *Ledger) SharedCalls(_, _ string) ([]Call, error) { return nil, nil }

// All returns every fact, in order of collection and key.
func (l *Ledger) All() []Fact {
	var facts []Fact
	for _, name := range sorted(l.facts) {
		facts = append(facts, l.collection(name)...)
	}
	return facts
}

// Observe numbers a successful call, and keeps what the policy takes from its result.
func (l *Ledger) Observe(p *Policy, call Call, result []byte) (*Observation, error) {
	call.Number = l.count + 1
	seen, err := p.Observe(l, call, result)
	if err != nil {
		return nil, err
	}
	if l.count++; l.facts == nil {
		l.facts, l.calls = map[string]map[string]Fact{}, map[string][]Call{}
	}
	l.calls[call.Tool] = append(l.calls[call.Tool], seen.Call)
	for _, fact := range seen.Facts {
		if l.facts[fact.Collection] == nil {
			l.facts[fact.Collection] = map[string]Fact{}
		}
		l.facts[fact.Collection][fact.Key] = fact
	}
	return seen, nil
}
