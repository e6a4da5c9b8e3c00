package edit

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/format/docx"
	"docket/parsers/shape/text"
	"docket/store"
)

// rework makes an edit's next revision from other files. It writes none of the
// workspace's: the revision is checked and shown like any other. rev is the one
// that the reviewer saw, or 0 for any.
func (s *Service) rework(id string, rev int, kind string, change func(*snapshot.Snapshot, stored.Edit) (files []stored.FileChange, what string, err error)) (*item.Item, error) {
	return s.reworkRevision(id, rev, kind, func(snap *snapshot.Snapshot, e stored.Edit) (next stored.Revision, what string, err error) {
		next = e.Revision
		next.Files, what, err = change(snap, e)
		return next, what, err
	})
}

// nextRevision takes from a revision what one that is made from it keeps.
func (s *Service) nextRevision(r stored.Revision) stored.Revision {
	return stored.Revision{Summary: r.Summary, By: s.ws.Actor.Name, Files: r.Files, Citations: r.Citations, Uncited: r.Uncited, LeftOut: r.LeftOut}
}

func (s *Service) reworkRevision(id string, rev int, kind string, change func(*snapshot.Snapshot, stored.Edit) (next stored.Revision, what string, err error)) (*item.Item, error) {
	var e stored.Edit
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) (err error) {
		e, err = s.reworkable(tx, id, rev)
		return err
	})
	if err != nil {
		return nil, s.withEdit(err, id)
	}
	if err := snap.LoadClaims(snapshot.Targets(e)...); err != nil {
		return nil, err
	}
	next, what, err := change(snap, e)
	if err != nil {
		return nil, err
	}
	if next.Files = slices.DeleteFunc(next.Files, func(f stored.FileChange) bool { return f.Base() == f.Result() }); len(next.Files) == 0 {
		return nil, s.withEdit(stop.Refuse("nothing would be left of "+e.ID+", so it is as it was", stop.NewOption("reject", "turn the whole edit down", stop.Action{Do: stop.Reject, ID: e.ID})), id)
	}
	p := &prepared{Revision: s.nextRevision(next)}
	if err := s.examine(p, snap.Config); err != nil {
		return nil, err
	}
	err = s.ws.Update(func(tx *store.Tx) error {
		now, err := s.reworkable(tx, e.ID, e.Rev)
		if err = cmp.Or(err, s.stillKept(p.Revision)); err != nil {
			return err
		}
		now.Reworks = append(now.Reworks, stored.Rework{Rev: e.Rev + 1, By: s.ws.Actor.Name, Kind: kind, What: what})
		s.addRevision(tx, &now.Item, p, stored.Event{Kind: kind, Text: what})
		news := fmt.Sprintf("%s has a revision %d, in which %s %s. To see it: docket diff %[1]s --since %[5]d", e.ID, now.Rev, s.ws.Actor.Name, what, e.Rev)
		if e.Combines == nil {
			s.ws.Notify(tx, e.Agent, "", stored.Notice{Kind: stored.NoticeVerdict, From: s.ws.Actor.Name, Item: e.ID, Text: news})
		}
		for _, part := range workspace.Parts(tx, now.Item) {
			part.Status = stored.Pending
			s.ws.PutItem(tx, &part)
			s.ws.Notify(tx, part.Agent, "", stored.Notice{Kind: stored.NoticeVerdict, From: s.ws.Actor.Name, Item: part.ID, Text: part.ID + " is part of " + e.ID + ". " + news})
		}
		return nil
	})
	if err != nil {
		return nil, s.withEdit(err, id)
	}
	it, err := s.showEdit(id)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInterrupted, "the new revision of %s is stored, but cannot be shown: %w", id, err)
	}
	return it, nil
}

func (s *Service) reworkable(tx *store.Tx, id string, rev int) (stored.Edit, error) {
	if it, err := stored.GetItem(tx, id); err == nil && !s.ws.Actor.Reviewer {
		return stored.Edit{}, stop.Refuse(fmt.Sprintf("only a person at a terminal rebases, trims or amends an edit. An agent stages its own again, with --revises %s", it.ID), item.ShowOption(it.ID))
	}
	// What can be rejected can be reworked: it is open, and as the reviewer saw it.
	it, err := s.ws.Decidable(tx, id, rev, stored.Rejected)
	if err != nil {
		return stored.Edit{}, err
	}
	return stored.LoadEdit(tx, it, 0)
}

func (s *Service) putBytes(data []byte) (stored.Hash, error) {
	hash, _, err := s.ws.Store.PutBlob(bytes.NewReader(data))
	return hash, err
}

// contents returns the bytes of versions, with none for an empty hash.
func (s *Service) contents(hashes ...stored.Hash) ([][]byte, error) {
	all := make([][]byte, len(hashes))
	for i, hash := range hashes {
		var err error
		if hash != "" {
			all[i], err = s.ws.Store.ReadBlob(hash)
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// placeIn reads a typed place in one of an edit's files, and returns that file's index.
func placeIn(filter access.Filter, e stored.Edit, typed string) (int, string, error) {
	find := func(name string) int {
		return slices.IndexFunc(e.Revision.Files, func(f stored.FileChange) bool { return f.Path == name || f.From == name })
	}
	p, err := filter.ParsePlaceWith(typed, func(path string, hashed bool) bool {
		name, err := filter.ResolvePath(path, hashed)
		return err == nil && find(name) >= 0
	})
	if err != nil {
		return 0, "", err
	}
	i := find(p.Path)
	if i < 0 {
		return 0, "", stop.Errorf(stop.CodeNotFound, "%s does not change %s. `docket diff %[1]s --stat` lists its files", e.ID, p.Path)
	}
	if f := e.Revision.Files[i]; !strings.HasPrefix(string(f.After), p.Hash) && !strings.HasPrefix(string(f.Before), p.Hash) {
		return 0, "", stop.Errorf(stop.CodeUnknownHash, "%s is not a version of %s in revision %d of %s", p.Hash, p.Path, e.Rev, e.ID)
	}
	// The number of a line or a paragraph may stand for a removed one and a new one, and a hash says which is meant.
	if f := e.Revision.Files[i]; p.Hash != "" && p.Locator != "" && slices.Contains([]string{text.Version, docx.Version}, parsers.ParserOf(f.Path)) {
		return i, map[bool]string{true: "new:", false: "old:"}[strings.HasPrefix(string(f.After), p.Hash)] + p.Locator, nil
	}
	return i, p.Locator, nil
}

// unsided takes out the word with which placeIn marks a side.
func unsided(locator string) string {
	return strings.NewReplacer("new:L", "L", "old:L", "L", "new:para:", "para:", "old:para:", "para:").Replace(locator)
}

// Trim leaves files, or the changes at some places, out of an edit.
func (s *Service) Trim(id string, rev int, places []string) (*item.Item, error) {
	if len(places) == 0 {
		return nil, stop.Errorf(stop.CodeUsage, "say what to leave out, with --drop PLACE")
	}
	return s.rework(id, rev, "trim", func(snap *snapshot.Snapshot, e stored.Edit) ([]stored.FileChange, string, error) {
		files, dropped := slices.Clone(e.Revision.Files), make([][]string, len(e.Revision.Files))
		var names []string
		for _, typed := range places {
			i, locator, err := placeIn(snap.Filter, e, typed)
			if err != nil {
				return nil, "", err
			}
			dropped[i], names = append(dropped[i], locator), append(names, place.Name(files[i].Path, unsided(locator)))
		}
		for i, locators := range dropped {
			var err error
			if slices.Contains(locators, "") {
				files[i] = stored.FileChange{}
			} else if len(locators) > 0 {
				files[i].After, err = s.trimmed(e, files[i], locators)
			}
			if err != nil {
				return nil, "", err
			}
		}
		return files, "left out " + phrase.Preview(strings.Join(names, ", ")), nil
	})
}

func (s *Service) trimmed(e stored.Edit, f stored.FileChange, locators []string) (stored.Hash, error) {
	data, err := s.contents(f.Before, f.After)
	if err != nil {
		return "", err
	}
	editor, err := s.ws.EditorOf(f.Path)
	if err != nil {
		return "", err
	}
	var result []byte
	if f.After == "" || f.Before == "" {
		err = fmt.Errorf("the file is %s as a whole", f.Status())
	} else {
		result, err = editor.Trim(data[0], data[1], locators)
	}
	if stop.CodeOf(err) == stop.CodeBadPlace {
		return "", fmt.Errorf("%s: %w", f.Path, err)
	} else if err != nil {
		return "", stop.Refuse(fmt.Sprintf("%s cannot be left out: %v", place.Name(f.Path, unsided(strings.Join(locators, ", "))), err),
			stop.NewOption("drop-file", "leave out the whole file", stop.Action{Do: stop.Trim, ID: e.ID, Rev: e.Rev, Place: place.Cite(f.Path, cmp.Or(f.After, f.Before), "")}),
			stop.NewOption("send-back", "ask the agent to leave it out", stop.Action{Do: stop.SendBack, ID: e.ID, Note: "Please leave out " + place.Place{Path: f.Path, Locator: unsided(locators[0])}.String()}))
	}
	return s.putBytes(result)
}

// Amend gives one of an edit's files the reviewer's own content.
func (s *Service) Amend(id string, rev int, typed string, content []byte) (*item.Item, error) {
	return s.rework(id, rev, "amend", func(snap *snapshot.Snapshot, e stored.Edit) ([]stored.FileChange, string, error) {
		i, locator, err := placeIn(snap.Filter, e, typed)
		files := slices.Clone(e.Revision.Files)
		switch {
		case err != nil:
			return nil, "", err
		case locator != "":
			return nil, "", stop.Errorf(stop.CodeUsage, "an amendment gives a whole file: leave out #%s", locator)
		}
		if content, err = inEncodingOf(s.ws, files[i].Result(), content); err != nil {
			return nil, "", err
		} else if files[i].After == store.Sum(content) {
			return nil, "", stop.Errorf(stop.CodeNoChange, "that is what %s already has for %s", e.ID, files[i].Path)
		}
		if content, err = s.scrubbed(files[i], content); err != nil {
			return nil, "", err
		}
		files[i].After, err = s.putBytes(content)
		return files, "amended " + files[i].Path, err
	})
}

// scrubbed takes out of an amendment the unseen copies of text that it clears from the edit or its base.
func (s *Service) scrubbed(f stored.FileChange, content []byte) ([]byte, error) {
	editor, err := s.ws.EditorOf(f.Path)
	if err != nil || editor.Scrub == nil {
		return content, err
	}
	for _, hash := range []stored.Hash{f.After, f.Before} {
		if hash == "" {
			continue
		} else if _, kept := s.ws.Store.BlobSize(hash); !kept {
			continue
		}
		earlier, err := s.ws.Store.ReadBlob(hash)
		if err != nil {
			return nil, err
		}
		// A version that cannot be read is reviewed as opaque bytes, and its diff says so.
		if clean, failure := editor.Scrub(earlier, content); failure == nil {
			content = clean
		}
	}
	return content, nil
}
