package ooxml

import (
	"slices"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
)

func TestAccountSetsHousekeepingApart(t *testing.T) {
	const core, app = "docProps/core.xml", "docProps/app.xml"
	base := workbook().With(core, `<core><title>Q3</title><modified>2024</modified></core>`).With(app, `<app><Company/><Words>3</Words></app>`)
	saved := base.Replace(t, core, "2024", "2025").Replace(t, app, "3", "4").With("docProps/thumbnail.jpeg", "pixels").With("xl/calcChain.xml", "<c/>").
		Replace(t, "_rels/.rels", "</Rel", `<Relationship Id="t" Type="x/thumbnail" Target="docProps/thumbnail.jpeg"/></Rel`).
		Replace(t, "xl/_rels/workbook.xml.rels", "</Rel", `<Relationship Id="d" Type="x/calcChain" Target="calcChain.xml"/></Rel`)
	const summary = "Saving the file changed who saved it and when, its statistics, its preview picture and the order of calculation."
	for name, c := range map[string]struct {
		after ooxmltest.Parts
		want  []string
	}{
		"nothing":     {base, nil},
		"saved":       {saved, []string{summary}},
		"and a chart": {saved.Replace(t, "xl/charts/chart1.xml", "412", "431"), []string{summary, "xl/charts/chart1.xml"}},
		"and a link":  {saved.Replace(t, "xl/_rels/workbook.xml.rels", "a b", "c"), []string{summary, "xl/_rels/workbook.xml.rels"}},
		"properties": {base.Replace(t, core, "Q3", "Q4").Replace(t, app, "<Company/>", "<Company>Acme</Company>"), []string{
			"The file's properties now give its company as “Acme”.", "The file's properties now give its title as “Q4”, not “Q3”."}},
		"custom properties":     {base.With("docProps/custom.xml", `<Properties><property name="Client"/></Properties>`), []string{"docProps/custom.xml"}},
		"an empty list of them": {base.With("docProps/custom.xml", "<Properties/>"), nil},
		"unreadable":            {base.With(app, "<app>"), []string{"Saving the file changed its statistics.", app}},
	} {
		notes, unseen := Account(Side{Package: open(t, base)}, Side{Package: open(t, c.after)})
		var got []string
		for _, n := range notes {
			got = append(got, n.Detail)
		}
		for _, u := range unseen {
			got = append(got, u.Part)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
