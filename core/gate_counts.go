package core

import (
	"slices"

	"docket/core/policy"
	"docket/store"
)

var ruleCounts = store.Table[RuleCount]{Name: "rules"}

// A RuleCount is what one rule has done in a workspace. Identical retries of a stopped call count once.
type RuleCount struct {
	Name string `json:"name"`
	// Effect is empty for a rule that the policy no longer has, and for the gate's own.
	Effect policy.Effect `json:"effect,omitempty"`
	Stops  int           `json:"stops"`
	// Overrides are the stops that a reviewer approved.
	Overrides int `json:"overrides"`
	// Shadowed are the calls that it would have stopped, but for shadow mode.
	Shadowed int `json:"shadowed"`
	Warnings int `json:"warnings"`
}

// Doubtful reports a rule that blocks calls which reviewers mostly let through.
func (c RuleCount) Doubtful() bool {
	return c.Effect != policy.Ask && c.Overrides >= 2 && 2*c.Overrides >= c.Stops
}

func countRules(tx *store.Tx, rules []policy.Broken, add func(*RuleCount)) {
	for _, rule := range rules {
		key := string(store.Sum([]byte(rule.Name)))
		count, _ := ruleCounts.Get(tx, key)
		count.Name = rule.Name
		add(&count)
		ruleCounts.Put(tx, key, count)
	}
}

// GateStats is how the policy has fared.
type GateStats struct {
	Shadow bool `json:"shadow"`
	// Rules has the most overridden first, then those that stop most.
	Rules []RuleCount `json:"rules"`
	// Problem says why the policy cannot be loaded, if it cannot.
	Problem string `json:"problem,omitempty"`
}

// GateStats counts each rule's stops and overrides.
func (d *Desk) GateStats() (GateStats, error) {
	stats := GateStats{Rules: []RuleCount{}}
	if p, err := d.policyFor(); err != nil {
		stats.Problem = err.Error()
	} else {
		stats.Shadow = p.Shadow
		for _, rule := range p.Rules() {
			stats.Rules = append(stats.Rules, RuleCount{Name: rule.Name, Effect: rule.Effect})
		}
	}
	err := d.view(func(tx *store.Tx) error {
		for _, count := range ruleCounts.Scan(tx, "") {
			if i := slices.IndexFunc(stats.Rules, func(c RuleCount) bool { return c.Name == count.Name }); i >= 0 {
				count.Effect = stats.Rules[i].Effect
				stats.Rules[i] = count
			} else {
				stats.Rules = append(stats.Rules, count)
			}
		}
		return nil
	})
	slices.SortStableFunc(stats.Rules, func(a, b RuleCount) int {
		return slices.Compare([]int{b.Overrides, b.Stops + b.Shadowed, b.Warnings}, []int{a.Overrides, a.Stops + a.Shadowed, a.Warnings})
	})
	return stats, err
}
