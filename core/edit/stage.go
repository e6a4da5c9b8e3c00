package edit

import (
	"fmt"
	"strings"

	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
	"docket/store/fault"
)

// Stage stores an edit, and calls inTx in the transaction that does so.
func (s *Service) Stage(spec Spec, inTx func(tx *store.Tx, id string) error) (*item.Item, error) {
	if err := spec.check(); err != nil {
		return nil, err
	}
	var revises stored.Edit
	var earlier string
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) (err error) {
		if earlier = s.keyed(tx, spec); earlier == "" && spec.Revises != "" {
			revises, err = s.revisable(tx, spec.Revises)
		}
		return err
	})
	if err != nil {
		return nil, s.withEdit(err, spec.Revises)
	}
	if earlier != "" {
		return s.Answer(earlier, true)
	}
	prepared, err := s.prepare(spec, changeSet{snapshot: snap, revises: revises})
	if err != nil {
		return nil, err
	}

	var id string
	var repeated bool
	err = s.ws.Update(func(tx *store.Tx) (err error) {
		if id, repeated, err = s.commitRevision(tx, spec, prepared); err != nil {
			return err
		}
		return inTx(tx, id)
	})
	if err != nil {
		return nil, s.withEdit(err, spec.Revises)
	}
	fault.Point("stage-committed")
	if spec.Reapply {
		return withLeftOut(s.Answer(id, repeated))
	}
	return s.Answer(id, repeated)
}

// stageKey is scoped to what is revised, so that a key used again for a revision
// does not swallow it.
func (s *Service) stageKey(spec Spec) string {
	return store.Key(s.ws.Actor.Name, "stage", strings.ToLower(spec.Revises), spec.Key)
}

// keyed returns the edit that the spec's key made before, or "".
func (s *Service) keyed(tx *store.Tx, spec Spec) string {
	if spec.Key == "" {
		return ""
	}
	id, _ := stored.StageKeys.Get(tx, s.stageKey(spec))
	return id
}

func (s *Service) revisable(tx *store.Tx, id string) (stored.Edit, error) {
	e, err := stored.GetEdit(tx, id, 0)
	if err != nil {
		return e, err
	}
	if e.Combines != nil {
		return e, item.NotAnAgents(e.Item)
	} else if e.Agent != s.ws.Actor.Name {
		return e, item.NotYours(e.Item, "revise")
	}
	if !e.Status.Open() {
		stopped := item.AlreadyDecided(e.Item)
		stopped.Advice = stop.Advise(". To change the files again, stage a new edit, without %s", stop.Argument("revises"))
		return e, stopped
	}
	return e, nil
}

// commitRevision decides again, under the lock, whether the stage is a repeat.
func (s *Service) commitRevision(tx *store.Tx, spec Spec, p *prepared) (id string, repeated bool, err error) {
	if id := s.keyed(tx, spec); id != "" {
		return id, true, nil
	}
	if err := s.stillKept(p.Revision); err != nil {
		return "", false, err
	}
	var it stored.Item
	kind := "stage"
	if spec.Revises != "" {
		e, err := s.revisable(tx, spec.Revises)
		if err != nil || e.Revision.Equal(p.Revision) {
			return e.ID, true, err
		}
		it, kind = e.Item, "revise"
	} else {
		for _, id := range stored.OpenEditsAt(tx, p.Files[0].Path) {
			if e, err := stored.GetEdit(tx, id, 0); err != nil || e.Agent == s.ws.Actor.Name && e.Combines == nil && e.Revision.Equal(p.Revision) {
				return id, true, err
			}
		}
		it = s.ws.NewItem(tx, stored.KindEdit, "e")
	}

	s.addRevision(tx, &it, p, stored.Event{Kind: kind, Text: p.Summary})
	if spec.Key != "" {
		stored.StageKeys.Put(tx, s.stageKey(spec), it.ID)
	}
	return it.ID, false, nil
}

// addRevision makes a prepared revision an edit's latest, and puts the edit in the queue.
func (s *Service) addRevision(tx *store.Tx, it *stored.Item, p *prepared, event stored.Event) {
	s.ws.Leave(tx, it, "revised")
	it.Rev++
	it.Status, it.Summary = stored.Pending, p.Summary
	p.Rev, p.At = it.Rev, s.ws.Now()
	s.ws.PutItem(tx, it)
	stored.Revisions.Put(tx, stored.RevisionKey(it.ID, p.Rev), p.Revision)
	concern := func(path string) { stored.EditsByPath.Put(tx, store.Key(path, store.Ordinal(it.Order)), it.ID) }
	p.base.Save(tx)
	p.staged.Save(tx)
	event.Item, event.Rev, event.Files, event.State = it.ID, p.Rev, p.Files, p.BaseState
	for _, f := range p.Files {
		s.ws.NoteVersion(tx, f.Base().Path, f.Before)
		s.ws.NoteVersion(tx, f.Path, f.After)
	}
	for _, w := range stored.WritesOf(p.Files) {
		concern(w.Path)
	}
	for _, c := range p.Citations {
		s.ws.NoteVersion(tx, c.Path, c.Hash)
		concern(c.Path)
		event.Cites = append(event.Cites, place.WholeCite(c.Path, c.Hash, c.Locator))
	}
	s.ws.Record(tx, event)
}

// stillKept refuses a revision whose content was freed while it was being prepared. That
// takes a day's pause or a leap of the clock, with a gc at that moment.
func (s *Service) stillKept(r stored.Revision) error {
	for _, v := range r.NeededVersions(false) {
		if _, kept := s.ws.Store.BlobSize(v.Hash); !kept {
			return stop.Errorf(stop.CodeFailed, "nothing was stored: the store's copy of %s has gone. Try again", v.Path)
		}
	}
	return nil
}

// Answer is what a stage returns for a stored edit: the edit, or a Stop if it cannot be approved as it is.
func (s *Service) Answer(id string, repeated bool) (*item.Item, error) {
	it, err := s.showEdit(id)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInterrupted, "the edit was stored as %s, but cannot be shown: %w", id, err)
	}
	it.Repeated = repeated
	switch {
	case it.Status == stored.Approved:
		return it, nil
	case it.Status != stored.Pending:
		stopped := stop.Refuse("this is the same as "+id+", so nothing new was stored. "+item.VerdictSentence(it), OptionsAfterVerdict(it)...)
		stopped.Answer = it
		return nil, stopped
	case len(it.Blockers) > 0:
		return nil, &stop.Stop{
			Outcome: stop.OutcomeBlocked, Answer: it,
			Reason:  fmt.Sprintf("%s is stored, but cannot be approved as it is: %s", id, item.BlockerSentence(it.Blockers)),
			Options: append(ReviseOptions(it), item.WithdrawOption(id), stop.NewOption("wait", "leave it to the reviewer", stop.Action{Do: stop.Wait, ID: id})),
		}
	}
	return it, nil
}
