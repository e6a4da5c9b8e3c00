package docx

import (
	"cmp"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// notes are the footnotes, the endnotes or the comments.
type notes struct {
	part  *part
	all   []*ooxml.Node
	byID  map[string]*ooxml.Node
	taken map[*ooxml.Node]bool
}

var noteUnits = [...]string{unitFootnote, unitEndnote, unitComment}

func (r *reader) readNotes() {
	r.notes = map[string]*notes{}
	for _, unit := range noteUnits {
		ns := &notes{part: r.openRelated(unit + "s"), byID: map[string]*ooxml.Node{}, taken: map[*ooxml.Node]bool{}}
		r.notes[unit] = ns
		if ns.part == nil {
			continue
		}
		ns.part.rest(&r.props, ns.part.root)
		for _, n := range ns.part.root.Children {
			switch kind := n.Attr("type"); {
			case n.Name != unit:
				r.props.add(blocks.Opaque, unfamiliar, ns.part.digest(n))
			case kind == "separator" || kind == "continuationSeparator" || kind == "continuationNotice":
				r.separator(ns.part, n, unit)
			default:
				ns.all = append(ns.all, n)
				ns.byID[n.Attr("id")] = cmp.Or(ns.byID[n.Attr("id")], n)
			}
		}
	}
	r.threads = map[string]*ooxml.Node{}
	if p := r.openRelated("commentsExtended"); p != nil {
		for _, n := range p.root.Children {
			r.threads[n.Attr("paraId")] = n
		}
	}
}

// separator accounts for the rule above the notes, which comes with the first of them.
func (r *reader) separator(p *part, n *ooxml.Node, unit string) {
	for t := range n.Find("t") {
		r.props.add(blocks.Opaque, "the text between the page and its "+unit+"s", t.Text)
	}
	r.props = append(r.props, blocks.Prop{Class: blocks.Format, Name: "the rule above the " + unit + "s", Value: p.digest(n), IfBoth: true})
}

func (p paragraph) reference(n *ooxml.Node) {
	unit := n.Name[:len(n.Name)-len("Reference")]
	p.part.rest(&p.own, n)
	ns := p.notes[unit]
	note := ns.byID[n.Attr("id")]
	if note == nil || ns.taken[note] {
		p.own.add(blocks.Opaque, "a reference to a "+unit+" that is missing or already used", n.Attr("id"))
		return
	}
	b := p.note(note, unit)
	// Older versions of Word hide the mark of every comment, and show the comment.
	if p.look.hidden == "hidden" && unit != unitComment {
		b.LabelHidden()
		b.Props = append(b.Props, blocks.Prop{Name: "visibility", Value: "hidden", Flag: blocks.FlagHidden})
	}
	if p.track != blocks.Untracked {
		b.Props = append(b.Props, trackedProp("tracked "+unit, p.track, p.author))
	}
	b.Props = append(b.Props, blocks.Prop{Class: blocks.Minor, Name: "the place of a " + unit + " in its paragraph", Value: strconv.Itoa(p.text.Len())})
	p.pin(unit + " " + strconv.Itoa(b.Place.N))
	p.attach(b)
}

func (r *reader) note(n *ooxml.Node, unit string) *blocks.Block {
	ns := r.notes[unit]
	ns.taken[n] = true
	b := story{reader: r, part: ns.part}.group(n, unit, unit, "author")
	if unit != unitComment {
		return b
	}
	own := props(b.Props)
	if author := n.Attr("author"); author != "" {
		b.Title = "by " + author
		b.Labels = []string{b.Title}
		own.add(blocks.Reported, blocks.PropAuthor, author)
	}
	for p := range n.All("p") {
		thread := r.threads[p.Attr("paraId")]
		if thread.Bool("done") {
			own.add(blocks.Reported, "status", "resolved")
			b.Labels = append(b.Labels, blocks.LabelResolved)
		}
		if parent := thread.Attr("paraIdParent"); parent != "" {
			own.add(blocks.Minor, "the comment that a reply answers", parent)
			b.Title = "a reply " + b.Title
		}
	}
	b.Props = own
	return b
}

// strayNotes returns the notes that nothing refers to, which Word keeps but does not show.
func (r *reader) strayNotes() []*blocks.Block {
	var stray []*blocks.Block
	for _, unit := range noteUnits {
		for _, n := range r.notes[unit].all {
			if !r.notes[unit].taken[n] {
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
	if list == "" {
		return item
	}
	return list + ", " + item
}
