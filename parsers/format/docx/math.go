package docx

import (
	"cmp"
	"strings"

	"docket/parsers/ooxml"
)

// math writes an equation on one line, such as (a+b)/(2) or x^(2).
func (p paragraph) math(n *ooxml.Node) {
	if n == nil {
		return
	}
	setting := func(name, otherwise string) string {
		if set := n.Child(n.Name+"Pr", name); set != nil {
			return val(set)
		}
		return otherwise
	}
	switch n.Name {
	case "f":
		p.mathPart("", n.Child("num"))
		p.mathPart("/", n.Child("den"))
	case "rad":
		p.write("√")
		p.mathPart("", n.Child("deg"))
		p.mathPart("", n.Child("e"))
	case "sub", "lim":
		p.mathPart("_", &ooxml.Node{Children: n.Children})
	case "sup":
		p.mathPart("^", &ooxml.Node{Children: n.Children})
	case "d":
		p.write(setting("begChr", "("))
		p.mathList(n, "e", setting("sepChr", "|"))
		p.write(setting("endChr", ")"))
	case "m":
		p.write("[")
		p.mathList(n, "mr", "; ")
		p.write("]")
	case "mr":
		p.mathList(n, "e", ", ")
	case "eqArr":
		p.mathList(n, "e", "; ")
	case "nary":
		p.write(cmp.Or(setting("chr", ""), "∫"))
		p.mathChildren(n)
	case "fName":
		p.mathChildren(n)
		p.write(" ")
	default:
		p.mathChildren(n)
	}
}

func (p paragraph) mathChildren(n *ooxml.Node) {
	for i, child := range n.Children {
		inner := p
		switch {
		case strings.HasSuffix(child.Name, "Pr"):
		case child.Name == "r":
			p.inline(n.Children[i : i+1])
		case inner.enter(child, &p.own):
			inner.mathChildren(child)
		default:
			p.math(child)
		}
	}
}

// mathPart writes a sign and an operand in brackets, unless the operand is empty.
func (p paragraph) mathPart(sign string, n *ooxml.Node) {
	for range n.Find("r") {
		p.write(sign + "(")
		p.math(n)
		p.write(")")
		return
	}
}

func (p paragraph) mathList(n *ooxml.Node, name, separator string) {
	between := ""
	for item := range n.All(name) {
		p.write(between)
		p.math(item)
		between = separator
	}
}
