package policy

import (
	"slices"

	"docket/core/policy/value"
)

// A doubt is a reason why a call might not count. A later one is less to be relied on.
type doubt int

const (
	certain doubt = iota
	unanswered
	// Another task's call must not be what satisfies a rule of this one.
	observedElsewhere
	unansweredElsewhere
	reportedElsewhere
)

// doubts has, for each doubt that a rule came upon, the tool of such a call.
type doubts [reportedElsewhere + 1]string

// caution follows the message of a rule that is broken only with such calls, or only without.
func (d *doubts) caution() (text string) {
	for _, tool := range slices.Compact([]string{d[observedElsewhere], d[reportedElsewhere]}) {
		if tool != "" && text == "" {
			text = " Other tasks have called " + tool + " too."
		}
	}
	for _, tool := range []string{d[unanswered], d[unansweredElsewhere]} {
		if tool != "" {
			return text + " An earlier call of " + tool + " got no answer, so it may or may not have run."
		}
	}
	return text
}

// A history is a ledger whose calls are those with at most some doubt.
type history struct {
	Facts
	policy  *Policy
	checked Call
	most    doubt
	met     *doubts
}

// Calls implements Facts.
func (h *history) Calls(tool string) (calls []Call, _ error) {
	add := func(call Call, d doubt) {
		if h.met[d] = tool; d <= h.most {
			calls = append(calls, call)
		}
	}
	own, err := h.Facts.Calls(tool)
	for _, call := range own {
		if call.Unanswered {
			add(call, unanswered)
		} else {
			add(call, certain)
		}
	}
	key, shared := h.policy.SharedKey(tool, h.checked.Args)
	if err != nil || !shared {
		return calls, err
	}
	others, err := h.SharedCalls(tool, key)
	for _, call := range others {
		switch {
		case call.Reported:
			add(call, reportedElsewhere)
		case call.Unanswered:
			add(call, unansweredElsewhere)
		default:
			add(call, observedElsewhere)
		}
	}
	if len(others) > 0 {
		slices.SortStableFunc(calls, func(a, b Call) int { return a.At.Compare(b.At) })
	}
	return calls, err
}

// SharedKey is the same for all arguments that agree on the one that a tool is shared_by.
// It is false if the tool's calls are each task's own, or the arguments lack that one.
func (p *Policy) SharedKey(tool string, args []byte) (string, bool) {
	t := p.tools[tool]
	if t == nil || t.sharedBy == "" {
		return "", false
	}
	record, err := parseArgs(args)
	if err != nil || record.Fields[t.sharedBy] == nil {
		return "", false
	}
	// Typed, two spellings of a time are one.
	arg := record.Fields[t.sharedBy]
	if typed, err := p.fitter(value.FromHistory).Fit(arg, t.args.Fields[t.sharedBy], t.sharedBy); err == nil {
		arg = typed
	}
	return shortSum(value.JSON(arg)), true
}
