package stored

import (
	"fmt"
	"strings"
)

// BlockerKind is a kind of reason why an edit cannot be approved as it is.
type BlockerKind string

// Overridable reports whether a reviewer may pass over such a blocker, with a reason.
func (k BlockerKind) Overridable() bool { return k != Conflict && k != WaitsFor }

// The kinds of blocker.
const (
	Conflict      BlockerKind = "conflict"
	WaitsFor      BlockerKind = "waits-for"
	StaleEvidence BlockerKind = "stale-evidence"
	CheckFailed   BlockerKind = "check-failed"
)

// The kinds that stop only the approval: they are nothing that the agent can mend.
const (
	FileOpen   BlockerKind = "file-open"
	ReadOnly   BlockerKind = "read-only"
	HardLink   BlockerKind = "hard-link"
	OtherOwner BlockerKind = "other-owner"
)

// A Blocker stands in the way of an approval. Blockers are worked out, never stored as a status.
type Blocker struct {
	Kind    BlockerKind `json:"kind"`
	Message string      `json:"message"`
	Path    string      `json:"path,omitempty"`
	// Edit is the edit that is waited for.
	Edit string `json:"edit,omitempty"`
	// Check is the one that failed.
	Check string `json:"check,omitempty"`
	// Now cites what has moved, as it is now.
	Now string `json:"now,omitempty"`
}

// The results of a check.
const (
	CheckPass = "pass"
	CheckFail = "fail"
)

// A Check is the result of one test of a revision.
type Check struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Detail string `json:"detail"`
	// InCopy is set for a command that ran among the staged files.
	InCopy bool `json:"in_copy,omitempty"`
}

// Blocker is the blocker of a check that failed.
func (c Check) Blocker() Blocker {
	const head, tail = 200, 300
	detail := c.Detail
	if len(detail) > head+tail {
		detail = strings.ToValidUTF8(detail[:head]+" … "+detail[len(detail)-tail:], "")
	}
	return Blocker{Kind: CheckFailed, Check: c.Name, Message: fmt.Sprintf("the check %q failed: %s", c.Name, strings.Join(strings.Fields(detail), " "))}
}
