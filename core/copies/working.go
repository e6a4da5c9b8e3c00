package copies

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"docket/core/box"
	"docket/core/folder"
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
	// reached is set once it is known to be the caller's to act on, and its folder is found.
	reached bool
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

// openCopy looks at a copy's files. An id of "" is the copy that the caller is in.
func (s *Service) openCopy(id string) (w workingCopy, err error) {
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
		if w.Partial {
			return nil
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
		return w, stop.Refuse(w.ID+" is "+w.Agent+"'s copy", stop.NewOption("list", "see your own", stop.Action{Do: stop.ListCopies}))
	}
	if w.Partial {
		return w, stop.Errorf(stop.CodeNotFound, "%s was left half made or half removed, and %w. Run `docket copy remove %[1]s`", w.ID, errCopyGone)
	}
	if w.root = cmp.Or(w.root, s.copyDir(w.Copy)); !s.isAt(w.Copy, w.root) {
		return w, stop.Errorf(stop.CodeNotFound, "%s was in %s, but %w", w.ID, w.root, errCopyGone)
	}
	if w.root, err = workspace.RealDir(w.root); err != nil {
		return w, err
	}
	w.reached = true
	return w, s.scanCopy(&w)
}

// isAt reports whether a folder holds a copy. One in the store does even if a command has removed its marker.
func (s *Service) isAt(c stored.Copy, root string) bool {
	if !filepath.IsAbs(c.Dir) && root == s.copyDir(c) {
		info, err := os.Lstat(root)
		return err == nil && info.IsDir()
	}
	link, _ := workspace.ReadMarker(root)
	return link != nil && link.ID == c.ID && link.Workspace == s.ws.Root()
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
	maps.Copy(w.given, own.Revision.Saved)
	return err
}

// gave reports whether a version of a file, or its removal, was staged from the copy.
func (w workingCopy) gave(path string, hash stored.Hash) bool {
	given, ok := w.given[path]
	return ok && given == hash
}

func (s *Service) scanCopy(w *workingCopy) error {
	disk := folder.At(w.root)
	state, _ := tree.Scan(disk, nil, time.Now())
	if len(state.Skipped) > 0 {
		return stop.Errorf(stop.CodeFailed, "%s in the copy cannot be read: %s", state.Skipped[0].Path, state.Skipped[0].Why)
	}
	w.files = hashesOf(state)
	delete(w.files, workspace.CopyMarkerFile)
	ignores := tree.IgnoresOf(s.ws.Folder)
	for path := range w.files {
		if w.bases[path].Hash != "" {
			continue
		}
		// The workspace may ignore what the copy does not, as by git's own list.
		if ignores.Has(path) {
			delete(w.files, path)
			continue
		}
		// A folder that becomes a link in mid-scan could give the names of files outside.
		file, err := disk.Open(path)
		if err != nil {
			return stop.Errorf(stop.CodeFailed, "the copy changed while it was being read. Try again")
		}
		_ = file.Close()
	}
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
	// What was approved is the base from here on, if it is what the copy gave or holds. After a
	// rebase or a trim it is not, and the older base makes a new edit conflict, as it should.
	for _, write := range stored.WritesOf(w.edit.Revision.Files) {
		if !w.gave(write.Path, write.After) && w.files[write.Path].Hash != write.After || write.Before != w.bases[write.Path].Hash {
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
func (s *Service) unstaged(w workingCopy) ([]string, error) {
	paths, latest := []string{}, map[string]stored.Hash{}
	for _, write := range stored.WritesOf(w.edit.Revision.Files) {
		latest[write.Path] = write.After
	}
	err := filepath.WalkDir(w.root, func(abs string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := filepath.ToSlash(strings.TrimPrefix(abs, w.root+string(filepath.Separator)))
		if path == workspace.CopyMarkerFile || entry.Type() == fs.ModeSymlink && box.IsLoan(abs, s.ws.Folder.Abs(path)) {
			return nil
		}
		if hash := w.files[path].Hash; hash == "" || hash != w.bases[path].Hash && hash != latest[path] && !w.gave(path, hash) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}
