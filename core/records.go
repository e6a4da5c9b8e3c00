package core

import (
	"io/fs"
	"math"
	"strconv"
	"strings"
	"time"

	"docket/core/figures"
	"docket/core/stop"
	"docket/store"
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

// Waiting reports whether an item waits for a reviewer.
func (s Status) Waiting() bool { return s == Pending || s == Held || s == Blocked }

// Open reports whether an item may yet go ahead.
func (s Status) Open() bool { return s.Waiting() || s == SentBack }

// Queued reports whether an item of this kind stands in the queue. A call that is
// sent back does not: its agent answers with another call, not a revision.
func (k Kind) Queued(s Status) bool { return s.Waiting() || s == SentBack && k != KindCall }

var (
	items = store.Table[itemRecord]{Name: "items"}
	// openItems lists the ids of open items in order of arrival, so that the queue's
	// cost does not grow with history.
	openItems = store.Table[string]{Name: "open"}
	revisions = store.Table[revision]{Name: "revisions"}
	// stageKeys gives the edit that an agent's --key made.
	stageKeys = store.Table[string]{Name: "keys"}
)

type itemRecord struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Order counts items of all kinds as they arrive.
	Order   int       `json:"order"`
	Status  Status    `json:"status"`
	Agent   string    `json:"agent"`
	Task    string    `json:"task"`
	Summary string    `json:"summary"`
	Rev     int       `json:"rev"`
	Created time.Time `json:"created"`
	Updated time.Time `json:"updated"`
	// Expires, if set, is when a held or approved item becomes Expired.
	Expires    time.Time   `json:"expires,omitzero"`
	Verdicts   []Verdict   `json:"verdicts,omitempty"`
	Comments   []Comment   `json:"comments,omitempty"`
	Submission *Submission `json:"submission,omitempty"`
	// Undone are the submissions that were taken back. Modes are those of the files that the last one removed.
	Undone  []Submission           `json:"undone,omitempty"`
	Modes   map[string]fs.FileMode `json:"modes,omitempty"`
	Reworks []Rework               `json:"reworks,omitempty"`
	// Closed counts items as they leave the queue.
	Closed int `json:"closed,omitempty"`
}

// A Verdict is a decision on one revision of an item.
type Verdict struct {
	Status Status    `json:"status"`
	Rev    int       `json:"rev"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
	Note   string    `json:"note"`
	// Evidence is how an edit's citations stood when it was turned down.
	Evidence []CitedAs `json:"evidence,omitempty"`
}

// A Comment is a reviewer's remark on one place in one version of a file.
type Comment struct {
	Cite    string `json:"cite"`
	Path    string `json:"path"`
	Hash    Hash   `json:"hash"`
	Locator string `json:"locator"`
	Text    string `json:"text"`
	// Quote is the start of what stands at the place.
	Quote string `json:"quote"`
	Rev   int    `json:"rev"`
	By    string `json:"by"`
	// Now is worked out for a later revision, and never stored.
	Now *Whereabouts `json:"now,omitempty"`
}

// A Submission is the record of an approval.
type Submission struct {
	Task string `json:"task"`
	// EvidenceState is the workspace when the revision was staged, StagedState is
	// that with the edit applied, and SubmittedState is the workspace after approval.
	EvidenceState  Hash    `json:"evidence_state"`
	StagedState    Hash    `json:"staged_state"`
	SubmittedState Hash    `json:"submitted_state"`
	Checks         []Check `json:"checks"`
	Reviewer       string  `json:"reviewer"`
	// Override is the reviewer's reason for passing over the Overridden blockers.
	Override   string    `json:"override"`
	Overridden []Blocker `json:"overridden"`
	// Evidence is each citation's freshness at the moment of approval.
	Evidence []CitedAs `json:"evidence"`
	Rev      int       `json:"rev"`
	At       time.Time `json:"at"`
}

// CitedAs is a citation with the freshness it had at some moment.
type CitedAs struct {
	Cite      string    `json:"cite"`
	Freshness Freshness `json:"freshness"`
	Now       *Excerpt  `json:"now,omitempty"`
}

func citedAs(evidence []Evidence) []CitedAs {
	list := make([]CitedAs, len(evidence))
	for i, ev := range evidence {
		list[i] = CitedAs{ev.Cite, ev.Freshness, ev.Now}
	}
	return list
}

// A revision is whole in itself: it replaces the files and citations of the one before.
type revision struct {
	Rev         int          `json:"rev"`
	Summary     string       `json:"summary"`
	By          string       `json:"by"`
	At          time.Time    `json:"at"`
	BaseState   Hash         `json:"base_state"`
	StagedState Hash         `json:"staged_state"`
	Files       []FileChange `json:"files"`
	Citations   []citation   `json:"citations"`
	Checks      []Check      `json:"checks"`
	// CheckedState is the state that Checks last ran on, if that is not BaseState.
	CheckedState Hash            `json:"checked_state,omitempty"`
	Figures      *figures.Report `json:"figures,omitempty"`
	// Uncited are versions that its agent read for the task, and did not cite.
	Uncited []string `json:"uncited,omitempty"`
	Flags   []string `json:"flags"`
}

// A FileChange is what an edit does to one file. An empty hash is no file.
type FileChange struct {
	Path string `json:"path"`
	// From is the path of Before, for a file that is moved.
	From   string `json:"from,omitempty"`
	Before Hash   `json:"before"`
	After  Hash   `json:"after"`
}

// A citation is a place in one version, with the text that Docket found there.
type citation struct {
	Path      string `json:"path"`
	Hash      Hash   `json:"hash"`
	Locator   string `json:"locator"`
	Text      string `json:"text"`
	Truncated bool   `json:"truncated,omitempty"`
	Parser    string `json:"parser"`
	// Read is the citing agent's last reading of that version, if it made one.
	Read *Reading `json:"read,omitempty"`
	// AtStaging is how it stood when its revision was made.
	AtStaging Freshness `json:"at_staging,omitempty"`
}

// newItem returns the record of an item that the actor has just made.
func (d *Desk) newItem(tx *store.Tx, kind Kind, prefix string) itemRecord {
	return itemRecord{
		ID: prefix + strconv.Itoa(tx.Next(string(kind))), Kind: kind, Order: tx.Next("item"),
		Agent: d.actor.Name, Task: d.actor.Task, Created: d.Now(),
	}
}

func getItem(tx *store.Tx, id string) (itemRecord, error) {
	item, ok := items.Get(tx, strings.ToLower(id))
	if !ok {
		return item, stop.Errorf(stop.CodeNotFound, "there is no item %q. `docket list --all` shows every item", id)
	}
	return item, nil
}

func (d *Desk) putItem(tx *store.Tx, item *itemRecord) {
	item.Updated = d.Now()
	trackDeadline(tx, item)
	trackClosing(tx, item)
	items.Put(tx, item.ID, *item)
	if item.Kind.Queued(item.Status) {
		openItems.Put(tx, store.Ordinal(item.Order), item.ID)
	} else {
		openItems.Delete(tx, store.Ordinal(item.Order))
	}
}

func loadOpenItems(tx *store.Tx) []itemRecord { return loadFirstItems(tx, math.MaxInt) }

// loadFirstItems returns the open items that have waited longest.
func loadFirstItems(tx *store.Tx, most int) []itemRecord {
	var open []itemRecord
	for _, id := range openItems.Scan(tx, "") {
		if item, ok := items.Get(tx, id); ok {
			open = append(open, item)
		}
		if len(open) == most {
			break
		}
	}
	return open
}

func revisionKey(id string, rev int) string { return store.Key(id, store.Ordinal(rev)) }

// An edit is an item with one of its revisions.
type edit struct {
	itemRecord
	revision revision
}

// loadEdit returns an item with a revision; 0 is the latest.
func loadEdit(tx *store.Tx, item itemRecord, rev int) (edit, error) {
	if item.Kind != KindEdit {
		return edit{}, stop.Errorf(stop.CodeInvalid, "%s is a %s, not an edit", item.ID, item.Kind)
	}
	if rev == 0 {
		rev = item.Rev
	}
	r, ok := revisions.Get(tx, revisionKey(item.ID, rev))
	if !ok {
		return edit{}, stop.Errorf(stop.CodeNotFound, "%s has no revision %d; its latest is %d", item.ID, rev, item.Rev)
	}
	return edit{item, r}, nil
}

func getEdit(tx *store.Tx, id string, rev int) (edit, error) {
	item, err := getItem(tx, id)
	if err != nil {
		return edit{}, err
	}
	return loadEdit(tx, item, rev)
}

func loadEdits(tx *store.Tx, records []itemRecord) ([]edit, error) {
	var edits []edit
	for _, item := range records {
		if item.Kind != KindEdit {
			continue
		}
		e, err := loadEdit(tx, item, 0)
		if err != nil {
			return nil, err
		}
		edits = append(edits, e)
	}
	return edits, nil
}

// lastVerdict returns the latest verdict up to a revision, or nil.
func (item itemRecord) lastVerdict(rev int) *Verdict {
	for i := len(item.Verdicts) - 1; i >= 0; i-- {
		if item.Verdicts[i].Rev <= rev {
			return &item.Verdicts[i]
		}
	}
	return nil
}
