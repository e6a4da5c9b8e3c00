package docxedit

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"docket/parsers/align"
	"docket/parsers/format/docx/wml"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// An atom is a piece of a paragraph's text, or something that is marked only whole: a field, an equation, a picture, a note's mark.
type atom struct {
	elems []*wml.Elem
	// start and end are its offsets in the paragraph's text, in which one that is not text is one character.
	start, end int
	isText     bool
}

// atoms takes a paragraph of a file apart. The marks of a field that reaches outside it are left out.
func (r *redliner) atoms(f *file, p *wml.Elem) (atoms []atom, text string) {
	var parts []*wml.Elem
	for _, e := range p.Find("r", ":oMath", ":oMathPara") {
		if e.Is("r") {
			parts = append(parts, slices.DeleteFunc(e.List(), func(c *wml.Elem) bool {
				return c.Is("rPr", "lastRenderedPageBreak", "commentReference", "annotationRef")
			})...)
		} else {
			parts = append(parts, e)
		}
	}
	var b strings.Builder
	for i := 0; i < len(parts); i++ {
		e := parts[i]
		a := atom{elems: parts[i : i+1], start: b.Len(), isText: len(e.Pieces) == 1 && e.Pieces[0].Editable}
		if e.Attr("fldCharType") == "begin" {
			if end := fieldEnd(parts[i:]); end > 0 {
				a.elems, i = parts[i:i+end+1], i+end
			}
		}
		switch {
		case a.isText:
			b.WriteString(e.Pieces[0].Text)
		case len(a.elems) == 1 && e.Is("fldChar", "instrText", "t") && e.Pieces == nil:
			continue
		default:
			b.WriteRune(r.sign(f, a.elems))
		}
		a.end = b.Len()
		atoms = append(atoms, a)
	}
	return atoms, b.String()
}

func fieldEnd(parts []*wml.Elem) int {
	depth := 0
	return slices.IndexFunc(parts, func(e *wml.Elem) bool {
		depth += map[string]int{"begin": 1, "end": -1}[e.Attr("fldCharType")]
		return depth == 0
	})
}

// sign returns a character that is the same for things that are.
func (r *redliner) sign(f *file, elems []*wml.Elem) rune {
	const privateUse = 0xF0000
	key, boxed := "", false
	for _, top := range elems {
		top.Walk(func(e *wml.Elem) bool {
			for _, piece := range e.Pieces {
				key += piece.Text
			}
			switch {
			case e.Is("instrText"):
				key += strings.Join(strings.Fields(e.Content()), "")
			case e.Is("br"):
				key += e.Attr("type")
			case e.Is("footnoteReference", "endnoteReference", "footnoteRef", "endnoteRef"):
				key += e.Name
			case e.Is(":extent"):
				key += fmt.Sprint(e.Int("cx")/emusPerTwip/20, e.Int("cy")/emusPerTwip/20)
			case e.Is(":blip", ":imagedata", ":chart"):
				key += f.contentKey(f.partOf(e), e.Attr("embed")+e.Attr("id"))
			}
			boxed = boxed || e.Is("txbxContent")
			return !e.Is("txbxContent", ":Fallback")
		})
	}
	if boxed {
		key = "text box"
	}
	if r.signs[key] == 0 {
		r.signs[key] = privateUse + rune(len(r.signs))
	}
	return r.signs[key]
}

// contentKey sums up the part that a relationship leads to.
func (f *file) contentKey(part, id string) string {
	for _, rel := range f.rels(part) {
		if rel.Attr("Id") == id {
			data, _ := f.pkg.Read(target(part, rel)) // What is missing from both is the same.
			return fmt.Sprint(maphash.Bytes(seed, data))
		}
	}
	return ""
}

// partAt makes a paragraph's atoms part at some offsets, and returns them.
func (r *redliner) partAt(f *file, p *wml.Elem, atoms []atom, offsets []int) []atom {
	slices.Sort(offsets)
	offsets = slices.Compact(offsets)
	for _, a := range atoms {
		e, start := a.elems[0], a.start
		for i, _ := slices.BinarySearch(offsets, start+1); a.isText && i < len(offsets) && offsets[i] < start+len(e.Pieces[0].Text); i++ {
			_, e = wml.Leaf{Piece: e.Pieces[0], Elem: e}.Cut(offsets[i] - start)
			start = offsets[i]
		}
	}
	atoms, _ = r.atoms(f, p)
	return atoms
}

// from returns the atoms that end after an offset.
func from(atoms []atom, offset int) []atom {
	i, _ := slices.BinarySearchFunc(atoms, offset+1, func(a atom, end int) int { return a.end - end })
	return atoms[i:]
}

// runsOf gives the atoms between two offsets runs of their own, and returns those.
func runsOf(atoms []atom, start, end int) (runs []*wml.Elem) {
	for _, a := range from(atoms, start) {
		if a.start >= end {
			break
		}
		for _, e := range a.elems {
			runs = append(runs, isolated(e))
		}
	}
	return runs
}

func isolated(e *wml.Elem) *wml.Elem {
	if e.Parent.Is("r") {
		return e.Isolate()
	}
	return e
}

// markWords marks how a paragraph's words and their formatting differ, and reports whether they do.
func (r *redliner) markWords(pair *blockdiff.Pair) (marked bool) {
	old, p := r.old.elem(pair.Old), r.elems[pair.New]
	was, oldText := r.atoms(r.source.file, old)
	now, newText := r.atoms(r.file, p)
	hunks := align.WordHunks(oldText, newText)
	// toOld gives the offset of text that both have, and -1 for new text.
	toOld := func(offset int) int {
		shift := 0
		for _, h := range hunks {
			if h.B <= offset && offset < h.B+h.BLen {
				return -1
			} else if h.B <= offset {
				shift = h.A + h.ALen - h.B - h.BLen
			}
		}
		return offset + shift
	}
	var oldCuts, newCuts []int
	for _, h := range hunks {
		oldCuts, newCuts = append(oldCuts, h.A, h.A+h.ALen), append(newCuts, h.B, h.B+h.BLen)
	}
	restyled := restyled(pair, hunks)
	for i, shift, next := 0, 0, 0; restyled && i < len(was); i++ {
		for ; next < len(hunks) && hunks[next].A+hunks[next].ALen <= was[i].start; next++ {
			shift = hunks[next].B + hunks[next].BLen - hunks[next].A - hunks[next].ALen
		}
		if next == len(hunks) || was[i].start < hunks[next].A {
			newCuts = append(newCuts, was[i].start+shift)
		}
	}
	was, now = r.partAt(r.source.file, old, was, oldCuts), r.partAt(r.file, p, now, newCuts)
	for _, a := range now {
		if at := toOld(a.start); restyled && at >= 0 {
			marked = r.markLooks(from(was, at)[0], a) || marked
		}
	}
	for _, h := range hunks {
		r.putBack(p, from(now, h.B), runsOf(was, h.A, h.A+h.ALen))
		r.inserted(runsOf(now, h.B, h.B+h.BLen)...)
	}
	return marked || len(hunks) > 0
}

// markLooks marks a change to the formatting of an atom that both versions have, and reports whether there is one.
func (r *redliner) markLooks(was, now atom) (marked bool) {
	for i, e := range now.elems {
		then := was.elems[min(i, len(was.elems)-1)].Parent.Child("rPr")
		if e.Parent.Is("r") && wml.Spelling(then.List()...) != wml.Spelling(e.Parent.Child("rPr").List()...) {
			marked = r.markFormat(e.Isolate(), then) || marked
		}
	}
	return marked
}

// restyled reports whether the words that a paragraph keeps may look different.
func restyled(p *blockdiff.Pair, hunks []align.Hunk) bool {
	looks := func(b *blocks.Block) (sums []uint64) {
		for _, run := range b.Runs {
			sums = append(sums, lookSum(run.Look))
		}
		return slices.Compact(sums)
	}
	old := looks(p.Old)
	return !slices.Equal(old, looks(p.New)) || len(old) > 1 || len(hunks) == 0 && p.Edited
}

// putBack puts runs of the source in a paragraph as deleted, before the first of some atoms or else at its end. A link comes with them.
func (r *redliner) putBack(p *wml.Elem, following []atom, runs []*wml.Elem) {
	if len(runs) == 0 {
		return
	}
	parent, at := p, len(p.Children)
	if len(following) > 0 {
		next := isolated(following[0].elems[0])
		for next.Parent.Is("hyperlink", "fldSimple") && next.Index() == 0 && !runs[0].Parent.Is(next.Parent.Name) {
			next = next.Parent
		}
		parent, at = next.Parent, next.Index()
	}
	var copies []*wml.Elem
	for i, run := range runs {
		twin := r.copyOfOld(p, run)
		switch holder := run.Parent; {
		case !holder.Is("hyperlink", "fldSimple") || parent.Is("hyperlink", "fldSimple"):
			copies = append(copies, twin)
		case i > 0 && runs[i-1].Parent == holder:
			copies[len(copies)-1].Append(twin)
		default:
			shell := r.copyOfOld(p, holder)
			for _, c := range shell.List() {
				c.Remove()
			}
			copies = append(copies, shell.Append(twin))
		}
	}
	parent.Insert(at, copies...)
	for _, e := range copies {
		r.tracker.Mark(e, "del")
	}
}
