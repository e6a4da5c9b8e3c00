package gate

import (
	"fmt"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// TryArguments returns what the gate would say of a stopped call with other arguments. It stores nothing.
func (s *Service) TryArguments(it *item.Item, args []byte) (*stored.Ruling, error) {
	if it.Call == nil {
		return nil, stop.Errorf(stop.CodeInvalid, "%s is not a call that the gate stopped", it.ID)
	}
	p, noPolicy := s.ws.Policy(it.Tool)
	var r stored.CallRevision
	err := s.ws.View(func(tx *store.Tx) (err error) {
		_, r, err = s.judge(openLedger(tx, owner{it.Agent, it.Task}), p, noPolicy, it.Tool, args)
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
		_, r, err := s.judgeNow(tx, c.owner(), c.latest.Tool, args)
		switch same := findCall(tx, c.owner(), r.Key); {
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
