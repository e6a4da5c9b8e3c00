package core

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"docket/core/access"
	"docket/core/edit"
	"docket/core/folder"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"
)

// A workingCopy is a copy, as it stands on disk and against its manifest.
type workingCopy struct {
	stored.Copy
	root string
	// bases are the versions that its files started from, and files those they are at.
	bases, files map[string]tree.File
	// edit is what was last staged from it, if anything.
	edit stored.Edit
	// given is what the copy last gave for that edit, by path, whatever a reviewer has since made of it.
	given map[string]stored.Hash
}

var errCopyGone = errors.New("its folder has gone")

func hashesOf(state *tree.State) map[string]tree.File {
	files := make(map[string]tree.File, state.Len())
	for file := range state.Files() {
		files[file.Path] = file
	}
	return files
}

func pathsOf(a, b map[string]tree.File) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(paths)
	return slices.Compact(paths)
}

// openCopy looks at a copy's files. An id of "" is the copy that the desk was opened in.
func (s *CopyService) openCopy(id string) (w workingCopy, err error) {
	if id == "" && s.ws.Copy == nil {
		return w, stop.Errorf(stop.CodeUsage, "name a copy by its id, or run this inside it. `docket copy list` shows them")
	} else if id == "" {
		id, w.root = s.ws.Copy.ID, s.ws.Copy.Root
	}
	if err := s.ws.View(func(tx *store.Tx) error {
		var ok bool
		if w.Copy, ok = stored.Copies.Get(tx, strings.ToLower(id)); !ok {
			return stop.Errorf(stop.CodeNotFound, "there is no copy %q. `docket copy list` shows them", id)
		}
		manifest, err := tree.Load(tx, string(w.Manifest))
		if err != nil || manifest == nil {
			return cmp.Or(err, stop.Errorf(stop.CodeDamaged, "the store has lost the manifest of %s", w.ID))
		}
		if w.bases = hashesOf(manifest); w.Edit != "" {
			return w.loadEdit(tx)
		}
		return nil
	}); err != nil {
		return w, err
	}
	if w.root == "" && w.Agent != s.ws.Actor.Name && !s.ws.Actor.Reviewer {
		return w, stop.Refuse(w.ID+" is "+w.Agent+"'s copy", stop.NewOption("list", "see your own", "copy", "list"))
	}
	w.root = cmp.Or(w.root, s.copyDir(w.Copy))
	if link, _ := workspace.ReadMarker(w.root); link == nil || link.ID != w.ID || link.Workspace != s.ws.Root() {
		return w, stop.Errorf(stop.CodeNotFound, "%s was in %s, but %w", w.ID, w.root, errCopyGone)
	}
	if w.root, err = workspace.RealDir(w.root); err != nil {
		return w, err
	}
	return w, s.scanCopy(&w)
}

func (w *workingCopy) loadEdit(tx *store.Tx) (err error) {
	if w.edit, err = stored.GetEdit(tx, w.Edit, 0); err != nil {
		return err
	}
	rev := w.edit.Rev
	for _, rework := range slices.Backward(w.edit.Reworks) {
		if rework.Rev == rev {
			rev--
		}
	}
	own, err := stored.LoadEdit(tx, w.edit.Item, rev)
	w.given = map[string]stored.Hash{}
	for _, write := range stored.WritesOf(own.Revision.Files) {
		w.given[write.Path] = write.After
	}
	return err
}

// gave reports whether a version of a file, or its removal, was staged from the copy.
func (w workingCopy) gave(path string, hash stored.Hash) bool {
	given, ok := w.given[path]
	return ok && given == hash
}

func (s *CopyService) scanCopy(w *workingCopy) error {
	disk := folder.At(w.root)
	state, _ := tree.Scan(disk, nil, time.Now())
	if len(state.Skipped) > 0 {
		return stop.Errorf(stop.CodeFailed, "%s in the copy cannot be read: %s", state.Skipped[0].Path, state.Skipped[0].Why)
	}
	w.files = hashesOf(state)
	delete(w.files, workspace.CopyMarkerFile)
	for path := range w.bases {
		// A file that the copy's ignore files now leave out has not been deleted.
		if _, scanned := w.files[path]; !scanned {
			if hash, _ := disk.Hash(path); hash != "" {
				w.files[path] = tree.File{Path: path, Hash: hash}
			}
		}
	}
	if w.edit.Status != stored.Approved {
		return nil
	}
	// What was approved is the base from here on, if it is what the copy gave. After a
	// rebase or a trim it is not, and the older base makes a new edit conflict, as it should.
	for _, write := range stored.WritesOf(w.edit.Revision.Files) {
		if !w.gave(write.Path, write.After) || write.Before != w.bases[write.Path].Hash {
			continue
		}
		file := tree.File{Path: write.Path, Hash: write.After}
		if write.After != "" {
			var err error
			if file.Size, file.MIME, err = s.ws.Describe(stored.Version{Path: write.Path, Hash: write.After}); err != nil {
				return err
			}
		}
		w.bases[write.Path] = file
	}
	return nil
}

// held is the hash of what the copy has at a path, ignored files included.
func (w workingCopy) held(path string) stored.Hash {
	if file, ok := w.files[path]; ok || w.files == nil {
		return file.Hash
	}
	hash, _ := folder.At(w.root).Hash(path)
	return hash
}

// unstaged lists what removing the copy would lose: changes that its edit does not
// hold, and whatever a scan passes over.
func (w workingCopy) unstaged() ([]string, error) {
	paths := []string{}
	err := filepath.WalkDir(w.root, func(abs string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := filepath.ToSlash(strings.TrimPrefix(abs, w.root+string(filepath.Separator)))
		if hash := w.files[path].Hash; path != workspace.CopyMarkerFile && (hash == "" || hash != w.bases[path].Hash && !w.gave(path, hash)) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// changes fills a spec with all that differs from the manifest. A file that went
// from one path and came at another is a move.
func (w workingCopy) changes(spec *edit.Spec) {
	var added []string
	gone := map[stored.Hash][]string{}
	put := func(path string) {
		spec.Put = append(spec.Put, edit.Put{Target: edit.Target{Path: path, Base: string(w.bases[path].Hash)}, Open: func() (io.ReadCloser, error) { return folder.At(w.root).Open(path) }})
	}
	for _, path := range pathsOf(w.bases, w.files) {
		switch base, now := w.bases[path].Hash, w.files[path].Hash; {
		case base == now:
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

// Stage stages all that changed in the copy that the desk was opened in. While
// the edit last staged from it is open, this revises that.
func (s *CopyService) Stage(spec edit.Spec) (*item.Item, error) {
	w, err := s.openCopy("")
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
	// The copy names the version of each file in it, so a citation need not.
	spec.Cite = slices.Clone(spec.Cite)
	for i, typed := range spec.Cite {
		if p, err := filter.ParsePlace(typed); err == nil && p.Hash == "" && w.bases[p.Path].Hash != "" {
			spec.Cite[i] = place.Place{Path: p.Path, Hash: string(w.bases[p.Path].Hash), Locator: p.Locator}.String()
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
// with whatever a reviewer has since changed in it.
func (s *CopyService) StageRest(spec edit.Spec) (*item.Item, error) {
	w, err := s.openCopy("")
	if err != nil {
		return nil, err
	}
	staged := maps.Clone(w.bases)
	for path, hash := range w.given {
		staged[path] = tree.File{Hash: hash}
	}
	if w.Edit != "" && !slices.ContainsFunc(pathsOf(staged, w.files), func(path string) bool { return staged[path].Hash != w.files[path].Hash }) {
		return s.edits.StageAnswer(w.Edit, true)
	}
	return s.Stage(spec)
}
