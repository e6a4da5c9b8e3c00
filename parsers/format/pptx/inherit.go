package pptx

import (
	"cmp"
	"slices"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
)

// An inheritance is a shape's element, then those of the placeholders that it inherits from.
type inheritance []*ooxml.Node

// child returns the nearest element at a path.
func (l inheritance) child(names ...string) *ooxml.Node {
	for _, n := range l {
		if found := n.Child(names...); found != nil {
			return found
		}
	}
	return nil
}

// each returns the elements at a path.
func (l inheritance) each(names ...string) inheritance {
	var found inheritance
	for _, n := range l {
		if child := n.Child(names...); child != nil {
			found = append(found, child)
		}
	}
	return found
}

func placeholderOf(n *ooxml.Node) *ooxml.Node { return description(n).Child("nvPr", "ph") }

// role is the type of the master's placeholder that one follows.
func role(ph *ooxml.Node) string {
	switch kind := ph.Attr("type"); kind {
	case "title", "ctrTitle":
		return "title"
	case "ftr", "dt", "sldNum", "hdr":
		return kind
	}
	return "body"
}

// placeholder returns the first of a template's placeholders that passes a test, or nil.
func (t *template) placeholder(test func(ph *ooxml.Node) bool) *ooxml.Node {
	if i := slices.IndexFunc(t.placeholders, func(n *ooxml.Node) bool { return test(placeholderOf(n)) }); i >= 0 {
		return t.placeholders[i]
	}
	return nil
}

// lineage finds a shape's placeholders in a template, which may be nil, and in its master.
func (t *template) lineage(n *ooxml.Node) inheritance {
	l, ph := inheritance{n}, placeholderOf(n)
	for ; t != nil && ph != nil; t = t.master {
		var found *ooxml.Node
		if t.master != nil {
			found = t.placeholder(func(other *ooxml.Node) bool {
				return drawingml.Number(other, "idx") == drawingml.Number(ph, "idx") && role(other) == role(ph)
			})
		}
		found = cmp.Or(found, t.placeholder(func(other *ooxml.Node) bool { return role(other) == role(ph) }))
		if found != nil {
			l = append(l, found)
		}
	}
	return l
}

// listStyle is the master's style for the text of a placeholder, or nil.
func (t *template) listStyle(ph *ooxml.Node) *ooxml.Node {
	if t == nil || ph == nil {
		return nil
	}
	return t.master.Root.Child("txStyles", role(ph)+"Style")
}

// parents are the placeholders that a shape inherits from, as a key.
func (l inheritance) parents() (parents [2]*ooxml.Node) {
	copy(parents[:], l[1:])
	return parents
}
