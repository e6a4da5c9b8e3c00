package account

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

// An outline is all of a file that stands outside its main part's reach.
type outline struct {
	properties properties
	rest       *Rest
}

// readOutline must not run before the reader is done.
func (f *File) readOutline() outline {
	o := outline{properties: properties{}}
	root := f.part("", nil)
	root.FollowType("officeDocument")
	for _, relType := range []string{"core-properties", "extended-properties"} {
		if rel, ok := root.FollowType(relType); ok {
			p := f.Open(rel.Target)
			o.rest = Join(o.rest, o.properties.claim(p.Root), Under(p.Root.Name, p.Rest(kindOfPart(p.Name))))
		}
	}
	if rel, ok := root.FollowType("custom-properties"); ok {
		p := f.Open(rel.Target)
		o.rest = Join(o.rest, takeStatistics(p.Root), Under("custom", p.Rest(kindCustom)))
	}
	o.rest = Join(o.rest, root.Rest(nil))
	o.rest = Join(o.rest, f.unused())
	return o
}

// unused accounts for the parts that nothing leads to.
func (f *File) unused() *Rest {
	f.mu.Lock()
	used, waiting := maps.Clone(f.reached), slices.Collect(maps.Keys(f.reached))
	f.mu.Unlock()
	for len(waiting) > 0 {
		part := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if f.nameOf(part) != "" {
			continue
		}
		rels, _ := f.relsOf(part) // The comparison of the part tells of it.
		for _, rel := range rels {
			if !rel.External && !used[rel.Target] {
				used[rel.Target], waiting = true, append(waiting, rel.Target)
			}
		}
	}
	var items []*item
	for _, part := range f.Package.Parts() {
		source, isRels := ooxml.RelsSource(part)
		if used[part] || f.nameOf(part) != "" || isContentTypes(part) || isRels && (source == "" || f.Package.Has(source)) {
			continue
		}
		kind := &Kind{Name: "an unused part (" + ooxml.Noun(part) + ")", Weight: kindOfPart(part).Weight}
		items = append(items, (&item{id: id{name: "unused", key: kind.Name}, kind: kind, part: part, link: &link{f, part}, loose: true}).seal())
	}
	return newRest(items, nil)
}

func isContentTypes(part string) bool { return strings.EqualFold(part, ooxml.ContentTypesPart) }

// packaging compares what the two packages say of their parts.
func packaging(before, after *ooxml.Package) (found []Finding) {
	for _, part := range after.Parts() {
		_, isRels := ooxml.RelsSource(part)
		was, is := before.ContentType(part), after.ContentType(part)
		switch {
		case part == after.Main() && before.ContentType(before.Main()) != is:
			found = append(found, Finding{Kind: &Kind{Name: "the file's type (such as template, or with macros)"}, Op: doc.OpChange, Part: ooxml.ContentTypesPart})
		case !isContentTypes(part) && before.Has(part) && !sameType(was, is):
			found = append(found, Finding{Kind: kindOfType(part), Op: doc.OpChange, Part: ooxml.ContentTypesPart})
		}
		if (isRels || isContentTypes(part)) && !ooxml.StoredAlike(before, part, after, part) {
			if strays := straysIn(after, part); strays != "" && strays != straysIn(before, part) || isRels && retyped(before, after, part) {
				found = append(found, Finding{Kind: &Kind{Name: "the file's index of its own parts"}, Op: doc.OpChange, Part: part})
			}
		}
	}
	return found
}

// kindOfType is for a part that is declared as another type, so that a program may no longer find it.
func kindOfType(part string) *Kind {
	return &Kind{Name: "the way that programs are told to read " + ooxml.Noun(part), Weight: kindOfPart(part).Weight}
}

// retyped reports whether a relationship of one of Microsoft's own types has another URI with the same last word,
// which is all that a reader goes by.
func retyped(before, after *ooxml.Package, part string) bool {
	was, _ := before.Tree(part) // A list that cannot be read is told of with its part.
	is, _ := after.Tree(part)
	uris := map[string][]string{}
	for n := range was.All("Relationship") {
		uri := n.Attr("Type")
		uris[path.Base(uri)] = append(uris[path.Base(uri)], uri)
	}
	for n := range is.All("Relationship") {
		uri := n.Attr("Type")
		if known := uris[path.Base(uri)]; known != nil && strings.Contains(uri, "microsoft.com") && !slices.Contains(known, uri) {
			return true
		}
	}
	return false
}

func sameType(a, b string) bool {
	usual := strings.NewReplacer("image/jpg", "image/jpeg", "text/xml", "application/xml")
	return a == b || usual.Replace(strings.ToLower(a)) == usual.Replace(strings.ToLower(b))
}

// straysIn names all that has no place in a list of relationships or of types. Office refuses such a file.
func straysIn(pkg *ooxml.Package, part string) string {
	root, err := pkg.Tree(part)
	if err != nil {
		return ""
	}
	allowed := map[string][]string{
		"Relationship": {"Id", "Type", "Target", "TargetMode"}, "Default": {"Extension", "ContentType"}, "Override": {"PartName", "ContentType"},
	}
	strays := strings.TrimSpace(root.Text)
	for _, a := range root.Attrs {
		strays += a.Name + a.Value
	}
	for _, n := range root.Children {
		regular := allowed[n.Name] != nil && len(n.Children) == 0 && strings.TrimSpace(n.Text) == "" &&
			!slices.ContainsFunc(n.Attrs, func(a ooxml.Attr) bool { return !slices.Contains(allowed[n.Name], a.Name) }) &&
			!slices.ContainsFunc(allowed[n.Name], func(name string) bool { return lacks(n, name) }) &&
			slices.Contains([]string{"", "internal", "external"}, strings.ToLower(n.Attr("TargetMode")))
		if !regular {
			sum := n.Fingerprint()
			strays += string(sum[:])
		}
	}
	return strays
}

// lacks reports whether an entry is without an attribute that it needs. A target may be empty: where it leads is compared with its link.
func lacks(n *ooxml.Node, name string) bool {
	if name == "Target" {
		return !slices.ContainsFunc(n.Attrs, func(a ooxml.Attr) bool { return a.Name == name })
	}
	return name != "TargetMode" && n.Attr(name) == ""
}

// onlyRepacked reports whether two files have the same parts, with the same content and relationships.
func onlyRepacked(before, after *File) bool {
	content := func(f *File) []string {
		return slices.DeleteFunc(slices.Clone(f.Package.Parts()), func(part string) bool {
			_, isRels := ooxml.RelsSource(part)
			return isRels || isContentTypes(part)
		})
	}
	parts := content(after)
	return slices.Equal(content(before), parts) && sameRels(before, after, "") && !slices.ContainsFunc(parts, func(part string) bool {
		same := ooxml.StoredAlike(before.Package, part, after.Package, part) || sameContent(link{before, part}, link{after, part})
		return !same || !sameRels(before, after, part)
	})
}

func sameRels(before, after *File, part string) bool {
	var lists [2]ooxml.Rels
	for i, f := range []*File{before, after} {
		rels, err := f.relsOf(part)
		if err != nil {
			return false
		}
		for _, rel := range rels {
			rel.ID = ""
			lists[i] = append(lists[i], rel)
		}
		slices.SortFunc(lists[i], func(x, y ooxml.Rel) int { return cmp.Or(cmp.Compare(x.Type, y.Type), cmp.Compare(x.Target, y.Target)) })
	}
	return slices.Equal(lists[0], lists[1])
}
