package docxedit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
)

func (f *file) comment(op ops.Op) error {
	p, err := f.find(op.At)
	if err != nil {
		return err
	} else if p.unit != unitPara && p.unit != unitTable {
		return op.NotFor("paragraphs or cells of the body, like para:4 or table:1!B2")
	}
	paragraphs, err := p.paragraphs()
	if err = cmp.Or(err, f.check(op.At, false, paragraphs...)); err != nil {
		return err
	} else if len(paragraphs) == 0 {
		return op.NotFor("a place that has a paragraph")
	}
	list, err := f.ensure("comments")
	texts, textErr := op.Texts()
	if err = cmp.Or(err, textErr); err != nil {
		return err
	}
	styled := func(e *wml.Elem, property, name string) *wml.Elem {
		if style := f.styleNamed(name); style != nil {
			e.Properties().PutVal(property, style.Attr("styleId"))
		}
		return e
	}
	note := (&wml.Tracker{Author: f.job.Author, Time: f.job.Time}).New(unitComment)
	for _, e := range f.paragraphsLike(nil, strings.Split(strings.Join(texts, "\n"), "\n")) {
		note.Append(styled(e, "pStyle", "annotation text"))
	}
	note.Children[0].Insert(startOfContent(note.Children[0]), styled(wml.New("<w:r><w:annotationRef/></w:r>"), "rStyle", "annotation reference"))
	id, first, last := f.addNote(list, note), paragraphs[0], paragraphs[len(paragraphs)-1]
	first.Insert(startOfContent(first), wml.New(`<w:commentRangeStart w:id="%s"/>`, id))
	last.Append(wml.New(`<w:commentRangeEnd w:id="%s"/>`, id), styled(wml.New(`<w:r><w:commentReference w:id="%s"/></w:r>`, id), "rStyle", "annotation reference"))
	f.reordered()
	return nil
}

// settle accepts or rejects the tracked changes at a place.
func (f *file) settle(op ops.Op) error {
	p, err := f.find(op.At)
	if err != nil {
		return err
	}
	things, err := p.things()
	switch {
	case err != nil:
		return err
	case p.grid != nil && p.grid.wholeRows:
		things = p.grid.rows[p.grid.top:p.grid.bottom]
	case p.unit == unitPara:
		things = wholes(things)
	}
	// A paragraph whose mark goes runs on into the next.
	checked := slices.Clone(things)
	if last := things[len(things)-1]; slices.ContainsFunc(last.Child("pPr", "rPr").List(), (*wml.Elem).IsChange) && last.Neighbour(1).Is("p") {
		checked = append(checked, last.Neighbour(1))
	}
	if err := f.check(op.At, true, checked...); err != nil {
		return err
	}
	if p.unit == unitPara && p.start == 0 && p.end == len(f.all(unitPara)) {
		things = []*wml.Elem{f.body}
	}
	count := 0
	for _, e := range things {
		if e.Parent != nil || e.Is("hdr", "ftr") {
			count += wml.Settle(e, op.Kind == ops.Accept)
		}
	}
	if f.reordered(); count == 0 {
		return fmt.Errorf("%s has no tracked changes", op.At)
	}
	return nil
}
