package gate

import (
	"strings"

	"docket/core/policy"
	"docket/core/stored"
	"docket/store"
)

// recordCheck brings a call's item up to date with a verdict, and returns it. It
// is nil only for a call that passes, and was not waiting.
func (s *Service) recordCheck(tx *store.Tx, a Attempt, c *stoppedCall, v *policy.Verdict, r stored.CallRevision) *stoppedCall {
	if len(v.Warnings) > 0 && v.Outcome == policy.Allowed {
		countRules(tx, v.Warnings, func(count *stored.RuleCount) { count.Warnings++ })
		s.ws.Record(tx, stored.Event{Kind: "warn", Text: callSummary(r.Tool, r.Args) + ": " + strings.Join(policy.Names(v.Warnings), ", ")})
	}
	granted := c.grants(r.Key)
	switch {
	case c.resumedBy(a, v):
		return c
	case granted && (v.Outcome == policy.Allowed || c.covers(v)):
		s.endCall(tx, c, stored.Used, stored.Event{Kind: "use"})
		return c
	// A grant outlasts a policy that does not load, and waits for the reads that it needs.
	case granted && v.Digest != "" && len(v.Reads) == 0:
		s.endCall(tx, c, stored.Expired, stored.Event{Kind: "expire", Text: "the approval did not show the facts or the broken rules as they are now"})
		c = nil
	case c.live() && v.Outcome == policy.Allowed:
		if s.endCall(tx, c, stored.Resolved, stored.Event{Kind: "resolve"}); v.Shadow == "" {
			return c
		}
	}
	if len(v.Rules) == 0 {
		return nil
	}
	return s.recordStop(tx, a, c, r, v.Shadow != "")
}

// recordStop counts one more try on a call's item, or makes one. A call that was
// turned down is not put to a reviewer again until its grounds change.
func (s *Service) recordStop(tx *store.Tx, a Attempt, c *stoppedCall, r stored.CallRevision, shadow bool) *stoppedCall {
	event := stored.Event{Kind: "retry"}
	switch {
	case c.live():
		// A reviewer's amendment, or grant, outlasts the agent's tries.
		if c.Status.Waiting() && r.Key == c.latest.Key && r.Digest != c.latest.Digest {
			r.AmendedBy = c.latest.AmendedBy
			c.revise(tx, r)
			event.Text = strings.Join(policy.Names(r.Rules), ", ")
		}
	case c != nil && r.Key == c.Asked && r.Digest == c.Digest && (shadow && c.Status == stored.Shadowed || !shadow && (c.Status == stored.Rejected || c.Status == stored.SentBack)):
	default:
		c = &stoppedCall{Item: s.ws.NewItem(tx, stored.KindCall, "g"), Call: stored.Call{Asked: r.Key}}
		c.revise(tx, r)
		if event = (stored.Event{Kind: "stop", Text: c.Summary + ": " + strings.Join(policy.Names(r.Rules), ", ")}); shadow {
			c.Status, event.Kind = stored.Shadowed, "shadow"
		}
	}
	if a.Anonymous {
		a.ID = "" // Equal calls share it, so it cannot tell a second report from a second try.
	}
	if a.ID == "" || a.ID != c.Attempt {
		c.Count++
	}
	c.Attempt, c.Last = a.ID, s.ws.Now()
	if r.Key == c.Asked {
		c.Digest = r.Digest
	}
	s.endCall(tx, c, c.Status, event)
	return c
}
