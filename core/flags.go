package core

import (
	"path"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/tree"
)

// Flags of an edit as a whole, beside those of its changes.
const (
	// FlagConfig is an edit to what steers Docket itself.
	FlagConfig = "config"
	// FlagUnseen is an edit with a part that changed and was not compared.
	FlagUnseen = "unseen"
)

// cautions word the flags that call for a second look, the gravest first.
var cautions = [][2]string{
	{FlagConfig, "it changes Docket's own settings, policy or checks, or which files it looks at"},
	{"macro", "macros change"},
	{"content-lost", "content is lost"},
	{"new-error", "a cell now shows an error"},
	{"formula-to-constant", "a formula becomes a fixed value"},
	{"range-not-extended", "a total misses a new row or column"},
	{"not-adjusted", "a formula was not adjusted when cells moved"},
	{"inconsistent-formula", "a formula differs from its neighbours"},
	{"type-changed", "a value changes its type"},
	{"external-link", "a link to another file changes"},
	{"untracked", "a change is not tracked, though others are"},
	{"hidden", "hidden content changes"},
	{"off-slide", "something is off its slide"},
}

// Cautions say in words what the item's flags warn of.
func (i *Item) Cautions() []string {
	var words []string
	for _, caution := range cautions {
		if slices.Contains(i.Flags, caution[0]) {
			words = append(words, caution[1])
		}
	}
	return words
}

// flagsOf gathers what a reviewer should know before opening an edit.
func (d *Desk) flagsOf(files []FileDiff, settings config.Config) []string {
	var flags []string
	add := func(flag string) {
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	for _, f := range files {
		if d.steers(settings, f.Path) || f.From != "" && d.steers(settings, f.From) {
			add(FlagConfig)
		}
		if len(f.Unseen) > 0 {
			add(FlagUnseen)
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

// steers reports whether a file is the settings, the policy or a check's script, or says
// which files Docket looks at, in any letter case.
func (d *Desk) steers(settings config.Config, name string) bool {
	name = strings.ToLower(name)
	return name == config.File || path.Base(name) == copyMarker || slices.Contains(tree.IgnoreFiles[:], path.Base(name)) ||
		slices.ContainsFunc(settings.Checks, func(c config.Check) bool { return isScript(c, name) }) || d.isPolicy(settings, name)
}
