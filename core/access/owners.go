package access

import (
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/withhold"
	"docket/store"
)

// An agent's calls, its unsent drafts and the reviewer's notes to it are its own. Rooms,
// and the files of edits, are common ground.

// Owns reports whether the actor may see what is an agent's own. A reviewer may, and so may an unnamed script.
func (f Filter) Owns(agent string) bool { return f.seesAllAgents() || agent == f.Workspace.Actor.Name }

func (f Filter) seesAllAgents() bool { return !f.forAgent || f.Workspace.Actor.Unnamed }

// Own returns a text that is an agent's own, or a mark in its place for any other agent.
func (f Filter) Own(agent, text string) string {
	if f.Owns(agent) || text == "" {
		return text
	}
	return withhold.Mark
}

// CheckOwner refuses another agent's call, or its draft unless that is as it was posted.
func (f Filter) CheckOwner(it *item.Item) error {
	if f.Owns(it.Agent) || it.Kind == stored.KindEdit || it.Draft != nil && it.Posted {
		return nil
	}
	return stop.Refuse(it.ID+" is another agent's "+string(it.Kind)+", which only that agent and the reviewer see",
		stop.NewOption("inbox", "see what there is for you", stop.Action{Do: stop.Inbox}))
}

// withholdNotes takes the reviewer's words out of another agent's item.
func (p *pass) withholdNotes(it *item.Item) {
	if p.Owns(it.Agent) {
		return
	}
	if it.Note != "" {
		p.replaced = append(p.replaced, ": "+it.Note, ": "+withhold.Mark)
	}
	it.Note = p.Own(it.Agent, it.Note)
	if it.Verdict != nil {
		it.Verdict.Note = it.Note
	}
	if it.Edit == nil {
		return
	}
	for i, c := range it.Comments {
		it.Comments[i].Text = p.Own(it.Agent, c.Text)
	}
	if it.Submission != nil {
		it.Submission.Override = p.Own(it.Agent, it.Submission.Override)
	}
}

// commonEvents are the kinds whose text is common ground. A new kind is its actor's own until it is named here.
var commonEvents = []string{"stage", "revise", "rebase", "trim", "send", "force", "export", "expire", "roll-back", "copy", "refresh", "remove-copy", "token-add", "token-revoke"}

// maySeeText reports whether the actor may see what came with an event.
func (p *pass) maySeeText(e *stored.Event) (bool, error) {
	amendsEdit := e.Kind == "amend" && len(e.Files) > 0
	if e.Text == "" || amendsEdit || slices.Contains(commonEvents, e.Kind) || p.seesAllAgents() {
		return true, nil
	}
	if e.Item == "" {
		return e.Role == "agent" && p.Owns(e.Actor), nil
	}
	var owner string
	err := p.Workspace.View(func(tx *store.Tx) error {
		it, _ := stored.Items.Get(tx, strings.ToLower(e.Item))
		owner = it.Agent
		return nil
	})
	return p.Owns(owner), err
}
