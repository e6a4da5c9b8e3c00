package policy

import (
	"encoding/hex"
	"fmt"
	"slices"

	"docket/core/policy/value"

	"github.com/zeebo/blake3"
)

// Grounds are what a stopped call shows its reviewer, and so all that an approval is for.
type Grounds struct {
	// Values has a hash of each fact, section and history that the rules asked for. It is empty for an unknown one.
	Values map[string]string `json:"values,omitempty"`
	// Breaches has a hash for each rule that is broken; with for_each, for each item that breaks it.
	Breaches []string `json:"breaches,omitempty"`
}

// Covers reports whether an approval on these grounds lets a later verdict's call through:
// every rule was judged, none is broken in a way that was not shown, and no value that was shown has changed.
func (g Grounds) Covers(v *Verdict) bool {
	if !v.Grantable() || len(v.Reads) > 0 {
		return false
	}
	for q, now := range v.Grounds.Values {
		if then := g.Values[q]; then != "" && then != now {
			return false
		}
	}
	return within(v.Grounds.Breaches, g.Breaches)
}

func within(some, all []string) bool {
	all = slices.Sorted(slices.Values(all))
	return !slices.ContainsFunc(some, func(text string) bool {
		_, found := slices.BinarySearch(all, text)
		return !found
	})
}

func breach(rule string, effect Effect, item value.Value) string {
	return shortSum(value.JSON(value.List{rule, string(effect), item}))
}

func shortSum(data []byte) string {
	sum := blake3.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

func (q question) String() string { return fmt.Sprintf("%s %q %q", q.kind, q.name, q.key) }

func (j *judgement) grounds() Grounds {
	g := Grounds{Values: map[string]string{}}
	for q, a := range j.answers {
		switch {
		case q.kind == "fact" && !j.asked[q]: // The hash of its section stands for it.
		case a.err != nil:
			g.Values[q.String()] = ""
		default:
			g.Values[q.String()] = shortSum(value.JSON(a.value))
		}
	}
	for _, rule := range j.Verdict.Rules {
		g.Breaches = append(g.Breaches, rule.breaches...)
	}
	return g
}

// digest sums up what was consulted, what was found absent, and which rules
// stopped the call. Reading a fact again does not change it.
func (j *judgement) digest() string {
	state := &value.Map{Fields: map[string]value.Value{}}
	for q, a := range j.answers {
		state.Fields[q.String()] = a.value
	}
	for _, broken := range j.Verdict.Rules {
		state.Fields["rule "+broken.Name] = string(broken.Effect)
	}
	sum := blake3.Sum256(value.JSON(state))
	return hex.EncodeToString(sum[:])
}
