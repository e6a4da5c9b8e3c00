// Package lend chooses what a box borrows from the workspace, read-only: things that no copy
// holds, since they are ignored, and that a command needs all the same.
package lend

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"

	"docket/core/access"
	"docket/core/config"
	"docket/core/folder"
	"docket/core/tree"
)

type chooser struct {
	filter access.Filter
	// files are those that a copy may hold, and folders those above them.
	files, folders map[string]bool
	// programs are those to be run, and ways the folders above them.
	programs, ways map[string]bool
}

// Choose lists installed packages, the programs that are named, and the ignored files that the settings
// allow, less all that they deny. files are the workspace's scanned ones, and any more that the copy has.
// A program is a command's first word, in the folder dir.
func Choose(filter access.Filter, files []string, dir string, programs ...string) []string {
	var named []string
	for _, program := range programs {
		if !filepath.IsAbs(program) && filepath.Base(program) != program {
			program = filepath.Join(dir, program)
		}
		if found, err := exec.LookPath(program); err == nil {
			above, _ := filepath.EvalSymlinks(filepath.Dir(found))
			if name, err := filepath.Rel(filter.Workspace.Root(), filepath.Join(above, filepath.Base(found))); err == nil && filepath.IsLocal(name) {
				named = append(named, filepath.ToSlash(name))
			}
		}
	}
	c := chooser{filter: filter}
	c.files, c.folders = withFolders(files)
	c.programs, c.ways = withFolders(named)
	lent, _ := c.within(".", false)
	return lent
}

func withFolders(paths []string) (files, folders map[string]bool) {
	files, folders = make(map[string]bool, len(paths)), map[string]bool{}
	for _, name := range paths {
		files[name] = true
		for dir := path.Dir(name); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	return files, folders
}

// within lists what is lent of a folder, and reports whether that is all of it.
func (c chooser) within(dir string, packages bool) (lent []string, whole bool) {
	entries, err := os.ReadDir(c.filter.Workspace.Folder.Abs(dir))
	whole = err == nil
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		// Where packages are not ignored the copy has them, and lacks only their links.
		inPackages := packages && (!c.folders[dir] || c.folders[name] || entry.Type() == fs.ModeSymlink)
		switch {
		case c.files[name] || folder.Reserved(entry.Name()) || c.filter.ListsAsDenied(name) || packages && c.isOwnersSecret(dir, entry):
			whole = false
		case entry.IsDir():
			some, all := c.folder(name, inPackages || c.holdsPackages(name))
			lent, whole = append(lent, some...), whole && all
		case inPackages || c.lendsFile(name, entry.Type()):
			lent = append(lent, name)
		default:
			whole = false
		}
	}
	return lent, whole
}

func (c chooser) folder(name string, packages bool) (lent []string, whole bool) {
	switch read := c.filter.Read; {
	case packages && !c.folders[name] && len(read.Deny) == 0 && !c.hasOwnersSecret(name):
		return []string{name}, true
	case !packages && !c.folders[name] && !c.ways[name] && len(read.Allow) == 0:
		return nil, false
	}
	lent, whole = c.within(name, packages)
	if whole && !c.folders[name] && (packages || c.allowed(name)) {
		return []string{name}, true
	}
	return lent, false
}

// isOwnersSecret reports whether an entry is a secret that lies beside installed packages. What a package itself ships is public.
func (c chooser) isOwnersSecret(dir string, entry fs.DirEntry) bool {
	return !entry.IsDir() && c.filter.DeniesScanned(tree.File{Path: path.Join(dir, entry.Name())}) && c.holdsPackages(dir)
}

func (c chooser) hasOwnersSecret(dir string) bool {
	entries, _ := os.ReadDir(c.filter.Workspace.Folder.Abs(dir)) // What cannot be listed cannot be read in the box.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return c.isOwnersSecret(dir, entry) })
}

func (c chooser) lendsFile(name string, kind fs.FileMode) bool {
	if c.programs[name] {
		return !c.filter.DeniesScanned(tree.File{Path: name})
	}
	return kind.IsRegular() && c.allowed(name) || kind == fs.ModeSymlink && c.holdsPackages(name)
}

// allowed is false wherever the settings take things out of files: what is lent is seen whole.
func (c chooser) allowed(name string) bool {
	return !c.filter.FiltersContent() && config.AnyMatches(c.filter.Read.Allow, name)
}

// holdsPackages reports whether a folder is Node's packages, or an environment of Python or conda.
func (c chooser) holdsPackages(dir string) bool {
	return path.Base(dir) == "node_modules" || slices.ContainsFunc([]string{"pyvenv.cfg", "conda-meta"}, func(sign string) bool {
		_, err := os.Stat(c.filter.Workspace.Folder.Abs(dir + "/" + sign))
		return err == nil
	})
}
