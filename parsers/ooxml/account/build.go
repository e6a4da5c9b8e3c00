package account

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
)

// A builder turns what is left of some elements into a Rest.
type builder struct {
	*Part
	table  *Table
	above  []string
	traces traceSums
}

// element returns nil if nothing in the element can have an effect. An element that is claimed
// is known by its number among those of its name, so that what is left in it cannot pass to another unnoticed.
func (b *builder) element(n *ooxml.Node, kind *Kind, nth int) *item {
	// Office passes over a namespace that it does not know, whatever the local names in it.
	foreign := ooxml.Foreign(n.Space)
	var r rule
	if !foreign {
		r = b.table.find(b.above, "", n.Name)
	}
	if r.trace != nil && r.deep {
		b.traces.add(r.trace, writtenSum(n))
		return nil
	}
	claimed := n.Claimed() && !foreign
	it := item{id: id{n.Space, n.Name, ""}, kind: cmp.Or(r.kind, kind), part: b.Name, shell: claimed || r.optional || r.trace != nil}
	it.loose = claimed || r.key != ""
	if r.key != "" {
		it.key = n.Attr(r.key)
	} else if claimed && nth > 0 {
		it.key = strconv.Itoa(nth)
	}

	name := n.Name
	if foreign {
		name = ""
	}
	b.above = append(b.above, name)
	if r.trace != nil && !claimed {
		b.traces.add(r.trace, sumOf(n.Name))
	}
	for _, a := range n.Attrs {
		// What is claimed in an extension takes effect only under the right key.
		if a.Name != r.key || !a.Claimed && holdsClaims(n) {
			b.attribute(&it, a, r.trace, foreign)
		}
	}
	if n.Text != "" && (!n.TextClaimed() || foreign) {
		b.leaf(&it, id{name: "#text"}, n.Text, b.ruleOf("", "#text", foreign), r.trace)
	}
	if n.Requires != "" {
		it.add(&item{id: id{name: "@Requires"}, value: n.Requires, kind: kindOlder, part: b.Name, loose: true})
	}
	b.children(&it, n, r.unordered)
	b.above = b.above[:len(b.above)-1]

	if it.shell && len(it.children) == 0 {
		if r.optional && !claimed && !holdsClaims(n) {
			b.traces.add(TraceDefaults, sumOf(n.Name, it.key))
		}
		return nil
	}
	return new(it).seal()
}

func holdsClaims(n *ooxml.Node) bool {
	for _, child := range n.Children {
		if child.Claimed() || child.HandedOver() {
			return true
		}
	}
	return false
}

func (it *item) add(child *item) { it.children = append(it.children, child.seal()) }

func (b *builder) children(it *item, n *ooxml.Node, unordered bool) {
	var seen map[string]int
	for _, child := range n.Children {
		if child.HandedOver() && !ooxml.Foreign(child.Space) {
			continue
		}
		nth := 0
		if child.Claimed() && !unordered && len(n.Children) > 1 {
			if seen == nil {
				seen = map[string]int{}
			}
			nth = seen[child.Name]
			seen[child.Name]++
		}
		if left := b.element(child, it.kind, nth); left != nil {
			left.loose = left.loose || unordered
			it.children = append(it.children, left)
		}
	}
	for _, branch := range n.Unread {
		if !branch.HandedOver() {
			b.branch(it, branch)
		}
	}
}

// branch accounts for what only some programs read. It is of one kind, whatever is in it.
func (b *builder) branch(it *item, branch *ooxml.Node) {
	if len(branch.Children) == 0 && branch.Text == "" && !slices.ContainsFunc(branch.Attrs, func(a ooxml.Attr) bool { return a.Name != "Requires" }) {
		b.traces.add(TraceDefaults, writtenSum(branch))
	} else if left := b.element(branch, kindOlder, 0); left != nil {
		left.rename(kindOlder)
		left.loose = true
		it.children = append(it.children, left)
	}
}

func (it *item) rename(kind *Kind) {
	it.kind = kind
	for _, child := range it.children {
		child.rename(kind)
	}
}

func (b *builder) ruleOf(sign, name string, foreign bool) rule {
	if foreign {
		return rule{}
	}
	return b.table.find(b.above, sign, name)
}

func (b *builder) attribute(it *item, a ooxml.Attr, ofElement *Trace, foreign bool) {
	foreign = foreign || ooxml.Foreign(a.Space)
	switch {
	case a.Claimed && !foreign:
	case a.IsRel() && a.Value != "":
		linked := &item{id: id{name: "@" + a.Name}, value: "missing " + a.Value, kind: it.kind, part: b.Name, loose: true}
		if rel, ok := b.Follow(a.Value); ok {
			linked = b.relation(rel, "@"+a.Name, b.ruleOf("@", a.Name, foreign).kind)
		}
		if linked != nil {
			it.add(linked)
		}
	default:
		b.leaf(it, id{a.Space, a.Name, "@"}, a.Value, b.ruleOf("@", a.Name, foreign), ofElement)
	}
}

func (b *builder) leaf(it *item, at id, value string, r rule, ofElement *Trace) {
	written := value
	if r.isSwitch {
		if on, ok := ooxml.ParseBool(value); ok && on {
			value = "1"
		} else if ok {
			value = "0"
		}
	}
	trace := cmp.Or(r.trace, ofElement)
	if trace == nil && r.hasDefault && (value == r.absent || near(value, r.absent, r.within)) {
		trace = TraceDefaults
	}
	if trace != nil || value != written {
		b.traces.add(cmp.Or(trace, TraceDefaults), sumOf(it.name, at.name, written))
	}
	if trace == nil {
		it.add(&item{id: at, value: value, kind: cmp.Or(r.kind, it.kind), part: b.Name, within: r.within, loose: true})
	}
}

// relation returns the item for where a relationship leads, or nil for a trace.
func (b *builder) relation(rel ooxml.Rel, name string, kind *Kind) *item {
	r := b.table.find(b.above, ">", rel.Type)
	it := &item{id: id{name: name}, value: rel.Type, kind: cmp.Or(kind, r.kind), part: b.Name, loose: true}
	switch {
	case rel.External && rel.Type == "hyperlink":
		it.value, it.kind = rel.Type+" "+rel.Target, cmp.Or(it.kind, kindLink)
	case rel.External:
		it.value, it.kind = rel.Type+" "+rel.Target, cmp.Or(kind, kindOutside)
	case r.trace != nil:
		b.file.reach(rel.Target)
		b.traces.add(r.trace, mix(sumOf(name), uint64(b.file.Package.Checksum(rel.Target))))
		return nil
	default:
		b.file.reach(rel.Target)
		it.link, it.part, it.kind = &link{b.file, rel.Target}, rel.Target, cmp.Or(it.kind, kindOfPart(rel.Target))
	}
	return it
}

// writtenSum stands for all of an element, claimed or not.
func writtenSum(n *ooxml.Node) uint64 {
	if n == nil {
		return 0
	}
	var attrs uint64
	for _, a := range n.Attrs {
		attrs += sumOf(a.Name, a.Value)
	}
	sum := mix(sumOf(n.Name, n.Text, n.Requires), attrs)
	for _, child := range n.Children {
		sum = mix(sum, writtenSum(child))
	}
	for _, branch := range n.Unread {
		sum = mix(sum, writtenSum(branch))
	}
	return sum
}

// WrittenAs is Written for some elements, with all that is in them.
func WrittenAs(trace *Trace, nodes ...*ooxml.Node) *Rest {
	var sum uint64
	for _, n := range nodes {
		if n != nil {
			sum = mix(sum, writtenSum(n))
		}
	}
	if sum == 0 {
		return nil
	}
	return &Rest{traces: traceSums{{trace, sum}}}
}

func near(a, b string, within float64) bool {
	if within == 0 {
		return false
	}
	x, errX := strconv.ParseFloat(strings.TrimSpace(a), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(b), 64)
	return errX == nil && errY == nil && x-y <= within && y-x <= within
}
