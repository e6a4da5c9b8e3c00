package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/core/policy/expr"
	"docket/core/policy/value"
)

// apply runs one rule, and adds what it finds to the verdict.
func (f *factReader) apply(v *Verdict, r *rule, vars map[string]value.Value) {
	run := &expr.Run{Facts: f, Vars: vars, Strict: true}
	broken := Broken{Name: r.name, Effect: r.effect, Facts: map[string]json.RawMessage{}}
	var messages, tells []string
	var failure error
	items, failed := value.List{nil}, false
	if r.each != nil {
		items, failure = r.each.Items(run)
	}
	for _, item := range items {
		vars[r.variable] = item
		passed, err := r.test(run)
		if failure = expr.MergeErrors(failure, err); errors.Is(err, expr.ErrCost) {
			break
		}
		if err == nil && !passed {
			broken.breaches = append(broken.breaches, breach(r.name, r.effect, item))
		}
		if err == nil && !passed && len(messages) < 100 {
			failed = true
			broken.note(run.Readings())
			messages, tells = appendNew(messages, r.message.Fill(run)), appendNew(tells, r.tell.Fill(run))
		}
	}
	if failed && len(messages) == 0 {
		messages = []string{"This breaks the rule " + r.name + "."}
	}
	broken.Message, broken.Tell = paragraph(messages), paragraph(tells)
	if failure != nil {
		v.Unjudged = append(v.Unjudged, r.name)
	}
	if unknown, ok := errors.AsType[expr.Unknown](failure); ok {
		f.addReads(v, r.name, unknown, 0)
	} else if failure != nil {
		failed, broken.Erred, broken.Effect, v.unjudgeable = true, true, Block, true
		broken.Message = strings.TrimSpace(fmt.Sprintf("%s The rule could not be checked: %v.", broken.Message, failure))
	}
	switch {
	case failed && broken.Effect == Warn:
		v.Warnings = append(v.Warnings, broken)
	case failed:
		v.Rules = append(v.Rules, broken)
	}
}

// test is "!when || require", but asks for the facts of require only once when holds.
func (r *rule) test(run *expr.Run) (bool, error) {
	run.ClearReadings()
	if r.when == nil {
		return r.require.Test(run)
	}
	applies, failure := r.when.Test(run)
	if failure == nil && !applies {
		return true, nil
	}
	if failure == nil {
		// A rule that is only a condition has nothing else to show.
		if r.require.Type.Constant == nil {
			run.ClearReadings()
		}
		return r.require.Test(run)
	}
	if passed, err := r.require.Test(run); err == nil && passed {
		return true, nil
	}
	return false, failure
}

func (b *Broken) note(readings []expr.Reading) {
	for _, reading := range readings {
		if len(b.Facts) == maxFactsShown {
			return
		}
		shown := value.JSON(reading.Value)
		if m, ok := reading.Value.(*value.Map); ok && m.Open {
			keys := value.List{}
			for _, key := range m.Keys() {
				keys = append(keys, key)
			}
			shown = value.JSON(keys)
		}
		if len(shown) > maxFactLength {
			shown = value.JSON(value.Clip(brief(reading.Value), maxFactLength))
		}
		b.Facts[reading.Path] = shown
	}
}

// addReads names the calls that observe what a rule lacks. A call whose arguments
// need other facts gives way to the reads for those.
func (f *factReader) addReads(v *Verdict, rule string, needs expr.Unknown, depth int) {
	for _, need := range needs {
		read, err := f.readFor(need)
		if first, ok := errors.AsType[expr.Unknown](err); ok && depth < 3 {
			f.addReads(v, rule, first, depth+1)
			continue
		}
		v.addRead(read, rule)
	}
}

func (v *Verdict) addRead(read Read, rule string) {
	at := slices.IndexFunc(v.Reads, func(other Read) bool {
		return other.Fact == read.Fact || read.Tool != "" && other.Tool == read.Tool && string(other.Args) == string(read.Args)
	})
	if at >= 0 {
		v.Reads[at].Rules = appendNew(v.Reads[at].Rules, rule)
	} else if len(v.Reads) < maxReads {
		read.Rules = []string{rule}
		v.Reads = append(v.Reads, read)
	}
}

func (f *factReader) readFor(need expr.MissingFact) (Read, error) {
	c := f.ledger[need.Collection]
	read := Read{Fact: Fact{Collection: c.name, Key: keyText(need.Key)}.Name(), Why: need.Why}
	args := &value.Map{Fields: map[string]value.Value{}}
	var failure error
	if c.read != nil {
		read.Tool = c.read.tool
		run := &expr.Run{Facts: f, Vars: map[string]value.Value{}}
		for i, part := range need.Key {
			if run.Vars[c.Key[i]] = part; c.read.argOf[c.Key[i]] != "" {
				args.Fields[c.read.argOf[c.Key[i]]] = part
			}
		}
		for _, name := range sorted(c.read.args) {
			arg, err := c.read.args[name].Eval(run)
			if failure = expr.MergeErrors(failure, err); err == nil {
				args.Fields[name] = arg
			}
		}
	}
	read.Args = value.JSON(args)
	return read, failure
}
