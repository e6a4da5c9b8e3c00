package parsers

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"docket/parsers/doc"
)

// Status is what happened to a file.
type Status string

// The statuses of a file.
const (
	Added    Status = "added"
	Removed  Status = "removed"
	Modified Status = "modified"
	Moved    Status = "moved"
	Same     Status = "same"
)

// WhyUnaccounted is the last resort, for two versions in which nothing was found to differ.
const WhyUnaccounted = "the bytes differ, though nothing that Docket compares does"

// A Diff is the difference between two versions of a file. It is immutable.
type Diff struct {
	// Before is nil for an added file, After for a removed one.
	Before, After *File
	// Content is nil when the content was not compared, and Warning says why.
	Content doc.Comparison
	Warning string
	// Identical is set when the bytes are the same.
	Identical bool

	notes  []doc.Change
	unseen []doc.Unseen
}

// Compare aligns two versions. When their bytes differ, Changes and Unseen are
// never both empty.
func Compare(before, after *File, identical bool, options Options) *Diff {
	d := &Diff{Before: before, After: after, Identical: identical}
	d.Warning = d.align(options)
	d.account()
	return d
}

// account sets the notes and the unseen parts, so that no difference goes untold.
func (d *Diff) account() {
	if d.Content != nil {
		d.notes, d.unseen = d.Content.Notes(), slices.Concat(d.Content.Unseen(), d.recoded())
	}
	if d.Identical || d.Stat().Total()+len(d.unseen) > 0 {
		return
	}
	before, after := d.Before, d.After
	name := cmp.Or(after, before).Name
	switch {
	case d.Content == nil:
		d.unseen = []doc.Unseen{{Part: name, Why: "content not compared: " + d.Warning}}
	case before == nil:
		d.notes = []doc.Change{{Op: doc.OpAdd, What: "file", Detail: "The new file has no content."}}
	case after == nil:
		d.notes = []doc.Change{{Op: doc.OpRemove, What: "file", Detail: "The removed file had no content."}}
	default:
		d.unseen = []doc.Unseen{{Part: name, Why: WhyUnaccounted}}
	}
}

// align sets Content, or returns why it could not.
func (d *Diff) align(options Options) (warning string) {
	defer func() {
		if r := recover(); r != nil {
			warning = fmt.Sprintf("the comparison failed (%v)", r)
		}
	}()
	var docs [2]doc.Document
	var problems [2]string
	for i, f := range []*File{d.Before, d.After} {
		if f != nil && f.Doc == nil {
			problems[i] = f.Problem.Error()
		} else if f != nil {
			docs[i] = f.Doc
		}
	}
	switch before, after := problems[0], problems[1]; {
	case before == "" && after == "":
	case d.Before == nil || d.After == nil || before == after:
		return cmp.Or(before, after)
	case before == "":
		return "in the new version, " + after
	case after == "":
		return "in the old version, " + before
	default:
		return "in the old version, " + before + "; in the new one, " + after
	}
	defer options.OnSlow.After(slowAfter, "Comparing the two versions…")()
	d.Content = formatNamed(cmp.Or(d.After, d.Before).Format).compare(docs[0], docs[1])
	if d.Content == nil {
		return fmt.Sprintf("the old version is %s and the new one is %s", d.Before.Format, d.After.Format)
	}
	return ""
}

// Format is the format that the versions were compared in, or Opaque.
func (d *Diff) Format() string {
	if d.Content == nil {
		return Opaque
	}
	return cmp.Or(d.After, d.Before).Format
}

// Notes are the changes to the file as a whole, which its view does not draw.
func (d *Diff) Notes() []doc.Change { return d.notes }

// Unseen lists what changed and was not compared.
func (d *Diff) Unseen() []doc.Unseen { return d.unseen }

// Changes yields the notes, then every other change.
func (d *Diff) Changes() iter.Seq[doc.Change] {
	return func(yield func(doc.Change) bool) {
		for _, note := range d.notes {
			if !yield(note) {
				return
			}
		}
		if d.Content != nil {
			d.Content.Changes()(yield)
		}
	}
}

// Stat counts Changes.
func (d *Diff) Stat() doc.Stat {
	var stat doc.Stat
	if d.Content != nil {
		stat = d.Content.Stat()
	}
	for _, note := range d.notes {
		stat.Count(note.Op)
	}
	return stat
}

// Follow carries a place of the old version into the new one. Content that
// could not be compared is never taken to be kept.
func (d *Diff) Follow(locator string) (string, doc.Fate) {
	switch {
	case d.Identical:
		return locator, doc.Kept
	case d.After == nil || d.Content == nil && locator != "":
		return "", doc.Lost
	case d.Content == nil:
		return "", doc.Altered
	}
	return d.Content.Follow(locator)
}
