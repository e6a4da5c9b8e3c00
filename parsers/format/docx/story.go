package docx

import (
	"cmp"
	"strings"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// A story is where some content stands: the body, a note, a header or a text box.
// It is passed by value, so that what an element sets holds only inside it.
type story struct {
	*reader
	*flow
	part *account.Part
	// body is set where paragraphs and tables have places of their own.
	body bool
	// margin is set in a header or a footer.
	margin bool
	around *surround
	// concealed says why none of the text is seen, if so.
	concealed hidden.Reason
	track     blocks.Track
	author    string
	// tracking is what else is known of the tracked change.
	tracking *account.Rest
	// bound is set in a content control whose text Word will replace.
	bound *blocks.Field
}

// A flow is what passes from one paragraph of a story to the next.
type flow struct {
	// current is the paragraph that is being read, if any, and last the one before it.
	current *paragraphBuilder
	last    *blocks.Block
	// waiting are the anchors and props that stood between paragraphs, for the next one.
	waiting      []blocks.Anchor
	waitingProps props
	// spelling sums up how all since the last paragraph is written.
	spelling sum
	// open are the fields that have begun and not ended, the outermost first.
	open []*field
	// spare is the room that the last paragraph had for its spans.
	spare []span
	// names has the name of each bookmark by its id.
	names map[string]string
}

func (r *reader) newStory(part *account.Part) story {
	return story{reader: r, flow: &flow{}, part: part, around: r.looks.page}
}

// end returns what stood after the last paragraph.
func (s story) end() *account.Rest {
	rests := []*account.Rest{restOfAnchors(s.waiting)}
	for _, p := range s.waitingProps {
		rests = append(rests, account.Value(kindControl, p.Name, p.Value))
	}
	if s.spelling != 0 {
		rests = append(rests, account.Written(traceText, s.spelling.String()))
	}
	return account.Join(rests...)
}

// tracks returns what an element such as w:ins does to its content.
func tracks(n *ooxml.Node) blocks.Track {
	switch n.Name {
	case "ins", "cellIns":
		return blocks.Inserted
	case "del", "cellDel":
		return blocks.Deleted
	case "moveTo":
		return blocks.MovedHere
	case "moveFrom":
		return blocks.MovedAway
	}
	return blocks.Untracked
}

func trackedProp(name string, track blocks.Track, author string) blocks.Prop {
	return blocks.Prop{Name: name, Value: blocks.Mark{Track: track, Author: author}.String(), Flag: blocks.FlagTracked}
}

// enterTracked puts the story within a tracked change, and reports whether n is one.
func (s *story) enterTracked(n *ooxml.Node) bool {
	track := tracks(n)
	if track == blocks.Untracked {
		return false
	}
	author, date := n.Use("author"), n.Use("date")
	s.spelling = s.spelling.with(n.Name, author, date, n.Use("id"), n.Use("dateUtc"))
	within := s.tracking
	if s.track != blocks.Untracked {
		within = account.Join(within, account.Value(kindNested, s.track.String(), s.author), account.Value(kindNested, track.String(), author))
	}
	if !s.track.Gone() {
		s.track, s.author = track, author
	}
	if s.tracking = within; date != "" {
		s.tracking = account.Join(within, account.Value(kindDate, "date", date[:min(len(date), len("2006-01-02T15:04"))]))
	}
	return true
}

// wrapped reads the content of an element that only wraps it, and reports whether n is one.
func (s story) wrapped(n *ooxml.Node, read func(story, []*ooxml.Node)) bool {
	var kind *account.Kind
	switch n.Name {
	case "sdtContent":
		s.spelling = s.spelling.with(n.Claim().Name)
	case "sdt":
		kind = kindControl
	case "customXml", "smartTag":
		kind = kindTag
	case "dir", "bdo":
		kind = kindDirection
	default:
		if !s.enterTracked(n) {
			return false
		}
	}
	if kind == nil {
		read(s, n.Children)
		return true
	}
	own := element(n.Name).Claim()
	own.Attrs = append(own.Attrs, n.Attrs...)
	for i := range n.Claim().Attrs {
		n.Attrs[i].Claimed = true
	}
	for _, child := range n.Children {
		if strings.HasSuffix(child.Name, "Pr") {
			own.With(child.Copy())
			child.HandOver()
		}
	}
	if binding := own.Child("sdtPr", "dataBinding"); binding != nil {
		s.bound = cmp.Or(s.outOfStep(own.Child("sdtPr"), n.Child("sdtContent")), s.bound)
		s.addProp(blocks.Prop{Name: propBinding, Value: binding.Attr("xpath")})
		s.start(blocks.Anchor{Kind: kindBinding, Key: binding.Use("xpath"), Told: true, Look: lookOf(s.part.Take(binding, kindControl))})
	}
	// Text that is typed in ends the prompt.
	if prompt := own.Child("sdtPr", "showingPlcHdr").HandOver(); prompt != nil && on(prompt) {
		s.start(blocks.Anchor{Kind: kindControl, Key: "prompt", WithText: true})
	}
	// A date or a tick changes with the text that shows it.
	if state := own.Child("sdtPr", "date").Use("fullDate") + own.Child("sdtPr", "checkbox", "checked").Use("val"); state != "" {
		s.start(blocks.Anchor{Kind: kindControl, Key: "state " + state, WithText: true})
	}
	s.start(blocks.Anchor{Kind: kind, Key: n.Name, Look: lookOf(s.part.Left(own, kind))})
	read(s, n.Children)
	s.stop(blocks.Anchor{Kind: kind, Key: n.Name + " end"})
	return true
}

// propBinding is on a content control that Word fills in afresh whenever the file is opened.
const propBinding = "link to the document's data"

func (f *flow) addProp(p blocks.Prop) {
	if f.current != nil {
		f.current.block.Props = append(f.current.block.Props, p)
	} else {
		f.waitingProps = append(f.waitingProps, p)
	}
}

// gather walks through wrappers to the elements of a name, and makes a block of each.
func (s story) gather(nodes []*ooxml.Node, name string, build func(story, *ooxml.Node) *blocks.Block) (made []*blocks.Block) {
	s.walk(nodes, func(s story, n *ooxml.Node) bool {
		if n.Name == name {
			made = append(made, build(s, n))
		}
		return n.Name == name
	})
	return made
}

// walk offers each element to read. Those that it declines may be wrappers or marks, and are otherwise left unclaimed.
func (s story) walk(nodes []*ooxml.Node, read func(story, *ooxml.Node) bool) {
	for _, n := range nodes {
		if !n.HandedOver() && !read(s, n) && !s.wrapped(n, func(s story, inside []*ooxml.Node) { s.walk(inside, read) }) {
			s.mark(n)
		}
	}
}

func (s story) blocks(nodes []*ooxml.Node) (made []*blocks.Block) {
	s.walk(nodes, func(s story, n *ooxml.Node) bool {
		switch n.Name {
		case "p":
			made = append(made, s.paragraph(n))
		case "tbl":
			made = append(made, s.table(n))
		case "altChunk":
			made = append(made, s.imported(n)...)
		default:
			return false
		}
		return true
	})
	return made
}

// group reads a note, a header or a text box. The caller takes what is left of the element.
func (s story) group(n *ooxml.Node, unit, what string) *blocks.Block {
	s.body, s.flow = false, &flow{}
	b := &blocks.Block{Kind: blocks.Group, What: what, Place: s.place(unit), Aside: true}
	b.Children = s.blocks(n.Claim().Children)
	b.Rest = s.end()
	return b
}
