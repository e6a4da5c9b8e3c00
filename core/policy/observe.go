package policy

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"docket/core/policy/expr"
	"docket/core/policy/value"
)

// An Observation is what one successful call adds to a ledger.
type Observation struct {
	// Call joins the history. Its arguments are canonical.
	Call Call
	// Facts replace those with the same collection and key. Some may be withdrawn,
	// and some the same as before but newer.
	Facts []Fact
	// Changed names the facts that are new, different or withdrawn.
	Changed []string
	// Problems says what in the return did not fit the policy.
	Problems []string
	// Notes says what fitted, and was not kept: a second identity.
	Notes []string
	// Touched is what the return was about, whether or not this ledger has it.
	Touched []Subject
}

const maxProblems = 10

// Observe works out what a successful call's result, which is JSON, puts in the
// ledger. A failed call adds nothing, and is not to be observed. A result that
// does not fit is no error: it is among the problems, and withdraws older facts.
func (p *Policy) Observe(facts Facts, call Call, result []byte) (*Observation, error) {
	o, err := p.observer(facts, call)
	if err != nil {
		return nil, err
	}
	switch t := p.tools[call.Tool]; {
	case t == nil:
		o.problem(fmt.Errorf("the policy does not name the tool %q, so nothing was kept", value.Clip(call.Tool, 80)))
	case !t.compiled:
		return nil, fmt.Errorf("the policy was loaded without %s", call.Tool)
	case len(t.keeps) > 0:
		o.observe(t, result)
	}
	return o.finish()
}

func (p *Policy) observer(facts Facts, call Call) (*observer, error) {
	args, err := parseArgs(call.Args)
	if err != nil {
		return nil, err
	}
	call.Args = value.JSON(args)
	return &observer{
		factReader: p.factReader(facts, call.At), args: args, places: map[[2]string]int{}, allWithdrawn: map[string]bool{},
		Observation: &Observation{Call: call, Changed: []string{}, Problems: []string{}, Notes: []string{}},
	}, nil
}

func (o *observer) finish() (*Observation, error) {
	for _, fact := range o.Facts {
		if old, ok := o.stored(fact); !ok || !bytes.Equal(old.Value, fact.Value) || (old.Withdrawn == "") != (fact.Withdrawn == "") {
			o.Changed = append(o.Changed, fact.Name())
		}
	}
	if o.err != nil {
		return nil, o.err
	}
	o.Touched = Condense(o.Touched)
	return o.Observation, nil
}

// An observer works through one return. Expressions see the ledger as it was before it.
type observer struct {
	*factReader
	*Observation
	args *value.Map
	// places finds a fact among those of the observation.
	places map[[2]string]int
	// allWithdrawn marks the collections that were withdrawn whole.
	allWithdrawn map[string]bool
	// onlyTouch is set if nothing but Touched is wanted.
	onlyTouch bool
}

func (o *observer) problem(err error) {
	if len(o.Problems) < maxProblems {
		o.Problems = appendNew(o.Problems, err.Error())
	}
}

// parseResult also opens JSON that a tool has wrapped in a string.
func parseResult(result []byte) (value.Value, error) {
	parsed, err := value.Parse(result)
	if err != nil {
		return nil, fmt.Errorf("the result cannot be read: %w", err)
	}
	if text, ok := parsed.(string); ok && strings.IndexAny(strings.TrimSpace(text), "{[") == 0 {
		if inner, err := value.Parse([]byte(text)); err == nil {
			return inner, nil
		}
	}
	return parsed, nil
}

func (o *observer) observe(t *tool, data []byte) {
	args, argsErr := o.fitter(value.FromHistory).Fit(o.args, t.args, "args")
	result, err := parseResult(data)
	if err == nil {
		err = argsErr
	}
	if err == nil {
		vars := o.vars(o.Call, args)
		vars["result"] = result
		matched := false
		for _, k := range t.keeps {
			matched = o.keep(k, vars) || matched
		}
		if matched {
			return
		}
		err = errors.New("the result has none of the shapes that the policy expects")
	}
	for _, k := range t.keeps {
		o.reject(k, nil, err)
	}
}

// keep applies one keep, and is false if its condition does not hold.
func (o *observer) keep(k *keep, vars map[string]value.Value) bool {
	run := &expr.Run{Facts: o.factReader, Vars: vars}
	if k.when != nil {
		if applies, err := k.when.Test(run); err != nil {
			o.reject(k, nil, err)
			return true
		} else if !applies {
			return false
		}
	}
	if k.into == nil {
		return true
	}
	items := value.List{vars["result"]}
	var err error
	if k.from != nil {
		items[0], err = k.from.Eval(run)
	} else if k.each != nil {
		var list value.Value
		if list, err = k.each.Eval(run); err == nil && value.KindOf(list) != value.ListKind {
			err = fmt.Errorf("a list was expected for %s, not %s", k.into.name, value.Describe(list))
		}
		items, _ = list.(value.List)
	}
	if err != nil {
		o.reject(k, nil, err)
		return true
	}
	for _, item := range items {
		vars["item"] = item
		if fields, err := o.item(k, &expr.Run{Facts: o.factReader, Vars: vars}, item); err != nil {
			o.reject(k, fields, err)
		}
	}
	return true
}

// item keeps one record. It returns the fields that it could work out.
func (o *observer) item(k *keep, run *expr.Run, item value.Value) (map[string]value.Value, error) {
	c, fields := k.into, map[string]value.Value{}
	record, isRecord := item.(*value.Map)
	for name := range c.Type.Fields {
		if isRecord && record.Fields[name] != nil && (!k.update || slices.Contains(c.Key, name)) {
			fields[name] = record.Fields[name]
		}
	}
	var failure error
	for _, name := range sorted(k.set) {
		v, err := k.set[name].Eval(run)
		if fields[name] = v; err != nil {
			failure, fields[name] = expr.MergeErrors(failure, err), nil
		}
	}
	if failure == nil && !isRecord && len(k.set) == 0 && !k.forget {
		failure = fmt.Errorf("a record was expected for %s, not %s", c.name, value.Describe(item))
	}
	if failure != nil {
		return fields, failure
	}
	fact, err := o.identify(k, fields)
	if err != nil {
		return fields, err
	}
	o.touch(c, fact.Key)
	old, known := o.current(fact)
	switch {
	case k.forget:
		o.withdraw(c, fact, "by "+o.Call.Tool)
		return fields, nil
	case k.update && (!known || old.Withdrawn != ""):
		return fields, nil
	case k.update:
		before, err := parseArgs(old.Value)
		if err != nil {
			return fields, err
		}
		maps.Copy(before.Fields, fields)
		// The fields that it leaves alone are no fresher than they were.
		fields, fact.At, fact.Since, fact.Outdated = before.Fields, old.At, old.Since, old.Outdated
	}
	fitted, err := o.fitter(value.FromTool).Fit(&value.Map{Fields: fields}, c.Type, fact.Name())
	if err != nil {
		return fields, err
	}
	if fact.Value = value.JSON(fitted); !c.once || !known || bytes.Equal(old.Value, fact.Value) {
		o.put(fact)
	} else if len(c.Key) == 0 {
		o.Notes = appendNew(o.Notes, fmt.Sprintf("%s is set once, and stays %s", c.name, value.Clip(string(old.Value), maxFactLength)))
	}
	return fields, nil
}

// identify returns a fact that holds only its key. A part of the key that the
// fields lack is taken from the call's arguments, and added to them.
func (o *observer) identify(k *keep, fields map[string]value.Value) (Fact, error) {
	c := k.into
	var key value.List
	record := &value.Map{Fields: map[string]value.Value{}}
	for _, name := range c.Key {
		if fields[name] == nil && k.set[name] == nil {
			fields[name] = o.args.Fields[name]
		}
		if fields[name] == nil && c.read != nil && c.read.tool == o.Call.Tool && c.read.argOf[name] != "" {
			fields[name] = o.args.Fields[c.read.argOf[name]]
		}
		if fields[name] == nil {
			return Fact{}, fmt.Errorf("%s.%s is missing", c.name, name)
		}
		part, err := o.fitter(value.FromTool).Fit(fields[name], c.Type.Fields[name], c.name+"."+name)
		if err != nil {
			return Fact{}, err
		}
		key, record.Fields[name] = append(key, part), part
	}
	fact := Fact{Collection: c.name, Key: keyText(key), Value: value.JSON(record), Call: o.Call.Number, Tool: o.Call.Tool, At: o.Call.At, Since: o.Call.Since}
	if len(fact.Key) > maxKeyBytes {
		return Fact{}, fmt.Errorf("a key of %s is over the limit of %d bytes", c.name, maxKeyBytes)
	}
	return fact, nil
}

func (o *observer) stored(like Fact) (Fact, bool) {
	fact, ok, err := o.facts.Get(like.Collection, like.Key)
	if err != nil {
		_ = o.ledgerFailed(err) // Observe returns it.
	}
	return fact, ok
}

func (o *observer) current(like Fact) (Fact, bool) {
	if at, ok := o.places[[2]string{like.Collection, like.Key}]; ok {
		return o.Facts[at], true
	}
	return o.stored(like)
}

func (o *observer) put(fact Fact) {
	id := [2]string{fact.Collection, fact.Key}
	if at, ok := o.places[id]; ok {
		o.Facts[at] = fact
		return
	}
	o.places[id], o.Facts = len(o.Facts), append(o.Facts, fact)
}
