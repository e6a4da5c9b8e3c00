package item

import (
	"encoding/json"
	"slices"
	"time"

	"docket/core/policy"
	"docket/core/stored"
)

// Call is the rest of an item that is a call.
type Call struct {
	stored.Ruling `access:"exact"`
	// Count is how often the agent has tried it, and Last when it last did.
	Count int       `json:"count"`
	Last  time.Time `json:"last"`
	// Asked is the agent's own arguments, if a reviewer has amended them.
	Asked json.RawMessage `json:"asked,omitempty"`
	// ArgsOmitted is the size of arguments that are too long for a list, which then has null for them.
	ArgsOmitted int `json:"args_omitted,omitempty"`
}

// Shorten leaves what a list has of a call.
func (c *Call) Shorten() {
	const longest = 4000
	if c.Facts, c.MoreFacts = nil, 0; max(len(c.Args), len(c.Asked)) > longest {
		c.ArgsOmitted, c.Args, c.Asked = len(c.Args), nil, nil
	}
}

// UnjudgedSentence tells a reviewer what follows from the rules that could not be judged.
func (c *Call) UnjudgedSentence() string {
	if !c.Grantable {
		return "An approval waives no rule that was not judged, so this call cannot be approved as it is."
	}
	return "An approval does not waive these. The agent has to read the facts, and the call has to pass them."
}

// Breaks reports whether an item is a call that a rule stopped.
func (i *Item) Breaks(rule string) bool {
	return i.Call != nil && slices.Contains(policy.Names(i.Rules), rule)
}
