package scrub

import (
	"slices"
	"strings"

	"docket/parsers/ooxml"
)

// A Loss is the wording that one version of a file showed, and the next does not.
type Loss struct {
	// changed are the pieces that the next version has not got as they were. One may still be part of another there.
	changed []string
	shown   string
}

// LossOf takes the paragraphs, titles or other pieces of text of two versions.
func LossOf(before, after []string) *Loss {
	stays, spaced := make(map[string]bool, len(after)), make([]string, len(after))
	for i, text := range after {
		stays[text], spaced[i] = true, singleSpaced(text)
	}
	l := &Loss{shown: strings.Join(spaced, "\n")}
	for _, text := range before {
		if !stays[text] {
			l.changed = append(l.changed, singleSpaced(text))
		}
	}
	return l
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// Any reports whether anything was lost.
func (l *Loss) Any() bool {
	return slices.ContainsFunc(l.changed, func(text string) bool { return !l.Shows(text) })
}

// Shows reports whether the later version shows a text.
func (l *Loss) Shows(text string) bool { return strings.Contains(l.shown, singleSpaced(text)) }

// Has reports whether a text is, or is part of, what was lost.
func (l *Loss) Has(text string) bool {
	text = singleSpaced(text)
	return slices.ContainsFunc(l.changed, func(piece string) bool { return strings.Contains(piece, text) }) && !l.Shows(text)
}

// namedByID are the types of relationship that do nothing unless their part names them.
var namedByID = []string{"hyperlink", "slide", "image", "audio", "video", "media", "chart", "oleObject", "package"}

// DropUnusedLinks removes the relationships that a part used in an earlier version and uses no more.
func (f *File) DropUnusedLinks(earlier *ooxml.Package) {
	for _, part := range f.Parts() {
		if !f.Has(ooxml.RelsPart(part)) || !earlier.Has(part) || ooxml.StoredAlike(earlier, part, f.Package, part) {
			continue
		}
		rels, _ := f.Rels(part)
		had, _ := earlier.Rels(part)
		rels = slices.DeleteFunc(rels, func(r ooxml.Rel) bool { return !slices.Contains(namedByID, r.Type) || !slices.Contains(had, r) })
		if len(rels) == 0 {
			continue
		}
		was, _ := earlier.Read(part)
		now, err := f.Read(part)
		was, now = inUTF8(was), inUTF8(now)
		for _, rel := range rels {
			if err == nil && !mentions(now, rel.ID) && mentions(was, rel.ID) {
				f.DropLink(part, rel)
			}
		}
	}
}

// DropLink is Unlink for a link, whose address the file's statistics may list as well.
func (f *File) DropLink(source string, rel ooxml.Rel) {
	f.Unlink(source, rel)
	if rel.External {
		f.blankListed("HLinks", func(entry string) bool { return entry == rel.Target })
	}
}

// BlankTitles empties the lost entries in the statistics' list of slide titles and headings.
func (f *File) BlankTitles(l *Loss) {
	if l.Any() {
		f.blankListed("TitlesOfParts", l.Has)
	}
}

// blankListed leaves each entry in its place, since other lists count them.
func (f *File) blankListed(list string, lost func(entry string) bool) {
	rels, _ := f.Rels("")
	for _, rel := range rels {
		if rel.Type != "extended-properties" {
			continue
		}
		f.Edit(rel.Target, func(s *ooxml.Splicer, root *ooxml.Node) {
			for _, name := range []string{"lpstr", "lpwstr"} {
				for n := range root.Child(list).Find(name) {
					if lost(ooxml.Unescape(n.Text)) {
						s.ReplaceNode(n, "<"+s.Name(n)+"/>")
					}
				}
			}
		})
	}
}

// DropPreview removes the preview picture, if it is still that of an earlier version.
func (f *File) DropPreview(earlier *ooxml.Package) {
	rels, _ := f.Rels("")
	if rel, ok := rels.First("thumbnail"); ok && earlier.Has(rel.Target) {
		was, _ := earlier.ByteSum(rel.Target)
		if now, _ := f.ByteSum(rel.Target); now == was {
			f.Unlink("", rel)
		}
	}
}
