package docx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// A rewording is the change of one paragraph's text. Words that stay keep their
// runs, and new words join the run of those they replace or stand beside.
type rewording struct {
	*origin
	xml *partEditor
	// starts has the offset of each piece in the old text, and then its length.
	starts []int
	// cuts are the changes within each piece.
	cuts map[int][]cut
}

// A cut replaces the bytes of a piece's text from start up to end.
type cut struct {
	start, end int
	with       []notation.Span
}

// reword gives a paragraph a new current text.
func (e *editor) reword(b *blocks.Block, text string) error {
	if b.Current() == text {
		return nil
	}
	o, s, err := e.open(b)
	if err != nil {
		return err
	}
	r := rewording{origin: o, xml: s, starts: []int{0}, cuts: map[int][]cut{}}
	var old []notation.Span
	for i, p := range o.pieces {
		r.starts, old = append(r.starts, r.starts[i]+len(p.text)), append(old, notation.Span{Text: p.text, Style: p.style})
	}
	for _, c := range cutsBetween(old, notation.Read(old, text)) {
		if err := r.change(c.start, c.end, c.with); err != nil {
			return err
		}
	}
	r.write()
	return nil
}

// pieceAt returns the piece that holds a byte of the old text, or -1.
func (r rewording) pieceAt(offset int) int {
	i, _ := slices.BinarySearch(r.starts, offset+1)
	if i >= len(r.starts) {
		return -1
	}
	return i - 1
}

// change replaces the old text from start up to end.
func (r rewording) change(start, end int, with []notation.Span) error {
	var replaced []int
	for i := r.pieceAt(start); start < end && i >= 0 && i < len(r.pieces) && r.starts[i] < end; i++ {
		if !r.pieces[i].editable {
			return fmt.Errorf("%q is part of an equation, a page number or a form field, and must stay as it is", r.pieces[i].text)
		}
		replaced = append(replaced, i)
	}
	left, right := r.pieceAt(start-1), r.pieceAt(end)
	host := r.pieceForNewWords(replaced, left, right, with)
	if host < 0 && with != nil {
		if err := r.addRun(replaced, left, right, with); err != nil {
			return err
		}
	}
	if host >= 0 && !slices.Contains(replaced, host) {
		replaced = append(replaced, host)
	}
	for _, i := range replaced {
		within := func(offset int) int { return min(max(offset-r.starts[i], 0), len(r.pieces[i].text)) }
		c := cut{start: within(start), end: within(end)}
		if i == host {
			c.with = with
		}
		r.cuts[i] = append(r.cuts[i], c)
	}
	return nil
}

// pieceForNewWords picks the piece that takes new words, or returns -1. It is never a tracked
// one, whose author did not write them.
func (r rewording) pieceForNewWords(replaced []int, left, right int, with []notation.Span) int {
	plain := func(i int) bool { return i >= 0 && r.pieces[i].plain() }
	open := func(i int) bool { return i >= 0 && r.pieces[i].editable && !r.pieces[i].tracked }
	candidates := replaced
	if !slices.ContainsFunc(replaced, open) {
		candidates = []int{left, right}
	}
	if i := slices.IndexFunc(candidates, func(i int) bool { return plain(i) && with != nil && r.pieces[i].suits(with[0]) }); i >= 0 {
		return candidates[i]
	}
	if i := slices.IndexFunc(replaced, plain); i >= 0 {
		return replaced[i]
	}
	if i := slices.IndexFunc(replaced, open); i >= 0 {
		return replaced[i]
	}
	switch {
	case plain(left):
		return left
	case plain(right):
		return right
	case open(left) && open(right): // In the midst of a link, a field or hidden text.
		return left
	}
	return -1
}

// top returns the child of the paragraph that holds a piece, or nil.
func (r rewording) top(i int) *ooxml.Node {
	if i < 0 {
		return nil
	}
	n := r.pieces[i].node
	for n != nil && r.xml.parents[n] != r.node {
		n = r.xml.parents[n]
	}
	return n
}

// addRun puts words in a run of their own, between two pieces.
func (r rewording) addRun(replaced []int, left, right int, with []notation.Span) error {
	s, prefix := r.xml, r.xml.Prefix(r.node)
	model, like := r.node.Child("pPr", "rPr"), r.mark
	for _, i := range slices.Concat(replaced, []int{left, right}) {
		if i >= 0 && r.pieces[i].tracked && !r.pieces[i].special && r.pieces[i].editable {
			model, like = s.parents[r.pieces[i].node].Child("rPr"), r.pieces[i]
			break
		}
	}
	run := ""
	for _, span := range with {
		run += r.runLike(like, model, prefix, span)
	}
	switch before, after := r.top(left), r.top(right); {
	case right < 0:
		s.AddChild(r.node, run)
	case left < 0 && r.node.Child("pPr") != nil:
		s.Insert(r.node.Child("pPr").End, run)
	case left < 0:
		s.Insert(r.node.Children[0].Start, run)
	case before != nil && after != nil && before != after:
		s.Insert(after.Start, run)
	case r.pieces[left].tracked:
		return fmt.Errorf("the new words would fall within a tracked change by %s; accept or reject that first", cmp.Or(r.pieces[left].author, "someone"))
	default:
		return errors.New("the new words would fall within an equation or a form field")
	}
	return nil
}

// write turns the cuts into edits of the XML.
func (r rewording) write() {
	s, empty, controls := r.xml, emptied{}, map[*ooxml.Node]bool{}
	for i, p := range r.pieces {
		if r.cuts[i] == nil {
			continue
		}
		prefix, markup, text, at := s.Prefix(p.node), "", "", 0
		for _, c := range append(r.cuts[i], cut{start: len(p.text), end: len(p.text)}) {
			if kept := p.text[at:max(at, c.start)]; kept == p.text && (p.node.Name != "t" || isSign(p.node.Text)) {
				markup, text = markup+runContent(prefix, text)+s.Raw(p.node), ""
			} else {
				text += p.stored(kept)
			}
			for _, span := range c.with {
				if run := s.parents[p.node]; p.suits(span) || run.Name != "r" {
					text += p.stored(span.Text)
				} else {
					// The run is ended, and taken up again after the words that must look different.
					markup += runContent(prefix, text) + "</" + prefix + "r>" + r.runLike(p, run.Child("rPr"), prefix, span) + "<" + prefix + "r>" + s.raw(run.Child("rPr"))
					text = ""
				}
			}
			at = c.end
		}
		markup += runContent(prefix, text)
		s.ReplaceNode(p.node, markup)
		empty[p.node] = markup == ""
		for n := s.parents[p.node]; n != nil; n = s.parents[n] {
			if n.Name == "sdt" && !controls[n] {
				controls[n] = true
				s.unbindControl(n)
			}
		}
	}
	empty.removeHolders(s, r.node)
}

// unbindControl keeps Word from putting a content control's placeholder, or the data that it is bound to, over new text.
func (s *partEditor) unbindControl(sdt *ooxml.Node) {
	for _, name := range []string{"showingPlcHdr", "dataBinding"} {
		for n := range sdt.Child("sdtPr").All(name) {
			s.remove(n)
		}
	}
}

// runContent spells text as the content of a run.
func runContent(prefix, text string) string {
	var b strings.Builder
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	for text != "" {
		end := strings.IndexAny(text, "\t\n")
		if end < 0 {
			end = len(text)
		}
		switch {
		case end > 0:
			fmt.Fprintf(&b, `<%st xml:space="preserve">%s</%[1]st>`, prefix, escape.Replace(text[:end]))
			text = text[end:]
		case text[0] == '\t':
			b.WriteString("<" + prefix + "tab/>")
			text = text[1:]
		default:
			b.WriteString("<" + prefix + "br/>")
			text = text[1:]
		}
	}
	return b.String()
}

// storable returns text with its line breaks as a paragraph has them, or says what XML cannot hold.
func storable(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("the text is not valid UTF-8")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for _, r := range text {
		if r < ' ' && r != '\t' && r != '\n' || r == 0xfffe || r == 0xffff {
			return "", fmt.Errorf("the text has the control character U+%04X, which a Word document cannot hold", r)
		}
	}
	return text, nil
}
