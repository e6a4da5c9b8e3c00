package box

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/landlock-lsm/go-landlock/landlock"
	rights "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// restrictPaths keeps the process out of the workspace. Landlock can only allow, and a rule
// reaches all below its folder, so everything that stands beside the way there is allowed by name.
func restrictPaths(plan Plan) error {
	// Before version 3, any file could still be emptied.
	if version, err := rights.LandlockGetABIVersion(); err != nil || version < 3 {
		return errRefused
	}
	var rules []landlock.Rule
	allow := func(write bool, paths ...string) {
		for _, path := range paths {
			rules = append(rules, pathRule(path, write).IgnoreIfMissing())
		}
	}
	closed := append([]string{plan.Workspace}, plan.Hidden...)
	allow(!plan.Sealed, around("/", closed)...)
	allow(true, plan.Copy, "/dev")
	for _, path := range plan.Writable {
		allow(true, around(path, closed)...)
	}
	allow(false, plan.borrowed()...)
	return landlock.V3.RestrictPaths(rules...)
}

// around lists the fewest paths that take in all of top, but for some that are closed and the folders above those.
func around(top string, closed []string) (paths []string) {
	switch {
	case slices.Contains(closed, top):
		return nil
	case !slices.ContainsFunc(closed, func(path string) bool { return strings.HasPrefix(path, strings.TrimSuffix(top, "/")+"/") }):
		return []string{top}
	}
	entries, _ := os.ReadDir(top) // What cannot be listed stays closed.
	for _, entry := range entries {
		// A link may lead to the workspace. Wherever else it leads has a rule of its own.
		if entry.Type() != fs.ModeSymlink {
			paths = append(paths, around(filepath.Join(top, entry.Name()), closed)...)
		}
	}
	return paths
}

func pathRule(path string, write bool) landlock.FSRule {
	info, err := os.Stat(path)
	switch dir := err == nil && info.IsDir(); {
	case dir && write:
		return landlock.RWDirs(path).WithRefer()
	case dir:
		return landlock.RODirs(path)
	case write:
		return landlock.RWFiles(path)
	}
	return landlock.ROFiles(path)
}

// restrictSockets closes what this kernel's Landlock can of the ways to another process: the
// network, if no namespace has taken it, signals, and local sockets that were made outside.
func restrictSockets(plan Plan, kind Kind) error {
	newest := landlock.V10
	config := landlock.Config{HandledAccessFS: rights.AccessFSResolveUnix, Scoped: newest.Scoped}
	if kind == Landlock {
		config.HandledAccessNet = newest.HandledAccessNet
	}
	own := plan.Copy
	if kind == Namespaces {
		own = plan.Workspace
	}
	rules := []landlock.Rule{landlock.PathAccess(rights.AccessFSResolveUnix, append(plan.Writable, own)...).IgnoreIfMissing()}
	// A ruleset that handles any right to files refuses renames between folders, unless it allows them.
	if version, _ := rights.LandlockGetABIVersion(); version >= 9 {
		config.HandledAccessFS |= rights.AccessFSRefer
		rules = append(rules, landlock.PathAccess(rights.AccessFSRefer, "/", own))
	}
	return config.BestEffort().Restrict(rules...)
}
