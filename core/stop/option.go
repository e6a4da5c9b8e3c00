package stop

import (
	"encoding/json"
	"time"
)

// An Option is a next step that can be taken as it stands.
type Option struct {
	Name string `json:"name"`
	// Command spells Action for a shell, and Tool and Input spell it for MCP. The front end sets them.
	Command string          `json:"command,omitempty"`
	Tool    string          `json:"tool,omitempty"`
	Input   json.RawMessage `json:"args,omitempty"`
	About   string          `json:"about"`
	Action  Action          `json:"-"`
	// Then follows About, and says what the caller must do next by itself.
	Then Advice `json:"-"`
}

// NewOption returns an option with no advice.
func NewOption(name, about string, action Action) Option {
	return Option{Name: name, About: about, Action: action}
}

// An Action is something that Docket can be asked to do, with its arguments by name.
// An argument with its zero value is not given.
type Action struct {
	Do Verb

	// ID is an item's, or an inbox item's. IDs are several.
	ID  string
	IDs []string
	Rev int
	// Saw, Seen and Override are those of an approval.
	Saw      string
	Seen     *int
	Override string
	// Note goes with a verdict, and Text is a draft's.
	Note, Text string
	Place      string

	Room   string
	Since  *int
	Thread int
	Wait   time.Duration
	// Kind, Cursor and All pick from a list.
	Kind, Cursor string
	All          bool

	// Tool and Args are a call that the gate is to judge.
	Tool string
	Args json.RawMessage
}

// A Verb says what an Action does.
type Verb string

// The verbs. Each is spelled as the command that does it.
const (
	Files Verb = "files"
	Read  Verb = "read"
	Guide Verb = "guide"

	List     Verb = "list"
	Show     Verb = "show"
	Diff     Verb = "diff"
	Wait     Verb = "wait"
	Withdraw Verb = "withdraw"
	Reapply  Verb = "reapply"

	Approve  Verb = "approve"
	Reject   Verb = "reject"
	SendBack Verb = "send-back"
	Rebase   Verb = "rebase"
	Trim     Verb = "trim"
	Combine  Verb = "combine"
	Undo     Verb = "undo"
	Verify   Verb = "verify"

	NewCopy    Verb = "copy"
	ListCopies Verb = "copy list"

	ReadRoom    Verb = "room read"
	ReviseDraft Verb = "draft revise"
	SendDraft   Verb = "draft send"
	DropDraft   Verb = "draft drop"
	ForceDraft  Verb = "draft force"

	Inbox     Verb = "inbox"
	ShowInbox Verb = "inbox show"
	AckInbox  Verb = "inbox ack"

	ShowLedger Verb = "ledger show"
	CheckCall  Verb = "gate check"
)
