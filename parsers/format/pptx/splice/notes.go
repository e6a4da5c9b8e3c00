package splice

import (
	"fmt"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck/deckedit"
)

// treeStart is what every list of shapes starts with.
const treeStart = `<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>`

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
	return `<p:cSld><p:spTree>` + treeStart +
		placeholder(2, "Slide image", `type="sldImg"`, "", imageAt, "") + placeholder(3, "Notes", notesRole, "", notesAt, paragraphs) + `</p:spTree></p:cSld>`
}

// addNotes writes the first notes of a slide. It returns why it cannot, or "".
func (d *draft) addNotes(r deckedit.Rewrite) string {
	slide, paragraphs := r.Place.Slide.Part, plainParagraphs("a:", "", r.New)
	if name := r.Place.Shape.TextPart; name != "" {
		return d.part(name).addNotesBox(paragraphs)
	}
	for _, name := range []string{ooxml.ContentTypesPart, d.pkg.Main(), ooxml.RelsPart(d.pkg.Main()), ooxml.RelsPart(slide)} {
		if d.has(name) && !d.part(name).spliceable() {
			return notUTF8
		}
	}
	if d.target(slide, "notesSlide") != "" {
		return "the slide has a notes page that is missing from the file"
	}
	master := d.needNotesMaster()
	if master == "" {
		return "the deck has no theme to make a notes page from"
	}
	page := d.add("notesSlides/notesSlide", "presentationml.notesSlide",
		[]byte(header+`<p:notes`+d.spaces.declared()+`>`+notesPage("", "", paragraphs)+`</p:notes>`))
	d.relate(page, "notesMaster", master)
	d.relate(page, "slide", slide)
	d.relate(slide, "notesSlide", page)
	return ""
}

// addNotesBox puts the notes on a page that has no box for them.
func (p *part) addNotesBox(paragraphs string) string {
	tree := p.root.Child("cSld", "spTree")
	if !p.spliceable() {
		return notUTF8
	} else if tree == nil {
		return "its notes page is damaged"
	}
	p.AddChild(tree, placeholder(p.freeID(), "Notes", notesRole, spacesOf(p).declared(), "", paragraphs), "extLst")
	return ""
}

// needNotesMaster names the master of notes pages, and adds one as PowerPoint does if
// there is none. It returns "" if there is no theme to give it.
func (d *draft) needNotesMaster() string {
	if master := d.target(d.pkg.Main(), "notesMaster"); master != "" {
		return master
	}
	theme := d.target(d.target(d.pkg.Main(), "slideMaster"), "theme")
	if !d.has(theme) {
		return ""
	}
	at := func(y, height int) string {
		return fmt.Sprintf(`<a:xfrm><a:off x="685800" y="%d"/><a:ext cx="5486400" cy="%d"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`, y, height)
	}
	colours := `bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2"`
	for name := range strings.FieldsSeq("accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink") {
		colours += " " + name + `="` + name + `"`
	}
	master := d.add("notesMasters/notesMaster", "presentationml.notesMaster", []byte(header+`<p:notesMaster`+d.spaces.declared()+`>`+
		notesPage(at(762000, 3086100), at(4191000, 4191000), "<a:p/>")+`<p:clrMap `+colours+`/><p:notesStyle><a:lvl1pPr><a:defRPr sz="1200"/></a:lvl1pPr></p:notesStyle></p:notesMaster>`))
	d.relate(master, "theme", d.copier(d.file).part(theme))
	d.listNotesMaster(master)
	return master
}

func (d *draft) listNotesMaster(master string) {
	main := d.fresh(d.pkg.Main())
	entry := fmt.Sprintf(`<%snotesMasterId xmlns:r="%s" r:id="%s"/>`, main.Prefix(main.root), d.spaces.relationships, d.relate(d.pkg.Main(), "notesMaster", master))
	if list := main.root.Child("notesMasterIdLst"); list != nil {
		main.AddChild(list, entry)
	} else {
		name := main.Prefix(main.root) + "notesMasterIdLst"
		main.addAfter(main.root, "<"+name+">"+entry+"</"+name+">", "sldMasterIdLst")
	}
}
