// Package access says what an agent may see and name.
//
// Filter.Apply is the read policy on the way out: every answer passes through it. The
// rest is for what cannot wait until then: a path that an agent types, bytes that it is
// given whole, and text that is searched or paged.
package access

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/withhold"
	"docket/core/workspace"
	"docket/parsers"
	"docket/store"
)

// A Filter stands between the workspace and one actor. A reviewer's hides nothing.
type Filter struct {
	withhold.Policy
	Workspace *workspace.Workspace

	forAgent bool
	ignores  *tree.Ignores
}

// For returns the filter of a workspace's actor. If the settings do not load, an agent's hides all that it can.
func For(ws *workspace.Workspace) (Filter, error) {
	if ws.Actor.Reviewer {
		return Under(ws, config.Config{}), nil
	}
	return ForAgents(ws)
}

// ForAgents returns the filter that agents have, whoever asks.
func ForAgents(ws *workspace.Workspace) (Filter, error) {
	settings, err := ws.Config()
	if err != nil {
		settings.Read = withhold.Strictest().Read
	}
	return AgentsUnder(ws, settings), err
}

// Under is For, for a caller that has loaded the settings.
func Under(ws *workspace.Workspace, settings config.Config) Filter {
	if ws.Actor.Reviewer {
		return Filter{Workspace: ws, ignores: tree.IgnoresOf(ws.Folder)}
	}
	return AgentsUnder(ws, settings)
}

// AgentsUnder is ForAgents, for a caller that has loaded the settings.
func AgentsUnder(ws *workspace.Workspace, settings config.Config) Filter {
	return Filter{Policy: withhold.Policy{Read: settings.Read}, Workspace: ws, forAgent: true, ignores: tree.IgnoresOf(ws.Folder)}
}

// Withheld returns the kinds of thing that are taken out of any of some versions.
func (f Filter) Withheld(versions ...stored.Version) ([]string, error) {
	all := []string{}
	for _, v := range versions {
		if denied, err := f.deniesVersion(v); denied || err != nil {
			return []string{withhold.Denied}, err
		}
		if _, kept := f.Workspace.Store.BlobSize(v.Hash); !kept || !f.FiltersContent() {
			continue
		}
		settings, err := f.Workspace.Config()
		if err != nil {
			return nil, err
		}
		key := f.withheldKey(f.Workspace.ParsingOf(settings.Encodings, v.Path), v)
		kinds, err := store.Cached(f.Workspace.Store, key, func() (_ []string, err error) {
			var data []byte
			file, err := f.Workspace.ParseIn(settings.Encodings, v)
			if err == nil && file.Doc != nil {
				data, err = f.Workspace.Store.ReadBlob(v.Hash)
			}
			if err != nil {
				return nil, err
			}
			return f.Inspect(file, data), nil
		})
		if err != nil {
			return nil, err
		}
		all = append(all, kinds...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// CheckWhole refuses the exact bytes of a version that has anything withheld.
func (f Filter) CheckWhole(v stored.Version) error {
	kinds, err := f.Withheld(v)
	if err != nil || len(kinds) == 0 {
		return err
	}
	if f.Denies(v.Path) {
		return f.denial(v.Path)
	} else if slices.Contains(kinds, withhold.Denied) {
		return f.CheckVersion(v)
	}
	refusal := stop.Refuse(fmt.Sprintf("%s may hold %s, which this workspace keeps from agents, so its bytes are not given out", v.Path, withhold.Words(kinds)),
		stop.NewOption("read", "read what you may see of it", stop.Action{Do: stop.Read, Place: place.Cite(v.Path, v.Hash, "")}))
	refusal.Advice = stop.Advise(". Read its records, and change it with %s", stop.Argument("set"))
	return refusal
}

// View returns a version's file as the actor may see it. In one that an edit made, the results of
// formulas are kept back until the workspace has it: the agent could else have them copy hidden cells.
func (f Filter) View(v stored.Version, file *parsers.File) (*parsers.File, error) {
	policy, err := f.PolicyFor(v)
	return policy.File(file), err
}

// PolicyFor is the policy that View applies to a version.
func (f Filter) PolicyFor(v stored.Version) (withhold.Policy, error) {
	kinds, err := f.Withheld(v)
	if err != nil || !slices.Contains(kinds, config.Hidden) {
		return f.Policy, err
	}
	if now, _ := f.Workspace.Folder.QuickHash(v.Path); now != v.Hash {
		err = f.Workspace.View(func(tx *store.Tx) error {
			f.NoResults = madeByEdit(tx, v)
			return nil
		})
	}
	return f.Policy, err
}

// excerpt returns the text at a place, as the actor may see it.
func (f Filter) excerpt(v stored.Version, locator string, limit int) (string, error) {
	if denied, err := f.deniesVersion(v); denied || err != nil {
		return withhold.Mark, err
	}
	file, err := f.Workspace.Parse(v)
	if err != nil || file == nil {
		return "", err
	}
	whole, err := file.Select(locator)
	if err != nil {
		return withhold.Mark, nil //nolint:nilerr // What cannot be looked at again is not vouched for.
	}
	before, _ := file.Excerpt(whole, 1)
	if file, err = f.View(v, file); err != nil {
		return "", err
	}
	selection, err := file.Select(locator)
	if err != nil {
		return "", err
	}
	if text, _ := file.Excerpt(selection, limit); text != "" || before == "" {
		return text, nil
	}
	return withhold.Mark, nil
}

// KeptFromAgents says, for a reviewer, what this filter kept from an edit's agent of its files and sources.
func (f Filter) KeptFromAgents(it *item.Item) ([]string, error) {
	var lines []string
	var versions []stored.Version
	for _, change := range it.Changes {
		versions = append(versions, change.Base())
	}
	for _, ev := range it.Evidence {
		versions = append(versions, stored.Version{Path: ev.Path, Hash: ev.Hash})
	}
	for _, v := range versions {
		if v.Hash == "" {
			continue
		}
		kinds, err := f.Withheld(v)
		if err != nil {
			return nil, err
		}
		if line := v.Path + ": " + withhold.Words(kinds); len(kinds) > 0 && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// CheckMove refuses a new name under which a file would be read as another format or
// encoding, in which the policy would not know what to withhold.
func (f Filter) CheckMove(from stored.Version, to string) error {
	settings, err := f.Workspace.Config()
	if err != nil || strings.EqualFold(filepath.Ext(from.Path), filepath.Ext(to)) && settings.Encodings.Of(from.Path) == settings.Encodings.Of(to) {
		return err
	}
	return f.CheckWhole(from)
}
