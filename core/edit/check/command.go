package check

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"docket/core/config"
	"docket/core/edit/process"
	"docket/core/folder"
	"docket/core/stop"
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
	if c.InCopy {
		writes = slices.DeleteFunc(writes, func(w folder.Write) bool { return workspace.IsScript(c, w.Path) })
	}
	dir, err := ws.Store.TempDir("check-")
	if err != nil {
		return stored.Check{}, false, err
	}
	defer workspace.RemoveTree(dir)
	if err := stagedCopy(ws, dir, state, writes); err != nil {
		return stored.Check{}, false, err
	}
	where := ws.Root()
	if c.InCopy {
		where = dir
	}
	output, failure := process.Run(c.Run, where, []string{"DOCKET_STAGED=" + dir, "DOCKET_FILES=" + strings.Join(paths, "\n"), "DOCKET_AGENT=check"}, cmp.Or(c.Timeout.Duration, time.Minute))
	check := stored.Check{Name: c.Name, Status: stored.CheckPass, Detail: strings.ReplaceAll(output, dir, "$DOCKET_STAGED"), InCopy: c.InCopy}
	if failure != nil {
		check.Status, check.Detail = stored.CheckFail, strings.TrimSpace(check.Detail+"\n("+failure.Error()+")")
	}
	return check, true, nil
}

// stagedCopy fills a folder with the workspace's files as they would be after some writes.
func stagedCopy(ws *workspace.Workspace, dir string, state *tree.State, writes []folder.Write) error {
	written := map[string]bool{}
	for _, w := range writes {
		if written[w.Path] = true; w.After != "" {
			if err := ws.CloneBlob(w.After, filepath.Join(dir, w.Path), ws.Folder.Mode(cmp.Or(w.Like, w.Path))); err != nil {
				return err
			}
		}
	}
	for file := range state.Files() {
		if written[file.Path] {
			continue
		}
		source, err := ws.Folder.Open(file.Path)
		if err == nil {
			err = folder.Clone(source, filepath.Join(dir, file.Path), ws.Folder.Mode(file.Path))
			_ = source.Close()
		}
		if err != nil && stop.CodeOf(err) != stop.CodeNotFound {
			return err
		}
	}
	return nil
}
