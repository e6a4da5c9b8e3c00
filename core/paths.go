package core

import (
	"errors"
	"fmt"
	"os"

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
	from := filter.Workspace.Dir
	if fromRoot {
		from = filter.Workspace.Root()
	}
	name, err := filter.Workspace.Folder.Resolve(from, path)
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
	info, err := os.Lstat(filter.Workspace.Folder.Abs(name))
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
	if p.Path, err = filter.resolvePath(p.Path, p.Hash != ""); p.Hash != "" && filter.Workspace.Dir != filter.Workspace.Root() && errors.Is(err, folder.ErrOutside) {
		err = fmt.Errorf("%w. With a hash, a path starts at the workspace's root", err)
	}
	return p, err
}
