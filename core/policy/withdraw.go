package policy

import (
	"errors"
	"slices"

	"docket/core/policy/expr"
	"docket/core/policy/value"
)

// reject reports a return that could not be kept, and withdraws the fact that it
// was about.
func (o *observer) reject(k *keep, fields map[string]value.Value, cause error) {
	why := "the return of " + o.Call.Tool + " did not fit"
	if _, unknown := errors.AsType[expr.Unknown](cause); unknown {
		why = o.Call.Tool + " changed it"
	} else {
		o.problem(cause)
	}
	o.withdrawAbout(k, fields, why)
}

// withdrawAbout withdraws the fact that some fields, or the call's arguments, identify.
// If there is no telling which that is, it withdraws the whole collection.
func (o *observer) withdrawAbout(k *keep, fields map[string]value.Value, why string) {
	c := k.into
	if c == nil || c.once {
		return
	}
	if fields == nil {
		fields = map[string]value.Value{}
	}
	if fact, err := o.identify(k, fields); err == nil {
		o.touch(c, fact.Key)
		o.withdraw(c, fact, why)
	} else {
		o.withdrawAll(c, why)
	}
}

func (o *observer) withdrawAll(c *collection, why string) {
	if o.touch(c, AnyKey); c.once || o.onlyTouch || o.allWithdrawn[c.name] {
		return
	}
	o.allWithdrawn[c.name] = true
	facts, err := o.facts.Scan(c.name)
	if err != nil {
		_ = o.ledgerFailed(err) // Observe returns it.
	}
	for _, fact := range facts {
		if _, fresh := o.places[[2]string{c.name, fact.Key}]; !fresh {
			o.withdraw(c, fact, why)
		}
	}
}

// withdraw leaves a marker in place of a fact, so that a rule over the whole
// collection sees that something is missing.
func (o *observer) withdraw(c *collection, like Fact, why string) {
	fact, ok := o.current(like)
	if !ok || o.onlyTouch || fact.Withdrawn != "" {
		return
	}
	record, err := parseArgs(fact.Value)
	if err != nil {
		_ = o.ledgerFailed(err) // Observe returns it.
		return
	}
	for name := range record.Fields {
		if !slices.Contains(c.Key, name) {
			delete(record.Fields, name)
		}
	}
	fact.Value, fact.Withdrawn, fact.Outdated = value.JSON(record), why, ""
	fact.Call, fact.Tool, fact.At = o.Call.Number, o.Call.Tool, o.Call.At
	o.put(fact)
}
