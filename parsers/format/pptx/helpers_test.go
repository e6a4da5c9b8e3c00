package pptx

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

const (
	outlookPart = "ppt/slides/slide2.xml"
	outlookRels = "ppt/slides/_rels/slide2.xml.rels"
	costsPart   = "ppt/slides/slide3.xml"
	relType     = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
	resaved     = "saved"
)

func board() pptxwrite.Deck {
	return pptxwrite.Deck{Slides: []pptxwrite.Slide{
		{ID: 256, Title: "Board update", Subtitle: "October"},
		{ID: 257, Title: "Outlook", Figures: []pptxwrite.Figure{{Value: "412k", Label: "Revenue"}, {Value: "2%", Label: "Churn"}},
			Bullets: []string{"Revenue up 8%", "\tled by renewals"}, Notes: "Pause here."},
		{ID: 258, Title: "Costs", Table: [][]string{{"Item", "Units", "Cost"}, {"Hosting", "12", "18,400"}, {"Licences", "40", "46,800"}, {"Travel", "3", "900"}}},
		{ID: 259, Title: "Risks", Bullets: []string{"Hiring is slow"}},
		{ID: 260, Title: "Backup", Hidden: true},
	}}
}

// withShape puts a shape on the second slide, with relationships given as id, type and target.
func withShape(t testing.TB, parts ooxmltest.Parts, shape string, rels ...[3]string) ooxmltest.Parts {
	parts = parts.Replace(t, outlookPart, "</p:spTree>", shape+"</p:spTree>")
	for _, r := range rels {
		mode := ""
		if strings.HasPrefix(r[2], "https:") {
			mode = ` TargetMode="External"`
		}
		parts = parts.Replace(t, outlookRels, "</Relationships>", fmt.Sprintf(`<Relationship Id=%q Type=%q Target=%q%s/></Relationships>`, r[0], relType+r[1], r[2], mode))
	}
	return parts
}

func frame(id int, name, graphic string) string {
	return fmt.Sprintf(`<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="%d" name=%q/></p:nvGraphicFramePr><a:graphic><a:graphicData>%s</a:graphicData></a:graphic></p:graphicFrame>`, id, name, graphic)
}

func textBox(id int, name, paragraphs string) string {
	return fmt.Sprintf(`<p:sp><p:nvSpPr><p:cNvPr id="%d" name=%q/><p:cNvSpPr txBox="1"/></p:nvSpPr><p:txBody>%s</p:txBody></p:sp>`, id, name, paragraphs)
}

func run(text string) string { return `<a:r><a:t>` + text + `</a:t></a:r>` }

const picture = `<p:pic><p:nvPicPr><p:cNvPr id="30" name="Logo"/></p:nvPicPr><p:blipFill><a:blip r:embed="img"/></p:blipFill></p:pic>`

// rich is the board with a picture, a chart, SmartArt and a link on its second slide.
func rich(t testing.TB) ooxmltest.Parts {
	const a = ` xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"`
	parts := ooxmltest.Unzip(t, board().Bytes())
	parts = withShape(t, parts, picture, [3]string{"img", "image", "../media/image1.png"}).With("ppt/media/image1.png", "pixels")
	parts = withShape(t, parts, frame(31, "Sales", `<chart r:id="chart"/>`), [3]string{"chart", "chart", "/ppt/charts/chart1.xml"}).
		With("ppt/charts/chart1.xml", `<chartSpace><v>412</v></chartSpace>`)
	point := func(id, text string) string {
		return `<pt modelId="` + id + `"><t><a:p>` + run(text) + `</a:p></t></pt>`
	}
	drawn := func(text string) string { return `<sp><txBody><a:p>` + run(text) + `</a:p></txBody></sp>` }
	parts = withShape(t, parts, frame(32, "Steps", `<relIds r:dm="data"/>`),
		[3]string{"data", "diagramData", "../diagrams/data1.xml"}, [3]string{"drawing", "diagramDrawing", "../diagrams/drawing1.xml"}).
		With("ppt/diagrams/data1.xml", `<dataModel`+a+`><ptLst><pt modelId="0" type="doc"/>`+point("3", "Ship")+point("1", "Plan")+point("2", "Budget")+`</ptLst>`+
			`<cxnLst><cxn srcId="0" destId="3" srcOrd="1"/><cxn srcId="0" destId="1" srcOrd="0"/><cxn srcId="1" destId="2" srcOrd="0"/></cxnLst>`+
			`<extLst><a:ext><dataModelExt relId="drawing"/></a:ext></extLst></dataModel>`).
		With("ppt/diagrams/drawing1.xml", `<drawing`+a+`>`+drawn("Plan")+drawn("Budget")+drawn("Ship")+`</drawing>`)
	return withShape(t, parts, textBox(33, "Source", `<a:p>`+run("See the ")+`<a:r><a:rPr><a:hlinkClick r:id="link"/></a:rPr><a:t>full report</a:t></a:r></a:p>`),
		[3]string{"link", "hyperlink", "https://example.com/report"})
}

func parse(t testing.TB, data []byte) *deck.Deck {
	t.Helper()
	d, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func records(t testing.TB, d *deck.Deck, locator string) []string {
	t.Helper()
	selection, err := d.Select(locator)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for r := range selection.Records {
		lines = append(lines, strings.Join(slices.Concat([]string{r.Locator}, r.Labels, []string{r.Text}), " "))
	}
	return lines
}

// told lists all that a diff says, and checks what must hold of every diff.
func told(t testing.TB, diff *deckdiff.Diff) []string {
	t.Helper()
	var lines []string
	for c := range diff.Changes() {
		version := diff.After
		if c.Op == doc.OpRemove {
			version = diff.Before
		}
		if selection, err := version.Select(c.Locator); err != nil || selection.Locator != c.Locator || c.Flags == nil {
			t.Errorf("%+v: %v", c, err)
		}
		line := fmt.Sprintf("%s %s %s %q>%q", c.Op, c.What, c.Locator, c.Before, c.After)
		if c.From != "" {
			line += " from " + c.From
		}
		lines = append(lines, strings.Join(append([]string{line}, c.Flags...), " "))
	}
	if diff.Stat().Total() != len(lines) {
		t.Errorf("%+v counts %d changes", diff.Stat(), len(lines))
	}
	for _, u := range diff.Unseen() {
		if u.Part == "" {
			t.Errorf("%q names no part", u.Why)
		}
		lines = append(lines, strings.TrimSuffix(u.Why, "; not compared"))
	}
	for _, n := range diff.Notes() {
		if n.What == doc.WhatSaving {
			lines = append(lines, resaved)
		} else {
			lines = append(lines, "note: "+n.Detail)
		}
	}
	return lines
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
