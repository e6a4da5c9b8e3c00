package pptx

import (
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck/deckdiff"
)

// lone is a deck whose second slide has nothing but some shapes.
func lone(t testing.TB, shapes string) ooxmltest.Parts {
	return withShape(t, ooxmltest.Unzip(t, pptxwrite.Deck{Slides: slides{{Title: "One"}, {Title: "Two"}}}.Bytes()), shapes)
}

func marked(attrs, children, text string) string {
	return `<a:r><a:rPr ` + attrs + `>` + children + `</a:rPr><a:t>` + text + `</a:t></a:r>`
}

// sentences is all that a reviewer is told, but for the line of traces, which is "saved".
func sentences(t *testing.T, before, after ooxmltest.Parts) string {
	diff := deckdiff.Compare(parse(t, before.Zip(t)), parse(t, after.Zip(t)))
	var said []string
	for c := range diff.Changes() {
		said = append(said, c.Detail)
		if c.Detail == "" {
			said[len(said)-1] = c.Before + " > " + c.After
		}
	}
	for _, u := range diff.Unseen() {
		said = append(said, u.Why)
	}
	for _, n := range diff.Notes() {
		said = append(said, map[bool]string{true: resaved, false: n.Detail}[n.What == doc.WhatSaving])
	}
	return strings.Join(said, " / ")
}

func TestWhatALookMeansIsPutInWords(t *testing.T) {
	form := func(name string) string { return `<a:prstGeom prst="` + name + `"/>` }
	here, there := at(100, 200, 100, 100, "", ""), at(400, 200, 100, 100, "", "")
	line := func(ends string) string {
		return box(60, at(100, 200, 100, 0, "", "")+form("line")+"<a:ln>"+solid("000000")+ends+"</a:ln>", "")
	}
	card := func(id int, name string) string {
		return strings.Replace(box(id, here+solid("DDDDDD"), ""), "Aside", name, 1)
	}
	price := box(61, there, run("Price"))
	list := func(bullet string) string { return box(60, here, "<a:pPr>"+bullet+"</a:pPr>"+run("Audit")) }
	field := func(kind, text string) string {
		return box(60, here, run("As of ")+`<a:fld type="`+kind+`"><a:t>`+text+`</a:t></a:fld>`)
	}
	for want, c := range map[string][2]string{
		"The text box “Aside” was a left arrow, and is now a down arrow: it now points down, not left.": {box(60, here+form("leftArrow"), ""), box(60, here+form("downArrow"), "")},
		"The text box “Aside” was flipped: it now points down, not up.":                                 {box(60, here+form("triangle"), ""), box(60, at(100, 200, 100, 100, `flipV="1"`, "")+form("triangle"), "")},
		"The text box “Aside” was turned by 180°: it now points left, not right.":                       {box(60, here+form("chevron"), ""), box(60, at(100, 200, 100, 100, `rot="10800000"`, "")+form("chevron"), "")},
		"The text box “Aside” changed its arrowheads from solid arrow at the end to solid arrow at the start: it now points left, not right.": {
			line(`<a:tailEnd type="triangle"/>`), line(`<a:headEnd type="triangle"/>`)},
		"The text box “Aside” changed its fill from red (#FF0000) to green (#00B050).": {box(60, here+solid("FF0000"), ""), box(60, here+solid("00B050"), "")},
		"The text box “Aside” changed its text colour from red (#FF0000) to green (#00B050) at “late”.": {
			box(60, here, marked("", solid("FF0000"), "late")), box(60, here, marked("", solid("00B050"), "late"))},
		"The text box “Aside” was resized from 3.5 × 3.5 cm to 15.9 × 3.5 cm. It now covers all of the text box “Aside”. / The text box “Aside” is now covered by something else.": {
			price + box(60, here+solid("FFFFFF"), ""), price + box(60, at(100, 200, 450, 100, "", "")+solid("FFFFFF"), "")},
		"The text box “Front” is now behind the text box “Back”.": {card(60, "Back") + card(61, "Front"), card(61, "Front") + card(60, "Back")},
		"We will renew > We ~~will~~ renew":                       {box(60, here, run("We will renew")), box(60, here, run("We ")+marked(`strike="sngStrike"`, "", "will")+run(" renew"))},
		"102 > 10²":                                               {box(60, here, run("102")), box(60, here, run("10")+marked(`baseline="30000"`, "", "2"))},
		"1. Audit > 4. Audit":                                     {list(`<a:buAutoNum type="arabicPeriod"/>`), list(`<a:buAutoNum type="arabicPeriod" startAt="4"/>`)},
		"The text box “Aside” changed its bullet from ✓ to ✗ at “Audit”.": {list(`<a:buChar char="✓"/>`), list(`<a:buChar char="✗"/>`)},
		"The text box “Aside” had the stored result of its date field changed from “1/2/24” to “3/4/25”; the field will put its own value back.": {
			field("datetime1", "1/2/24"), field("datetime1", "3/4/25")},
		"the shade of a colour changed (slide 2); not compared": {box(60, here+solid("FF0000"), ""), box(60, here+solid("F50505"), "")},
	} {
		got := sentences(t, lone(t, c[0]), lone(t, c[1]))
		for part := range strings.SplitSeq(want, " / ") {
			if !strings.Contains(got, part) || strings.Count(got, " / ") != strings.Count(want, " / ") {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	}
}

func TestACropAndALostHeadingRowArePutInWords(t *testing.T) {
	before := rich(t)
	for want, after := range map[string]ooxmltest.Parts{
		"The picture “Logo” changed its crop from none to 25% off the bottom, and shows 75% of the picture.": before.Replace(t, outlookPart, `<a:blip r:embed="img"/>`, `<a:blip r:embed="img"/><a:srcRect b="25000"/>`),
		"The table “Table” lost its heading row: its first row is no longer marked as one.":                  before.Replace(t, costsPart, `firstRow="1"`, ""),
	} {
		expect(t, []string{sentences(t, before, after)}, want)
	}
}

func TestWhatComesToTheSameIsATrace(t *testing.T) {
	here := at(100, 200, 100, 100, "", "")
	before := lone(t, box(60, here+`<a:solidFill><a:prstClr val="red"/></a:solidFill>`, run("Late again")+`<a:fld type="slidenum"><a:t>9</a:t></a:fld>`))
	for _, edit := range [][2]string{
		{`<a:prstClr val="red"/>`, `<a:srgbClr val="ff0000"/>`},
		{run("Late again"), marked(`b="0" sz="1800" strike="noStrike" spc="-1"`, "", "Late ") + run("again")},
		{`cx="1270000"`, `cx="1273000"`},
		{"</a:solidFill></p:spPr>", `</a:solidFill><a:ln w="0"><a:noFill/></a:ln></p:spPr>`},
		{"</p:sld>", `<p:transition spd="slow"/></p:sld>`},
		{"<a:t>9<", "<a:t>2<"},
		{`id="60"`, `id="77"`},
	} {
		if got := sentences(t, before, before.Replace(t, outlookPart, edit[0], edit[1])); got != resaved {
			t.Errorf("%s: got %s", edit[1], got)
		}
	}
}

func TestAChangeThatManyShapesInheritIsToldOnce(t *testing.T) {
	before := ooxmltest.Unzip(t, pptxwrite.Deck{Slides: slides{{Title: "A"}, {Title: "B"}, {Title: "C"}, {Title: "D"}}}.Bytes())
	got := sentences(t, before, before.Replace(t, "ppt/theme/theme1.xml", "14304F", "C00000"))
	if want := "Each of 4 shapes (slides 1–4) changed its text colour from dark blue (#14304F) to red (#C00000)."; strings.Count(got, want) != 1 {
		t.Errorf("got %s", got)
	}
}

func TestTextReadsAsItIsShown(t *testing.T) {
	numbered := func(scheme, start, text string) string {
		return `<a:pPr><a:buAutoNum type="` + scheme + `" startAt="` + start + `"/></a:pPr>` + run(text)
	}
	for want, runs := range map[string]string{
		"CO₂ and fee^(a)":        run("CO") + marked(`baseline="-25000"`, "", "2") + run(" and fee") + marked(`baseline="30000"`, "", "a"),
		"struck out ~~$9~~ $7":   marked(`strike="dblStrike"`, "", "$9") + run(" $7"),
		"5 μg":                   run("5 ") + marked("", `<a:latin typeface="Symbol"/>`, "m") + run("g"),
		"☑ done":                 marked("", `<a:sym typeface="Wingdings"/>`, "\uF0FE done"),
		"(a)/(b)":                `<m><oMath><f><num><r><t>a</t></r></num><den><r><t>b</t></r></den></f></oMath></m>`,
		"XLIX. x\nL. y\nbb) z":   numbered("romanUcPeriod", "49", "x") + "</a:p><a:p>" + numbered("romanUcPeriod", "49", "y") + "</a:p><a:p>" + numbered("alphaLcParenR", "28", "z"),
		"field-result Page ‹#›":  run("Page ") + `<a:fld type="slidenum"><a:t>2</a:t></a:fld>`,
		"hidden on a highlight":  marked("", solid("FFFF00")+`<a:highlight><a:srgbClr val="FFFF00"/></a:highlight>`, "on a highlight"),
		"hidden squeezed":        marked(`spc="-900"`, "", "squeezed"),
		"hidden all but a ghost": marked("", `<a:solidFill><a:srgbClr val="000000"><a:alpha val="6000"/></a:srgbClr></a:solidFill>`, "all but a ghost"),
	} {
		expect(t, records(t, parse(t, lone(t, box(60, at(100, 200, 400, 100, "", ""), runs)).Zip(t)), "slide:2/shape:60"), "slide:2/shape:60 "+want)
	}
}

func TestTextIsJudgedByAllThatIsBehindAndBeforeIt(t *testing.T) {
	here := at(100, 200, 300, 40, "", "")
	glass := `<a:solidFill><a:srgbClr val="FFFFFF"><a:alpha val="2000"/></a:srgbClr></a:solidFill>`
	for shapes, want := range map[string]string{
		box(61, here+solid("003366"), "") + box(60, here+glass, marked("", solid("003366"), "secret")):                                                       "too close to the colour behind it",
		box(60, here, run("secret")) + box(61, at(100, 200, 30, 40, "", "")+solid("003366"), "") + box(62, at(130, 200, 60, 40, "", "")+solid("003366"), ""): "covered by something else",
		box(60, here, run("secret")) + box(61, here+glass, ""):                                                                                               "shown",
		box(60, at(100, 200, 2, 40, "", ""), run("secret")):                                                                                                  "too narrow to read",
		box(60, here, run("seen ")+marked(`sz="200"`, "", "fine")):                                                                                           "in part too small to read",
	} {
		expect(t, []string{shapeAt(t, parse(t, lone(t, shapes).Zip(t)), "slide:2/shape:60").Visibility()}, want)
	}
}

func TestAReplySaysWhichCommentItAnswers(t *testing.T) {
	body := func(text string) string { return `<txBody><p><r><t>` + text + `</t></r></p></txBody>` }
	parts := withShape(t, lone(t, ""), "", [3]string{"c", "comments", "../comments/c.xml"}).
		With("ppt/comments/c.xml", `<cmLst><cm><replyLst><reply>`+body("Yes")+`</reply></replyLst>`+body("Signed?")+`</cm></cmLst>`)
	expect(t, records(t, parse(t, parts.Zip(t)), "slide:2/comments"), "slide:2/comments Someone: Signed?\n  Someone, in reply to Someone's “Signed?”: Yes")
}

func TestAPartThatDoesNotParseIsUnseenWithTheCause(t *testing.T) {
	before := plainBoard(t)
	for _, part := range []string{"ppt/theme/theme1.xml", "ppt/notesSlides/notesSlide2.xml", "ppt/slideLayouts/slideLayout1.xml"} {
		if got := sentences(t, before, before.With(part, before[part][:300])); !strings.Contains(got, "a part that cannot be read (") {
			t.Errorf("%s: got %s", part, got)
		}
	}
}
