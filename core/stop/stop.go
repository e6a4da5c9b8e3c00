// Package stop has the ways in which a call ends without success: an error with a
// code, or a Stop, which is a rule's refusal with the steps that can be taken next.
package stop

import "docket/core/reply"

// Outcomes of a Stop, beside the verdict that a wait found.
const (
	// OutcomeBlocked is an act that was stored, and cannot go ahead as it is.
	OutcomeBlocked = "blocked"
	// OutcomeRefused is an act of which nothing was stored.
	OutcomeRefused = "refused"
	// OutcomeWaiting is a wait that ran out of time.
	OutcomeWaiting = "waiting"
)

// A Stop is an act that a rule held, blocked or refused. It is returned as an
// error, so that no caller can take it for success.
type Stop struct {
	Outcome string   `json:"outcome"`
	Reason  string   `json:"reason"`
	Options []Option `json:"options"`
	// Answer is what the act has to show, such as an *Item, or nil. In JSON its
	// fields stand beside those above.
	Answer any `json:"-"`
	// Advice follows Reason.
	Advice Advice `json:"-"`
	// Exact keeps Reason from redaction. It is for one that quotes only the caller's own arguments and its tools' returns.
	Exact bool `json:"-"`
}

func (s *Stop) Error() string { return s.Outcome + ": " + s.Reason }

// MarshalJSON writes one object, with the outcome first.
func (s *Stop) MarshalJSON() ([]byte, error) {
	type plain Stop
	head, err := reply.Marshal((*plain)(s))
	if err != nil || s.Answer == nil {
		return head, err
	}
	tail, err := reply.Marshal(s.Answer)
	if err != nil {
		return nil, err
	}
	return append(append(head[:len(head)-1], ','), tail[1:]...), nil
}

// Refuse returns the Stop of an act of which nothing was stored.
func Refuse(reason string, options ...Option) *Stop {
	return &Stop{Outcome: OutcomeRefused, Reason: reason, Options: options}
}

// SpellAdvice puts the advice of a Stop and of its options into their texts, in a front end's words.
func (s *Stop) SpellAdvice(spell func(Term) string) {
	s.Reason, s.Advice = s.Reason+s.Advice.Spell(spell), Advice{}
	for i := range s.Options {
		option := &s.Options[i]
		option.About, option.Then = option.About+option.Then.Spell(spell), Advice{}
	}
}
