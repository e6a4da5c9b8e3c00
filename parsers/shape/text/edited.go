package text

import (
	"slices"

	"docket/parsers/align"
)

// An editedVersion is a later version of a base, with the runs of lines that differ.
type editedVersion struct {
	*Document
	// shown are the hunks as the diff has them, and hunks the same after slide.
	shown, hunks []align.Hunk
	// converted is the ending that all its lines were given, if they were.
	converted ending
}

func editedOf(d *Diff) *editedVersion {
	base, e := d.before, &editedVersion{Document: d.after}
	style := e.style()
	converts := func(was ending) {
		if was != style && was != noEnding && style != mixed {
			e.converted = style
		}
	}
	converts(base.usualEnding())
	for _, b := range d.blocks {
		if b.Kind != Same {
			e.extend(b)
			continue
		}
		for i := 0; i < b.N && base.style() == mixed; i++ {
			if e.ending(b.B+i) != noEnding {
				converts(base.ending(b.A + i))
			}
		}
	}
	e.hunks = slices.Clone(e.shown)
	e.slide(base)
	return e
}

// extend adds changed lines to the last hunk if they touch it, or else to a new one.
func (e *editedVersion) extend(b Block) {
	if n := len(e.shown); n == 0 || e.shown[n-1].A+e.shown[n-1].ALen != b.A {
		e.shown = append(e.shown, align.Hunk{A: b.A, B: b.B})
	}
	h := &e.shown[len(e.shown)-1]
	if b.Kind.InOld() {
		h.ALen += b.N
	}
	if b.Kind.InNew() {
		h.BLen += b.N
	}
}

// slide moves lines that were only added, or only removed, as far down as gives the
// same text, so that one change among repeated lines has one place on both sides.
func (e *editedVersion) slide(base *Document) {
	for i := range e.hunks {
		h, limit := &e.hunks[i], base.Len()
		if i+1 < len(e.hunks) {
			limit = e.hunks[i+1].A - 1
		}
		for h.A+h.ALen < limit && (h.ALen == 0 && e.At(h.B) == base.At(h.A) || h.BLen == 0 && base.At(h.A) == base.At(h.A+h.ALen)) {
			h.A, h.B = h.A+1, h.B+1
		}
	}
}

func inOld(h align.Hunk) Range { return Range{h.A, h.A + h.ALen} }

func inNew(h align.Hunk) Range { return Range{h.B, h.B + h.BLen} }

func (r Range) size() int { return r.End - r.Start }

func (r Range) overlaps(other Range) bool { return max(r.Start, other.Start) < min(r.End, other.End) }
