package xlsx

import (
	"slices"
	"strings"

	"docket/parsers/ooxml"
)

// take removes a node's children of a name, and returns them as those of one node, or nil.
func take(parent *ooxml.Node, name string) *ooxml.Node {
	var all *ooxml.Node
	for _, n := range parent.TakeEach(name) {
		if all == nil {
			all = n
		} else {
			all.Children = append(all.Children, n.Children...)
		}
	}
	return all
}

// takeExtension is take for what newer programs put in a list of extensions.
func takeExtension(root *ooxml.Node, name string) (taken []*ooxml.Node) {
	for ext := range root.Child("extLst").All("ext") {
		for _, list := range ext.TakeEach(name) {
			taken = append(taken, list.Children...)
		}
	}
	return taken
}

// prune removes elements and attributes of some names, at any depth.
func prune(n *ooxml.Node, names ...string) *ooxml.Node {
	if n == nil {
		return nil
	}
	n.TakeEach(names...)
	n.Attrs = slices.DeleteFunc(n.Attrs, func(a ooxml.Attr) bool { return slices.Contains(names, a.Name) })
	for _, child := range n.Children {
		prune(child, names...)
	}
	return n
}

// words joins the text runs under an element.
func words(n *ooxml.Node) string {
	var b strings.Builder
	for t := range prune(n, "rPh").Find("t") {
		b.WriteString(ooxml.Unescape(t.Text))
	}
	return b.String()
}

func firstOf(n *ooxml.Node, name string) *ooxml.Node {
	for found := range n.Find(name) {
		return found
	}
	return nil
}

func attrsOf(nodes ...*ooxml.Node) (attrs []ooxml.Attr) {
	for _, n := range nodes {
		if n != nil {
			attrs = append(attrs, n.Attrs...)
		}
	}
	return attrs
}
