package copies

import (
	"cmp"
	"fmt"
	"slices"

	"docket/core/access"
	"docket/core/folder"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/store"
)

// startingEdit loads the edit that a new copy is to hold.
func (s *Service) startingEdit(tx *store.Tx, r Request) (stored.Edit, error) {
	e, err := stored.GetEdit(tx, r.From, 0)
	switch {
	case err != nil:
		return e, err
	case r.Revises && e.Agent != s.ws.Actor.Name:
		return e, item.NotYours(e.Item, "revise")
	case r.Revises && !e.Status.Open(), e.Status == stored.Approved:
		return e, item.AlreadyDecided(e.Item)
	}
	return e, nil
}

// apply makes an edit's changes in a new copy. Its files keep the bases that the edit gave them,
// so one that has since moved in the workspace still conflicts.
func (s *Service) apply(f *filled, e stored.Edit) error {
	filter, err := access.For(s.ws)
	if err != nil {
		return err
	}
	writes, now := stored.WritesOf(e.Revision.Files), hashesOf(f.manifest)
	// Removals go first, since a folder may take a file's name.
	slices.SortStableFunc(writes, func(a, b folder.Write) int { return cmp.Compare(len(a.After), len(b.After)) })
	var bases []tree.File
	for _, write := range writes {
		kinds, err := filter.Withheld(stored.Version{Path: write.Path, Hash: write.Before}, stored.Version{Path: write.Path, Hash: write.After})
		if err != nil {
			return err
		} else if len(kinds) > 0 || slices.Contains(f.shown.Withheld, write.Path) {
			return cannotHold(e.ID, "is kept from agents, whole or in part")
		}
		if now[write.Path].Hash != write.Before {
			base := tree.File{Path: write.Path, Hash: write.Before}
			base.Size, base.MIME, _ = s.ws.Describe(stored.Version{Path: write.Path, Hash: write.Before}) // Only the hash is relied on.
			bases, f.shown.Behind = append(bases, base), append(f.shown.Behind, write.Path)
		}
		if write.After == "" && now[write.Path].Hash == "" {
			continue
		}
		if err := s.replaceIn(f.workingCopy, write.Path, write.After, s.ws.Folder.Mode(cmp.Or(write.Like, write.Path))); err != nil {
			return fmt.Errorf("copy %s: %w", write.Path, err)
		}
	}
	f.manifest, f.Edit, f.shown.Edit = f.manifest.With(bases), e.ID, e.ID
	f.bases = hashesOf(f.manifest)
	if err := s.scanCopy(&f.workingCopy); err != nil {
		return err
	}
	if slices.ContainsFunc(writes, func(w folder.Write) bool { return f.bases[w.Path].Hash != w.Before || f.files[w.Path].Hash != w.After }) {
		return cannotHold(e.ID, "is ignored")
	}
	return nil
}

// cannotHold refuses a copy that would lack part of an edit, since staging from it would drop that part.
func cannotHold(id, why string) error {
	stopped := stop.Refuse(fmt.Sprintf("no copy can hold all of %s, since one of its files %s", id, why),
		stop.NewOption("show", "see the edit", stop.Action{Do: stop.Show, ID: id}))
	stopped.Advice = stop.Advise(". Stage the whole revision, with %s", stop.Argument("revises"))
	return stopped
}
