package policy

import (
	"fmt"
	"time"

	"docket/core/policy/expr"
	"docket/core/policy/value"
)

// A factReader serves a ledger to the expressions of one call, and notes what they consult.
type factReader struct {
	*Policy
	facts Facts
	at    time.Time
	// answers holds what was served, by the question asked.
	answers map[question]answer
	// asked marks the facts that were asked for by their keys.
	asked     map[question]bool
	consulted []Fact
	// takeOld serves a fact that is too old, or outdated, as it was last read.
	// metOld is set once there has been such a fact, and metOutdated once one of the second kind.
	takeOld, metOld, metOutdated bool
	// err is the first failure of the ledger itself, which no rule may outweigh.
	err error
}

type question struct{ kind, name, key string }

type answer struct {
	value value.Value
	err   error
}

func (p *Policy) factReader(facts Facts, at time.Time) *factReader {
	return &factReader{Policy: p, facts: facts, at: at, answers: map[question]answer{}, asked: map[question]bool{}}
}

func (f *factReader) cached(q question, find func() (value.Value, error)) (value.Value, error) {
	a, ok := f.answers[q]
	if !ok {
		a.value, a.err = find()
		f.answers[q] = a
	}
	return a.value, a.err
}

func (f *factReader) ledgerFailed(err error) error {
	if f.err == nil {
		f.err = fmt.Errorf("read the ledger: %w", err)
	}
	return f.err
}

// Fact implements expr.Facts.
func (f *factReader) Fact(name string, key value.List) (value.Value, error) {
	text := keyText(key)
	if len(text) > maxKeyBytes {
		return nil, fmt.Errorf("a key of %s is over the limit of %d bytes", name, maxKeyBytes)
	}
	f.asked[question{"fact", name, text}] = true
	return f.cached(question{"fact", name, text}, func() (value.Value, error) {
		fact, ok, err := f.facts.Get(name, text)
		switch {
		case err != nil:
			return nil, f.ledgerFailed(err)
		case !ok:
			return nil, expr.Unknown{{Collection: name, Key: key, Why: "has not been read"}}
		}
		return f.valueOf(fact)
	})
}

// valueOf returns a fact's value if it is current.
func (f *factReader) valueOf(fact Fact) (value.Value, error) {
	f.consulted = append(f.consulted, fact)
	c := f.ledger[fact.Collection]
	raw, err := value.Parse(fact.Value)
	if err != nil {
		return nil, f.ledgerFailed(fmt.Errorf("%s: %w", fact.Name(), err))
	}
	why := f.Lapse(fact, f.at)
	old := why != "" && fact.Withdrawn == ""
	f.metOld, f.metOutdated = f.metOld || old, f.metOutdated || old && fact.Outdated != ""
	if why == "" || old && f.takeOld {
		if fitted, err := f.fitter(value.FromLedger).Fit(raw, c.Type, fact.Name()); err == nil {
			return fitted, nil
		}
		why = "was read under an older policy"
	}
	need := expr.MissingFact{Collection: c.name, Why: why}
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
	if fact.Outdated != "" {
		return fact.Outdated
	}
	if c := p.ledger[fact.Collection]; c != nil && c.maxAge > 0 && now.Sub(fact.At) > c.maxAge {
		return "was read over " + value.FormatDuration(c.maxAge) + " ago"
	}
	return ""
}

// Scan implements expr.Facts. One lapsed fact makes the whole list unknown:
// leaving it out could make a rule pass.
func (f *factReader) Scan(name string) (value.List, error) {
	v, err := f.cached(question{"scan", name, ""}, func() (value.Value, error) {
		facts, failure := f.facts.Scan(name)
		if failure != nil {
			return nil, f.ledgerFailed(failure)
		}
		list := make(value.List, len(facts))
		for i, fact := range facts {
			var err error
			list[i], err = f.cached(question{"fact", name, fact.Key}, func() (value.Value, error) { return f.valueOf(fact) })
			failure = expr.MergeErrors(failure, err)
		}
		if failure != nil {
			return nil, failure
		}
		return list, nil
	})
	list, _ := v.(value.List)
	return list, err
}

// Calls implements expr.Facts.
func (f *factReader) Calls(tool string) (value.List, error) {
	v, err := f.cached(question{"calls", tool, ""}, func() (value.Value, error) {
		calls, err := f.facts.Calls(tool)
		if err != nil {
			return nil, f.ledgerFailed(err)
		}
		list := make(value.List, len(calls))
		for i, call := range calls {
			path := fmt.Sprintf("calls.%s[%d]", tool, i)
			raw, err := parseArgs(call.Args)
			if err != nil {
				return nil, f.ledgerFailed(err)
			}
			args, err := f.fitter(value.FromHistory).Fit(raw, f.tools[tool].args, path+".args")
			if err != nil {
				return nil, err
			}
			// With a clock that is set, every call is made at that time.
			list[i] = &value.Map{Path: path, Fields: map[string]value.Value{"args": args, "at": f.clock(call.At)}}
		}
		return list, nil
	})
	list, _ := v.(value.List)
	return list, err
}
