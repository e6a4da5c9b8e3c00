package item

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/core/figures"
	"docket/core/reply"
	"docket/core/stored"
	"docket/store"
)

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
	// LeftOut is what a reapply did not carry over.
	LeftOut []stored.LeftOut `json:"left_out,omitzero"`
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

// A EditStatus is how an edit stands against the workspace.
type EditStatus struct {
	Evidence []Evidence
	Blockers []stored.Blocker
	// Warnings stop an approval as blockers do, but are not the agent's concern.
	Warnings []stored.Blocker
}

// Saw names all that a reviewer weighs beside the diff, so that an approval can
// say what it saw.
func (st EditStatus) Saw(e stored.Edit) string {
	parts := []string{e.ID, store.Ordinal(e.Revision.Rev)}
	for _, ev := range st.Evidence {
		parts = append(parts, string(ev.Freshness))
		if ev.Now != nil {
			parts = append(parts, ev.Now.Cite)
		}
	}
	for _, b := range slices.Concat(st.Blockers, st.Warnings) {
		// What a check prints, such as how long it took, may differ from run to run.
		parts = append(parts, cmp.Or(b.Check, b.Message))
	}
	return store.Sum([]byte(store.Key(parts...))).Short()
}

// FromEdit returns an edit as it stands, without its diffs.
func FromEdit(e stored.Edit, st EditStatus) *Item {
	item := FromRecord(e.Item)
	item.Summary, item.Rev, item.Flags = e.Revision.Summary, e.Revision.Rev, reply.OrEmpty(e.Revision.Flags)
	item.Blockers, item.Warnings, item.Verdict = reply.OrEmpty(st.Blockers), reply.OrEmpty(st.Warnings), e.LastVerdict(item.Rev)
	item.Edit = &Edit{
		LatestRev: e.Rev, BaseState: e.Revision.BaseState, Files: []FileDiff{}, Changes: e.Revision.Files,
		Evidence: reply.OrEmpty(st.Evidence), Checks: reply.OrEmpty(e.Revision.Checks), Submission: e.Submission, Saw: st.Saw(e),
		Figures: e.Revision.Figures, LeftOut: e.Revision.LeftOut, Uncited: references(e.Revision.Uncited),
		Reworks: slices.DeleteFunc(slices.Clone(e.Reworks), func(r stored.Rework) bool { return r.Rev > item.Rev }), Reviewed: e.LastReviewed(item.Rev),
		Comments: reply.OrEmpty(slices.DeleteFunc(slices.Clone(e.Comments), func(c stored.Comment) bool { return c.Rev > item.Rev })),
	}
	item.Note = ""
	if item.Verdict != nil {
		item.Note = item.Verdict.Note
	}
	return item
}

// AsDecided returns an edit with its evidence as it stood at the verdict, without a look at any file.
func AsDecided(e stored.Edit) *Item {
	then := e.LastVerdict(e.Rev)
	var st EditStatus
	for _, c := range e.Revision.Citations {
		ev := EvidenceOf(c)
		var recorded []stored.CitedAs
		if e.Submission != nil {
			recorded = e.Submission.Evidence
		} else if then != nil {
			recorded = then.Evidence
		}
		ev.Freshness = "cited"
		if i := slices.IndexFunc(recorded, func(r stored.CitedAs) bool { return r.Cite == ev.Cite }); i >= 0 {
			ev.Freshness, ev.Now = recorded[i].Freshness, recorded[i].Now
			ev.Explain(false)
		}
		st.Evidence = append(st.Evidence, ev)
	}
	return FromEdit(e, st)
}

// BlockerSentence joins the messages of the first few blockers.
func BlockerSentence(blockers []stored.Blocker) string {
	const most = 5
	var messages []string
	for _, b := range blockers[:min(most, len(blockers))] {
		messages = append(messages, b.Message)
	}
	if len(blockers) > most {
		messages = append(messages, fmt.Sprintf("and %d more", len(blockers)-most))
	}
	return strings.Join(messages, "; ")
}
