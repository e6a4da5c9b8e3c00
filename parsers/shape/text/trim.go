package text

import (
	"cmp"
	"fmt"
	"sort"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/doc"
)

// trim returns ours without the hunks that hold some lines. A locator names lines of
// ours, or lines that were removed from base. One that would mean two hunks is an
// error, unless it is given twice; "new:L5" and "old:L5" say which is meant. The
// locator "" leaves out the changes of encoding, line endings and last newline.
func trim(base, ours []byte, locators []string, named charset.Name) ([]byte, error) {
	old, err := Parse(base, named)
	if err != nil {
		return nil, err
	}
	e, err := parseEdited(old, ours, named)
	if err != nil {
		return nil, err
	}
	t := trimmer{base: old, ours: e, diff: Compare(old, e.Document), dropped: make([]bool, len(e.hunks)), endings: map[int]bool{}}
	times := map[string]int{}
	for _, locator := range locators {
		times[locator]++
	}
	for _, locator := range locators {
		if err := t.drop(locator, times[locator] > 1); err != nil {
			return nil, err
		}
	}
	return t.write()
}

type trimmer struct {
	base    *Document
	ours    *editedVersion
	diff    *Diff
	dropped []bool
	// storage is set to store the file as base was; endings has single lines of ours to end as they did.
	storage bool
	endings map[int]bool
}

func (t *trimmer) drop(locator string, repeated bool) error {
	if locator == "" {
		t.storage = len(t.diff.Notes()) > 0 || charset.Recoded(t.base.reading, t.ours.reading)
		if !t.storage {
			return doc.NoPlace(locator, "the edit changes neither the encoding nor the line endings")
		}
		return nil
	}
	rest, onlyOld := strings.CutPrefix(locator, "old:")
	rest, onlyNew := strings.CutPrefix(rest, "new:")
	lines, err := parseRange(rest)
	if err != nil {
		return err
	}
	hunks := t.ours.hunks
	var inNew, inOld []int
	i := sort.Search(len(hunks), func(i int) bool { return newLines(hunks[i]).End > lines.Start })
	for ; !onlyOld && i < len(hunks) && hunks[i].B < lines.End; i++ {
		if hunks[i].BLen > 0 || hunks[i].B > lines.Start {
			inNew = append(inNew, i)
		}
	}
	i = sort.Search(len(hunks), func(i int) bool { return oldLines(hunks[i]).End > lines.Start })
	for ; !onlyNew && i < len(hunks) && hunks[i].A < lines.End; i++ {
		if oldLines(hunks[i]).overlaps(lines) && (onlyOld || t.removes(lines, oldLines(hunks[i]))) {
			inOld = append(inOld, i)
		}
	}
	if !repeated && len(inNew) > 0 && len(inOld) > 0 && (inOld[0] < inNew[0] || inOld[len(inOld)-1] > inNew[len(inNew)-1]) {
		return fmt.Errorf("%v is in one hunk of the new version, and was removed by another: write new:%[1]v or old:%[1]v", lines)
	}
	for _, i := range append(inNew, inOld...) {
		t.dropped[i] = true
	}
	if len(inNew)+len(inOld) == 0 && (onlyOld || !t.dropEndings(lines)) {
		return doc.NoPlace(locator, "the edit changes nothing there")
	}
	return nil
}

// removes reports whether the diff calls any of some old lines removed, within a hunk.
func (t *trimmer) removes(lines, hunk Range) bool {
	blocks := t.diff.blocks
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].A >= hunk.Start })
	for ; i < len(blocks) && blocks[i].A < hunk.End; i++ {
		if b := blocks[i]; b.Kind == Removed && lines.overlaps(Range{b.A, b.A + b.N}) {
			return true
		}
	}
	return false
}

// dropEndings gives lines whose text is the same their old endings, and reports whether any differs.
func (t *trimmer) dropEndings(lines Range) (found bool) {
	for _, b := range t.diff.blocks {
		for at := max(b.B, lines.Start); b.Kind == Same && at < min(b.B+b.N, lines.End); at++ {
			if was, is := t.base.ending(b.A+at-b.B), t.ours.ending(at); was != is && was != noEnding && is != noEnding {
				t.endings[at], found = true, true
			}
		}
	}
	return found
}

func (t *trimmer) write() ([]byte, error) {
	base, ours := t.base, t.ours
	encoding, usual, lastNewline := ours.reading.Encoding, cmp.Or(ours.usualEnding(), base.usualEnding()), ours.lastNewline()
	if t.storage {
		encoding, usual, lastNewline = base.reading.Encoding, cmp.Or(base.usualEnding(), usual), base.lastNewline()
	}
	w, a, b := newWriter(encoding, usual), 0, 0
	keepUpTo := func(end int) {
		for ; a < end; a, b = a+1, b+1 {
			if t.storage || t.endings[b] {
				w.copy(base, a, base.ending(a))
			} else {
				w.copy(ours.Document, b, cmp.Or(ours.ending(b), ours.converted, base.ending(a)))
			}
		}
	}
	for i, h := range ours.hunks {
		keepUpTo(h.A)
		from, lines := ours.Document, newLines(h)
		if t.dropped[i] {
			from, lines = base, oldLines(h)
		}
		for line := lines.Start; line < lines.End; line++ {
			e := from.ending(line)
			if t.dropped[i] && !t.storage {
				e = cmp.Or(ours.converted, e)
			} else if !t.dropped[i] && t.storage {
				e = usual
			}
			w.copy(from, line, e)
		}
		a, b = h.A+h.ALen, h.B+h.BLen
		if t.dropped[i] && a == base.Len() {
			lastNewline = base.lastNewline()
		}
	}
	keepUpTo(base.Len())
	return w.finish(lastNewline)
}
