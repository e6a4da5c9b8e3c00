package docxedit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"docket/parsers/doc"
	"docket/parsers/format/docx"
	"docket/parsers/format/docx/wml"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/scrub"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// A Redline is the later of two documents, with what differs from the earlier as tracked changes.
type Redline struct {
	Data []byte
	// Marked counts the paragraphs, tables and rows that have such changes.
	Marked int
	// Accepted is set if either document had tracked changes of its own. They are taken as accepted, as Word's Compare takes them.
	Accepted bool
	// Unmarked says, in a sentence each, how the redline still differs from the earlier document if all its changes are rejected.
	Unmarked []string
}

// NewRedline compares two documents. The changes go under an author's name, in a file of the type that its name says.
func NewRedline(before, after []byte, name, author string, at time.Time) (result Redline, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the redline failed on these files (%v)", r)
		}
	}()
	old, hadOld, err := openAccepted(before)
	if err != nil {
		return result, fmt.Errorf("in the earlier version, %w", err)
	}
	f, hadNew, err := openAccepted(after)
	if err != nil {
		return result, fmt.Errorf("in the later version, %w", err)
	} else if err := f.nameAs(name); err != nil {
		return result, err
	}
	f.tracker = &wml.Tracker{Author: author, Time: at}
	r := &redliner{file: f, source: newSource(old), comparison: comparison{old: versionOf(old), next: versionOf(f)}, moves: map[*blocks.Block]string{}, signs: map[string]rune{}}
	r.mark(blockdiff.Compare(old.doc, f.doc).Pairs(), f.body)
	result = Redline{Marked: r.marked, Accepted: hadOld || hadNew}
	if result.Data, err = f.bytes(); err != nil || r.err != nil {
		return Redline{}, cmp.Or(r.err, err)
	}
	rejected, err := f.rejected(result.Data)
	if err != nil {
		return Redline{}, err
	}
	result.Unmarked = sentences(blockdiff.Compare(old.doc, rejected))
	return result, nil
}

// rejected rejects all the changes of a file, which was last saved as some bytes, and drops the links and pictures that only they used.
func (f *file) rejected(saved []byte) (*blocks.Document, error) {
	f.settleAll(false)
	data, err := f.bytes()
	if err != nil {
		return nil, err
	}
	earlier, earlierErr := ooxml.Open(saved, ooxml.WordDocument)
	pkg, err := ooxml.Open(data, ooxml.WordDocument)
	if err = cmp.Or(earlierErr, err); err != nil {
		return nil, err
	}
	clean := scrub.New(pkg)
	clean.DropUnusedLinks(earlier)
	if data, err = clean.Bytes(data); err != nil {
		return nil, err
	}
	return docx.Parse(data)
}

func openAccepted(data []byte) (f *file, hadChanges bool, err error) {
	if f, err = open(data); err != nil || f.settleAll(true) == 0 {
		return f, false, err
	}
	if data, err = f.save(); err == nil {
		f, err = open(data)
	}
	return f, true, err
}

func (f *file) settleAll(accept bool) (count int) {
	for _, part := range f.parts {
		count += wml.Settle(part.Root, accept)
	}
	return count
}

func sentences(d *blockdiff.Diff) (all []string) {
	for _, c := range slices.AppendSeq(slices.Clone(d.Notes()), d.Changes()) {
		if c.What == doc.WhatSaving || c.Derived() {
			continue
		}
		said := c.Detail
		if c.Locator != "" || said == "" {
			said = prose.Capital(c.What) + map[doc.Op]string{doc.OpAdd: " added", doc.OpRemove: " removed", doc.OpMove: " moved", doc.OpChange: " changed"}[c.Op]
			if c.Locator != "" {
				said += " at " + c.Locator
			}
			if c.Op == doc.OpChange && c.Before != c.After {
				said += ": " + prose.Quote(c.Before) + " → " + prose.Quote(c.After)
			} else if text := cmp.Or(c.After, c.Before); text != "" {
				said += ": " + prose.Quote(text)
			}
			said += ". " + c.Detail
		}
		all = append(all, strings.TrimSpace(said))
	}
	for _, u := range d.Unseen() {
		all = append(all, prose.Capital(u.Why)+".")
	}
	return all
}

// A redliner marks a document with how it differs from its source.
type redliner struct {
	*file
	comparison
	source *source
	// moves names the move of each paragraph of the source that has one, and signs has the character that stands for each thing that is not text.
	moves  map[*blocks.Block]string
	signs  map[string]rune
	marked int
	err    error
}

// mark does a list of pairs, whose new blocks are in a parent.
func (r *redliner) mark(pairs []*blockdiff.Pair, parent *wml.Elem) {
	for _, p := range pairs {
		if p.Moved && p.New.Kind == blocks.Paragraph && !p.Edited && len(p.Children) == 0 && r.editable(p) {
			r.moves[p.Old] = "move" + r.newID()
		}
	}
	var gone []*blockdiff.Pair
	var last *wml.Elem
	for _, p := range pairs {
		e := r.elems[p.New]
		switch kind := p.Block().Kind; {
		case kind == blocks.Group && p.Old == nil && e != nil && !e.Is(unitComment):
			r.addedGroup(e)
		case kind == blocks.Group && p.Both() && e != nil && !e.Is(unitComment), kind == blocks.Figure && p.Both():
			r.mark(p.Children, e)
		case kind == blocks.Group || kind == blocks.Figure:
		case p.New == nil || p.MovedAway:
			gone = append(gone, p)
		case e != nil:
			whole := isRearranged(p) || isReshaped(p)
			if isReshaped(p) && !p.Moved {
				gone = append(gone, p)
			}
			beside := e
			if last == nil || !last.Within(e.Unwrapped()) {
				beside = e.Unwrapped()
			}
			r.removed(gone, gap{beside: beside})
			if gone, last = nil, e; whole {
				r.added(p, e)
			} else {
				r.changed(p, e)
			}
		}
	}
	switch {
	case last != nil:
		r.removed(gone, gap{last.Unwrapped(), true})
	case parent == r.body:
		r.removed(gone, gap{})
	}
}

// addedGroup marks the content of a new note, text box or header. The paragraph that it must end in stays.
func (r *redliner) addedGroup(e *wml.Elem) {
	all := e.Blocks()
	r.inserted(all...)
	if mark := all[len(all)-1].Child("pPr", "rPr", "ins"); mark != nil {
		mark.Remove()
	}
}

func (r *redliner) added(p *blockdiff.Pair, e *wml.Elem) {
	if r.marked++; r.moves[p.Old] != "" {
		r.markMove(e, "moveTo", r.moves[p.Old])
	} else {
		r.inserted(e)
	}
}

// removed puts back blocks of the source, as deleted.
func (r *redliner) removed(pairs []*blockdiff.Pair, at gap) {
	for _, p := range pairs {
		from := r.old.elem(p.Old)
		if from == nil {
			continue
		}
		e := r.copyOfOld(cmp.Or(at.beside, r.body), from)
		_ = r.put(at, e) // A locked control can show what was in it.
		if r.moves[p.Old] != "" {
			r.markMove(e, "moveFrom", r.moves[p.Old])
		} else if r.tracker.Mark(e, "del"); p.New == nil {
			r.marked++
		}
		at = gap{e, true}
		// Word joins tables that touch. What keeps them apart goes whether the changes are accepted or rejected.
		for _, step := range []int{-1, 1} {
			if e.Is("tbl") && e.Neighbour(step).Is("tbl") {
				spacer := wml.New("<w:p/>")
				_ = r.put(gap{e, step > 0}, spacer)
				r.tracker.Mark(spacer, "ins")
				r.tracker.Mark(spacer, "del")
				if step > 0 {
					at.beside = spacer
				}
			}
		}
	}
}

// copyOfOld copies from the source, without the bookmarks and comments that the later version has its own of.
func (r *redliner) copyOfOld(beside, from *wml.Elem) *wml.Elem {
	bare := from.Clone()
	for _, e := range bare.Find("bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd", "commentReference", "permStart", "permEnd") {
		e.Remove()
	}
	bare.Walk(func(e *wml.Elem) bool { e.Unset("paraId", "textId"); return true })
	copies, err := r.copiesFrom(r.source, r.source.file.partOf(from), r.partOf(beside), []*wml.Elem{bare})
	r.err = cmp.Or(r.err, err)
	return copies[0]
}

// changed does a block that both versions have in one place.
func (r *redliner) changed(p *blockdiff.Pair, e *wml.Elem) {
	marked := p.New.Kind == blocks.Paragraph && r.contentChanged(p) && r.markWords(p)
	if from := r.old.elem(p.Old); r.propertiesChanged(p) {
		marked = r.markFormat(e, from.Child(from.PropertiesName())) || marked
		if e.Is("p") && lookSum(p.Old.Marker) != lookSum(p.New.Marker) && (p.Old.Text == "") == (p.New.Text == "") {
			marked = r.markFormat(e.Properties(), from.Child("pPr", "rPr")) || marked
		}
	}
	if marked {
		r.marked++
	}
	r.mark(p.Children, e)
}

// unseen are the properties that a redline does not mark a change of.
var unseen = []string{"lang", "noProof", "cnfStyle"}

// markFormat tracks that an element once had some properties of the source, which may be nil. It reports whether they differ.
func (r *redliner) markFormat(e, old *wml.Elem) bool {
	own := e.Child(e.PropertiesName())
	if wml.Spelling(only(old, false, unseen)...) == wml.Spelling(only(own, false, unseen)...) {
		return false
	}
	now := own.Formatting()
	if old != nil {
		bare := old.Clone()
		bare.Drop("sectPr", "rPr")
		copies, err := r.copiesFrom(r.source, r.source.file.partOf(old), r.partOf(e), []*wml.Elem{bare})
		old, r.err = copies[0], cmp.Or(r.err, err)
	}
	e.Properties().SetFormatting(old.Formatting())
	r.tracker.Format(e, func(own *wml.Elem) { own.SetFormatting(now) })
	return e.Child(e.PropertiesName(), e.PropertiesName()+"Change") != nil
}
