package workspace

import (
	"fmt"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Decidable returns an item if the actor may give it a verdict now. rev is the
// revision that the reviewer saw, or 0 for any.
func (ws *Workspace) Decidable(tx *store.Tx, id string, rev int, verdict stored.Status) (stored.Item, error) {
	it, err := stored.GetItem(tx, id)
	switch {
	case err != nil:
		return it, err
	case !ws.Actor.Reviewer:
		return it, stop.Refuse(fmt.Sprintf("only a person at a terminal gives verdicts, and this caller is the agent %q", ws.Actor.Name),
			stop.NewOption("wait", "wait for the reviewer's verdict", stop.Action{Do: stop.Wait, ID: it.ID}))
	case rev < 0 || rev > it.Rev:
		return it, stop.Errorf(stop.CodeNotFound, "%s has no revision %d; its latest is %d", it.ID, rev, it.Rev)
	case !it.Status.Waiting() && (it.Status != stored.SentBack || verdict != stored.Rejected):
		return it, item.AlreadyDecided(it)
	case rev != 0 && rev != it.Rev:
		return it, item.RevisedSince(it, fmt.Sprintf("you saw revision %d of %s, and %s has since made revision %d", rev, it.ID, it.Agent, it.Rev), verdict)
	}
	return it, nil
}

// Approvable is Decidable for an approval, which must name its revision once there are several.
func (ws *Workspace) Approvable(tx *store.Tx, a item.Approval) (stored.Item, error) {
	it, err := ws.Decidable(tx, a.ID, a.Rev, stored.Approved)
	if err == nil && a.Rev == 0 && it.Rev > 1 {
		err = item.RevisedSince(it, fmt.Sprintf("%s has %d revisions, so an approval must name the one you saw, with --rev", it.ID, it.Rev), stored.Approved)
	}
	return it, err
}

// Decide gives an item its verdict, with the event's text as the note. The event's
// cites are those of the comments just attached. The parts of a combined edit get the same.
func (ws *Workspace) Decide(tx *store.Tx, it *stored.Item, status stored.Status, event stored.Event) {
	ws.Leave(tx, it, status.Words())
	ws.decide(tx, it, status, event)
	ws.decideParts(tx, *it, event.Text, len(event.Cites))
}

func (ws *Workspace) decide(tx *store.Tx, it *stored.Item, status stored.Status, event stored.Event) {
	it.Status = status
	it.Verdicts = append(it.Verdicts, stored.Verdict{Status: status, Rev: it.Rev, By: ws.Actor.Name, At: ws.Now(), Note: event.Text})
	ws.PutItem(tx, it)
	if ws.Actor.Reviewer {
		stored.Unsent.Delete(tx, ws.UnsentKey(it.ID))
		ws.tellVerdict(tx, *it, len(event.Cites))
	}
	event.Kind, event.Item, event.Rev = status.Verb(), it.ID, it.Rev
	ws.Record(tx, event)
}

// AttachComments gives an item the comments that go with its verdict, and returns their places for the log.
func (ws *Workspace) AttachComments(tx *store.Tx, it *stored.Item, comments []stored.Comment) (cites []string) {
	for _, c := range comments {
		c.Rev = it.Rev // One written on an earlier revision is heard only now.
		it.Comments = append(it.Comments, c)
		ws.NoteVersion(tx, c.Path, c.Hash)
		cites = append(cites, place.WholeCite(c.Path, c.Hash, c.Locator))
	}
	return cites
}

// tellVerdict tells an item's agent of its latest verdict, with the comments that came with it.
func (ws *Workspace) tellVerdict(tx *store.Tx, it stored.Item, comments int) {
	if it.Combines != nil {
		return // Its agents are those of its parts.
	}
	v := it.Verdicts[len(it.Verdicts)-1]
	text := fmt.Sprintf("%s was %s", it.ID, v.Status.Words())
	if it.CombinedInto != "" {
		text += " as part of " + it.CombinedInto
	}
	if comments > 0 {
		text += ", with " + phrase.Plural(comments, "comment")
	}
	if v.Note != "" {
		text += ": " + v.Note
	}
	lines := []string{text}
	for _, c := range it.Comments[len(it.Comments)-comments:] {
		lines = append(lines, c.Cite+": "+c.Text)
	}
	dr, _ := stored.Drafts.Get(tx, it.ID)
	ws.Notify(tx, it.Agent, "", stored.Notice{Kind: stored.NoticeVerdict, From: v.By, Item: it.ID, Room: dr.Room, Text: strings.Join(lines, "\n")})
}

// Undoable returns an item if the actor may take back its verdict now.
func (ws *Workspace) Undoable(tx *store.Tx, id string, rev int) (stored.Item, error) {
	it, err := stored.GetItem(tx, id)
	switch {
	case err != nil:
		return it, err
	case !ws.Actor.Reviewer:
		return it, stop.Refuse(fmt.Sprintf("only a person at a terminal undoes a verdict, and this caller is the agent %q", ws.Actor.Name), item.ShowOption(it.ID))
	case rev != 0 && rev != it.Rev:
		return it, item.RevisedSince(it, fmt.Sprintf("you saw revision %d of %s, and it is now at revision %d", rev, it.ID, it.Rev), stored.Undone)
	case it.CombinedInto != "":
		return it, stop.Refuse(fmt.Sprintf("%s is part of %s, and has that one's verdict", it.ID, it.CombinedInto), stop.NewOption("undo", "undo "+it.CombinedInto, stop.Action{Do: stop.Undo, ID: it.CombinedInto}))
	case it.Combines != nil && it.Status == stored.Pending: // The combining itself is undone.
	case it.Status == stored.Sent:
		return it, stop.Refuse(it.ID+" has been posted, and a message cannot be taken back", item.ShowOption(it.ID))
	case it.Status == stored.Used:
		return it, stop.Refuse(it.ID+" has been used: the call was made, and Docket cannot take it back", item.ShowOption(it.ID))
	case it.Status != stored.Approved && it.Status != stored.Rejected && it.Status != stored.SentBack:
		return it, stop.Refuse(fmt.Sprintf("%s is %s, so it has no verdict to undo", it.ID, it.Status.Words()), item.ShowOption(it.ID))
	}
	return it, nil
}

// Reopen records that an item's verdict is undone, gives it a status, and tells its agent.
func (ws *Workspace) Reopen(tx *store.Tx, it *stored.Item, status stored.Status, event stored.Event) {
	was := it.Status
	it.Status, it.Verdicts = status, append(it.Verdicts, stored.Verdict{Status: stored.Undone, Rev: it.Rev, By: ws.Actor.Name, At: ws.Now(), Note: event.Text})
	if it.Submission != nil {
		it.Undone, it.Submission = append(it.Undone, *it.Submission), nil
	}
	ws.PutItem(tx, it)
	event.Kind, event.Item, event.Rev = "undo", it.ID, it.Rev
	ws.Record(tx, event)
	for _, part := range Parts(tx, *it) {
		ws.Reopen(tx, &part, status, stored.Event{Text: event.Text})
	}
	if it.Combines == nil {
		ws.Notify(tx, it.Agent, "", stored.Notice{Kind: stored.NoticeVerdict, From: ws.Actor.Name, Item: it.ID, Text: fmt.Sprintf("%s is no longer %s: that was undone, and it waits again", it.ID, was.Words())})
	}
}
