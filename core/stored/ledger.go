package stored

import (
	"time"

	"docket/core/policy"
)

// A LedgerHead sums up the ledger that one agent has for one task.
type LedgerHead struct {
	Task string `json:"task"`
	// Version rises when a fact changes, or a write is observed.
	Version int `json:"version"`
	// Calls counts the calls that were observed, and Known the facts.
	Calls int `json:"calls"`
	Known int `json:"known"`
	// Backlog counts the returns that wait for a policy that loads.
	Backlog int       `json:"backlog,omitempty"`
	Agent   string    `json:"agent,omitempty"`
	Updated time.Time `json:"updated,omitzero"`
	// Protected is set once a proxy, a hook or a reviewer keeps it. Its agent can then add nothing.
	Protected bool `json:"protected,omitempty"`
	// Private is set if it is one connection's, so that no other proxy or hook may add to it.
	Private bool `json:"private,omitempty"`
	// FirstReported is the number of the first call that its agent reported, or 0.
	FirstReported int `json:"first_reported,omitempty"`
}

// A ToolReturn is a call with what it returned.
type ToolReturn struct {
	Call   policy.Call `json:"call"`
	Result []byte      `json:"result"`
}

// A PendingCall is a write that was let through, and has no answer yet.
type PendingCall struct {
	ID       string      `json:"id"`
	Call     policy.Call `json:"call"`
	Detached bool        `json:"detached,omitempty"`
	// Agent and Task name its ledger.
	Agent string `json:"agent,omitempty"`
	Task  string `json:"task,omitempty"`
	// RestsOn is what its rules asked about, and Sets what its return is going to set.
	RestsOn []policy.Subject `json:"rests_on,omitempty"`
	Sets    []policy.Subject `json:"sets,omitempty"`
	// Grant is the item whose approval it used.
	Grant string `json:"grant,omitempty"`
}

// A LastWrite is the latest write that touched a subject.
type LastWrite struct {
	// Count is its place among the writes of all tasks.
	Count  int    `json:"count"`
	Ledger string `json:"ledger"`
	Tool   string `json:"tool"`
	// OtherCount and OtherTool are those of the latest write of any other ledger.
	OtherCount int    `json:"other_count,omitempty"`
	OtherTool  string `json:"other_tool,omitempty"`
}

// A CallResult is what became of a call that was let through.
type CallResult struct {
	Number     int  `json:"number"`
	Unanswered bool `json:"unanswered,omitempty"`
}
