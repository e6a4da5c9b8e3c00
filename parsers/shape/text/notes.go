package text

import (
	"fmt"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/doc"
)

// Notes reports changes of encoding, byte order mark, line endings and last
// newline, and a file that is added or removed with no line in it.
func (d *Diff) Notes() []doc.Change {
	var notes []doc.Change
	if (d.before == nil) != (d.after == nil) && len(d.blocks) == 0 {
		empty := doc.Change{Op: doc.OpAdd, What: "file", Flags: []string{}, Detail: "The new file is empty."}
		if d.after == nil {
			empty.Op, empty.Detail = doc.OpRemove, "The removed file was empty."
		}
		notes = append(notes, empty)
	}
	if d.after == nil {
		return notes
	}
	notes = append(notes, d.encodingNotes()...)
	notes = append(notes, d.endingNotes()...)
	if d.before.Len() > 0 && d.after.Len() > 0 {
		const with, without = "newline at the end", "no newline at the end"
		switch was, is := d.before.endings[noEnding] == 0, d.after.endings[noEnding] == 0; {
		case was && !is:
			notes = append(notes, note(with, without, "The newline at the end of the file was removed."))
		case is && !was:
			notes = append(notes, note(without, with, "A newline was added at the end of the file."))
		}
	}
	return notes
}

// Unseen is empty: every difference between two texts is compared.
func (d *Diff) Unseen() []doc.Unseen { return nil }

func note(before, after, detail string) doc.Change {
	return doc.Change{Op: doc.OpChange, What: "encoding", Before: before, After: after, Flags: []string{}, Detail: detail}
}

func (d *Diff) encodingNotes() []doc.Change {
	is := d.after.reading.Encoding
	if d.before == nil {
		if is == (charset.Encoding{Name: charset.UTF8}) {
			return nil
		}
		added := note("", is.String(), fmt.Sprintf("The new file is stored as %v.", is))
		added.Op = doc.OpAdd
		return []doc.Change{added}
	}
	was := d.before.reading.Encoding
	var detail string
	switch {
	case was == is:
		return nil
	case was.Name != is.Name:
		detail = fmt.Sprintf("The encoding changed from %v to %v.", was, is)
	case is.BOM:
		detail = "A byte order mark (BOM) was added at the start of the file."
	default:
		detail = "The byte order mark (BOM) at the start of the file was removed."
	}
	return []doc.Change{note(was.String(), is.String(), detail)}
}

func (d *Diff) endingNotes() []doc.Change {
	was, is := d.before.style(), d.after.style()
	if was == mixed || is == mixed {
		if notes := d.mixedEndingNotes(); len(notes) > 0 || is == mixed {
			return notes
		}
	}
	switch {
	case was == is || is == noEnding:
		return nil
	case was != noEnding:
		return []doc.Change{note(was.String(), is.String(), fmt.Sprintf("Line endings changed from %v to %v.", was, is))}
	case is == cr:
		return []doc.Change{note("", is.String(), "Lines end in a bare CR, which many programs do not take for a line break.")}
	}
	return nil
}

// mixedEndingNotes names the lines whose ending changed, and the new lines whose
// ending is not the one that the file has used.
func (d *Diff) mixedEndingNotes() []doc.Change {
	usual := d.before.usualEnding()
	if usual == noEnding || d.after.endings[usual] == 0 {
		usual = d.after.usualEnding()
	}
	var changed [endingCount][endingCount]lineSet
	for _, b := range d.blocks {
		for i := 0; i < b.N && b.Kind.InNew(); i++ {
			was, is := noEnding, d.after.ending(b.B+i)
			if b.Kind.InOld() {
				was = d.before.ending(b.A + i)
			}
			if is != was && is != noEnding && (was != noEnding || is != usual) {
				changed[was][is].add(b.B + i)
			}
		}
	}
	var notes []doc.Change
	for was := range endingCount {
		for is := range endingCount {
			lines := changed[was][is]
			if lines.count == 0 {
				continue
			}
			n := note(was.String(), is.String(), fmt.Sprintf("The line ending changed from %v to %v on %v.", was, is, lines))
			if was == noEnding {
				n = note("", is.String(), fmt.Sprintf("Line endings are mixed: %v is used on new %v, where the file has %v.", is, lines, usual))
			}
			if len(lines.runs) == 1 {
				n.Locator = lines.runs[0].String()
			}
			notes = append(notes, n)
		}
	}
	return notes
}

// A lineSet counts lines, and remembers the first few runs of them.
type lineSet struct {
	runs  []Range
	count int
}

const maxNamedRuns = 6

func (s *lineSet) add(line int) {
	s.count++
	if last := len(s.runs) - 1; last >= 0 && s.runs[last].End == line {
		s.runs[last].End++
	} else if len(s.runs) < maxNamedRuns {
		s.runs = append(s.runs, Range{line, line + 1})
	}
}

// String returns words such as "lines 3, 8-12 and 40 more".
func (s lineSet) String() string {
	names, rest := make([]string, len(s.runs)), s.count
	for i, r := range s.runs {
		names[i], rest = strings.TrimPrefix(r.String(), "L"), rest-(r.End-r.Start)
	}
	switch list := strings.Join(names, ", "); {
	case s.count == 1:
		return "line " + list
	case rest == 0:
		return "lines " + list
	default:
		return fmt.Sprintf("lines %s and %d more", list, rest)
	}
}
