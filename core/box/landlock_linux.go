package box

import (
	"io/fs"
	"os"
	"path/filepath"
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
	allow(!plan.Sealed, around("/", plan.Workspace)...)
	allow(true, plan.Copy, "/dev")
	for _, path := range plan.Writable {
		if strings.HasPrefix(plan.Workspace+"/", strings.TrimSuffix(path, "/")+"/") {
			allow(true, around(path, plan.Workspace)...)
		} else {
			allow(true, path)
		}
	}
	allow(false, plan.borrowed()...)
	return landlock.V3.RestrictPaths(rules...)
}

// around lists all that is in top, but for a folder below it and the way there.
func around(top, left string) (paths []string) {
	for _, dir := range ancestors(left) {
		if len(dir) < len(top) {
			break
		}
		entries, _ := os.ReadDir(dir) // What cannot be listed stays closed.
		for _, entry := range entries {
			// A link may lead to the workspace. Wherever else it leads has a rule of its own.
			if path := filepath.Join(dir, entry.Name()); path != left && entry.Type() != fs.ModeSymlink {
				paths = append(paths, path)
			}
		}
		left = dir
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
