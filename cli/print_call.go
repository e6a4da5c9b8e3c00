package cli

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
func (p *printer) brokenRule(indent string, rule policy.Broken) {
	p.block(styled.New(indent+rule.Name+": ", themes.Warning.Style()), rule.Message)
	p.grounds(indent+"  ", rule)
}

func (p *printer) grounds(indent string, rule policy.Broken) {
	for _, path := range rule.Paths() {
		p.line(muted(fmt.Sprintf("%s%s = %s", indent, path, rule.Facts[path])))
	}
	if rule.Tell != "" {
		p.block(muted(indent+"Tell the customer: "), rule.Tell)
	}
}

func (p *printer) brokenRules(title string, rules []policy.Broken) {
	if len(rules) > 0 {
		p.heading(title)
	}
	for _, rule := range rules {
		p.brokenRule("  ", rule)
	}
}

func (p *printer) allowed(c *gate.Clearance) {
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
func (p *printer) stoppedCall(reason string, c *gate.Clearance) {
	item := c.ID
	if c.Count > 1 {
		item += fmt.Sprintf(", tried %d times", c.Count)
	}
	if len(c.Rules) == 1 && c.Rules[0].Message == reason {
		p.line(muted(fmt.Sprintf("  rule %s · %s", c.Rules[0].Name, item)))
		p.grounds("  ", c.Rules[0])
	} else {
		p.brokenRules("Rules ("+item+")", c.Rules)
	}
	p.brokenRules("Warnings", c.Warnings)
}

// call prints the rest of an item that is a call.
func (p *printer) call(item *item.Item) {
	const agentBytes = 20_000
	args := func(label string, args []byte) {
		if p.forAgent && len(args) > agentBytes {
			args = []byte(value.Clip(string(args), agentBytes) + " (--json has all of it)")
		}
		p.block(muted(label), string(args))
	}
	p.heading("Call")
	args("  "+item.Tool+" ", item.Args)
	if item.AmendedBy != "" {
		args(fmt.Sprintf("  amended by %s, from ", item.AmendedBy), item.Asked)
	}
	p.line(muted(fmt.Sprintf("  tried %s, last at %s", phrase.Plural(item.Count, "time"), item.Last.Format(momentLayout))))
	if item.Status == stored.Approved {
		p.sayf("  It is let through once, until %s, if the facts stay as they are.", item.Expires.Format(momentLayout))
	}
	if item.Gate == policy.Allowed {
		p.line(styled.New("  ✓ These arguments break no rule.", themes.Good.Style()))
	}
	p.brokenRules("Rules", item.Rules)
	p.brokenRules("Warnings", item.Warned)
	if len(item.Facts) > 0 {
		p.heading("Facts")
		p.facts("  ", item.Facts, true)
	}
	if item.MoreFacts > 0 {
		p.line(muted(fmt.Sprintf("  and %d more", item.MoreFacts)))
	}
}

// granted prints an approval of a call, for the reviewer who gave it or the agent that waited.
func (p *printer) granted(item *item.Item) {
	p.block(styled.Plain("Because: "), item.Note)
	next := item.Agent + " may now make this call"
	if p.forAgent {
		next = "Now make this call"
	}
	if item.AmendedBy != "" {
		next += ", with these amended arguments"
	}
	p.sayf("Nothing was run. %s, once, until %s:", next, item.Expires.Format(momentLayout))
	p.block(styled.Plain("  "+item.Tool+" "), string(item.Args))
}
