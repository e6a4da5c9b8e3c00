package docxedit

import (
	"slices"
	"strconv"
	"strings"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
)

// at returns the element of the block at a path, or the body if the path is empty.
func (f *file) at(path string) *wml.Elem {
	e, list := f.body, f.doc.Blocks()
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		i, _ := strconv.Atoi(step)
		e, list = f.elems[list[i]], list[i].Children
	}
	return e
}

// replay does an operation that was derived.
func (f *file) replay(op ops.Op) error {
	e := f.at(op.At)
	if op.Copy == nil {
		switch op.Kind {
		case ops.Write:
			return f.reword(e, op.Text[0])
		case ops.Move:
			if strings.Contains(op.What, takesWrapper) {
				e = e.Unwrapped()
			}
			f.place(op, e)
		default:
			e.Discard()
		}
		return nil
	}
	s := op.Copy.Doc.(*source)
	from := s.file.at(op.Copy.Locator)
	f.sources[s] = true
	switch op.Kind {
	case ops.Write:
		return f.copyContent(s, from, e)
	case ops.Format:
		return f.copyProperties(s, from, e)
	}
	if strings.Contains(op.What, takesWrapper) {
		if from = from.Unwrapped(); s.taken[from] {
			return nil
		}
		s.taken[from] = true
	}
	copies, err := f.copies(s, f.at(op.To), from)
	if err == nil {
		f.place(op, copies[0])
	}
	return err
}

func (f *file) place(op ops.Op, e *wml.Elem) {
	beside := f.at(op.To)
	if strings.Contains(op.What, goesOutside) && !strings.Contains(op.What, goesIn) {
		beside = beside.Unwrapped()
	}
	switch {
	case strings.Contains(op.What, goesAfter):
		beside.PutAfter(e)
	case strings.Contains(op.What, goesBefore):
		beside.PutBefore(e)
	case beside.Child("sectPr") != nil:
		beside.Child("sectPr").PutBefore(e)
	default:
		beside.Append(e)
	}
}

// copyContent gives a paragraph that of one in a source, and the content controls around it the state of those there.
func (f *file) copyContent(s *source, from, to *wml.Elem) error {
	old := content(to)
	copies, err := f.copies(s, to, content(from)...)
	for _, e := range old {
		e.Remove()
	}
	to.Append(copies...)
	for a, b := from.Above("sdt"), to.Above("sdt"); err == nil && a.Child("sdtPr") != nil && b.Child("sdtPr") != nil; a, b = a.Above("sdt"), b.Above("sdt") {
		state := func(control *wml.Elem) string {
			return wml.Spelling(control.Child("sdtPr").Find("showingPlcHdr", "dataBinding", ":dataBinding", "date", ":checkbox")...)
		}
		if state(a) != state(b) && a.Child("sdtPr", "id").Val() == b.Child("sdtPr", "id").Val() {
			if copies, err = f.copies(s, to, a.Child("sdtPr")); err == nil {
				b.Child("sdtPr").Replace(copies...)
			}
		}
	}
	return err
}

// copyProperties gives a block the look of one in a source. A section break stays as it is.
func (f *file) copyProperties(s *source, from, to *wml.Elem) error {
	own := propertiesOf(from)
	if from.Child("pPr", "sectPr") != nil {
		own[0] = own[0].Clone()
		own[0].Drop("sectPr")
	}
	copies, err := f.copiesFrom(s, s.file.partOf(from), f.partOf(to), own)
	section := to.Child("pPr", "sectPr")
	to.Drop(to.PropertiesName(), "tblGrid", "tblPrEx")
	to.Insert(max(0, slices.IndexFunc(to.Children, func(e *wml.Elem) bool { return !to.Is("tbl") || e.RangeKey() == "" })), copies...)
	if section != nil {
		to.Properties().Put(section)
	}
	return err
}
