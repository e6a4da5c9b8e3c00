package docxedit

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"docket/parsers/format/docx"
	"docket/parsers/format/docx/wml"
	"docket/parsers/shape/blocks"
)

func (f *file) save() ([]byte, error) {
	data, after, err := f.result()
	if err != nil || after == f.doc {
		return data, err
	}
	var sources []*blocks.Document
	whole := f.wholeFields
	for s := range f.sources {
		sources, whole = append(sources, s.Document), whole && s.file.wholeFields
	}
	if whole && wml.OpenFields(f.body) != 0 {
		return nil, errors.New("a field, such as a table of contents, would be left with only one of its ends")
	}
	return docx.Scrub(f.doc, after, sources...)
}

// result returns the changed file, once it is known to open.
func (f *file) result() ([]byte, *blocks.Document, error) {
	data, err := f.bytes()
	if err != nil || bytes.Equal(data, f.doc.Source().Data) {
		return data, f.doc, err
	}
	after, err := docx.Parse(data)
	if err != nil {
		return nil, nil, fmt.Errorf("the document cannot be changed in place: %w", err)
	}
	return data, after, nil
}

func (f *file) bytes() ([]byte, error) {
	f.dropLostNotes()
	for _, name := range slices.Sorted(maps.Keys(f.parts)) {
		if err := f.finish(f.parts[name].Root); err != nil {
			return nil, err
		}
	}
	changed := maps.Clone(f.added)
	for name, part := range f.parts {
		if !part.Root.Dirty {
			continue
		}
		var err error
		if changed[name], err = part.Bytes(); err != nil {
			return nil, fmt.Errorf("its part %s cannot be changed: %w", name, err)
		}
	}
	if len(changed) == 0 {
		return f.doc.Source().Data, nil
	}
	return f.pkg.Rewrite(changed)
}

// finish makes a changed part whole: its text boxes' second forms agree with the first, its new tracked changes
// have ids, and no range has only one end.
func (f *file) finish(root *wml.Elem) error {
	if !root.Dirty {
		return nil
	}
	if err := updateFallbacks(root); err != nil {
		return err
	}
	root.Walk(func(e *wml.Elem) bool {
		if e.Fresh && e.IsChange() {
			e.Set("w:id", f.newID())
		}
		return e.Fresh || e.Dirty
	})
	dropRepeatedEnds(root)
	for _, end := range root.LooseEnds() {
		if !f.loose[end] {
			end.Remove()
		}
	}
	return nil
}

// dropRepeatedEnds removes the old start or end of a range that has been given a new one.
func dropRepeatedEnds(root *wml.Elem) {
	var old []*wml.Elem
	fresh := map[string]bool{}
	root.Walk(func(e *wml.Elem) bool {
		if key := e.RangeKey(); key != "" && e.Fresh {
			fresh[e.Name+key] = true
		} else if key != "" {
			old = append(old, e)
		}
		return !e.Is(":Fallback")
	})
	for _, e := range old {
		if fresh[e.Name+e.RangeKey()] {
			e.Remove()
		}
	}
}

// updateFallbacks copies each changed text box over the second form that Word stores for older programs.
func updateFallbacks(e *wml.Elem) error {
	for _, c := range e.Children {
		if c.Dirty {
			if err := updateFallbacks(c); err != nil {
				return err
			}
		}
	}
	changed := func(branch *wml.Elem) bool {
		return slices.ContainsFunc(branch.Find("txbxContent"), func(box *wml.Elem) bool { return box.Dirty })
	}
	if !e.Is(":AlternateContent") || !slices.ContainsFunc(e.Children, changed) {
		return nil
	}
	read := e.Children[slices.IndexFunc(e.Children, changed)]
	boxes := read.Find("txbxContent")
	for _, branch := range e.Children {
		copies := branch.Find("txbxContent")
		if branch == read || copies == nil {
			continue
		} else if len(copies) != len(boxes) {
			return errors.New("a text box has a copy for older programs that does not match it, and would keep the old text")
		}
		for i, box := range boxes {
			if box.Dirty {
				copies[i].Replace(box.Clone())
			}
		}
	}
	return nil
}

// dropLostNotes removes the notes and comments that the text no longer refers to, and all that marks them.
func (f *file) dropLostNotes() {
	for _, unit := range []string{unitFootnote, unitEndnote, unitComment} {
		notes := slices.DeleteFunc(f.beside(unit+"s").List(), func(note *wml.Elem) bool { return !f.attached[note] })
		if len(notes) == 0 {
			continue
		}
		used := map[string]bool{}
		for _, reference := range f.everywhere(unit + "Reference") {
			used[reference.Attr("id")] = true
		}
		for _, note := range notes {
			if !used[note.Attr("id")] {
				f.dropNote(note)
			}
		}
	}
}

func (f *file) dropNote(note *wml.Elem) {
	if note.Remove(); !note.Is(unitComment) {
		return
	}
	for _, mark := range f.everywhere("commentRangeStart", "commentRangeEnd") {
		if mark.Attr("id") == note.Attr("id") {
			mark.Remove()
		}
	}
	// Word's lists of threads know a comment by its last paragraph, and then by an id of their own.
	gone := map[string]bool{}
	for _, p := range note.Find("p") {
		gone[p.Attr("paraId")] = p.Attr("paraId") != ""
	}
	for _, list := range strings.Fields("commentsExtended commentsIds commentsExtensible") {
		for _, e := range f.beside(list).List() {
			if gone[e.Attr("paraId")] || gone[e.Attr("durableId")] {
				gone[e.Attr("durableId")] = e.Attr("durableId") != ""
				e.Remove()
			} else if gone[e.Attr("paraIdParent")] {
				e.Unset("paraIdParent")
			}
		}
	}
}
