package docxedit

import (
	"cmp"
	"errors"
	"fmt"

	"docket/parsers/format/docx"
	"docket/parsers/format/docx/wml"
	"docket/parsers/notation"
	"docket/parsers/ops"
)

// mostNew bounds the paragraphs or rows of one operation.
const mostNew = 10_000

func (f *file) insert(op ops.Op) error {
	p, err := f.locate(op.At, true)
	switch {
	case err != nil:
		return err
	case op.What == ops.WhatPicture:
		return f.insertPicture(op, p)
	case op.Box != nil && op.What != ops.WhatTable:
		return errors.New(`only a picture or a table takes a "box" in a Word document`)
	case p.unit == unitPara && op.What == ops.WhatTable:
		return f.insertTable(op, p)
	case p.unit == unitPara && (op.What == "" || op.What == ops.WhatText):
		return f.insertParagraphs(op, p)
	case op.What != "" && op.What != ops.WhatTable && op.What != ops.WhatText:
		return fmt.Errorf("a Word document takes no new %s: it takes text, a picture or a table", op.What)
	case op.What == "" && p.grid != nil && p.grid.wholeRows:
		return f.insertRows(op, p.grid)
	case op.What == "" && p.grid != nil && p.grid.wholeColumns:
		return f.insertColumns(op, p.grid)
	}
	return op.NotFor(`a paragraph, like para:13, or rows or columns, like table:1!4:4. A new table goes on a paragraph, with "what":"table"`)
}

// A gap is the room before or after an element or, if it has none, at the end of the body.
type gap struct {
	beside *wml.Elem
	after  bool
}

// gapAt is the room for what is to become the paragraph of an index. At the start of a table or of a content control, that is outside it.
func (f *file) gapAt(index int) gap {
	all := f.all(unitPara)
	if index == len(all) {
		return gap{}
	}
	e := all[index]
	for outer := e.Parent; outer != f.body && firstBlock(outer) == all[index]; outer = outer.Parent {
		if !outer.Is("tc", "tr", "sdtContent") && !outer.Parent.Is("tr", "tbl") {
			e = outer
		}
	}
	return gap{beside: e}
}

func firstBlock(e *wml.Elem) (first *wml.Elem) {
	e.Walk(func(c *wml.Elem) bool {
		if first == nil && c.Is("p", "altChunk") {
			first = c
		}
		return first == nil
	})
	return first
}

func (f *file) put(g gap, elems ...*wml.Elem) error {
	switch last := len(f.body.Children) - 1; {
	case g.after:
		g.beside.PutAfter(elems...)
	case g.beside != nil:
		g.beside.PutBefore(elems...)
	case last >= 0 && f.body.Children[last].Is("sectPr"):
		f.body.Insert(last, elems...)
	default:
		f.body.Append(elems...)
	}
	f.reordered()
	return unlocked(elems[0])
}

// neighbour returns the nearest paragraph before a gap that has text, or else the nearest after it, or nil.
func (f *file) neighbour(g gap) *wml.Elem {
	const farthest = 20
	from := g.beside
	if from == nil {
		if from = f.body.Child("sectPr"); from == nil && len(f.body.Children) > 0 {
			from, g.after = f.body.Children[len(f.body.Children)-1], true
		} else if from == nil {
			return nil
		}
	}
	var empty *wml.Elem
	for _, step := range []int{-1, 1} {
		e := from
		if g.after != (step < 0) {
			e = e.Neighbour(step)
		}
		for i := 0; e != nil && i < farthest; i, e = i+1, e.Neighbour(step) {
			if e.Is("p") && e.Wording() != "" {
				return e
			} else if e.Is("p") {
				empty = cmp.Or(empty, e)
			}
		}
	}
	return empty
}

// model returns the first paragraph at the place that an operation is to be like.
func (f *file) model(op ops.Op) (*wml.Elem, error) {
	p, err := f.find(op.Like)
	if err != nil {
		return nil, err
	}
	paragraphs, err := p.paragraphs()
	if err != nil || len(paragraphs) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("%s has no paragraph to be like", op.Like))
	}
	return paragraphs[0], f.check(op.Like, false, paragraphs[0])
}

func (f *file) insertParagraphs(op ops.Op, p place) error {
	texts, err := op.Texts()
	switch count := p.end - p.start; {
	case err != nil:
		return err
	case max(count, len(texts)) > mostNew:
		return fmt.Errorf("one operation adds at most %d paragraphs", mostNew)
	case texts == nil:
		texts = make([]string, count)
	case count > 1 && count != len(texts):
		return fmt.Errorf("%s is %d paragraphs, and the text is %d: name only the first", op.At, count, len(texts))
	}
	g := f.gapAt(p.start)
	model := f.neighbour(g)
	if op.Like != "" {
		if model, err = f.model(op); err != nil {
			return err
		}
	}
	added := f.paragraphsLike(model, texts)
	err = f.put(g, added...)
	f.inserted(added...)
	return err
}

// usualLook returns the look that most of a paragraph's plain text has. The paragraph may be nil.
func (f *file) usualLook(p *wml.Elem) (like docx.Piece, rPr *wml.Elem) {
	like, rPr = f.marks[p], p.Child("pPr", "rPr")
	lengths, most := map[string]int{}, 0
	for _, l := range p.Leaves() {
		if !l.Editable || l.Special || l.Style != (notation.Style{}) || l.Symbols != nil || prompts(l.Above("sdt")) {
			continue
		}
		key := wml.Spelling(l.Parent.Child("rPr").Formatting()...)
		if lengths[key] += len(l.Text); lengths[key] > most {
			most, like, rPr = lengths[key], l.Piece, l.Parent.Child("rPr")
		}
	}
	return like, rPr
}

// paragraphsLike returns new paragraphs that look like a model, which may be nil, and count on from it.
func (f *file) paragraphsLike(model *wml.Elem, texts []string) (added []*wml.Elem) {
	like, rPr := f.usualLook(model)
	var untracked *wml.Tracker
	for _, text := range texts {
		p := wml.New("<w:p/>")
		untracked.Format(p, func(pPr *wml.Elem) {
			pPr.SetFormatting(model.Child("pPr").Formatting())
			pPr.Drop("pageBreakBefore", "cnfStyle")
			if pPr.Child("framePr").Attr("dropCap") != "" {
				pPr.Drop("framePr")
			}
			// An empty paragraph has only its mark to say how its text is to look.
			mark := model.Child("pPr", "rPr")
			if text == "" {
				mark = rPr
			}
			mark = wml.New("<w:rPr/>").Append(mark.Formatting()...)
			if mark.Drop("vanish", "specVanish"); len(mark.Children) > 0 {
				pPr.Put(mark)
			}
		})
		if text != "" {
			p.Append(runLike(like, rPr, notation.Span{Text: text}))
		}
		f.marks[p], added = f.marks[model], append(added, p)
	}
	return added
}
