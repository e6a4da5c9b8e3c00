package blocks

import (
	"cmp"
	"slices"

	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/prose"
)

// A Fact is a Told prop that was added, removed or changed.
type Fact struct {
	Op                    doc.Op
	Name, About, Old, New string
	Flag                  string
	class                 Class
}

// Subject names what changed: "link on “our terms”".
func (f Fact) Subject() string {
	if f.About == "" {
		return f.Name
	}
	return f.Name + " on " + excerpt(f.About)
}

// Sentence says the fact with its values.
func (f Fact) Sentence() string {
	subject := prose.Capital(f.Subject())
	switch {
	case f.Op == doc.OpAdd && f.New == On:
		return subject + " was turned on"
	case f.Op == doc.OpRemove && f.Old == On:
		return subject + " was turned off"
	case f.Op == doc.OpAdd:
		return subject + " added: " + f.New
	case f.Op == doc.OpRemove:
		return subject + " removed: " + f.Old
	}
	return subject + " changed from " + f.Old + " to " + f.New
}

// differences pairs the props of each name in their order.
func differences(a, b []Prop) []Fact {
	if slices.Equal(a, b) {
		return nil
	}
	type name struct {
		class Class
		name  string
	}
	var names []name
	lists := map[name]*[2][]Prop{}
	for side, props := range [2][]Prop{a, b} {
		for _, p := range props {
			n := name{p.Class, p.Name}
			if lists[n] == nil {
				names, lists[n] = append(names, n), &[2][]Prop{}
			}
			lists[n][side] = append(lists[n][side], p)
		}
	}
	var facts []Fact
	for _, n := range names {
		olds, news := lists[n][0], lists[n][1]
		for _, h := range align.Of(values(olds), values(news)) {
			for i := range max(h.ALen, h.BLen) {
				var x, y Prop
				if i < h.ALen {
					x = olds[h.A+i]
				}
				if i < h.BLen {
					y = news[h.B+i]
				}
				if x.IfBoth != y.IfBoth && (i >= h.ALen || i >= h.BLen) {
					continue
				}
				facts = append(facts, Fact{opOf(i < h.ALen, i < h.BLen), n.name, cmp.Or(y.About, x.About), x.Value, y.Value, cmp.Or(y.Flag, x.Flag), n.class})
			}
		}
	}
	return facts
}

func values(props []Prop) []string {
	all := make([]string, len(props))
	for i, p := range props {
		all[i] = p.Value
	}
	return all
}

func propsOf(b *Block) []Prop {
	if b == nil {
		return nil
	}
	return b.Props
}

// props sorts the differences other than wording into facts and findings. The
// look of a block that was added or removed is no news.
func (c *comparer) props(p *Pair) {
	facts := differences(propsOf(p.Old), propsOf(p.New))
	explained := p.Edited || p.Redrawn || c.inEdited && p.Block().Kind != Paragraph || slices.ContainsFunc(facts, func(f Fact) bool { return f.class == Told }) ||
		slices.ContainsFunc(p.Children, func(child *Pair) bool { return child.Block().Kind != Paragraph && !child.Both() })
	for _, f := range facts {
		switch {
		case f.class == Told:
			p.Facts = append(p.Facts, f)
		case f.class == Opaque:
			c.found.add(Opaque, f.Name, f.Op, p.Block())
		case f.class == Minor && p.Both() && !explained:
			c.found.add(Opaque, f.Name, doc.OpChange, p.New)
		case f.class != Minor && p.Both():
			c.found.add(f.class, f.Name, doc.OpChange, p.New)
		}
	}
	if p.Both() && len(p.Old.Runs) > 0 && len(p.New.Runs) > 0 {
		c.looks(p)
	}
}

// looks finds formatting that differs by more than the change of text explains.
// New words are expected to look like some of the old ones.
func (c *comparer) looks(p *Pair) {
	x, y := p.Old, p.New
	report := func(a, b Run) {
		for _, f := range differences(a.Look, b.Look) {
			if f.class == Format {
				c.found.add(Format, f.Name, doc.OpChange, y)
			} else if f.class == Opaque || !p.Edited {
				c.found.add(Opaque, f.Name, doc.OpChange, y)
			}
		}
	}
	i, j := 0, 0
	for _, h := range append(align.WordHunks(x.Text, y.Text), align.Hunk{A: len(x.Text), B: len(y.Text)}) {
		for i < h.A {
			a, b := x.runAt(i), y.runAt(j)
			report(a, b)
			n := min(a.End-i, b.End-j, h.A-i)
			i, j = i+n, j+n
		}
		for j < h.B+h.BLen {
			b := y.runAt(j)
			if !slices.ContainsFunc(x.Runs, func(a Run) bool { return slices.Equal(a.Look, b.Look) }) {
				report(x.runAt(min(i, len(x.Text)-1)), b)
			}
			j = min(b.End, h.B+h.BLen)
		}
		i = h.A + h.ALen
	}
}

// runAt returns the run that holds a byte of the text.
func (b *Block) runAt(offset int) Run {
	i, _ := slices.BinarySearchFunc(b.Runs, offset+1, func(r Run, end int) int { return cmp.Compare(r.End, end) })
	return b.Runs[i]
}
