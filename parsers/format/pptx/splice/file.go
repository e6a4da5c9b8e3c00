package splice

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

// A file is a package with the changes made to it so far.
type file struct {
	pkg *ooxml.Package
	// parts are open, with edits that are still to be made. stored has the content of those that were changed or added.
	parts  map[string]*part
	stored map[string][]byte
	// types has the content type of each added part, and numbers the last number given to a name.
	types   map[string]string
	numbers map[string]int
	rels    map[string]*relList
	// unlinked are the parts that a removed relationship led to.
	unlinked []string
	// err is the first failure to read or change a part.
	err error
}

func openFile(data []byte) (*file, error) {
	pkg, err := ooxml.Open(data, ooxml.Deck)
	return &file{pkg: pkg, parts: map[string]*part{}, stored: map[string][]byte{}, types: map[string]string{}, numbers: map[string]int{}, rels: map[string]*relList{}}, err
}

func (f *file) fail(err error) { f.err = cmp.Or(f.err, err) }

func (f *file) has(name string) bool { return f.stored[name] != nil || f.pkg.Has(name) }

// part opens a part, or returns it as it was opened: its nodes know nothing of the edits since.
func (f *file) part(name string) *part {
	if f.parts[name] == nil {
		var err error
		f.parts[name], err = parsePart(f.read(name))
		f.fail(err)
	}
	return f.parts[name]
}

// fresh opens a part with all its edits made, for more of them.
func (f *file) fresh(name string) *part {
	f.settle(name)
	p := f.part(name)
	if !p.spliceable() {
		f.fail(fmt.Errorf("%s cannot be changed: %s", name, notUTF8))
	}
	return p
}

func (f *file) settle(name string) {
	if p := f.parts[name]; p != nil && p.Changed() {
		data, err := p.Bytes()
		if err != nil {
			f.fail(fmt.Errorf("%w: two shapes keep their text at one place in %s", doc.ErrDamaged, name))
			data = p.Source()
		}
		f.store(name, data)
	}
}

func (f *file) store(name string, data []byte) {
	f.stored[name] = data
	delete(f.parts, name)
}

// read returns a part with all its edits made.
func (f *file) read(name string) []byte {
	f.settle(name)
	if data, ok := f.stored[name]; ok {
		return data
	} else if p := f.parts[name]; p != nil {
		return p.Source()
	}
	data, err := f.pkg.Read(name)
	f.fail(err)
	return data
}

func (f *file) contentType(name string) string { return cmp.Or(f.types[name], f.pkg.ContentType(name)) }

// add stores a new XML part in a folder beside the presentation, and returns its name.
func (f *file) add(stem, kind string, content []byte) string {
	return f.addLike(path.Join(path.Dir(f.pkg.Main()), stem+".xml"), typePrefix+kind+"+xml", content)
}

// addLike stores a part under another's name, with the first number that is free.
func (f *file) addLike(model, contentType string, content []byte) string {
	extension := path.Ext(model)
	stem, name := strings.TrimRight(strings.TrimSuffix(model, extension), "0123456789"), ""
	for name == "" || f.has(name) || f.pkg.Has(ooxml.RelsPart(name)) {
		f.numbers[stem]++
		name = stem + strconv.Itoa(f.numbers[stem]) + extension
	}
	f.stored[name], f.types[name] = append([]byte{}, content...), contentType
	return name
}

// reach adds a part, and all that it leads to, to a set.
func (f *file) reach(name string, set map[string]bool) {
	if set[name] {
		return
	}
	set[name] = true
	for _, r := range f.relsOf(name).all {
		if !r.External {
			f.reach(r.Target, set)
		}
	}
}

// orphans are the parts that only a removed relationship led to.
func (f *file) orphans() map[string]bool {
	loose, kept := map[string]bool{}, map[string]bool{}
	for _, name := range f.unlinked {
		f.reach(name, loose)
	}
	if len(loose) > 0 {
		f.reach("", kept)
	}
	maps.DeleteFunc(loose, func(name string, _ bool) bool { return kept[name] })
	return loose
}

// contents returns the parts that differ, as ooxml.Package.Rewrite takes them.
func (f *file) contents() (map[string][]byte, error) {
	gone := f.orphans()
	for source, list := range f.rels {
		if list.changed && !gone[source] {
			f.writeRels(source, list)
		}
	}
	f.writeTypes(gone)
	for name := range f.parts {
		f.settle(name)
	}
	for name := range gone {
		f.stored[name], f.stored[ooxml.RelsPart(name)] = nil, nil
	}
	return f.stored, f.err
}

func (f *file) writeTypes(gone map[string]bool) {
	if len(gone)+len(f.types) == 0 {
		return
	}
	// A file may still give a type to a part that it no longer has.
	stale := map[string]bool{}
	for name := range gone {
		stale[strings.ToLower("/"+name)], stale[strings.ToLower("/"+ooxml.RelsPart(name))] = true, true
	}
	p := f.fresh(ooxml.ContentTypesPart)
	for _, name := range slices.Sorted(maps.Keys(f.types)) {
		if kind := f.types[name]; !gone[name] && kind != "" && f.pkg.ContentType(name) != kind && p.spliceable() {
			stale[strings.ToLower("/"+name)] = true
			p.AddChild(p.root, fmt.Sprintf(`<%sOverride PartName="/%s" ContentType="%s"/>`, p.Prefix(p.root), html.EscapeString(name), html.EscapeString(kind)))
		}
	}
	for n := range p.root.All("Override") {
		if stale[strings.ToLower(n.Attr("PartName"))] {
			p.remove(n)
		}
	}
}
