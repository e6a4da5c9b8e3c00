package gate

import (
	"slices"
	"strings"

	"docket/core/policy"
	"docket/core/policy/value"
	"docket/core/stored"
	"docket/store"
)

// judge has the gate judge a call. A nil policy stops it, for the reason noPolicy.
func (s *Service) judge(l *ledger, p *policy.Policy, noPolicy error, tool string, args []byte) (*policy.Verdict, stored.CallRevision, error) {
	var v *policy.Verdict
	var err error
	if p == nil {
		v = policy.BadPolicy(noPolicy)
		v.Args, _ = policy.Canonical(args)
	} else if v, err = p.Check(l, policy.Call{Tool: tool, Args: args, At: s.ws.Now()}); err != nil {
		return nil, stored.CallRevision{}, err
	}
	r := stored.CallRevision{Digest: v.Digest, Grounds: v.Grounds, Ruling: stored.Ruling{
		Tool: tool, Args: v.Args, Gate: v.Would(), Rules: v.Rules, Warned: v.Warnings, Reads: v.Reads, Unjudged: v.Unjudged,
		Facts: []stored.Fact{}, Grantable: v.Grantable(),
	}}
	if v.Args == nil {
		const longest = 4000
		r.Args = value.JSON(value.Clip(strings.ToValidUTF8(string(args), "\ufffd"), longest))
	}
	if r.Key = store.Sum([]byte(store.Key(tool, string(r.Args)))); !r.Grantable && r.Digest == "" {
		r.Digest = string(store.Sum([]byte(v.Reason)))
	}
	return v, r, nil
}

// withFacts adds the facts that a verdict rests on: first those that a broken rule names.
func (s *Service) withFacts(r stored.CallRevision, l *ledger, p *policy.Policy, v *policy.Verdict) stored.CallRevision {
	const most = 40
	var named, others []policy.Fact
	for _, fact := range v.Consulted {
		if slices.ContainsFunc(v.Rules, func(rule policy.Broken) bool { return rule.Names(fact) }) {
			named = append(named, fact)
		} else {
			others = append(others, fact)
		}
	}
	shower := s.factWriter(l, p)
	for _, fact := range append(named, others...)[:min(most, len(v.Consulted))] {
		r.Facts = append(r.Facts, shower.show(fact))
	}
	r.MoreFacts = len(v.Consulted) - len(r.Facts)
	return r
}

// judgeNow has the gate judge a call on an owner's ledger, in a transaction that writes. The
// caller has loaded the policy before, so that here it is only looked up.
func (s *Service) judgeNow(tx *store.Tx, of owner, tool string, args []byte) (*policy.Verdict, stored.CallRevision, error) {
	p, noPolicy := s.ws.Policy(tool)
	l := openLedger(tx, of)
	if noPolicy == nil {
		if err := s.takeBacklog(l); err != nil {
			return nil, stored.CallRevision{}, err
		}
	}
	v, r, err := s.judge(l, p, noPolicy, tool, args)
	if err != nil {
		return nil, r, err
	}
	return v, s.withFacts(r, l, p, v), nil
}
