package check

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"docket/core/access"
	"docket/core/box"
	"docket/core/config"
	"docket/core/edit/process"
	"docket/core/folder"
	"docket/core/lend"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
)

// runCommand runs one of the workspace's own checks on a copy with the changes made.
// It reports false if the edit touches none of the check's files.
func runCommand(ws *workspace.Workspace, c config.Check, state *tree.State, changes []stored.FileChange) (stored.Check, bool, error) {
	writes := stored.WritesOf(changes)
	var paths []string
	for _, w := range writes {
		if len(c.Files) == 0 || config.AnyMatches(c.Files, w.Path) {
			paths = append(paths, w.Path)
		}
	}
	if len(paths) == 0 {
		return stored.Check{}, false, nil
	}
	dir, err := ws.Store.TempDir("check-")
	if err != nil {
		return stored.Check{}, false, err
	}
	defer workspace.RemoveTree(dir)
	plan := box.Plan{Workspace: ws.Root(), Copy: ws.Root(), Firmest: box.None}
	if c.InCopy {
		plan, err = boxedCopy(ws, c, dir, state, writes)
	} else {
		err = stagedCopy(ws, dir, slices.Collect(state.Files()), writes)
	}
	if err != nil {
		return stored.Check{}, false, err
	}
	result := process.Run(process.Command{Words: c.Run, Box: plan, Timeout: cmp.Or(c.Timeout.Duration, time.Minute), Env: func(root string) []string {
		env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return plan.Offline && isCredential(variable) })
		env = append(env, "DOCKET_STAGED="+dir, "DOCKET_FILES="+strings.Join(paths, "\n"), "DOCKET_AGENT=check")
		if c.InCopy {
			env = append(env, "DOCKET_STAGED="+root, box.GitCeiling(root, os.Getenv))
		}
		return env
	}})
	check := stored.Check{Name: c.Name, Status: stored.CheckPass, Detail: strings.ReplaceAll(result.Output, dir, "$DOCKET_STAGED"), InCopy: c.InCopy}
	if result.Failure != nil {
		check.Status, check.Detail = stored.CheckFail, strings.TrimSpace(check.Detail+"\n("+result.Failure.Error()+")")
	}
	if errors.Is(result.Failure, process.ErrTimeout) {
		check.Status = stored.CheckUnfinished
	}
	if c.InCopy && result.Box == box.None {
		check.Detail = strings.TrimSpace(check.Detail + "\n(it ran in no box)")
	}
	return check, true, nil
}

// boxedCopy fills a folder for a check that may run the agent's code, and plans its box. The
// folder lacks what is denied to agents, and has the workspace's own version of the check's scripts.
func boxedCopy(ws *workspace.Workspace, c config.Check, dir string, state *tree.State, writes []folder.Write) (box.Plan, error) {
	filter, err := access.ForAgents(ws)
	if err != nil {
		return box.Plan{}, err
	}
	writes = slices.DeleteFunc(writes, func(w folder.Write) bool { return workspace.IsScript(c, w.Path) })
	var files []tree.File
	var paths []string
	for file := range state.Files() {
		if paths = append(paths, file.Path); !filter.DeniesScanned(file) || workspace.IsScript(c, file.Path) {
			files = append(files, file)
		}
	}
	for _, w := range writes {
		paths = append(paths, w.Path)
	}
	plan := box.Plan{
		Workspace: ws.Root(), Copy: dir, Lent: lend.Choose(filter, paths, ws.Root(), c.Run[0]),
		Sealed: true, Offline: !c.Network, Firmest: box.Kind(os.Getenv(box.KindVariable)),
	}
	for _, path := range c.Writable {
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			home, _ := os.UserHomeDir()
			path = filepath.Join(home, rest)
		}
		// Nothing opens the workspace itself.
		if path, err := filepath.EvalSymlinks(path); err == nil && !within(ws.Root(), path) {
			plan.Writable = append(plan.Writable, path)
		}
	}
	if plan.Offline {
		// In a workspace that is the home folder, the read policy has the say.
		plan.Hidden = slices.DeleteFunc(credentialPaths(append([]string{ws.Root()}, plan.Writable...)...), func(path string) bool { return within(ws.Root(), path) })
	}
	return plan, stagedCopy(ws, dir, files, writes)
}

// stagedCopy fills a folder with some of the workspace's files, as they would be after some writes.
func stagedCopy(ws *workspace.Workspace, dir string, files []tree.File, writes []folder.Write) error {
	written := map[string]bool{}
	for _, w := range writes {
		if written[w.Path] = true; w.After != "" {
			if err := ws.CloneBlob(w.After, filepath.Join(dir, w.Path), ws.Folder.Mode(cmp.Or(w.Like, w.Path))); err != nil {
				return err
			}
		}
	}
	for _, file := range files {
		if written[file.Path] {
			continue
		}
		source, err := ws.Folder.Open(file.Path)
		if err == nil {
			err = folder.Clone(source, filepath.Join(dir, file.Path), ws.Folder.Mode(file.Path))
			_ = source.Close()
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
