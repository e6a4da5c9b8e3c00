package print

import (
	"fmt"
	"strings"

	"docket/core/gate"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/policy"
	"docket/core/policy/value"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
)

// brokenRule prints a rule's message, and the values that broke it.
func (p *Printer) brokenRule(indent string, rule policy.Broken) {
	p.block(styled.New(indent+rule.Name+": ", themes.Warning.Style()), rule.Message)
	p.grounds(indent+"  ", rule)
}

func (p *Printer) grounds(indent string, rule policy.Broken) {
	for _, path := range rule.Paths() {
		p.Hint(fmt.Sprintf("%s%s = %s", indent, path, rule.Facts[path]))
	}
	if rule.Tell != "" {
		p.block(muted(indent+"Tell the customer: "), rule.Tell)
	}
}

func (p *Printer) brokenRules(title string, rules []policy.Broken) {
	if len(rules) > 0 {
		p.heading(title)
	}
	for _, rule := range rules {
		p.brokenRule("  ", rule)
	}
}

// Allowed prints that a call may go ahead.
func (p *Printer) Allowed(c *gate.Clearance) {
	line := styled.New("ALLOWED", themes.Good.Bold())
	switch {
	case c.Status == stored.Used:
		line = line.Add(": once, by the approval of "+c.ID, themes.Style{})
	case c.Shadow != "":
		line = line.Add(fmt.Sprintf(": in shadow mode. It would be %s by %s (%s)", c.Shadow, strings.Join(policy.Names(c.Rules), ", "), c.ID), themes.Style{})
	}
	p.line(line)
	p.brokenRules("Warnings", c.Warnings)
}

// stoppedCall prints what follows the reason why a call was stopped.
func (p *Printer) stoppedCall(reason string, c *gate.Clearance) {
	it := c.ID
	if c.Count > 1 {
		it += fmt.Sprintf(", tried %d times", c.Count)
	}
	if len(c.Rules) == 1 && c.Rules[0].Message == reason {
		p.Hint(fmt.Sprintf("  rule %s · %s", c.Rules[0].Name, it))
		p.grounds("  ", c.Rules[0])
	} else {
		p.brokenRules("Rules ("+it+")", c.Rules)
	}
	p.unjudged(c.Unjudged, "")
	p.brokenRules("Warnings", c.Warnings)
}

// unjudged lists the rules that could not be judged, and what follows from that.
func (p *Printer) unjudged(names []string, consequence string) {
	if len(names) == 0 {
		return
	}
	p.heading("Not judged")
	p.line(styled.New("  "+strings.Join(names, ", "), themes.Warning.Style()))
	if consequence != "" {
		p.Say("  " + consequence)
	}
}

// call prints the rest of an item that is a call.
func (p *Printer) call(it *item.Item) {
	const agentBytes = 20_000
	args := func(label string, args []byte) {
		if p.ForAgent && len(args) > agentBytes {
			args = []byte(value.Clip(string(args), agentBytes) + " (--json has all of it)")
		}
		p.block(muted(label), string(args))
	}
	p.heading("Call")
	args("  "+it.Tool+" ", it.Args)
	if it.AmendedBy != "" {
		args(fmt.Sprintf("  amended by %s, from ", it.AmendedBy), it.Asked)
	}
	p.Hint(fmt.Sprintf("  tried %s, last at %s", phrase.Plural(it.Count, "time"), it.Last.Format(momentLayout)))
	if it.Status == stored.Approved {
		p.Sayf("  It is let through once, until %s, if the facts stay as they are and it breaks no other rule.", it.Expires.Format(momentLayout))
	}
	if it.Gate == policy.Allowed {
		p.line(styled.New("  ✓ These arguments break no rule.", themes.Good.Style()))
	}
	p.brokenRules("Rules", it.Rules)
	p.unjudged(it.Unjudged, it.UnjudgedSentence())
	p.brokenRules("Warnings", it.Warned)
	if len(it.Facts) > 0 {
		p.heading("Facts")
		p.facts("  ", it.Facts, true)
	}
	if it.MoreFacts > 0 {
		p.Hint(fmt.Sprintf("  and %d more", it.MoreFacts))
	}
}
