package pptx

import (
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
)

func savedBy(parts ooxmltest.Parts, program string) ooxmltest.Parts {
	const list, part = "_rels/.rels", "docProps/app.xml"
	if parts[part] == "" {
		parts = parts.Relate(list, "about", "extended-properties", part)
	}
	return parts.With(part, "<Properties><Application>"+program+"</Application></Properties>")
}

func TestWhatAnotherProgramAlteredIsToldTogether(t *testing.T) {
	light := func(id int, hex string) string { return box(id, at(10*id, 200, 9, 9, "", "")+solid(hex), "") }
	before := savedBy(lone(t, light(60, "FF0000")+light(61, "FF0000")), "One")
	after := savedBy(lone(t, light(60, "00B050")+light(61, "00B050")), "Another").
		Replace(t, outlookPart, `name="Title"`, `name="Heading"`).Replace(t, outlookPart, run("Two"), marked(`u="sng"`, "", "Two")).
		Relate("_rels/.rels", "more", "custom-properties", "docProps/custom.xml").
		With("docProps/custom.xml", `<Properties><property pid="2" name="Slides"><r8>2</r8></property></Properties>`)
	expect(t, strings.Split(sentences(t, before, after), " / "),
		"Each of 2 shapes (slide 2) changed its fill from red (#FF0000) to green (#00B050).",
		"bold, italics or underlining changed (slide 2); the name of a shape changed (slide 2); not compared", resaved)
	if got := sentences(t, after, after.Replace(t, "docProps/custom.xml", "Slides", "Owner")); !strings.Contains(got, "custom document properties") {
		t.Errorf("a property that is no statistic: got %s", got)
	}
}

func TestADateThatSavingBroughtUpToDateIsATrace(t *testing.T) {
	dated := func(stored string) ooxmltest.Parts {
		parts := lone(t, box(60, at(100, 200, 300, 40, "", ""), run("As of ")+`<a:fld type="datetime1"><a:t>`+stored+`</a:t></a:fld>`))
		if parts["docProps/core.xml"] == "" {
			parts = parts.With("_rels/.rels", strings.Replace(parts["_rels/.rels"], "</Relationships>", `<Relationship Id="core" Target="docProps/core.xml" `+
				`Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"/></Relationships>`, 1))
		}
		return parts.With("docProps/core.xml", "<coreProperties><modified>2025-03-04T10:00:00Z</modified></coreProperties>")
	}
	for _, stored := range []string{"3/4/2025", "04.03.25", "4 March 2025"} {
		expect(t, []string{sentences(t, dated("1/2/24"), dated(stored))}, resaved)
	}
}
