package folder

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Composed spells a name with each accent as part of its letter. A Mac often stores them apart.
func Composed(name string) string { return norm.NFC.String(name) }

// Fold spells a path as a file system that ignores letter case and the form of accents sees it.
func Fold(name string) string { return strings.ToLower(Composed(name)) }

// SameName reports whether two paths are one file on such a file system.
func SameName(a, b string) bool { return strings.EqualFold(Composed(a), Composed(b)) }

// Accented reports whether a name has a letter that can be stored in more than one way.
func Accented(name string) bool {
	return !norm.NFC.IsNormalString(name) || !norm.NFD.IsNormalString(name)
}

// Spelling returns a workspace path with its accents as the disk has them, as far as the path
// exists. Where a folder holds both spellings of a name, each stands for itself.
func (f *Folder) Spelling(name string) string {
	if !Accented(name) {
		return name
	}
	parts, dir := strings.Split(name, "/"), f.root
	for i, part := range parts {
		if Accented(part) {
			parts[i] = f.entryFor(dir, part)
		}
		dir = filepath.Join(dir, parts[i])
	}
	return strings.Join(parts, "/")
}

// spellingOfAbs is Spelling for a clean absolute path, whose first part may be the root in another spelling.
func (f *Folder) spellingOfAbs(abs string) string {
	const separator = string(filepath.Separator)
	root := strings.TrimSuffix(f.root, separator)
	depth := strings.Count(root, separator) + 1
	parts := strings.Split(abs, separator)
	if len(parts) < depth || !Accented(abs) {
		return abs
	}
	typedRoot := strings.Join(parts[:depth], separator)
	if Composed(typedRoot) != Composed(root) {
		return abs
	}
	if other, err := os.Stat(typedRoot); typedRoot != root && err == nil {
		if own, err := os.Stat(f.root); err != nil || !os.SameFile(own, other) {
			return abs
		}
	}
	return f.Abs(f.Spelling(strings.Join(parts[depth:], "/")))
}

// A listing has a folder's accented names, by their composed spelling.
type listing struct {
	stamp Stamp
	names map[string][]string
}

func (f *Folder) entryFor(dir, name string) string {
	// A disk that opens only one spelling, as a Mac's does not, needs no listing.
	composed, apart := Composed(name), norm.NFD.String(name)
	_, composedErr := os.Lstat(filepath.Join(dir, composed))
	_, apartErr := os.Lstat(filepath.Join(dir, apart))
	if name == composed && composedErr == nil && apartErr != nil || name == apart && apartErr == nil && composedErr != nil {
		return name
	}
	if spellings := f.listingOf(dir).names[composed]; len(spellings) > 0 && !slices.Contains(spellings, name) {
		return spellings[0]
	}
	return name
}

func (f *Folder) listingOf(dir string) listing {
	began := time.Now()
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		return listing{}
	}
	f.mu.Lock()
	known, ok := f.listings[dir]
	f.mu.Unlock()
	if ok && known.stamp == StampOf(info) {
		return known
	}
	found := listing{StampOf(info), map[string][]string{}}
	entries, _ := os.ReadDir(dir) // In a folder that cannot be listed, a name is taken as it is typed.
	for _, entry := range entries {
		if name := entry.Name(); Accented(name) {
			found.names[Composed(name)] = append(found.names[Composed(name)], name)
		}
	}
	if found.stamp.Settled(began) {
		f.mu.Lock()
		f.listings[dir] = found
		f.mu.Unlock()
	}
	return found
}
