// Package pptx reads PowerPoint files into decks.
//
// The reader works out what takes effect on each slide, through its layout, master and theme, and
// claims what package deckdiff puts in words. All that is left goes to package account.
package pptx

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"docket/parsers/doc"
	"docket/parsers/format/chartbook"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// Version changes whenever the same file would give other records.
const Version = "pptx/3"

// A reader reads one file.
type reader struct {
	pkg  *ooxml.Package
	file *account.File
	// err is the first failure. After it, parts read as empty.
	err error
	// budget is how many more bytes may be parsed, since slides can share a part.
	budget int64
	books  chartbook.Reader
	// names are the ids and the names of parts that have been met.
	names []string

	// templates has each master before its layouts.
	templates []*template
	// These are by part, but for pictures, which are by what stands for them in a tree.
	byPart   map[string]*template
	themes   map[string]*theme
	slides   map[string]*deck.Slide
	images   map[string]*deck.Image
	pictures map[string]*deck.Image
	// authors are by id.
	authors                  map[string]*ooxml.Node
	tableStyles, defaultText *ooxml.Node
	firstNumber              int
	saved                    time.Time

	looks      map[lookKey]*look
	paragraphs map[paragraphKey]*paragraphStyle
	left       map[uint64]*account.Rest
	// written is how the shape at hand is written.
	written spelling
}

// Parse reads a .pptx file, or one of its kin such as .pptm. The error wraps one
// of the sentinels of package ooxml.
func Parse(data []byte) (*deck.Deck, error) {
	pkg, err := ooxml.Open(data, ooxml.Deck)
	if err != nil {
		return nil, err
	}
	r := newReader(pkg)
	d := r.deck()
	if r.err != nil {
		return nil, r.err
	}
	return d, nil
}

func newReader(pkg *ooxml.Package) *reader {
	return &reader{pkg: pkg, file: account.NewFile(pkg, Rules()), budget: doc.MaxUnpackedBytes,
		byPart: map[string]*template{}, themes: map[string]*theme{}, slides: map[string]*deck.Slide{},
		images: map[string]*deck.Image{}, pictures: map[string]*deck.Image{}, authors: map[string]*ooxml.Node{},
		left: map[uint64]*account.Rest{}, looks: map[lookKey]*look{}, paragraphs: map[paragraphKey]*paragraphStyle{}}
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) deck() *deck.Deck {
	main := r.open(r.pkg.Main())
	r.fail(main.Err)
	r.file.Call(main.Name, "presentation")
	root := main.Root.Claim()
	d := &deck.Deck{File: r.file}
	if rels, err := r.pkg.Rels(""); err == nil {
		about, _ := rels.First("extended-properties")
		d.Program = r.peek(about.Target).Child("Application").Content()
		about, _ = rels.First("core-properties")
		r.saved, _ = time.Parse(time.RFC3339, r.peek(about.Target).Child("modified").Content()) // It stays zero if the file does not say.
	}
	d.Size, d.Rest = readSize(root.Child("sldSz"))
	for entry := range root.Child("sldIdLst").Claim().All("sldId") {
		rel, ok := main.Rel(entry.RelID("id"))
		if !ok || rel.Type != "slide" || rel.External {
			r.fail(fmt.Errorf("%w: slide %d is listed but not stored", doc.ErrDamaged, len(d.Slides)+1))
			return nil
		}
		main.Follow(entry.UseRelID("id"))
		slide := &deck.Slide{Number: len(d.Slides) + 1, ID: entry.Use("id"), Part: rel.Target, Size: d.Size, Rest: main.Take(entry, nil)}
		d.Slides, r.slides[rel.Target], r.names = append(d.Slides, slide), slide, append(r.names, slide.ID)
		r.file.Call(rel.Target, "slide "+slide.ID)
	}
	sections := r.readSections(root, d.Slides)
	r.openShared(main)
	authors := r.openAuthors(main)
	for _, slide := range d.Slides {
		r.slide(slide)
	}
	d.Templates = r.readTemplates()
	for _, slide := range d.Slides {
		slide.FindObscured()
	}
	d.NotesMaster = r.pageMaster(main, "notesMaster", kindNotesPage)
	d.HandoutMaster = r.pageMaster(main, "handoutMaster", deck.UnseenHandouts)
	d.Rest = account.Join(d.Rest, sections, account.As(deck.UnseenTemplates, main.Take(r.defaultText, nil)))
	for _, list := range authors {
		d.Rest = account.Join(d.Rest, list.Rest(kindAuthors))
	}
	for _, rel := range main.Rels {
		if rel.Type == "theme" && r.themes[rel.Target] != nil {
			main.Follow(rel.ID)
			r.names = append(r.names, rel.Target)
		}
	}
	d.Rest, d.Names = account.Join(d.Rest, main.Rest(nil)), account.Written(deck.TraceIDs, r.names...)
	return d
}

// openShared opens what all slides inherit from.
func (r *reader) openShared(main *openPart) {
	r.defaultText, r.firstNumber = main.Root.Child("defaultTextStyle"), 1
	if main.Root.Attr("firstSlideNum") != "" {
		r.firstNumber = int(drawingml.Number(main.Root, "firstSlideNum"))
	}
	r.openTemplates(main)
	if rel, ok := main.Rels.First("tableStyles"); ok {
		r.tableStyles = r.peek(rel.Target)
	}
}

// readSize leaves a size that PowerPoint would refuse, and gives the usual one.
func readSize(n *ooxml.Node) (deck.Point, *account.Rest) {
	const least, most = 72, 4032
	size := deck.Point{X: points(n, "cx"), Y: points(n, "cy")}
	if min(size.X, size.Y) < least || max(size.X, size.Y) > most {
		return deck.Point{X: 720, Y: 540}, nil
	}
	return size, account.Written(account.TraceRounding, n.Use("cx"), n.Use("cy"))
}

// readSections notes on each slide which section it is in, and returns the sections' names.
func (r *reader) readSections(root *ooxml.Node, slides []*deck.Slide) *account.Rest {
	var names []string
	of := map[string]string{}
	for ext := range root.Child("extLst").All("ext") {
		for section := range ext.Child("sectionLst").Claim().All("section") {
			if ext.Attr("uri") == "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}" {
				ext.Use("uri")
			}
			names, r.names = append(names, section.Use("name")), append(r.names, section.Use("id"))
			for entry := range section.Child("sldIdLst").Claim().All("sldId") {
				of[entry.Use("id")], r.names = section.Attr("name"), append(r.names, entry.Attr("id"))
			}
		}
	}
	if names == nil {
		return nil
	}
	for _, slide := range slides {
		slide.Rest = account.Join(slide.Rest, account.Value(kindSections, "section", of[slide.ID]))
	}
	return account.Value(kindSections, "sections", cmp.Or(strings.Join(names, "\x00"), "unnamed"))
}
