package account

import (
	"cmp"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

// A Finding is a difference that may have an effect, and that no comparer put in words.
type Finding struct {
	// Kind is nil for something that Docket does not know, which Name then gives as it is written.
	Kind *Kind
	Name string
	Op   doc.Op
	Part string
}

// Weight is Content for something unknown.
func (f Finding) Weight() Weight {
	if f.Kind == nil {
		return Content
	}
	return f.Kind.Weight
}

// Differences are all in which two Rests differ.
type Differences struct {
	Findings []Finding
	Traces   []*Trace
}

// Any reports whether more than traces of saving differ.
func (d Differences) Any() bool { return len(d.Findings) > 0 }

// AnyContent reports whether more than looks and settings differ.
func (d Differences) AnyContent() bool {
	return slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.Weight() == Content })
}

func (d *Differences) trace(t *Trace) {
	if !slices.Contains(d.Traces, t) {
		d.Traces = append(d.Traces, t)
	}
}

// Compare returns the differences between two Rests. To have them told, use a Ledger.
func Compare(before, after *Rest) Differences {
	c := comparer{parts: map[[2]link]*Differences{}}
	c.rests(before, after)
	return c.Differences
}

type comparer struct {
	Differences
	// parts holds what is known of pairs of parts. A pair that is being compared has no differences yet, which ends a cycle.
	parts map[[2]link]*Differences
	depth int
}

func (c *comparer) rests(before, after *Rest) {
	a, tracesA := before.content()
	b, tracesB := after.content()
	for _, t := range tracesA {
		if !slices.Contains(tracesB, t) {
			c.trace(t.trace)
		}
	}
	for _, t := range tracesB {
		if !slices.Contains(tracesA, t) {
			c.trace(t.trace)
		}
	}
	c.lists(a, b)
}

func (c *comparer) found(it *item, op doc.Op) {
	c.Findings = append(c.Findings, Finding{it.kind, it.name, op, it.part})
}

func (c *comparer) lists(a, b []*item) {
	if slices.EqualFunc(a, b, func(x, y *item) bool { return x.id == y.id && (x.sum == y.sum || !x.loose) }) {
		for i := range a {
			c.items(a[i], b[i])
		}
		return
	}
	partners, paired := pair(a, b)
	last := -1
	for j, i := range partners {
		if i < 0 {
			c.alone(b[j], doc.OpAdd)
			continue
		}
		c.items(a[i], b[j])
		if !b[j].loose {
			if i < last {
				c.found(b[j], doc.OpChange)
			}
			last = i
		}
	}
	for i, it := range a {
		if !paired[i] {
			c.alone(it, doc.OpRemove)
		}
	}
}

// pair gives each of b the index of its partner in a, or -1: one that is the same if there is any, or else the next of its name.
func pair(a, b []*item) (partners []int, paired []bool) {
	partners, paired = slices.Repeat([]int{-1}, len(b)), make([]bool, len(a))
	pairBy(a, b, partners, paired, func(it *item) uint64 { return it.sum })
	if slices.ContainsFunc(a, (*item).isAddInData) {
		pairBy(a, b, partners, paired, (*item).spelledOut)
	}
	pairBy(a, b, partners, paired, func(it *item) id { return it.id })
	return partners, paired
}

func (it *item) isAddInData() bool { return it.link != nil && it.value == "customXml" }

// spelledOut is an item's id, with the content of an add-in's data. Programs list those parts in any order, and write them in their own way.
func (it *item) spelledOut() id {
	at := it.id
	if it.isAddInData() {
		sum, _ := it.link.file.Package.Fingerprint(it.link.part) // The comparison tells of a part that cannot be read.
		at.key += string(sum[:])
	}
	return at
}

func pairBy[K comparable](a, b []*item, partners []int, paired []bool, key func(*item) K) {
	waiting := map[K][]int{}
	for i, it := range a {
		if !paired[i] {
			waiting[key(it)] = append(waiting[key(it)], i)
		}
	}
	for j, it := range b {
		if queue := waiting[key(it)]; partners[j] < 0 && len(queue) > 0 {
			partners[j], paired[queue[0]], waiting[key(it)] = queue[0], true, queue[1:]
		}
	}
}

// alone tells of an item that one version lacks. Inside it, only what weighs more is told too.
func (c *comparer) alone(it *item, op doc.Op) {
	switch {
	case it.shell:
		from := len(c.Findings)
		for _, child := range it.children {
			c.alone(child, op)
		}
		c.cover(it, from)
	case it.link != nil && it.link.isEmpty():
		c.trace(TraceDefaults)
	default:
		c.found(it, op)
		if it.kind != nil && it.kind.Weight != Content {
			c.contentIn(it, op)
		}
	}
}

func (c *comparer) contentIn(it *item, op doc.Op) {
	for _, child := range it.children {
		if child.kind != nil && child.kind.Weight == Content && !child.shell {
			c.found(child, op)
		} else {
			c.contentIn(child, op)
		}
	}
}

func (c *comparer) items(a, b *item) {
	switch {
	case a.sum == b.sum && !a.hasLinks && !b.hasLinks:
		return
	case a.value != b.value && near(a.value, b.value, b.within):
		c.trace(TraceRounding)
	case a.value != b.value || (a.link == nil) != (b.link == nil):
		c.found(b, doc.OpChange)
	case a.shell != b.shell && !a.shell:
		c.found(a, doc.OpChange)
	case a.shell != b.shell:
		c.found(b, doc.OpChange)
	case a.link != nil:
		c.links(a, b)
	}
	from := len(c.Findings)
	c.lists(a.children, b.children)
	c.cover(b, from)
}

// cover gives the latest findings the kind of an item that As made.
func (c *comparer) cover(it *item, from int) {
	for i := from; it.blanket && i < len(c.Findings); i++ {
		c.Findings[i].Kind, c.Findings[i].Op = it.kind, doc.OpChange
	}
}

// largestTree is the size past which a linked part is compared as a whole, by streaming.
const largestTree = 4 << 20

func (c *comparer) links(a, b *item) {
	x, y := *a.link, *b.link
	if nameX, nameY := x.file.nameOf(x.part), y.file.nameOf(y.part); nameX != "" || nameY != "" {
		if nameX != nameY {
			c.Findings = append(c.Findings, Finding{kindLink, b.name, doc.OpChange, b.part})
		}
		return
	}
	known := c.parts[[2]link{x, y}]
	if known == nil {
		known = &Differences{}
		c.parts[[2]link{x, y}] = known
		inner := comparer{parts: c.parts, depth: c.depth + 1}
		inner.linkedParts(a, b)
		// Many things may lead to one part, and each would repeat all of its findings.
		seen := map[Finding]bool{}
		known.Traces, known.Findings = inner.Traces, slices.DeleteFunc(inner.Findings, func(f Finding) (again bool) {
			again, seen[f] = seen[f], true
			return again
		})
	}
	c.Findings = append(c.Findings, known.Findings...)
	for _, t := range known.Traces {
		c.trace(t)
	}
}

func (c *comparer) linkedParts(a, b *item) {
	x, y := *a.link, *b.link
	from, to := x.file.Package, y.file.Package
	switch hadIt, hasIt := from.Has(x.part), to.Has(y.part); {
	case !hadIt && !hasIt && x.part == y.part:
		return
	case !hadIt && hasIt:
		c.found(b, doc.OpAdd)
		return
	case hadIt && !hasIt:
		c.found(a, doc.OpRemove)
		return
	case !hadIt || c.depth > doc.MaxDepth:
		c.found(b, doc.OpChange)
		return
	}
	alike := ooxml.StoredAlike(from, x.part, to, y.part)
	asTrees := from.IsXML(x.part) && to.IsXML(y.part) && max(from.Size(x.part), to.Size(y.part)) <= largestTree
	hasRels := from.Has(ooxml.RelsPart(x.part)) || to.Has(ooxml.RelsPart(y.part))
	if asTrees && (!alike || hasRels) {
		c.rests(x.tree(a), y.tree(b))
		return
	}
	if !alike && !sameContent(x, y) {
		c.found(b, doc.OpChange)
	}
	if hasRels {
		c.rests(x.relsByID(), y.relsByID())
	}
}

// tree reads a linked part, in which nothing is claimed.
func (l link) tree(from *item) *Rest {
	root, err := l.file.Package.Tree(l.part)
	p := l.file.part(l.part, root)
	p.Err = cmp.Or(err, p.Err)
	if from.value == "customXml" {
		return p.rest(&Table{}, from.kind) // Its names are an add-in's, and no rule is about them.
	}
	return p.Rest(from.kind)
}

// relsByID is for a part that is compared as a whole, in which the ids count.
func (l link) relsByID() *Rest {
	p := l.file.part(l.part, nil)
	if p.Err != nil {
		return p.unreadable()
	}
	b := builder{Part: p, table: l.file.table}
	var items []*item
	for _, rel := range p.Rels {
		if it := b.relation(rel, ">"+rel.Type, nil); it != nil {
			it.key = rel.ID
			items = append(items, it.seal())
		}
	}
	return newRest(items, b.traces)
}

// isEmpty reports whether a part is XML that says nothing, such as a list with no entries.
func (l link) isEmpty() bool {
	const small = 16 << 10
	pkg := l.file.Package
	return pkg.Has(l.part) && pkg.IsXML(l.part) && pkg.Size(l.part) < small && l.file.nameOf(l.part) == "" && l.tree(&item{}).Empty()
}

func sameContent(x, y link) bool {
	a, errA := x.file.Package.ByteSum(x.part)
	b, errB := y.file.Package.ByteSum(y.part)
	if a != b && x.file.Package.IsXML(x.part) {
		a, errA = x.file.Package.Fingerprint(x.part)
		b, errB = y.file.Package.Fingerprint(y.part)
	}
	return errA == nil && errB == nil && a == b
}
