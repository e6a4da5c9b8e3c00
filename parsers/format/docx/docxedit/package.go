package docxedit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"docket/parsers/format/docx/wml"
	"docket/parsers/ooxml"
)

const (
	declaration = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	relsSpace   = "http://schemas.openxmlformats.org/package/2006/relationships"
	wordType    = "application/vnd.openxmlformats-officedocument.wordprocessingml."
)

func (f *file) strict() bool { return strings.HasPrefix(f.main.Space, "http://purl.oclc.org/") }

// space is a namespace such as "drawingml/main", as this file spells those.
func (f *file) space(name string) string {
	if f.strict() {
		return "http://purl.oclc.org/ooxml/" + name
	}
	return "http://schemas.openxmlformats.org/" + strings.Replace(name, "/", "/2006/", 1)
}

func (f *file) relType(name string) string { return f.space("officeDocument/relationships/" + name) }

// rels returns the relationships of a part, as they now are.
func (f *file) rels(part string) []*wml.Elem {
	if list := f.part(ooxml.RelsPart(part)); list != nil {
		return list.Root.Children
	}
	return nil
}

func isExternal(rel *wml.Elem) bool { return strings.EqualFold(rel.Attr("TargetMode"), "External") }

// target names the part that a relationship of another leads to.
func target(part string, rel *wml.Elem) string {
	name := strings.ReplaceAll(rel.Attr("Target"), `\`, "/")
	if !strings.HasPrefix(name, "/") {
		name = "/" + path.Dir(part) + "/" + name
	}
	return path.Clean(name)[1:]
}

// related names a part's first relation of a type, or returns "".
func (f *file) related(part, relType string) string {
	for _, rel := range f.rels(part) {
		if strings.HasSuffix(rel.Attr("Type"), "/"+relType) && !isExternal(rel) {
			return f.spelled(target(part, rel))
		}
	}
	return ""
}

// spelled is a part's name as the package has it.
func (f *file) spelled(name string) string {
	if f.parts[name] == nil {
		if i := slices.IndexFunc(f.pkg.Parts(), func(part string) bool { return strings.EqualFold(part, name) }); i >= 0 {
			return f.pkg.Parts()[i]
		}
	}
	return name
}

func (f *file) newPart(name, xml string) *wml.Part {
	f.parts[name], _ = wml.Parse([]byte(declaration + xml)) // It is this package's own.
	f.parts[name].Root.Dirty = true
	return f.parts[name]
}

// relate gives a part a relationship to another, or to an address, and returns its id.
func (f *file) relate(part, relType, to string, external bool) string {
	list := f.part(ooxml.RelsPart(part))
	if list == nil {
		list = f.newPart(ooxml.RelsPart(part), `<Relationships xmlns="`+relsSpace+`"/>`)
		f.declareExtension("rels", "application/vnd.openxmlformats-package.relationships+xml")
	}
	taken := map[string]bool{}
	for _, rel := range list.Root.Children {
		taken[rel.Attr("Id")] = true
	}
	n := len(taken) + 1
	for taken[fmt.Sprint("rId", n)] {
		n++
	}
	if near, ok := strings.CutPrefix(to, path.Dir(part)+"/"); !external && ok {
		to = near
	} else if !external {
		to = "/" + to
	}
	rel := entry(list.Root, `<Relationship Id="%s" Type="%s" Target="%s"/>`, fmt.Sprint("rId", n), relType, to)
	if external {
		rel.Set("TargetMode", "External")
	}
	return rel.Attr("Id")
}

// entry adds an element to a list of relationships or of types, in the list's namespace.
func entry(list *wml.Elem, markup string, args ...string) *wml.Elem {
	e := wml.New(markup, args...)
	if spaces := list.Declarations(); spaces[""] == "" {
		for _, space := range spaces {
			if strings.Contains(space, "/package/") {
				e.Set("xmlns", space)
			}
		}
	}
	list.Append(e)
	return e
}

func (f *file) types() *wml.Elem {
	if types := f.part(ooxml.ContentTypesPart); types != nil {
		return types.Root
	}
	return f.newPart(ooxml.ContentTypesPart, `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`).Root
}

// declareExtension gives an extension a type if it has none, and reports whether it then has that one.
func (f *file) declareExtension(extension, contentType string) bool {
	for _, e := range f.types().Find(":Default") {
		if strings.EqualFold(e.Attr("Extension"), extension) {
			return e.Attr("ContentType") == contentType
		}
	}
	f.types().Insert(0, entry(f.types(), `<Default Extension="%s" ContentType="%s"/>`, extension, contentType))
	return true
}

// reserve returns a name like the one given that no part has, and declares its type.
func (f *file) reserve(like, contentType string) string {
	extension := path.Ext(like)
	stem, name := strings.TrimRight(strings.TrimSuffix(like, extension), "0123456789"), like
	for n := 1; f.pkg.Has(name) || f.parts[name] != nil || f.added[name] != nil; n++ {
		name = fmt.Sprint(stem, n, extension)
	}
	if extension == "" || extension == ".xml" || !f.declareExtension(extension[1:], contentType) {
		entry(f.types(), `<Override PartName="/%s" ContentType="%s"/>`, name, contentType)
	}
	return name
}

// ensure is beside, and adds the part if the file has none. Its root is named as the type is.
func (f *file) ensure(relType string) (*wml.Elem, error) {
	if root := f.beside(relType); root != nil {
		return root, nil
	} else if name := f.related(f.pkg.Main(), relType); name != "" {
		return nil, fmt.Errorf("the document's part %s cannot be changed; save it from Word first", name)
	}
	name := f.reserve(path.Join(path.Dir(f.pkg.Main()), relType+".xml"), wordType+relType+"+xml")
	f.relate(f.pkg.Main(), f.relType(relType), name, false)
	return f.newPart(name, `<w:`+relType+` xmlns:w="`+f.main.Space+`"/>`).Root, nil
}
