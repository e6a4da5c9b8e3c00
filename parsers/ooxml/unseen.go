package ooxml

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// A Side is one version of a file, and the parts of it that its format compared
// in full or accounts for itself. A part's relationships are a part of their own:
// see RelsPart.
type Side struct {
	Package  *Package
	Compared map[string]bool
}

func (s Side) find(part string) (has, compared bool) {
	if s.Package == nil || !s.Package.Has(part) {
		return false, false
	}
	return true, s.Compared[s.Package.files[key(part)].Name]
}

// Unseen lists, by name, every other part that was added, was removed or differs
// in content. Either Package may be nil, for a file that is added or removed;
// then only parts that hold content are listed, not styles and the like.
func Unseen(before, after Side) []doc.Unseen {
	var unseen []doc.Unseen
	whole := before.Package == nil || after.Package == nil
	add := func(part string, op doc.Op) {
		if d := describe(part); !whole || !d.upkeep {
			unseen = append(unseen, doc.Unseen{Part: part, Why: Why(part, op)})
		}
	}
	for _, part := range after.parts() {
		_, seenAfter := after.find(part)
		had, seenBefore := before.find(part)
		switch {
		case key(part) == key(ContentTypesPart):
			// What it says of a part is compared with that part.
		case !had:
			if !seenAfter {
				add(part, doc.OpAdd)
			}
		case seenBefore && seenAfter:
			if before.Package.main == part && before.Package.ContentType(part) != after.Package.ContentType(part) {
				unseen = append(unseen, doc.Unseen{Part: ContentTypesPart, Why: "the file's type (such as template, or with macros) changed"})
			} else if before.Package.ContentType(part) != after.Package.ContentType(part) && after.Package.isXML(part) {
				unseen = append(unseen, doc.Unseen{Part: ContentTypesPart, Why: "the declared type of " + part + " changed, so programs may read it differently"})
			}
		case !samePart(before.Package, after.Package, part):
			add(part, doc.OpChange)
		}
	}
	for _, part := range before.parts() {
		_, seen := before.find(part)
		if has, _ := after.find(part); !has && !seen && key(part) != key(ContentTypesPart) {
			add(part, doc.OpRemove)
		}
	}
	slices.SortStableFunc(unseen, func(a, b doc.Unseen) int { return cmp.Compare(a.Part, b.Part) })
	return unseen
}

func (s Side) parts() []string {
	if s.Package == nil {
		return nil
	}
	return s.Package.names
}

// samePart is false for a part that cannot be read, unless it is stored alike.
func samePart(a, b *Package, part string) bool {
	source, isRels := relsSource(part)
	if !isRels && a.ContentType(part) != b.ContentType(part) {
		return false
	}
	if StoredAlike(a, part, b, part) {
		return true
	}
	if isRels {
		relsA, errA := a.Rels(source)
		relsB, errB := b.Rels(source)
		byID := func(x, y Rel) int { return cmp.Compare(x.ID, y.ID) }
		slices.SortStableFunc(relsA, byID)
		slices.SortStableFunc(relsB, byID)
		// Nothing refers to the package's own relationships by id.
		if source == "" {
			relsA, relsB = withoutIDs(relsA), withoutIDs(relsB)
		}
		return errA == nil && errB == nil && slices.Equal(relsA, relsB)
	}
	sumA, errA := a.ByteSum(part)
	sumB, errB := b.ByteSum(part)
	if sumA != sumB && a.isXML(part) {
		sumA, errA = a.Fingerprint(part, nil)
		sumB, errB = b.Fingerprint(part, nil)
	}
	return errA == nil && errB == nil && sumA == sumB
}

func withoutIDs(rels Rels) Rels {
	for i := range rels {
		rels[i].ID = ""
	}
	slices.SortFunc(rels, func(x, y Rel) int { return cmp.Or(cmp.Compare(x.Type, y.Type), cmp.Compare(x.Target, y.Target)) })
	return rels
}

// StoredAlike reports whether two parts have the same packed bytes, which proves
// them equal without unpacking either. Parts that are not may still be equal.
func StoredAlike(a *Package, partA string, b *Package, partB string) bool {
	fa, fb := a.files[key(partA)], b.files[key(partB)]
	if fa == nil || fb == nil || fa.Method != fb.Method || fa.CRC32 != fb.CRC32 || fa.UncompressedSize64 != fb.UncompressedSize64 {
		return false
	}
	packedA, okA := a.packed(partA)
	packedB, okB := b.packed(partB)
	return okA && okB && bytes.Equal(packedA, packedB)
}

func (p *Package) packed(part string) ([]byte, bool) {
	f := p.files[key(part)]
	start, err := f.DataOffset()
	if err != nil || start < 0 || start > int64(len(p.data)) || f.CompressedSize64 > uint64(int64(len(p.data))-start) {
		return nil, false
	}
	return p.data[start:][:f.CompressedSize64], true
}

// relsSource is the inverse of RelsPart.
func relsSource(part string) (string, bool) {
	dir, file := path.Split(part)
	if !strings.HasSuffix(strings.ToLower("/"+dir), "/_rels/") || !strings.HasSuffix(strings.ToLower(file), ".rels") {
		return "", false
	}
	return dir[:len(dir)-len("_rels/")] + file[:len(file)-len(".rels")], true
}
