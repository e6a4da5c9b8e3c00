package core

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"docket/core/folder"
	"docket/core/place"
	"docket/core/stop"
)

// resolvePath returns the workspace path that a typed one names. Every path that an
// agent types comes through here, and so meets the read policy.
func (filter readFilter) resolvePath(path string, fromRoot bool) (string, error) {
	if path == "" {
		return "", stop.Errorf(stop.CodeBadPath, "a path is missing")
	}
	from := filter.ws.Dir
	if fromRoot {
		from = filter.ws.Root()
	}
	name, err := filter.ws.Folder.Resolve(from, path)
	if err == nil && filter.Denies(name) {
		err = denied(name)
	}
	return name, err
}

// exists serves place.Parse.
func (filter readFilter) exists(path string, hashed bool) bool {
	name, err := filter.resolvePath(path, hashed)
	if err != nil {
		return false
	}
	info, err := os.Lstat(filter.ws.Folder.Abs(name))
	return err == nil && !info.IsDir()
}

// parsePlace reads a typed place. Its path comes back as a workspace path, and
// its hash as it was typed.
func (filter readFilter) parsePlace(typed string) (place.Place, error) {
	return filter.parsePlaceWith(typed, filter.exists)
}

func (filter readFilter) parsePlaceWith(typed string, exists place.Exists) (place.Place, error) {
	p, err := place.Parse(typed, exists)
	if err != nil {
		return p, stop.Errorf(stop.CodeBadPlace, "bad place %q: %w. A place is PATH[@HASH][#LOCATOR]", typed, err)
	}
	if p.Path, err = filter.resolvePath(p.Path, p.Hash != ""); p.Hash != "" && filter.ws.Dir != filter.ws.Root() && errors.Is(err, folder.ErrOutside) {
		err = fmt.Errorf("%w. With a hash, a path starts at the workspace's root", err)
	}
	return p, err
}

// AtRoot returns the desk with typed paths starting at the workspace's root.
func (ws *Workspace) AtRoot() *Workspace {
	return &Workspace{shared: ws.shared, Actor: ws.Actor, Dir: ws.Root()}
}

// Here is the current folder, from the workspace's root.
func (ws *Workspace) Here() string { return ws.fromRoot(".") }

// fromRoot respells a path that starts at the current folder.
func (ws *Workspace) fromRoot(path string) string {
	here, err := filepath.Rel(ws.Root(), ws.Dir)
	if err != nil || filepath.IsAbs(path) {
		return path
	}
	return filepath.ToSlash(filepath.Join(here, path))
}
