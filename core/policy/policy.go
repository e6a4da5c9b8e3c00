// Package policy is the gate's engine. It loads a policy, turns the returns of
// tools into facts, and checks a call against the rules.
//
// It keeps nothing and has no clock: facts come through the Facts interface, and
// each call says when it is made. docs/policy.md describes the file.
package policy

import (
	"slices"
	"time"

	"docket/core/policy/expr"
	"docket/core/policy/value"
	"docket/core/tomlfile"
)

// Mistakes is the error for a policy that cannot be loaded: all that is wrong, by line.
type Mistakes = tomlfile.Mistakes

// A Policy is a compiled policy file. It is safe for concurrent use.
type Policy struct {
	// Shadow is set if the policy only records what it would stop.
	Shadow bool

	zone *time.Location
	// now is the time that rules see, or zero for the time of the call.
	now      time.Time
	ledger   map[string]*collection
	tools    map[string]*tool
	rules    []RuleInfo
	examples []*example
}

// An Effect is what a broken rule does.
type Effect string

// The effects.
const (
	Block Effect = "block"
	Ask   Effect = "ask"
	Warn  Effect = "warn"
)

// The names under which the gate itself stops a call. No rule may have them.
const (
	RuleReadFirst    = "read-first"
	RuleUnknownTool  = "unknown-tool"
	RuleBadArguments = "bad-arguments"
	RuleBadPolicy    = "bad-policy"
)

func builtInRules() []string {
	return []string{RuleReadFirst, RuleUnknownTool, RuleBadArguments, RuleBadPolicy}
}

// RuleInfo describes a rule.
type RuleInfo struct {
	Name   string   `json:"name"`
	Effect Effect   `json:"effect"`
	Tools  []string `json:"tools"`
}

// Rules lists the rules in the order of the file.
func (p *Policy) Rules() []RuleInfo { return slices.Clone(p.rules) }

// Sections lists the names under [ledger].
func (p *Policy) Sections() []string { return sorted(p.ledger) }

// IsWrite says whether a tool's calls are checked. An unknown tool counts as a write.
func (p *Policy) IsWrite(name string) bool { return p.tools[name] == nil || p.tools[name].write }

// Keeps says whether a tool's return can put anything in the ledger.
func (p *Policy) Keeps(name string) bool { return p.tools[name] != nil && len(p.tools[name].keeps) > 0 }

// Knows says whether the policy names a tool.
func (p *Policy) Knows(name string) bool { return p.tools[name] != nil }

type tool struct {
	write bool
	args  *value.Type
	// sharedBy names the argument by which calls.TOOL takes in other tasks' calls, or is empty.
	sharedBy string
	// compiled is false for the tools that LoadFor left out.
	compiled bool
	keeps    []*keep
	rules    []*rule
}

type collection struct {
	expr.Collection
	name   string
	once   bool
	maxAge time.Duration
	read   *read
	// readable is set if the return of some read is kept in it.
	readable bool
}

// changeable reports whether its facts can go out of date, and then be read again.
func (c *collection) changeable() bool { return !c.once && (c.readable || c.read != nil) }

// A read is the call that observes a fact.
type read struct {
	tool string
	args map[string]*expr.Expr
	// argOf names the argument that a key field is passed as, unchanged.
	argOf map[string]string
}

// A keep says what a tool's return puts in one collection, or in none.
type keep struct {
	into             *collection
	when, from, each *expr.Expr
	set              map[string]*expr.Expr
	update, forget   bool
}

// A rule is compiled once for each of its tools, whose arguments differ.
type rule struct {
	name          string
	effect        Effect
	variable      string
	each          *expr.Expr
	when, require *expr.Expr
	message, tell *expr.Template
}

func (p *Policy) fitter(origin value.Origin) value.Fitter {
	return value.Fitter{Origin: origin, Zone: p.zone}
}

// clock is the time that rules see at a moment.
func (p *Policy) clock(at time.Time) value.Time {
	if !p.now.IsZero() {
		return value.Time{At: p.now}
	}
	return value.Time{At: at.In(p.zone).Truncate(time.Second)}
}

func (p *Policy) vars(call Call, args value.Value) map[string]value.Value {
	now := p.clock(call.At)
	return map[string]value.Value{"args": args, "tool": call.Tool, "now": now, "today": now.Date()}
}
