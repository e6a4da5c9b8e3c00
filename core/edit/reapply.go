package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/store"
)

// Reapply makes an edit's next revision: what its files were meant to change, made in the untouched
// originals. The edit's agent may do that, and so may a reviewer. rev is the one that was seen, or 0 for any.
func (s *Service) Reapply(id string, rev int) (*item.Item, error) {
	return withLeftOut(s.reapply(id, rev))
}

// withLeftOut makes an answer list what was left out, even if that is nothing.
func withLeftOut(it *item.Item, err error) (*item.Item, error) {
	shown := it
	if stopped, ok := errors.AsType[*stop.Stop](err); ok && stopped.Outcome == stop.OutcomeBlocked {
		shown, _ = stopped.Answer.(*item.Item)
	}
	if shown != nil {
		shown.LeftOut = reply.OrEmpty(shown.LeftOut)
	}
	return it, err
}

func (s *Service) reapply(id string, rev int) (*item.Item, error) {
	change := func(snap *snapshot.Snapshot, e stored.Edit) (stored.Revision, string, error) {
		next := e.Revision
		changed, err := s.reapplied(snap.Filter, &next)
		if err == nil && changed == nil {
			err = stop.Errorf(stop.CodeNoChange, "%s has nothing to reapply: %s", e.ID, whyNothingToReapply(e.Revision.Files))
		}
		return next, "reapplied its changes to the original of " + phrase.Preview(strings.Join(changed, ", ")), err
	}
	if s.ws.Actor.Reviewer {
		return s.reworkRevision(id, rev, "reapply", change)
	}
	var e stored.Edit
	load := func(tx *store.Tx) (err error) {
		if e, err = s.revisable(tx, id); err == nil && rev != 0 && rev != e.Rev {
			err = item.RevisedSince(e.Item, fmt.Sprintf("you saw revision %d of %s, and it is now at revision %d", rev, e.ID, e.Rev), "")
		}
		rev = e.Rev
		return err
	}
	snap, err := snapshot.Take(s.ws, load)
	if err != nil {
		return nil, s.withEdit(err, id)
	}
	next, _, err := change(snap, e)
	if err != nil {
		return nil, err
	}
	p := &prepared{Revision: s.nextRevision(next)}
	p.Saved = next.Saved
	if err := s.examine(p, snap.Config); err != nil {
		return nil, err
	}
	if err := s.ws.Update(func(tx *store.Tx) error {
		if err := cmp.Or(load(tx), s.stillKept(p.Revision)); err != nil {
			return err
		}
		s.addRevision(tx, &e.Item, p, stored.Event{Kind: "revise", Text: p.Summary})
		return nil
	}); err != nil {
		return nil, s.withEdit(err, id)
	}
	return s.Answer(e.ID, false)
}

// reappliable reports whether a change is to a file whose changes can be derived.
func reappliable(f stored.FileChange) bool {
	return f.Before != "" && f.After != "" && f.Before != f.After && parsers.ParserOf(f.Base().Path) == parsers.ParserOf(f.Path) &&
		parsers.EditorOf(f.Path, parsers.Options{}).Derive != nil
}

func whyNothingToReapply(files []stored.FileChange) string {
	if slices.ContainsFunc(files, reappliable) {
		return "its files differ from their originals only by the changes that were meant"
	}
	return "it changes no file of a kind that Docket can do that for"
}

// OffersReapply reports whether an edit lost something that Reapply would keep.
func OffersReapply(blockers []stored.Blocker, files []stored.FileChange) bool {
	return slices.ContainsFunc(blockers, func(b stored.Blocker) bool { return b.Check == "nothing-lost" }) &&
		slices.ContainsFunc(files, func(f stored.FileChange) bool { return reappliable(f) && !parsers.IsPlainText(f.Path) })
}

func reapplyOption(id string, rev int) stop.Option {
	return stop.NewOption("reapply", "make the same changes in the original file, which keeps what was lost", stop.Action{Do: stop.Reapply, ID: id, Rev: rev})
}

// reapplied gives a revision's files their reapplied content, and returns the paths of those that this changes.
func (s *Service) reapplied(filter access.Filter, r *stored.Revision) (changed []string, err error) {
	const most = 100
	r.Files, r.LeftOut, r.Saved = slices.Clone(r.Files), slices.Clone(r.LeftOut), map[string]stored.Hash{}
	for i, f := range r.Files {
		if !reappliable(f) {
			continue
		}
		// Which changes are found would tell of what is withheld.
		if err := cmp.Or(filter.CheckWhole(f.Base()), filter.CheckVersion(f.Result())); err != nil {
			return nil, err
		}
		editor, err := s.ws.EditorOf(f.Path)
		data, failure := s.contents(f.Before, f.After)
		if err = cmp.Or(err, failure); err != nil {
			return nil, err
		}
		result, left, err := editor.Reapply(data[0], data[1])
		if err != nil {
			return nil, stop.Errorf(stop.CodeInvalid, "%s cannot be reapplied: %w", f.Path, err)
		} else if store.Sum(result) == f.After {
			continue
		} else if r.Files[i].After, err = s.putBytes(result); err != nil {
			return nil, err
		}
		changed, r.Saved[f.Path] = append(changed, f.Path), f.After
		for _, l := range left[:min(most, len(left))] {
			r.LeftOut = append(r.LeftOut, stored.LeftOut{Path: f.Path, Locator: l.Locator, Why: parsers.Prefix(l.Why, 500)})
		}
		if len(left) > most {
			r.LeftOut = append(r.LeftOut, stored.LeftOut{Path: f.Path, Why: fmt.Sprintf("%d more changes cannot be carried over", len(left)-most)})
		}
	}
	if r.Files = slices.DeleteFunc(r.Files, func(f stored.FileChange) bool { return f.Base() == f.Result() }); len(r.Files) == 0 {
		why := "the files differ from their originals only by traces of saving"
		if len(r.LeftOut) > 0 {
			why = "in " + r.LeftOut[0].Path + ", " + r.LeftOut[0].Why
		}
		return nil, stop.Errorf(stop.CodeNoChange, "reapplied, the edit would change nothing: %s", why)
	}
	return changed, nil
}
