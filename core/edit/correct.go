package edit

import (
	"cmp"
	"slices"
	"strings"

	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/ops"
)

// AmendWith does a reviewer's own sets and operations to an edit's files, as the edit has them.
func (s *Service) AmendWith(id string, rev int, spec Spec) (*item.Item, error) {
	list, err := spec.operations()
	switch {
	case err != nil:
		return nil, err
	case len(spec.Put)+len(spec.Delete)+len(spec.Move)+len(spec.Cite) > 0 || spec.Revises != "" || spec.Reapply:
		return nil, stop.Errorf(stop.CodeInvalid, `an amendment's spec has only "set", "ops" and "tracked". For a file's whole content: docket amend ID PATH FILE`)
	case len(list) == 0:
		return nil, stop.Errorf(stop.CodeNoChange, `the amendment changes nothing: give a "set" or "ops"`)
	}
	return s.rework(id, rev, "amend", func(snap *snapshot.Snapshot, e stored.Edit) ([]stored.FileChange, string, error) {
		files, batches := slices.Clone(e.Revision.Files), make([]batch, len(e.Revision.Files))
		var names []string
		for _, op := range list {
			i, err := amended(snap, e, op)
			if err != nil {
				return nil, "", numbered(op, err)
			}
			batches[i].list = append(batches[i].list, op)
			if name := place.Name(files[i].Path, op.At); !slices.Contains(names, name) && len(names) < 20 {
				names = append(names, name)
			}
		}
		for i, b := range batches {
			if b.start = files[i].Result(); b.list == nil {
				continue
			}
			data, err := operate(snap.Filter, &b, nil, spec.Tracked)
			if err == nil {
				data, err = s.scrubbed(stored.FileChange{Path: files[i].Path, Before: files[i].Before}, data)
			}
			if err == nil {
				files[i].After, err = s.putBytes(data)
			}
			if err != nil {
				return nil, "", err
			}
		}
		if slices.Equal(files, e.Revision.Files) {
			return nil, "", stop.Errorf(stop.CodeNoChange, "that is what %s already has", e.ID)
		}
		return files, "amended " + phrase.Preview(strings.Join(names, ", ")), nil
	})
}

// amended returns the index of the edit's file that an operation changes.
func amended(snap *snapshot.Snapshot, e stored.Edit, op ops.Op) (int, error) {
	path, err := snap.Filter.ResolvePath(op.Path, true)
	i := slices.IndexFunc(e.Revision.Files, func(f stored.FileChange) bool { return f.Path == path && f.After != "" })
	switch {
	case err != nil:
		return 0, err
	case i < 0:
		return 0, stop.Errorf(stop.CodeNotFound, "%s does not write %s. `docket diff %[1]s --stat` lists its files", e.ID, path)
	case op.Kind == ops.Create:
		return 0, stop.Errorf(stop.CodeInvalid, "an amendment changes the files that %s has, and makes none", e.ID)
	case !strings.HasPrefix(string(e.Revision.Files[i].After), strings.ToLower(op.Base)):
		return 0, stop.Errorf(stop.CodeUnknownHash, "an amendment is made to %s as revision %d has it, which is %s: leave the hash out", path, e.Rev, e.Revision.Files[i].After.Short())
	}
	return i, nil
}

// A Correction is one cell, paragraph or shape of an edit, for a person to type over.
type Correction struct {
	parsers.Entry
	target Target
}

// CorrectionAt returns what an edit would write at a place.
func (s *Service) CorrectionAt(f stored.FileChange, locator string) (Correction, error) {
	file, err := s.ws.Parse(f.Result())
	if err != nil || file == nil {
		return Correction{}, cmp.Or(err, stop.Errorf(stop.CodeInvalid, "%s is removed by this edit, so there is nothing to amend", f.Path))
	} else if !slices.Contains(parsers.EditorOf(f.Path, parsers.Options{}).Does(), string(ops.Write)) {
		return Correction{}, stop.Errorf(stop.CodeInvalid, "%s cannot be amended here. Comment on it and send it back, or leave it out", f.Path)
	}
	entry, err := file.EntryAt(locator)
	return Correction{entry, Target{f.Path, string(f.After)}}, err
}

// Correct amends an edit with what a person typed over a Correction.
func (s *Service) Correct(id string, rev int, c Correction, typed string) (*item.Item, error) {
	return s.AmendWith(id, rev, Spec{Set: []Set{{Target: c.target, Locator: c.Locator, Value: c.Value(typed)}}})
}
