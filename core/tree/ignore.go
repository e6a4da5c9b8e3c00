package tree

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"

	"docket/core/folder"
	"docket/parsers/charset"

	"golang.org/x/text/unicode/norm"
)

// IgnoreFiles keep files out of scans, with git's syntax. The later one wins.
var IgnoreFiles = [...]string{".gitignore", ".docketignore"}

// gitExcludes has a repository's own patterns, which every ignore file overrides.
const gitExcludes = ".git/info/exclude"

type rule struct {
	// dir is the folder of the ignore file, with a trailing slash unless it is the root.
	dir   string
	match func(string) bool
	// anchored patterns match the path below dir; the others, a name at any depth.
	anchored, negated, dirOnly bool
}

// rules are in rising order of precedence.
type rules []rule

// rootRules are those that hold before the root's ignore files.
func rootRules(f *folder.Folder) rules {
	data, _ := os.ReadFile(f.Abs(gitExcludes)) // Most workspaces have none.
	return rules{}.with("", data)
}

// with returns the rules followed by those of one ignore file.
func (rs rules) with(dir string, data []byte) rules {
	rs = slices.Clip(rs)
	for line := range strings.Lines(string(charset.Decode(data))) {
		line = trimTrailingSpaces(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
		if line == "" || line[0] == '#' {
			continue
		}
		r := rule{dir: dir}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.dirOnly = strings.CutSuffix(line, "/")
		r.anchored = strings.Contains(line, "/")
		if r.match = compile(normalName(strings.TrimPrefix(line, "/"))); r.match != nil {
			rs = append(rs, r)
		}
	}
	return rs
}

// normalName spells a name so that its two forms of accent are one. On macOS and
// Windows it also drops letter case, as git does there.
func normalName(name string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		name = strings.ToLower(name)
	}
	return norm.NFC.String(name)
}

func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// ignore reports whether the entry called name in dir is left out.
func (rs rules) ignore(dir, name string, isDir bool) bool {
	if len(rs) == 0 {
		return false
	}
	name = normalName(name)
	for _, r := range slices.Backward(rs) {
		subject := name
		if r.anchored {
			subject = normalName(dir[len(r.dir):]) + name
		}
		if (isDir || !r.dirOnly) && r.match(subject) {
			return !r.negated
		}
	}
	return false
}

// Ignores says which paths a scan would leave out, with no scan. It reads each ignore
// file once, and is safe for concurrent use.
type Ignores struct {
	folder *folder.Folder

	mu    sync.Mutex
	byDir map[string]dirRules
}

type dirRules struct {
	rules rules
	err   error
}

// IgnoresOf returns the Ignores of a folder.
func IgnoresOf(f *folder.Folder) *Ignores { return &Ignores{folder: f, byDir: map[string]dirRules{}} }

// Has reports whether a path is ignored, or lies in a folder that is. The file need not
// exist. Under an ignore file that cannot be read, every path is taken to be.
func (ig *Ignores) Has(path string) bool {
	if path == "." {
		return false
	}
	ig.mu.Lock()
	defer ig.mu.Unlock()
	var above rules
	for dir := ""; ; {
		here, known := ig.byDir[dir]
		if !known {
			here = ig.read(dir, above)
			ig.byDir[dir] = here
		}
		name, rest, isDir := strings.Cut(path[len(dir):], "/")
		if !isDir && len(here.rules) > 0 {
			info, err := os.Lstat(ig.folder.Abs(path))
			isDir = err == nil && info.IsDir()
		}
		if ignored := here.err != nil || here.rules.ignore(dir, name, isDir); ignored || rest == "" {
			return ignored
		}
		dir, above = dir+name+"/", here.rules
	}
}

func (ig *Ignores) read(dir string, above rules) dirRules {
	here := dirRules{rules: above}
	if dir == "" {
		here.rules = rootRules(ig.folder)
	}
	for _, name := range IgnoreFiles {
		// Git follows no link to an ignore file.
		info, err := os.Lstat(ig.folder.Abs(dir + name))
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !info.Mode().IsRegular() {
			continue
		}
		data, err := os.ReadFile(ig.folder.Abs(dir + name))
		here.rules, here.err = here.rules.with(dir, data), cmp.Or(here.err, err)
	}
	return here
}
