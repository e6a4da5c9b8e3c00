// Package pptxwrite writes small 16:9 decks that open in PowerPoint and
// LibreOffice. The same Deck always gives the same bytes.
//
//	data := pptxwrite.Deck{Footer: "Acme · Q3", Slides: []pptxwrite.Slide{
//		{ID: 256, Title: "Q3 board update", Subtitle: "October"},
//		{ID: 257, Title: "Outlook", Bullets: []string{"Revenue up 8%", "\tled by renewals"},
//			Figures: []pptxwrite.Figure{{Value: "412k", Label: "Revenue"}}, Notes: "Pause here."},
//		{ID: 258, Title: "Costs", Table: [][]string{{"Item", "Cost"}, {"Hosting", "18,400"}}},
//	}}.Bytes()
//
// Shapes have fixed ids, so the bullets above are at slide:2/shape:3.
package pptxwrite

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strings"
	"time"
)

// The ids of a slide's shapes. Figures count up from FirstFigureID.
const (
	TitleID = iota + 2
	// BodyID is the bullets, or the subtitle.
	BodyID
	TableID
	FooterID
	NumberID
	GroupID
	FirstFigureID
)

// ChartID is the id of a slide's chart.
const ChartID = 100

const firstSlideID = 256

// A Deck is what to write.
type Deck struct {
	// Footer stands at the foot of every slide but title slides.
	Footer string
	Slides []Slide
}

// A Slide shows its figures, its table and its bullets from top to bottom. Any
// may be left out.
type Slide struct {
	// ID identifies the slide across versions of a deck, and is 256 or more. If it
	// is 0, the slide takes the first id that is free.
	ID    int
	Title string
	// Subtitle makes this a title slide, which shows nothing but the two titles.
	Subtitle string
	Figures  []Figure
	// Table's first row is its header.
	Table [][]string
	// Chart stands to the right of the rest, or alone if there is nothing else.
	Chart *Chart
	// Bullets are indented one level for each tab that they start with.
	Bullets []string
	// Notes has a paragraph on each line.
	Notes  string
	Hidden bool
}

// A Figure is a call-out: a large value above its label.
type Figure struct{ Value, Label string }

const (
	relBase      = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	typeBase     = "application/vnd.openxmlformats-officedocument."
	drawingSpace = `xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"`
	spaces       = drawingSpace + ` xmlns:r="` + relBase + `" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"`

	presentationPart  = "ppt/presentation.xml"
	masterPart        = "ppt/slideMasters/slideMaster1.xml"
	notesMasterPart   = "ppt/notesMasters/notesMaster1.xml"
	titleLayoutPart   = "ppt/slideLayouts/slideLayout1.xml"
	contentLayoutPart = "ppt/slideLayouts/slideLayout2.xml"
	themePart         = "ppt/theme/theme1.xml"
	notesThemePart    = "ppt/theme/theme2.xml"
	propertiesPart    = "ppt/presProps.xml"
)

// A rel is a relationship. A part's nth has the id rIdn.
type rel struct{ kind, target string }

type part struct {
	name, kind, content string
	rels                []rel
}

func (p part) contentType() string {
	if strings.HasSuffix(p.name, ".xml") {
		return p.kind + "+xml"
	}
	return p.kind
}

// Bytes returns the deck as a .pptx file.
func (d Deck) Bytes() []byte {
	presentation := part{name: presentationPart, kind: "presentationml.presentation.main", rels: []rel{
		{"slideMaster", masterPart}, {"notesMaster", notesMasterPart}, {"theme", themePart}, {"presProps", propertiesPart},
	}}
	parts := template()
	var list strings.Builder
	for i, id := range d.ids() {
		s := d.Slides[i]
		slide := part{name: fmt.Sprintf("ppt/slides/slide%d.xml", i+1), kind: "presentationml.slide",
			content: s.xml(i+1, d.Footer), rels: []rel{{"slideLayout", contentLayoutPart}}}
		if s.Subtitle != "" {
			slide.rels[0].target = titleLayoutPart
		}
		if s.Chart != nil && s.Subtitle == "" {
			chart := s.Chart.parts(i + 1)
			slide.rels, parts = append(slide.rels, rel{"chart", chart[0].name}), append(parts, chart...)
		}
		if s.Notes != "" {
			notes := part{fmt.Sprintf("ppt/notesSlides/notesSlide%d.xml", i+1), "presentationml.notesSlide",
				notesXML(s.Notes), []rel{{"notesMaster", notesMasterPart}, {"slide", slide.name}}}
			slide.rels = append(slide.rels, rel{"notesSlide", notes.name})
			parts = append(parts, notes)
		}
		parts = append(parts, slide)
		presentation.rels = append(presentation.rels, rel{"slide", slide.name})
		fmt.Fprintf(&list, `<p:sldId id="%d" r:id="rId%d"/>`, id, len(presentation.rels))
	}
	presentation.content = `<p:presentation ` + spaces + `><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst>` +
		`<p:notesMasterIdLst><p:notesMasterId r:id="rId2"/></p:notesMasterIdLst><p:sldIdLst>` + list.String() + `</p:sldIdLst>` +
		fmt.Sprintf(`<p:sldSz cx="%d" cy="%d"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>`, slideWidth*point, slideHeight*point)
	return pack(append([]part{presentation}, parts...))
}

func (d Deck) ids() []int {
	taken := map[int]bool{}
	for _, s := range d.Slides {
		taken[s.ID] = true
	}
	ids := make([]int, len(d.Slides))
	free := firstSlideID
	for i, s := range d.Slides {
		for taken[free] {
			free++
		}
		ids[i] = cmp.Or(s.ID, free)
		taken[ids[i]] = true
	}
	return ids
}

// pack starts from the first part. It drops errors, since a zip written to memory has none.
func pack(parts []part) []byte {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	write := func(name, content string) {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if strings.HasPrefix(content, "<") {
			content = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n" + content
		}
		_, _ = io.WriteString(w, content)
	}
	var types strings.Builder
	for _, p := range parts {
		fmt.Fprintf(&types, `<Override PartName="/%s" ContentType="%s%s"/>`, p.name, typeBase, p.contentType())
	}
	write("[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">`+
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
		`<Default Extension="xml" ContentType="application/xml"/>`+types.String()+`</Types>`)
	write("_rels/.rels", relsXML("", []rel{{"officeDocument", parts[0].name}}))
	for _, p := range parts {
		write(p.name, p.content)
		if dir, file := path.Split(p.name); p.rels != nil {
			write(dir+"_rels/"+file+".rels", relsXML(dir, p.rels))
		}
	}
	archive.Close()
	return b.Bytes()
}

func relsXML(dir string, rels []rel) string {
	var b strings.Builder
	for i, r := range rels {
		target, below := strings.CutPrefix(r.target, dir)
		if !below {
			target = "../" + strings.TrimPrefix(r.target, "ppt/")
		}
		fmt.Fprintf(&b, `<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>`, i+1, relBase, r.kind, target)
	}
	return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + b.String() + `</Relationships>`
}

func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text))
	return b.String()
}
