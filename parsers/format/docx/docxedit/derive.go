package docxedit

import (
	"cmp"
	"fmt"
	"slices"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// An edit is the changes from a base to a later version. A step is those of one block, or all that reshape one table.
type edit struct {
	comparison
	pairs []*blockdiff.Pair
	// steps has the pair of each, and stepOf the index of each of those.
	steps  []*blockdiff.Pair
	stepOf map[*blockdiff.Pair]int
}

func derive(d ops.Diff) ops.Edit {
	diff := d.Comparison.(*blockdiff.Diff)
	e := &edit{comparison: comparison{old: &version{doc: diff.Before()}, next: &version{doc: diff.After()}}, pairs: diff.Pairs(), stepOf: map[*blockdiff.Pair]int{}}
	e.list(e.pairs, nil, nil)
	for _, c := range e.changes {
		if _, known := e.stepOf[c.step()]; !known {
			e.stepOf[c.step()], e.steps = len(e.steps), append(e.steps, c.step())
		}
	}
	return e
}

func (c change) step() *blockdiff.Pair { return cmp.Or(c.reshapes, c.Pair) }

func (e *edit) Steps() []ops.Step {
	steps := make([]ops.Step, len(e.steps))
	for i, p := range e.steps {
		steps[i].Locator = p.Block().Extent().String()
	}
	return steps
}

// An area is the elements at a place of one version.
type area struct {
	*version
	elems map[*wml.Elem]bool
	// single is set for one paragraph.
	single bool
}

func (v *version) area(locator string) (area, error) {
	a := area{version: v, elems: map[*wml.Elem]bool{}}
	if v.elem(nil); v.file == nil {
		return a, nil
	}
	p, err := v.file.find(locator)
	if err != nil {
		return a, err
	}
	things, err := p.things()
	for _, e := range things {
		a.elems[e] = true
	}
	a.single = p.unit == unitPara && len(things) == 1
	return a, err
}

// holds reports whether an element is in the area. A text box is not a part of its paragraph.
func (a area) holds(e *wml.Elem) bool {
	for e != nil && !a.elems[e] && !e.Is("txbxContent") {
		e = e.Parent
	}
	return a.elems[e]
}

// has reports whether the area takes in a step, of which b is the block in this version. Any part of a row stands for one that came, went or moved.
func (a area) has(step *blockdiff.Pair, b *blocks.Block) bool {
	e := a.elem(b)
	if e == nil || len(a.elems) == 0 {
		return false
	}
	paragraphs := e.Find("p")
	if isRearranged(step) {
		return slices.ContainsFunc(paragraphs, a.holds)
	}
	return !slices.ContainsFunc(paragraphs, func(p *wml.Elem) bool { return !a.holds(p) })
}

// hasNote reports whether the area has a note that came or went, and that is all the step does to its paragraph's text.
func (a area) hasNote(step *blockdiff.Pair) bool {
	return step.Both() && !step.Edited && slices.ContainsFunc(step.Children, func(note *blockdiff.Pair) bool {
		return !note.Both() && note.Block().Aside && a.elems[a.elem(note.Block())]
	})
}

func (e *edit) Find(locator string, side ops.Side) (found []int, err error) {
	was, oldErr := e.old.area(locator)
	now, newErr := e.next.area(locator)
	if oldErr != nil && newErr != nil {
		return nil, newErr
	}
	var removed []int
	added := false
	for i, p := range e.steps {
		switch {
		case side != ops.Old && (now.has(p, p.New) || now.hasNote(p)), side == ops.Old && was.has(p, p.Old):
			found, added = append(found, i), added || p.Old == nil
		case side != ops.New && (p.New == nil && was.has(p, p.Old) || was.hasNote(p)):
			removed = append(removed, i)
		}
	}
	if side == ops.Either && found != nil && removed != nil && !added && now.single {
		return nil, fmt.Errorf("%s is a paragraph that was changed, and another that was removed: write new:%[1]s or old:%[1]s", locator)
	}
	return append(found, removed...), nil
}
