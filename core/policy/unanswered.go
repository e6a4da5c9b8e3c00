package policy

import (
	"fmt"

	"docket/core/policy/expr"
	"docket/core/policy/value"
)

// Unanswered works out what a write with no answer does to the ledger. It withdraws the
// facts that its return would have set. Unless the write was only reported, and so may just
// never have been made, it also withdraws those that its rules looked at and a read can
// bring back. The call joins the history, marked.
func (p *Policy) Unanswered(facts Facts, call Call) (*Observation, error) {
	call.Unanswered = true
	o, err := p.observer(facts, call)
	if err != nil {
		return nil, err
	}
	why := call.Tool + " got no answer"
	if err := o.withdrawKept(why); err != nil {
		return nil, err
	}
	v, err := p.Check(facts, call)
	if err != nil {
		return nil, err
	}
	for _, fact := range v.Consulted {
		if c := p.ledger[fact.Collection]; c.changeable() && !call.Reported {
			o.withdraw(c, fact, why)
		}
	}
	o.Touched = append(o.Touched, v.RestsOn...)
	return o.finish()
}

// Sets says what a write's return is going to set, as far as its arguments tell.
func (p *Policy) Sets(facts Facts, call Call) ([]Subject, error) {
	o, err := p.observer(facts, call)
	if err != nil {
		return nil, err
	}
	o.onlyTouch = true
	if err := o.withdrawKept(""); err != nil {
		return nil, err
	}
	return Condense(o.Touched), o.err
}

// withdrawKept withdraws what the call's return would have set.
func (o *observer) withdrawKept(why string) error {
	t := o.tools[o.Call.Tool]
	if t == nil {
		return nil
	} else if !t.compiled {
		return fmt.Errorf("the policy was loaded without %s", o.Call.Tool)
	}
	args, _ := o.fitter(value.FromHistory).Fit(o.args, t.args, "args")
	for _, k := range t.keeps {
		if k.into != nil {
			o.withdrawTouched(k, o.vars(o.Call, args), why)
		}
	}
	return nil
}

// withdrawTouched withdraws what one keep would have set, as far as the arguments alone tell.
func (o *observer) withdrawTouched(k *keep, vars map[string]value.Value, why string) {
	run := &expr.Run{Facts: o.factReader, Vars: vars}
	vars["result"] = nil
	items := value.List{nil}
	if k.each != nil {
		list, _ := k.each.Eval(run)
		if items, _ = list.(value.List); len(items) == 0 {
			o.withdrawAll(k.into, why)
		}
	}
	for _, item := range items {
		vars["item"] = item
		fields := map[string]value.Value{}
		for _, name := range k.into.Key {
			if record, ok := item.(*value.Map); k.set[name] != nil {
				fields[name], _ = k.set[name].Eval(run)
			} else if ok {
				fields[name] = record.Fields[name]
			}
		}
		o.withdrawAbout(k, fields, why)
	}
}
