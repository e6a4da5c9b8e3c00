package text

import (
	"docket/parsers/align"
	"docket/parsers/charset"
)

// An editedVersion is a later version of a base, with the runs of lines that differ.
type editedVersion struct {
	*Document
	hunks []align.Hunk
	// converted is the ending that all its lines were given, if they were.
	converted ending
}

func parseEdited(base *Document, data []byte, named charset.Name) (*editedVersion, error) {
	d, err := Parse(data, named)
	if err != nil {
		return nil, err
	}
	e := &editedVersion{Document: d}
	for _, b := range Compare(base, d).blocks {
		if b.Kind != Same {
			e.extend(b)
			continue
		}
		for i := 0; i < b.N && d.style() != mixed; i++ {
			if was, is := base.ending(b.A+i), d.ending(b.B+i); was != is && was != noEnding && is != noEnding {
				e.converted = is
			}
		}
	}
	return e, nil
}

// extend adds changed lines to the last hunk if they touch it, or else to a new one.
func (e *editedVersion) extend(b Block) {
	if n := len(e.hunks); n == 0 || e.hunks[n-1].A+e.hunks[n-1].ALen != b.A {
		e.hunks = append(e.hunks, align.Hunk{A: b.A, B: b.B})
	}
	h := &e.hunks[len(e.hunks)-1]
	if b.Kind.InOld() {
		h.ALen += b.N
	}
	if b.Kind.InNew() {
		h.BLen += b.N
	}
}

func oldLines(h align.Hunk) Range { return Range{h.A, h.A + h.ALen} }

func newLines(h align.Hunk) Range { return Range{h.B, h.B + h.BLen} }

func (r Range) size() int { return r.End - r.Start }

func (r Range) overlaps(other Range) bool { return max(r.Start, other.Start) < min(r.End, other.End) }
