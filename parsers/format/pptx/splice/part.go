package splice

import (
	"bytes"
	"cmp"
	"html"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// A part is XML with the edits that are to be made to it.
type part struct {
	*ooxml.Splicer
	root *ooxml.Node
	// nodes are by where they start.
	nodes map[int]*ooxml.Node
	// unread are the branches that PowerPoint does not read.
	unread []*ooxml.Node
}

func parsePart(data []byte) (*part, error) {
	root, err := ooxml.ParseXML(data)
	p := &part{Splicer: ooxml.NewSplicer(data), root: cmp.Or(root, &ooxml.Node{}), nodes: map[int]*ooxml.Node{}}
	p.index(p.root)
	return p, err
}

func (p *part) index(n *ooxml.Node) {
	p.nodes[n.Start], p.unread = n, append(p.unread, n.Unread...)
	for _, child := range n.Children {
		p.index(child)
	}
}

// walk visits an element, which may be nil, and all that is in it, the branches that are not read included.
func walk(n *ooxml.Node, visit func(*ooxml.Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, child := range n.Children {
		walk(child, visit)
	}
	for _, branch := range n.Unread {
		walk(branch, visit)
	}
}

func (p *part) spliceable() bool { return p.root.End > 0 }

// repeats reports whether a branch that PowerPoint does not read has a copy of a shape.
func (p *part) repeats(shape *deck.Shape) bool {
	for _, branch := range p.unread {
		for about := range branch.Find("cNvPr") {
			if about.Attr("id") == shape.ID {
				return true
			}
		}
	}
	return false
}

// copyOf returns an element with some edits, which are not made in the part itself.
func (p *part) copyOf(n *ooxml.Node, edit func(scratch *part)) string {
	scratch := *p
	scratch.Splicer = ooxml.NewSplicer(p.Source())
	edit(&scratch)
	markup, err := scratch.Edited(n)
	if err != nil {
		panic(err) // The edits overlap, which is a fault of the caller's. The engine reports it.
	}
	return markup
}

// remove takes out elements, any of which may be nil.
func (p *part) remove(nodes ...*ooxml.Node) {
	for _, n := range nodes {
		if n != nil {
			p.ReplaceNode(n, "")
		}
	}
}

var (
	attribute    = regexp.MustCompile(`\s+([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')`)
	alternatives = regexp.MustCompile(`<(/?)(?:[\w.-]+:)?AlternateContent[\s>][^<]*`)
)

// tagEnd is where the attributes of the first tag in some markup end.
func tagEnd(markup []byte) int {
	var quote byte
	for i, c := range markup {
		switch {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '>' || c == '/':
			return i
		}
	}
	return len(markup)
}

// withAttrs sets attributes of the first element in some markup, given as names and values. "" removes one.
func withAttrs(markup string, pairs ...string) string {
	end := tagEnd([]byte(markup))
	tag := markup[:end]
	for pair := range slices.Chunk(pairs, 2) {
		set, from, to := "", len(tag), len(tag)
		if pair[1] != "" {
			set = " " + pair[0] + `="` + html.EscapeString(pair[1]) + `"`
		}
		for _, m := range attribute.FindAllStringSubmatchIndex(tag, -1) {
			if tag[m[2]:m[3]] == pair[0] {
				from, to = m[0], m[1]
			}
		}
		tag = tag[:from] + set + tag[to:]
	}
	return tag + markup[end:]
}

func (p *part) startTag(n *ooxml.Node) string {
	source := p.Source()[n.Start:n.End]
	return string(source[:tagEnd(source)])
}

// setAttrs is withAttrs for an element of the part, which may be nil. It can be called once for each.
func (p *part) setAttrs(n *ooxml.Node, pairs ...string) {
	if n != nil {
		tag := p.startTag(n)
		p.Replace(n.Start, n.Start+len(tag), withAttrs(tag, pairs...))
	}
}

// setContent replaces all that is in an element.
func (p *part) setContent(n *ooxml.Node, markup string) {
	p.ReplaceNode(n, p.startTag(n)+">"+markup+"</"+p.Name(n)+">")
}

// addAfter puts markup in an element, after those of its first children that have one of some names.
func (p *part) addAfter(n *ooxml.Node, markup string, after ...string) {
	if i := slices.IndexFunc(n.Children, func(child *ooxml.Node) bool { return !slices.Contains(after, child.Name) }); i >= 0 {
		p.Insert(p.outer(n.Children[i], n).Start, markup)
	} else {
		p.AddChild(n, markup)
	}
}

// outer is a child of parent or, if that is one of several alternatives, a node that spans them all.
func (p *part) outer(n, parent *ooxml.Node) *ooxml.Node {
	source := p.Source()[parent.Start:parent.End]
	if n.Requires == "" && len(parent.Unread) == 0 {
		return n
	}
	depth, start := 0, 0
	for _, m := range alternatives.FindAllSubmatchIndex(source, -1) {
		if m[2] == m[3] {
			if depth++; depth == 1 {
				start = parent.Start + m[0]
			}
			continue
		}
		end := parent.Start + m[0] + bytes.IndexByte(source[m[0]:], '>') + 1
		if depth--; depth == 0 && start < n.Start && n.End < end {
			all := &ooxml.Node{Start: start, End: end, Children: []*ooxml.Node{n}}
			all.Unread = slices.DeleteFunc(slices.Clone(parent.Unread), func(branch *ooxml.Node) bool { return branch.Start < start || branch.End > end })
			return all
		}
	}
	return n
}

// parentOf finds the element that holds another.
func (p *part) parentOf(n *ooxml.Node) *ooxml.Node {
	parent := p.root
	for {
		i := slices.IndexFunc(parent.Children, func(child *ooxml.Node) bool { return child.Start <= n.Start && n.End <= child.End })
		if i < 0 || parent.Children[i] == n {
			return parent
		}
		parent = parent.Children[i]
	}
}

// prefixes has the namespaces that are declared around an element, or on the root for nil, by prefix.
func (p *part) prefixes(n *ooxml.Node) map[string]string {
	found := map[string]string{}
	for around := p.root; around != nil && around != n; {
		for _, m := range attribute.FindAllStringSubmatch(p.startTag(around), -1) {
			if prefix, ok := strings.CutPrefix(m[1]+":", "xmlns:"); ok {
				found[prefix] = m[2] + m[3]
			}
		}
		i := slices.IndexFunc(around.Children, func(child *ooxml.Node) bool { return n != nil && child.Start < n.Start && n.End < child.End })
		if i < 0 {
			break
		}
		around = around.Children[i]
	}
	return found
}

// declare gives one element, which is to go in the part, the namespaces that it uses and the part lacks. A prefix is as in "a:".
func (p *part) declare(markup string, prefixes map[string]string) string {
	own, tag := p.prefixes(nil), markup[:tagEnd([]byte(markup))]
	for _, prefix := range slices.Sorted(maps.Keys(prefixes)) {
		name := strings.TrimSuffix("xmlns:"+prefix, ":")
		used := strings.Contains(markup, "<"+prefix) || strings.Contains(markup, " "+prefix) || strings.Contains(markup, `Requires="`+strings.TrimSuffix(prefix, ":"))
		if used && own[prefix] != prefixes[prefix] && !strings.Contains(tag, name+"=") {
			markup = withAttrs(markup, name, prefixes[prefix])
		}
	}
	return markup
}

func whole(n *ooxml.Node, name string) int {
	value, _ := strconv.Atoi(strings.TrimSpace(n.Attr(name))) // What is no number counts as 0.
	return value
}

// about is a shape's cNvPr, and placeholderOf its ph. Either may be nil.
func about(shape *ooxml.Node) *ooxml.Node         { return description(shape).Child("cNvPr") }
func placeholderOf(shape *ooxml.Node) *ooxml.Node { return description(shape).Child("nvPr", "ph") }

func description(shape *ooxml.Node) *ooxml.Node {
	for _, child := range shape.Elements() {
		if strings.HasPrefix(child.Name, "nv") {
			return child
		}
	}
	return nil
}

// freeID is one more than the highest id of a shape.
func (p *part) freeID() (id int) {
	walk(p.root, func(n *ooxml.Node) {
		if n.Name == "cNvPr" {
			id = max(id, whole(n, "id"))
		}
	})
	return id + 1
}
