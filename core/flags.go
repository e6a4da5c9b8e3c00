package core

import (
	"path"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/item"
	"docket/core/tree"
)

// Flags gathers what a reviewer should know before opening an edit.
func Flags(ws *Workspace, files []item.FileDiff, settings config.Config) []string {
	var flags []string
	add := func(flag string) {
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	for _, f := range files {
		if ws.Configures(settings, f.Path) || f.From != "" && ws.Configures(settings, f.From) {
			add(item.FlagConfig)
		}
		if len(f.Unseen) > 0 {
			add(item.FlagUnseen)
		}
		for change := range f.Diff.Changes() {
			for _, flag := range change.Flags {
				add(flag)
			}
		}
	}
	slices.Sort(flags)
	return flags
}

// Configures reports whether a file is the settings, the policy or a check's script, or says
// which files Docket looks at, in any letter case.
func (ws *Workspace) Configures(settings config.Config, name string) bool {
	name = strings.ToLower(name)
	return name == config.File || path.Base(name) == CopyMarkerFile || slices.Contains(tree.IgnoreFiles[:], path.Base(name)) ||
		slices.ContainsFunc(settings.Checks, func(c config.Check) bool { return isScript(c, name) }) || ws.isPolicy(settings, name)
}
