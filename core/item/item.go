// Package item has an edit, a draft or a call as it is shown, and the words for how
// it stands. It does no I/O.
package item

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"docket/core/stop"
	"docket/core/stored"
)

// An Item is anything that stands in the queue, as it is shown.
type Item struct {
	ID      string        `json:"id"`
	Kind    stored.Kind   `json:"kind"`
	Status  stored.Status `json:"status"`
	Agent   string        `json:"agent"`
	Task    string        `json:"task"`
	Summary string        `json:"summary"`
	Rev     int           `json:"rev"`
	Created time.Time     `json:"created"`
	Updated time.Time     `json:"updated"`
	// Blockers and Warnings both stop an approval. Only blockers are the agent's to mend.
	Blockers []stored.Blocker `json:"blockers"`
	Warnings []stored.Blocker `json:"warnings"`
	Flags    []string         `json:"flags"`
	// Verdict is the latest one, which may be on an earlier revision.
	Verdict *stored.Verdict `json:"verdict,omitempty"`
	// Note came with that verdict.
	Note string `json:"note"`
	// Expires is when it ends by itself, if it does.
	Expires time.Time `json:"expires,omitzero"`
	// Overlaps are other waiting edits to the same files.
	Overlaps []string `json:"overlaps,omitempty"`
	// Combines are the edits that this one was made of. CombinedInto is the edit whose verdict this one has or will have.
	Combines     []string `json:"combines,omitempty"`
	CombinedInto string   `json:"combined_into,omitempty"`
	// Repeated is set when a stage found that it had been made before.
	Repeated bool `json:"repeated,omitempty"`

	// Unsent is what the reviewer has written on it so far. Only Queue sets it.
	Unsent stored.Feedback `json:"-"`
	// Ticks are the changes that the reviewer has marked as seen. Only Queue sets them.
	Ticks []stored.FileChange `json:"-"`

	// Edit is nil in a list.
	*Edit
	*Draft
	*Call
}

// SearchText is all that a search of the history looks in, in lower case. It is "" if there are no words to look for.
func (i *Item) SearchText(words []string) string {
	if len(words) == 0 {
		return ""
	}
	parts := []string{i.ID, string(i.Kind), i.Summary, i.Agent, i.Task, i.Status.Words(), i.Note}
	if i.Verdict != nil {
		parts = append(parts, i.Verdict.By)
	}
	if i.Draft != nil {
		parts = append(parts, "#"+i.Room, i.Text)
	}
	if i.Edit != nil {
		for _, f := range i.Changes {
			parts = append(parts, f.Path, f.From)
		}
		for _, ev := range i.Evidence {
			parts = append(parts, ev.Path)
		}
		for _, c := range i.Comments {
			parts = append(parts, c.Text)
		}
	}
	return strings.ToLower(strings.Join(parts, " "))
}

// Obstacles are all that stops an approval.
func (i *Item) Obstacles() []stored.Blocker { return slices.Concat(i.Blockers, i.Warnings) }

// FromRecord returns what every kind of item has.
func FromRecord(item stored.Item) *Item {
	shown := &Item{
		ID: item.ID, Kind: item.Kind, Status: item.Status, Agent: item.Agent, Task: item.Task,
		Summary: item.Summary, Rev: item.Rev, Created: item.Created, Updated: item.Updated,
		Blockers: []stored.Blocker{}, Warnings: []stored.Blocker{}, Flags: []string{}, Verdict: item.LastVerdict(item.Rev), Expires: item.Expires,
		Combines: item.Combines, CombinedInto: item.CombinedInto,
	}
	if shown.Verdict != nil {
		shown.Note = shown.Verdict.Note
	}
	return shown
}

// A Filter picks items. Its zero value is all that waits for a reviewer.
type Filter struct {
	// All adds the items that have a verdict.
	All   bool
	Kind  stored.Kind
	Agent string
	// Rule and Tool keep only calls.
	Rule, Tool string
}

// Matches reports whether an item has the filter's rule and tool.
func (f Filter) Matches(item *Item) bool {
	if item.Call == nil {
		return f.Rule == "" && f.Tool == ""
	}
	return cmp.Or(f.Tool, item.Tool) == item.Tool && (f.Rule == "" || item.Breaks(f.Rule))
}

// FirstChangeOnly takes all but the first of each file's changes out of an answer, for an agent that has had them already.
func FirstChangeOnly(item *Item, err error) (*Item, error) {
	shown := item
	if stopped, ok := errors.AsType[*stop.Stop](err); ok {
		shown, _ = stopped.Answer.(*Item)
	}
	if shown != nil && shown.Edit != nil {
		shown.Next, shown.Figures = "", nil
		for i := range shown.Files {
			shown.Files[i].ListFirstChange()
		}
	}
	return item, err
}

// AttachTo makes an item the Answer of a Stop that has none. Any other error passes through.
func AttachTo(err error, show func() (*Item, error)) error {
	if stopped, ok := errors.AsType[*stop.Stop](err); ok && stopped.Answer == nil {
		if item, err := show(); err == nil {
			stopped.Answer = item
		}
	}
	return err
}
