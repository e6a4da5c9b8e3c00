package core

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"docket/core/policy"
	"docket/core/policy/value"
	"docket/core/stop"
	"docket/store"
)

// The other statuses of a call. It may also be Held, Expired, or have a verdict.
const (
	Blocked Status = "blocked"
	// Used is an approved call that has been let through.
	Used Status = "used"
	// Resolved is a stopped call that later passed by itself.
	Resolved Status = "resolved"
	// Shadowed is a call that only shadow mode let through.
	Shadowed Status = "shadowed"
)

var (
	callRecords   = store.Table[callRecord]{Name: "calls"}
	callRevisions = store.Table[callRevision]{Name: "rulings"}
	// callIndex gives a task's latest item for a tool and its arguments.
	callIndex = store.Table[string]{Name: "tried"}
)

// A callRecord is what an agent's retries change.
type callRecord struct {
	// Asked names the tool and the arguments that the agent gave.
	Asked Hash `json:"asked"`
	// Digest stands for the grounds on which its last try was stopped.
	Digest string    `json:"digest"`
	Count  int       `json:"count"`
	Last   time.Time `json:"last"`
	// Attempt is the id of that try, so that one which is reported twice counts once.
	Attempt string `json:"attempt,omitempty"`
	// Counted names the rules whose counts have this call.
	Counted []string `json:"counted"`
}

// A callRevision is the gate's verdict on some arguments, with the facts behind it.
// Other facts or other arguments make a new one.
type callRevision struct {
	Rev int `json:"rev"`
	// Key names the tool and the arguments, as Asked does.
	Key    Hash   `json:"key"`
	Digest string `json:"digest"`
	Ruling
}

// A Ruling is the gate's verdict on a call, as a reviewer sees it.
type Ruling struct {
	Tool string `json:"tool"`
	// Args is an object; or a string, of what was given in place of one.
	Args json.RawMessage `json:"args"`
	// Gate is the outcome with shadow mode off. Amended arguments may be allowed.
	Gate  policy.Outcome  `json:"gate"`
	Rules []policy.Broken `json:"rules"`
	// Warned are the broken rules that only warn.
	Warned []policy.Broken `json:"warned"`
	Reads  []policy.Read   `json:"reads"`
	// Facts are those that the rules looked at, as they were then; a list has none. MoreFacts counts those left out.
	Facts     []Fact `json:"facts,omitzero"`
	MoreFacts int    `json:"more_facts,omitempty"`
	// Grantable is false if the policy or the arguments could not be read, so that an approval could be bound to nothing.
	Grantable bool `json:"grantable"`
	// AmendedBy is the reviewer who set the arguments, if they are not the agent's.
	AmendedBy string `json:"amended_by,omitempty"`
}

// Call is the rest of an item that is a call.
type Call struct {
	Ruling
	// Count is how often the agent has tried it, and Last when it last did.
	Count int       `json:"count"`
	Last  time.Time `json:"last"`
	// Asked is the agent's own arguments, if a reviewer has amended them.
	Asked json.RawMessage `json:"asked,omitempty"`
	// ArgsOmitted is the size of arguments that are too long for a list, which then has null for them.
	ArgsOmitted int `json:"args_omitted,omitempty"`
}

// shorten leaves what a list has of a call.
func (c *Call) shorten() {
	const longest = 4000
	if c.Facts, c.MoreFacts = nil, 0; max(len(c.Args), len(c.Asked)) > longest {
		c.ArgsOmitted, c.Args, c.Asked = len(c.Args), nil, nil
	}
}

// A stoppedCall is an item with its latest revision.
type stoppedCall struct {
	itemRecord
	callRecord
	latest callRevision
}

func loadCall(tx *store.Tx, item itemRecord) (*stoppedCall, error) {
	if item.Kind != KindCall {
		return nil, stop.Errorf(stop.CodeInvalid, "%s is not a call that the gate stopped", item.ID)
	}
	c := &stoppedCall{itemRecord: item}
	c.callRecord, _ = callRecords.Get(tx, item.ID)
	c.latest, _ = callRevisions.Get(tx, revisionKey(item.ID, item.Rev))
	return c, nil
}

// findCall returns the item that a call is another try of, or nil.
func findCall(tx *store.Tx, task string, key Hash) *stoppedCall {
	id, _ := callIndex.Get(tx, store.Key(task, string(key)))
	item, _ := items.Get(tx, id)
	if c, err := loadCall(tx, item); err == nil && (key == c.Asked || key == c.latest.Key) {
		return c
	}
	return nil
}

// live reports whether the call waits for a reviewer, or has a grant.
func (c *stoppedCall) live() bool { return c != nil && (c.Status.Waiting() || c.Status == Approved) }

// revise gives a call its next revision, and the status that goes with it.
func (c *stoppedCall) revise(tx *store.Tx, next callRevision) {
	c.Rev++
	next.Rev = c.Rev
	c.latest, c.Summary, c.Status = next, callSummary(next.Tool, next.Args), Held
	if next.Gate == policy.Blocked {
		c.Status = Blocked
	}
	callRevisions.Put(tx, revisionKey(c.ID, c.Rev), next)
	callIndex.Put(tx, store.Key(c.Task, string(next.Key)), c.ID)
}

// putCall stores a call, and counts it once for each rule that has stopped it.
func (d *Desk) putCall(tx *store.Tx, c *stoppedCall) {
	fresh := slices.DeleteFunc(slices.Clone(c.latest.Rules), func(rule policy.Broken) bool { return slices.Contains(c.Counted, rule.Name) })
	c.Counted = append(c.Counted, policy.Names(fresh)...)
	countRules(tx, fresh, func(count *RuleCount) {
		if c.Status == Shadowed {
			count.Shadowed++
		} else {
			count.Stops++
		}
	})
	callRecords.Put(tx, c.ID, c.callRecord)
	d.putItem(tx, &c.itemRecord)
}

// endCall gives a call a status that is no verdict.
func (d *Desk) endCall(tx *store.Tx, c *stoppedCall, status Status, event Event) {
	c.Status = status
	d.putCall(tx, c)
	event.Item, event.Rev = c.ID, c.Rev
	d.record(tx, event)
}

// shownCall returns a call at a revision; 0 is the latest.
func shownCall(tx *store.Tx, record itemRecord, rev int) (*Item, error) {
	c, err := loadCall(tx, record)
	if err != nil {
		return nil, err
	}
	shown, ok := c.latest, true
	if rev != 0 {
		shown, ok = callRevisions.Get(tx, revisionKey(c.ID, rev))
	}
	if !ok {
		return nil, stop.Errorf(stop.CodeNotFound, "%s has no revision %d; its latest is %d", c.ID, rev, c.Rev)
	}
	record.Rev, record.Summary = shown.Rev, callSummary(shown.Tool, shown.Args)
	item := record.shown()
	item.Call = &Call{Ruling: shown.Ruling, Count: c.Count, Last: c.Last}
	if shown.AmendedBy != "" {
		first, _ := callRevisions.Get(tx, revisionKey(c.ID, 1))
		item.Asked = first.Args
	}
	return item, nil
}

// Breaks reports whether an item is a call that a rule stopped.
func (i *Item) Breaks(rule string) bool {
	return i.Call != nil && slices.Contains(policy.Names(i.Rules), rule)
}

// callSummary is a call on one short line.
func callSummary(tool string, args json.RawMessage) string {
	const longest = 160
	return strings.TrimSpace(tool + " " + value.Clip(policy.Brief(args), longest))
}

// rule has the gate judge a call. A nil policy stops it, for the reason noPolicy.
func (d *Desk) rule(l *ledger, p *policy.Policy, noPolicy error, tool string, args []byte) (*policy.Verdict, callRevision, error) {
	var v *policy.Verdict
	var err error
	if p == nil {
		v = policy.BadPolicy(noPolicy)
		v.Args, _ = policy.Canonical(args)
	} else if v, err = p.Check(l, policy.Call{Tool: tool, Args: args, At: d.Now()}); err != nil {
		return nil, callRevision{}, err
	}
	r := callRevision{Digest: v.Digest, Ruling: Ruling{
		Tool: tool, Args: v.Args, Gate: v.Would(), Rules: v.Rules, Warned: v.Warnings, Reads: v.Reads,
		Facts: []Fact{}, Grantable: v.Digest != "" || len(v.Rules) == 0,
	}}
	if v.Args == nil {
		const longest = 4000
		r.Args = value.JSON(value.Clip(strings.ToValidUTF8(string(args), "\ufffd"), longest))
	}
	if r.Key = store.Sum([]byte(store.Key(tool, string(r.Args)))); !r.Grantable {
		r.Digest = string(store.Sum([]byte(v.Reason)))
	}
	return v, r, nil
}

// withFacts adds the facts that a verdict rests on: first those that a broken rule names.
func (d *Desk) withFacts(r callRevision, l *ledger, p *policy.Policy, v *policy.Verdict) callRevision {
	const most = 40
	var named, others []policy.Fact
	for _, fact := range v.Consulted {
		if slices.ContainsFunc(v.Rules, func(rule policy.Broken) bool { return rule.Names(fact) }) {
			named = append(named, fact)
		} else {
			others = append(others, fact)
		}
	}
	shower := d.factShower(l, p)
	for _, fact := range append(named, others...)[:min(most, len(v.Consulted))] {
		r.Facts = append(r.Facts, shower.show(fact))
	}
	r.MoreFacts = len(v.Consulted) - len(r.Facts)
	return r
}

// picks reports whether an item has the filter's rule and tool.
func (f Filter) picks(item *Item) bool {
	if item.Call == nil {
		return f.Rule == "" && f.Tool == ""
	}
	return cmp.Or(f.Tool, item.Tool) == item.Tool && (f.Rule == "" || item.Breaks(f.Rule))
}
