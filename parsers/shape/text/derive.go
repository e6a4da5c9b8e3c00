package text

import (
	"cmp"
	"fmt"
	"sort"

	"docket/parsers/doc"
	"docket/parsers/ops"
)

// An edit's steps are its hunks, then its respelled lines, then its changes to how the whole file is stored.
type edit struct {
	diff    *Diff
	version ops.Version
	base    *Document
	ours    *editedVersion
	lines   []respelling
	storage []string
}

// A respelling is a line of ours that is stored otherwise than its text and the base imply.
type respelling struct {
	// a is its line in the base, or -1 within a hunk.
	a, b int
	// codes is set if it has other codes for the same characters, and ends if it has another ending.
	codes, ends bool
}

func derive(d ops.Diff) ops.Edit {
	diff := d.Comparison.(*Diff)
	e := &edit{diff: diff, version: d.After, base: diff.before, ours: editedOf(diff)}
	e.findRespellings()
	for _, aspect := range []struct {
		name    string
		differs bool
	}{
		{likeEncoding, e.base.reading.Encoding != e.ours.reading.Encoding}, {likeEndings, e.ours.converted != noEnding}, {likeEnd, e.base.lastNewline() != e.ours.lastNewline()},
	} {
		if aspect.differs {
			e.storage = append(e.storage, aspect.name)
		}
	}
	return e
}

func (e *edit) findRespellings() {
	base, ours := e.base, e.ours
	recodable := base.reading.Encoding.Name == ours.reading.Encoding.Name && (base.exact() != base || ours.exact() != ours.Document)
	if !recodable && ours.style() != mixed {
		return
	}
	usual, a, b := cmp.Or(base.usualEnding(), ours.usualEnding()), 0, 0
	note := func(r respelling, was ending) {
		if r.ends = ours.style() == mixed && cmp.Or(ours.ending(r.b), was) != was; r.ends || r.codes {
			e.lines = append(e.lines, r)
		}
	}
	sameUpTo := func(end int) {
		for ; a < end; a, b = a+1, b+1 {
			note(respelling{a: a, b: b, codes: recodable && base.exact().At(a) != ours.exact().At(b)}, cmp.Or(base.ending(a), usual))
		}
	}
	for _, h := range ours.hunks {
		for sameUpTo(h.A); b < h.B+h.BLen; b++ {
			note(respelling{a: -1, b: b}, usual)
		}
		a += h.ALen
	}
	sameUpTo(base.Len())
}

func (e *edit) Steps() (steps []ops.Step) {
	for _, h := range e.ours.shown {
		lines := inNew(h)
		if h.BLen == 0 {
			lines = inOld(h)
		}
		steps = append(steps, ops.Step{Locator: lines.String()})
	}
	for _, r := range e.lines {
		steps = append(steps, ops.Step{Locator: lineLocator(r.b)})
	}
	for _, aspect := range e.storage {
		step := ops.Step{Incidental: "the change to the " + aspect}
		if e.base.Len() == 0 || e.ours.Len() == 0 {
			step.Incidental = ""
		}
		steps = append(steps, step)
	}
	return steps
}

// Find takes whole hunks. The locator "" is all that changed in how the file is stored.
func (e *edit) Find(locator string, side ops.Side) (found []int, err error) {
	hunks := e.ours.shown
	if locator == "" {
		for i := range len(e.lines) + len(e.storage) {
			found = append(found, len(hunks)+i)
		}
		if found == nil {
			err = doc.NoPlace(locator, "the edit changes neither the encoding nor the line endings")
		}
		return found, err
	}
	lines, err := parseRange(locator)
	if err != nil {
		return nil, err
	}
	var added, removed []int
	i := sort.Search(len(hunks), func(i int) bool { return inNew(hunks[i]).End > lines.Start })
	for ; side != ops.Old && i < len(hunks) && hunks[i].B < lines.End; i++ {
		if hunks[i].BLen > 0 || hunks[i].B > lines.Start {
			added = append(added, i)
		}
	}
	i = sort.Search(len(hunks), func(i int) bool { return inOld(hunks[i]).End > lines.Start })
	for ; side != ops.New && i < len(hunks) && hunks[i].A < lines.End; i++ {
		if inOld(hunks[i]).overlaps(lines) && (side == ops.Old || e.removes(lines, inOld(hunks[i]))) {
			removed = append(removed, i)
		}
	}
	if side == ops.Either && added != nil && removed != nil && (removed[0] < added[0] || removed[len(removed)-1] > added[len(added)-1]) {
		return nil, fmt.Errorf("%v is in one hunk of the new version, and was removed by another: write new:%[1]v or old:%[1]v", lines)
	}
	found = append(found, append(added, removed...)...)
	last := len(hunks) - 1
	if n := len(e.storage); n > 0 && e.storage[n-1] == likeEnd && found != nil && max(lastOf(added), lastOf(removed)) == last && inOld(hunks[last]).End == e.base.Len() {
		found = append(found, len(hunks)+len(e.lines)+n-1) // The end of the file goes with its last line.
	}
	for i, r := range e.lines {
		if side != ops.Old && added == nil && removed == nil && lines.overlaps(Range{r.b, r.b + 1}) {
			found = append(found, len(hunks)+i)
		}
	}
	return found, nil
}

func lastOf(indexes []int) int {
	if indexes == nil {
		return -1
	}
	return indexes[len(indexes)-1]
}

// removes reports whether the diff calls any of some old lines removed, within a hunk.
func (e *edit) removes(lines, hunk Range) bool {
	blocks := e.diff.blocks
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].A >= hunk.Start })
	for ; i < len(blocks) && blocks[i].A < hunk.End; i++ {
		if b := blocks[i]; b.Kind == Removed && lines.overlaps(Range{b.A, b.A + b.N}) {
			return true
		}
	}
	return false
}
