package edit

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"docket/core/edit/snapshot"
	"docket/core/folder"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
)

// A changeSet turns a Spec into the changes of one revision.
type changeSet struct {
	snapshot *snapshot.Snapshot
	// revises is the edit being revised, if any.
	revises stored.Edit
	files   []stored.FileChange
}

// build checks every path and base before it stores any content.
func (c *changeSet) build(spec Spec) error {
	for _, target := range spec.Delete {
		base, err := c.existing(target, "deleted")
		if err != nil {
			return err
		}
		c.files = append(c.files, stored.FileChange{Path: base.Path, Before: base.Hash})
	}
	for _, move := range spec.Move {
		if err := c.addMove(move); err != nil {
			return err
		}
	}
	batches, err := c.batches(spec)
	if err != nil {
		return err
	}
	given := len(spec.Put)
	spec.Put = slices.Clone(spec.Put)
	for _, b := range batches {
		if b.put < 0 {
			b.put, spec.Put = len(spec.Put), append(spec.Put, Put{Target: Target{b.start.Path, string(b.start.Hash)}})
		}
	}
	slots := make([]int, len(spec.Put))
	for i, put := range spec.Put {
		if slots[i], err = c.addPut(put.Target); err != nil {
			return err
		}
		if slices.Contains(slots[:i], slots[i]) {
			return stop.Errorf(stop.CodeInvalid, "the edit names %s twice", put.Path)
		}
	}
	if err := checkDistinct(c.files); err != nil {
		return err
	}
	for i, put := range spec.Put[:given] {
		if spec.Put[i], err = c.encoded(put, c.files[slots[i]]); err != nil {
			return err
		}
	}
	for _, b := range batches {
		if spec.Put[b.put], err = c.operated(b, spec.Put[b.put], b.put < given, spec.Tracked); err != nil {
			return err
		}
	}
	for i, put := range spec.Put {
		content, err := put.open()
		if err != nil {
			return err
		}
		c.files[slots[i]].After, _, err = c.snapshot.Workspace.Store.PutBlob(content)
		if _ = content.Close(); err != nil {
			return fmt.Errorf("store the content of %s: %w", put.Path, err)
		}
	}
	c.files = slices.DeleteFunc(c.files, func(f stored.FileChange) bool { return f.Base() == f.Result() })
	slices.SortFunc(c.files, func(a, b stored.FileChange) int { return strings.Compare(a.Path, b.Path) })
	if len(c.files) == 0 {
		return stop.Errorf(stop.CodeNoChange, "the edit changes nothing: the content given is the same as its base")
	}
	return nil
}

// operated returns a put of what a batch makes, from its own version or from the content that a put was given.
func (c *changeSet) operated(b *batch, put Put, hasContent bool, tracked *bool) (Put, error) {
	var content io.Reader
	if hasContent {
		opened, err := put.open()
		if err != nil {
			return put, err
		}
		defer opened.Close()
		content = opened
	}
	data, err := operate(c.snapshot.Filter, b, content, tracked)
	return Put{Target: put.Target, Base64: &data}, err
}

// resolve finds the workspace path and the whole base hash of a target.
func (c *changeSet) resolve(target Target) (stored.Version, error) {
	ws := c.snapshot.Workspace
	resolve := c.snapshot.Filter.ResolvePath
	if target.Base == "" {
		resolve = c.snapshot.Filter.ResolveNew
	}
	path, err := resolve(target.Path, true)
	if err != nil {
		return stored.Version{}, err
	}
	if strings.HasSuffix(target.Path, "/") {
		return stored.Version{}, stop.Errorf(stop.CodeBadPath, "%s names a folder. Give the file's whole path, with its name", target.Path)
	}
	if c.snapshot.CurrentHash(path); c.snapshot.ReadErrors[path] != nil {
		return stored.Version{}, c.snapshot.ReadErrors[path]
	}
	if strings.EqualFold(filepath.Base(path), workspace.CopyMarkerFile) {
		return stored.Version{}, stop.Errorf(stop.CodeBadPath, "%s would make its folder pass for a working copy, so no edit can have it", path)
	}
	if folder.Transient(filepath.Base(path)) {
		return stored.Version{}, stop.Errorf(stop.CodeBadPath, "%s is the name of a lock or temporary file, which Docket leaves alone", path)
	}
	if target.Base == "" {
		// Taken at its word, a citation in a spec's path would make a new file of that name.
		if p := place.ParseCite(path); p.Hash != "" && c.snapshot.CurrentHash(path) == "" && c.snapshot.Filter.Exists(p.Path, true) {
			return stored.Version{}, stop.Errorf(stop.CodeBadPlace, `%s is a citation, and no file. Give "path":%q and "base":%q`, path, p.Path, p.Hash)
		}
		return stored.Version{Path: path}, nil
	}
	if p := place.ParseCite(target.Base); p.Path == path && p.Hash != "" {
		target.Base = p.Hash // A citation of the file names its version as well.
	}
	prefix, err := place.ParseHash(target.Base)
	if err != nil {
		return stored.Version{}, stop.Errorf(stop.CodeBadPlace, "the base of %s: %w", path, err)
	}
	hash, err := ws.ResolveHash(path, prefix)
	base := stored.Version{Path: path, Hash: hash}
	if err == nil {
		err = c.snapshot.Filter.CheckVersion(base)
	}
	return base, err
}

// existing resolves a file that is to be deleted or moved.
func (c *changeSet) existing(target Target, verb string) (stored.Version, error) {
	base, err := c.resolve(target)
	if err != nil {
		return base, err
	}
	typed := filepath.FromSlash(target.Path)
	if !filepath.IsAbs(typed) {
		typed = c.snapshot.Workspace.Folder.Abs(target.Path)
	}
	if _, err := os.Readlink(typed); err == nil {
		return base, stop.Errorf(stop.CodeBadPath, "%s is a link to %s, and links cannot be %s here", target.Path, base.Path, verb)
	}
	if base.Hash == "" && c.snapshot.CurrentHash(base.Path) == "" {
		return base, stop.Errorf(stop.CodeNotFound, "there is no file %s to be %s", base.Path, verb)
	}
	if base.Hash == "" {
		return base, baseRequired(base.Path)
	}
	return base, nil
}

// baseRequired does not give the file's hash: that must come from the reading
// which the change was made from, or a person's later save would be erased.
func baseRequired(path string) error {
	return stop.Errorf(stop.CodeBaseRequired, "%s exists, so a change to it must name its base: the hash that a read gave for the version you worked from. Write %s@HASH or, in JSON, \"base\"", path, place.Place{Path: path})
}

// vacant reports whether a new file can be put at a path, now or once a waiting edit has cleared it.
func (c *changeSet) vacant(path string) (bool, error) {
	if c.snapshot.CurrentHash(path) == "" {
		return true, nil
	}
	err := c.snapshot.LoadClaims(path)
	return c.snapshot.EditMaking(stored.Version{Path: path}, c.revises.ID) != "", err
}

func (c *changeSet) addMove(move Move) error {
	base, err := c.existing(move.Target, "moved")
	if err != nil {
		return err
	}
	if _, kept := c.snapshot.Workspace.Store.BlobSize(base.Hash); !kept {
		return stop.Errorf(stop.CodeUnknownHash, "%s: %w. Read the file again", place.Cite(base.Path, base.Hash, ""), workspace.ErrNotStored)
	}
	if move.To == "" {
		return stop.Errorf(stop.CodeBadPath, "the move of %s does not say where to", base.Path)
	}
	to, err := c.resolve(Target{Path: move.To})
	if err != nil {
		return err
	}
	switch vacant, err := c.vacant(to.Path); {
	case err != nil:
		return err
	case to.Path == base.Path:
		return stop.Errorf(stop.CodeNoChange, "%s would be moved to where it is", base.Path)
	case strings.EqualFold(to.Path, base.Path) && workspace.SameFile(c.snapshot.Workspace.Folder.Abs(to.Path), c.snapshot.Workspace.Folder.Abs(base.Path)):
		return stop.Errorf(stop.CodeInvalid, "%s and %s are one file here, since this disk ignores letter case. Move it to a third name, and once that is approved, from there to %[2]s", base.Path, to.Path)
	case !vacant:
		return stop.Errorf(stop.CodeInvalid, "%s cannot be moved to %s, which exists. To replace that file, put the content there with its base, and delete %s", base.Path, to.Path, base.Path)
	}
	if err := c.snapshot.Filter.CheckMove(base, to.Path); err != nil {
		return err
	}
	c.files = append(c.files, stored.FileChange{Path: to.Path, From: base.Path, Before: base.Hash, After: base.Hash})
	return nil
}

// addPut returns the index of the change that takes a put's content.
func (c *changeSet) addPut(target Target) (int, error) {
	if path, err := c.snapshot.Filter.ResolvePath(target.Path, true); err == nil {
		moved := slices.IndexFunc(c.files, func(f stored.FileChange) bool {
			return f.From != "" && f.Path == path && strings.HasPrefix(string(f.Before), strings.ToLower(target.Base))
		})
		if moved >= 0 {
			return moved, nil
		}
	}
	base, err := c.resolve(target)
	if err != nil {
		return 0, err
	}
	change := stored.FileChange{Path: base.Path, Before: base.Hash}
	// Work that builds on the revision it replaces builds on that revision's base.
	earlier := slices.IndexFunc(c.revises.Revision.Files, func(f stored.FileChange) bool { return base.Hash != "" && f.Result() == base })
	switch {
	case earlier >= 0 && c.snapshot.CurrentHash(base.Path) != base.Hash:
		change = c.revises.Revision.Files[earlier]
	case base.Hash == "":
		if vacant, err := c.vacant(base.Path); !vacant || err != nil {
			return 0, cmp.Or(err, baseRequired(base.Path))
		}
	}
	c.files = append(c.files, change)
	return len(c.files) - 1, nil
}

// checkDistinct refuses changes that would fall on one another, on any file system.
func checkDistinct(files []stored.FileChange) error {
	named := map[string]string{}
	for _, f := range files {
		for _, path := range []string{f.Path, f.From} {
			other, twice := named[folder.Fold(path)]
			switch {
			case path == "":
			case twice && folder.Composed(other) == folder.Composed(path):
				return stop.Errorf(stop.CodeInvalid, "the edit names %s twice", path)
			case twice && other != f.Path:
				return stop.Errorf(stop.CodeInvalid, "the edit names %s and %s, which are one file on Windows and macOS", other, path)
			default:
				named[folder.Fold(path)] = path
			}
		}
	}
	for folded, path := range named {
		for i, r := range folded {
			if outer, clash := named[folded[:i]]; r == '/' && clash {
				return stop.Errorf(stop.CodeInvalid, "the edit names %s both as a file and as the folder of %s", outer, path)
			}
		}
	}
	return nil
}
