package core

import (
	"context"
	"fmt"
	"time"

	"docket/core/reply"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// A FileDiff is what changes in one file.
type FileDiff struct {
	Path string `json:"path"`
	// From is the old path of a file that is moved.
	From       string         `json:"from,omitempty"`
	Status     parsers.Status `json:"status"`
	Format     string         `json:"format"`
	Before     stored.Hash    `json:"before"`
	After      stored.Hash    `json:"after"`
	BeforeSize int64          `json:"before_size"`
	AfterSize  int64          `json:"after_size"`
	// Withheld are the kinds of thing that the read policy takes out of it.
	Withheld []string `json:"withheld,omitempty"`
	// Warning says why the content was not compared.
	Warning string   `json:"warning,omitempty"`
	Stat    doc.Stat `json:"stat"`
	// Changes is empty until ListChanges is called.
	Changes []doc.Change `json:"changes"`
	// Omitted counts the changes that are not in Changes.
	Omitted int          `json:"omitted,omitempty"`
	Unseen  []doc.Unseen `json:"unseen"`

	// Diff is what a view draws.
	Diff *parsers.Diff `json:"-"`
}

// A DiffList is the diffs of several files.
type DiffList struct {
	Files []FileDiff `json:"files"`
}

func newFileDiff(change stored.FileChange, diff *parsers.Diff) FileDiff {
	f := FileDiff{
		Path: change.Path, From: change.From, Before: change.Before, After: change.After, Diff: diff,
		Format: diff.Format(), Warning: diff.Warning, Stat: diff.Stat(), Changes: []doc.Change{}, Unseen: reply.OrEmpty(diff.Unseen()),
		Status: stored.StatusOf(diff.Before != nil, diff.After != nil, change.From != "", diff.Identical),
	}
	f.Omitted = f.Stat.Total()
	if diff.Before != nil {
		f.BeforeSize = diff.Before.Size
	}
	if diff.After != nil {
		f.AfterSize = diff.After.Size
	}
	return f
}

// Hashes shows the versions, as FileChange.Hashes does.
func (f FileDiff) Hashes() string {
	return stored.FileChange{Before: f.Before, After: f.After}.Hashes()
}

// ListChanges fills in every change.
func (f *FileDiff) ListChanges() { f.listChanges(reply.Unlimited(), 0) }

// ListFirstChange fills in as little as shows that the file has changed.
func (f *FileDiff) ListFirstChange() {
	f.Changes = []doc.Change{}
	f.listChanges(reply.Spent(), 0)
}

func (f *FileDiff) listChanges(space *reply.Budget, skip int) {
	const envelope, longest = 80, 2000
	for change := range f.Diff.Changes() {
		if skip--; skip >= 0 {
			continue
		}
		if space.Capped {
			change.Before, change.After = shorten(change.Before, change.After, longest)
		}
		change.Flags = reply.OrEmpty(change.Flags)
		// Each file shows at least one change, so that none looks unchanged.
		if !space.Take(envelope+len(change.Locator)+len(change.Before)+len(change.After)+len(change.Detail)) && len(f.Changes) > 0 {
			break
		}
		f.Changes = append(f.Changes, change)
	}
	f.Omitted = f.Stat.Total() - len(f.Changes)
}

// shorten cuts two long texts down to the stretch where they first differ.
func shorten(before, after string, limit int) (string, string) {
	if len(before) <= limit && len(after) <= limit {
		return before, after
	}
	return parsers.Window(before, after, limit)
}

// Refined returns the diff with as much of its slow work done as ctx allows.
func (f FileDiff) Refined(ctx context.Context) FileDiff {
	if !f.Diff.Unfinished() {
		return f
	}
	return newFileDiff(stored.FileChange{Path: f.Path, From: f.From, Before: f.Before, After: f.After}, f.Diff.Refine(ctx))
}

// refine gives diffs that someone is waiting for a short time to do their slow work in.
func refine(files []FileDiff) []FileDiff {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	for i := range files {
		files[i] = files[i].Refined(ctx)
	}
	return files
}

// Compare returns the diff of one of an edit's files, whole, for the review screen.
func (d *Desk) Compare(change stored.FileChange) (FileDiff, error) {
	diff, err := d.compare(change.Base(), change.Result())
	if err != nil {
		return FileDiff{}, fmt.Errorf("compare %s: %w", change.Path, err)
	}
	return newFileDiff(change, diff), nil
}

func (d *Desk) compareAll(changes []stored.FileChange) ([]FileDiff, error) {
	files := make([]FileDiff, len(changes))
	for i, change := range changes {
		var err error
		if files[i], err = d.Compare(change); err != nil {
			return nil, err
		}
	}
	return refine(files), nil
}

// screenedDiffs is compareAll for an answer.
func (d *Desk) screenedDiffs(changes []stored.FileChange) ([]FileDiff, error) {
	s, err := d.screen()
	if err != nil {
		return nil, err
	}
	files, err := d.compareAll(changes)
	if err != nil {
		return nil, err
	}
	return files, s.diffs(files)
}

// addDiffs gives an edit its files, with as many changes as fit in one answer, after the first few.
func (d *Desk) addDiffs(item *Item, skip int) (err error) {
	if item.Edit == nil {
		return nil
	}
	if item.Files, err = d.screenedDiffs(item.Changes); err != nil {
		return err
	}
	budget := d.budget(0)
	for _, ev := range item.Evidence {
		budget.Bytes -= len(ev.Text)
	}
	if r := item.Figures; budget.Capped && r != nil {
		// An agent needs to hear most of those that it should mend.
		const most = 30
		if item.Figures = new(*r); len(r.Figures) > most {
			doubtful := item.Doubtful()
			item.Figures.Figures = reply.OrEmpty(doubtful[:min(most, len(doubtful))])
		}
		budget.Bytes -= 150 * len(item.Figures.Figures)
	}
	passed := 0
	for i := range item.Files {
		f := &item.Files[i]
		skipped := max(0, min(skip-passed, f.Stat.Total()))
		if f.listChanges(budget, skipped); item.Next == "" && skipped+len(f.Changes) < f.Stat.Total() {
			item.Next = fmt.Sprintf("%d.%d", item.Rev, passed+skipped+len(f.Changes))
		}
		passed += f.Stat.Total()
	}
	return nil
}

// Diff returns the diffs of a revision; 0 is the latest.
func (d *Desk) Diff(id string, rev int) (DiffList, error) {
	var e stored.Edit
	err := d.view(func(tx *store.Tx) (err error) {
		e, err = stored.GetEdit(tx, id, rev)
		return err
	})
	if err != nil {
		return DiffList{}, err
	}
	files, err := d.screenedDiffs(e.Revision.Files)
	return DiffList{files}, err
}

// Source returns the parsed view of a version that evidence names.
func (d *Desk) Source(path string, hash stored.Hash) (*parsers.File, error) {
	return d.parse(stored.Version{Path: path, Hash: hash})
}
