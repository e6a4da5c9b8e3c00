package pptx

import (
	"errors"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

var (
	_ doc.Document   = (*deck.Deck)(nil)
	_ doc.Comparison = (*deckdiff.Diff)(nil)
)

func TestRecords(t *testing.T) {
	expect(t, records(t, parse(t, rich(t).Zip(t)), ""),
		"slide:1/shape:2 Board update", "slide:1/shape:3 October",
		"slide:2/shape:2 Outlook", "slide:2/shape:8 412k\nRevenue", "slide:2/shape:9 2%\nChurn", "slide:2/shape:3 Revenue up 8%\n  led by renewals",
		"slide:2/shape:32 Plan\n  Budget\nShip", "slide:2/shape:33 See the full report", "slide:2/notes Pause here.",
		"slide:3/shape:2 Costs", "slide:3/shape:4 Item | Units | Cost\nHosting | 12 | 18,400\nLicences | 40 | 46,800\nTravel | 3 | 900",
		"slide:4/shape:2 Risks", "slide:4/shape:3 Hiring is slow", "slide:5/shape:2 hidden Backup")
}

func TestSelect(t *testing.T) {
	parts := withShape(t, rich(t), textBox(3, "Twin", `<a:p>`+run("Same id")+`</a:p>`)).Replace(t, outlookPart, `name="Key figures"`, `name="Key figures" hidden="1"`)
	d := parse(t, parts.Zip(t))
	expect(t, records(t, d, "slide:2/shape:7"), "slide:2/shape:8 hidden 412k\nRevenue", "slide:2/shape:9 hidden 2%\nChurn")
	expect(t, records(t, d, "slide:2/shape:3.2"), "slide:2/shape:3.2 Same id")
	expect(t, records(t, d, "slide:2/shape:30"))
	if s, err := d.Select("Slide:02/Notes"); err != nil || s.Locator != "slide:2/notes" {
		t.Errorf("got %q, %v", s.Locator, err)
	}
	for locator, want := range map[string]error{
		"3": doc.ErrBadLocator, "slide:": doc.ErrBadLocator, "slide:-1": doc.ErrBadLocator, "slide:1/": doc.ErrBadLocator, "slide:1/shape:x": doc.ErrBadLocator,
		"slide:0": doc.ErrNoPlace, "slide:6": doc.ErrNoPlace, "slide:99999999999999999999": doc.ErrNoPlace, "slide:1/notes": doc.ErrNoPlace, "slide:1/shape:9": doc.ErrNoPlace,
	} {
		if _, err := d.Select(locator); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", locator, err, want)
		}
	}
}

func TestText(t *testing.T) {
	field := func(kind, text string) string { return `<a:fld type="` + kind + `"><a:t>` + text + `</a:t></a:fld>` }
	shape := textBox(40, "Mixed", `<a:p>`+run("one")+`<a:br/>`+run("two_x0021_ ")+field("slidenum", "2")+field("datetime1", "1/2/24")+field("datetime'5'", "5")+
		`<m><oMath><r><t>x=1</t></r></oMath></m></a:p>`)
	alternates := `<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"><mc:Choice Requires="p">` + shape +
		`</mc:Choice><mc:Fallback>` + shape + `</mc:Fallback></mc:AlternateContent>`
	got := records(t, parse(t, withShape(t, ooxmltest.Unzip(t, board().Bytes()), alternates).Zip(t)), "slide:2")
	expect(t, got[4:], "slide:2/shape:40 field-result one\ntwo! ‹#›‹date›5x=1", "slide:2/notes Pause here.")
}

func TestBullets(t *testing.T) {
	item := func(level, scheme string) string {
		return `<a:p><a:pPr lvl="` + level + `"><a:buAutoNum type="` + scheme + `"/></a:pPr>` + run("x") + `</a:p>`
	}
	list := item("0", "arabicPeriod") + item("1", "alphaLcParenR") + item("1", "alphaLcParenR") + item("0", "arabicPeriod") + item("1", "romanUcParenBoth")
	d := parse(t, withShape(t, rich(t), textBox(40, "List", list)).Zip(t))
	for locator, want := range map[string]string{"slide:1/shape:3": "", "slide:2/shape:2": "", "slide:2/shape:3": "• •", "slide:2/shape:40": "1. a) b) 2. (I)"} {
		place, _ := d.Find(locator)
		var bullets []string
		for _, p := range place.Shape.Paragraphs {
			bullets = append(bullets, p.Bullet)
		}
		expect(t, []string{strings.Join(bullets, " ")}, want)
	}
}

func TestStrict(t *testing.T) {
	strict := ooxmltest.Parts{}
	for name, content := range rich(t) {
		for _, family := range []string{"presentationml", "drawingml", "officeDocument"} {
			content = strings.ReplaceAll(content, "http://schemas.openxmlformats.org/"+family+"/2006/", "http://purl.oclc.org/ooxml/"+family+"/")
		}
		strict[name] = content
	}
	expect(t, compareParts(t, rich(t), strict), resaved)
}

func TestDamageIsNamed(t *testing.T) {
	for says, parts := range map[string]ooxmltest.Parts{
		"slide2.xml is missing":            rich(t).Without(outlookPart),
		"in its part " + outlookPart:       rich(t).Replace(t, outlookPart, "</p:sld>", ""),
		"slide 1 is listed but not stored": rich(t).Replace(t, "ppt/presentation.xml", `"rId5"`, `"none"`),
		"does not hold a slide":            rich(t).With(outlookPart, "<worksheet/>"),
	} {
		if _, err := Parse(parts.Zip(t)); !errors.Is(err, doc.ErrDamaged) || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	nested := strings.Repeat("<p:grpSp>", 300) + strings.Repeat("</p:grpSp>", 300)
	if _, err := Parse(withShape(t, rich(t), nested).Zip(t)); !errors.Is(err, doc.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func FuzzSlide(f *testing.F) {
	base := rich(f)
	before := parse(f, base.Zip(f))
	f.Add(base[outlookPart])
	f.Add(base[costsPart])
	f.Add(`<sld><cSld><spTree><sp/><graphicFrame><graphic><graphicData><tbl><tr><tc/></tr><tr/></tbl></graphicData></graphic></graphicFrame></spTree></cSld></sld>`)
	f.Fuzz(func(t *testing.T, slide string) {
		for _, part := range []string{outlookPart, costsPart} {
			after, err := Parse(base.With(part, slide).Zip(t))
			if err != nil || slide == base[part] {
				continue
			}
			if len(told(t, deckdiff.Compare(before, after))) == 0 || len(told(t, deckdiff.Compare(after, before))) == 0 {
				t.Error("the diff is silent")
			}
			expect(t, told(t, deckdiff.Compare(after, after)))
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(board().Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if d, err := Parse(data); err == nil {
			expect(t, told(t, deckdiff.Compare(d, d)))
		}
	})
}
