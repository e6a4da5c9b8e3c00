package gate

import (
	"encoding/json"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/policy/value"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// A stoppedCall is an item with its latest revision.
type stoppedCall struct {
	stored.Item
	stored.Call
	latest stored.CallRevision
}

func loadCall(tx *store.Tx, it stored.Item) (*stoppedCall, error) {
	if it.Kind != stored.KindCall {
		return nil, stop.Errorf(stop.CodeInvalid, "%s is not a call that the gate stopped", it.ID)
	}
	c := &stoppedCall{Item: it}
	c.Call, _ = stored.Calls.Get(tx, it.ID)
	c.latest, _ = stored.CallRevisions.Get(tx, stored.RevisionKey(it.ID, it.Rev))
	return c, nil
}

// findCall returns the item that an owner's call is another try of, or nil.
func findCall(tx *store.Tx, of owner, key stored.Hash) *stoppedCall {
	id, found := stored.CallIndex.Get(tx, store.Key(of.task, string(key), of.agent))
	if !found {
		id, _ = stored.CallIndex.Get(tx, store.Key(of.task, string(key))) // Format 1 began with no agent in the key.
	}
	it, _ := stored.Items.Get(tx, id)
	if c, err := loadCall(tx, it); err == nil && c.owner() == of && (key == c.Asked || key == c.latest.Key) {
		return c
	}
	return nil
}

func (c *stoppedCall) owner() owner { return owner{c.Agent, c.Task} }

// live reports whether the call waits for a reviewer, or has a grant.
func (c *stoppedCall) live() bool {
	return c != nil && (c.Status.Waiting() || c.Status == stored.Approved)
}

// revise gives a call its next revision, and the status that goes with it.
func (c *stoppedCall) revise(tx *store.Tx, next stored.CallRevision) {
	c.Rev++
	next.Rev = c.Rev
	c.latest, c.Summary, c.Status = next, callSummary(next.Tool, next.Args), stored.Held
	if next.Gate == policy.Blocked {
		c.Status = stored.Blocked
	}
	stored.CallRevisions.Put(tx, stored.RevisionKey(c.ID, c.Rev), next)
	stored.CallIndex.Put(tx, store.Key(c.Task, string(next.Key), c.Agent), c.ID)
}

// putCall stores a call, and counts it once for each rule that has stopped it.
func (s *Service) putCall(tx *store.Tx, c *stoppedCall) {
	fresh := slices.DeleteFunc(slices.Clone(c.latest.Rules), func(rule policy.Broken) bool { return slices.Contains(c.Counted, rule.Name) })
	c.Counted = append(c.Counted, policy.Names(fresh)...)
	countRules(tx, fresh, func(count *stored.RuleCount) {
		if c.Status == stored.Shadowed {
			count.Shadowed++
		} else {
			count.Stops++
		}
	})
	stored.Calls.Put(tx, c.ID, c.Call)
	s.ws.PutItem(tx, &c.Item)
}

// endCall gives a call a status that is no verdict.
func (s *Service) endCall(tx *store.Tx, c *stoppedCall, status stored.Status, event stored.Event) {
	c.Status = status
	s.putCall(tx, c)
	event.Item, event.Rev = c.ID, c.Rev
	s.ws.Record(tx, event)
}

// ShownCall returns a call at a revision; 0 is the latest.
func ShownCall(tx *store.Tx, record stored.Item, rev int) (*item.Item, error) {
	c, err := loadCall(tx, record)
	if err != nil {
		return nil, err
	}
	shown, ok := c.latest, true
	if rev != 0 {
		shown, ok = stored.CallRevisions.Get(tx, stored.RevisionKey(c.ID, rev))
	}
	if !ok {
		return nil, stop.Errorf(stop.CodeNotFound, "%s has no revision %d; its latest is %d", c.ID, rev, c.Rev)
	}
	if shown.Unjudged == nil {
		shown.Unjudged = waitingRules(shown.Reads)
	}
	record.Rev, record.Summary = shown.Rev, callSummary(shown.Tool, shown.Args)
	it := item.FromRecord(record)
	it.Call = &item.Call{Ruling: shown.Ruling, Count: c.Count, Last: c.Last}
	if shown.AmendedBy != "" {
		first, _ := stored.CallRevisions.Get(tx, stored.RevisionKey(c.ID, 1))
		it.Asked = first.Args
	}
	return it, nil
}

// waitingRules names the rules that wait for reads, for a ruling that was stored with no such list.
func waitingRules(reads []policy.Read) []string {
	names := []string{}
	for _, read := range reads {
		names = append(names, read.Rules...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// callSummary is a call on one short line.
func callSummary(tool string, args json.RawMessage) string {
	const longest = 160
	return strings.TrimSpace(tool + " " + value.Clip(policy.Brief(args), longest))
}
