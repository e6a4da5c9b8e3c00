package docx

import (
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
)

// wordSpace is WordprocessingML's namespace, as package ooxml shortens it.
const wordSpace = "wordprocessingml/main"

// perPoint is the number of twips, the unit of most lengths, in a point.
const perPoint = 20

func val(n *ooxml.Node) string { return n.Attr("val") }

func intVal(n *ooxml.Node, otherwise int) int {
	if n == nil {
		return otherwise
	}
	if i, err := strconv.Atoi(val(n)); err == nil {
		return i
	}
	return otherwise
}

// on reads a switch, such as w:vanish, which is on unless it says otherwise.
func on(n *ooxml.Node) bool {
	v := val(n)
	return n != nil && v != "0" && v != "false" && v != "off" && v != "none"
}

// element makes an element, given the names and values of its attributes in turn.
func element(name string, attrs ...string) *ooxml.Node {
	n := &ooxml.Node{Space: wordSpace, Name: name}
	for pair := range slices.Chunk(attrs, 2) {
		setAttr(n, pair[0], pair[1])
	}
	return n
}

// setAttr gives an attribute a value or, if that is empty, removes it.
func setAttr(n *ooxml.Node, name, value string) {
	n.Attrs = slices.DeleteFunc(slices.Clone(n.Attrs), func(a ooxml.Attr) bool { return a.Name == name && !ooxml.Foreign(a.Space) })
	if value != "" {
		n.Attrs = append(n.Attrs, ooxml.Attr{Space: wordSpace, Name: name, Value: value})
	}
}

// put replaces a child of merged properties, or adds it.
func put(n, child *ooxml.Node) {
	n.TakeEach(child.Name)
	n.With(child)
}

// dropAttrs removes some attributes from a child of merged properties, which other properties may share.
func dropAttrs(n *ooxml.Node, child string, attrs ...string) {
	if own := n.Child(child).Copy(); own != nil {
		for _, name := range attrs {
			setAttr(own, name, "")
		}
		put(n, own)
	}
}

// spelled appends all of an element, but for the children that skip accepts, to a key.
func spelled(key []byte, n *ooxml.Node, skip func(*ooxml.Node) bool) []byte {
	if n == nil {
		return key
	}
	key = append(append(key, 1), n.Name...)
	if n.Space != wordSpace {
		key = append(append(key, 0), n.Space...)
	}
	for _, a := range n.Attrs {
		if key = append(key, 2); a.Space != wordSpace {
			key = append(append(key, a.Space...), 0)
		}
		key = append(append(append(key, a.Name...), 0), a.Value...)
	}
	for _, child := range n.Children {
		if skip == nil || !skip(child) {
			key = spelled(key, child, nil)
		}
	}
	for _, branch := range n.Unread {
		key = spelled(append(key, 5), branch, nil)
	}
	return append(append(append(key, 3), n.Text...), 4)
}

// A sum stands for some texts and elements in order, within one process.
type sum uint64

var seed = maphash.MakeSeed()

// plus need only keep the order: the seed already keeps sums from being made to collide.
func (s sum) plus(other sum) sum {
	const odd = 0x9e3779b97f4a7c15
	mixed := (s*odd ^ other) * odd
	return mixed ^ mixed>>32
}

func (s sum) with(texts ...string) sum {
	for _, text := range texts {
		s = s.plus(sum(maphash.String(seed, text)))
	}
	return s
}

func (s sum) withNodes(nodes ...*ooxml.Node) sum {
	for _, n := range nodes {
		s = s.plus(sum(maphash.Bytes(seed, spelled(nil, n, nil))))
	}
	return s
}

func (s sum) String() string { return strconv.FormatUint(uint64(s), 36) }

// inherit merges layers of normal properties, the farthest first, into an element with a name
// of its own. Its children may be shared with the layers.
func inherit(name string, layers ...*ooxml.Node) *ooxml.Node {
	n := element(name).Claim()
	for _, layer := range layers {
		if layer != nil {
			n.Attrs, n.Text, n.Unread = append(n.Attrs, layer.Attrs...), n.Text+layer.Text, append(n.Unread, layer.Unread...)
			overlay(n, layer.Children)
		}
	}
	return n
}

func overlay(n *ooxml.Node, children []*ooxml.Node) {
	if len(n.Children)+len(children) > mostProperties {
		n.Children = append(slices.Clone(children), n.Children...)
		return
	}
	for _, child := range children {
		i := slices.IndexFunc(n.Children, func(old *ooxml.Node) bool { return old.Name == child.Name })
		if i < 0 || strings.HasSuffix(child.Name, "Reference") {
			n.Children = append(n.Children, child)
		} else {
			n.Children[i] = overridden(n.Children[i], child)
		}
	}
}

// mostProperties is far more than the schema has. Past it, properties are all kept, the nearest first.
const mostProperties = 256

// overridden is a property once a nearer layer has given it again.
func overridden(old, nearer *ooxml.Node) *ooxml.Node {
	switch nearer.Name {
	case "rFonts", "lang", "spacing", "ind", "framePr":
		both := nearer.Copy()
		for _, a := range old.Attrs {
			if both.Attr(a.Name) == "" {
				both.Attrs = append(both.Attrs, a)
			}
		}
		return both
	case "pBdr", "tblBorders", "tcBorders", "tblCellMar", "tcMar", "numPr", "footnotePr", "endnotePr":
		both := nearer.Copy()
		both.Children = slices.Clone(old.Children)
		overlay(both, nearer.Children)
		return both
	case "tabs":
		both, given := nearer.Copy(), map[string]bool{}
		for _, tab := range nearer.Children {
			given[tab.Attr("pos")] = true
		}
		for _, tab := range old.Children {
			if !given[tab.Attr("pos")] {
				both.With(tab)
			}
		}
		return both
	}
	return nearer
}

// normal returns a copy of some properties in which each value has one spelling.
func (t theme) normal(properties *ooxml.Node) *ooxml.Node {
	if properties == nil {
		return nil
	}
	n := properties.Copy()
	for _, child := range n.Children {
		switch {
		case ooxml.Foreign(child.Space):
			child.Name = "foreign:" + child.Name
		case child.Space != wordSpace && child.Name == "shadow":
			child.Name = "textShadow"
		case child.Space == wordSpace && !strings.HasSuffix(child.Name, "Change"):
			t.respell(child)
		}
	}
	// Where one is given twice, the last holds.
	given := n.Children
	n.Children = nil
	overlay(n, given)
	return n
}

func (t theme) respell(n *ooxml.Node) {
	for i, a := range n.Attrs {
		n.Attrs[i].Value = plainMeasure(n.Name, a.Value)
	}
	switch n.Name {
	case "rFonts":
		t.resolveFonts(n)
	case "color":
		t.resolveColour(n, "val", "themeColor", "themeTint", "themeShade")
	case "u":
		t.resolveColour(n, "color", "themeColor", "themeTint", "themeShade")
		if !on(n) {
			n.Attrs = nil
			setAttr(n, "val", "none")
		}
	case "shd":
		t.resolveShading(n)
	case "jc", "lvlJc", "tab":
		setAttr(n, "val", sideName(val(n)))
	case "ind":
		respellIndents(n)
	case "tabs", "tblCellMar", "tcMar":
		for _, child := range n.Children {
			child.Name = sideName(child.Name)
			t.respell(child)
		}
	case "pBdr", "tblBorders", "tcBorders", "pgBorders":
		for _, edge := range n.Children {
			edge.Name = sideName(edge.Name)
			t.resolveBorder(edge)
		}
	case "bdr":
		t.resolveBorder(n)
	case "cols":
		for _, column := range n.Children {
			t.respell(column)
		}
	default:
		if isSwitch(n.Name) && val(n) == "" {
			setAttr(n, "val", "1")
		}
	}
}

// sideName is the older name of a side, which Strict files call start or end.
func sideName(name string) string {
	switch name {
	case "start":
		return "left"
	case "end":
		return "right"
	}
	return name
}

func respellIndents(n *ooxml.Node) {
	for _, pair := range [][2]string{{"start", "left"}, {"end", "right"}, {"startChars", "leftChars"}, {"endChars", "rightChars"}} {
		if value := n.Attr(pair[0]); value != "" && n.Attr(pair[1]) == "" {
			setAttr(n, pair[1], value)
			setAttr(n, pair[0], "")
		}
	}
	if hanging, err := strconv.Atoi(n.Attr("hanging")); err == nil {
		setAttr(n, "firstLine", strconv.Itoa(-hanging))
		setAttr(n, "hanging", "")
	}
}

// plainMeasure turns a length with a unit, or a percentage, into the bare number that its element takes.
func plainMeasure(element, value string) string {
	if digits, ok := strings.CutSuffix(value, "%"); ok {
		if share, err := strconv.ParseFloat(digits, 64); err == nil && element == "w" {
			return digits
		} else if err == nil {
			return whole(share * 50)
		}
	}
	points, ok := pointsIn(value)
	switch {
	case !ok:
		return value
	case element == "sz" || element == "szCs" || element == "kern" || element == "position":
		return whole(points * 2)
	}
	return whole(points * perPoint)
}

func whole(number float64) string { return strconv.FormatFloat(math.Round(number)+0, 'f', 0, 64) }

// pointsIn reads a length such as "2.5cm".
func pointsIn(value string) (float64, bool) {
	if len(value) < len("1pt") {
		return 0, false
	}
	var scale float64
	switch value[len(value)-2:] {
	case "pt":
		scale = 1
	case "px":
		scale = 0.75
	case "pc", "pi":
		scale = 12
	case "in":
		scale = 72
	case "cm":
		scale = 72 / 2.54
	case "mm":
		scale = 72 / 25.4
	default:
		return 0, false
	}
	number, err := strconv.ParseFloat(value[:len(value)-2], 64)
	return number * scale, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}
