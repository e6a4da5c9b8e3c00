package policy

import (
	"encoding/hex"
	"fmt"
	"time"

	"docket/core/policy/expr"
	"docket/core/policy/value"

	"github.com/zeebo/blake3"
)

// A world serves a ledger to the expressions of one call, and notes what they consult.
type world struct {
	*Policy
	facts Facts
	at    time.Time
	// answers holds what was served, by the question asked.
	answers   map[question]answer
	consulted []Fact
	// err is the first failure of the ledger itself, which no rule may outweigh.
	err error
}

type question struct{ kind, name, key string }

type answer struct {
	value value.Value
	err   error
}

func (p *Policy) world(facts Facts, at time.Time) *world {
	return &world{Policy: p, facts: facts, at: at, answers: map[question]answer{}}
}

func (w *world) ask(q question, find func() (value.Value, error)) (value.Value, error) {
	a, ok := w.answers[q]
	if !ok {
		a.value, a.err = find()
		w.answers[q] = a
	}
	return a.value, a.err
}

func (w *world) broke(err error) error {
	if w.err == nil {
		w.err = fmt.Errorf("read the ledger: %w", err)
	}
	return w.err
}

// Fact implements expr.World.
func (w *world) Fact(name string, key value.List) (value.Value, error) {
	text := keyText(key)
	if len(text) > maxKeyBytes {
		return nil, fmt.Errorf("a key of %s is over the limit of %d bytes", name, maxKeyBytes)
	}
	return w.ask(question{"fact", name, text}, func() (value.Value, error) {
		fact, ok, err := w.facts.Get(name, text)
		switch {
		case err != nil:
			return nil, w.broke(err)
		case !ok:
			return nil, expr.Unknown{{Collection: name, Key: key, Why: "has not been read"}}
		}
		return w.open(fact)
	})
}

// open returns a fact's value if it is current.
func (w *world) open(fact Fact) (value.Value, error) {
	w.consulted = append(w.consulted, fact)
	c := w.ledger[fact.Collection]
	raw, err := value.Parse(fact.Value)
	if err != nil {
		return nil, w.broke(fmt.Errorf("%s: %w", fact.Name(), err))
	}
	why := w.Lapse(fact, w.at)
	if why == "" {
		if fitted, err := w.fitter(value.FromLedger).Fit(raw, c.Type, fact.Name()); err == nil {
			return fitted, nil
		}
		why = "was read under an older policy"
	}
	need := expr.Need{Collection: c.name, Why: why}
	if record, ok := raw.(*value.Map); ok {
		for _, field := range c.Key {
			need.Key = append(need.Key, record.Fields[field])
		}
	}
	return nil, expr.Unknown{need}
}

// Lapse says why a fact no longer counts, or is empty.
func (p *Policy) Lapse(fact Fact, now time.Time) string {
	if fact.Withdrawn != "" {
		return "was withdrawn (" + fact.Withdrawn + ")"
	}
	if c := p.ledger[fact.Collection]; c != nil && c.maxAge > 0 && now.Sub(fact.At) > c.maxAge {
		return "was read over " + value.Span(c.maxAge) + " ago"
	}
	return ""
}

// Scan implements expr.World. One lapsed fact makes the whole list unknown:
// leaving it out could make a rule pass.
func (w *world) Scan(name string) (value.List, error) {
	v, err := w.ask(question{"scan", name, ""}, func() (value.Value, error) {
		facts, failure := w.facts.Scan(name)
		if failure != nil {
			return nil, w.broke(failure)
		}
		list := make(value.List, len(facts))
		for i, fact := range facts {
			var err error
			list[i], err = w.ask(question{"fact", name, fact.Key}, func() (value.Value, error) { return w.open(fact) })
			failure = expr.Worse(failure, err)
		}
		if failure != nil {
			return nil, failure
		}
		return list, nil
	})
	list, _ := v.(value.List)
	return list, err
}

// Calls implements expr.World.
func (w *world) Calls(tool string) (value.List, error) {
	v, err := w.ask(question{"calls", tool, ""}, func() (value.Value, error) {
		calls, err := w.facts.Calls(tool)
		if err != nil {
			return nil, w.broke(err)
		}
		list := make(value.List, len(calls))
		for i, call := range calls {
			path := fmt.Sprintf("calls.%s[%d]", tool, i)
			raw, err := parseArgs(call.Args)
			if err != nil {
				return nil, w.broke(err)
			}
			args, err := w.fitter(value.FromHistory).Fit(raw, w.tools[tool].args, path+".args")
			if err != nil {
				return nil, err
			}
			// With a clock that is set, every call is made at that time.
			list[i] = &value.Map{Path: path, Fields: map[string]value.Value{"args": args, "at": w.clock(call.At)}}
		}
		return list, nil
	})
	list, _ := v.(value.List)
	return list, err
}

// digest sums up what was consulted, what was found absent, and which rules
// stopped the call. Reading a fact again does not change it.
func (w *world) digest(rules []Broken) string {
	state := &value.Map{Fields: map[string]value.Value{}}
	for q, a := range w.answers {
		state.Fields[fmt.Sprintf("%s %q %q", q.kind, q.name, q.key)] = a.value
	}
	for _, broken := range rules {
		state.Fields["rule "+broken.Name] = string(broken.Effect)
	}
	sum := blake3.Sum256(value.JSON(state))
	return hex.EncodeToString(sum[:])
}
