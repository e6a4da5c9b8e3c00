package diffview

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers"
	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/themes"
)

// Links yields up to most of a diff's changes that have a place, each with whether it is flagged.
func Links(d *parsers.Diff, most int) iter.Seq2[view.Link, bool] {
	const textBytes = 160
	return func(yield func(view.Link, bool) bool) {
		for change := range d.Changes() {
			if change.Locator == "" {
				continue
			}
			mark, ink, flagged := markOf(change)
			before, after := parsers.Window(change.Before, change.After, textBytes)
			said := styled.Plain(change.Detail)
			if change.Detail == "" && before != "" && after != "" && before != after {
				then, now := Contrast(before, after)
				said = styled.Join(then, styled.New(" → ", themes.Muted.Style()), now)
			} else if change.Detail == "" {
				said = styled.Plain(cmp.Or(after, before))
			}
			label := styled.Join(styled.New(mark+" ", ink.Bold()).Add(change.Locator+"  ", themes.Accent.Style()), said)
			most--
			if most < 0 || !yield(view.Link{Anchor: view.Anchor{Locator: change.Locator, Old: change.Op == doc.OpRemove}, Label: label}, flagged) {
				return
			}
		}
	}
}

// markOf returns a change's sign and colour, and whether it needs attention.
func markOf(change doc.Change) (mark string, ink themes.Ink, flagged bool) {
	switch {
	case change.NeedsAttention():
		return "!", themes.Warning, true
	case change.Derived():
		return "≈", themes.Derived, false
	case change.What == doc.WhatSaving:
		return "·", themes.Muted, false
	}
	mark, ink = view.Sign(change.Op)
	return mark, ink, false
}

// Notes returns a line for each change that a diff's view does not draw: the flagged
// ones first, and the traces of saving last.
func Notes(d *parsers.Diff) []styled.Line {
	var flagged, plain, traces []styled.Line
	for _, note := range d.Notes() {
		mark, ink, alarming := markOf(note)
		switch line := styled.New(mark+" ", ink.Bold()).Add(note.Detail, ink.Style()); {
		case note.What == doc.WhatSaving:
			traces = append(traces, line)
		case alarming:
			flagged = append(flagged, line)
		default:
			plain = append(plain, line)
		}
	}
	if notice := d.Notice(); notice != "" {
		plain = append(plain, styled.New("? ", themes.Warning.Bold()).Add(notice, themes.Style{}))
	}
	return slices.Concat(flagged, plain, traces)
}

// Asides is Notes and Unseen together, with the traces of saving last.
func Asides(d *parsers.Diff) []styled.Line {
	notes, traces := Notes(d), 0
	for _, note := range d.Notes() {
		if note.What == doc.WhatSaving {
			traces++
		}
	}
	return slices.Insert(notes, len(notes)-traces, Unseen(d)...)
}

// Unseen returns a line for each part that changed and was not compared.
func Unseen(d *parsers.Diff) []styled.Line {
	var lines []styled.Line
	for _, part := range d.Unseen() {
		line := styled.New("? ", themes.Warning.Bold()).Add(Sentence(part.Why), themes.Style{})
		switch {
		case part.Count == 0: // Its sentence names no place.
			line = line.Add("  "+part.Part, themes.Muted.Style())
		case part.Count > 1:
			line = line.Add("  "+prose.Count(part.Count, "difference"), themes.Muted.Style())
		}
		lines = append(lines, line)
	}
	return lines
}

// Sentence gives text a capital letter.
func Sentence(text string) string { return prose.Capital(text) }

// StatusMark returns the sign and the colour of what happens to a file.
func StatusMark(status parsers.Status) (string, themes.Ink) {
	if status == parsers.Same {
		return "=", themes.Muted
	}
	return view.Sign(map[parsers.Status]doc.Op{parsers.Added: doc.OpAdd, parsers.Removed: doc.OpRemove, parsers.Moved: doc.OpMove}[status])
}

// Stat returns a diff's counts, such as "~2 +1", with what was not compared.
func Stat(d *parsers.Diff) styled.Line {
	stat := d.Stat()
	if stat.Total() > 1 && slices.ContainsFunc(d.Notes(), func(note doc.Change) bool { return note.What == doc.WhatSaving }) {
		stat.Changed-- // Traces of saving are nobody's change.
	}
	var b styled.Builder
	add := func(text string, ink themes.Ink) {
		if b.Width() > 0 {
			b.Add(" ", themes.Style{})
		}
		b.Add(text, ink.Style())
	}
	for _, count := range []struct {
		op doc.Op
		n  int
	}{{doc.OpChange, stat.Changed}, {doc.OpAdd, stat.Added}, {doc.OpRemove, stat.Removed}, {doc.OpMove, stat.Moved}} {
		if mark, ink := view.Sign(count.op); count.n > 0 {
			add(fmt.Sprint(mark, count.n), ink)
		}
	}
	switch unseen := len(d.Unseen()); {
	case d.Identical:
		add("same content", themes.Muted)
	case d.Content == nil:
		add("? not compared", themes.Warning)
	case unseen > 0:
		add(fmt.Sprintf("?%d not compared", unseen), themes.Warning)
	}
	return b.Line()
}

// Contrast returns two texts with the words that differ picked out.
func Contrast(then, now string) (styled.Line, styled.Line) {
	inThen, inNow := align.Words(then, now)
	return view.Emphasised(then, inThen, themes.RemovedWord), view.Emphasised(now, inNow, themes.AddedWord)
}

// Size spells a number of bytes for people.
func Size(bytes int64) string {
	size, units := float64(bytes), []string{"kB", "MB", "GB", "TB"}
	if bytes < 1000 {
		return fmt.Sprintf("%d B", bytes)
	}
	for size /= 1000; size >= 999.95 && len(units) > 1; size /= 1000 {
		units = units[1:]
	}
	return fmt.Sprintf("%.1f %s", size, units[0])
}
