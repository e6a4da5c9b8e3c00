package check

import (
	"slices"

	"docket/core/config"
	"docket/core/item"
	"docket/core/workspace"
)

// Flags gathers what a reviewer should know before opening an edit.
func Flags(ws *workspace.Workspace, files []item.FileDiff, settings config.Config) []string {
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
