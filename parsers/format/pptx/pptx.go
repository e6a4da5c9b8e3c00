// Package pptx reads PowerPoint files into decks.
//
// The reader takes what it understands out of each part's tree, and fingerprints
// what is left. So whatever it does not know of is still noticed when it changes.
package pptx

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeebo/blake3"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// Version changes whenever the same file would give other records.
const Version = "pptx/2"

// A reader reads one file.
type reader struct {
	pkg *ooxml.Package
	// err is the first failure. After it, parts read as empty.
	err error
	// budget is how many more bytes may be parsed, since slides can share a part.
	budget int64
	// used are the parts that something accounts for.
	used map[string]bool
	// anchors name the parts that are accounted for on their own. A link to one
	// is known by this name, not by the part's content or its file name.
	anchors map[string]string
	sums    map[string]doc.Sum
	depth   int
	shared  []*sharedPart

	// templates has each master before its layouts.
	templates []*template
	// layouts, images and the slides' numbers are by part, and authors by id.
	layouts     map[string]*template
	images      map[string]*deck.Image
	numbers     map[string]int
	authors     map[string]string
	tableStyles *ooxml.Node
}

// Parse reads a .pptx file, or one of its kin such as .pptm. The error wraps one
// of the sentinels of package ooxml.
func Parse(data []byte) (*deck.Deck, error) {
	pkg, err := ooxml.Open(data, ooxml.Deck)
	if err != nil {
		return nil, err
	}
	r := &reader{pkg: pkg, budget: doc.MaxUnpackedBytes, used: map[string]bool{}, anchors: map[string]string{},
		sums: map[string]doc.Sum{}, layouts: map[string]*template{}, images: map[string]*deck.Image{},
		numbers: map[string]int{}, authors: map[string]string{}}
	d := r.deck()
	if r.err != nil {
		return nil, r.err
	}
	d.Bytes = blake3.Sum256(data)
	return d, nil
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) deck() *deck.Deck {
	main := r.open(r.pkg.Main())
	r.anchors[main.part] = "presentation"
	d := &deck.Deck{Size: takeSize(main.root), Housekeeping: r.pkg.Housekeeping()}
	for entry := range take(main.root, "sldIdLst").All("sldId") {
		rel, ok := main.followAs(entry.RelID("id"), "slide")
		if !ok {
			r.fail(fmt.Errorf("%w: slide %d is listed but not stored", doc.ErrDamaged, len(d.Slides)+1))
			return nil
		}
		d.Slides = append(d.Slides, &deck.Slide{Number: len(d.Slides) + 1, ID: entry.Attr("id"), Part: rel.Target, Size: d.Size})
		r.numbers[rel.Target] = len(d.Slides)
		r.anchors[rel.Target] = "slide " + entry.Attr("id")
	}
	sections, sectionOf := takeSections(main.root)
	r.findShared(main)
	for _, slide := range d.Slides {
		r.slide(slide)
		slide.Rest = append(slide.Rest, deck.Trace{What: "the section it is in", Sum: doc.SumOf(sectionOf[slide.ID])})
	}
	d.Templates = r.takeTemplates()
	for _, slide := range d.Slides {
		slide.FindObscured()
	}
	d.Rest = append(r.rest(main, d.Housekeeping), deck.Trace{What: "the list of sections", Part: main.part, Sum: doc.SumOf(sections...)})
	return d
}

// takeSize leaves a size that PowerPoint would refuse, and gives the usual one.
func takeSize(root *ooxml.Node) deck.Point {
	const least, most = 72, 4032
	n := root.Child("sldSz")
	size := deck.Point{X: number(n, "cx") / perPoint, Y: number(n, "cy") / perPoint}
	if min(size.X, size.Y) < least || max(size.X, size.Y) > most {
		return deck.Point{X: 720, Y: 540}
	}
	takeAttrs(n, "cx", "cy")
	return size
}

// takeSections returns the sections' names, and the name of each slide's by its id.
func takeSections(root *ooxml.Node) (names []string, of map[string]string) {
	of = map[string]string{}
	for ext := range root.Child("extLst").All("ext") {
		for section := range take(ext, "sectionLst").All("section") {
			names = append(names, section.Attr("name"))
			for entry := range section.Find("sldId") {
				of[entry.Attr("id")] = section.Attr("name")
			}
		}
	}
	return names, of
}

func (r *reader) slide(slide *deck.Slide) {
	s := r.openUntidied(slide.Part)
	if s.root.Name != "sld" {
		r.fail(fmt.Errorf("%w: slide %d (%s) does not hold a slide", doc.ErrDamaged, slide.Number, slide.Part))
		return
	}
	for id := range s.root.Child("cSld", "extLst").Find("creationId") {
		slide.Origin = id.Attr("val")
	}
	tidy(s.root)
	slide.Hidden = s.root.Attr("show") != "" && !s.root.Bool("show")
	takeAttrs(s.root, "show")

	shapes := shapeReader{openPart: s, ids: map[string]int{}, number: slide.Number}
	if rel, ok := s.followType("slideLayout"); ok {
		shapes.from = r.layouts[rel.Target]
		if shapes.from == nil {
			slide.Rest = append(slide.Rest, deck.Trace{What: "the choice of layout", Sum: doc.SumOf(r.relFingerprint(rel))})
		}
	}
	shapes.textFrom, shapes.palette = shapes.from, s.inherit(slide, shapes.from)
	slide.Shapes = shapes.takeAll(s.root.Child("cSld", "spTree"), nil)
	slide.Comments = s.comments()
	if rel, ok := s.followType("notesSlide"); ok && r.pkg.Has(rel.Target) {
		slide.Notes = r.notes(rel.Target, slide.Part)
	}
	slide.Rest = append(slide.Rest, s.traces("the background", take(s.root.Child("cSld"), "bg"), deck.Look)...)
	slide.Rest = append(slide.Rest, s.traces("the transition", take(s.root, "transition"), deck.Look)...)
	timing := takeTiming(s.root)
	slide.Animated, slide.Rest = timing != nil, append(slide.Rest, s.traces("animation", timing, deck.RefersByID)...)
	slide.Rest = append(slide.Rest, s.remainder("the slide's settings")...)
}

// takeTiming drops the bare timeline that some programs write on every slide.
func takeTiming(root *ooxml.Node) *ooxml.Node {
	timing := take(root, "timing")
	start := timing.Child("tnLst", "par", "cTn")
	if start == nil || len(start.Children) > 0 || len(timing.Children) > 1 || len(timing.Child("tnLst").Children) > 1 {
		return timing
	}
	usual := map[string]string{"id": "1", "dur": "indefinite", "restart": "never", "nodeType": "tmRoot"}
	if slices.ContainsFunc(start.Attrs, func(a ooxml.Attr) bool { return usual[a.Name] != a.Value }) {
		return timing
	}
	return nil
}

// notes reads a notes page. Its other shapes, such as a header, are not compared.
func (r *reader) notes(part, slidePart string) *deck.Shape {
	s := r.open(part)
	for _, rel := range s.rels {
		if rel.Type == "slide" && rel.Target == slidePart || rel.Type == "notesMaster" && r.anchors[rel.Target] != "" {
			s.follow(rel.ID)
		}
	}
	notes := &deck.Shape{Kind: deck.KindNotes, TextPart: part}
	for shape := range s.root.Find("sp") {
		if shape.Child("nvSpPr", "nvPr", "ph").Attr("type") == "body" {
			notes.Body = cmp.Or(notes.Body, spanOf(shape.Child("txBody")))
			notes.Paragraphs = append(notes.Paragraphs, s.takeParagraphs(notes, shape.Child("txBody"), textStyle{})...)
		}
	}
	var others []string
	for t := range s.root.Find("t") {
		if t.Text != "" {
			others, t.Text = append(others, t.Text), ""
		}
	}
	if others != nil {
		notes.Rest = []deck.Trace{{What: "a header, footer or text box on the notes page", Part: part, Sum: doc.SumOf(others...), Weight: deck.Content}}
	}
	// Nothing refers to these numbers, and LibreOffice gives them out anew on every save.
	for about := range s.root.Find("cNvPr") {
		takeAttrs(about, "id")
	}
	notes.Rest = append(notes.Rest, s.remainder("the layout of the notes page")...)
	return notes
}
