// Package folder is the only code that touches a workspace's own files: it keeps
// paths inside, hashes files, and replaces several of them as one.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"unicode"
	"unicode/utf8"

	"docket/store"
)

// Errors of Resolve.
var (
	ErrOutside  = errors.New("is outside the workspace")
	ErrReserved = errors.New("is inside .docket or .git, which Docket never reads or writes for anyone")
	ErrBadName  = errors.New("is not a usable file name")
)

// maxNameBytes is the longest file name that common file systems take.
const maxNameBytes = 255

// A Folder is a workspace's files. Paths are relative to its root and use "/".
// It is safe for concurrent use.
type Folder struct {
	root string

	mu       sync.Mutex
	hashes   map[string]cachedHash
	listings map[string]listing
	made     fs.FileInfo
}

// At returns the folder at root, an absolute path with no symbolic link in it.
func At(root string) *Folder {
	return &Folder{root: root, hashes: map[string]cachedHash{}, listings: map[string]listing{}}
}

// Root is the folder's absolute path.
func (f *Folder) Root() string { return f.root }

// Abs returns the system's path for a workspace path.
func (f *Folder) Abs(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

// Resolve turns a typed path, which starts at the folder from (absolute) unless
// it is absolute itself, into a workspace path. Symbolic links are followed, so
// the result names the file that would really be read or written, in its Spelling.
// The file need not exist.
func (f *Folder) Resolve(from, typed string) (string, error) {
	if !utf8.ValidString(typed) || strings.ContainsRune(typed, 0) {
		return "", fmt.Errorf("%q %w: it is not valid text", typed, ErrBadName)
	}
	abs := filepath.FromSlash(typed)
	if !filepath.IsAbs(abs) {
		abs = filepath.Join(from, abs)
	}
	abs = f.spellingOfAbs(filepath.Clean(abs))
	resolved, err := followLinks(abs)
	if err != nil {
		return "", fmt.Errorf("%s %w: %w", typed, ErrBadName, err)
	}
	name, inside := f.relative(resolved)
	if !inside {
		return "", fmt.Errorf("%s %w (%s)", typed, ErrOutside, f.root)
	}
	if asTyped, _ := f.relative(abs); Reserved(name) || Reserved(asTyped) {
		return "", fmt.Errorf("%s %w", typed, ErrReserved)
	}
	return f.Spelling(name), nil
}

func (f *Folder) relative(abs string) (string, bool) {
	rel, err := filepath.Rel(f.root, abs)
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	return filepath.ToSlash(rel), true
}

// followLinks resolves the part of a path that exists.
func followLinks(abs string) (string, error) {
	if len(filepath.Base(abs)) > maxNameBytes {
		return "", fmt.Errorf("a name may have at most %d bytes", maxNameBytes)
	}
	resolved, err := filepath.EvalSymlinks(abs)
	if err == nil || !absent(err) || filepath.Dir(abs) == abs {
		return resolved, err
	}
	if _, err := os.Lstat(abs); err == nil {
		return "", errors.New("it goes through a link that leads nowhere")
	}
	parent, err := followLinks(filepath.Dir(abs))
	return filepath.Join(parent, filepath.Base(abs)), err
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Reserved reports whether a path is in .docket or .git under any spelling that
// some file system takes for those names: other letter case, Windows' trailing
// dots, streams and short names, and the characters that HFS+ ignores.
func Reserved(name string) bool {
	// Every spelling starts with a dot or has a tilde, or else has a character outside ASCII.
	if !strings.ContainsFunc(name, func(r rune) bool { return r == '~' || r == '/' || r == '\\' || r > unicode.MaxASCII }) && !strings.HasPrefix(name, ".") {
		return false
	}
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '/' || r == '\\' }) {
		part, _, _ = strings.Cut(part, ":")
		part = strings.TrimRight(strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Cf, r) {
				return -1
			}
			return r
		}, part), ". ")
		for _, reserved := range []string{store.Dir, ".git", "docket~1", "git~1"} {
			if strings.EqualFold(part, reserved) {
				return true
			}
		}
	}
	return false
}

// Transient reports whether a file name is one that programs keep beside
// people's files, which is never part of a state.
func Transient(base string) bool {
	return strings.HasPrefix(base, "~$") ||
		strings.HasPrefix(base, ".~lock.") && strings.HasSuffix(base, "#") ||
		strings.HasPrefix(base, tempPrefix) && strings.HasSuffix(base, tempSuffix) ||
		base == ".DS_Store" || base == "Thumbs.db"
}

// ErrNotFile is a path where something other than an ordinary file stands, or
// that goes through something other than a folder.
var ErrNotFile = errors.New("is not an ordinary file")

// statFile returns the ordinary file at a path, or nil if nothing is there. No
// part of the path may be a link: what was shown under a name is written there.
func statFile(root *os.Root, name string) (fs.FileInfo, error) {
	for i, c := range name {
		if c != '/' {
			continue
		}
		info, err := root.Lstat(name[:i])
		if err != nil {
			return nil, ignoreAbsent(err)
		}
		if !info.IsDir() {
			return nil, fmt.Errorf("%s %w: %s is not a folder", name, ErrNotFile, name[:i])
		}
	}
	info, err := root.Lstat(name)
	switch {
	case err != nil:
		return nil, ignoreAbsent(err)
	case info.IsDir():
		return nil, fmt.Errorf("%s %w: it is a folder", name, ErrNotFile)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s %w: it is a link or a device", name, ErrNotFile)
	}
	return info, nil
}

func ignoreAbsent(err error) error {
	if absent(err) {
		return nil
	}
	return err
}

// sibling returns the path of another name in a file's folder.
func sibling(name, base string) string { return path.Join(path.Dir(name), base) }
