package splice

import (
	"cmp"
	"fmt"
	"html"
	"path"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
)

const (
	relsType    = "application/vnd.openxmlformats-package.relationships+xml"
	relsStart   = header + `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	relsEnd     = `</Relationships>`
	relsOfThis  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
	relsOfNewer = "http://schemas.microsoft.com/office/2018/10/relationships/"
)

// A relList is the relationships of one part.
type relList struct {
	all     []*rel
	changed bool
	// taken has every id that the part has had, and last is the number of the newest.
	taken map[string]bool
	last  int
}

type rel struct {
	ooxml.Rel
	// uri is the type in full, for one that was added.
	uri string
}

func (f *file) relsOf(source string) *relList {
	list := f.rels[source]
	if list == nil {
		stored, err := f.pkg.Rels(source)
		f.fail(err)
		list = &relList{taken: map[string]bool{}}
		for _, r := range stored {
			list.all, list.taken[r.ID] = append(list.all, &rel{Rel: r}), true
		}
		f.rels[source] = list
	}
	return list
}

func (l *relList) find(test func(*rel) bool) *rel {
	if i := slices.IndexFunc(l.all, test); i >= 0 {
		return l.all[i]
	}
	return nil
}

func (l *relList) byID(id string) *rel { return l.find(func(r *rel) bool { return r.ID == id }) }

// target is the part that the first relationship of a type leads to, or "".
func (f *file) target(source, kind string) string {
	if r := f.relsOf(source).find(func(r *rel) bool { return r.Type == kind && !r.External }); r != nil {
		return r.Target
	}
	return ""
}

// uriOf is a relationship's type in full.
func (f *file) uriOf(source string, r *rel) string {
	if r.uri == "" {
		for n := range f.part(ooxml.RelsPart(source)).root.All("Relationship") {
			if n.Attr("Id") == r.ID {
				return n.Attr("Type")
			}
		}
	}
	return r.uri
}

// add keeps a relationship's id if that is free.
func (l *relList) add(r rel) *rel {
	for r.ID == "" || l.taken[r.ID] {
		l.last++
		r.ID = "rId" + strconv.Itoa(l.last)
	}
	l.all, l.taken[r.ID], l.changed = append(l.all, &r), true, true
	return &r
}

// relate adds a relationship of one of the standard's types, and returns its id.
func (d *draft) relate(from, kind, to string) string {
	return d.relsOf(from).add(rel{ooxml.Rel{Type: kind, Target: to}, d.spaces.relationships + "/" + kind}).ID
}

// unrelate removes the relationships of a part that pass a test.
func (f *file) unrelate(source string, test func(*rel) bool) {
	list := f.relsOf(source)
	list.all = slices.DeleteFunc(list.all, func(r *rel) bool {
		goes := test(r)
		if list.changed = list.changed || goes; goes && !r.External && r.Target != "" {
			f.unlinked = append(f.unlinked, r.Target)
		}
		return goes
	})
}

func (r *rel) xml(prefix, source, uri string) string {
	target, mode := relative(source, r.Target), ""
	if r.External {
		target, mode = r.Target, ` TargetMode="External"`
	}
	return fmt.Sprintf(`<%sRelationship Id="%s" Type="%s" Target="%s"%s/>`, prefix, html.EscapeString(r.ID), html.EscapeString(uri), html.EscapeString(target), mode)
}

func (f *file) writeRels(source string, list *relList) {
	name := ooxml.RelsPart(source)
	if !f.has(name) {
		f.stored[name], f.types[name] = []byte(relsStart+relsEnd), relsType
	}
	p, kept := f.fresh(name), map[string]bool{}
	for _, r := range list.all {
		if kept[r.ID] = true; r.uri != "" && p.spliceable() {
			p.AddChild(p.root, r.xml(p.Prefix(p.root), source, r.uri))
		}
	}
	for n := range p.root.All("Relationship") {
		if !kept[n.Attr("Id")] {
			p.remove(n)
		}
	}
}

// relsXML lists some of a part's relationships for Docket's own reader.
func relsXML(source string, rels []*rel) []byte {
	var b strings.Builder
	for _, r := range rels {
		uri := relsOfThis + r.Type
		if strings.Contains(r.Type, ":") {
			uri = r.Type
		}
		b.WriteString(r.xml("", source, cmp.Or(r.uri, uri)))
	}
	return []byte(relsStart + b.String() + relsEnd)
}

// relative is the way from one part to another.
func relative(from, to string) string {
	up := ""
	for dir := path.Dir(from); dir != "."; dir, up = path.Dir(dir), up+"../" {
		if rest, ok := strings.CutPrefix(to, dir+"/"); ok {
			return up + rest
		}
	}
	return up + to
}
