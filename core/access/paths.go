package access

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"docket/core/folder"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// ResolvePath returns the workspace path that a typed one names. Every path that an
// agent types comes through here, and so meets the read policy.
func (f Filter) ResolvePath(path string, fromRoot bool) (string, error) {
	name, err := f.resolve(path, fromRoot)
	if err == nil && f.Denies(name) {
		err = f.denial(name)
	}
	return name, err
}

// ResolveNew is ResolvePath for a file that is to be made. One that is sensitive may be, since that gives nothing away.
func (f Filter) ResolveNew(path string, fromRoot bool) (string, error) {
	name, err := f.resolve(path, fromRoot)
	if err != nil || !f.Denies(name) {
		return name, err
	}
	if _, err := os.Lstat(f.Workspace.Folder.Abs(name)); f.ListsAsDenied(name) || err == nil && !f.isOutput(name) {
		return name, f.denial(name)
	}
	return name, nil
}

// isOutput reports whether a path is an ignored scratch file that a native read or an export made.
func (f Filter) isOutput(name string) (made bool) {
	_ = f.Workspace.View(func(tx *store.Tx) error { // A store that cannot be read vouches for none.
		made = stored.Outputs.Has(tx, name)
		return nil
	})
	return made && !f.ListsAsDenied(name) && !f.isSecret(name) && !f.isOthersExport(name)
}

func (f Filter) resolve(path string, fromRoot bool) (string, error) {
	if path == "" {
		return "", stop.Errorf(stop.CodeBadPath, "a path is missing")
	}
	from := f.Workspace.Dir
	if fromRoot {
		from = f.Workspace.Root()
	}
	named := filepath.FromSlash(path)
	if !filepath.IsAbs(named) {
		named = filepath.Join(from, named)
	}
	if err := f.checkLink(named); err != nil {
		return "", err
	}
	return f.Workspace.Resolve(from, path)
}

// checkLink refuses a link, by its absolute path, whose own name is denied, wherever it leads.
func (f Filter) checkLink(path string) error {
	if _, err := os.Readlink(path); err != nil {
		return nil //nolint:nilerr // It is no link.
	}
	name, _ := filepath.Rel(f.Workspace.Root(), filepath.Join(realPath(filepath.Dir(path), 0), filepath.Base(path)))
	name = filepath.ToSlash(name)
	if filepath.IsLocal(name) && (f.ListsAsDenied(name) || f.guards(name) && namesSecret(name)) {
		return f.denial(name)
	}
	return nil
}

// Exists serves place.Parse.
func (f Filter) Exists(path string, hashed bool) bool {
	name, err := f.ResolvePath(path, hashed)
	if err != nil {
		return false
	}
	info, err := os.Lstat(f.Workspace.Folder.Abs(name))
	return err == nil && !info.IsDir()
}

// ParsePlace reads a typed place. Its path comes back as a workspace path, and
// its hash as it was typed.
func (f Filter) ParsePlace(typed string) (place.Place, error) {
	return f.ParsePlaceWith(typed, f.Exists)
}

// ParsePlaceWith is ParsePlace, with another test of which files there are.
func (f Filter) ParsePlaceWith(typed string, exists place.Exists) (place.Place, error) {
	p, err := place.Parse(typed, exists)
	if err != nil {
		return p, stop.Errorf(stop.CodeBadPlace, "bad place %q: %w. A place is PATH[@HASH][#LOCATOR]", typed, err)
	}
	if p.Path, err = f.ResolvePath(p.Path, p.Hash != ""); p.Hash != "" && f.Workspace.Dir != f.Workspace.Root() && errors.Is(err, folder.ErrOutside) {
		err = fmt.Errorf("%w. With a hash, a path starts at the workspace's root", err)
	}
	return p, err
}

// SelectPlace returns the version that a place names, and its content there.
func (f Filter) SelectPlace(p place.Place) (stored.Version, *parsers.File, doc.Selection, error) {
	v, err := f.Workspace.ResolveVersion(p)
	if err == nil {
		err = f.CheckVersion(v)
	}
	if err != nil {
		return v, nil, doc.Selection{}, err
	}
	file, err := f.Workspace.Parse(v)
	if err != nil {
		return v, nil, doc.Selection{}, err
	}
	selection, err := file.Select(p.Locator)
	if err != nil {
		err = &place.Error{Cite: place.Cite(v.Path, v.Hash, ""), Err: err}
	}
	return v, file, selection, err
}
