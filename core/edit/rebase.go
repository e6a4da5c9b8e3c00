package edit

import (
	"cmp"
	"errors"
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
	"docket/parsers/ops"
)

// A Clash is a change of an edit that a rebase could not carry over.
type Clash struct {
	Path string `json:"path"`
	// Edit is whose change it is, where several are combined. Theirs is then the file with the edits before it.
	Edit string `json:"edit,omitempty"`
	doc.Clash
}

// Clashes is the answer in the Stop of a rebase that made no revision.
type Clashes struct {
	ID      string  `json:"id"`
	Clashes []Clash `json:"clashes"`
	// Omitted counts those that are not listed.
	Omitted int `json:"omitted,omitempty"`
}

// Rebase merges an edit onto the files as they are now. It carries over all of the
// edit or none: with any clash it makes no revision.
func (s *Service) Rebase(id string, rev int) (*item.Item, error) {
	return s.rework(id, rev, "rebase", func(snap *snapshot.Snapshot, e stored.Edit) ([]stored.FileChange, string, error) {
		files, found := slices.Clone(e.Revision.Files), Clashes{ID: e.ID}
		var moved []string
		for i, f := range files {
			if !slices.ContainsFunc(stored.WritesOf(files[i:i+1]), snap.Conflicts(e.ID)) {
				continue
			}
			var clashes []doc.Clash
			var err error
			if files[i], clashes, err = s.ontoNow(snap, f); err != nil {
				return nil, "", fmt.Errorf("merge %s: %w", f.Path, err)
			}
			for _, clash := range clashes {
				found.add(Clash{Path: f.Path, Clash: clash})
			}
			moved = append(moved, f.Path)
		}
		if len(moved) == 0 {
			return nil, "", stop.Errorf(stop.CodeNoChange, "%s needs no rebase: the files that it changes are as it found them", e.ID)
		}
		if len(found.Clashes) > 0 {
			return nil, "", found.stop()
		}
		return files, "merged it with the changes since made to " + phrase.Preview(strings.Join(moved, ", ")), nil
	})
}

func (c *Clashes) add(clash Clash) {
	const most, longest = 200, 2000
	if len(c.Clashes) == most {
		c.Omitted++
		return
	}
	clash.Base, clash.Ours, clash.Theirs = parsers.Prefix(clash.Base, longest), parsers.Prefix(clash.Ours, longest), parsers.Prefix(clash.Theirs, longest)
	c.Clashes = append(c.Clashes, clash)
}

func (c *Clashes) stop() *stop.Stop {
	first := c.Clashes[0]
	stopped := stop.Refuse(fmt.Sprintf("%s cannot be merged in %s, so it is as it was", c.ID, phrase.Plural(len(c.Clashes)+c.Omitted, "place")),
		stop.NewOption("send-back", "ask the agent to start again from the current files", stop.Action{Do: stop.SendBack, ID: c.ID, Note: "Please redo this on the current " + first.Path}),
		stop.NewOption("reject", "turn the edit down", stop.Action{Do: stop.Reject, ID: c.ID}))
	stopped.Answer = c
	return stopped
}

// ontoNow returns a change with the current file as its base, or why it cannot have.
func (s *Service) ontoNow(snap *snapshot.Snapshot, f stored.FileChange) (stored.FileChange, []doc.Clash, error) {
	whole := func(why string) (stored.FileChange, []doc.Clash, error) { return f, []doc.Clash{{Why: why}}, nil }
	from := f.Base().Path
	now := snap.CurrentHash(from)
	switch {
	case cmp.Or(snap.ReadErrors[from], snap.ReadErrors[f.Path]) != nil:
		return whole("The file cannot be read: " + cmp.Or(snap.ReadErrors[from], snap.ReadErrors[f.Path]).Error() + ".")
	case f.From != "" && snap.CurrentHash(f.Path) != "":
		return whole("The edit moves " + f.From + " here, and a file of this name has since been made.")
	case f.From == "" && now == f.After:
		return stored.FileChange{}, nil, nil
	case now == "":
		return whole("The file has since been removed or renamed.")
	case f.Before == "":
		return whole("The edit makes this file, and another of its name has since been made.")
	case f.After == "":
		return whole("The edit removes this file, and it has since been changed.")
	}
	now, err := s.ws.Keep(from)
	if err != nil {
		return f, nil, err
	}
	return s.merged(f, now)
}

// merged carries a change onto another version of its base.
func (s *Service) merged(f stored.FileChange, onto stored.Hash) (stored.FileChange, []doc.Clash, error) {
	next := stored.FileChange{Path: f.Path, From: f.From, Before: onto, After: onto}
	if f.After == f.Before {
		return next, nil, nil
	}
	editor, err := s.ws.EditorOf(f.Path)
	if err != nil {
		return f, nil, err
	}
	if _, kept := s.ws.Store.BlobSize(f.Before); !kept {
		return f, []doc.Clash{{Why: "Docket has no copy of the version that the edit was made on."}}, nil
	}
	data, err := s.contents(f.Before, f.After, onto)
	if err != nil {
		return f, nil, err
	}
	result, clashes, failure := editor.Merge(data[0], data[1], data[2])
	if errors.Is(failure, ops.ErrUnsupported) {
		clashes = []doc.Clash{{Why: "Both changed this file, and its kind cannot be merged."}}
	} else if failure != nil {
		clashes = []doc.Clash{{Why: "Both changed this file, and it cannot be merged: " + failure.Error() + "."}}
	}
	if len(clashes) > 0 {
		return f, clashes, nil
	}
	next.After, err = s.putBytes(result)
	return next, nil, err
}
