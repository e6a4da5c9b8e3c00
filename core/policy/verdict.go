package policy

import (
	"encoding/json"
	"fmt"
	"strings"
)

// An Outcome is what the gate does with a call.
type Outcome string

// The outcomes.
const (
	Allowed Outcome = "allowed"
	// Blocked is a call that broke a rule, or could not be checked.
	Blocked Outcome = "blocked"
	// Held is a call that a rule sends to a person.
	Held Outcome = "held"
)

// A Verdict is the gate's answer to a call. Its lists are never nil.
type Verdict struct {
	Outcome Outcome `json:"outcome"`
	// Shadow is the outcome that shadow mode turned into Allowed, or is empty.
	Shadow Outcome `json:"shadow,omitempty"`
	// Reason says in a line why the call was stopped, or would have been.
	Reason   string   `json:"reason,omitempty"`
	Rules    []Broken `json:"rules"`
	Warnings []Broken `json:"warnings"`
	Reads    []Read   `json:"reads"`
	// Unjudged names the rules that could not be judged. No approval waives them.
	Unjudged []string `json:"unjudged"`
	// Args is the canonical form of the arguments, or nil if they have none.
	Args json.RawMessage `json:"-"`
	// Consulted is the facts that the rules looked at.
	Consulted []Fact `json:"-"`
	// Digest stands for the facts and calls that the rules looked at or missed, and
	// the rules that stopped the call. It is empty if nothing stopped it, or Args is nil.
	Digest string `json:"-"`
	// Grounds is set along with Digest.
	Grounds Grounds `json:"-"`
	// RestsOn is what the rules asked about that a write of another task could change.
	RestsOn []Subject `json:"-"`

	// unjudgeable is set if no read would let some rule be judged.
	unjudgeable bool
}

// Broken is a rule that a call did not pass.
type Broken struct {
	Name    string `json:"name"`
	Effect  Effect `json:"effect"`
	Message string `json:"message"`
	// Tell is a sentence for the customer.
	Tell string `json:"tell,omitempty"`
	// Facts has the values that broke the rule, by path.
	Facts map[string]json.RawMessage `json:"facts"`
	// Erred is set if the rule could not be evaluated.
	Erred bool `json:"erred,omitempty"`
	// Old is set if it is broken by facts as they were last read, which have to be read again.
	Old bool `json:"old,omitempty"`

	// breaches has an entry for each item that failed it.
	breaches []string
}

// A Read is a call to make before the gate can decide.
type Read struct {
	// Tool is empty if the policy names no read for the fact.
	Tool string `json:"tool"`
	// Args holds the arguments that the gate can work out.
	Args json.RawMessage `json:"args"`
	// Fact names what is missing, and Why says how: "has not been read".
	Fact string `json:"fact"`
	Why  string `json:"why"`
	// Rules are those that wait for it.
	Rules []string `json:"rules"`
}

// String is the read as a sentence for an agent.
func (r Read) String() string {
	switch {
	case r.Tool == "":
		return fmt.Sprintf("%s %s.", r.Fact, r.Why)
	case string(r.Args) == "{}":
		return fmt.Sprintf("%s %s: call %s.", r.Fact, r.Why, r.Tool)
	}
	return fmt.Sprintf("%s %s: call %s %s.", r.Fact, r.Why, r.Tool, r.Args)
}

// Would is the outcome with shadow mode off.
func (v *Verdict) Would() Outcome {
	if v.Shadow != "" {
		return v.Shadow
	}
	return v.Outcome
}

// Grantable reports whether an approval could let the call through. It could not if the
// policy or the arguments cannot be read, or if a rule cannot be judged whatever is read.
func (v *Verdict) Grantable() bool { return len(v.Rules) == 0 || v.Digest != "" && !v.unjudgeable }

// Names lists the names of rules, and is never nil.
func Names(rules []Broken) []string {
	names := make([]string, len(rules))
	for i, broken := range rules {
		names[i] = broken.Name
	}
	return names
}

func newVerdict() *Verdict {
	return &Verdict{Outcome: Allowed, Rules: []Broken{}, Warnings: []Broken{}, Reads: []Read{}, Unjudged: []string{}}
}

// BadPolicy is the verdict on any call while the policy is missing or cannot be loaded.
func BadPolicy(cause error) *Verdict {
	v := newVerdict()
	v.stop(RuleBadPolicy, "No call can be checked: "+cause.Error())
	v.conclude(false)
	return v
}

func (v *Verdict) stop(rule, message string) {
	v.Rules = append(v.Rules, Broken{Name: rule, Effect: Block, Message: message, Facts: map[string]json.RawMessage{}, breaches: []string{breach(rule, Block, nil)}})
}

func (v *Verdict) conclude(shadow bool) {
	if len(v.Rules) == 0 {
		return
	}
	v.Outcome, v.Reason = Held, v.Rules[0].Message
	for _, broken := range v.Rules {
		if broken.Effect == Block && v.Outcome == Held {
			v.Outcome, v.Reason = Blocked, broken.Message
		}
	}
	if len(v.Rules) > 1 {
		v.Reason = fmt.Sprintf("%d rules stop this call: %s.", len(v.Rules), strings.Join(Names(v.Rules), ", "))
	}
	if shadow {
		v.Outcome, v.Shadow = Allowed, v.Outcome
	}
}

// Paths lists the keys of Facts in order.
func (b Broken) Paths() []string { return sorted(b.Facts) }

// Names reports whether any of the values that broke the rule is part of a fact.
func (b Broken) Names(fact Fact) bool {
	for path := range b.Facts {
		if strings.HasPrefix(path, fact.Name()+".") {
			return true
		}
	}
	return false
}
