package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"docket/parsers/format/docx/wml"
	"docket/parsers/notation"
)

// A rewording is the change of one paragraph's text. Words that stay keep their
// runs, and new words look like those that they replace or stand beside.
type rewording struct {
	*file
	p *wml.Elem
	// controls are the content controls whose text has changed.
	controls []*wml.Elem
}

// reword gives a paragraph a new text, word by word.
func (f *file) reword(p *wml.Elem, text string) error {
	if p.Wording() == text {
		return nil
	}
	r, old := &rewording{file: f, p: p}, wml.Spans(p.Leaves())
	for _, c := range slices.Backward(cutsBetween(old, notation.Read(old, text))) {
		if err := r.change(c); err != nil {
			return err
		}
	}
	p.JoinTexts()
	for _, control := range r.controls {
		f.filled(control)
	}
	return nil
}

// leavesAround cuts a paragraph's text at two offsets. It returns the leaves between them, and those on either side, which may be zero.
func leavesAround(p *wml.Elem, start, end int) (left wml.Leaf, between []wml.Leaf, right wml.Leaf, err error) {
	for _, offset := range []int{end, start} {
		at := 0
		for _, l := range p.Leaves() {
			if at < offset && offset < at+len(l.Text) && !l.Editable {
				return left, nil, right, fixed(l)
			} else if at < offset && offset < at+len(l.Text) {
				l.Cut(offset - at)
			}
			at += len(l.Text)
		}
	}
	at := 0
	for _, l := range p.Leaves() {
		switch {
		case at < start:
			left = l
		case at >= end:
			return left, between, l, nil
		case !l.Editable:
			return left, nil, right, fixed(l)
		default:
			between = append(between, l)
		}
		at += len(l.Text)
	}
	return left, between, right, nil
}

func fixed(l wml.Leaf) error {
	return fmt.Errorf("%q is part of an equation, a page number or a form field, and must stay as it is", l.Text)
}

func (r *rewording) change(c cut) error {
	left, replaced, right, err := leavesAround(r.p, c.start, c.end)
	if err != nil {
		return err
	}
	if c.with != nil {
		if err := r.add(left, replaced, right, c.with); err != nil {
			return err
		}
	}
	for _, l := range replaced {
		if err := r.enter(l.Elem); err != nil {
			return err
		}
		if r.tracker != nil && !r.tracker.Owns(l.Tracked()) {
			r.tracker.Mark(l.Isolate(), "del")
		} else {
			removeText(l.Elem)
		}
	}
	return nil
}

// enter notes the content controls around an element that changes.
func (r *rewording) enter(e *wml.Elem) error {
	for control := e.Above("sdt"); control != nil; control = control.Above("sdt") {
		if !slices.Contains(r.controls, control) {
			r.controls = append(r.controls, control)
		}
	}
	return unlocked(e)
}

// open reports whether new words can go beside a leaf. Unless they are tracked themselves, that is
// never within a tracked change, whose author did not write them.
func (r *rewording) open(l wml.Leaf) bool {
	return l.Elem != nil && l.Editable && l.Parent.Is("r") && (r.tracker != nil || l.Tracked() == nil)
}

// host picks the leaf that new words go beside. Its Elem is nil if none will do.
func (r *rewording) host(left wml.Leaf, replaced []wml.Leaf, right wml.Leaf, first notation.Span) wml.Leaf {
	plain := func(l wml.Leaf) bool { return r.open(l) && !l.Special && unlocked(l.Elem) == nil }
	candidates := replaced
	if !slices.ContainsFunc(replaced, r.open) {
		candidates = []wml.Leaf{left, right}
	}
	// Words that take the place of a form's prompt belong in its control.
	if i := slices.IndexFunc(replaced, func(l wml.Leaf) bool { return r.open(l) && prompts(l.Above("sdt")) }); i >= 0 {
		return replaced[i]
	}
	if i := slices.IndexFunc(candidates, func(l wml.Leaf) bool { return plain(l) && suits(l.Piece, first) }); i >= 0 {
		return candidates[i]
	}
	if i := slices.IndexFunc(candidates, plain); i >= 0 {
		return candidates[i]
	}
	if i := slices.IndexFunc(replaced, r.open); i >= 0 {
		return replaced[i]
	}
	if r.open(left) && r.open(right) { // In the midst of a link, a field or hidden text.
		return left
	}
	return wml.Leaf{}
}

// add puts new words in the place of some leaves, which are still there, or between two.
func (r *rewording) add(left wml.Leaf, replaced []wml.Leaf, right wml.Leaf, with []notation.Span) error {
	host := r.host(left, replaced, right, with[0])
	if host.Elem == nil {
		return r.addApart(left, replaced, right, with)
	}
	if err := r.enter(host.Elem); err != nil {
		return err
	}
	holder := func(l wml.Leaf) *wml.Elem { return cmp.Or(l.Tracked(), l.Parent) }
	before := host.Elem == right.Elem
	if r.tracker == nil && !slices.ContainsFunc(with, func(s notation.Span) bool { return !suits(host.Piece, s) }) {
		var content []*wml.Elem
		for _, span := range with {
			content = append(content, wml.NewText(host.Piece, span.Text)...)
		}
		if before {
			host.PutBefore(content...)
		} else {
			host.PutAfter(content...)
		}
		return nil
	}
	var runs []*wml.Elem
	for _, span := range with {
		runs = append(runs, runLike(host.Piece, host.Parent.Child("rPr"), span))
	}
	// What is inserted follows all that it replaces, as Word has it.
	beside := host
	if n := len(replaced); n > 0 && r.open(replaced[n-1]) && holder(replaced[n-1]).Parent == holder(host).Parent && replaced[n-1].Special == host.Special {
		beside, before = replaced[n-1], false
	}
	if top := holder(beside); before {
		beside.SplitBefore(top).PutBefore(runs...)
	} else {
		beside.SplitAfter(top)
		top.PutAfter(runs...)
	}
	r.inserted(runs...)
	return nil
}

// inserted tracks what is new, if the operation is tracked.
func (f *file) inserted(elems ...*wml.Elem) {
	for i := 0; f.tracker != nil && i < len(elems); i++ {
		f.tracker.Mark(elems[i], "ins")
	}
}

// addApart puts words in runs of their own, among the paragraph's children.
func (r *rewording) addApart(left wml.Leaf, replaced []wml.Leaf, right wml.Leaf, with []notation.Span) error {
	model, like := r.p.Child("pPr", "rPr"), r.marks[r.p]
	for _, l := range append(slices.Clone(replaced), left, right) {
		if l.Elem != nil && l.Editable && !l.Special && l.Tracked() != nil {
			model, like = l.Parent.Child("rPr"), l.Piece
			break
		}
	}
	var runs []*wml.Elem
	for _, span := range with {
		runs = append(runs, runLike(like, model, span))
	}
	top := func(l wml.Leaf) (e *wml.Elem) {
		for e = l.Elem; e.Parent != r.p; {
			e = e.Parent
		}
		return e
	}
	switch {
	case right.Elem == nil:
		r.p.Append(runs...)
	case left.Elem == nil:
		r.p.Insert(startOfContent(r.p), runs...)
	case top(left) != top(right):
		top(right).PutBefore(runs...)
	case left.Tracked() != nil && left.Editable:
		return fmt.Errorf(`the new words would fall within a tracked change by %s; accept or reject that first, or give "tracked":true`, cmp.Or(left.Tracked().Attr("author"), "someone"))
	default:
		return errors.New("the new words would fall within an equation or a form field")
	}
	r.inserted(runs...)
	return r.enter(runs[0])
}

func startOfContent(p *wml.Elem) int {
	if own := p.Child("pPr"); own != nil {
		return own.Index() + 1
	}
	return 0
}
