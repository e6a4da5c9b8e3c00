package ooxml

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// maxNodes bounds the memory of one tree. A part that can be larger, such as a
// sheet, is streamed.
const maxNodes = 5_000_000

// A Node is an XML element, known by its local name. Every method accepts a nil
// Node, which has no attributes and no children.
type Node struct {
	Space, Name string
	Attrs       []Attr
	// Children has, in the place of an mc:AlternateContent, the content of the one
	// branch that Office would read.
	Children []*Node
	// Unread holds the other branches, so that a change in one is not missed.
	Unread []*Node
	// Text is the element's own characters, with no _xHHHH_ decoded.
	Text string
	// Start and End are the offsets of the element's bytes, tags included. Both are 0
	// in a document that is not in UTF-8.
	Start, End int
	// Requires names what a program must know to read the element, if it is from an mc:Choice.
	Requires string

	claims claims
}

// An Attr is an attribute. Space is empty unless it was written with a prefix.
type Attr struct {
	Space, Name, Value string
	// Claimed is set if a comparer answers for the value. See Node.Claim.
	Claimed bool
}

// IsRel reports whether the value is the id of a relationship, as in r:embed.
func (a Attr) IsRel() bool { return a.Space == relSpace || a.Name == "relid" && a.Space != "" }

// ParseXML returns the root of a document. The error wraps doc.ErrDamaged or doc.ErrLimit.
func ParseXML(data []byte) (*Node, error) {
	s := newScanner(bytes.NewReader(data))
	var root *Node
	var open []*Node
	for count := 0; ; {
		t, err := s.next()
		if errors.Is(err, io.EOF) && root != nil && !errors.Is(err, doc.ErrDamaged) {
			return root, nil
		}
		if err != nil {
			return nil, err
		}
		if !t.end {
			count++
			if count > maxNodes {
				return nil, fmt.Errorf("%w: it has more than %d million XML elements", doc.ErrLimit, maxNodes/1_000_000)
			}
			open = append(open, &Node{Space: t.space, Name: t.name, Attrs: t.attrs, Start: t.offset})
			continue
		}
		n := open[len(open)-1]
		n.Text, n.End, open = t.text, t.offset, open[:len(open)-1]
		if len(open) == 0 {
			root = n
		} else {
			open[len(open)-1].adopt(n)
		}
	}
}

func (n *Node) adopt(child *Node) {
	if child.Space != compatibilitySpace || child.Name != "AlternateContent" {
		n.Children = append(n.Children, child)
		return
	}
	n.keepStrays(child)
	chosen := false
	for _, branch := range child.Children {
		if !chosen && (branch.Name == "Fallback" || branch.Name == "Choice" && officeKnows(branch.Attr("Requires"))) {
			chosen = true
			n.keepStrays(branch)
			for _, read := range branch.Children {
				read.Requires = cmp.Or(read.Requires, branch.Attr("Requires"))
			}
			n.Children = append(n.Children, branch.Children...)
			n.Unread = append(n.Unread, branch.Unread...)
		} else {
			n.Unread = append(n.Unread, branch)
		}
	}
}

// keepStrays keeps among the unread branches what a wrapper, which is left out, has of its own.
func (n *Node) keepStrays(wrapper *Node) {
	strays := slices.DeleteFunc(slices.Clone(wrapper.Attrs), func(a Attr) bool { return a.Name == "Requires" })
	if text := strings.TrimSpace(wrapper.Text); len(strays) > 0 || text != "" {
		n.Unread = append(n.Unread, &Node{Space: wrapper.Space, Name: wrapper.Name, Attrs: strays, Text: text})
	}
}

// Foreign reports whether a namespace is none of those that Office files are written in.
func Foreign(space string) bool {
	return strings.Contains(space, ":") && !strings.HasPrefix(space, "http://schemas.microsoft.com/") &&
		!strings.HasPrefix(space, "urn:schemas-microsoft-com:") && !strings.HasPrefix(space, "http://purl.org/dc/") &&
		!strings.HasPrefix(space, "http://www.w3.org/")
}

func officeKnows(spaces string) bool {
	for space := range strings.FieldsSeq(spaces) {
		if Foreign(space) || strings.Contains(space, "/office/mac/") {
			return false
		}
	}
	return true
}

// Attr returns the value of an attribute that is not a relationship's id, or "".
func (n *Node) Attr(name string) string { return n.attr(name, false) }

// RelID returns the value of an attribute such as r:id or r:embed, or "".
func (n *Node) RelID(name string) string { return n.attr(name, true) }

// Bool reports whether an attribute is present and true.
func (n *Node) Bool(name string) bool {
	value := strings.TrimSpace(n.Attr(name))
	return value == "1" || value == "true" || value == "on"
}

func (n *Node) attr(name string, rel bool) string {
	if a := n.lookUp(name, rel); a != nil {
		return a.Value
	}
	return ""
}

func (n *Node) lookUp(name string, rel bool) (found *Attr) {
	if n == nil {
		return nil
	}
	for i := range n.Attrs {
		if a := &n.Attrs[i]; a.Name == name && a.IsRel() == rel {
			if a.Space == "" {
				return a
			}
			found = a
		}
	}
	return found
}

// Child follows a path of names, taking the first child of each name. It returns
// nil if there is none.
func (n *Node) Child(names ...string) *Node {
	for _, name := range names {
		parent := n
		n = nil
		for child := range parent.All(name) {
			n = child
			break
		}
	}
	return n
}

// All yields the children that have a name.
func (n *Node) All(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for _, child := range n.Children {
			if child.Name == name && !yield(child) {
				return
			}
		}
	}
}

// TakeEach removes the children that have one of some names, and returns them.
func (n *Node) TakeEach(names ...string) (taken []*Node) {
	if n == nil {
		return nil
	}
	n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool {
		match := slices.Contains(names, child.Name)
		if match {
			taken = append(taken, child)
		}
		return match
	})
	return taken
}

// Find yields the outermost descendants that have a name, in document order.
func (n *Node) Find(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.find(name, yield) }
}

func (n *Node) find(name string, yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	for _, child := range n.Children {
		if child.Name == name {
			if !yield(child) {
				return false
			}
		} else if !child.find(name, yield) {
			return false
		}
	}
	return true
}

// Content returns Text, or "" for a nil Node.
func (n *Node) Content() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Copy returns a deep copy, in which nothing is claimed.
func (n *Node) Copy() *Node {
	if n == nil {
		return nil
	}
	c := &Node{Space: n.Space, Name: n.Name, Attrs: slices.Clone(n.Attrs), Text: n.Text, Start: n.Start, End: n.End, Requires: n.Requires}
	for i := range c.Attrs {
		c.Attrs[i].Claimed = false
	}
	c.Children, c.Unread = slices.Clone(n.Children), slices.Clone(n.Unread)
	for i, child := range c.Children {
		c.Children[i] = child.Copy()
	}
	for i, branch := range c.Unread {
		c.Unread[i] = branch.Copy()
	}
	return c
}

// With appends those of some children that are not nil, and returns the element.
func (n *Node) With(children ...*Node) *Node {
	for _, child := range children {
		if child != nil {
			n.Children = append(n.Children, child)
		}
	}
	return n
}

// Elements returns Children, or none for a nil Node.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}
