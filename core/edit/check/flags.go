package check

import (
	"slices"

	"docket/core/access"
	"docket/core/config"
	"docket/core/item"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
)

// Flags gathers what a reviewer should know before opening an edit.
func Flags(ws *workspace.Workspace, files []item.FileDiff, settings config.Config) []string {
	var flags []string
	add := func(flag string) {
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	filter := access.Under(ws, settings)
	for _, f := range files {
		either := func(test func(path string) bool) bool { return test(f.Path) || f.From != "" && test(f.From) }
		if either(func(path string) bool { return ws.Configures(settings, path) }) {
			add(item.FlagConfig)
		}
		if either(config.StartsPrograms) {
			add(item.FlagRunsCode)
		}
		if either(filter.Sensitive) || isPrivateKey(ws, f) {
			add(item.FlagSensitive)
		}
		if breaksSignature(ws, f) {
			add(item.FlagSignatureLost)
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

// isPrivateKey reports whether an edit would leave a key in a file, whatever that is called.
func isPrivateKey(ws *workspace.Workspace, f item.FileDiff) bool {
	if f.After == "" {
		return false
	}
	_, mime, _ := ws.Describe(stored.Version{Path: f.Path, Hash: f.After}) // The stage fails later if it cannot be read.
	return mime == parsers.PrivateKeyMIME
}
