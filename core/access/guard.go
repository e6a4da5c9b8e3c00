package access

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/folder"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
)

// A Guard judges a client's own reads and writes of files, for one actor.
type Guard struct {
	ws *workspace.Workspace
}

// NewGuard returns the Guard of a workspace.
func NewGuard(ws *workspace.Workspace) *Guard { return &Guard{ws: ws} }

// locate returns the workspace path of a file that a tool names by an absolute path,
// through any links. It is false for a file outside the workspace, or in a working copy.
func (s *Guard) locate(path string) (string, bool) {
	resolved := realPath(path, 0)
	for dir := resolved; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		// Names may differ in letter case, and be the same folder.
		if workspace.SameFile(dir, s.ws.Root()) {
			name, _ := filepath.Rel(dir, resolved)
			return filepath.ToSlash(name), true
		}
		if link, _ := workspace.ReadMarker(dir); link != nil {
			break
		}
	}
	return "", false
}

// realPath follows the links in a path, whose end need not exist yet.
func realPath(path string, links int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if path = filepath.Clean(path); path == filepath.Dir(path) {
		return path
	}
	dir := realPath(filepath.Dir(path), links)
	const mostLinks = 40
	if target, err := os.Readlink(path); err == nil && links < mostLinks {
		if !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		return realPath(target, links+1)
	}
	return filepath.Join(dir, filepath.Base(path))
}

// Write refuses a client's own write to a file, by its absolute path: to the store,
// the settings or the policy always, and with all to any file of the workspace.
func (s *Guard) Write(path string, all bool) error {
	name, inside := s.locate(path)
	if !inside {
		return nil
	}
	if first, _, _ := strings.Cut(name, "/"); strings.EqualFold(first, filepath.Base(s.ws.Store.Path())) {
		return stop.Refuse(name + " is in Docket's store, which only Docket writes")
	}
	why := "a person reviews each change to this project"
	settings, _ := s.ws.Config() // If they do not load, the gate stops every call anyway.
	if strings.EqualFold(name, config.File) || s.ws.IsPolicy(settings, name) {
		why = "it holds the rules that you work under"
	} else if !all {
		return nil
	}
	stage := stop.NewOption("read", "read it for its hash; then stage the change, with Docket's stage tool or `docket stage -m SUMMARY --put "+place.Cite(name, "", "")+"@HASH=FILE`", stop.Action{Do: stop.Read, Place: place.Cite(name, "", "")})
	if _, err := os.Stat(path); err != nil {
		stage = stop.NewOption("guide", "see how to stage a new file, with Docket's stage tool or `docket stage -m SUMMARY --put "+place.Cite(name, "", "")+"=FILE`", stop.Action{Do: stop.Guide})
	}
	return stop.Refuse(name+" cannot be written directly: "+why, stage,
		stop.NewOption("copy", "make a private copy, edit there with your own tools, and run `docket stage -m SUMMARY` in it", stop.Action{Do: stop.NewCopy}))
}

// Name refuses a shell command that names a file, by its absolute path, which the read policy denies.
func (s *Guard) Name(path string) error {
	filter, err := ForAgents(s.ws)
	name, inside := s.locate(path)
	if err = cmp.Or(err, filter.checkLink(path)); err != nil || !inside || !filter.Denies(name) || filter.isInstalled(name) {
		return err
	}
	// A command may start a program that is only ignored, such as .venv/bin/python.
	if _, err := exec.LookPath(path); err == nil && !filter.ListsAsDenied(name) && !filter.isSecret(name) {
		return nil
	}
	return filter.denial(name)
}

// isInstalled reports whether a path is in a folder of installed packages or of a tool's caches, and is denied
// for no other reason than being ignored. A client's shell and search are not refused for such a file.
func (f Filter) isInstalled(name string) bool {
	folders := []string{"node_modules", ".venv", "venv", ".tox", "__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache"}
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(folders, part) }) && !f.ListsAsDenied(name) && !f.isSecret(name)
}

// Read refuses a client's own read of a file, or search of a folder, by its
// absolute path, if the read policy keeps anything there from agents.
func (s *Guard) Read(path string) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return GuardInput(workspace.Options{Actor: s.ws.Actor, Now: s.ws.Now}, path)
	}
	filter, err := ForAgents(s.ws)
	if err != nil {
		return err
	}
	start, inside := s.locate(path)
	if below, err := filepath.Rel(realPath(path, 0), s.ws.Root()); !inside && (err != nil || !filepath.IsLocal(below)) {
		return nil //nolint:nilerr // A folder on another drive does not hold the workspace.
	} else if !inside {
		start = "."
	}
	// Any text may hold what is redacted.
	kept := len(filter.Read.Redact) > 0 || folder.Reserved(start)
	_ = fs.WalkDir(os.DirFS(s.ws.Root()), start, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case kept:
			return fs.SkipAll
		case err == nil && entry.IsDir() && folder.Reserved(name):
			return fs.SkipDir
		// A search leaves ignored packages out, unless it starts among them.
		case err == nil && entry.IsDir() && name != start && len(filter.Read.Deny) == 0 && filter.isInstalled(name) && filter.ignores.Has(name):
			return fs.SkipDir
		}
		kept = err == nil && !entry.IsDir() && filter.Denies(name) && !filter.isInstalled(name)
		return nil
	})
	if !kept {
		return nil
	}
	return stop.Refuse("that folder may hold ignored files, secrets or other text which this workspace's read policy keeps from agents. Search one file or a narrower folder, or use Docket's search",
		stop.NewOption("files", "see the files that you may read", stop.Action{Do: stop.Files}))
}

// GuardInput refuses a file on this machine that an agent names as an input, if it
// lies in a workspace that keeps any of it from agents. A relative path starts at options.Dir.
func GuardInput(options workspace.Options, path string) error {
	if !filepath.IsAbs(path) {
		path = filepath.Join(cmp.Or(options.Dir, "."), path)
	}
	if err := guardLink(options, path); err != nil {
		return err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if options.Actor.Reviewer || err != nil {
		return nil //nolint:nilerr // Whoever opens it will say what is wrong.
	}
	ws := workspaceOf(options, resolved)
	if ws == nil {
		return nil
	}
	filter, err := For(ws)
	if err != nil {
		return err
	}
	name, _ := filepath.Rel(ws.Root(), resolved)
	if name = filepath.ToSlash(name); folder.Reserved(name) || filter.Denies(name) && !filter.isOutput(name) {
		return filter.denial(name)
	}
	if !filter.FiltersContent() {
		return nil
	}
	hash, err := ws.Keep(name)
	if err != nil {
		return err
	}
	return filter.CheckWhole(stored.Version{Path: name, Hash: hash})
}

// guardLink is checkLink in the workspace that holds a link, if any does.
func guardLink(options workspace.Options, path string) error {
	link, err := filepath.Abs(path)
	if err == nil {
		_, err = os.Readlink(link)
	}
	if err != nil {
		return nil //nolint:nilerr // It is no link.
	}
	ws := workspaceOf(options, link)
	if ws == nil {
		return nil
	}
	filter, err := For(ws)
	return cmp.Or(err, filter.checkLink(link))
}

// workspaceOf opens the workspace that holds a file. It is nil for a file in none, or in a working copy.
func workspaceOf(options workspace.Options, path string) *workspace.Workspace {
	options.Dir = filepath.Dir(path)
	ws, err := workspace.Open(options)
	if err != nil || ws.Copy != nil {
		return nil
	}
	return ws
}
