package docx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// Merge is doc.Editor's. It carries over reworded paragraphs, wherever they are, and
// plain paragraphs that were added or removed. Two changes to one paragraph clash,
// even at different words, unless they agree.
//
// Nothing is dropped in silence: what it would carry is first replayed on the base,
// and whatever then still differs from ours is a Clash.
func Merge(base, ours, theirs []byte) ([]byte, []doc.Clash, error) {
	editors, err := editAll(base, ours, theirs)
	if err != nil {
		return nil, nil, err
	}
	old, next, current := editors[0], editors[1], editors[2]
	changes := blockdiff.Compare(old.document, next.document)
	_, wanted, err := scrubbed(old.document, next.document)
	if err != nil {
		return nil, nil, err
	}

	// The changes are first replayed on the base. What that leaves undone cannot be carried over.
	newMerger(old, next, old).list(changes.Pairs())
	_, replayed, err := old.result()
	if err != nil {
		return nil, nil, err
	}
	m := newMerger(old, next, current)
	m.list(changes.Pairs())
	if clashes := slices.Concat(m.clashes, unmerged(blockdiff.Compare(replayed, wanted))); len(clashes) > 0 {
		return nil, clashes, nil
	}
	merged, _, err := current.result()
	return merged, nil, err
}

// result returns the changed file, scrubbed, once it is known to open.
func (e *editor) result() ([]byte, *blocks.Document, error) {
	data, err := e.bytes()
	if err != nil {
		return nil, nil, err
	}
	document, err := Parse(data)
	if err != nil {
		return nil, nil, fmt.Errorf("the document cannot be changed in place: %w", err)
	}
	return scrubbed(e.document, document)
}

func unmerged(d *blockdiff.Diff) []doc.Clash {
	const cannot = "a merge cannot carry over "
	var clashes []doc.Clash
	for c := range d.Changes() {
		kind := map[doc.Op]string{doc.OpAdd: "the added ", doc.OpRemove: "the removal of this ", doc.OpChange: "the change to this ", doc.OpMove: "the move of this "}[c.Op]
		why := strings.TrimSpace(cannot + kind + c.What + ". " + c.Detail)
		clashes = append(clashes, doc.Clash{Locator: c.Locator, Why: strings.TrimSuffix(why, "."), Base: c.Before, Ours: c.After})
	}
	for _, note := range d.Notes() {
		if note.What != doc.WhatSaving && !note.Derived() {
			clashes = append(clashes, doc.Clash{Why: cannot + "this: " + strings.TrimSuffix(note.Detail, "."), Base: note.Before, Ours: note.After})
		}
	}
	for _, part := range d.Unseen() {
		clashes = append(clashes, doc.Clash{Why: cannot + "this: " + strings.TrimSuffix(part.Why, "; not compared")})
	}
	return clashes
}

// A merger makes the changes from base to ours in theirs.
type merger struct {
	base, ours, theirs *editor
	// inTheirs says what theirs did with each block of the base, and arrivals what it put in each gap.
	inTheirs      map[*blocks.Block]*blockdiff.Pair
	addedByTheirs map[gap][]*blocks.Block
	models        map[modelKey]*ooxml.Node
	clashes       []doc.Clash
}

// A gap is the room after a block of the base or, if after is nil, at the start of its parent.
type gap struct{ parent, after *blocks.Block }

func newMerger(base, ours, theirs *editor) *merger {
	m := &merger{base: base, ours: ours, theirs: theirs, inTheirs: map[*blocks.Block]*blockdiff.Pair{}, addedByTheirs: map[gap][]*blocks.Block{}}
	m.index(nil, blockdiff.Compare(base.document, theirs.document).Pairs())
	return m
}

func (m *merger) index(parent *blocks.Block, pairs []*blockdiff.Pair) {
	at := gap{parent: parent}
	for _, p := range pairs {
		if p.Old == nil || p.Moved {
			m.addedByTheirs[at] = append(m.addedByTheirs[at], p.New)
		} else {
			at.after = p.Old
		}
		if p.Old != nil && !p.MovedAway {
			m.inTheirs[p.Old] = p
			m.index(p.Old, p.Children)
		}
	}
}

// now returns what a block of the base is in theirs, or nil.
func (m *merger) now(b *blocks.Block) *blocks.Block {
	if fate := m.inTheirs[b]; fate != nil {
		return fate.New
	}
	return nil
}

func (m *merger) clash(p *blockdiff.Pair, why string) {
	text := func(b *blocks.Block) string {
		if b == nil {
			return ""
		}
		return b.Current()
	}
	m.clashes = append(m.clashes, doc.Clash{Locator: p.Old.Home().String(), Why: why, Base: text(p.Old), Ours: text(p.New), Theirs: text(m.now(p.Old))})
}

func (m *merger) list(pairs []*blockdiff.Pair) {
	var last *blocks.Block
	var added []*blocks.Block
	for _, p := range pairs {
		if p.Old == nil {
			if p.New.Kind == blocks.Paragraph {
				added = append(added, p.New)
			}
			continue
		}
		if !p.Moved {
			m.add(added, last, p.Old)
			last, added = p.Old, nil
		}
		switch isParagraph := p.Old.Kind == blocks.Paragraph; {
		case p.MovedAway || !p.Differs:
		case p.New == nil && isParagraph:
			m.remove(p)
		case p.New != nil:
			if isParagraph && p.Old.Current() != p.New.Current() {
				m.reword(p)
			}
			m.list(p.Children)
		}
	}
	m.add(added, last, nil)
}

func (m *merger) reword(p *blockdiff.Pair) {
	switch now := m.now(p.Old); {
	case now == nil:
		m.clash(p, "the edit changes this paragraph, which has since been removed")
	case now.Current() == p.New.Current():
	case m.inTheirs[p.Old].Edited:
		m.clash(p, "both changed this paragraph")
	default:
		if err := m.theirs.reword(now, p.New.Current()); err != nil {
			m.clash(p, err.Error())
		}
	}
}

func (m *merger) remove(p *blockdiff.Pair) {
	now := m.now(p.Old)
	switch {
	case now == nil || !m.base.removable(p.Old):
	case m.inTheirs[p.Old].Differs:
		m.clash(p, "the edit removes this paragraph, which has since been changed or moved")
	case !m.theirs.removable(now):
		m.clash(p, "the edit removes this paragraph, which other parts of the document now rely on")
	default:
		o, s, _ := m.theirs.open(now)
		s.ReplaceNode(o.node, "")
	}
}

// add puts new paragraphs between two blocks of the base, either of which may be nil.
func (m *merger) add(added []*blocks.Block, after, before *blocks.Block) {
	if len(added) == 0 || after == nil && before == nil {
		return
	}
	content := func(list []*blocks.Block) string {
		texts := make([]string, len(list))
		for i, b := range list {
			texts[i] = b.Content()
		}
		return strings.Join(texts, "\n")
	}
	rivals := m.addedByTheirs[gap{cmp.Or(after, before).Parent(), after}]
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(b *blocks.Block) bool { return b.Aside })
	clash := func(why string) {
		m.clashes = append(m.clashes, doc.Clash{Locator: added[0].Home().String(), Why: why, Ours: content(added), Theirs: content(rivals)})
	}
	if len(rivals) > 0 {
		if len(rivals) != len(added) || content(rivals) != content(added) {
			clash("both added paragraphs here")
		}
		return
	}
	stays := func(b *blocks.Block) bool { return m.now(b) != nil && !m.inTheirs[b].Moved && !b.Aside }
	anchor := after
	if !stays(after) {
		anchor = before
	}
	if !stays(anchor) {
		clash("the paragraphs around the edit's new ones have since been removed or moved")
		return
	}
	o, s, err := m.theirs.open(m.now(anchor))
	markup := ""
	for _, b := range added {
		var paragraph string
		if err == nil {
			paragraph, err = m.copyOf(b, s, s.Prefix(o.node))
		}
		markup += paragraph
	}
	switch {
	case err != nil:
		clash(err.Error())
	case anchor == after:
		s.Insert(o.node.End, markup)
	default:
		s.Insert(o.node.Start, markup)
	}
}
