// Package scrub takes out of an Office file the copies that it keeps of text that an
// edit cleared. What is done here is the same for workbooks, documents and decks.
package scrub

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"docket/parsers/ooxml"
)

// A File is a package with new contents for some of its parts.
type File struct {
	*ooxml.Package
	// Changed is as Rewrite takes it.
	Changed map[string][]byte
	// Err is the first failure.
	Err error
}

// New starts from a package as it is.
func New(pkg *ooxml.Package) *File { return &File{Package: pkg, Changed: map[string][]byte{}} }

// Bytes returns the file with its changes, or data, which the package was opened from, if there are none.
func (f *File) Bytes(data []byte) ([]byte, error) {
	if f.Err != nil {
		return nil, f.Err
	} else if len(f.Changed) == 0 {
		return data, nil
	}
	return f.Rewrite(f.Changed)
}

// Edit splices a part, as earlier edits left it. A part that is missing, or is not XML, has nothing to change.
func (f *File) Edit(part string, change func(s *ooxml.Splicer, root *ooxml.Node)) {
	data, changed := f.Changed[part]
	if !changed {
		data, _ = f.Read(part)
	}
	data = inUTF8(data)
	root, _ := ooxml.ParseXML(data)
	if root == nil {
		return
	}
	s := ooxml.NewSplicer(data)
	change(s, root)
	if !s.Changed() {
		return
	}
	var err error
	if f.Changed[part], err = s.Bytes(); err != nil {
		f.Err = cmp.Or(f.Err, fmt.Errorf("its part %s cannot be changed: %w", part, err))
	}
}

// inUTF8 converts XML in another encoding, and drops the declaration that names it.
func inUTF8(data []byte) []byte {
	from, converted, _ := ooxml.AsUTF8(bytes.NewReader(data))
	if !converted {
		return data
	}
	data, _ = io.ReadAll(from) // What is cut short does not parse.
	if bytes.HasPrefix(data, []byte("<?xml")) {
		_, data, _ = bytes.Cut(data, []byte("?>"))
	}
	return data
}

// Unlink removes a relationship of a part, and whatever only that led to.
func (f *File) Unlink(source string, rel ooxml.Rel) {
	f.removeEntries(ooxml.RelsPart(source), "Id", rel.ID)
	if rel.External || f.reached(rel.Target) {
		return
	}
	onward, _ := f.Rels(rel.Target)
	f.Changed[rel.Target] = nil
	f.removeEntries(ooxml.ContentTypesPart, "PartName", "/"+rel.Target)
	if f.Has(ooxml.RelsPart(rel.Target)) {
		f.Changed[ooxml.RelsPart(rel.Target)] = nil
	}
	for _, next := range onward {
		f.Unlink(rel.Target, next)
	}
}

func (f *File) removeEntries(part, attr, value string) {
	f.Edit(part, func(s *ooxml.Splicer, root *ooxml.Node) {
		for _, n := range root.Children {
			if n.Attr(attr) == value || attr == "PartName" && strings.EqualFold(n.Attr(attr), value) {
				s.ReplaceNode(n, "")
			}
		}
	})
}

// reached reports whether a part has been removed already, or a relationship still leads to it.
func (f *File) reached(part string) bool {
	if content, changed := f.Changed[part]; changed && content == nil {
		return true
	}
	return slices.ContainsFunc(append([]string{""}, f.Parts()...), func(source string) bool {
		rels, err := f.Rels(source)
		list, changed := f.Changed[ooxml.RelsPart(source)]
		return err != nil || slices.ContainsFunc(rels, func(r ooxml.Rel) bool {
			return !r.External && r.Target == part && (!changed || mentions(list, r.ID))
		})
	})
}

// mentions reports whether XML has an id in quotation marks.
func mentions(xml []byte, id string) bool {
	return bytes.Contains(xml, []byte(`"`+id+`"`)) || bytes.Contains(xml, []byte(`'`+id+`'`))
}
