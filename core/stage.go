package core

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/store"
	"docket/store/fault"
)

// Stage stores an edit, or a new revision of one, and returns it with its diff.
// It writes none of the workspace's files. An edit with blockers is stored all
// the same, and comes back in a Stop.
//
// Inside a working copy, a spec that names no change takes all of the copy's.
func (d *Desk) Stage(spec Spec) (*item.Item, error) {
	if d.ws.Copy != nil && spec.empty() {
		return d.Copies.Stage(spec)
	}
	return d.Edits.stage(spec, func(*store.Tx, string) error { return nil })
}

func (spec Spec) empty() bool {
	return len(spec.Put)+len(spec.Set)+len(spec.Delete)+len(spec.Move) == 0
}

// stage stores an edit, and calls inTx in the transaction that does so.
func (s *EditService) stage(spec Spec, inTx func(tx *store.Tx, id string) error) (*item.Item, error) {
	if err := spec.check(); err != nil {
		return nil, err
	}
	var revises stored.Edit
	var earlier string
	snap, err := Take(s.ws, func(tx *store.Tx) (err error) {
		if earlier = s.keyed(tx, spec); earlier == "" && spec.Revises != "" {
			revises, err = s.revisable(tx, spec.Revises)
		}
		return err
	})
	if err != nil {
		return nil, s.withEdit(err, spec.Revises)
	}
	if earlier != "" {
		return s.stageAnswer(earlier, true)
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
	return s.stageAnswer(id, repeated)
}

func (spec Spec) check() error {
	switch {
	case strings.TrimSpace(spec.Summary) == "":
		return stop.Errorf(stop.CodeUsage, "an edit needs a summary: say in a line what it does, with -m")
	case spec.empty():
		return stop.Errorf(stop.CodeNoChange, "the edit changes nothing: give at least one --put, --set, --delete or --move")
	case spec.Key != "":
		if err := stop.CheckLabel("a key", spec.Key); err != nil {
			return err
		}
	}
	return stop.CheckText("the summary", spec.Summary)
}

// stageKey is scoped to what is revised, so that a key used again for a revision
// does not swallow it.
func (s *EditService) stageKey(spec Spec) string {
	return store.Key(s.ws.Actor.Name, "stage", strings.ToLower(spec.Revises), spec.Key)
}

// keyed returns the edit that the spec's key made before, or "".
func (s *EditService) keyed(tx *store.Tx, spec Spec) string {
	if spec.Key == "" {
		return ""
	}
	id, _ := stored.StageKeys.Get(tx, s.stageKey(spec))
	return id
}

func (s *EditService) revisable(tx *store.Tx, id string) (stored.Edit, error) {
	e, err := stored.GetEdit(tx, id, 0)
	if err != nil {
		return e, err
	}
	if e.Agent != s.ws.Actor.Name {
		return e, item.NotYours(e.Item, "revise")
	}
	if !e.Status.Open() {
		stopped := item.AlreadyDecided(e.Item)
		stopped.Reason += ". To change the files again, stage a new edit, without --revises"
		return e, stopped
	}
	return e, nil
}

// A prepared revision has its content stored and its checks run, and no number yet.
type prepared struct {
	stored.Revision
	base, staged *tree.State
}

// prepare does all the slow work of a stage, with no lock held.
func (s *EditService) prepare(spec Spec, changes changeSet) (*prepared, error) {
	cited, err := resolveCitations(changes.snapshot.filter, spec.Cite)
	if err != nil {
		return nil, err
	}
	if err := changes.build(spec); err != nil {
		return nil, err
	}
	summary := strings.ToValidUTF8(spec.Summary, "\ufffd") // As it will be stored, so that a retry equals it.
	p := &prepared{Revision: stored.Revision{Summary: summary, By: s.ws.Actor.Name, Files: changes.files}}
	for _, c := range cited {
		if !slices.ContainsFunc(p.Citations, c.SamePlace) {
			p.Citations = append(p.Citations, c)
		}
	}
	if p.Uncited, err = s.uncited(p.Revision); err != nil {
		return nil, err
	}
	return p, s.examine(p, changes.snapshot.config)
}

// examine works out a revision's flags, figures, checks and states from its files.
func (s *EditService) examine(p *prepared, settings config.Config) error {
	diffs, err := s.files.CompareAll(p.Files)
	if err != nil {
		return err
	}
	p.Flags = Flags(s.ws, diffs, settings)
	if p.Figures, err = s.trace(diffs, p.Citations); err != nil {
		return err
	}
	if err := s.noteFreshness(&p.Revision); err != nil {
		return err
	}
	if p.base, err = s.ws.Scan(); err != nil {
		return err
	}
	if p.Checks, err = Run(s.ws, p.base, p.Files, diffs); err != nil {
		return err
	}
	if p.staged, err = s.ws.StateAfter(p.base, p.Files); err != nil {
		return err
	}
	p.BaseState, p.StagedState = p.base.ID(), p.staged.ID()
	return nil
}

// commitRevision decides again, under the lock, whether the stage is a repeat.
func (s *EditService) commitRevision(tx *store.Tx, spec Spec, p *prepared) (id string, repeated bool, err error) {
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
			if e, err := stored.GetEdit(tx, id, 0); err != nil || e.Agent == s.ws.Actor.Name && e.Revision.Equal(p.Revision) {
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
func (s *EditService) addRevision(tx *store.Tx, it *stored.Item, p *prepared, event stored.Event) {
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

func (s *EditService) stageAnswer(id string, repeated bool) (*item.Item, error) {
	it, err := s.showEdit(id)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInterrupted, "the edit was stored as %s, but cannot be shown: %w", id, err)
	}
	it.Repeated = repeated
	switch {
	case it.Status == stored.Approved:
		return it, nil
	case it.Status != stored.Pending:
		stopped := stop.Refuse("this is the same as "+id+", so nothing new was stored. "+item.VerdictSentence(it), editOptions(it)...)
		stopped.Answer = it
		return nil, stopped
	case len(it.Blockers) > 0:
		return nil, &stop.Stop{
			Outcome: stop.OutcomeBlocked, Answer: it,
			Reason:  fmt.Sprintf("%s is stored, but cannot be approved as it is: %s", id, item.BlockerSentence(it.Blockers)),
			Options: append(reviseOptions(it), item.WithdrawOption(id), stop.NewOption("wait", "leave it to the reviewer", "wait", id)),
		}
	}
	return it, nil
}

// reviseOptions starts with an option called "revise". Only the agent can make the
// new content, so its command is the first step: a look at what must change.
func reviseOptions(it *item.Item) []stop.Option {
	options := optionsToCatchUp(it.Blockers)
	first := slices.IndexFunc(options, func(o stop.Option) bool { return o.Name != "wait-for" })
	revise := stop.NewOption("", "see what the edit holds", "show", it.ID)
	if first >= 0 {
		revise = options[first]
		options = slices.Delete(options, first, first+1)
	}
	revise.Name, revise.About = "revise", revise.About+", then stage again with --revises "+it.ID
	return append([]stop.Option{revise}, options...)
}
