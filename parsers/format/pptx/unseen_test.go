package pptx

import (
	"testing"

	"docket/parsers/ooxml/ooxmltest"
)

func TestUnseen(t *testing.T) {
	const data, drawing = "ppt/diagrams/data1.xml", "ppt/diagrams/drawing1.xml"
	base := rich(t)
	slide := func(match, replacement string) ooxmltest.Parts {
		return base.Replace(t, outlookPart, match, replacement)
	}
	bold := func(text string) string { return `<a:r><a:rPr b="1"/><a:t>` + text + `</a:t></a:r>` }
	revenue := run("Revenue up 8%")
	const eleven = `change shape slide:2/shape:3 "Revenue up 8%\n  led by renewals">"Revenue up 11%\n  led by renewals"`
	const embolden = `change type style slide:2/shape:3 "regular">"bold"`
	renamed := base.Without("ppt/media/image1.png").With("ppt/media/image7.png", "pixels").Replace(t, outlookRels, "image1", "image7").
		Replace(t, outlookRels, `"img"`, `"rId77"`).Replace(t, outlookPart, `"img"`, `"rId77"`)
	for name, c := range map[string]struct {
		after ooxmltest.Parts
		want  []string
	}{
		"split runs":        {slide(revenue, run("Reve")+`<a:r><a:rPr lang="en-GB" err="1" dirty="0"/><a:t>nue up 8%</a:t></a:r><a:endParaRPr sz="900"/>`), []string{resaved}},
		"parts renumbered":  {renamed, []string{resaved}},
		"shape renumbered":  {slide(`id="3" name="Content"`, `id="50" name="Content"`), []string{resaved}},
		"notes renumbered":  {base.Replace(t, "ppt/notesSlides/notesSlide2.xml", `cNvPr id="`, `cNvPr id="5`), []string{resaved}},
		"bold":              {slide(revenue, run("Revenue up ")+bold("8%")), []string{embolden}},
		"bold and text":     {slide(revenue, bold("Revenue")+run(" up 11%")), []string{embolden, eleven}},
		"bold in new text":  {slide(revenue, run("Revenue up ")+bold("11%")), []string{embolden, eleven}},
		"position and text": {slide("up 8%", "up 11%").Replace(t, outlookPart, `y="3429000"`, `y="0"`), []string{`move shape slide:2/shape:3 "29.6 × 7.6 cm at 2.1, 9.5">"29.6 × 7.6 cm at 2.1, 0"`, eleven}},
		"text of a link":    {slide("full report", "short report"), []string{`change shape slide:2/shape:33 "See the full report">"See the short report"`}},
		"link":              {base.Replace(t, outlookRels, "example.com", "example.org"), []string{`change link slide:2/shape:33 "https://example.com/report">"https://example.org/report"`}},
		"picture":           {base.With("ppt/media/image1.png", "others"), []string{`change picture slide:2/shape:30 "PNG, 1 kB">"PNG, 1 kB"`, "a picture that cannot be drawn here changed (slide 2)"}},
		"chart":             {base.Replace(t, "ppt/charts/chart1.xml", "412", "431"), []string{"a chart changed (slide 2)"}},
		"alt text":          {slide(`name="Logo"`, `name="Logo" descr="A ship"`), []string{`add alt text slide:2/shape:30 "">"A ship"`}},
		"animation":         {slide("</p:sld>", "<p:timing><p:bldLst/></p:timing></p:sld>"), []string{"an animation was added (slide 2)"}},
		"unknown element":   {slide("</p:sld>", "<p:novel/></p:sld>"), []string{"a feature that Docket does not know (“novel”) was added (slide 2)"}},
		"stacking":          {slide(picture, "").Replace(t, outlookPart, "</p:spTree>", picture+"</p:spTree>"), []string{"the order in which shapes are read out changed (slide 2)"}},
		"other layout": {base.Replace(t, outlookRels, "slideLayout2", "slideLayout1"), []string{`change layout slide:2 "the layout “Title and Content”">"the layout “Title Slide”"`,
			`change background slide:2 "white (#FFFFFF)">"dark blue (#14304F)"`, `change text colour slide:2/shape:2 "dark blue (#14304F)">"white (#FFFFFF)"`,
			`change text colour slide:2/shape:3 "dark blue (#23303D)">"light grey (#EDF2F7)"`,
			"the look changed: bullets (slide 2), indents and tabs (slide 2) and the size of text (slide 2)"}},
		"layout": {base.Replace(t, "ppt/slideLayouts/slideLayout1.xml", "accent2", "accent3"),
			[]string{"note: On the layout “Title Slide”, used by slide 1: The shape “Rule” changed its fill from orange (#F0A636) to green (#3F8F5B)."}},
		"master": {base.Replace(t, "ppt/slideMasters/slideMaster1.xml", "accent1", "accent3"),
			[]string{"note: On the slide master, used by slides 2–5: The shape “Rule” changed its fill from dark blue (#0F7B8A) to green (#3F8F5B)."}},
		"stray part": {base.With("ppt/vbaProject.bin", "x"), []string{"an unused part (macros) was added"}},
		"comments": {withShape(t, base, "", [3]string{"c", "comments", "../comments/comment1.xml"}).With("ppt/comments/comment1.xml", "<cmLst><cm><text>Check this</text></cm></cmLst>"),
			[]string{`add comment slide:2/comments "">"Someone: Check this"`}},
		"shape hidden": {slide(`name="Logo"`, `name="Logo" hidden="1"`), []string{`change shape slide:2/shape:30 "shown">"hidden" hidden`}},
		"picture removed": {slide(picture, ""), []string{`remove shape slide:2/shape:30 "">""`,
			"a picture that is stored but not shown was added (slide 2)"}},
		"SmartArt": {base.Replace(t, data, "Ship", "Launch").Replace(t, drawing, "Ship", "Launch"),
			[]string{`change shape slide:2/shape:32 "Plan\n  Budget\nShip">"Plan\n  Budget\nLaunch"`}},
		"SmartArt's drawing alone": {base.Replace(t, drawing, "Ship", "Sink"), []string{"the design of a SmartArt diagram changed (slide 2)",
			"a mismatch between SmartArt's text and its drawing was added (slide 2)"}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, compareParts(t, base, c.after), c.want...) })
	}
}

func TestAnimationFollowsShapeIDs(t *testing.T) {
	before := rich(t).Replace(t, outlookPart, "</p:sld>", `<p:timing><p:spTgt spid="30"/></p:timing></p:sld>`)
	after := before.Replace(t, outlookPart, `id="30" name="Logo"`, `id="31" name="Logo"`).Replace(t, outlookPart, `id="31" name="Sales"`, `id="30" name="Sales"`)
	expect(t, compareParts(t, before, after), "an animation changed (slide 2)", resaved)
}
