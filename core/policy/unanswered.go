package policy

import (
	"fmt"
	"slices"

	"docket/core/policy/expr"
	"docket/core/policy/value"
)

// Unanswered works out what a write with no answer does to the ledger. It withdraws
// the facts that its return would have set, and those that its rules looked at and a
// read can bring back. The call joins the history, marked.
func (p *Policy) Unanswered(facts Facts, call Call) (*Observation, error) {
	call.Unanswered = true
	o, err := p.observer(facts, call)
	if err != nil {
		return nil, err
	}
	t := p.tools[call.Tool]
	if t == nil {
		return o.finish()
	} else if !t.compiled {
		return nil, fmt.Errorf("the policy was loaded without %s", call.Tool)
	}
	why := call.Tool + " got no answer"
	args, _ := o.fitter(value.FromHistory).Fit(o.args, t.args, "args")
	for _, k := range t.keeps {
		if k.into != nil {
			o.withdrawTouched(k, o.vars(call, args), why)
		}
	}
	v, err := p.check(facts, call)
	if err != nil {
		return nil, err
	}
	for _, fact := range v.Consulted {
		if c := p.ledger[fact.Collection]; c.read != nil && !c.once {
			o.withdraw(c, fact, why)
		}
	}
	return o.finish()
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

// A history is a ledger with or without the calls that got no answer.
type history struct {
	Facts
	answeredOnly bool
	// unansweredTool names the tool of such a call, once a rule has come upon one.
	unansweredTool string
}

// Calls implements Facts.
func (h *history) Calls(tool string) ([]Call, error) {
	calls, err := h.Facts.Calls(tool)
	unanswered := func(c Call) bool { return c.Unanswered }
	if slices.ContainsFunc(calls, unanswered) {
		h.unansweredTool = tool
		if h.answeredOnly {
			calls = slices.DeleteFunc(slices.Clone(calls), unanswered)
		}
	}
	return calls, err
}
