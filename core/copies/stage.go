package copies

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/edit"
	"docket/core/folder"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/store"
)

// changes fills a spec with all that differs from the manifest. A file that went
// from one path and came at another is a move.
func (w workingCopy) changes(spec *edit.Spec) {
	var added []string
	gone := map[stored.Hash][]string{}
	put := func(path string) {
		spec.Put = append(spec.Put, edit.Put{Target: edit.Target{Path: path, Base: string(w.bases[path].Hash)}, Open: func() (io.ReadCloser, error) { return folder.At(w.root).Open(path) }})
	}
	// A move of the copy's edit stays one, whatever has since been done to the file.
	moved := map[string]bool{}
	for _, f := range w.edit.Revision.Files {
		if base, now := w.bases[f.From].Hash, w.files[f.Path].Hash; base != "" && now != "" && w.files[f.From].Hash == "" && w.bases[f.Path].Hash == "" {
			spec.Move = append(spec.Move, edit.Move{Target: edit.Target{Path: f.From, Base: string(base)}, To: f.Path})
			if moved[f.From], moved[f.Path] = true, true; now != base {
				put(f.Path)
			}
		}
	}
	for _, path := range pathsOf(w.bases, w.files) {
		switch base, now := w.bases[path].Hash, w.files[path].Hash; {
		case base == now || moved[path]:
		case base == "":
			added = append(added, path)
		case now == "":
			gone[base] = append(gone[base], path)
		default:
			put(path)
		}
	}
	for _, path := range added {
		if hash := w.files[path].Hash; len(gone[hash]) > 0 && w.files[path].Size > 0 {
			spec.Move, gone[hash] = append(spec.Move, edit.Move{Target: edit.Target{Path: gone[hash][0], Base: string(hash)}, To: path}), gone[hash][1:]
		} else {
			put(path)
		}
	}
	for hash, paths := range gone {
		for _, path := range paths {
			spec.Delete = append(spec.Delete, edit.Target{Path: path, Base: string(hash)})
		}
	}
}

// Stage stages all that changed in the copy that the caller is in. While
// the edit last staged from it is open, this revises that, and keeps its citations if the spec has none.
func (s *Service) Stage(spec edit.Spec) (*item.Item, error) {
	w, err := s.openCopy("")
	if err == nil {
		err = s.respell(w)
	}
	if err != nil {
		return nil, err
	}
	if w.changes(&spec); spec.Empty() {
		return nil, stop.Errorf(stop.CodeNoChange, "no file in the copy has changed, so there is nothing to stage")
	}
	if spec.Revises == "" && w.edit.Status.Open() && w.edit.Agent == s.ws.Actor.Name {
		spec.Revises = w.Edit
	}
	filter, err := access.For(s.ws)
	if err != nil {
		return nil, err
	}
	relied := slices.DeleteFunc(pathsOf(w.bases, nil), func(path string) bool { return w.bases[path].Hash == w.files[path].Hash })
	spec.Cite = slices.Clone(spec.Cite)
	for i, typed := range spec.Cite {
		p, err := filter.ParsePlace(typed)
		// The copy names the version of each file in it, so a citation need not.
		if base := string(w.bases[p.Path].Hash); err == nil && base != "" && strings.HasPrefix(base, p.Hash) {
			spec.Cite[i], relied = place.Place{Path: p.Path, Hash: base, Locator: p.Locator}.String(), append(relied, p.Path)
		}
	}
	if len(spec.Cite) == 0 && strings.EqualFold(spec.Revises, w.Edit) {
		for _, c := range w.edit.Revision.Citations {
			spec.Cite = append(spec.Cite, place.WholeCite(c.Path, c.Hash, c.Locator))
		}
	}
	for _, path := range relied {
		if err := s.keepBase(w, path); err != nil {
			return nil, fmt.Errorf("keep a copy of %s: %w", path, err)
		}
	}
	return s.edits.Stage(spec, func(tx *store.Tx, id string) error {
		if w.Edit == id {
			return nil
		}
		manifest, err := tree.Load(tx, string(w.Manifest))
		if err != nil {
			return err
		}
		var advanced []tree.File
		for _, write := range stored.WritesOf(w.edit.Revision.Files) {
			file := w.bases[write.Path]
			file.Path = write.Path
			advanced = append(advanced, file)
		}
		manifest = manifest.With(advanced)
		manifest.Save(tx)
		w.Edit, w.Manifest = id, manifest.ID()
		stored.Copies.Put(tx, w.ID, w.Copy)
		return nil
	})
}

// StageRest is Stage at the end of a run in a copy. If the command has staged its
// work itself, that edit stands, with the summary and citations that it gave, and
// with whatever a reviewer has since changed in it. So does the edit that the copy
// was made from, if it is given neither changes nor citations.
func (s *Service) StageRest(spec edit.Spec) (*item.Item, error) {
	w, err := s.openCopy("")
	if err != nil {
		return nil, err
	}
	staged := maps.Clone(w.bases)
	for path, hash := range w.given {
		staged[path] = tree.File{Hash: hash}
	}
	latest := maps.Clone(w.bases)
	for _, write := range stored.WritesOf(w.edit.Revision.Files) {
		latest[write.Path] = tree.File{Hash: write.After}
	}
	holds := func(files map[string]tree.File) bool {
		return !slices.ContainsFunc(pathsOf(files, w.files), func(path string) bool { return files[path].Hash != w.files[path].Hash })
	}
	if recites := spec.Revises != "" && len(spec.Cite) > 0; w.Edit != "" && !recites && (holds(staged) || holds(latest)) {
		return s.edits.Answer(w.Edit, true)
	}
	return s.Stage(spec)
}
