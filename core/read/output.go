package read

import (
	"errors"
	"slices"

	"docket/core/access"
	"docket/core/config"
	"docket/core/folder"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// CheckOutput returns the workspace path of a destination for a native read or an export, or
// "" if it lies outside. Inside, it allows only a scratch file: one that is new or holds an
// earlier such output, that steers nothing, and that no waiting edit is to write.
func (s *Service) CheckOutput(destination string) (string, error) {
	if b := s.ws.Box; b != nil && b.Confined {
		return "", nil // It cannot write to the workspace.
	}
	if s.ws.Copy != nil {
		if _, err := folder.At(s.ws.Copy.Root).Resolve(s.ws.Copy.Root, destination); err == nil {
			return "", nil
		}
	}
	settings, err := s.ws.Config()
	if err != nil {
		return "", err
	}
	name, err := access.Under(s.ws, settings).ResolveNew(destination, false)
	if errors.Is(err, folder.ErrOutside) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	const advice = "Give it a new name, best outside the workspace"
	if s.ws.Configures(settings, name) {
		return "", stop.Errorf(stop.CodeBadPath, "%s would steer Docket itself, and only an approval writes such a file. %s", name, advice)
	}
	if config.StartsPrograms(name) {
		return "", stop.Errorf(stop.CodeBadPath, "%s would say which programs to run, and only an approval writes such a file. %s", name, advice)
	}
	var open []stored.Edit
	var written stored.Hash
	if err := s.ws.View(func(tx *store.Tx) (err error) {
		written, _ = stored.Outputs.Get(tx, name)
		open, err = stored.LoadEdits(tx, stored.LoadOpenItems(tx))
		return err
	}); err != nil {
		return "", err
	}
	for _, e := range open {
		if slices.ContainsFunc(stored.WritesOf(e.Revision.Files), func(w folder.Write) bool { return folder.SameName(w.Path, name) }) {
			return "", stop.Errorf(stop.CodeBadPath, "%s is a file of %s, and only an approval writes it. %s", name, e.ID, advice)
		}
	}
	hash, err := s.ws.Folder.Hash(name)
	if err == nil && hash != "" && hash != written {
		err = stop.Errorf(stop.CodeBadPath, "%s is one of the workspace's files, and only an approval writes those. %s", name, advice)
	}
	return name, err
}

// NoteOutput logs a file that came into the workspace with no review, and lets a later output replace it.
func (s *Service) NoteOutput(name string, hash stored.Hash) error {
	return s.ws.Update(func(tx *store.Tx) error {
		stored.Outputs.Put(tx, name, hash)
		if !s.ws.Actor.Reviewer {
			stored.Outputs.Put(tx, store.Key(name, s.ws.Actor.Name), hash)
		}
		s.ws.Record(tx, stored.Event{Kind: "output", Cites: []string{place.WholeCite(name, hash, "")}})
		return nil
	})
}
