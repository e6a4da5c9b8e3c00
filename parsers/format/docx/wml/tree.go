// Package wml is the XML of a Word document as a tree that can be changed. What is not changed is written back byte for byte.
package wml

import (
	"html"
	"iter"
	"slices"
	"strings"

	"docket/parsers/format/docx"
)

// An Elem is an XML element. The methods that only read accept nil, which has no attributes and no children.
type Elem struct {
	// Name is the local name of one of Word's elements, such as "p". That of any other follows a colon, as in ":oMath".
	Name     string
	Parent   *Elem
	Children []*Elem
	// Pieces are the text that the reader found in the element itself.
	Pieces []docx.Piece
	// Fresh is set if the file did not have the element, and Dirty if it or anything in it was changed.
	Fresh, Dirty bool

	// lead is what stands before the start tag, and tail what stands before the end tag. An empty element has no end tag.
	lead, start, tail, end string
	// text is a paragraph's, while known is set.
	text  string
	known bool
}

func (e *Elem) touch() {
	for ; e != nil; e = e.Parent {
		e.Dirty, e.known = true, false
	}
}

// Is reports whether the element has one of some names.
func (e *Elem) Is(names ...string) bool { return e != nil && slices.Contains(names, e.Name) }

// Child follows a path of names, taking the first child of each. It returns nil if there is none.
func (e *Elem) Child(names ...string) *Elem {
	for _, name := range names {
		if e == nil {
			return nil
		}
		i := slices.IndexFunc(e.Children, func(c *Elem) bool { return c.Name == name })
		if i < 0 {
			return nil
		}
		e = e.Children[i]
	}
	return e
}

// List returns a copy of the list of children.
func (e *Elem) List() []*Elem {
	if e == nil {
		return nil
	}
	return slices.Clone(e.Children)
}

// Walk visits the element and, where visit returns true, its children. The tree must not change meanwhile.
func (e *Elem) Walk(visit func(*Elem) bool) {
	if e != nil && visit(e) {
		for _, c := range e.Children {
			c.Walk(visit)
		}
	}
}

// Find returns the outermost elements of some names: the element itself, or else those within it.
func (e *Elem) Find(names ...string) (found []*Elem) {
	e.Walk(func(c *Elem) bool {
		if c.Is(names...) {
			found = append(found, c)
			return false
		}
		return true
	})
	return found
}

// Above returns the nearest element around this one that has one of some names, or nil.
func (e *Elem) Above(names ...string) *Elem {
	for e = e.Parent; e != nil && !e.Is(names...); {
		e = e.Parent
	}
	return e
}

// Within reports whether the element is another, or is inside it.
func (e *Elem) Within(outer *Elem) bool {
	for e != nil && e != outer {
		e = e.Parent
	}
	return e != nil
}

// Index is the element's position among its parent's children.
func (e *Elem) Index() int { return slices.Index(e.Parent.Children, e) }

// Sibling returns the nearest element of some names after this one or, if step is -1, before it.
func (e *Elem) Sibling(step int, names ...string) *Elem {
	for i := e.Index() + step; i >= 0 && i < len(e.Parent.Children); i += step {
		if c := e.Parent.Children[i]; c.Is(names...) {
			return c
		}
	}
	return nil
}

// Insert puts elements among the children, at a position. Any that is in a tree leaves that first.
func (e *Elem) Insert(at int, children ...*Elem) {
	for _, c := range children {
		if c.Parent == e && c.Index() < at {
			at--
		}
		c.Remove()
		c.Parent = e
	}
	e.Children = slices.Insert(e.Children, at, children...)
	e.touch()
}

// Append puts elements after the last child, and returns the element.
func (e *Elem) Append(children ...*Elem) *Elem {
	e.Insert(len(e.Children), children...)
	return e
}

// PutBefore puts elements just before this one.
func (e *Elem) PutBefore(others ...*Elem) { e.Parent.Insert(e.Index(), others...) }

// PutAfter puts elements just after this one.
func (e *Elem) PutAfter(others ...*Elem) { e.Parent.Insert(e.Index()+1, others...) }

// Remove takes the element, which may be nil, out of its tree.
func (e *Elem) Remove() {
	if e == nil || e.Parent == nil {
		return
	}
	i := e.Index()
	e.Parent.Children = slices.Delete(e.Parent.Children, i, i+1)
	if len(e.Parent.Children) == 0 {
		e.Parent.tail = strings.TrimSpace(e.Parent.tail) // Indentation would now be the element's text.
	}
	e.Parent.touch()
	e.Parent = nil
}

// Drop removes the children that have one of some names.
func (e *Elem) Drop(names ...string) {
	for _, c := range e.List() {
		if c.Is(names...) {
			c.Remove()
		}
	}
}

// Replace puts others in the element's place.
func (e *Elem) Replace(others ...*Elem) {
	e.PutBefore(others...)
	e.Remove()
}

// Shell returns a copy of the element with nothing in it.
func (e *Elem) Shell() *Elem { return &Elem{Name: e.Name, Fresh: true, start: e.start, end: e.end} }

// Clone returns a copy of the element and of all in it, or nil for nil.
func (e *Elem) Clone() *Elem {
	if e == nil {
		return nil
	}
	c := e.Shell()
	c.tail, c.Pieces, c.Children = e.tail, slices.Clone(e.Pieces), make([]*Elem, len(e.Children))
	for i, child := range e.Children {
		c.Children[i] = child.Clone()
		c.Children[i].Parent = c
	}
	return c
}

// tag is the name as it is written: "w:p".
func (e *Elem) tag() string { return e.start[1 : 1+strings.IndexAny(e.start[1:], " \t\r\n/>")] }

func (e *Elem) rename(name string) {
	tag := e.tag()
	next := strings.TrimSuffix(tag, e.Name) + name
	e.Name, e.start = name, "<"+next+e.start[1+len(tag):]
	if e.end != "" {
		e.end = "</" + next + ">"
	}
	e.touch()
}

// An Attribute is one of a start tag.
type Attribute struct {
	Prefix, Name, Value string
	// from and to are the offsets in the tag of the whole, and at is that of the value's opening quote.
	from, at, to int
}

// Attributes yields the attributes, with the declarations of namespaces.
func (e *Elem) Attributes() iter.Seq[Attribute] {
	return func(yield func(Attribute) bool) {
		if e == nil {
			return
		}
		for from := 1 + len(e.tag()); ; {
			quote := strings.IndexAny(e.start[from:], `"'`)
			if quote < 0 {
				return
			}
			a := Attribute{Name: strings.Trim(e.start[from:from+quote], " \t\r\n="), from: from, at: from + quote}
			a.to = a.at + 2 + strings.IndexByte(e.start[a.at+1:], e.start[a.at])
			if prefix, name, has := strings.Cut(a.Name, ":"); has {
				a.Prefix, a.Name = prefix, name
			}
			if a.Value, from = html.UnescapeString(e.start[a.at+1:a.to-1]), a.to; !yield(a) {
				return
			}
		}
	}
}

func (e *Elem) attribute(name string) (Attribute, bool) {
	for a := range e.Attributes() {
		if a.Name == name && a.Prefix != "xmlns" {
			return a, true
		}
	}
	return Attribute{}, false
}

// Attr returns the value of an attribute, by its local name, or "".
func (e *Elem) Attr(name string) string {
	a, _ := e.attribute(name)
	return a.Value
}

// Val is the attribute w:val.
func (e *Elem) Val() string { return e.Attr("val") }

// On reports whether a switch such as w:b is there, and on.
func (e *Elem) On() bool { return e != nil && !slices.Contains([]string{"0", "false", "off"}, e.Val()) }

// Set gives an attribute a value. The name has the prefix that it is to have if it is new.
func (e *Elem) Set(name, value string) {
	if a, has := e.attribute(name[strings.IndexByte(name, ':')+1:]); has && !strings.HasPrefix(name, "xmlns:") {
		e.Change(a, value)
		return
	}
	head := strings.TrimSuffix(strings.TrimSuffix(e.start, ">"), "/")
	e.start = head + " " + name + `="` + Escape(value) + `"` + e.start[len(head):]
	e.touch()
}

// Change gives a value to an attribute that was read since the tag last changed.
func (e *Elem) Change(a Attribute, value string) {
	if a.Value != value {
		e.start = e.start[:a.at] + `"` + Escape(value) + `"` + e.start[a.to:]
		e.touch()
	}
}

// Unset removes attributes, by their local names.
func (e *Elem) Unset(names ...string) {
	for _, name := range names {
		if a, has := e.attribute(name); has {
			e.start = e.start[:a.from] + e.start[a.to:]
			e.touch()
		}
	}
}

// Content is the characters in an element that has no children.
func (e *Elem) Content() string { return html.UnescapeString(e.tail) }

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;")

// Escape spells a text for an element or an attribute.
func Escape(text string) string { return escaper.Replace(text) }

func (e *Elem) appendTo(out []byte) []byte {
	start, end := e.start, e.end
	if end == "" && len(e.Children) > 0 {
		start, end = strings.TrimSuffix(start, "/>")+">", "</"+e.tag()+">"
	}
	out = append(append(out, e.lead...), start...)
	for _, c := range e.Children {
		out = c.appendTo(out)
	}
	return append(append(out, e.tail...), end...)
}
