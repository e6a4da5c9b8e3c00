package gate

import (
	"slices"

	"docket/core/policy"
	"docket/core/stored"
	"docket/store"
)

func countRules(tx *store.Tx, rules []policy.Broken, add func(*stored.RuleCount)) {
	for _, rule := range rules {
		key := string(store.Sum([]byte(rule.Name)))
		count, _ := stored.RuleCounts.Get(tx, key)
		count.Name = rule.Name
		add(&count)
		stored.RuleCounts.Put(tx, key, count)
	}
}

// Stats is how the policy has fared.
type Stats struct {
	Shadow bool `json:"shadow"`
	// Rules has the most overridden first, then those that stop most.
	Rules []stored.RuleCount `json:"rules"`
	// Problem says why the policy cannot be loaded, if it cannot.
	Problem string `json:"problem,omitempty"`
}

// Stats counts each rule's stops and overrides.
func (s *Service) Stats() (Stats, error) {
	stats := Stats{Rules: []stored.RuleCount{}}
	if p, err := s.ws.Policy(); err != nil {
		stats.Problem = err.Error()
	} else {
		stats.Shadow = p.Shadow
		for _, rule := range p.Rules() {
			stats.Rules = append(stats.Rules, stored.RuleCount{Name: rule.Name, Effect: rule.Effect})
		}
	}
	err := s.ws.View(func(tx *store.Tx) error {
		for _, count := range stored.RuleCounts.Scan(tx, "") {
			if i := slices.IndexFunc(stats.Rules, func(c stored.RuleCount) bool { return c.Name == count.Name }); i >= 0 {
				count.Effect = stats.Rules[i].Effect
				stats.Rules[i] = count
			} else {
				stats.Rules = append(stats.Rules, count)
			}
		}
		return nil
	})
	slices.SortStableFunc(stats.Rules, func(a, b stored.RuleCount) int {
		return slices.Compare([]int{b.Overrides, b.Stops + b.Shadowed, b.Warnings}, []int{a.Overrides, a.Stops + a.Shadowed, a.Warnings})
	})
	return stats, err
}
