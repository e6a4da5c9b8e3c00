package splice

import (
	"bytes"
	"fmt"
	"html"
	"path"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck/deckedit"
)

const (
	header      = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	typePrefix  = "application/vnd.openxmlformats-officedocument."
	noRelations = header + `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>`
)

// spaces are the namespaces of a transitional file, or of a Strict one.
type spaces struct{ drawing, presentation, relationships string }

func spacesOf(p *part) spaces {
	const strict, usual = "http://purl.oclc.org/ooxml/", "http://schemas.openxmlformats.org/"
	if bytes.Contains(p.Source(), []byte(strict+"presentationml/main")) {
		return spaces{strict + "drawingml/main", strict + "presentationml/main", strict + "officeDocument/relationships"}
	}
	return spaces{usual + "drawingml/2006/main", usual + "presentationml/2006/main", usual + "officeDocument/2006/relationships"}
}

func (s spaces) declared() string {
	return ` xmlns:a="` + s.drawing + `" xmlns:p="` + s.presentation + `"`
}

func placeholder(id int, name, role, attributes, properties, paragraphs string) string {
	if paragraphs != "" {
		paragraphs = `<p:txBody><a:bodyPr/>` + paragraphs + `</p:txBody>`
	}
	return fmt.Sprintf(`<p:sp%s><p:nvSpPr><p:cNvPr id="%d" name="%s"/><p:cNvSpPr/><p:nvPr><p:ph %s/></p:nvPr></p:nvSpPr><p:spPr>%s</p:spPr>%s</p:sp>`,
		attributes, id, name, role, properties, paragraphs)
}

const notesRole = `type="body" idx="1"`

// notesPage is the content of a notes page or of their master.
func notesPage(imageAt, notesAt, paragraphs string) string {
	return `<p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>` +
		placeholder(2, "Slide image", `type="sldImg"`, "", imageAt, "") + placeholder(3, "Notes", notesRole, "", notesAt, paragraphs) + `</p:spTree></p:cSld>`
}

// addNotes writes the first notes of a slide. It returns why it cannot, or "".
func (f *file) addNotes(r deckedit.Rewrite) string {
	slide, paragraphs := r.Place.Slide.Part, plainParagraphs("a:", "", r.New)
	if name := r.Place.Shape.TextPart; name != "" {
		return f.part(name).addNotesBox(paragraphs)
	}
	for _, name := range []string{ooxml.ContentTypesPart, f.pkg.Main(), ooxml.RelsPart(f.pkg.Main()), ooxml.RelsPart(slide)} {
		if f.has(name) && !f.part(name).spliceable() {
			return notUTF8
		}
	}
	if rels, _ := f.pkg.Rels(slide); slices.ContainsFunc(rels, func(r ooxml.Rel) bool { return r.Type == "notesSlide" }) {
		return "the slide has a notes page that is missing from the file"
	}
	master := f.needNotesMaster()
	if master == "" {
		return "the deck has no theme to make a notes page from"
	}
	page := f.add("notesSlides/notesSlide", "presentationml.notesSlide",
		[]byte(header+`<p:notes`+spacesOf(f.part(f.pkg.Main())).declared()+`>`+notesPage("", "", paragraphs)+`</p:notes>`))
	f.relate(page, "notesMaster", master)
	f.relate(page, "slide", slide)
	f.relate(slide, "notesSlide", page)
	return ""
}

// addNotesBox puts the notes on a page that has no box for them.
func (p *part) addNotesBox(paragraphs string) string {
	tree, id := p.root.Child("cSld", "spTree"), 1
	if !p.spliceable() {
		return notUTF8
	} else if tree == nil {
		return "its notes page is damaged"
	}
	for about := range tree.Find("cNvPr") {
		taken, _ := strconv.Atoi(about.Attr("id"))
		id = max(id, taken)
	}
	p.AddChild(tree, placeholder(id+1, "Notes", notesRole, spacesOf(p).declared(), "", paragraphs), "extLst")
	return ""
}

// needNotesMaster names the master of notes pages, and adds one as PowerPoint does if
// there is none. It returns "" if there is no theme to give it.
func (f *file) needNotesMaster() string {
	rels, _ := f.pkg.Rels(f.pkg.Main()) // The deck has been read, so they can be.
	if rel, ok := rels.First("notesMaster"); ok {
		return rel.Target
	}
	if f.notesMaster != "" {
		return f.notesMaster
	}
	slideMaster, _ := rels.First("slideMaster")
	rels, _ = f.pkg.Rels(slideMaster.Target)
	rel, _ := rels.First("theme")
	theme, err := f.pkg.Read(rel.Target)
	if err != nil {
		return ""
	}
	main := f.part(f.pkg.Main())
	s := spacesOf(main)
	at := func(y, height int) string {
		return fmt.Sprintf(`<a:xfrm><a:off x="685800" y="%d"/><a:ext cx="5486400" cy="%d"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`, y, height)
	}
	colours := `bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2"`
	for name := range strings.FieldsSeq("accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink") {
		colours += " " + name + `="` + name + `"`
	}
	f.notesMaster = f.add("notesMasters/notesMaster", "presentationml.notesMaster", []byte(header+`<p:notesMaster`+s.declared()+`>`+
		notesPage(at(762000, 3086100), at(4191000, 4191000), "<a:p/>")+`<p:clrMap `+colours+`/><p:notesStyle><a:lvl1pPr><a:defRPr sz="1200"/></a:lvl1pPr></p:notesStyle></p:notesMaster>`))
	copied := f.add("theme/theme", "theme", theme)
	f.relate(f.notesMaster, "theme", copied)
	f.copyRelations(rel.Target, copied)
	entry := fmt.Sprintf(`<%snotesMasterId xmlns:r="%s" r:id="%s"/>`, main.Prefix(main.root), s.relationships, f.relate(f.pkg.Main(), "notesMaster", f.notesMaster))
	if list := main.root.Child("notesMasterIdLst"); list != nil {
		main.AddChild(list, entry)
	} else {
		name := main.Prefix(main.root) + "notesMasterIdLst"
		main.AddChild(main.root, "<"+name+">"+entry+"</"+name+">", "handoutMasterIdLst", "sldIdLst")
	}
	return f.notesMaster
}

// copyRelations lets a copy of a theme, in the same folder, keep its pictures.
func (f *file) copyRelations(from, to string) {
	if data, err := f.pkg.Read(ooxml.RelsPart(from)); err == nil {
		f.open(ooxml.RelsPart(to), data).added = true
	}
}

// add stores a part under the first number that is free, and returns its name.
func (f *file) add(stem, kind string, content []byte) string {
	name := ""
	for n := 1; name == "" || f.has(name); n++ {
		name = path.Join(path.Dir(f.pkg.Main()), stem+strconv.Itoa(n)+".xml")
	}
	f.open(name, content).added = true
	// A file may still give a type to a part that it no longer has.
	if contentType := typePrefix + kind + "+xml"; f.pkg.ContentType(name) != contentType {
		types := f.part(ooxml.ContentTypesPart)
		if types.spliceable() {
			types.AddChild(types.root, fmt.Sprintf(`<%sOverride PartName="/%s" ContentType="%s"/>`, types.Prefix(types.root), html.EscapeString(name), contentType))
		}
	}
	return name
}

// relate adds a relationship, and returns its id.
func (f *file) relate(from, kind, to string) string {
	name := ooxml.RelsPart(from)
	if !f.has(name) {
		f.open(name, []byte(noRelations)).added = true
	}
	p, id := f.part(name), ""
	taken := func(n *ooxml.Node) bool { return n.Attr("Id") == id }
	for n := len(p.root.Children) + 1; id == "" || slices.ContainsFunc(p.root.Children, taken); n++ {
		id = "rId" + strconv.Itoa(n)
	}
	p.root.Children = append(p.root.Children, &ooxml.Node{Attrs: []ooxml.Attr{{Name: "Id", Value: id}}})
	p.AddChild(p.root, fmt.Sprintf(`<%sRelationship Id="%s" Type="%s/%s" Target="%s"/>`,
		p.Prefix(p.root), id, spacesOf(f.part(f.pkg.Main())).relationships, kind, html.EscapeString(relative(from, to))))
	return id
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
