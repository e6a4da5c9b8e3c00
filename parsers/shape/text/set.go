package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/doc"
)

// set puts each value in place of a run of lines. An EmptyValue removes them, and
// the line after the last is a place to add more. A value's own line breaks become
// the file's, and one at its very end only closes its last line.
func set(data []byte, assignments []doc.Assignment, named charset.Name) ([]byte, error) {
	d, err := Parse(data, named)
	if err != nil {
		return nil, err
	}
	splices, err := d.splices(assignments)
	if err != nil {
		return nil, err
	}
	w, next := newWriter(d.reading.Encoding, d.usualEnding()), 0
	keepUpTo := func(end int) {
		for ; next < min(end, d.Len()); next++ {
			w.copy(d, next, d.ending(next))
		}
	}
	for _, s := range splices {
		keepUpTo(s.Start)
		for i, line := range s.lines {
			e := noEnding
			if old := min(s.Start+i, s.End-1); old < d.Len() {
				e = d.ending(old)
			}
			w.add(line, e)
		}
		next = s.End
	}
	keepUpTo(d.Len())
	return w.finish(d.lastNewline())
}

type splice struct {
	Range
	lines []string
}

// splices returns the assignments in the file's order.
func (d *Document) splices(assignments []doc.Assignment) ([]splice, error) {
	all, typed := make([]splice, len(assignments)), d.reading.Typed()
	for i, a := range assignments {
		lines, err := parseRange(a.Locator)
		if err != nil {
			return nil, err
		}
		all[i].Range = lines
		if a.Value.Kind != doc.EmptyValue {
			value, err := typed(strings.ReplaceAll(a.Value.Text, "\r\n", "\n"))
			if err != nil {
				return nil, err
			}
			if d.usualEnding() == cr {
				value = strings.ReplaceAll(value, "\r", "\n")
			}
			all[i].lines = strings.Split(strings.TrimSuffix(value, "\n"), "\n")
		}
	}
	slices.SortFunc(all, func(a, b splice) int { return cmp.Compare(a.Start, b.Start) })
	end := d.Len()
	for i, s := range all {
		switch {
		case i > 0 && s.Start < all[i-1].End:
			return nil, fmt.Errorf("%v and %v overlap: set each line once", all[i-1].Range, s.Range)
		case s.Start == end && s.lines != nil:
			end = s.End
		case s.End > d.Len():
			return nil, doc.NoPlace(s.String(), fmt.Sprintf("the file ends at line %d; to add lines after that, set %s", d.Len(), lineLocator(d.Len())))
		}
	}
	return all, nil
}
