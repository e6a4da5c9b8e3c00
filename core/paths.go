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
func (s screen) resolvePath(path string, fromRoot bool) (string, error) {
	if path == "" {
		return "", stop.Errorf(stop.CodeBadPath, "a path is missing")
	}
	from := s.desk.dir
	if fromRoot {
		from = s.desk.Root()
	}
	name, err := s.desk.folder.Resolve(from, path)
	if err == nil && s.Denies(name) {
		err = denied(name)
	}
	return name, err
}

// exists serves place.Parse.
func (s screen) exists(path string, hashed bool) bool {
	name, err := s.resolvePath(path, hashed)
	if err != nil {
		return false
	}
	info, err := os.Lstat(s.desk.folder.Abs(name))
	return err == nil && !info.IsDir()
}

// parsePlace reads a typed place. Its path comes back as a workspace path, and
// its hash as it was typed.
func (s screen) parsePlace(typed string) (place.Place, error) {
	return s.parsePlaceWith(typed, s.exists)
}

func (s screen) parsePlaceWith(typed string, exists place.Exists) (place.Place, error) {
	p, err := place.Parse(typed, exists)
	if err != nil {
		return p, stop.Errorf(stop.CodeBadPlace, "bad place %q: %w. A place is PATH[@HASH][#LOCATOR]", typed, err)
	}
	if p.Path, err = s.resolvePath(p.Path, p.Hash != ""); p.Hash != "" && s.desk.dir != s.desk.Root() && errors.Is(err, folder.ErrOutside) {
		err = fmt.Errorf("%w. With a hash, a path starts at the workspace's root", err)
	}
	return p, err
}

// AtRoot returns the desk with typed paths starting at the workspace's root.
func (d *Desk) AtRoot() *Desk { return &Desk{workspace: d.workspace, actor: d.actor, dir: d.Root()} }

// Here is the current folder, from the workspace's root.
func (d *Desk) Here() string { return d.fromRoot(".") }

// fromRoot respells a path that starts at the current folder.
func (d *Desk) fromRoot(path string) string {
	here, err := filepath.Rel(d.Root(), d.dir)
	if err != nil || filepath.IsAbs(path) {
		return path
	}
	return filepath.ToSlash(filepath.Join(here, path))
}
