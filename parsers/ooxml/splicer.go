package ooxml

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Why a part cannot be spliced.
var (
	ErrOverlap = errors.New("two changes fall on the same part of its XML")
	ErrNotUTF8 = errors.New("its XML is not in UTF-8")
)

// A Splicer changes some bytes of a part's XML, and keeps all the rest as it is. Every
// offset and Node refers to the XML as it was given, whatever edits came before.
type Splicer struct {
	xml   []byte
	edits []edit
	// opened holds the elements, written as <empty/>, that have been given an end tag.
	opened map[*Node]bool
}

// An edit puts text in the place of the bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

// NewSplicer starts to change a document. xml must not be changed afterwards.
func NewSplicer(xml []byte) *Splicer { return &Splicer{xml: xml, opened: map[*Node]bool{}} }

// Source is the XML without the edits. The caller must not change it.
func (s *Splicer) Source() []byte { return s.xml }

// Raw is an element as it is written, or "" for nil.
func (s *Splicer) Raw(n *Node) string {
	if n == nil {
		return ""
	}
	return string(s.xml[n.Start:n.End])
}

// Name is an element's name as it is written: "w:p".
func (s *Splicer) Name(n *Node) string {
	tag := s.xml[n.Start+1 : n.End]
	return string(tag[:bytes.IndexAny(tag, " \t\r\n/>")])
}

// Prefix is what an element's name starts with: "w:", or "".
func (s *Splicer) Prefix(n *Node) string { return strings.TrimSuffix(s.Name(n), n.Name) }

// Replace puts markup in the place of the bytes from start up to end.
func (s *Splicer) Replace(start, end int, markup string) {
	s.edits = append(s.edits, edit{start, end, markup})
}

// ReplaceNode puts markup in the place of an element.
func (s *Splicer) ReplaceNode(n *Node, markup string) { s.Replace(n.Start, n.End, markup) }

// Insert adds markup at an offset. What is inserted at one offset keeps its order, and
// comes before what replaces the bytes there.
func (s *Splicer) Insert(at int, markup string) { s.Replace(at, at, markup) }

// AddChild puts markup in an element, before its first child with one of some names, or else at its end.
func (s *Splicer) AddChild(n *Node, markup string, before ...string) {
	if i := slices.IndexFunc(n.Children, func(child *Node) bool { return slices.Contains(before, child.Name) }); i >= 0 {
		s.Insert(n.Children[i].Start, markup)
		return
	}
	if !bytes.HasSuffix(s.xml[:n.End], []byte("/>")) {
		s.Insert(bytes.LastIndexByte(s.xml[:n.End], '<'), markup)
		return
	}
	slash, bracket := n.End-len("/>"), n.End-len(">")
	if !s.opened[n] {
		s.opened[n] = true
		s.Replace(slash, bracket, ">")
		s.Replace(bracket, n.End, "</"+s.Name(n)+">")
	}
	s.Insert(bracket, markup)
}

// Revert takes back the edits made so far to an element and to what is in it.
func (s *Splicer) Revert(n *Node) {
	s.edits = slices.DeleteFunc(s.edits, func(e edit) bool { return e.within(n) })
	for opened := range s.opened {
		if (edit{start: opened.Start, end: opened.End}).within(n) {
			delete(s.opened, opened)
		}
	}
}

// within is false for what is inserted just before or after the element.
func (e edit) within(n *Node) bool {
	return n.Start <= e.start && e.start < n.End && n.Start < e.end && e.end <= n.End
}

// Removed reports whether an element has been replaced by nothing.
func (s *Splicer) Removed(n *Node) bool { return slices.Contains(s.edits, edit{n.Start, n.End, ""}) }

// Changed reports whether there are any edits.
func (s *Splicer) Changed() bool { return len(s.edits) > 0 }

// Check returns ErrNotUTF8 unless the bytes can be read as UTF-8, whatever the document declares.
func (s *Splicer) Check() error {
	if !utf8.Valid(s.xml) || bytes.IndexByte(s.xml, 0) >= 0 {
		return ErrNotUTF8
	}
	return nil
}

// Bytes returns the document with its edits made, or ErrOverlap.
func (s *Splicer) Bytes() ([]byte, error) {
	// New text is in UTF-8, which a document that declares a legacy encoding would misread.
	if other, _ := encodingOf(s.xml[:min(len(s.xml), headBytes)]); other != nil {
		for i := range s.edits {
			s.edits[i].text = characterReferences(s.edits[i].text)
		}
	}
	return s.apply(0, len(s.xml), s.edits)
}

// Edited is Raw with the edits within the element made, or ErrOverlap.
func (s *Splicer) Edited(n *Node) (string, error) {
	edited, err := s.apply(n.Start, n.End, slices.DeleteFunc(slices.Clone(s.edits), func(e edit) bool { return !e.within(n) }))
	return string(edited), err
}

func (s *Splicer) apply(from, to int, edits []edit) ([]byte, error) {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
	size := to - from
	for _, e := range edits {
		size += len(e.text)
	}
	out := make([]byte, 0, size)
	for _, e := range edits {
		if e.start < from {
			return nil, ErrOverlap
		}
		out, from = append(append(out, s.xml[from:e.start]...), e.text...), e.end
	}
	return append(out, s.xml[from:to]...), nil
}

// characterReferences spells markup in ASCII.
func characterReferences(markup string) string {
	var b strings.Builder
	for _, r := range markup {
		if r < utf8.RuneSelf {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "&#%d;", r)
		}
	}
	return b.String()
}
