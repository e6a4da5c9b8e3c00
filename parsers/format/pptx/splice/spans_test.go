package splice

import (
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
)

func TestSetKeepsWhatTheNotationSpells(t *testing.T) {
	const place = "slide:1/shape:40"
	run := func(format, text string) string { return "<a:r>" + format + "<a:t>" + text + "</a:t></a:r>" }
	for _, c := range []struct{ runs, value, stored string }{
		{run("", "Area 10") + run(`<a:rPr baseline="30000"/>`, "2"), "Area 12³", `<a:rPr baseline="30000"/><a:t>3<`},
		{run("", "Pay ") + run(`<a:rPr strike="sngStrike"/>`, "$9") + run("", " $7"), "Pay ~~$9~~ ~~$7~~ $5", `strike="sngStrike"/><a:t>$7<`},
		{run("", "5 ") + run(`<a:rPr><a:latin typeface="Symbol"/></a:rPr>`, "m"), "5 Ω", "<a:t>W<"},
		{`<a:pPr><a:buAutoNum type="arabicPeriod"/></a:pPr>` + run("", "Plan"), "1. Plan\n2. Ship", "<a:t>Ship<"},
	} {
		before := withAside(t, markup(c.runs))
		after := set(t, before, place, c.value)
		if got := read(t, after, place); got != c.value || !strings.Contains(ooxmltest.Unzip(t, after)[firstSlide], c.stored) {
			t.Errorf("%q reads as %q, or is not stored as %s", c.value, got, c.stored)
		}
		expect(t, told(t, before, after), "shape "+place)
	}
}

func TestAMergeCarriesStruckText(t *testing.T) {
	base := withAside(t, markup("<a:r><a:t>We will renew</a:t></a:r>"))
	ours := withAside(t, markup(`<a:r><a:t>We </a:t></a:r><a:r><a:rPr strike="sngStrike"/><a:t>will</a:t></a:r><a:r><a:t> renew</a:t></a:r>`))
	merged, clashes, err := editor.Merge(base, ours, set(t, base, "slide:1/shape:2", "Update"))
	if err != nil || clashes != nil || !strings.Contains(ooxmltest.Unzip(t, merged)[firstSlide], `strike="sngStrike"/><a:t>will<`) {
		t.Errorf("got %v, %v", clashes, err)
	}
}
