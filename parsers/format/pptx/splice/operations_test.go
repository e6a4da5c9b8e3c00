package splice

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/ops"
)

const (
	sales    = "slide:2/shape:100"
	twoLists = `'categories':['Q3','Q4'],'series':[{'name':'Sales','values':[412,431]},{'name':'Costs','values':[300,null]}]`
)

// on fills in the places of the board's table and chart.
func on(object string) string {
	return strings.NewReplacer("TABLE", table, "CHART", sales).Replace(object)
}

func TestEachOperationReadsAsItself(t *testing.T) {
	for name, c := range map[string][2]string{
		"write":         {`'op':'write','at':'TABLE!B2','values':[[13,'19,150']]`, "Row 2, column 2 changed.\nRow 2, column 3 changed."},
		"fill":          {`'op':'fill','at':'TABLE!B2:B3','value':'n/a'`, "Row 2, column 2 changed.\nRow 3, column 2 changed."},
		"replace":       {`'op':'replace','find':'Sales','with':'Income'`, "A series of the chart was renamed."},
		"slide":         {`'op':'insert','at':'slide:2','text':['Agenda','Outlook\n  and risks\nCosts']`, "Slide 2 was added."},
		"layout":        {`'op':'insert','at':'slide:4','like':'title slide','text':['Thank you']`, "Slide 4 was added."},
		"duplicate":     {`'op':'insert','at':'slide:3','like':'slide:2','text':['Next year']`, "Slide 3 was added."},
		"row":           {`'op':'insert','at':'TABLE!2:2','values':[['Support',2,'6,000']]`, "Row 2 was added."},
		"column":        {`'op':'insert','at':'TABLE!D:D','values':[['Share'],['28%'],['72%']]`, "The table “Table” has all its columns at 75% of their old width.\nColumn 4 was added."},
		"text":          {`'op':'insert','at':'slide:3','what':'text','text':'Source: the ledger'`, "add shape Source: the ledger"},
		"picture":       {`'op':'insert','at':'slide:3','what':'picture','from':'logo.png','name':'Our logo'`, "The picture “Picture 7” was added."},
		"table":         {`'op':'insert','at':'slide:3','what':'table','values':[['Team','Lead','Cost'],['Sales','Finance','9,000']]`, "add shape Team | Lead | Cost\nSales | Finance | 9,000"},
		"new chart":     {`'op':'insert','at':'slide:3','what':'chart','title':'By quarter',` + twoLists, "add shape By quarter\n | Sales | Costs\nQ3 | 412 | 300\nQ4 | 431 | "},
		"delete slide":  {`'op':'delete','at':'slide:2'`, "Slide 2 was removed."},
		"delete shape":  {`'op':'delete','at':'CHART'`, "remove shape "},
		"delete row":    {`'op':'delete','at':'TABLE!2:2'`, "Row 2 was removed."},
		"delete column": {`'op':'delete','at':'TABLE!B:B'`, "Column 2 was removed."},
		"move slide":    {`'op':'move','at':'slide:3','to':'slide:1'`, "Slide 3 was moved, and is now slide 1."},
		"move row":      {`'op':'move','at':'TABLE!2:2','to':'TABLE!3:3'`, "Row 3 was moved, and is now row 2."},
		"bold":          {`'op':'format','at':'TABLE!3:3','bold':true`, "The table “Table” changed its type style from regular to bold at “Licences” and more."},
		"italic":        {`'op':'format','at':'slide:2/shape:3','italic':true`, "The content “Content” changed its type style from regular to italic at “Revenue up 8%” and more."},
		"colours":       {`'op':'format','at':'slide:2/shape:2','colour':'AA2200','fill':'FFEECC'`, "The title “Title” changed its text colour from dark blue (#14304F) to red (#AA2200) at “Outlook”.\nThe title “Title” changed its fill from none to light orange (#FFEECC)."},
		"like":          {`'op':'format','at':'TABLE!3:3','like':'TABLE!1:1'`, "The table “Table” changed its fill from none to dark blue (#14304F) in row 3, column 1 and more.\nThe table “Table” changed its type style from regular to bold at “Licences” and more.\nThe table “Table” changed its text colour from dark blue (#23303D) to white (#FFFFFF) at “Licences” and more."},
		"width":         {`'op':'format','at':'TABLE!A:A','width':5`, "The table “Table” was resized from 29.6 × 4 cm to 24.8 × 4 cm.\nThe table “Table” changed the width of column 1 from 9.9 cm to 5 cm."},
		"box":           {`'op':'format','at':'TABLE','box':{'y':7,'width':20}`, "The table “Table” was moved 2.4 cm down, and resized from 29.6 × 4 cm to 20 × 4 cm."},
		"hide":          {`'op':'format','at':'slide:3','hidden':true`, "Slide 3 is now hidden. hidden"},
		"chart":         {`'op':'chart','at':'CHART','title':'Sales and costs',` + twoLists, "The chart's title went from none to Sales and costs.\nThe series “Costs” was added to the chart.\nThe category “Q4” was added to the chart."},
		"comment":       {`'op':'comment','at':'TABLE','text':'From the ledger'`, "add comment ana: From the ledger"},
	} {
		after := do(t, board(nil), on("{"+c[0]+"}"))
		kept(t, name, after)
		if got := strings.Join(changesOf(t, board(nil), after), "\n"); got != c[1] {
			t.Errorf("%s: got %q", name, got)
		}
		if again, left, err := editor.Replay(board(nil), after); err != nil || left != nil || changesOf(t, after, again) != nil {
			t.Errorf("%s: its derivation leaves %v, %v", name, left, err)
		}
	}
}

func TestOnlyThePartsOfAnOperationChange(t *testing.T) {
	for object, want := range map[string]string{
		`{'op':'insert','at':'TABLE!4:4'}`:                "ppt/slides/slide3.xml",
		`{'op':'move','at':'slide:3','to':'slide:1'}`:     "ppt/presentation.xml",
		`{'op':'move','at':'slide:3','to':'slide:3'}`:     "",
		`{'op':'chart','at':'CHART',` + twoLists + `}`:    "ppt/charts/chart2.xml ppt/embeddings/chart2.xlsx",
		`{'op':'format','at':'slide:1','hidden':false}`:   "",
		`{'op':'replace','find':'Pause','with':'Linger'}`: "ppt/notesSlides/notesSlide2.xml",
	} {
		expect(t, changedParts(t, board(nil), do(t, board(nil), on(object))), strings.Fields(want)...)
	}
}

func TestWhatIsDeletedLeavesNothingBehind(t *testing.T) {
	linked := ooxmltest.Unzip(t, withLink(t))
	after := ooxmltest.Unzip(t, do(t, linked.Zip(t), `{'op':'delete','at':'slide:2'}`))
	for _, gone := range []string{"Pause here", "slide2.xml", "chart2", "notesSlide2", "hlinkClick", `id="257"`} {
		expect(t, after.Holding(gone))
	}
	if len(after) != len(linked)-7 {
		t.Errorf("%d parts are left of %d", len(after), len(linked))
	}
	made := do(t, board(nil), `{'op':'insert','at':'slide:3','what':'chart',`+twoLists+`}`, `{'op':'delete','at':'slide:3/shape:7'}`)
	expect(t, changedParts(t, board(nil), made))
}

// withLink has sections, a custom show, and a title that links to the second slide.
func withLink(t *testing.T) []byte {
	return ooxmltest.Unzip(t, board(nil)).Relate("ppt/slides/_rels/slide1.xml.rels", "rId9", "slide", "slide2.xml").
		Replace(t, firstSlide, `name="Title"/>`, `name="Title"><a:hlinkClick r:id="rId9" action="ppaction://hlinksldjump"/></p:cNvPr>`).
		Replace(t, "ppt/presentation.xml", "</p:presentation>", `<p:extLst><p:ext uri="{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"><s:sectionLst xmlns:s="http://schemas.microsoft.com/office/powerpoint/2010/main">`+
			`<s:section name="Start"><s:sldIdLst><s:sldId id="256"/></s:sldIdLst></s:section><s:section name="Rest"><s:sldIdLst><s:sldId id="257"/><s:sldId id="258"/></s:sldIdLst></s:section>`+
			`</s:sectionLst></p:ext></p:extLst></p:presentation>`).Zip(t)
}

func TestSlidesJoinTheSectionOfTheirNeighbour(t *testing.T) {
	after := do(t, withLink(t), `{'op':'insert','at':'slide:2','text':['Agenda']}`, `{'op':'move','at':'slide:4','to':'slide:1'}`)
	if main := ooxmltest.Unzip(t, after)["ppt/presentation.xml"]; !strings.Contains(main, `"Start"><s:sldIdLst><s:sldId id="258"/><s:sldId id="256"/><s:sldId id="259"/></s:sldIdLst>`) {
		t.Error(main)
	}
	expect(t, changesOf(t, withLink(t), after), "Slide 3 was moved, and is now slide 1.", "Slide 3 was added.", "unseen: the sections changed (slide 1); not compared")
}

func TestACopiedLinkFollowsItsSlide(t *testing.T) {
	base := withLink(t)
	data, said := merge(t, base, do(t, base, `{'op':'insert','at':'slide:4','like':'slide:1','text':['Again']}`), do(t, base, `{'op':'insert','at':'slide:2','text':['Agenda']}`))
	expect(t, said)
	if link := parse(t, data).Slides[4].Shapes[0].Facts[0]; link.Slide.Title() != "Outlook" {
		t.Errorf("the link leads to %s", link.Text)
	}
}

func TestADeletedShapeTakesItsAnimation(t *testing.T) {
	effect := func(id int) string {
		return fmt.Sprintf(`<p:par><p:cTn presetClass="entr"><p:childTnLst><p:set><p:cBhvr><p:tgtEl><p:spTgt spid="%d"/></p:tgtEl></p:cBhvr></p:set></p:childTnLst></p:cTn></p:par>`, id)
	}
	base := ooxmltest.Unzip(t, board(nil)).Replace(t, firstSlide, "</p:sld>", `<p:timing><p:tnLst><p:par><p:cTn><p:childTnLst>`+effect(2)+effect(3)+
		`</p:childTnLst></p:cTn></p:par></p:tnLst><p:bldLst><p:bldP spid="2"/></p:bldLst></p:timing></p:sld>`).Zip(t)
	one := do(t, base, `{'op':'delete','at':'slide:1/shape:2'}`)
	expect(t, parse(t, one).Slides[0].Animates, "3")
	expect(t, ooxmltest.Unzip(t, one).Holding("bldLst"))
	expect(t, ooxmltest.Unzip(t, do(t, one, `{'op':'delete','at':'slide:1/shape:3'}`)).Holding("timing"))
}

func TestANewDeck(t *testing.T) {
	data := do(t, nil, `{'op':'create'}`, `{'op':'insert','at':'slide:1','text':['Close','September']}`,
		`{'op':'insert','at':'slide:2','text':['Costs']}`, `{'op':'insert','at':'slide:2','what':'table','values':[['Item','Cost'],['Rent',900]]}`,
		`{'op':'insert','at':'slide:3','text':['Sales']}`, `{'op':'insert','at':'slide:3','what':'chart','type':'bar',`+twoLists+`}`,
		`{'op':'insert','at':'slide:4','text':['Share']}`, `{'op':'insert','at':'slide:4','what':'chart','type':'pie','categories':['A','B'],'series':[{'name':'S','values':[1,2]}]}`,
		`{'op':'insert','at':'slide:5','text':['Trend','Up since July']}`, `{'op':'insert','at':'slide:5','what':'chart','type':'line','categories':[{'date':'2026-07-31'},{'date':'2026-08-31'}],'series':[{'name':'S','values':[1,2]}]}`)
	kept(t, "new", data)
	expect(t, []string{read(t, data, "slide:1/shape:3"), read(t, data, "slide:2/shape:3"), read(t, data, "slide:3/shape:3"), read(t, data, "slide:5/shape:4")},
		"September", "Item | Cost\nRent | 900", " | Sales | Costs\nQ3 | 412 | 300\nQ4 | 431 | ", " | S\n2026-07-31 | 1\n2026-08-31 | 2")
	show, err := create(ops.Op{Path: "a.ppsx", Source: &ops.Source{Data: data}})
	if err != nil || !strings.Contains(ooxmltest.Unzip(t, show)["[Content_Types].xml"], "slideshow.main") || len(parse(t, show).Slides) != 5 {
		t.Errorf("a show from a template: %v", err)
	}
}

func TestWhatCannotBeDoneSaysWhy(t *testing.T) {
	merged := ooxmltest.Unzip(t, board(nil)).Replace(t, "ppt/slides/slide3.xml", "<a:tc>", `<a:tc gridSpan="2">`).Replace(t, "ppt/slides/slide3.xml", "<a:tc>", `<a:tc hMerge="1">`).Zip(t)
	for object, says := range map[string]string{
		`'op':'insert','at':'slide:5'`:                                                                 "can take is slide:4",
		`'op':'insert','at':'slide:2','like':'Blank'`:                                                  "“Title and Content”",
		`'op':'insert','at':'slide:2','text':['a','b','c']`:                                            "2 placeholders",
		`'op':'insert','at':'TABLE!5:5'`:                                                               "the table has A1:C3",
		`'op':'insert','at':'TABLE!4:9000'`:                                                            "at most 1000 rows",
		`'op':'insert','at':'TABLE!B:B'`:                                                               "merged cells A1:B1",
		`'op':'insert','at':'TABLE!4:4','values':[[1,2,3,4]]`:                                          "do not fit",
		`'op':'insert','at':'slide:2','what':'table','values':[[1]` + strings.Repeat(",[1]", 20) + `]`: "no room",
		`'op':'delete','at':'TABLE!A:A'`:                                                               "merged cells A1:B1",
		`'op':'delete','at':'TABLE!1:3'`:                                                               "whole table",
		`'op':'delete','at':'TABLE!B2'`:                                                                "whole rows or columns",
		`'op':'write','at':'TABLE!B1','value':'x'`:                                                     "covered by a merged cell",
		`'op':'write','at':'TABLE!C3','values':[[1],[2]]`:                                              "Insert rows",
		`'op':'write','at':'CHART!B2','value':1`:                                                       "not a table",
		`'op':'move','at':'TABLE','to':'slide:1'`:                                                      `"box"`,
		`'op':'replace','find':'412','with':'431','all':true`:                                          "data of the chart",
		`'op':'replace','find':'Cost','with':'Price'`:                                                  "found 2 times",
		`'op':'chart','at':'TABLE',` + twoLists:                                                        "takes a chart",
		`'op':'format','at':'slide:1','bold':true`:                                                     "a shape with text",
		`'op':'rename','at':'slide:1','name':'x'`:                                                      "no rename for a deck",
	} {
		if _, err := attempt(ops.Job{}, merged, on("{"+object+"}")); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", object, err, says)
		}
	}
}

func TestWhatIsWithheldIsNeitherChangedNorCopied(t *testing.T) {
	job := ops.Job{Shown: func(r doc.Record) (doc.Record, bool) {
		return r, !strings.Contains(r.Text, "18,400") && !strings.Contains(r.Text, "Pause")
	}}
	for _, object := range []string{`'op':'write','at':'TABLE!A3','value':1`, `'op':'delete','at':'TABLE!3:3'`, `'op':'insert','at':'TABLE!2:2'`, `'op':'delete','at':'slide:3'`,
		`'op':'insert','at':'slide:1','like':'slide:2'`, `'op':'format','at':'TABLE','bold':true`, `'op':'write','at':'slide:2/notes','text':''`} {
		if _, err := attempt(job, board(nil), `{'op':'format','at':'slide:3/shape:2','italic':true}`, on("{"+object+"}")); !errors.Is(err, ops.ErrWithheld) {
			t.Errorf("%s: got %v", object, err)
		}
	}
	if _, err := attempt(job, board(nil), `{'op':'replace','find':'18,4','with':''}`); err == nil || !strings.Contains(err.Error(), "not found") {
		t.Errorf("got %v", err)
	}
}

func TestStructuralEditsMeet(t *testing.T) {
	edit := func(objects string) []byte { return do(t, board(nil), strings.Split(on(objects), "\n")...) }
	const row, cell = `{'op':'insert','at':'TABLE!4:4','values':[['Travel',1,500]]}`, `{'op':'write','at':'TABLE!C2','value':9}`
	for _, c := range [][3]string{
		{row, cell, ""},
		{row, row, ""},
		{`{'op':'format','at':'TABLE!3:3','bold':true}`, cell, ""},
		{`{'op':'format','at':'CHART','box':{'y':3}}`, `{'op':'chart','at':'CHART',` + twoLists + `}`, ""},
		{`{'op':'delete','at':'TABLE!2:2'}`, cell, `slide:3/shape:4 "Hosting | 12 | 18,400" "" "Hosting | 12 | 9" one removed a row that the other changed`},
		{`{'op':'delete','at':'slide:1'}`, `{'op':'write','at':'slide:1/shape:3','text':'May'}`, `slide:1 "Board update\nOctober" "" "Board update\nMay" the edit removes a slide that has since been changed`},
		{`{'op':'format','at':'slide:1/shape:3','bold':true}`, `{'op':'format','at':'slide:1/shape:3','italic':true}`, `slide:1/shape:3 "October" "October" "October" both changed the formatting of the shape`},
	} {
		data, said := merge(t, board(nil), edit(c[0]), edit(c[1]))
		expect(t, []string{strings.Join(said, "\n")}, c[2])
		if both := edit(c[1]); data != nil {
			if c[0] != c[1] {
				both = edit(c[1] + "\n" + c[0])
			}
			expect(t, changesOf(t, both, data))
		}
	}
}

func TestTrimLeavesOutARowASlideOrAChart(t *testing.T) {
	all := map[string]string{
		table + "!4:4": `{'op':'insert','at':'TABLE!4:4','values':[['Travel',1,500]]}`, table + "!C2": `{'op':'write','at':'TABLE!C2','value':9}`,
		sales: `{'op':'chart','at':'CHART',` + twoLists + `}`, "slide:4": `{'op':'insert','at':'slide:4','text':['Risks']}`,
	}
	without := func(locator string) []byte {
		data := board(nil)
		for at, object := range all {
			if at != locator {
				data = do(t, data, on(object))
			}
		}
		return data
	}
	for locator := range all {
		trimmed, err := editor.Trim(board(nil), without(""), []string{locator})
		if err != nil {
			t.Fatal(locator, err)
		}
		expect(t, changesOf(t, without(locator), trimmed))
	}
	if data, err := editor.Trim(board(nil), do(t, board(nil), `{'op':'delete','at':'slide:2'}`), []string{"slide:2"}); err != nil || !bytes.Equal(data, board(nil)) {
		t.Errorf("a removed slide does not come back: %v", err)
	}
}

func TestADeckWithThreadedCommentsGetsThatKind(t *testing.T) {
	base := ooxmltest.Unzip(t, board(nil)).With("ppt/authors.xml", `<p188:authorLst xmlns:p188="`+threadedSpace+`"/>`).Relate("ppt/_rels/presentation.xml.rels", "rId90", "authors", "authors.xml").Zip(t)
	after := do(t, base, `{'op':'comment','at':'slide:2','text':'One'}`, `{'op':'comment','at':'slide:2','text':'Two'}`, `{'op':'insert','at':'slide:4','like':'slide:2'}`)
	expect(t, []string{read(t, after, "slide:2/comments"), read(t, after, "slide:4/comments")}, "ana: One\nana: Two", "")
	expect(t, ooxmltest.Unzip(t, after).Holding("commentRel"), "ppt/slides/slide2.xml")
}

func TestAShapeIsInsertedLikeAnother(t *testing.T) {
	after := do(t, board(nil), `{'op':'insert','at':'slide:3','what':'text','like':'slide:2/shape:8','text':'94%'}`,
		on(`{'op':'insert','at':'slide:3','what':'chart','like':'CHART',`+twoLists+`}`))
	d := parse(t, after)
	like, _ := d.Find("slide:2/shape:8")
	text, _ := d.Find("slide:3/shape:7")
	if a, b := like.Shape, text.Shape; a.Style.Fill.Color != b.Style.Fill.Color || a.Paragraphs[0].Runs[0].Size != b.Paragraphs[0].Runs[0].Size {
		t.Errorf("got %+v", b)
	}
	expect(t, []string{read(t, after, sales), read(t, after, "slide:3/shape:8")}, " | Sales\nQ3 | 412", " | Sales | Costs\nQ3 | 412 | 300\nQ4 | 431 | ")
}
