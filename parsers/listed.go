package parsers

import (
	"iter"

	"docket/parsers/doc"
)

// Listed returns a diff of the same files that holds only a list of changes, each
// with its Detail, and nothing of their content.
func (d *Diff) Listed(changes []doc.Change, unseen []doc.Unseen) *Diff {
	bare := func(f *File) *File {
		if f == nil {
			return nil
		}
		return &File{Name: f.Name, Size: f.Size, Format: f.Format, Parser: f.Parser}
	}
	return &Diff{Before: bare(d.Before), After: bare(d.After), Identical: d.Identical, Content: nothing{}, notes: changes, unseen: unseen}
}

type nothing struct{}

func (nothing) Changes() iter.Seq[doc.Change]    { return func(func(doc.Change) bool) {} }
func (nothing) Stat() doc.Stat                   { return doc.Stat{} }
func (nothing) Notes() []doc.Change              { return nil }
func (nothing) Unseen() []doc.Unseen             { return nil }
func (nothing) Follow(string) (string, doc.Fate) { return "", doc.Lost }

// A refiner is a comparison with slow work left, such as a workbook's recalculation.
type refiner interface {
	Unfinished() bool
	Refine() doc.Comparison
}

// Unfinished reports whether Refine has anything to do.
func (d *Diff) Unfinished() bool {
	r, ok := d.Content.(refiner)
	return ok && r.Unfinished()
}

// Refine returns the diff with its slow work done.
func (d *Diff) Refine() *Diff {
	r, ok := d.Content.(refiner)
	if !ok || !r.Unfinished() {
		return d
	}
	refined := &Diff{Before: d.Before, After: d.After, Identical: d.Identical, Content: r.Refine()}
	refined.account()
	return refined
}
