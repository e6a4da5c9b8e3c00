package docxedit

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/ops"
	"docket/parsers/ops/opstest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks/blockstest"
)

func terms() []byte {
	return docxwrite.Document{Header: "Acme Ltd", Blocks: []block{
		{Heading: 1, Text: "Terms"},
		{Clause: 1, Text: "Fees are due in ", Runs: runs{{Text: "30 da", Bold: true}, {Text: "ys", Bold: true}, {Text: " of the invoice."}}, Footnote: "Working days."},
		{Clause: 1, Text: "Either party may end this."},
		{Clause: 1, Text: "English law applies."},
		{Table: [][]string{{"Item", "Cost"}, {"Hosting", "18,400"}, {"Support", "2,100"}}},
		{Text: "Signed by Acme"},
	}}.Bytes()
}

func TestAnOperationReadsAsJustThat(t *testing.T) {
	const widths = "Formatting changed: column widths (table:1)."
	for object, want := range map[string][]string{
		`"replace","find":"30 days of","with":"60 days from"`:                {`change paragraph para:2 "Fees are due in 30 days of the invoice.">"Fees are due in 60 days from the invoice."`},
		`"replace","find":"Acme","with":"Apex","all":true`:                   {`change paragraph para:11 "Signed by Acme">"Signed by Apex"`, `change header header:1 "Acme Ltd">"Apex Ltd"`},
		`"insert","at":"para:4","text":"Notice is in writing."`:              {`add paragraph para:4 "">"Notice is in writing."`},
		`"insert","at":"para:5","text":"The fees are these."`:                {`add paragraph para:5 "">"The fees are these."`},
		`"insert","at":"para:12","text":"Dated"`:                             {`add paragraph para:12 "">"Dated"`},
		`"write","at":"table:1!B2","values":[[19150],["nil"]]`:               {`change cell para:8 "18,400">"19150"`, `change cell para:10 "2,100">"nil"`},
		`"fill","at":"table:1!B2:B3","value":"0"`:                            {`change cell para:8 "18,400">"0"`, `change cell para:10 "2,100">"0"`},
		`"insert","at":"table:1!4:4","values":[["Tax","400"]]`:               {`add row para:11-12 "">"Tax | 400"`},
		`"delete","at":"table:1!2:2"`:                                        {`remove row para:7-8 "Hosting | 18,400">""`},
		`"delete","at":"para:3"`:                                             {`remove paragraph para:3 "Either party may end this.">""`},
		`"delete","at":"para:2"`:                                             {`remove paragraph para:2 "Fees are due in 30 days of the invoice.">""`, `remove footnote footnote:1 "Working days.">""`},
		`"delete","at":"footnote:1"`:                                         {`remove footnote footnote:1 "Working days.">""`},
		`"delete","at":"table:1"`:                                            {`remove table table:1 "Item | Cost\nHosting | 18,400\nSupport | 2,100">""`},
		`"move","at":"para:4","to":"para:2"`:                                 {`move paragraph para:4>para:2 "English law applies.">"English law applies."`},
		`"comment","at":"para:3","text":"With notice?"`:                      {`add comment comment:1 "">"With notice?"`},
		`"insert","at":"para:3","what":"table","values":[["a","b"],["c",1]]`: {`add table table:1 "">"a | b\nc | 1"`},
		`"insert","at":"table:1!C:C","values":[["VAT"],["3,680"],["420"]]`:   {`add column table:1 "">"VAT | 3,680 | 420"`, widths},
		`"delete","at":"table:1!B:B"`:                                        {`remove column table:1 "Cost | 18,400 | 2,100">""`, widths},
	} {
		t.Run(object, func(t *testing.T) {
			blockstest.Equal(t, account(t, terms(), apply(t, terms(), `{"op":`+object+`}`)), want...)
		})
	}
}

func body(t *testing.T, data []byte) string {
	xml := ooxmltest.Unzip(t, data)[mainPart]
	return xml[strings.Index(xml, "<w:body>")+len("<w:body>") : strings.LastIndex(xml, "<w:sectPr>")]
}

func holding(xml string) []byte { return docxwrite.Document{Blocks: []block{{XML: xml}}}.Bytes() }

func TestEachOperationSeesThoseBeforeIt(t *testing.T) {
	data := apply(t, terms(), `{"op":"delete","at":"table:1"}`, `{"op":"insert","at":"para:3","text":["One","Two"]}`, `{"op":"replace","find":"Two","with":"Three"}`,
		`{"op":"move","at":"para:3","to":"para:6"}`, `{"op":"comment","at":"para:3","text":"Why?"}`, `{"op":"write","at":"comment:1","text":"Why not?"}`,
		`{"op":"format","at":"para:7","like":"para:1"}`)
	blockstest.Equal(t, blockstest.Records(t, read(t, data), "")[3:], "para:3 Three [list 2.; comment:1]", "comment:1 Why not? [by ana]", "para:4 Either party may end this. [list 3.]",
		"para:5 English law applies. [list 4.]", "para:6 One [list 5.]", "para:7 Signed by Acme [heading 1]", "header:1 Acme Ltd")
}

func TestChangesAreTrackedWordByWord(t *testing.T) {
	const by = ` w:author="ana" w:date="2026-05-03T09:30:00Z">`
	on := ooxmltest.Unzip(t, holding(para(run("Pay in 30 days")))).Relate(mainRels, "own", "settings", "own.xml").
		With("word/own.xml", `<w:settings xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:trackRevisions/></w:settings>`)
	if on["word/settings.xml"] != "" {
		on["word/settings.xml"] = on["word/own.xml"]
	}
	text := func(name, s string) string {
		return `<w:r><w:` + name + ` xml:space="preserve">` + s + `</w:` + name + `></w:r>`
	}
	got := body(t, apply(t, on.Zip(t), `{"op":"write","at":"para:1","text":"Pay in 45 days"}`, `{"op":"replace","find":"45","with":"60"}`))
	if want := para(text("t", "Pay in ") + `<w:del w:id="1"` + by + text("delText", "30") + `</w:del><w:ins w:id="2"` + by + text("t", "60") + `</w:ins>` + text("t", " days")); got != want {
		t.Errorf("got %s", got)
	}
	if got := body(t, apply(t, on.Zip(t), `{"op":"write","at":"para:1","text":"Pay","tracked":false}`)); got != para(text("t", "Pay")) {
		t.Errorf("got %s", got)
	}
}

func TestAnotherAuthorsChangesAreSettled(t *testing.T) {
	base := contract().Bytes()
	blockstest.Equal(t, account(t, base, apply(t, base, `{"op":"accept","at":"para:3"}`)), `change paragraph para:3 "Interest is 4%">"Interest is 4%" [tracked-accepted]`)
	blockstest.Equal(t, blockstest.Records(t, read(t, apply(t, base, `{"op":"reject","at":"para:3"}`, `{"op":"replace","find":"is 2%","with":"is 3%"}`)), "para:3"), "para:3 Interest is 3% [list 1.1]")
}

func TestAFilledControlLosesItsPromptAndTakesTheDate(t *testing.T) {
	control := func(own, content string) []byte {
		return holding(para(run("From: ") + `<w:sdt><w:sdtPr>` + own + `</w:sdtPr><w:sdtContent>` + content + `</w:sdtContent></w:sdt>`))
	}
	const date = `<w:date w:fullDate="2020-01-01T00:00:00Z"><w:dateFormat w:val="dd/MM/yyyy"/></w:date>`
	prompt := looking(`<w:rStyle w:val="PlaceholderText"/>`, "Pick a date.")
	for text, want := range map[string]string{"04/05/2026": `"2026-05-04T00:00:00Z"`, "4th May 2026": `"2026-05-04T00:00:00Z"`, "a day in May": "<w:date>"} {
		got := body(t, set(t, control(`<w:rPr><w:b/></w:rPr><w:showingPlcHdr/>`+date, prompt), "para:1", "From: "+text))
		if !strings.Contains(got, want) || strings.Contains(got, "Pl") || !strings.Contains(got, "<w:sdtContent><w:r><w:rPr><w:b/>") {
			t.Errorf("%s: got %s", text, got)
		}
	}
	filled := control(date, run("01/01/2020"))
	blockstest.Equal(t, account(t, filled, set(t, filled, "para:1", "From: 04/05/2026")), `change paragraph para:1 "From: 01/01/2020">"From: 04/05/2026"`)
	if got := account(t, filled, control(strings.Replace(date, "2020", "2021", 1), run("01/01/2020"))); len(got) != 1 || got[0][0] != '?' {
		t.Errorf("a date that changes behind its text gives %q", got)
	}
	box := func(checked, sign string) []byte {
		return control(`<w14:checkbox xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"><w14:checked w14:val="`+checked+`"/></w14:checkbox>`, run(sign))
	}
	ticked := set(t, box("0", "☐"), "para:1", "From: ☒")
	requireSame(t, "a check box", box("1", "☒"), ticked)
	blockstest.Equal(t, account(t, box("0", "☐"), ticked), `change paragraph para:1 "From: ☐">"From: ☒"`)
	if _, err := trySet(control(`<w:lock w:val="contentLocked"/>`, run("Ann")), "para:1", "From: Bo"); err == nil || !strings.Contains(err.Error(), "locked") {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotBeDoneSaysWhy(t *testing.T) {
	cell := func(own, text string) string {
		return "<w:tc><w:tcPr>" + own + "</w:tcPr>" + para(run(text)) + "</w:tc>"
	}
	mark := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	data := holding(para(mark("begin")+mark("separate")+run("a")) + para(run("a")+mark("end")) + para("<w:pPr><w:sectPr/></w:pPr>"+run("b")) +
		`<w:tbl><w:tblPr/><w:tblGrid><w:gridCol/><w:gridCol/></w:tblGrid><w:tr>` + cell(`<w:gridSpan w:val="2"/>`, "wide") + `</w:tr><w:tr>` +
		cell(`<w:vMerge w:val="restart"/>`, "tall") + cell("", "x") + `</w:tr><w:tr>` + cell("<w:vMerge/>", "") + cell("", "y") + `</w:tr></w:tbl><w:p/>`)
	for object, want := range map[string]string{
		`"write","at":"para:10","text":"x"`:                       "the file has 9 paragraphs",
		`"insert","at":"para:11"`:                                 "the file has 9 paragraphs",
		`"insert","at":"para:1-99999999999999999999"`:             "at most 10000",
		`"write","at":"table:1!B1","text":"x"`:                    "B1 is covered by a merged cell",
		`"write","at":"table:1!B3","values":[[1,2]]`:              "3 rows and 2 columns",
		`"write","at":"table:1!B2","value":{"formula":"=1"}`:      "no formulas",
		`"write","at":"table:1!!","text":"x"`:                     "table:1!B2",
		`"delete","at":"table:1!2:2"`:                             "cut through the merged cell at A3",
		`"move","at":"table:1!A:A","to":"table:1!B:B"`:            "cut through the merged cell at A1",
		`"insert","at":"table:1!B:B","tracked":true`:              `"tracked":false`,
		`"delete","at":"para:1"`:                                  "a field",
		`"delete","at":"para:3"`:                                  "section break",
		`"delete","at":"para:9"`:                                  "must stay",
		`"move","at":"para:1-2","to":"para:4"`:                    "within a table",
		`"replace","find":"a","with":"b"`:                         "para:2",
		`"format","at":"para:1","style":"Fancy"`:                  "heading 1",
		`"accept","at":"para:1"`:                                  "no tracked changes",
		`"insert","at":"table:2","what":"table","values":[["a"]]`: "goes on a paragraph",
	} {
		if _, err := opstest.Apply(editor, job, data, `{"op":`+object+`}`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", object, err, want)
		}
	}
}

func TestNothingIsPutInWhatATrackedChangeDeletes(t *testing.T) {
	data := apply(t, terms(), `{"op":"delete","at":"para:3","tracked":true}`, `{"op":"delete","at":"table:1!2:2","tracked":true}`)
	for _, object := range []string{`"write","at":"para:3"`, `"write","at":"table:1!B2"`, `"insert","at":"para:8"`} {
		if _, err := opstest.Apply(editor, job, data, `{"op":`+object+`,"text":"x"}`); !errors.Is(err, errDeleted) {
			t.Errorf("%s: got %v", object, err)
		}
	}
}

func TestAProtectedDocumentIsRespected(t *testing.T) {
	protected := func(edit string) []byte {
		parts := ooxmltest.Unzip(t, apply(t, nil, `{"op":"create"}`, `{"op":"write","at":"para:1","text":"One"}`))
		return parts.Replace(t, "word/settings.xml", "<w:compat>", `<w:documentProtection w:edit="`+edit+`" w:enforcement="1"/><w:compat>`).Zip(t)
	}
	for edit, object := range map[string]string{
		"readOnly": `{"op":"comment","at":"para:1","text":"x"}`, "comments": `{"op":"write","at":"para:1","text":"x"}`,
		"trackedChanges": `{"op":"write","at":"para:1","text":"x","tracked":false}`, "forms": `{"op":"insert","at":"para:1"}`,
	} {
		if _, err := opstest.Apply(editor, job, protected(edit), object); err == nil || !strings.Contains(err.Error(), "protected") {
			t.Errorf("%s: got %v", edit, err)
		}
	}
	if got := body(t, apply(t, protected("trackedChanges"), `{"op":"write","at":"para:1","text":"Two"}`)); !strings.Contains(got, "<w:ins ") {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsWithheldIsNeitherChangedNorFound(t *testing.T) {
	hiding := ops.Job{Shown: func(r doc.Record) (doc.Record, bool) {
		return r, !strings.Contains(r.Text, "Working") && r.Text != "18,400"
	}}
	for _, object := range []string{
		`"write","at":"para:8","text":"0"`, `"write","at":"table:1!B2","text":"0"`, `"delete","at":"para:2"`, `"delete","at":"table:1!B:B"`, `"delete","at":"footnote:1"`,
		`"move","at":"table:1!2:2","to":"table:1!3:3"`, `"format","at":"table:1","bold":true`, `"insert","at":"para:1","like":"para:8"`, `"reject","at":"table:1"`,
	} {
		if _, err := opstest.Apply(editor, hiding, terms(), `{"op":`+object+`}`); !errors.Is(err, ops.ErrWithheld) {
			t.Errorf("%s: got %v", object, err)
		}
	}
	if _, err := opstest.Apply(editor, hiding, terms(), `{"op":"replace","find":"18,4","with":""}`); err == nil || !strings.Contains(err.Error(), "not found") {
		t.Errorf("got %v", err)
	}
	if _, err := opstest.Apply(editor, hiding, terms(), `{"op":"replace","find":"Fees","with":"Dues"}`, `{"op":"insert","at":"table:1!2:2"}`); err != nil {
		t.Error(err)
	}
}

func TestANewDocument(t *testing.T) {
	data := apply(t, nil, `{"op":"create"}`, `{"op":"write","at":"para:1","text":["Memo","To all","First"]}`, `{"op":"format","at":"para:1","style":"Heading 1"}`,
		`{"op":"format","at":"para:3","style":"List Number"}`, `{"op":"insert","at":"para:4","text":"Second"}`)
	blockstest.Equal(t, blockstest.Records(t, read(t, data), ""), "para:1 Memo [heading 1]", "para:2 To all", "para:3 First [list 1.]", "para:4 Second [list 2.]")
	for _, name := range []string{"a.dotx", "a.docx"} {
		var err error
		if data, err = create(ops.Op{Path: name, Source: &ops.Source{Data: data}}); err != nil {
			t.Fatal(err)
		}
		if isTemplate := strings.Contains(ooxmltest.Unzip(t, data)["[Content_Types].xml"], "template.main"); isTemplate != (name == "a.dotx") {
			t.Errorf("%s has the wrong type", name)
		}
	}
}

func withPicture(t *testing.T, data []byte, at string) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 2000, 500))); err != nil {
		t.Fatal(err)
	}
	changed, err := editor.Apply(ops.Version{Data: data}, []ops.Op{{Kind: ops.Insert, Number: 1, At: at, What: ops.WhatPicture, Name: "Logo", Source: &ops.Source{Data: file.Bytes()}}}, job)
	if err != nil {
		t.Fatal(err)
	}
	keepSample(t, data, changed)
	return changed
}

func TestAPictureComesAndGoesWithItsPart(t *testing.T) {
	ours := withPicture(t, terms(), "para:3")
	if got := account(t, terms(), ours); len(got) != 1 || !strings.HasPrefix(got[0], "add picture para:3") {
		t.Errorf("got %q", got)
	}
	theirs := apply(t, terms(), `{"op":"delete","at":"para:1"}`)
	if got := account(t, theirs, opstest.Merge(t, editor, terms(), ours, theirs)); len(got) != 1 || !strings.HasPrefix(got[0], "add picture para:2") {
		t.Errorf("got %q", got)
	}
	if parts := ooxmltest.Unzip(t, apply(t, ours, `{"op":"delete","at":"para:3"}`)); slices.Contains(parts.Holding("PNG"), "word/media/image1.png") {
		t.Error("the picture is still in the file")
	}
}
