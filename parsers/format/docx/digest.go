package docx

import (
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

const unfamiliar = "something that Docket does not know"

// isBookkeepingAttr reports whether an attribute is only left behind by editing and saving.
func isBookkeepingAttr(n *ooxml.Node, a ooxml.Attr) bool {
	switch a.Name {
	case "paraId", "textId", "anchorId", "editId", "gfxdata", "hint", "history", "spid":
		return true
	case "id":
		return !a.IsRel()
	case "ObjectID", "ShapeID":
		return n.Name == "OLEObject"
	}
	return strings.HasPrefix(a.Name, "rsid")
}

// isBookkeeping reports the same of an element: the spelling checker's marks and
// languages, where pages broke, the cursor's last place, and the like.
func isBookkeeping(n *ooxml.Node) bool {
	switch n.Name {
	case "proofErr", "noProof", "lang", "lastRenderedPageBreak", "bookmarkEnd", "cnfStyle", "id":
		return len(n.Children) == 0 && n.Text == ""
	case "bookmarkStart":
		return n.Attr("name") == "_GoBack"
	}
	return false
}

type props []blocks.Prop

func (ps *props) add(class blocks.Class, name, value string) {
	*ps = append(*ps, blocks.Prop{Class: class, Name: name, Value: value})
}

func (ps *props) addSorted(class blocks.Class, name string, values []string) {
	slices.Sort(values)
	for _, v := range values {
		ps.add(class, name, v)
	}
}

// digest spells out an element, so that two that differ by more than noise never agree.
func (p *part) digest(n *ooxml.Node) string { return p.digestBut(n, nil) }

// digestBut leaves out the elements and attributes, by name, that are compared elsewhere.
func (p *part) digestBut(n *ooxml.Node, skip func(name string) bool) string {
	var b strings.Builder
	p.spell(&b, n, skip)
	const short = 128
	if b.Len() <= short {
		return b.String()
	}
	sum := doc.SumOf(b.String())
	return string(sum[:])
}

func (p *part) spell(b *strings.Builder, n *ooxml.Node, skip func(string) bool) {
	if n == nil || isBookkeeping(n) || skip != nil && skip(n.Name) {
		return
	}
	b.WriteString("\x01" + n.Name)
	attrs := n.Attrs
	if len(attrs) > 1 {
		attrs = slices.SortedStableFunc(slices.Values(attrs), func(x, y ooxml.Attr) int { return strings.Compare(x.Name, y.Name) })
	}
	for _, a := range attrs {
		switch {
		case isBookkeepingAttr(n, a) || skip != nil && skip(a.Name):
		case a.IsRel():
			b.WriteString("\x02" + a.Name + "=" + p.target(a.Value))
		case a.Name != "val" || a.Value != "true" && a.Value != "on" && (a.Value != "1" || !isSwitch(n.Name)):
			b.WriteString("\x02" + a.Name + "=" + a.Value)
		}
	}
	for _, child := range n.Children {
		p.spell(b, child, skip)
	}
	for _, branch := range n.Unread {
		p.spell(b, branch, skip)
	}
	b.WriteString("\x03" + n.Text + "\x04")
}

func isSwitch(name string) bool {
	switch name {
	case "b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "vanish", "keepNext", "keepLines", "bidi", "rtl":
		return true
	}
	return false
}

// target stands for a relationship's id. A picture is known by its bytes, since
// saving renames pictures.
func (p *part) target(id string) string {
	rel, ok := p.follow(id)
	if !ok {
		return "missing " + id
	}
	if rel.Type == "image" && !rel.External {
		if sum, err := p.pkg.ByteSum(rel.Target); err == nil {
			return string(sum[:])
		}
	}
	return rel.Type + " " + rel.Target
}

// rest accounts for what an element has beyond its children and the attributes named.
func (p *part) rest(into *props, n *ooxml.Node, known ...string) {
	p.restOfAttrs(into, n, known...)
	if strings.TrimSpace(n.Text) != "" {
		into.add(blocks.Opaque, unfamiliar, n.Text)
	}
	for _, branch := range n.Unread {
		p.fallback(into, n, branch)
	}
}

func (p *part) restOfAttrs(into *props, n *ooxml.Node, known ...string) {
	for _, a := range n.Attrs {
		switch {
		case isBookkeepingAttr(n, a) || slices.Contains(known, a.Name):
		case a.IsRel():
			into.add(blocks.Minor, "a setting of the text", a.Name+"="+p.target(a.Value))
		case a.Name == "date" || a.Name == "dateUtc":
			into.add(blocks.Minor, "the date of a comment or tracked change", a.Value)
		default:
			into.add(blocks.Minor, "a setting of the text", a.Name+"="+a.Value)
		}
	}
}

// fallback accounts for a copy of a drawing that is kept for older programs. Its
// text boxes count only if they say something else than the ones that are read.
func (p *part) fallback(into *props, parent, branch *ooxml.Node) {
	boxes := func(n *ooxml.Node) (sums []string) {
		for box := range n.Find("txbxContent") {
			sums = append(sums, p.digest(box))
		}
		return sums
	}
	read := boxes(parent)
	for _, sum := range boxes(branch) {
		if !slices.Contains(read, sum) {
			into.add(blocks.Opaque, "the text that older programs show in a text box", sum)
		}
	}
	skip := func(name string) bool { return name == "txbxContent" }
	for range branch.Find("pict") {
		into.add(blocks.Format, drawingLook, p.digestBut(branch, skip))
		return
	}
	into.add(blocks.Minor, "what older programs show", p.digestBut(branch, skip))
}

// propertyName names a property of text, a paragraph or a table in plain words.
func propertyName(name string) string {
	switch name {
	case "b", "bCs":
		return "bold"
	case "i", "iCs":
		return "italics"
	case "u":
		return "underlining"
	case "sz", "szCs":
		return "font size"
	case "rFonts":
		return "font"
	case "color":
		return "text colour"
	case "highlight":
		return "highlighting"
	case "shd":
		return "shading"
	case "caps", "smallCaps":
		return "capitals"
	case "vertAlign":
		return "superscript or subscript"
	case "pStyle", "rStyle", "tblStyle":
		return "style"
	case "jc", "vAlign":
		return "alignment"
	case "ind", "tblInd":
		return "indents"
	case "spacing", "contextualSpacing":
		return "spacing"
	case "tabs":
		return "tab stops"
	case "numPr":
		return "list numbering"
	case "pBdr", "bdr", "tblBorders", "tcBorders":
		return "borders"
	case "tblGrid", "tcW", "tblW":
		return "column widths"
	case "trHeight":
		return "row height"
	case "keepNext", "keepLines", "pageBreakBefore", "widowControl", "cantSplit":
		return "page breaks"
	case "bidi", "rtl", "textDirection":
		return "text direction"
	case "rPr":
		return "the look of a paragraph mark"
	}
	return "other formatting"
}
