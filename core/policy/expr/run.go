package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/core/policy/value"
)

// MaxCost is how many steps one run may take.
const MaxCost = 1_000_000

// ErrCost stops a run that has taken too many steps.
var ErrCost = errors.New("it passed the cost limit of 1,000,000 steps")

// A FactSource holds the facts. One that it lacks is an Unknown error.
type FactSource interface {
	Fact(collection string, key value.List) (value.Value, error)
	Scan(collection string) (value.List, error)
	Calls(tool string) (value.List, error)
}

// A MissingFact is a fact that has to be observed.
type MissingFact struct {
	Collection string
	Key        value.List
	// Why completes a sentence about the fact: "has not been read".
	Why string
}

// Unknown is the result of an expression that turns on facts not in the ledger.
type Unknown []MissingFact

func (u Unknown) Error() string { return "a fact in " + u[0].Collection + " " + u[0].Why }

// A Run is the state of evaluating expressions, which share its cost limit.
type Run struct {
	Facts FactSource
	Vars  map[string]value.Value
	// Strict is set for a rule's conditions, which fail where CEL would, and where it would
	// read a value otherwise than its declaration does. Elsewhere an argument that was left out is null.
	Strict bool

	cost     int
	locals   map[*Expr]value.Value
	readings []Reading
}

// A Reading is a value that an expression looked at.
type Reading struct {
	Path  string
	Value value.Value
}

// Eval returns the expression's value.
func (e *Expr) Eval(r *Run) (value.Value, error) {
	if err := r.addCost(1); err != nil {
		return nil, err
	}
	v, err := e.eval(r)
	if r.cost > MaxCost {
		return nil, ErrCost
	}
	return v, err
}

// Test evaluates a condition.
func (e *Expr) Test(r *Run) (bool, error) {
	v, err := e.Eval(r)
	truth, ok := v.(bool)
	if err == nil && !ok {
		err = fmt.Errorf("a condition gave %s, not true or false", value.Describe(v))
	}
	return truth, err
}

// Items evaluates what a loop goes over: a list, or a map's keys.
func (e *Expr) Items(r *Run) (value.List, error) {
	v, err := e.Eval(r)
	if err != nil {
		return nil, err
	}
	switch v := v.(type) {
	case value.List:
		return v, nil
	case *value.Map:
		return keys(v), r.addCost(len(v.Given()))
	}
	return nil, fmt.Errorf("a list was expected, not %s", value.Describe(v))
}

func (r *Run) addCost(steps int) error {
	if r.cost += steps; r.cost > MaxCost {
		return ErrCost
	}
	return nil
}

func (r *Run) addCostOf(values ...value.Value) error {
	return r.addCost(value.Cost(values, MaxCost))
}

// Readings returns the values that decided the results since it was last called,
// without those that only led to others.
func (r *Run) Readings() []Reading {
	skip := map[string]bool{}
	for _, reading := range r.readings {
		for path := reading.Path; strings.ContainsAny(path, ".["); {
			path = path[:strings.LastIndexAny(path, ".[")]
			skip[path] = true
		}
	}
	var readings []Reading
	for _, reading := range r.readings {
		if !skip[reading.Path] {
			readings, skip[reading.Path] = append(readings, reading), true
		}
	}
	r.ClearReadings()
	return readings
}

// ClearReadings drops the readings so far.
func (r *Run) ClearReadings() { r.readings = r.readings[:0] }

// MergeErrors picks the failure to report of two, either of which may be nil. Unknown
// facts add up, and come first: reading them may make the other failure moot.
func MergeErrors(a, b error) error {
	first, aUnknown := errors.AsType[Unknown](a)
	second, bUnknown := errors.AsType[Unknown](b)
	switch {
	case errors.Is(b, ErrCost):
		return b
	case aUnknown && bUnknown:
		if len(first) >= maxMissing {
			return a
		}
		return slices.Concat(first, second)
	case a == nil || bUnknown:
		return b
	}
	// The agent can often mend an ambiguous value, and seldom another failure.
	if _, ambiguous := errors.AsType[ambiguity](b); ambiguous && !aUnknown {
		return b
	}
	return a
}

// maxMissing bounds the work of gathering them; the next check names the rest.
const maxMissing = 64

// fromParts makes an expression that needs all its parts. It evaluates every one,
// so that one answer names all the reads to make.
func fromParts(t *value.Type, parts []*Expr, apply func(*Run, value.List) (value.Value, error)) *Expr {
	return &Expr{t, func(r *Run) (value.Value, error) {
		values := make(value.List, len(parts))
		var failure error
		for i, part := range parts {
			var err error
			if values[i], err = part.Eval(r); err != nil {
				failure = MergeErrors(failure, err)
			}
		}
		if failure != nil {
			return nil, failure
		}
		return apply(r, values)
	}}
}

// shortCircuit is "or" over n conditions if decisive is true, and "and" if it is false.
// As in CEL, a decisive condition outweighs a failure of any other, wherever it
// stands. Only its readings are kept.
func shortCircuit(r *Run, decisive bool, n int, test func(int) (bool, error)) (value.Value, error) {
	start := len(r.readings)
	var failure error
	for i := 0; i < n && r.cost <= MaxCost; i++ {
		mark := len(r.readings)
		truth, err := test(i)
		if err != nil {
			failure = MergeErrors(failure, err)
		} else if truth == decisive {
			r.readings = slices.Delete(r.readings, start, mark)
			return decisive, nil
		}
	}
	return !decisive, failure
}
