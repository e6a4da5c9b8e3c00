package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/store"
)

// A Seen names an edit at the revision that the reviewer saw, or at 0 for any.
type Seen struct {
	ID  string
	Rev int
}

// Combine makes one edit of several, on the files as they are now. Its verdict will be theirs. If they do
// not merge, nothing is stored. With no summary it has all of theirs.
func (s *Service) Combine(seen []Seen, summary string) (*item.Item, error) {
	var parts []stored.Edit
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) (err error) {
		parts, err = s.combinable(tx, seen)
		return err
	})
	if err = cmp.Or(err, stop.CheckText("the summary", summary)); err != nil {
		return nil, err
	}
	if err := snap.LoadClaims(snapshot.Targets(parts...)...); err != nil {
		return nil, err
	}
	files, err := s.mergeAll(snap, inOrderOfBuilding(parts))
	if err != nil {
		return nil, err
	}
	p := &prepared{Revision: combinedRevision(parts, files)}
	p.Summary, p.By = cmp.Or(strings.TrimSpace(summary), p.Summary), s.ws.Actor.Name
	if err := s.examine(p, snap.Config); err != nil {
		return nil, err
	}
	var combined stored.Item
	err = s.ws.Update(func(tx *store.Tx) error {
		again := make([]Seen, len(parts))
		for i, e := range parts {
			again[i] = Seen{e.ID, e.Rev}
		}
		parts, err := s.combinable(tx, again)
		if err = cmp.Or(err, s.stillKept(p.Revision)); err != nil {
			return err
		}
		combined = s.ws.NewItem(tx, stored.KindEdit, "e")
		var names []string
		for _, e := range parts {
			e.CombinedInto, combined.Combines, names = combined.ID, append(combined.Combines, e.ID), append(names, e.ID+" by "+e.Agent)
			s.ws.PutItem(tx, &e.Item)
		}
		if !slices.ContainsFunc(parts, func(e stored.Edit) bool { return e.Task != parts[0].Task }) {
			combined.Task = parts[0].Task
		}
		what := "combined " + prose.Series(names, 5)
		combined.Reworks = []stored.Rework{{Rev: 1, By: s.ws.Actor.Name, Kind: "combine", What: what}}
		s.addRevision(tx, &combined, p, stored.Event{Kind: "combine", Text: what})
		return nil
	})
	if err != nil {
		return nil, err
	}
	it, err := s.showEdit(combined.ID)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInterrupted, "the combined edit was stored as %s, but cannot be shown: %w", combined.ID, err)
	}
	return it, nil
}

// Separate takes a combined edit apart, if it still waits. rev is the one that the reviewer saw, or 0 for any.
func (s *Service) Separate(id string, rev int) (*item.Item, error) {
	if err := s.ws.Update(func(tx *store.Tx) error {
		it, err := s.ws.Decidable(tx, id, rev, stored.Withdrawn)
		if err == nil && it.Combines == nil {
			err = stop.Errorf(stop.CodeInvalid, "%s is not a combined edit", it.ID)
		} else if err == nil {
			s.ws.Separate(tx, &it, "it was taken apart")
		}
		return err
	}); err != nil {
		return nil, s.withEdit(err, id)
	}
	return s.showEdit(id)
}

// combinable loads edits that wait, each by itself, in their order of arrival.
func (s *Service) combinable(tx *store.Tx, seen []Seen) (parts []stored.Edit, err error) {
	for _, one := range seen {
		if it, err := stored.GetItem(tx, one.ID); err == nil && !s.ws.Actor.Reviewer {
			return nil, stop.Refuse("only a person at a terminal combines edits. An agent stages all of its changes as one", item.ShowOption(it.ID))
		}
		it, err := s.ws.Decidable(tx, one.ID, one.Rev, stored.SentBack)
		if err != nil {
			return nil, err
		}
		e, err := stored.LoadEdit(tx, it, 0)
		switch whole := it.CombinedInto; {
		case err != nil:
			return nil, err
		case it.Combines != nil || whole != "":
			whole = cmp.Or(whole, it.ID)
			return nil, stop.Refuse(fmt.Sprintf("%s has been combined already. To combine it with others, first take %s apart", it.ID, whole),
				stop.NewOption("undo", "put its edits back in the queue, each by itself", stop.Action{Do: stop.Undo, ID: whole}))
		case !slices.ContainsFunc(parts, func(other stored.Edit) bool { return other.ID == e.ID }):
			parts = append(parts, e)
		}
	}
	if len(parts) < 2 {
		return nil, stop.Errorf(stop.CodeUsage, "name at least two edits to combine")
	}
	slices.SortFunc(parts, func(a, b stored.Edit) int { return a.Order - b.Order })
	return parts, nil
}

func makes(e stored.Edit, v stored.Version) bool {
	return v.Hash != "" && slices.ContainsFunc(e.Revision.Files, func(f stored.FileChange) bool { return f.Result() == v && f.Base() != v })
}

// inOrderOfBuilding puts each edit after those whose results it starts from.
func inOrderOfBuilding(parts []stored.Edit) (ordered []stored.Edit) {
	for left := slices.Clone(parts); len(left) > 0; {
		next := max(0, slices.IndexFunc(left, func(e stored.Edit) bool {
			return !slices.ContainsFunc(e.Revision.Files, func(f stored.FileChange) bool {
				return slices.ContainsFunc(left, func(other stored.Edit) bool { return makes(other, f.Base()) })
			})
		}))
		ordered = append(ordered, left[next])
		left = slices.Delete(left, next, next+1)
	}
	return ordered
}

// combinedRevision has the evidence of all the parts, but for what one cites of another's result.
func combinedRevision(parts []stored.Edit, files []stored.FileChange) stored.Revision {
	r := stored.Revision{Files: files}
	var summaries []string
	for _, e := range parts {
		if summary := phrase.Preview(e.Revision.Summary); !slices.Contains(summaries, summary) {
			summaries = append(summaries, summary)
		}
		for _, c := range e.Revision.Citations {
			own := slices.ContainsFunc(parts, func(other stored.Edit) bool { return makes(other, stored.Version{Path: c.Path, Hash: c.Hash}) })
			if !own && !slices.ContainsFunc(r.Citations, c.SamePlace) {
				r.Citations = append(r.Citations, c)
			}
		}
		r.LeftOut = append(r.LeftOut, e.Revision.LeftOut...)
	}
	r.Summary = parsers.Prefix(strings.Join(summaries, "; "), 2000)
	return r
}

// mergeAll carries each edit onto the result of those before it.
func (s *Service) mergeAll(snap *snapshot.Snapshot, parts []stored.Edit) (files []stored.FileChange, err error) {
	var found Clashes
	var merged, clashing []string
	for _, e := range parts {
		next, count := slices.Clone(files), len(found.Clashes)+found.Omitted
		for _, f := range e.Revision.Files {
			var clashes []doc.Clash
			if next, clashes, err = s.mergeInto(snap, next, e.ID, f); err != nil {
				return nil, fmt.Errorf("merge %s of %s: %w", f.Path, e.ID, err)
			}
			for _, clash := range clashes {
				found.add(Clash{Path: f.Path, Edit: e.ID, Clash: clash})
			}
		}
		if len(found.Clashes)+found.Omitted > count {
			clashing = append(clashing, e.ID)
		} else {
			files, merged = next, append(merged, e.ID)
		}
	}
	if clashing != nil {
		found.ID = clashing[0]
		stopped := stop.Refuse(fmt.Sprintf("nothing was combined: %s cannot be merged with the rest in %s", prose.Series(clashing, 5), phrase.Plural(len(found.Clashes)+found.Omitted, "place")), item.ShowOption(found.ID))
		if stopped.Answer = &found; len(merged) > 1 {
			stopped.Options = slices.Insert(stopped.Options, 0, stop.NewOption("combine-rest", "combine only those that merge", stop.Action{Do: stop.Combine, IDs: merged}))
		}
		return nil, stopped
	}
	if files = slices.DeleteFunc(files, func(f stored.FileChange) bool { return f.Base() == f.Result() }); len(files) == 0 {
		return nil, stop.Errorf(stop.CodeNoChange, "together these edits change nothing")
	}
	slices.SortFunc(files, func(a, b stored.FileChange) int { return strings.Compare(a.Path, b.Path) })
	return files, checkDistinct(files)
}

// mergeInto adds one edit's change of a file to the changes so far.
func (s *Service) mergeInto(snap *snapshot.Snapshot, files []stored.FileChange, id string, f stored.FileChange) (_ []stored.FileChange, clashes []doc.Clash, err error) {
	from := f.Base().Path
	i := slices.IndexFunc(files, func(g stored.FileChange) bool { return g.Path == from || g.From == from || g.Path == f.Path })
	if i < 0 {
		if slices.ContainsFunc(stored.WritesOf([]stored.FileChange{f}), snap.Conflicts(id)) {
			f, clashes, err = s.ontoNow(snap, f)
		}
		return append(files, f), clashes, err
	}
	switch g := files[i]; {
	case g == f:
		return files, nil, nil
	case g.Result() == f.Base():
	case g.Path != from && (f.From != "" && g.Path != f.Path || g.From != from):
		return files, []doc.Clash{{Why: "The edits move this file to different places, or put different files here."}}, nil
	case f.Before == "":
		return files, []doc.Clash{{Why: "Two edits make this file, with different content."}}, nil
	case f.After == "" || g.After == "":
		return files, []doc.Clash{{Why: "One edit removes this file, and another changes it."}}, nil
	default:
		if f, clashes, err = s.merged(f, g.After); err != nil || clashes != nil {
			return files, clashes, err
		}
	}
	g := &files[i]
	if g.After = f.After; f.From != "" && g.Path != f.Path {
		if g.Before != "" {
			g.From = g.Base().Path
		}
		g.Path = f.Path
	}
	if g.From != "" && (g.After == "" || g.From == g.Path) {
		g.Path, g.From = g.From, ""
	}
	return files, nil, nil
}
