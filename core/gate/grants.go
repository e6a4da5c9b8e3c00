package gate

import (
	"fmt"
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

// Approve gives a grant for one use, bound to the task, the tool, the
// arguments and the facts of the revision that the reviewer saw.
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
		countRules(tx, c.latest.Rules, func(count *stored.RuleCount) { count.Overrides++ })
		s.ws.Decide(tx, &c.Item, stored.Approved, stored.Event{Text: a.Override})
		return nil, nil
	})
}

// recheck judges a waiting call again, and returns a Stop unless it can be granted as it was shown.
func (s *Service) recheck(tx *store.Tx, c *stoppedCall) (*stop.Stop, error) {
	v, r := &policy.Verdict{}, c.latest
	if len(r.Args) > 0 && r.Args[0] == '{' {
		var err error
		if v, r, err = s.judgeNow(tx, c.Task, r.Tool, r.Args); err != nil {
			return nil, err
		}
	}
	switch r.AmendedBy = c.latest.AmendedBy; {
	case !r.Grantable:
		return stop.Refuse(fmt.Sprintf("%s cannot be approved. %s", c.ID, r.Rules[0].Message), item.ShowOption(c.ID), stop.NewOption("reject", "turn the call down", stop.Action{Do: stop.Reject, ID: c.ID})), nil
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

// TryArguments returns what the gate would say of a stopped call with other arguments. It stores nothing.
func (s *Service) TryArguments(it *item.Item, args []byte) (*stored.Ruling, error) {
	if it.Call == nil {
		return nil, stop.Errorf(stop.CodeInvalid, "%s is not a call that the gate stopped", it.ID)
	}
	p, noPolicy := s.ws.Policy(it.Tool)
	var r stored.CallRevision
	err := s.ws.View(func(tx *store.Tx) (err error) {
		_, r, err = s.judge(openLedger(tx, it.Task), p, noPolicy, it.Tool, args)
		return err
	})
	return &r.Ruling, err
}

// Amend gives a waiting call other arguments, as a new revision with the gate's verdict on them.
func (s *Service) Amend(id string, rev int, args []byte) error {
	if _, err := policy.Canonical(args); err != nil {
		return stop.Errorf(stop.CodeInvalid, "%w", err)
	}
	return s.onCall(id, func(tx *store.Tx) (*stop.Stop, error) {
		it, err := s.ws.Decidable(tx, id, rev, stored.Pending)
		if err != nil {
			return nil, err
		}
		c, err := loadCall(tx, it)
		if err != nil {
			return nil, err
		}
		_, r, err := s.judgeNow(tx, c.Task, c.latest.Tool, args)
		switch same := findCall(tx, c.Task, r.Key); {
		case err != nil:
			return nil, err
		case r.Key == c.latest.Key:
			return nil, stop.Errorf(stop.CodeNoChange, "those are the arguments that %s already has", c.ID)
		case same.live() && same.ID != c.ID:
			return stop.Refuse(fmt.Sprintf("%s has already made that very call, as %s; decide on that one", same.Agent, same.ID), item.ShowOption(same.ID)), nil
		case r.Key != c.Asked:
			r.AmendedBy = s.ws.Actor.Name
		}
		c.revise(tx, r)
		s.endCall(tx, c, c.Status, stored.Event{Kind: "amend", Text: c.Summary})
		return nil, nil
	})
}

// Reopen puts a call back in the queue, after its verdict was undone.
func (s *Service) Reopen(tx *store.Tx, it stored.Item) error {
	c, err := loadCall(tx, it)
	if err != nil {
		return err
	}
	if latest := findCall(tx, c.Task, c.latest.Key); latest != nil && latest.ID != c.ID {
		return stop.Refuse(fmt.Sprintf("%s has made that call again, as %s; decide on that one", c.Agent, latest.ID), item.ShowOption(latest.ID))
	}
	if c.Status == stored.Approved {
		countRules(tx, c.latest.Rules, func(count *stored.RuleCount) { count.Overrides-- })
	}
	status := stored.Held
	if it.Expires = (time.Time{}); c.latest.Gate == policy.Blocked {
		status = stored.Blocked
	}
	s.ws.Reopen(tx, &it, status, stored.Event{})
	return nil
}
