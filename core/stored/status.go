package stored

import (
	"fmt"
	"strings"
)

// Kind is the kind of an item.
type Kind string

// The kinds of item.
const (
	KindEdit  Kind = "edit"
	KindDraft Kind = "draft"
	KindCall  Kind = "call"
)

// Status is where an item stands.
type Status string

// Waiting reports whether an item waits for a reviewer.
func (s Status) Waiting() bool { return s == Pending || s == Held || s == Blocked }

// Open reports whether an item may yet go ahead.
func (s Status) Open() bool { return s.Waiting() || s == SentBack }

// Verb is the command that gives an item this status, which also names its event.
func (s Status) Verb() string {
	return map[Status]string{Approved: "approve", Rejected: "reject", SentBack: "send-back", Withdrawn: "withdraw"}[s]
}

// Words is the status as it reads in a sentence.
func (s Status) Words() string { return strings.ReplaceAll(string(s), "-", " ") }

// EndedSentence says how an item came to a status with no verdict.
func (s Status) EndedSentence(id, agent string) string {
	if s == Expired {
		return id + " expired"
	}
	if s == Resolved {
		return id + " needs no verdict: the gate now allows it"
	}
	return fmt.Sprintf("%s was %s by %s", id, s.Words(), agent)
}

// The statuses of an edit.
const (
	Pending   Status = "pending"
	SentBack  Status = "sent-back"
	Approved  Status = "approved"
	Rejected  Status = "rejected"
	Withdrawn Status = "withdrawn"
	// Undone is never an item's status, only that of the verdict which took back the one before.
	Undone Status = "undone"
)

// The other statuses of a draft.
const (
	Held    Status = "held"
	Sent    Status = "sent"
	Dropped Status = "dropped"
	Expired Status = "expired"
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

// Queued reports whether an item of this kind stands in the queue. A call that is
// sent back does not: its agent answers with another call, not a revision.
func (k Kind) Queued(s Status) bool { return s.Waiting() || s == SentBack && k != KindCall }
