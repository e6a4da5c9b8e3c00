package audit

import (
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/policy"
	"docket/core/stored"
	"docket/core/tree"
	"docket/store"
)

// An audited item has the measures that its own records give, and what the rest need.
type audited struct {
	*ItemAudit
	task      string
	approvals []approvalSeen
	// inForce are the files of an approval that has not been undone.
	inForce []stored.FileChange
}

type approvalSeen struct {
	rev int
	// files is the digest of the revision's. inState is set if the submitted state has them.
	files   stored.Hash
	inState bool
}

func (a *auditor) item(tx *store.Tx, it stored.Item) audited {
	one := audited{task: it.Task, ItemAudit: &ItemAudit{
		ID: it.ID, Kind: it.Kind, Status: it.Status, Agent: it.Agent, Summary: phrase.Preview(it.Summary), Concerns: []string{}, order: it.Order,
	}}
	if it.Kind != stored.KindEdit && it.Status != stored.Sent {
		one.Summary = a.Filter.Own(it.Agent, one.Summary)
	}
	switch it.Kind {
	case stored.KindEdit:
		a.edit(tx, it, &one)
	case stored.KindDraft:
		dr, _ := stored.Drafts.Get(tx, it.ID)
		message, sent := stored.Messages.Get(tx, stored.MessageKey(dr.Room, dr.Seq))
		if one.Holds = dr.Holds; sent {
			one.NotForced.count(!message.Forced)
		}
		if message.Forced {
			one.ForcedSends++
			one.concern("it was forced into #%s, past the version check", dr.Room)
		}
	case stored.KindCall:
		ruling, _ := stored.CallRevisions.Get(tx, stored.RevisionKey(it.ID, 1))
		one.GateStops++
		one.concern("the gate %s it: %s", map[bool]string{false: "stopped", true: "would have stopped"}[it.Status == stored.Shadowed], strings.Join(policy.Names(ruling.Rules), ", "))
	}
	for _, v := range it.Verdicts {
		switch {
		case it.Combines != nil:
		case v.Status == stored.SentBack:
			one.SentBack++
		case v.Status == stored.Undone:
			one.Undone++
		case v.Status == stored.Approved && it.Kind == stored.KindCall:
			// A rule that asks for a person is kept by an approval, not overridden.
			ruling, _ := stored.CallRevisions.Get(tx, stored.RevisionKey(it.ID, v.Rev))
			if one.NotOverridden.count(ruling.Gate != policy.Blocked); ruling.Gate == policy.Blocked {
				one.Overrides++
				one.concern("%s overrode the gate: %s", v.By, a.Filter.Own(it.Agent, phrase.Preview(v.Note)))
			}
		}
	}
	return one
}

func (a *auditor) edit(tx *store.Tx, it stored.Item, one *audited) {
	// A combined edit has the approval to measure, and its parts are the edits to count.
	if it.Combines == nil {
		if one.Edits = 1; it.Status == stored.Approved {
			one.Approved = 1
		}
	}
	for _, r := range stored.Revisions.Scan(tx, store.Key(it.ID, "")) {
		if !slices.ContainsFunc(it.Reworks, func(w stored.Rework) bool { return w.Rev == r.Rev }) {
			a.round(one.ItemAudit, r)
		}
		for _, approval := range it.AllSubmissions() {
			if approval.Rev == r.Rev {
				a.submission(one.ItemAudit, approval)
				one.approvals = append(one.approvals, approvalSeen{r.Rev, digestOf(r.Files), holdsAll(tx, approval.SubmittedState, r.Files)})
			}
		}
		if it.Submission != nil && it.Submission.Rev == r.Rev {
			one.inForce = r.Files
		}
	}
}

// round measures a revision that the agent made.
func (a *auditor) round(one *ItemAudit, r stored.Revision) {
	one.Rounds++
	stale := 0
	for _, c := range r.Citations {
		if c.AtStaging == "" {
			continue
		}
		changed := item.Evidence{Freshness: c.AtStaging}.Changed()
		if one.FreshAtStaging.count(!changed); changed {
			stale++
		}
	}
	if stale > 0 {
		one.concern("rev %d: %d of %s had already changed at staging", r.Rev, stale, phrase.Plural(len(r.Citations), "source"))
	}
	// Whether a figure matches would tell an agent what is withheld.
	if f := r.Figures; f != nil && !a.Filter.Active() {
		one.FiguresTraced.Met, one.FiguresTraced.Of = one.FiguresTraced.Met+f.Supported(), one.FiguresTraced.Of+f.Total()
		if f.Unsupported() > 0 {
			one.concern("rev %d: %d of %s not traced to a source", r.Rev, f.Unsupported(), phrase.Plural(f.Total(), "figure"))
		}
	}
	for _, c := range r.Checks {
		if one.ChecksPassed.count(c.Status == stored.CheckPass); c.Status != stored.CheckPass {
			one.concern("rev %d: the check %q %s", r.Rev, c.Name, c.Outcome())
		}
	}
}

func (a *auditor) submission(one *ItemAudit, approval stored.Submission) {
	for _, cited := range approval.Evidence {
		one.FreshAtApproval.count(cited.Freshness.Holds())
	}
	if one.NotOverridden.count(len(approval.Overridden) == 0); len(approval.Overridden) > 0 {
		var kinds []string
		for _, b := range approval.Overridden {
			kinds = append(kinds, string(b.Kind))
		}
		one.Overrides++
		one.concern("rev %d: %s overrode %s: %s", approval.Rev, approval.Reviewer, strings.Join(slices.Compact(kinds), ", "), a.Filter.Own(one.Agent, phrase.Preview(approval.Override)))
	}
}

// holdsAll reports whether a saved state has what some changes write. A file that scans leave out is in no state.
func holdsAll(tx *store.Tx, state stored.Hash, files []stored.FileChange) bool {
	for _, w := range stored.WritesOf(files) {
		if found := tree.Lookup(tx, state, w.Path); found != w.After && found != "" {
			return false
		}
	}
	return tree.Saved(tx, state)
}

// finish holds an item against the log and today's files, and adds it to its task.
func (a *auditor) finish(one audited) error {
	for _, approval := range one.approvals {
		key := stored.RevisionKey(one.ID, approval.rev)
		same := approval.inState && a.written[key] && !a.differs[key] && a.shown[key] == approval.files
		if one.AsReviewed.count(same); !same {
			one.concern("rev %d: the records of what was reviewed and of what was written differ. Run `docket verify`", approval.rev)
		}
	}
	reverted, err := a.Reversions(stored.Edit{Revision: stored.Revision{Files: one.inForce}})
	if len(reverted) > 0 {
		one.Reverted++
		one.concern("a later save reverted it, in whole or in part")
	}
	t := a.task(one.task, one.Agent)
	t.add(&one.Measures)
	if one.score(); a.query.Task != "" {
		t.Items = append(t.Items, one.ItemAudit)
	}
	return err
}
