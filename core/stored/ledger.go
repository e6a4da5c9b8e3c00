package stored

import (
	"time"

	"docket/core/policy"
)

// A LedgerHead sums up one task's ledger.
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
}

// A CallResult is what became of a call that was let through.
type CallResult struct {
	Number     int  `json:"number"`
	Unanswered bool `json:"unanswered,omitempty"`
}
