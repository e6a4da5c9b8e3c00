package gate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// onCall runs a reviewer's act on a call, with its policy loaded beforehand. A
// Stop that act returns as such is reported after its writes are stored.
func (s *Service) onCall(id string, act func(*store.Tx) (*stop.Stop, error)) error {
	var tool string
	if err := s.ws.View(func(tx *store.Tx) error {
		it, err := stored.GetItem(tx, id)
		if err != nil {
			return err
		}
		c, err := loadCall(tx, it)
		if err == nil {
			tool = c.latest.Tool
		}
		return err
	}); err != nil {
		return err
	}
	_, _ = s.ws.Policy(tool) // A failure is part of the gate's verdict.
	var stopped *stop.Stop
	err := s.ws.Update(func(tx *store.Tx) (err error) {
		stopped, err = act(tx)
		return err
	})
	if err == nil && stopped != nil {
		return stopped
	}
	return err
}

// Approve gives a grant for one use, bound to the agent, the task, the tool, the
// arguments and the grounds of the revision that the reviewer saw.
func (s *Service) Approve(a item.Approval) error {
	settings, err := s.ws.Config()
	if err != nil {
		return err
	}
	return s.onCall(a.ID, func(tx *store.Tx) (*stop.Stop, error) {
		it, err := s.ws.Approvable(tx, a)
		if err != nil {
			return nil, err
		}
		c, err := loadCall(tx, it)
		if err != nil {
			return nil, err
		}
		if stopped, err := s.recheck(tx, c); stopped != nil || err != nil {
			return stopped, err
		}
		if a.Override == "" {
			a.Rev, a.Override = c.Rev, "Approved as an exception"
			again := item.ApproveAgain(a)
			again.Name, again.About = "override", "approve it; put your own reason, which is recorded"
			return stop.Refuse("the approval of a stopped call needs a reason", again, item.ShowOption(c.ID)), nil
		}
		c.Expires = s.ws.Now().Add(settings.Gate.GrantTTL.Duration)
		countRules(tx, c.waived(), func(count *stored.RuleCount) { count.Overrides++ })
		s.ws.Decide(tx, &c.Item, stored.Approved, stored.Event{Text: a.Override})
		return nil, nil
	})
}

// recheck judges a waiting call again, and returns a Stop unless it can be granted as it was shown.
func (s *Service) recheck(tx *store.Tx, c *stoppedCall) (*stop.Stop, error) {
	v, r := &policy.Verdict{}, c.latest
	if len(r.Args) > 0 && r.Args[0] == '{' {
		var err error
		if v, r, err = s.judgeNow(tx, c.owner(), r.Tool, r.Args); err != nil {
			return nil, err
		}
	}
	switch r.AmendedBy = c.latest.AmendedBy; {
	case !r.Grantable:
		return stop.Refuse(fmt.Sprintf("%s cannot be approved. %s", c.ID, whyUngrantable(r.Ruling)), item.ShowOption(c.ID), stop.NewOption("reject", "turn the call down", stop.Action{Do: stop.Reject, ID: c.ID})), nil
	case r.Digest == c.latest.Digest:
		return nil, nil
	case len(v.Rules) == 0 && r.AmendedBy == "":
		s.endCall(tx, c, stored.Resolved, stored.Event{Kind: "resolve"})
		s.ws.Notify(tx, c.Agent, "", stored.Notice{Kind: stored.NoticeVerdict, From: s.ws.Actor.Name, Item: c.ID, Text: stored.Resolved.EndedSentence(c.ID, c.Agent)})
		return stop.Refuse(c.ID+" needs no approval: with the facts as they are now, the gate allows it", item.ShowOption(c.ID)), nil
	}
	c.revise(tx, r)
	s.endCall(tx, c, c.Status, stored.Event{Kind: "recheck", Text: strings.Join(policy.Names(r.Rules), ", ")})
	return stop.Refuse(fmt.Sprintf("nothing was approved: the facts or the rules behind %s have changed, and it now has a revision %d", c.ID, c.Rev), item.ShowOption(c.ID)), nil
}

func whyUngrantable(r stored.Ruling) string {
	cause := r.Rules[max(0, slices.IndexFunc(r.Rules, func(rule policy.Broken) bool { return rule.Erred }))].Message
	if len(r.Unjudged) == 0 {
		return cause
	}
	return fmt.Sprintf("%s An approval waives no rule that was not judged: %s. Amend the arguments, or mend the policy", cause, strings.Join(r.Unjudged, ", "))
}

// waived are the rules that an approval of the call sets aside.
func (c *stoppedCall) waived() []policy.Broken {
	return slices.DeleteFunc(slices.Clone(c.latest.Rules), func(rule policy.Broken) bool { return rule.Name == policy.RuleReadFirst })
}

// grants reports whether the item, which may be nil, has a grant for a tool and its arguments.
func (c *stoppedCall) grants(key stored.Hash) bool {
	return c != nil && c.Status == stored.Approved && key == c.latest.Key
}

// covers reports whether the reviewer was shown all that a verdict holds against the call.
func (c *stoppedCall) covers(v *policy.Verdict) bool {
	grounds := c.latest.Grounds
	if grounds.Breaches == nil && v.Digest == c.latest.Digest {
		grounds = v.Grounds
	}
	return grounds.Covers(v)
}

// resumedBy reports whether an attempt goes on with the call that used this item's grant.
func (c *stoppedCall) resumedBy(a Attempt, v *policy.Verdict) bool {
	return c != nil && c.ID == a.Resumes && c.Status == stored.Used && c.covers(v)
}

// Reopen puts a call back in the queue, after its verdict was undone.
func (s *Service) Reopen(tx *store.Tx, it stored.Item) error {
	c, err := loadCall(tx, it)
	if err != nil {
		return err
	}
	if latest := findCall(tx, c.owner(), c.latest.Key); latest != nil && latest.ID != c.ID {
		return stop.Refuse(fmt.Sprintf("%s has made that call again, as %s; decide on that one", c.Agent, latest.ID), item.ShowOption(latest.ID))
	}
	if c.Status == stored.Approved {
		countRules(tx, c.waived(), func(count *stored.RuleCount) { count.Overrides-- })
	}
	status := stored.Held
	if it.Expires = (time.Time{}); c.latest.Gate == policy.Blocked {
		status = stored.Blocked
	}
	s.ws.Reopen(tx, &it, status, stored.Event{})
	return nil
}
