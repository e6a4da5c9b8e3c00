package access

import (
	"slices"

	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/withhold"
	"docket/parsers/doc"
	"docket/store"
)

// applyRule filters a value whose type has a rule, and reports false if it has none.
func (p *pass) applyRule(pointer any) (handled bool, err error) {
	switch v := pointer.(type) {
	case *stop.Stop:
		err = p.stop(v)
	case *item.Item:
		err = p.item(v)
	case *item.FileDiff:
		err = p.diff(v)
	case *item.Evidence:
		err = p.evidence(v)
	case *tree.File: // It has only a name, a hash and a type.
	case *stored.CitedAs:
		err = p.citedAs(v)
	case *stored.Comment:
		err = p.comment(v)
	case *stored.Message:
		if !p.isActor(v.Author()) {
			v.Text = p.Redact(v.Text)
		}
	case *stored.Event:
		err = p.event(v)
	case *doc.Record:
		if shown, visible := p.Record(*v); visible {
			*v = shown
		} else {
			*v = doc.Record{Locator: v.Locator, Text: withhold.Mark}
		}
	default:
		return false, nil
	}
	return true, err
}

// leavesOut reports whether an entry of a list is to be left out of it.
func (p *pass) leavesOut(entry any) bool {
	switch v := entry.(type) {
	case *item.Item:
		return p.CheckOwner(v) != nil
	case tree.File:
		return p.DeniesScanned(v)
	case tree.Skipped:
		return p.Denies(v.Path)
	case item.Reference:
		return p.Denies(v.Path)
	}
	return false
}

// isActor reports whether an author is the one who asks. Its own words come back whole,
// since it may have to send them again.
func (p *pass) isActor(author stored.Actor) bool {
	return author.Name == p.Workspace.Actor.Name && author.Reviewer == p.Workspace.Actor.Reviewer
}

func (p *pass) item(it *item.Item) error {
	if err := p.CheckOwner(it); err != nil {
		return err
	}
	p.withholdNotes(it)
	if it.Kind == stored.KindEdit {
		if err := p.edit(it); err != nil {
			return err
		}
	}
	summary, text := it.Summary, ""
	if it.Draft != nil {
		text = it.Text
	}
	err := p.fields(it)
	if p.isActor(stored.Actor{Name: it.Agent}) || it.Kind == stored.KindCall {
		it.Summary = summary
		if it.Draft != nil {
			it.Text = text
		}
	}
	// Whether a figure matches would tell what is withheld.
	if it.Edit != nil && slices.ContainsFunc(it.Evidence, func(ev item.Evidence) bool { return len(ev.Withheld) > 0 }) {
		it.Figures = nil
	}
	return err
}

// edit withholds what was worked out from an edit's files, if the actor may not see all of them.
func (p *pass) edit(it *item.Item) error {
	for _, b := range it.Obstacles() {
		p.noteNames(b.Path)
	}
	edit := it.Edit
	if edit == nil {
		// A list has only the blockers, which may quote a check.
		if !slices.ContainsFunc(it.Blockers, func(b stored.Blocker) bool { return b.Kind == stored.CheckFailed }) {
			return nil
		}
		if err := p.Workspace.View(func(tx *store.Tx) error {
			e, err := stored.GetEdit(tx, it.ID, it.Rev)
			edit = &item.Edit{Changes: e.Revision.Files, Checks: e.Revision.Checks}
			return err
		}); err != nil {
			return err
		}
	}
	var touched []stored.Version
	for _, change := range edit.Changes {
		touched = append(touched, change.Base(), change.Result())
		p.noteNames(change.Path, change.From)
	}
	kinds, err := p.Withheld(touched...)
	if len(kinds) > 0 {
		edit.Figures, edit.LeftOut = nil, slices.Clone(edit.LeftOut)
		for i, l := range edit.LeftOut {
			p.noteNames(l.Path)
			edit.LeftOut[i] = stored.LeftOut{Path: l.Path, Why: withhold.Mark}
		}
	}
	edit.Checks = p.checks(edit.Checks, len(kinds) > 0)
	it.Blockers = p.blockers(it.Blockers, edit.Checks)
	if s := edit.Submission; s != nil {
		s.Checks = p.checks(s.Checks, len(kinds) > 0)
		s.Overridden = p.blockers(s.Overridden, s.Checks)
	}
	return err
}

// checks withholds what a check printed, if it ran on files that the agent may not
// see whole, or may have run the agent's own code among them.
func (p *pass) checks(checks []stored.Check, onWithheld bool) []stored.Check {
	checks = slices.Clone(checks)
	for i, c := range checks {
		if c.Detail != "" && (onWithheld || c.InCopy && p.Active()) {
			checks[i].Detail = withhold.Mark
		} else {
			checks[i].Detail = p.Redact(c.Detail)
		}
	}
	return checks
}

// blockers words each failed check's blocker again, from the filtered check.
func (p *pass) blockers(blockers []stored.Blocker, checks []stored.Check) []stored.Blocker {
	blockers = slices.Clone(blockers)
	for i, b := range blockers {
		if at := slices.IndexFunc(checks, func(c stored.Check) bool { return c.Name == b.Check }); b.Kind == stored.CheckFailed && at >= 0 {
			blockers[i] = checks[at].Blocker()
			p.replaced = append(p.replaced, b.Message, blockers[i].Message)
		}
	}
	return blockers
}

// diff puts a plain list in place of the diff of a file that has anything withheld.
func (p *pass) diff(d *item.FileDiff) error {
	if len(d.Withheld) > 0 {
		return nil // It has been filtered.
	}
	p.noteNames(d.Path, d.From)
	change := stored.FileChange{Path: d.Path, From: d.From, Before: d.Before, After: d.After}
	kinds, err := p.Withheld(change.Base(), change.Result())
	if err != nil || len(kinds) == 0 {
		return err
	}
	listed := len(d.Changes) > 0
	*d = item.NewFileDiff(change, p.Diff(d.Diff, kinds))
	d.Withheld = kinds
	if listed {
		d.ListChanges()
	}
	return nil
}

// evidence takes a citation's texts again, from what the actor may see of its file.
func (p *pass) evidence(ev *item.Evidence) error {
	p.noteNames(ev.Path)
	then, now := stored.Version{Path: ev.Path, Hash: ev.Hash}, stored.Version{}
	if ev.Now != nil {
		ev.Now = new(*ev.Now)
		now = stored.Version{Path: ev.Now.Path, Hash: ev.Now.Hash}
	}
	if _, kept := p.Workspace.Store.BlobSize(ev.Hash); !kept && p.FiltersContent() {
		// The store has lost it, so there is no telling what its text should hide.
		ev.Text, ev.Difference, ev.Withheld = withhold.Mark, nil, []string{withhold.Denied}
		if ev.Now != nil {
			ev.Now.Text = withhold.Mark
		}
		return nil
	}
	kinds, err := p.Withheld(then, now)
	if err != nil || len(kinds) == 0 {
		return err
	}
	ev.Withheld, ev.Difference = kinds, nil
	ev.Text, err = p.excerpt(then, ev.Locator, stored.ExcerptBytes)
	if err == nil && ev.Now != nil {
		ev.Now.Text, err = p.excerpt(now, ev.Now.Locator, stored.ExcerptBytes)
	}
	return err
}

func (p *pass) citedAs(cited *stored.CitedAs) error {
	p.noteNames(place.ParseCite(cited.Cite).Path)
	if cited.Now == nil {
		return nil
	}
	kinds, err := p.Withheld(stored.Version{Path: cited.Now.Path, Hash: cited.Now.Hash})
	if len(kinds) > 0 {
		cited.Now = nil
	}
	return err
}

func (p *pass) comment(c *stored.Comment) error {
	p.noteNames(c.Path)
	c.Text = p.Redact(c.Text)
	at := stored.Version{Path: c.Path, Hash: c.Hash}
	kinds, err := p.Withheld(at)
	if _, kept := p.Workspace.Store.BlobSize(c.Hash); err == nil && (len(kinds) > 0 || !kept && p.FiltersContent()) {
		c.Quote, err = p.excerpt(at, c.Locator, stored.QuoteBytes)
	}
	return err
}

// event takes from an entry of the log what it says of denied files, and what is another agent's own.
func (p *pass) event(e *stored.Event) error {
	visible, err := p.maySeeText(e)
	count := len(e.Cites) + len(e.Files)
	e.Cites = slices.DeleteFunc(e.Cites, func(cite string) bool { return p.Denies(place.ParseCite(cite).Path) })
	e.Files = slices.DeleteFunc(e.Files, func(f stored.FileChange) bool { return p.Denies(f.Path) || p.Denies(f.From) })
	if !visible || len(e.Cites)+len(e.Files) < count {
		e.Text = withhold.Mark
	} else {
		e.Text = p.Redact(e.Text)
	}
	return err
}
