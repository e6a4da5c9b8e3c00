package workspace

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"time"

	"docket/core/folder"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Open finds the workspace that holds a folder.
func Open(options Options) (*Workspace, error) {
	if options.Box != nil {
		return openForBox(options)
	}
	dir, err := RealDir(options.Dir)
	if err != nil {
		return nil, err
	}
	root := dir
	for !store.At(root).Exists() {
		if store.At(root).Lost() {
			return nil, lostDatabase(store.At(root))
		}
		if link, err := ReadMarker(root); err != nil {
			return nil, err
		} else if link != nil {
			ws, err := newWorkspace(link.Workspace, link.Workspace+dir[len(root):], options)
			if err == nil {
				ws.Copy = link
			}
			return ws, err
		}
		if root == filepath.Dir(root) {
			return nil, stop.Errorf(stop.CodeNoWorkspace, "%s is not in a Docket workspace. Run `docket init` to make one here, or `docket demo` to see an example", dir)
		}
		root = filepath.Dir(root)
	}
	return newWorkspace(root, dir, options)
}

// Init makes a folder a workspace, and reports false if it already was one.
func Init(options Options) (*Workspace, bool, error) {
	root, err := RealDir(options.Dir)
	if err = cmp.Or(err, checkNotInCopy(options)); err != nil {
		return nil, false, err
	}
	ws, err := newWorkspace(root, root, options)
	if err != nil {
		return nil, false, err
	}
	if ws.Store.Lost() {
		return nil, false, lostDatabase(ws.Store)
	}
	created, err := ws.Store.Create(func(tx *store.Tx) error {
		ws.Record(tx, stored.Event{Kind: "init"})
		return nil
	})
	if err == nil && !created {
		err = ws.View(func(*store.Tx) error { return nil })
	}
	return ws, created, err
}

// RealDir returns a folder's absolute path, with no link in it.
func RealDir(dir string) (string, error) {
	abs, err := filepath.Abs(dir)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	if info, statErr := os.Stat(abs); err != nil || statErr != nil || !info.IsDir() {
		return "", stop.Errorf(stop.CodeNotFound, "there is no folder %s", cmp.Or(dir, "."))
	}
	return abs, nil
}

func newWorkspace(root, dir string, options Options) (*Workspace, error) {
	w := &shared{Store: store.At(root), Folder: folder.At(root), clock: options.Now, Parsing: options.Parsing(), Box: options.Box}
	// Inside the workspace, as when that is the home folder, a mark would count among its files.
	if _, err := w.Folder.Resolve(root, options.MarksDir); errors.Is(err, folder.ErrOutside) {
		w.Store = w.Store.KeepMarksIn(options.MarksDir)
	}
	if w.clock == nil {
		w.clock = time.Now
	}
	return (&Workspace{shared: w, Dir: dir}).As(options.Actor)
}

// Ready reports what would stop every call: a store that cannot be opened, or
// settings that do not load.
func (ws *Workspace) Ready() error {
	if _, err := ws.Config(); err != nil {
		return err
	}
	return ws.View(func(*store.Tx) error { return nil })
}

// lostDatabase refuses a store that has only its blobs. A new database would name none of them, and gc would free them all.
func lostDatabase(s *store.Store) error {
	return stop.Errorf(stop.CodeDamaged, "%s has lost its database. %s", s.Path(), Recovery(FindingDatabase))
}
