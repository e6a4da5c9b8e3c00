// Package stored is the stored format: every table, record and key. docs/store.md
// describes it, and a field here is a promise to every workspace that has been written.
package stored

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"time"

	"docket/core/folder"
	"docket/core/stop"
	"docket/store"
)

// Hash is a BLAKE3 hash in hex.
type Hash = store.Hash

// An Actor is who makes a call.
type Actor struct {
	Name string
	// Reviewer is set for a person. Only a person gives verdicts.
	Reviewer bool
	// Unnamed is set for a local command with no name and no terminal, which is how a person's own
	// script calls. It is an agent in all but this: it may read what is other agents' own.
	Unnamed bool
	// Task groups reads and edits. It defaults to Name.
	Task string
	// Turn labels reads; 0 is none.
	Turn int
}

// An Item is what every edit, draft and call has.
type Item struct {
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
	// Undone are the submissions that were taken back. Modes and Metadata are those of the files that the last one removed.
	Undone   []Submission                `json:"undone,omitempty"`
	Modes    map[string]fs.FileMode      `json:"modes,omitempty"`
	Metadata map[string]*folder.Metadata `json:"metadata,omitempty"`
	Reworks  []Rework                    `json:"reworks,omitempty"`
	// Combines are the edits that a reviewer made this one of, and CombinedInto the edit whose verdict this one has or will have.
	Combines     []string `json:"combines,omitempty"`
	CombinedInto string   `json:"combined_into,omitempty"`
	// Closed counts items as they leave the queue.
	Closed int `json:"closed,omitempty"`
}

// AllSubmissions are all of an edit's approvals, with those that were undone.
func (item Item) AllSubmissions() []Submission {
	if item.Submission == nil {
		return item.Undone
	}
	return append(slices.Clone(item.Undone), *item.Submission)
}

// LastVerdict returns the latest verdict up to a revision, or nil.
func (item Item) LastVerdict(rev int) *Verdict {
	for i := len(item.Verdicts) - 1; i >= 0; i-- {
		if item.Verdicts[i].Rev <= rev {
			return &item.Verdicts[i]
		}
	}
	return nil
}

// LastReviewed is the latest revision before one that had a verdict, or else the one
// just before it. A reviewer who reworks a revision has reviewed that too.
func (item Item) LastReviewed(rev int) int {
	last := 0
	if v := item.LastVerdict(rev - 1); v != nil {
		last = v.Rev
	}
	for _, r := range item.Reworks {
		if r.Rev <= rev {
			last = max(last, r.Rev-1)
		}
	}
	return cmp.Or(last, rev-1)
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

// Words says who decided what.
func (v Verdict) Words() string {
	if v.Status == Undone {
		return fmt.Sprintf("The verdict on revision %d was undone by %s", v.Rev, v.By)
	}
	return fmt.Sprintf("Revision %d was %s by %s", v.Rev, v.Status.Words(), v.By)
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
	Now *CommentPlace `json:"now,omitempty"`
}

// Fate says in a word or two what became of a comment's place, or is "".
func (c Comment) Fate() string {
	switch {
	case c.Now == nil:
		return ""
	case c.Now.Cite == "":
		return "now gone"
	case c.Now.Touched:
		return "changed since"
	}
	return "not touched"
}

// A CommentPlace is where a comment on an earlier revision stands in a later one.
type CommentPlace struct {
	// Cite and Locator are empty if its place is gone.
	Cite    string `json:"cite"`
	Hash    Hash   `json:"hash"`
	Locator string `json:"locator"`
	// Touched is set if what was commented on has changed, or gone.
	Touched bool `json:"touched"`
}

// Feedback is what a reviewer tells an agent with a verdict.
type Feedback struct {
	Note     string    `json:"note"`
	Comments []Comment `json:"comments"`
}

// Check refuses a note or a comment that is too long.
func (f Feedback) Check() error {
	err := stop.CheckText("the note", f.Note)
	for _, c := range f.Comments {
		err = cmp.Or(err, stop.CheckText("a comment", c.Text))
	}
	return err
}

// GetItem returns an item by its id, in any letter case.
func GetItem(tx *store.Tx, id string) (Item, error) {
	item, ok := Items.Get(tx, strings.ToLower(id))
	if !ok {
		return item, stop.WithAdvice(stop.Errorf(stop.CodeNotFound, "there is no item %q", id),
			". %s shows every item", stop.Action{Do: stop.List, All: true})
	}
	return item, nil
}

// LoadOpenItems returns the queue, in order of arrival.
func LoadOpenItems(tx *store.Tx) []Item { return LoadFirstItems(tx, math.MaxInt) }

// LoadFirstItems returns the open items that have waited longest.
func LoadFirstItems(tx *store.Tx, most int) []Item {
	var open []Item
	for _, id := range OpenItems.Scan(tx, "") {
		if item, ok := Items.Get(tx, id); ok {
			open = append(open, item)
		}
		if len(open) == most {
			break
		}
	}
	return open
}

// RevisionKey is a key of Revisions, DraftTexts and CallRevisions.
func RevisionKey(id string, rev int) string { return store.Key(id, store.Ordinal(rev)) }
