package item

import (
	"docket/core/reply"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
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
	Warning string `json:"warning,omitempty"`
	// Notice says that some bytes are not valid text, and how to name the encoding.
	Notice string   `json:"notice,omitempty"`
	Stat   doc.Stat `json:"stat"`
	// Changes is empty until ListChanges is called.
	Changes []doc.Change `json:"changes"`
	// Omitted counts the changes that are not in Changes.
	Omitted int          `json:"omitted,omitempty"`
	Unseen  []doc.Unseen `json:"unseen"`

	// Diff is what a view draws.
	Diff *parsers.Diff `json:"-"`
}

// Hashes shows the versions, as FileChange.Hashes does.
func (f FileDiff) Hashes() string {
	return stored.FileChange{Before: f.Before, After: f.After}.Hashes()
}

// ListChanges fills in every change.
func (f *FileDiff) ListChanges() { f.ListPage(reply.Unlimited(), 0) }

// ListFirstChange fills in as little as shows that the file has changed.
func (f *FileDiff) ListFirstChange() {
	f.Changes = []doc.Change{}
	f.ListPage(reply.Spent(), 0)
}

// ListPage fills in the changes after the first few, as many as a budget allows.
func (f *FileDiff) ListPage(space *reply.Budget, skip int) {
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

// Refined returns the diff with its slow work done.
func (f FileDiff) Refined() FileDiff {
	if !f.Diff.Unfinished() {
		return f
	}
	return NewFileDiff(stored.FileChange{Path: f.Path, From: f.From, Before: f.Before, After: f.After}, f.Diff.Refine())
}

// A DiffList is the diffs of several files.
type DiffList struct {
	Files []FileDiff `json:"files"`
}

// NewFileDiff returns a file's diff with no change listed yet.
func NewFileDiff(change stored.FileChange, diff *parsers.Diff) FileDiff {
	f := FileDiff{
		Path: change.Path, From: change.From, Before: change.Before, After: change.After, Diff: diff,
		Format: diff.Format(), Warning: diff.Warning, Notice: diff.Notice(), Stat: diff.Stat(), Changes: []doc.Change{}, Unseen: reply.OrEmpty(diff.Unseen()),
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

// shorten cuts two long texts down to the stretch where they first differ.
func shorten(before, after string, limit int) (string, string) {
	if len(before) <= limit && len(after) <= limit {
		return before, after
	}
	return parsers.Window(before, after, limit)
}

// Refine does the slow work of some diffs.
func Refine(files []FileDiff) []FileDiff {
	for i := range files {
		files[i] = files[i].Refined()
	}
	return files
}
