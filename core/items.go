package core

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"docket/core/figures"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/withhold"
	"docket/store"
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

// Edit is the rest of an item that is an edit.
type Edit struct {
	// LatestRev is above Rev when an earlier revision is shown.
	LatestRev  int                `json:"latest_rev"`
	BaseState  stored.Hash        `json:"base_state"`
	Files      []FileDiff         `json:"files"`
	Evidence   []Evidence         `json:"evidence"`
	Checks     []stored.Check     `json:"checks"`
	Comments   []stored.Comment   `json:"comments"`
	Submission *stored.Submission `json:"submission,omitempty"`
	// Withheld says what the read policy kept from the agent, a line for each file.
	Withheld []string `json:"withheld,omitempty"`
	// Reworks are the revisions that reviewers made, and Reviewed the one last reviewed before this.
	Reworks  []stored.Rework `json:"reworks,omitempty"`
	Reviewed int             `json:"last_reviewed,omitempty"`
	Reverted []Reversion     `json:"reverted,omitempty"`
	// Figures is nil for an agent that may not see all of the files and sources.
	Figures *figures.Report `json:"figures,omitempty"`
	// Uncited is what the agent read for the task, and did not cite.
	Uncited []Reference `json:"uncited,omitempty"`
	// Next is the cursor for the changes that did not fit.
	Next string `json:"next,omitempty"`
	// Saw names the revision with its blockers and evidence as they are shown here.
	// An approval that passes it is refused if any of that has moved.
	Saw string `json:"saw"`

	// Changes are the files with no diff worked out.
	Changes []stored.FileChange `json:"-"`
}

// Obstacles are all that stops an approval.
func (i *Item) Obstacles() []stored.Blocker { return slices.Concat(i.Blockers, i.Warnings) }

func FromRecord(item stored.Item) *Item {
	shown := &Item{
		ID: item.ID, Kind: item.Kind, Status: item.Status, Agent: item.Agent, Task: item.Task,
		Summary: item.Summary, Rev: item.Rev, Created: item.Created, Updated: item.Updated,
		Blockers: []stored.Blocker{}, Warnings: []stored.Blocker{}, Flags: []string{}, Verdict: item.LastVerdict(item.Rev), Expires: item.Expires,
	}
	if shown.Verdict != nil {
		shown.Note = shown.Verdict.Note
	}
	return shown
}

// FromEdit returns an edit as it stands, without its diffs.
func FromEdit(e stored.Edit, st standing) *Item {
	item := FromRecord(e.Item)
	item.Summary, item.Rev, item.Flags = e.Revision.Summary, e.Revision.Rev, reply.OrEmpty(e.Revision.Flags)
	item.Blockers, item.Warnings, item.Verdict = reply.OrEmpty(st.blockers), reply.OrEmpty(st.warnings), e.LastVerdict(item.Rev)
	item.Edit = &Edit{
		LatestRev: e.Rev, BaseState: e.Revision.BaseState, Files: []FileDiff{}, Changes: e.Revision.Files,
		Evidence: reply.OrEmpty(st.evidence), Checks: reply.OrEmpty(e.Revision.Checks), Submission: e.Submission, Saw: st.token(e),
		Figures: e.Revision.Figures, Uncited: references(e.Revision.Uncited),
		Reworks: slices.DeleteFunc(slices.Clone(e.Reworks), func(r stored.Rework) bool { return r.Rev > item.Rev }), Reviewed: e.LastReviewed(item.Rev),
		Comments: reply.OrEmpty(slices.DeleteFunc(slices.Clone(e.Comments), func(c stored.Comment) bool { return c.Rev > item.Rev })),
	}
	item.Note = ""
	if item.Verdict != nil {
		item.Note = item.Verdict.Note
	}
	return item
}

// Item returns an item as it stands, without its diffs. rev is 0 for the latest revision.
func (d *Desk) Item(id string, rev int) (*Item, error) {
	sees, err := d.screen()
	if err != nil {
		return nil, err
	}
	var found loaded
	s, err := d.survey(func(tx *store.Tx) error {
		record, err := stored.GetItem(tx, id)
		if err == nil {
			found, err = sees.load(tx, record, rev, true)
		}
		return err
	})
	if err != nil || found.item != nil {
		return found.item, err
	}
	return s.show(found.edit)
}

// show returns an edit as it stands, and as the actor may see it.
func (s *survey) show(e stored.Edit) (*Item, error) {
	st, err := s.standing(e)
	if err != nil {
		return nil, err
	}
	item := FromEdit(e, st)
	if e.Status.Open() && e.Rev == item.Rev {
		item.Overlaps = s.overlaps(e)
	} else if e.Status == stored.Approved && e.Rev == item.Rev {
		if item.Reverted, err = s.reversions(e); len(item.Reverted) > 0 {
			item.Flags = append(item.Flags, FlagReverted)
		}
	}
	if err = cmp.Or(err, s.desk.followComments(item)); err != nil {
		return nil, err
	}
	if item.Withheld, err = (screen{withhold.Policy{Read: s.config.Read}, s.desk}).keptFromAgents(item); err != nil {
		return nil, err
	}
	return item, s.screen.edit(item)
}

// A loaded item is ready to show, or else an edit, which must first be held against the files.
type loaded struct {
	item *Item
	edit stored.Edit
}

// load reads an item of any kind. full is false for a list.
func (s screen) load(tx *store.Tx, record stored.Item, rev int, full bool) (found loaded, err error) {
	switch record.Kind {
	case stored.KindDraft:
		found.item, err = s.shownDraft(tx, record.ID, rev, full)
	case stored.KindCall:
		found.item, err = shownCall(tx, record, rev)
	default:
		found.edit, err = stored.LoadEdit(tx, record, rev)
	}
	if found.item != nil {
		s.verdict(found.item)
	}
	return found, err
}

// Show returns an item in full.
func (d *Desk) Show(id string, rev int) (*Item, error) { return d.ShowFrom(id, rev, "") }

// ShowFrom is Show, with an edit's changes from the Next of an earlier answer on.
func (d *Desk) ShowFrom(id string, rev int, cursor string) (*Item, error) {
	skip := 0
	if cursor != "" {
		if _, err := fmt.Sscanf(cursor, "%d.%d", &rev, &skip); err != nil {
			return nil, stop.Errorf(stop.CodeUsage, "%q is not a cursor: pass the `next` of the answer before", cursor)
		}
	}
	item, err := d.Item(id, rev)
	if err != nil {
		return nil, err
	}
	return item, d.addDiffs(item, skip)
}

// Briefly takes all but the first of each file's changes out of an answer, for an agent that has had them already.
func Briefly(item *Item, err error) (*Item, error) {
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

// A Filter picks items. Its zero value is all that waits for a reviewer.
type Filter struct {
	// All adds the items that have a verdict.
	All   bool
	Kind  stored.Kind
	Agent string
	// Rule and Tool keep only calls.
	Rule, Tool string
}

// An ItemList is items in order of arrival.
type ItemList struct {
	Items []*Item `json:"items"`
}

// List returns items in brief.
func (d *Desk) List(filter Filter) (ItemList, error) {
	if !slices.Contains([]stored.Kind{"", stored.KindEdit, stored.KindDraft, stored.KindCall}, filter.Kind) {
		return ItemList{}, stop.Errorf(stop.CodeUsage, "%q is not a kind of item: the kinds are edit, draft and call", filter.Kind)
	}
	list, err := d.list(filter.All, math.MaxInt, func(item stored.Item) bool {
		return (filter.All || item.Status.Waiting()) && cmp.Or(filter.Kind, item.Kind) == item.Kind && cmp.Or(filter.Agent, item.Agent) == item.Agent
	})
	list = slices.DeleteFunc(list, func(item *Item) bool { return !filter.picks(item) })
	for _, item := range list {
		if item.Edit = nil; item.Call != nil {
			item.shorten()
		}
	}
	return ItemList{list}, err
}

// Queue returns every open item as it stands, without its diffs: what waits for
// a reviewer, and what was sent back.
func (d *Desk) Queue() ([]*Item, error) { return d.QueueStart(math.MaxInt) }

// QueueStart is Queue for only the items that have waited longest, at a cost that does not
// grow with the rest. It is for a first frame: what the rest means for these is left out.
func (d *Desk) QueueStart(most int) ([]*Item, error) {
	list, err := d.list(false, most, func(stored.Item) bool { return true })
	if err != nil {
		return nil, err
	}
	return list, d.view(func(tx *store.Tx) error {
		for _, item := range list {
			item.Unsent, _ = stored.Unsent.Get(tx, d.unsentKey(item.ID))
			item.Ticks, _ = stored.Ticks.Get(tx, d.unsentKey(item.ID))
		}
		return nil
	})
}

func (d *Desk) list(history bool, most int, keep func(stored.Item) bool) ([]*Item, error) {
	sees, err := d.screen()
	if err != nil {
		return nil, err
	}
	var all []loaded
	var open []stored.Edit
	s, err := d.survey(func(tx *store.Tx) error {
		var records []stored.Item
		if history {
			for _, item := range stored.Items.Scan(tx, "") {
				records = append(records, item)
			}
			slices.SortFunc(records, func(a, b stored.Item) int { return a.Order - b.Order })
		} else {
			records = stored.LoadFirstItems(tx, most)
		}
		for _, item := range records {
			kept, neighbour := keep(item), item.Kind == stored.KindEdit && item.Status.Open()
			if !kept && !neighbour {
				continue
			}
			found, err := sees.load(tx, item, 0, false)
			if err != nil {
				return err
			}
			if kept {
				all = append(all, found)
			}
			if neighbour {
				open = append(open, found.edit)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.know(open)
	list := make([]*Item, len(all))
	for i, found := range all {
		if list[i] = found.item; found.item != nil {
			continue
		}
		if found.edit.Status.Open() {
			list[i], err = s.show(found.edit)
		} else {
			list[i] = FromEdit(found.edit, standing{})
			err = s.screen.edit(list[i])
		}
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}

// withItem gives a Stop the item that it is about, as that stands now.
func (d *Desk) withItem(err error, id string) error {
	return attachItem(err, func() (*Item, error) { return d.Show(id, 0) })
}

// attachItem makes an item the Answer of a Stop that has none. Any other error passes through.
func attachItem(err error, show func() (*Item, error)) error {
	if stopped, ok := errors.AsType[*stop.Stop](err); ok && stopped.Answer == nil {
		if item, err := show(); err == nil {
			stopped.Answer = item
		}
	}
	return err
}
