package docxedit

import (
	"hash/maphash"
	"slices"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// A version is a document that has been compared, with its XML. That is read when it is first needed.
type version struct {
	doc   *blocks.Document
	file  *file
	elems map[*blocks.Block]*wml.Elem
}

func versionOf(f *file) *version { return &version{f.doc, f, f.elems} }

// elem returns the element of a block, or nil if it has none that can be changed.
func (v *version) elem(b *blocks.Block) *wml.Elem {
	if v.elems == nil {
		v.elems = map[*blocks.Block]*wml.Elem{}
		if f, err := open(v.doc.Source().Data); err == nil {
			v.file = f
			v.join(v.doc.Blocks(), f.doc.Blocks())
		}
	}
	return v.elems[b]
}

func (v *version) join(compared, opened []*blocks.Block) {
	for i, b := range compared {
		v.elems[b] = v.file.elems[opened[i]]
		v.join(b.Children, opened[i].Children)
	}
}

// A change is one thing that was done to a block.
type change struct {
	// kind is Insert, Delete or Move; or Write for a paragraph's content, and Format for a block's own properties.
	kind ops.Kind
	*blockdiff.Pair
	// list is the one that the pair is in, at index, and parent is the pair that has that list, or nil.
	list   []*blockdiff.Pair
	index  int
	parent *blockdiff.Pair
	// reshapes is the table whose columns it is a part of changing, if any.
	reshapes *blockdiff.Pair
}

// A comparison finds what was done to each block. What differs in the XML and has no effect, or the other way about, is no change of that block.
type comparison struct {
	old, next *version
	changes   []change
}

func (c *comparison) list(pairs []*blockdiff.Pair, parent, reshaped *blockdiff.Pair) {
	for i, p := range pairs {
		add := func(kind ops.Kind) {
			c.changes = append(c.changes, change{kind, p, pairs, i, parent, reshaped})
		}
		switch kind := p.Block().Kind; {
		case p.MovedAway:
			continue
		case kind == blocks.Group || kind == blocks.Figure || kind == blocks.Lines:
		case p.Old == nil && c.next.elem(p.New) != nil:
			add(ops.Insert)
		case p.New == nil && c.old.elem(p.Old) != nil:
			add(ops.Delete)
		case p.Moved && c.editable(p):
			add(ops.Move)
		}
		if !p.Both() {
			continue
		}
		if p.New.Kind == blocks.Paragraph && c.contentChanged(p) {
			add(ops.Write)
		}
		within := reshaped
		if isReshaped(p) {
			within = p
		}
		if c.propertiesChanged(p) {
			c.changes = append(c.changes, change{ops.Format, p, pairs, i, parent, within})
		}
		if p.New.Kind == blocks.Cell {
			within = nil
		}
		c.list(p.Children, p, within)
	}
}

func (c *comparison) editable(p *blockdiff.Pair) bool {
	return c.old.elem(p.Old) != nil && c.next.elem(p.New) != nil
}

// isReshaped reports whether a pair is a table in which a cell came, went or moved without its row.
func isReshaped(p *blockdiff.Pair) bool {
	return p.Both() && p.New.Kind == blocks.Table && slices.ContainsFunc(p.Children, func(row *blockdiff.Pair) bool {
		return row.Both() && slices.ContainsFunc(row.Children, isRearranged)
	})
}

func isRearranged(p *blockdiff.Pair) bool { return !p.Both() || p.Moved }

func (c *comparison) contentChanged(p *blockdiff.Pair) bool {
	told := p.Edited || objectsChanged(p) || slices.ContainsFunc(p.PropChanges, func(f blockdiff.PropChange) bool { return f.Name == "link" })
	if !told && contentSum(p.Old) == contentSum(p.New) || !c.editable(p) {
		return false
	}
	return told || wml.Spelling(content(c.old.elem(p.Old))...) != wml.Spelling(content(c.next.elem(p.New))...)
}

func content(p *wml.Elem) []*wml.Elem { return p.List()[startOfContent(p):] }

// objectsChanged reports whether a note, a text box or a picture came, went or became another.
func objectsChanged(p *blockdiff.Pair) bool {
	return slices.ContainsFunc(p.Children, func(child *blockdiff.Pair) bool {
		return isRearranged(child) || child.Block().Kind != blocks.Group && (child.ChangedItself() || objectsChanged(child))
	})
}

func (c *comparison) propertiesChanged(p *blockdiff.Pair) bool {
	differs := len(p.PropChanges) > 0 || isReshaped(p) || ownSum(p.Old) != ownSum(p.New)
	if p.New.Kind == blocks.Cell {
		// The widths of cells count with their table.
		differs = differs || ownSum(p.Old.Parent().Parent()) != ownSum(p.New.Parent().Parent())
	}
	if kind := p.New.Kind; !differs || kind == blocks.Group || kind == blocks.Figure || !c.editable(p) {
		return false
	}
	return spellProperties(c.old.elem(p.Old)) != spellProperties(c.next.elem(p.New))
}

// propertiesOf returns the children that say how a paragraph, a table, a row or a cell looks.
func propertiesOf(e *wml.Elem) []*wml.Elem {
	return slices.DeleteFunc(e.List(), func(c *wml.Elem) bool { return !c.Is(e.PropertiesName(), "tblGrid", "tblPrEx") })
}

// spellProperties leaves out a section break, which is not carried.
func spellProperties(e *wml.Elem) string {
	var all []*wml.Elem
	for _, own := range propertiesOf(e) {
		all = append(all, slices.DeleteFunc(own.List(), func(c *wml.Elem) bool { return c.Is("sectPr") })...)
	}
	return wml.Spelling(all...)
}

var seed = maphash.MakeSeed()

func mix[T comparable](sum uint64, value T) uint64 {
	return maphash.Comparable(seed, struct {
		sum   uint64
		value T
	}{sum, value})
}

func lookSum(look *blocks.Look) uint64 {
	if look == nil {
		return 0
	}
	return look.Rest.Sum()
}

// ownSum is equal for blocks that the reader finds alike, but for their text and their children.
func ownSum(b *blocks.Block) uint64 {
	sum := mix(0, [3]uint64{lookSum(b.Look), lookSum(b.Marker), b.Rest.Sum()})
	for _, p := range b.Props {
		sum = mix(sum, [2]string{p.Name, p.Value})
	}
	for _, a := range b.Anchors {
		sum = mix(mix(mix(sum, a.At), a.Key), lookSum(a.Look))
	}
	if b.Count != nil {
		sum = mix(mix(sum, b.Count.Pattern), b.Count.Starts)
	}
	return sum
}

// contentSum is ownSum, with how a paragraph's text and what hangs from it look.
func contentSum(b *blocks.Block) uint64 {
	sum := ownSum(b)
	for _, r := range b.Runs {
		sum = mix(sum, [3]uint64{uint64(r.End), lookSum(r.Look), r.Tracking.Sum()})
	}
	for _, child := range b.Children {
		if child.Kind == blocks.Figure || child.Kind == blocks.Group {
			sum = mix(sum, contentSum(child))
		}
	}
	return sum
}
