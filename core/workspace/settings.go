package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/folder"
	"docket/core/stop"
	"docket/core/tree"
)

// Config reads the settings afresh, so that an open screen follows a change to them.
func (ws *Workspace) Config() (config.Config, error) {
	settings, err := config.Load(ws.Root())
	if err != nil {
		return settings, stop.Errorf(stop.CodeConfig, "%w", err)
	}
	return settings, nil
}

// PolicyPath is where the workspace's policy file is, or would be.
func (ws *Workspace) PolicyPath() (string, error) {
	settings, err := ws.Config()
	return ws.policyPath(settings), err
}

func (ws *Workspace) policyPath(settings config.Config) string {
	if path := filepath.FromSlash(settings.Gate.Policy); filepath.IsAbs(path) {
		return path
	}
	return ws.Folder.Abs(ws.Folder.Spelling(settings.Gate.Policy))
}

// IsPolicy reports whether a path in the workspace is the policy's, in any letter case.
func (ws *Workspace) IsPolicy(settings config.Config, path string) bool {
	if path == "" {
		return false
	}
	named := ws.policyPath(settings)
	target, _ := filepath.EvalSymlinks(named)
	return folder.SameName(ws.Folder.Abs(path), named) || folder.SameName(ws.Folder.Abs(path), target)
}

// Configures reports whether a file is the settings, the policy or a check's script, or says
// which files Docket looks at, in any letter case.
func (ws *Workspace) Configures(settings config.Config, name string) bool {
	name = strings.ToLower(name)
	return name == config.File || path.Base(name) == CopyMarkerFile || slices.Contains(tree.IgnoreFiles[:], path.Base(name)) ||
		slices.ContainsFunc(settings.Checks, func(c config.Check) bool { return IsScript(c, name) }) || ws.IsPolicy(settings, name)
}

// IsScript reports whether a check runs the file at a path.
func IsScript(c config.Check, path string) bool {
	return slices.ContainsFunc(c.Scripts(), func(script string) bool { return folder.SameName(script, path) })
}
