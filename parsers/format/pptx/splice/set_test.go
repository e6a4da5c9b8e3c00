package splice

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckedit"
)

func TestSetChangesOnePlaceInOnePart(t *testing.T) {
	for _, c := range []struct{ locator, value, what, part string }{
		{bullets, "Revenue up 11%\n  led by renewals\nChurn flat", "shape", "slides/slide2"},
		{bullets, "New first\nRevenue up 8%\n  led by renewals\n  and by price\nR&D <up> _x0041_ \x1b 東京", "shape", "slides/slide2"},
		{bullets, "Revenue up 8%\nled by renewals\n    Churn flat", "shape", "slides/slide2"},
		{bullets, "", "shape", "slides/slide2"},
		{"slide:2/shape:8", "431k\nRevenue", "shape", "slides/slide2"},
		{"slide:2/notes", "Go on.\n\nThen stop.", "notes", "notesSlides/notesSlide2"},
		{table, "Item | Units | Cost\nHosting | 12 | 19,150\nLicences |  | 46,800", "cell", "slides/slide3"},
		{table, "Item | Units | Cost\nHosting | 12 | 18,400\nLicences | 40 | 46,800", "cell", "slides/slide3"},
	} {
		after := set(t, board(nil), c.locator, c.value)
		expect(t, told(t, board(nil), after), c.what+" "+c.locator)
		expect(t, changedParts(t, board(nil), after), "ppt/"+c.part+".xml")
	}
}

func TestSeveralValuesAtOnce(t *testing.T) {
	values := []doc.Assignment{{Locator: "slide:1/notes", Value: doc.Value{Text: "Hello."}}, {Locator: bullets, Value: doc.Value{Kind: doc.NumberValue, Text: "1.50"}}}
	after, err := setAll(board(nil), values)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, []string{read(t, after, "slide:1/notes"), read(t, after, bullets)}, "Hello.", "1.50")
	if _, err := setAll(board(nil), append(values, doc.Assignment{Locator: "Slide:01/Notes"})); !errors.Is(err, deckedit.ErrCannotSet) {
		t.Errorf("got %v for two values at one place", err)
	}
}

// markup spells XML briefly: {b:text} is a bold run, {k:text} a link, {:text} a plain run and ¶ a new paragraph.
func markup(brief string) string {
	return "<p:txBody><a:p>" + strings.NewReplacer("{b:", `<a:r><a:rPr b="1"/><a:t>`, "{:", "<a:r><a:t>", "}", "</a:t></a:r>", "¶", "</a:p><a:p>",
		"{k:", `<a:r><a:rPr><a:hlinkClick action="x"/></a:rPr><a:t>`, "{u:", "<a:r><a:rPr></a:rPr><a:t>").Replace(brief) + "</a:p></p:txBody>"
}

func TestFormattingStaysWithItsWords(t *testing.T) {
	const field, centred = `<a:fld id="1" type="slidenum"><a:t>1</a:t></a:fld>`, `<a:pPr algn="ctr"/>`
	for _, c := range [][3]string{
		{"{:Revenue up }{b:8%}{: on Q2}", "Revenue up 11% on Q2", "{:Revenue up }{b:11%}{: on Q2}"},
		{"{b:412k}{: revenue}", "431k sales", "{b:431k}{: sales}"},
		{"{b:412}{:k}", "431k", "{b:431}{:k}"},
		{"{b:é}{:é}", "èá", "{b:èá}"},
		{"{b:Note:}{: gone soon}", "Note:", "{b:Note:}"},
		{"{:See }{k:the report}", "See the report today", "{:See }{k:the report}{u: today}"},
		{"{:See }{k:the report}", "See the full report", "{:See }{k:the full report}"},
		{"{:Page }" + field, "Sheet ‹#› of 9", "{:Sheet }" + field + "{: of 9}"},
		{"{:one}<a:br/>{b:two}", "one\nthree", "{:one}<a:br/>{b:three}"},
		{"{:one}<a:br/>{b:two}", "one\ntwo\nthree", "{:one}<a:br/>{b:two}¶{:three}"},
		{"{:  typed}", "  retyped", "{:  retyped}"},
		{centred + "{b:one}", "one\ntwo", centred + "{b:one}¶" + centred + "{b:two}"},
		{`<a:endParaRPr b="1"/>`, "new", `{b:new}<a:endParaRPr b="1"/>`},
		{`<a:pPr marL="9" lvl="1"/>{:in}`, "    in", `<a:pPr lvl="2"/>{:in}`},
	} {
		got := ooxmltest.Unzip(t, set(t, withAside(t, markup(c[0])), aside, c[1]))[firstSlide]
		if want := ooxmltest.Unzip(t, withAside(t, markup(c[2])))[firstSlide]; got != want {
			_, got, _ = strings.Cut(got, "Aside")
			t.Errorf("%s to %q: got %s", c[0], c[1], got)
		}
	}
}

func TestAShapeWithNoTextYet(t *testing.T) {
	for _, content := range []string{"", "<p:extLst/>", "<p:txBody/>", "<p:txBody><a:p/></p:txBody>"} {
		set(t, withAside(t, content), aside, "  one\ntwo")
	}
	bare := ooxmltest.Unzip(t, board(nil)).Replace(t, "ppt/slides/slide3.xml", "</a:tbl>", "<a:tr><a:tc/><a:tc><a:tcPr/></a:tc></a:tr></a:tbl>").Zip(t)
	set(t, bare, table, strings.TrimSuffix(read(t, bare, table), " |  | ")+"a | b | ")
}

func TestFirstNotes(t *testing.T) {
	after := set(t, board(nil), "slide:1/notes", "Welcome.\nSit down.")
	expect(t, told(t, board(nil), after), "notes slide:1/notes")
	expect(t, changedParts(t, board(nil), after), ooxml.ContentTypesPart,
		"ppt/notesSlides/_rels/notesSlide1.xml.rels", "ppt/notesSlides/notesSlide1.xml", "ppt/slides/_rels/slide1.xml.rels")
	boxless := ooxmltest.Unzip(t, board(nil)).Replace(t, "ppt/notesSlides/notesSlide2.xml", `type="body"`, `type="hdr"`).Zip(t)
	set(t, boxless, "slide:2/notes", "New.")
}

// masterless is a deck that has never had notes.
func masterless(t testing.TB) []byte {
	parts := ooxmltest.Unzip(t, pptxwrite.Deck{Slides: slides{{Title: "One"}, {Title: "Two"}}}.Bytes())
	mention := regexp.MustCompile(`<p:notesMasterIdLst>.*</p:notesMasterIdLst>|<[^<]*(notesMaster1|theme2)\.xml[^>]*>`)
	for name, content := range parts {
		parts[name] = mention.ReplaceAllString(content, "")
		if strings.Contains(name, "notesMaster") || strings.Contains(name, "theme2") {
			delete(parts, name)
		}
	}
	return parts.Zip(t)
}

func TestFirstNotesOfADeckGetAMasterInItsOwnNamespaces(t *testing.T) {
	strict := ooxmltest.Unzip(t, masterless(t))
	space := regexp.MustCompile(`http://schemas.openxmlformats.org/(presentationml|drawingml|officeDocument)/2006/`)
	for name, content := range strict {
		strict[name] = space.ReplaceAllString(content, "http://purl.oclc.org/ooxml/$1/")
	}
	for foreign, before := range map[string][]byte{"purl.oclc.org": masterless(t), "ml/2006/main": strict.Zip(t)} {
		after := set(t, before, "slide:2/notes", "Thanks.")
		expect(t, told(t, before, after), "notes slide:2/notes")
		for name, content := range ooxmltest.Unzip(t, after) {
			if strings.Contains(content, foreign) {
				t.Errorf("%s has %s", name, foreign)
			}
		}
	}
}

func withSmartArt(t testing.TB, words ...string) []byte {
	const a, rel = ` xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"`, `<Relationship Type="x/diagram`
	var points, boxes string
	for _, word := range words {
		text := "<a:p><a:r><a:t>" + word + "</a:t></a:r></a:p>"
		points, boxes = points+"<pt><t>"+text+"</t></pt>", boxes+"<sp><spPr><a:xfrm><a:ext/></a:xfrm></spPr><txBody>"+text+"</txBody></sp>"
	}
	return ooxmltest.Unzip(t, board(nil)).
		Replace(t, firstSlide, "</p:spTree>", `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="40"/></p:nvGraphicFramePr>`+
			`<a:graphic><a:graphicData><relIds r:dm="data"/></a:graphicData></a:graphic></p:graphicFrame></p:spTree>`).
		Replace(t, ooxml.RelsPart(firstSlide), "</Relationships>", rel+`Data" Id="data" Target="/data.xml"/>`+rel+`Drawing" Id="drawing" Target="/drawing.xml"/></Relationships>`).
		With("data.xml", "<dataModel"+a+"><ptLst>"+points+`</ptLst><dataModelExt relId="drawing"/></dataModel>`).
		With("drawing.xml", "<drawing"+a+">"+boxes+"</drawing>").Zip(t)
}

func TestSmartArtAndItsDrawingChangeTogether(t *testing.T) {
	before := withSmartArt(t, "Plan", "Ship")
	after := set(t, before, aside, "Plan\nLaunch")
	expect(t, told(t, before, after), "shape "+aside)
	expect(t, changedParts(t, before, after), "data.xml", "drawing.xml")
}

func TestWhatCannotBeSetSaysWhy(t *testing.T) {
	parts := ooxmltest.Unzip(t, board(nil))
	for _, c := range []struct {
		data                 []byte
		locator, value, says string
		is                   error
	}{
		{board(nil), "slide:3", "x", "name one shape: slide:3/shape:2, slide:3/shape:4", deckedit.ErrCannotSet},
		{board(nil), "slide:2/shape:7", "x", "name one shape: slide:2/shape:8", deckedit.ErrCannotSet},
		{board(nil), "slide:2/shape:100", "x", "workbook", deckedit.ErrCannotSet},
		{board(nil), "slide:2/shape:6", "x", "fills it in", deckedit.ErrCannotSet},
		{board(nil), table, "a | b | c", "3 rows of 3 cells", deckedit.ErrCannotSet},
		{board(nil), table, "a | b | c | d\ne | f\ng | h | i", "3 rows of 3 cells", deckedit.ErrCannotSet},
		{board(nil), bullets, "\xff", "not UTF-8", deckedit.ErrCannotSet},
		{board(nil), "slide:9/notes", "x", "slide:1 to slide:3", doc.ErrNoPlace},
		{board(nil), "B4", "x", "slide:3/shape:7", doc.ErrBadLocator},
		{board(nil)[:900], bullets, "x", "damaged", doc.ErrDamaged},
		{withAside(t, markup("<m><r><t>x=1</t></r></m>")), aside, "x=2", "equation", deckedit.ErrCannotSet},
		{withSmartArt(t, "Plan"), aside, "Plan\nShip", "only PowerPoint", deckedit.ErrCannotSet},
		{withSmartArt(t, "Go", "Go"), aside, "Go\nStop", "told apart", deckedit.ErrCannotSet},
		{parts.Replace(t, firstSlide, "UTF-8", "latin1").Zip(t), "slide:1/shape:2", "x", "not in UTF-8", deckedit.ErrCannotSet},
		{parts.Replace(t, "ppt/_rels/presentation.xml.rels", "slide3.xml", "slide1.xml").Zip(t), "slide:1/shape:2", "x", "shown twice", deckedit.ErrCannotSet},
	} {
		if result, err := setOne(c.data, c.locator, c.value); result != nil || !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s=%q: got %v, want %q", c.locator, c.value, err, c.says)
		}
	}
}

var sample = flag.Int("sample", 1, "how many places to set in each real deck")

func TestSetInRealDecksIsOneChange(t *testing.T) {
	word := regexp.MustCompile(`[\pL\pN]+`)
	aboutCopies := regexp.MustCompile(`^(Saving the file changed its (statistics|preview)|Text that is gone from)`)
	eachRealDeck(t, func(t *testing.T, data []byte, places []deck.Place) {
		random := rand.New(rand.NewPCG(1, uint64(len(data))))
		for _, i := range random.Perm(len(places))[:min(*sample, len(places))] {
			locator, text := places[i].Locator(), places[i].Shape.Text()
			if same, err := setOne(data, locator, text); err != nil || !bytes.Equal(same, data) {
				t.Errorf("%s is not left as it is by its own text (%v)", locator, err)
			}
			words := word.FindAllStringIndex(text, -1)
			if words == nil {
				continue
			}
			at := words[random.IntN(len(words))]
			said := told(t, data, set(t, data, locator, text[:at[0]]+"Zebra"+text[at[1]:]))
			said = slices.DeleteFunc(said, aboutCopies.MatchString)
			if len(said) != 1 || !strings.HasSuffix(said[0], " "+locator) {
				t.Errorf("%s: got %q", locator, said)
			}
		}
		said := told(t, data, set(t, data, "slide:1/notes", "Zebra"))
		expect(t, slices.DeleteFunc(said, func(s string) bool { return strings.HasPrefix(s, "the layout of notes pages was added") }), "notes slide:1/notes")
	})
}

func TestAnyValueReadsBackInAnyMarkup(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	some := func(pieces ...string) string {
		var b strings.Builder
		for range random.IntN(9) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		return b.String()
	}
	for range 25 * *sample {
		body := some("{b:up }", "{:41}", "{b:2é}", "{k: see}", "{:  }", "<a:br/>", "¶", `¶<a:pPr lvl="2"/>`, `<a:fld type="slidenum"><a:t>1</a:t></a:fld>`)
		value := some("up ", "41", "2é", "è", " see", "  ", "\n", "\n", "‹#›", "_x0041", "_") + "."
		set(t, withAside(t, markup(body)), aside, value)
	}
}

func FuzzSet(f *testing.F) {
	f.Add(markup("{b:412}{:k }{k:sales}<a:br/>{:é}¶¶<a:pPr lvl='1'/>{:x}"), "431k sales\n\n  è\n_x0041_")
	f.Add(markup("{:a b}"), " a\r\v b ")
	f.Fuzz(func(t *testing.T, body, value string) {
		before := withAside(t, body)
		after, err := setOne(before, aside, value)
		if err != nil && strings.Contains(err.Error(), "would not open") && !errors.Is(err, doc.ErrLimit) {
			t.Fatal(err)
		}
		if err != nil || strings.Trim(value, " \r\n") == "" {
			return
		}
		if got := read(t, after, aside); got != strings.ReplaceAll(value, "\r\n", "\n") {
			t.Errorf("got %q", got)
		}
	})
}
