package stored

import (
	"fmt"
	"slices"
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
	// Check is the one that failed, or did not finish.
	Check string `json:"check,omitempty"`
	// Now cites what has moved, as it is now.
	Now string `json:"now,omitempty"`
}

// The results of a check.
const (
	CheckPass = "pass"
	CheckFail = "fail"
	// CheckUnfinished found nothing wrong, and did not get through all that it had to look at. It blocks as a failure does.
	CheckUnfinished = "unfinished"
)

// A Check is the result of one test of a revision.
type Check struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	// Detail says what is wrong, what was left, or what a pass covered.
	Detail string `json:"detail"`
	// InCopy is set for a command that ran among the staged files.
	InCopy bool `json:"in_copy,omitempty"`
}

// Outcome is the check's status as a verb.
func (c Check) Outcome() string {
	return map[string]string{CheckPass: "passed", CheckFail: "failed", CheckUnfinished: "did not finish"}[c.Status]
}

// CheckBlockers has one for each check that did not pass. Of those that did not finish for one cause, the first stands for all.
func CheckBlockers(checks []Check) (blockers []Blocker) {
	for i, c := range checks {
		repeats := func(other Check) bool {
			return other.Status == CheckUnfinished && c.Status == CheckUnfinished && other.Detail == c.Detail
		}
		if c.Status != CheckPass && !slices.ContainsFunc(checks[:i], repeats) {
			blockers = append(blockers, c.Blocker())
		}
	}
	return blockers
}

// Blocker is the blocker of a check that did not pass.
func (c Check) Blocker() Blocker {
	const head, tail = 200, 300
	detail := c.Detail
	if len(detail) > head+tail {
		detail = strings.ToValidUTF8(detail[:head]+" … "+detail[len(detail)-tail:], "")
	}
	return Blocker{Kind: CheckFailed, Check: c.Name, Message: fmt.Sprintf("the check %q %s: %s", c.Name, c.Outcome(), strings.Join(strings.Fields(detail), " "))}
}
