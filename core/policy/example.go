package policy

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"docket/core/policy/value"
	"docket/core/tomlfile"
)

type example struct {
	name  string
	line  int
	after *example
	now   time.Time
	steps []step
}

// A step is checked if it expects something, then observed if it has a result.
type step struct {
	line         int
	tool         string
	args, result []byte
	wait         time.Duration
	expect       string
	// rules is nil if any will do.
	rules []string
}

func (l *loader) example(node *tomlfile.Node) {
	node.Only("name", "after", "now", "calls")
	e := &example{name: node.Need("name", `"a small refund is allowed"`).Text(), line: node.Line(), now: l.moment(node.Get("now"))}
	var earlier []string
	for _, other := range l.examples {
		earlier = append(earlier, other.name)
	}
	if e.name != "" && slices.Contains(earlier, e.name) {
		node.Get("name").Fail("Pick another name", "there is already an example called %q", e.name)
	}
	if after := node.Get("after").Choice("an earlier example", earlier...); after != "" {
		e.after = l.examples[slices.Index(earlier, after)]
	}
	for _, call := range node.Need("calls", `[{ tool = "refund", args = { amount = 5 }, expect = "allow" }]`).Items() {
		e.steps = append(e.steps, l.step(call))
	}
	if node.Get("calls").Given() && !slices.ContainsFunc(e.steps, func(s step) bool { return s.expect != "" }) && node.Err() == nil {
		node.Fail(`Add expect = "allow", "block" or "ask" to a call`, "this example expects nothing")
	}
	l.examples = append(l.examples, e)
}

func (l *loader) step(node *tomlfile.Node) step {
	node.Only("tool", "args", "result", "wait", "expect", "rules")
	s := step{
		line: node.Line(), tool: node.Need("tool", `"refund"`).Text(), wait: duration(node.Get("wait")),
		expect: node.Get("expect").Choice("a verdict", "allow", "block", "ask"),
	}
	if args := node.Get("args"); args.Given() {
		s.args = value.JSON(l.constant(args, false))
	}
	if result := node.Get("result"); result.Given() {
		s.result = value.JSON(l.constant(result, false))
	} else {
		node.Need("expect", `"allow"`)
	}
	if rules := node.Get("rules"); rules.Given() {
		node.Need("expect", `"block"`)
		s.rules = []string{}
		for _, name := range rules.Items() {
			s.rules = append(s.rules, name.Choice("a rule of this policy", l.ruleNames()...))
		}
		slices.Sort(s.rules)
	}
	if !slices.Contains(s.rules, RuleUnknownTool) {
		node.Get("tool").Choice("a tool of this policy", sorted(l.tools)...)
	}
	return s
}

// A TestReport is the result of a policy's examples.
type TestReport struct {
	Passed   int             `json:"passed"`
	Failed   int             `json:"failed"`
	Examples []ExampleResult `json:"examples"`
	// Untested names the rules that no example breaks.
	Untested []string `json:"untested"`
}

// An ExampleResult is one example. It passed if it has no failures.
type ExampleResult struct {
	Name     string    `json:"name"`
	Line     int       `json:"line"`
	Failures []Failure `json:"failures"`
}

// A Failure is a call in an example that did not go as it says.
type Failure struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Rules are those that the call broke.
	Rules []Broken `json:"rules"`
}

// Test runs the examples. They start at now, unless they or the policy set the
// clock. Shadow mode makes no difference.
func (p *Policy) Test(now time.Time) *TestReport {
	report := &TestReport{Examples: []ExampleResult{}, Untested: []string{}}
	broken := map[string]bool{}
	for _, e := range p.examples {
		// The example's clock takes the place of the policy's, so that it can move.
		moving := *p
		moving.now = time.Time{}
		trial := trial{policy: &moving, now: now, broken: broken}
		if !p.now.IsZero() {
			trial.now = p.now
		}
		result := ExampleResult{e.name, e.line, trial.run(e)}
		if report.Examples = append(report.Examples, result); len(result.Failures) > 0 {
			report.Failed++
		} else {
			report.Passed++
		}
	}
	for _, info := range p.rules {
		if !broken[info.Name] {
			report.Untested = append(report.Untested, info.Name)
		}
	}
	return report
}

type trial struct {
	policy *Policy
	ledger Ledger
	now    time.Time
	broken map[string]bool
}

func (t *trial) run(e *example) []Failure {
	if e.after != nil {
		t.run(e.after)
	}
	if !e.now.IsZero() {
		t.now = e.now
	}
	failures := []Failure{}
	for _, s := range e.steps {
		t.now = t.now.Add(s.wait)
		call := Call{Tool: s.tool, Args: s.args, At: t.now}
		if s.expect != "" {
			if message, rules := t.check(s, call); message != "" {
				failures = append(failures, Failure{s.line, s.tool + ": " + message, rules})
			}
		}
		if s.result == nil {
			continue
		}
		if seen, err := t.ledger.Observe(t.policy, call, s.result); err != nil {
			failures = append(failures, Failure{s.line, s.tool + ": " + err.Error(), []Broken{}})
		} else if len(seen.Problems) > 0 {
			failures = append(failures, Failure{s.line, s.tool + ": " + strings.Join(seen.Problems, "; "), []Broken{}})
		}
	}
	return failures
}

// check says how a verdict differs from the one expected, or is empty.
func (t *trial) check(s step, call Call) (string, []Broken) {
	v, err := t.policy.Check(&t.ledger, call)
	if err != nil {
		return err.Error(), []Broken{}
	}
	rules := append(slices.Clone(v.Rules), v.Warnings...)
	names := slices.Sorted(slices.Values(Names(rules)))
	// An example of a fact that has grown old need not list what its last value breaks.
	certain := slices.Sorted(slices.Values(Names(slices.DeleteFunc(slices.Clone(rules), func(b Broken) bool { return b.Old }))))
	for _, rule := range rules {
		t.broken[rule.Name] = t.broken[rule.Name] || !rule.Erred
	}
	got := map[Outcome]string{Allowed: "allow", Blocked: "block", Held: "ask"}[v.Would()]
	list := func(names []string) string { return "[" + strings.Join(names, ", ") + "]" }
	switch {
	case got != s.expect:
		return fmt.Sprintf("expected %s, got %s", s.expect, got), rules
	case s.rules != nil && !slices.Equal(names, s.rules) && !slices.Equal(certain, s.rules):
		return fmt.Sprintf("expected the rules %s, got %s", list(s.rules), list(names)), rules
	case slices.ContainsFunc(rules, func(b Broken) bool { return b.Erred }):
		return "a rule could not be checked", rules
	}
	return "", rules
}
