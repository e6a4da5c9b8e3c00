package docx

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// notes are the footnotes, the endnotes or the comments.
type notes struct {
	part *account.Part
	all  []*ooxml.Node
	byID map[string]*ooxml.Node
	// read has the block of each note that has been read, and blocks has them by id.
	read   map[*ooxml.Node]*blocks.Block
	blocks map[string]*blocks.Block
}

var noteUnits = [...]string{unitFootnote, unitEndnote, unitComment}

func (r *reader) readNotes() {
	r.notes = map[string]*notes{}
	separators := map[string][]*ooxml.Node{}
	for _, unit := range noteUnits {
		ns := &notes{part: r.openBeside(unit + "s"), byID: map[string]*ooxml.Node{}, read: map[*ooxml.Node]*blocks.Block{}, blocks: map[string]*blocks.Block{}}
		r.notes[unit] = ns
		for n := range ns.part.Root.All(unit) {
			if kind := n.Attr("type"); kind == "separator" || kind == "continuationSeparator" || kind == "continuationNotice" {
				separators[unit] = append(separators[unit], n)
			} else {
				ns.all = append(ns.all, n)
				ns.byID[n.Attr("id")] = cmp.Or(ns.byID[n.Attr("id")], n)
			}
		}
	}
	for _, unit := range noteUnits {
		for _, n := range separators[unit] {
			r.separator(n, unit)
		}
	}
}

// unlisted reads content that gets no places.
func (r *reader) unlisted(read func() *blocks.Block) *blocks.Block {
	counts := maps.Clone(r.counts)
	b := read()
	maps.Copy(r.counts, counts)
	maps.DeleteFunc(r.counts, func(unit string, _ int) bool { return counts[unit] == 0 })
	return b
}

// separator accounts for the rule above the notes, which comes with the first of them.
func (r *reader) separator(n *ooxml.Node, unit string) {
	ns, kind := r.notes[unit], n.Use("type")
	written := account.WrittenAs(traceSeparators, n)
	b := r.unlisted(func() *blocks.Block { return r.newStory(ns.part).group(n, unit, unit) })
	look, rest := dissolve(b)
	if !blank(b) {
		rest = account.Join(rest, account.Value(kindSeparatorText, "text", sum(0).withNodes(n).String()))
	}
	r.rest = append(r.rest, written, account.Under(unit+kind, account.Join(rest, ns.part.Take(n, nil))))
	if len(ns.all) > 0 && kind != "continuationNotice" {
		r.props = append(r.props, blocks.Prop{Class: blocks.Format, Name: "the rule above the " + unit + "s", Value: kind + sum(look.Sum()).String(), IfBoth: true})
	}
}

func (p paragraph) reference(n *ooxml.Node) {
	unit := n.Name[:len(n.Name)-len("Reference")]
	ns := p.notes[unit]
	note := ns.byID[n.Use("id")]
	if p.spelling = p.spelling.with(n.Attr("id")); note == nil || ns.read[note] != nil {
		p.start(blocks.Anchor{Kind: kindLostNote, Key: unit + n.Attr("id")})
		return
	}
	b := p.note(note, unit)
	anchor := blocks.Anchor{Kind: kindLostNote, Name: "place of a " + unit, Of: b}
	// Older versions of Word hide the mark of every comment, and show the comment.
	if unit != unitComment {
		anchor.Look = p.signLook(p.look)
		if p.look.vanishes {
			hide(b, string(hidden.Marked))
		} else if p.concealed != "" {
			hide(b, string(p.concealed))
		}
	}
	if p.track != blocks.Untracked {
		b.Props, b.Rest = append(b.Props, trackedProp("tracked "+unit, p.track, p.author)), account.Join(b.Rest, p.tracking)
	}
	p.start(anchor)
	p.pin(unit + " " + strconv.Itoa(b.Place.N))
	p.attach(b)
}

func (r *reader) note(n *ooxml.Node, unit string) *blocks.Block {
	ns := r.notes[unit]
	ns.read[n] = &blocks.Block{} // It may refer to itself.
	s := r.newStory(ns.part)
	if unit == unitComment {
		s.around = r.looks.surround(nil, 0, paper())
	}
	b := s.group(n, unit, unit)
	ns.read[n], ns.blocks[n.Attr("id")] = b, cmp.Or(ns.blocks[n.Attr("id")], b)
	if unit == unitComment && n.Use("author") != "" {
		b.Title = "by " + n.Attr("author")
		b.Labels, b.Props = []string{b.Title}, []blocks.Prop{{Name: blocks.PropAuthor, Value: n.Attr("author")}}
	}
	b.Rest = account.Join(b.Rest, ns.part.Take(n, nil))
	return b
}

// linkReplies says of each comment which one it answers, and whether it is resolved.
func (r *reader) linkReplies() {
	comments, byParagraph := r.notes[unitComment], map[string]*blocks.Block{}
	for _, n := range comments.all {
		for p := range n.Find("p") {
			if id := p.Attr("paraId"); id != "" {
				byParagraph[id] = comments.read[n]
			}
		}
	}
	for thread := range r.openBeside("commentsExtended").Root.All("commentEx") {
		b := byParagraph[thread.Attr("paraId")]
		if b == nil {
			continue
		}
		b.Written = account.Join(b.Written, account.WrittenAs(traceIDs, thread.Claim("paraId")))
		if thread.UseBool("done", false) && !slices.Contains(b.Labels, blocks.LabelResolved) {
			b.Props, b.Labels = append(b.Props, blocks.Prop{Name: "status", Value: "resolved"}), append(b.Labels, blocks.LabelResolved)
		}
		if parent := byParagraph[thread.Attr("paraIdParent")]; parent != nil && parent != b && b.Answers == nil {
			thread.Use("paraIdParent")
			b.Answers, b.Title = parent, join("a reply to comment "+strconv.Itoa(parent.Place.N), b.Title)
		}
		b.Rest = account.Join(b.Rest, r.beside["commentsExtended"].Take(thread, nil))
	}
}

// strayNotes returns the notes that nothing refers to, which Word keeps but does not show.
func (r *reader) strayNotes() []*blocks.Block {
	var stray []*blocks.Block
	for _, unit := range noteUnits {
		for _, n := range r.notes[unit].all {
			if r.notes[unit].read[n] == nil {
				b := r.note(n, unit)
				b.LabelHidden()
				b.Title = join(b.Title, "not attached to any text")
				stray = append(stray, b)
			}
		}
	}
	return stray
}

func join(list, item string) string {
	if list == "" || item == "" {
		return list + item
	}
	return list + ", " + item
}
