package stored

import (
	"encoding/json"
	"time"

	"docket/core/policy"
)

// A Call is what an agent's retries change.
type Call struct {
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

// A CallRevision is the gate's verdict on some arguments, with the facts behind it.
// Other facts or other arguments make a new one.
type CallRevision struct {
	Rev int `json:"rev"`
	// Key names the tool and the arguments, as Asked does.
	Key    Hash   `json:"key"`
	Digest string `json:"digest"`
	// Grounds are all that an approval of it waives. A revision that has none is matched by its Digest.
	Grounds policy.Grounds `json:"grounds,omitzero"`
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
	// Unjudged names the rules that could not be judged. They still bind after an approval.
	Unjudged []string `json:"unjudged"`
	// Facts are those that the rules looked at, as they were then; a list has none. MoreFacts counts those left out.
	Facts     []Fact `json:"facts,omitzero"`
	MoreFacts int    `json:"more_facts,omitempty"`
	// Grantable is false if no approval could let the call through.
	Grantable bool `json:"grantable"`
	// AmendedBy is the reviewer who set the arguments, if they are not the agent's.
	AmendedBy string `json:"amended_by,omitempty"`
}

// A Fact is a record in a ledger, as it is shown.
type Fact struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
	// Lapsed says why it no longer counts: "was read over 1h ago".
	Lapsed string `json:"lapsed,omitempty"`
	FactSource
	// Text is the value in few words, or why it has lapsed.
	Text string `json:"text"`
}

// A FactSource is the call that gave a fact.
type FactSource struct {
	// Call is its number within the task.
	Call int    `json:"call"`
	Tool string `json:"tool"`
	// From is the tool and its arguments, in short.
	From string    `json:"from"`
	At   time.Time `json:"at"`
}

// A RuleCount is what one rule has done in a workspace. Identical retries of a stopped call count once.
type RuleCount struct {
	Name string `json:"name"`
	// Effect is empty for a rule that the policy no longer has, and for the gate's own.
	Effect policy.Effect `json:"effect,omitempty"`
	Stops  int           `json:"stops"`
	// Overrides are the stops that a reviewer approved.
	Overrides int `json:"overrides"`
	// Shadowed are the calls that it would have stopped, but for shadow mode.
	Shadowed int `json:"shadowed"`
	Warnings int `json:"warnings"`
}

// Doubtful reports a rule that blocks calls which reviewers mostly let through.
func (c RuleCount) Doubtful() bool {
	return c.Effect != policy.Ask && c.Overrides >= 2 && 2*c.Overrides >= c.Stops
}
