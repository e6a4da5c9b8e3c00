package stored

import (
	"slices"
	"time"

	"docket/core/figures"
	"docket/core/folder"
	"docket/core/stop"
	"docket/store"
)

// An Edit is an item with one of its revisions.
type Edit struct {
	Item
	Revision Revision
}

// A Revision is whole in itself: it replaces the files and citations of the one before.
type Revision struct {
	Rev         int          `json:"rev"`
	Summary     string       `json:"summary"`
	By          string       `json:"by"`
	At          time.Time    `json:"at"`
	BaseState   Hash         `json:"base_state"`
	StagedState Hash         `json:"staged_state"`
	Files       []FileChange `json:"files"`
	Citations   []Citation   `json:"citations"`
	Checks      []Check      `json:"checks"`
	// CheckedState is the state that Checks last ran on, if that is not BaseState.
	CheckedState Hash            `json:"checked_state,omitempty"`
	Figures      *figures.Report `json:"figures,omitempty"`
	// Uncited are versions that its agent read for the task, and did not cite.
	Uncited []string `json:"uncited,omitempty"`
	Flags   []string `json:"flags"`
	// Saved has, by path, the versions that a reapply made this revision from, and LeftOut what it did not carry over.
	Saved   map[string]Hash `json:"saved,omitempty"`
	LeftOut []LeftOut       `json:"left_out,omitempty"`
}

// A LeftOut is a change that is not in a revision, and why.
type LeftOut struct {
	Path    string `json:"path"`
	Locator string `json:"locator"`
	Why     string `json:"why"`
}

// NeededVersions lists the versions of a revision that the store must hold. A base may be known only by its hash until it is replaced.
func (r Revision) NeededVersions(approved bool) (list []Version) {
	for _, f := range r.Files {
		if list = append(list, f.Result()); approved {
			list = append(list, f.Base())
		}
	}
	for _, c := range r.Citations {
		list = append(list, Version{c.Path, c.Hash})
	}
	return slices.DeleteFunc(list, func(v Version) bool { return v.Hash == "" })
}

// Equal reports whether two revisions have the same summary, files and citations.
func (r Revision) Equal(other Revision) bool {
	return r.Summary == other.Summary && slices.Equal(r.Files, other.Files) && len(r.Citations) == len(other.Citations) &&
		!slices.ContainsFunc(r.Citations, func(c Citation) bool { return !slices.ContainsFunc(other.Citations, c.SamePlace) })
}

// A Rework is a revision that a reviewer made: by a rebase, a trim, an amendment, a reapply or a combining.
type Rework struct {
	Rev  int    `json:"rev"`
	By   string `json:"by"`
	Kind string `json:"kind"`
	// What says it in words, as in "left out Q3!C7 in budget.xlsx".
	What string `json:"what"`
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

// LoadEdit returns an item with a revision; 0 is the latest.
func LoadEdit(tx *store.Tx, item Item, rev int) (Edit, error) {
	if item.Kind != KindEdit {
		return Edit{}, stop.Errorf(stop.CodeInvalid, "%s is a %s, not an edit", item.ID, item.Kind)
	}
	if rev == 0 {
		rev = item.Rev
	}
	r, ok := Revisions.Get(tx, RevisionKey(item.ID, rev))
	if !ok {
		return Edit{}, stop.Errorf(stop.CodeNotFound, "%s has no revision %d; its latest is %d", item.ID, rev, item.Rev)
	}
	return Edit{item, r}, nil
}

// GetEdit returns an edit by its id, with a revision; 0 is the latest.
func GetEdit(tx *store.Tx, id string, rev int) (Edit, error) {
	item, err := GetItem(tx, id)
	if err != nil {
		return Edit{}, err
	}
	return LoadEdit(tx, item, rev)
}

// LoadEdits returns the edits among some items, each with its latest revision.
func LoadEdits(tx *store.Tx, records []Item) ([]Edit, error) {
	var edits []Edit
	for _, item := range records {
		if item.Kind != KindEdit {
			continue
		}
		e, err := LoadEdit(tx, item, 0)
		if err != nil {
			return nil, err
		}
		edits = append(edits, e)
	}
	return edits, nil
}

// OpenEditsAt returns the ids of the open edits that have ever changed or cited a path, in order of arrival.
func OpenEditsAt(tx *store.Tx, path string) (ids []string) {
	for key, id := range EditsByPath.Scan(tx, store.Key(path, "")) {
		if order := key[len(path)+1:]; OpenItems.Has(tx, order) {
			ids = append(ids, id)
		}
	}
	return ids
}

// An Intent is an approval that has begun to write. Its writer holds the store's
// lock until it ends, so whoever else finds one knows that its writer died.
type Intent struct {
	Item string `json:"item"`
	// Undo is set when the plan takes an approval back.
	Undo       bool        `json:"undo,omitempty"`
	Plan       folder.Plan `json:"plan"`
	Submission Submission  `json:"submission"`
	Comments   []Comment   `json:"comments,omitempty"`
}
