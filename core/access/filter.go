// Package access says what an agent may see and name: it applies the read policy.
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
	"docket/core/withhold"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// A Filter stands between the workspace and one actor. A reviewer's hides nothing.
type Filter struct {
	withhold.Policy
	Workspace *workspace.Workspace
}

// ForAgents is the one that agents have, whoever asks.
func ForAgents(ws *workspace.Workspace) (Filter, error) {
	settings, err := ws.Config()
	return Filter{withhold.Policy{Read: settings.Read}, ws}, err
}

func For(ws *workspace.Workspace) (Filter, error) {
	if ws.Actor.Reviewer {
		return Filter{Workspace: ws}, nil
	}
	return ForAgents(ws)
}

// Under is screen, for a caller that has loaded the settings.
func Under(ws *workspace.Workspace, settings config.Config) Filter {
	if ws.Actor.Reviewer {
		return Filter{Workspace: ws}
	}
	return Filter{withhold.Policy{Read: settings.Read}, ws}
}

func denied(path string) *stop.Stop {
	return stop.Refuse(path+" is kept from agents by this workspace's read policy", stop.NewOption("files", "see the files that you may read", "files"))
}

// Withheld returns the kinds of thing that are taken out of any of some versions.
func (filter Filter) Withheld(versions ...stored.Version) ([]string, error) {
	all := []string{}
	for _, v := range versions {
		if filter.Denies(v.Path) {
			return []string{withhold.Denied}, nil
		}
		if _, kept := filter.Workspace.Store.BlobSize(v.Hash); !kept || !filter.Screens() {
			continue
		}
		settings, err := filter.Workspace.Config()
		if err != nil {
			return nil, err
		}
		key := store.Key("withheld", filter.Workspace.ParsingOf(settings.Encodings, v.Path).Parser(v.Path), string(v.Hash), fmt.Sprint(filter.Read.Withhold, filter.Read.Redact))
		kinds, err := store.Cached(filter.Workspace.Store, key, func() (_ []string, err error) {
			var data []byte
			file, err := filter.Workspace.ParseIn(settings.Encodings, v)
			if err == nil && file.Doc != nil {
				data, err = filter.Workspace.Store.ReadBlob(v.Hash)
			}
			if err != nil {
				return nil, err
			}
			return filter.Inspect(file, data), nil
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
func (filter Filter) CheckWhole(v stored.Version) error {
	kinds, err := filter.Withheld(v)
	if err != nil || len(kinds) == 0 {
		return err
	}
	if filter.Denies(v.Path) {
		return denied(v.Path)
	}
	return stop.Refuse(fmt.Sprintf("%s may hold %s, which this workspace keeps from agents, so its bytes are not given out. Read its records, and change it with --set", v.Path, withhold.Words(kinds)),
		stop.NewOption("read", "read what you may see of it", "read", place.Cite(v.Path, v.Hash, "")))
}

// View returns a version's file as the actor may see it. In one that an edit made, the results of
// formulas are kept back until the workspace has it: the agent could else have them copy hidden cells.
func (filter Filter) View(v stored.Version, file *parsers.File) (*parsers.File, error) {
	kinds, err := filter.Withheld(v)
	if err != nil || !slices.Contains(kinds, config.Hidden) {
		return filter.File(file), err
	}
	if now, _ := filter.Workspace.Folder.QuickHash(v.Path); now != v.Hash {
		err = filter.Workspace.View(func(tx *store.Tx) error {
			filter.NoResults = madeByEdit(tx, v)
			return nil
		})
	}
	return filter.File(file), err
}

func madeByEdit(tx *store.Tx, v stored.Version) bool {
	for _, id := range stored.EditsByPath.Scan(tx, store.Key(v.Path, "")) {
		for _, r := range stored.Revisions.Scan(tx, store.Key(id, "")) {
			if slices.ContainsFunc(r.Files, func(f stored.FileChange) bool { return f.Result() == v }) {
				return true
			}
		}
	}
	return false
}

// excerpt returns the text at a place, as the actor may see it.
func (filter Filter) excerpt(v stored.Version, locator string, limit int) (string, error) {
	if filter.Denies(v.Path) {
		return withhold.Mark, nil
	}
	file, err := filter.Workspace.Parse(v)
	if err != nil || file == nil {
		return "", err
	}
	whole, err := file.Select(locator)
	if err != nil {
		return withhold.Mark, nil //nolint:nilerr // What cannot be looked at again is not vouched for.
	}
	before, _ := file.Excerpt(whole, 1)
	if file, err = filter.View(v, file); err != nil {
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

// Evidence takes each citation's text again, through the screen.
func (filter Filter) Evidence(list []item.Evidence) error {
	for i := range list {
		ev := &list[i]
		then, now := stored.Version{Path: ev.Path, Hash: ev.Hash}, stored.Version{}
		if ev.Now != nil {
			now = stored.Version{Path: ev.Now.Path, Hash: ev.Now.Hash}
		}
		if _, kept := filter.Workspace.Store.BlobSize(ev.Hash); !kept && filter.Screens() {
			// The store has lost it, so there is no telling what its text should hide.
			if ev.Text, ev.Difference, ev.Withheld = withhold.Mark, nil, []string{withhold.Denied}; ev.Now != nil {
				ev.Now = new(*ev.Now)
				ev.Now.Text = withhold.Mark
			}
			continue
		}
		kinds, err := filter.Withheld(then, now)
		if err == nil && len(kinds) > 0 {
			ev.Withheld, ev.Difference = kinds, nil
			ev.Text, err = filter.excerpt(then, ev.Locator, stored.ExcerptBytes)
		}
		if err == nil && len(kinds) > 0 && ev.Now != nil {
			ev.Now = new(*ev.Now)
			ev.Now.Text, err = filter.excerpt(now, ev.Now.Locator, stored.ExcerptBytes)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Diffs puts a plain list in place of each diff of a file that has anything withheld.
func (filter Filter) Diffs(files []item.FileDiff) error {
	for i, f := range files {
		change := stored.FileChange{Path: f.Path, From: f.From, Before: f.Before, After: f.After}
		kinds, err := filter.Withheld(change.Base(), change.Result())
		if err != nil {
			return err
		}
		if len(kinds) > 0 {
			files[i] = item.NewFileDiff(change, filter.Diff(f.Diff, kinds))
			files[i].Withheld = kinds
		}
	}
	return nil
}

// Edit screens all that an edit quotes, but for its diffs.
func (filter Filter) Edit(it *item.Item) error {
	if !filter.Active() {
		return nil
	}
	var touched []stored.Version
	for _, f := range it.Changes {
		touched = append(touched, f.Base(), f.Result())
	}
	kinds, err := filter.Withheld(touched...)
	if err != nil {
		return err
	}
	it.Checks = filter.checks(it.Checks, len(kinds) > 0)
	it.Blockers = filter.blockers(it.Blockers, it.Checks)
	if it.Submission != nil {
		it.Submission = new(*it.Submission)
		it.Submission.Checks = filter.checks(it.Submission.Checks, len(kinds) > 0)
		it.Submission.Overridden = filter.blockers(it.Submission.Overridden, it.Submission.Checks)
		it.Submission.Evidence = unquoted(it.Submission.Evidence)
		it.Submission.Override = filter.Redact(it.Submission.Override)
	}
	filter.Verdict(it)
	it.Summary = filter.Words(stored.Actor{Name: it.Agent}, it.Summary)
	for i := range it.Comments {
		c := &it.Comments[i]
		if c.Quote, err = filter.excerpt(stored.Version{Path: c.Path, Hash: c.Hash}, c.Locator, stored.QuoteBytes); err != nil {
			return err
		}
		c.Text = filter.Redact(c.Text)
	}
	it.Uncited = slices.DeleteFunc(it.Uncited, func(r item.Reference) bool { return filter.Denies(r.Path) })
	err = filter.Evidence(it.Evidence)
	// Whether a figure matches would tell what is withheld.
	if len(kinds) > 0 || slices.ContainsFunc(it.Evidence, func(ev item.Evidence) bool { return len(ev.Withheld) > 0 }) {
		it.Figures = nil
	}
	return err
}

func unquoted(list []stored.CitedAs) []stored.CitedAs {
	list = slices.Clone(list)
	for i := range list {
		list[i].Now = nil
	}
	return list
}

// checks withholds what a check printed, if it ran on files that the agent may not
// see whole, or may have run the agent's own code among them.
func (filter Filter) checks(checks []stored.Check, onWithheld bool) []stored.Check {
	checks = slices.Clone(checks)
	for i, c := range checks {
		if checks[i].Detail = filter.Redact(c.Detail); c.Detail != "" && (onWithheld || c.InCopy) {
			checks[i].Detail = withhold.Mark
		}
	}
	return checks
}

func (filter Filter) blockers(blockers []stored.Blocker, checks []stored.Check) []stored.Blocker {
	blockers = slices.Clone(blockers)
	for i, b := range blockers {
		if at := slices.IndexFunc(checks, func(c stored.Check) bool { return c.Name == b.Check }); b.Kind == stored.CheckFailed && at >= 0 {
			blockers[i] = checks[at].Blocker()
		}
	}
	return blockers
}

// Event takes from an entry of the log what it says of denied files.
func (filter Filter) Event(e stored.Event) stored.Event {
	if !filter.Active() {
		return e
	}
	count := len(e.Cites) + len(e.Files)
	e.Cites = slices.DeleteFunc(e.Cites, func(cite string) bool { return filter.Denies(place.ParseCite(cite).Path) })
	e.Files = slices.DeleteFunc(e.Files, func(f stored.FileChange) bool { return filter.Denies(f.Path) || filter.Denies(f.From) })
	if e.Text = filter.Redact(e.Text); len(e.Cites)+len(e.Files) < count {
		e.Text = withhold.Mark
	}
	return e
}

// KeptFromAgents says, for a reviewer, what this screen kept from an edit's agent of its files and sources.
func (filter Filter) KeptFromAgents(it *item.Item) ([]string, error) {
	if !filter.Active() {
		return nil, nil
	}
	var lines []string
	var versions []stored.Version
	for _, f := range it.Changes {
		versions = append(versions, f.Base())
	}
	for _, ev := range it.Evidence {
		versions = append(versions, stored.Version{Path: ev.Path, Hash: ev.Hash})
	}
	for _, v := range versions {
		kinds, err := filter.Withheld(v)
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
func (filter Filter) CheckMove(from stored.Version, to string) error {
	settings, err := filter.Workspace.Config()
	if err != nil || strings.EqualFold(filepath.Ext(from.Path), filepath.Ext(to)) && settings.Encodings.Of(from.Path) == settings.Encodings.Of(to) {
		return err
	}
	return filter.CheckWhole(from)
}

// CheckVisible refuses to change a place that has anything withheld in it, since the
// agent cannot know what it would overwrite.
func (filter Filter) CheckVisible(v stored.Version, file *parsers.File, locator string) error {
	selection, err := file.Select(locator)
	if err != nil || !filter.Screens() {
		return nil //nolint:nilerr // A place that is not there yet hides nothing.
	}
	for r := range selection.Records {
		if shown, ok := filter.Record(r); !ok || !sameRecord(shown, r) {
			return stop.Refuse(place.Name(v.Path, locator)+" holds something that this workspace keeps from agents, so you cannot change it",
				stop.NewOption("read", "read what you may see of the file", "read", place.Cite(v.Path, v.Hash, "")))
		}
	}
	return nil
}

func sameRecord(a, b doc.Record) bool {
	return a.Text == b.Text && a.Raw == b.Raw && a.Formula == b.Formula
}
