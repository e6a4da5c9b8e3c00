package account_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/ooxmltest"
)

const (
	mainPart = "word/document.xml"
	mainRels = "word/_rels/document.xml.rels"
	rootRels = "_rels/.rels"
	core     = "docProps/core.xml"
)

var rules = account.NewTable(account.Rules{
	Traces: []*account.Trace{{Name: "editing marks", Paths: "@rsid proof cache/**"}},
	Kinds: []*account.Kind{
		{Name: "an animation", Paths: "timing"},
		{Name: "margins", Weight: account.Look, Paths: "margin"},
		{Name: "borders", Weight: account.Look, Paths: "border"},
		{Name: "protection", Weight: account.Setting, Paths: "lock"},
	},
	On:        "lock/@cells",
	Defaults:  map[string]string{"margin/@left|right": "10"},
	Within:    map[string]float64{"margin/@left|right": 0.5},
	Optional:  "margin props",
	Unordered: "props",
})

func file(body string) ooxmltest.Parts {
	return ooxmltest.Parts{
		ooxml.ContentTypesPart: `<Types><Default Extension="xml" ContentType="application/xml"/></Types>`,
		mainPart:               `<document xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">` + body + `</document>`,
	}.Relate(rootRels, "rId1", "officeDocument", mainPart)
}

// read is a reader that knows paragraphs, their text and their alignment.
func read(t *testing.T, parts ooxmltest.Parts) (*account.File, []*account.Rest) {
	t.Helper()
	pkg, err := ooxml.Open(parts.Zip(t), ooxml.WordDocument)
	if err != nil {
		t.Fatal(err)
	}
	f := account.NewFile(pkg, rules)
	main := f.Open(pkg.Main())
	rests := []*account.Rest{nil}
	for p := range main.Root.Claim().All("p") {
		for text := range p.Claim("align").All("t") {
			text.UseText()
		}
		rests = append(rests, main.Take(p, nil))
	}
	if rel, ok := main.FollowType("footnotes"); ok {
		rests[0] = f.Open(rel.Target).Rest(nil)
	}
	rests[0] = account.Join(rests[0], main.Rest(nil))
	return f, rests
}

func compare(t *testing.T, before, after ooxmltest.Parts) account.Account {
	t.Helper()
	a, restsA := read(t, before)
	b, restsB := read(t, after)
	ledger := account.NewLedger(a, b)
	ledger.Check(account.Place{}, restsA[0], restsB[0])
	for i := 1; i < len(restsB); i++ {
		at := account.Place{Locator: fmt.Sprint("para:", i), Name: fmt.Sprint("paragraph ", i)}
		if i < len(restsA) {
			ledger.Check(at, restsA[i], restsB[i])
		} else {
			ledger.Whole(at, doc.OpAdd, restsB[i])
		}
	}
	return ledger.Close(false)
}

func told(a account.Account) string {
	var lines []string
	for _, u := range a.Unseen {
		lines = append(lines, strings.TrimSuffix(u.Why, account.NotCompared))
	}
	for _, note := range a.Notes {
		lines = append(lines, note.Detail)
	}
	return strings.Join(lines, " | ")
}

func TestEachDifferenceEndsSomewhere(t *testing.T) {
	const unknown = "a feature that Docket does not know "
	for _, c := range []struct{ name, before, after, want string }{
		{"claimed", `<p align="l"><t>a</t></p>`, `<p align="r"><t>b</t><t>c</t></p>`, ""},
		{"an attribute beside a claimed one", `<p align="l"/>`, `<p align="l" spin="3"/>`, unknown + "(“spin”) was added (paragraph 1)"},
		{"inside a claimed element", `<p><t>a</t></p>`, `<p><t>a<glow/></t></p>`, unknown + "(“glow”) was added (paragraph 1)"},
		{"passed to a neighbour", `<p><t x="1"/><t/></p>`, `<p><t/><t x="1"/></p>`, unknown + "(“x”) changed (paragraph 1)"},
		{"text", `<p><x>1</x></p>`, `<p><x>2</x></p>`, unknown + "(“text”) changed (paragraph 1)"},
		{"a namespace that Office passes over", `<p><t>a</t></p>`, `<p><t xmlns="urn:other">a</t></p>`, unknown + "(“t”) was added (paragraph 1)"},
		{"named", `<timing><a n="1"/></timing>`, `<timing><a n="2"/></timing>`, "an animation changed"},
		{"removed", `<timing><a/></timing>`, ``, "an animation was removed"},
		{"order", `<timing><a/><b/></timing>`, `<timing><b/><a/></timing>`, "an animation changed"},
		{"order that means nothing", `<p><props><a/><b/></props></p>`, `<p><props><b/><a/></props></p>`, ""},
		{"traces", `<p rsid="1"><proof a="1"/></p>`, `<p rsid="2"><cache><x/></cache></p>`, "Saving the file changed editing marks."},
		{"inside a trace", `<p><proof/></p>`, `<p><proof><timing/></proof></p>`, "an animation was added (paragraph 1)"},
		{"defaults", `<p><lock/></p>`, `<p><lock cells="true"/><margin left="10.2"/></p>`, "Saving the file changed how defaults are written."},
		{"not the default", `<p><lock/></p>`, `<p><lock cells="0"/></p>`, "protection changed (paragraph 1)"},
		{"rounded", `<p><margin left="20"/></p>`, `<p><margin left="20.4"/></p>`, "Saving the file changed the rounding of sizes."},
		{"more than rounded", `<p><margin left="20"/></p>`, `<p><margin left="21"/></p>`, "margins changed (paragraph 1)"},
		{"looks fold", `<p/><p/>`, `<p><border/><margin left="1"/></p><p><border/></p>`, "the look changed: borders (paragraph 1, paragraph 2) and margins (paragraph 1)"},
		{"looks and settings fold", `<p><lock/></p>`, `<p><lock cells="0"/><border/></p>`, "borders changed (paragraph 1); protection changed (paragraph 1)"},
		{"content in a look", `<p/>`, `<p><border><timing/></border></p>`, "an animation was added (paragraph 1) | borders changed (paragraph 1)"},
		{"a new thing brings its look", ``, `<p><border/><timing/></p>`, "an animation was added (paragraph 1)"},
		{"extensions in any order", `<extLst><ext uri="a"><x/></ext><ext uri="b"><y/></ext></extLst>`, `<extLst><ext uri="b"><y/></ext><ext uri="a"><x/></ext></extLst>`, ""},
		{"an extension's key", `<extLst><ext uri="a"><timing/></ext></extLst>`, `<extLst><ext uri="b"><timing/></ext></extLst>`, "an animation changed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := told(compare(t, file(c.before), file(c.after))); got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestParts(t *testing.T) {
	picture := func(id, name, content string) ooxmltest.Parts {
		return file(`<p><pic r:embed="`+id+`"/></p>`).Relate(mainRels, id, "image", "media/"+name).With("word/media/"+name, content)
	}
	plain := file(`<p/>`)
	with := func(relType, name, content string) ooxmltest.Parts {
		return plain.Relate(mainRels, "rId9", relType, name).With("word/"+name, content)
	}
	properties := func(content string) ooxmltest.Parts {
		return plain.Relate(rootRels, "rId2", "core-properties", core).With(core, "<coreProperties>"+content+"</coreProperties>")
	}
	loop := with("chart", "charts/a.xml", `<a n="1"/>`).Relate("word/charts/_rels/a.xml.rels", "rId1", "chart", "a.xml")
	for _, c := range []struct {
		name          string
		before, after ooxmltest.Parts
		want          string
	}{
		{"renamed", picture("rId1", "a.png", "one"), picture("rId7", "b.png", "one"), ""},
		{"other bytes", picture("rId1", "a.png", "one"), picture("rId1", "a.png", "two"), "a picture changed (paragraph 1)"},
		{"other bytes with the same checksum", picture("rId1", "a.png", "plumless"), picture("rId1", "a.png", "buckeroo"), "a picture changed (paragraph 1)"},
		{"respelled", with("chart", "charts/a.xml", `<a m="1" n="2"/>`), with("chart", "charts/a.xml", "<a n='2'\nm='&#49;'></a>"), "Saving the file changed how it is packed."},
		{"an empty list of properties", plain, plain.Relate(rootRels, "rId2", "custom-properties", "docProps/custom.xml").With("docProps/custom.xml", "<Properties/>"), "Saving the file changed how defaults are written."},
		{"macros", plain, with("vbaProject", "vbaProject.bin", "x"), "macros were added"},
		{"a cycle", loop, loop.With("word/charts/a.xml", `<a n="2"/>`), "a chart changed"},
		{"no rule is about an add-in's data", with("customXml", "customXml/i.xml", `<a rsid="1"/>`), with("customXml", "customXml/i.xml", `<a rsid="2"/>`), "data kept by an add-in changed"},
		{"unused", plain, plain.With("word/media/x.png", "x"), "an unused part (a picture) was added"},
		{"damaged", with("footnotes", "footnotes.xml", `<a>`), with("footnotes", "footnotes.xml", `<b>`), "a part that cannot be read (footnotes: "},
		{"outside", plain, plain.Relate(mainRels, "rId9", "attachedTemplate", "file:x"), "a link to another file was added"},
		{"type", plain, plain.Replace(t, ooxml.ContentTypesPart, "application/xml", "macro"), "the file's type (such as template, or with macros) changed"},
		{"stray", plain, plain.Replace(t, rootRels, "Id=", `x="1" Id=`), "the file's index of its own parts changed"},
		{"an empty target", plain.Relate(mainRels, "rId9", "attachedTemplate", "file:x"), plain.Relate(mainRels, "rId9", "attachedTemplate", "file:x").Replace(t, mainRels, "file:x", ""), "a link to another file changed"},
		{"a part's type", with("chart", "charts/a.xml", `<a/>`), with("chart", "charts/a.xml", `<a/>`).Replace(t, ooxml.ContentTypesPart, "</Types>", `<Override PartName="/word/charts/a.xml" ContentType="x/y+xml"/></Types>`),
			"the way that programs are told to read a chart changed"},
		{"an add-in's data", with("customXml", "customXml/i.xml", `<a n="1"/>`), plain, "data kept by an add-in was removed"},
		{"an author that names nobody", properties("<title>A</title>"), properties("<title>A</title><creator>Unknown</creator>"), "Saving the file changed how its properties are written."},
		{"an author is given", properties("<title>A</title>"), properties("<title>A</title><creator>Ann</creator>"), "The file's properties now give its author as “Ann”."},
		{"repacked", plain, plain.Replace(t, rootRels, "rId1", "rId5"), "Saving the file changed how it is packed."},
		{"saved", properties("<modified>1</modified>"), properties("<modified>2</modified>"), "Saving the file changed who saved it and when."},
		{"properties", properties("<title>A</title><subject>S</subject>"), properties("<title>B</title>"), "The file's properties now give its title as “B”, not “A”; they no longer give its subject, “S”."},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := told(compare(t, c.before, c.after)); !strings.HasPrefix(got, c.want) || c.want == "" && got != "" || strings.Contains(got, " | ") {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestAnAuthorWhoGivesWayToNobodyIsTold(t *testing.T) {
	by := func(author string) ooxmltest.Parts {
		return file(`<p/>`).Relate(rootRels, "rId2", "core-properties", core).With(core, "<coreProperties><creator>"+author+"</creator></coreProperties>")
	}
	if got := told(compare(t, by("Ann"), by("openpyxl"))); !strings.Contains(got, "no longer give its author, “Ann”.") {
		t.Errorf("got %q", got)
	}
}

func TestContentIsNotTakenForASettingOfTheSameName(t *testing.T) {
	ledger := account.NewLedger(nil, nil)
	ledger.Add(account.Place{}, account.Differences{Findings: []account.Finding{
		{Kind: &account.Kind{Name: "tags", Weight: account.Setting}}, {Kind: &account.Kind{Name: "tags"}},
	}})
	if a := ledger.Close(false); !a.Content {
		t.Errorf("%+v", a)
	}
}

func TestAddInsDataInAnotherOrder(t *testing.T) {
	with := func(first, second string) ooxmltest.Parts {
		return file(`<p/>`).Relate(mainRels, "rId8", "customXml", "customXml/1.xml").With("word/customXml/1.xml", first).
			Relate(mainRels, "rId9", "customXml", "customXml/2.xml").With("word/customXml/2.xml", second)
	}
	before := with(`<a n="1"/>`, `<b n="2"/>`)
	if a := compare(t, before, with(`<b n='2'></b>`, `<a n='1'></a>`)); a.Unseen != nil {
		t.Errorf("the same data: %+v", a.Unseen)
	}
	if got := told(compare(t, before, with(`<b n='3'></b>`, `<a n='1'></a>`))); got != "data kept by an add-in changed" {
		t.Errorf("other data: %q", got)
	}
}

func TestStatisticsAmongTheCustomPropertiesAreATrace(t *testing.T) {
	with := func(name string) ooxmltest.Parts {
		return file(`<p/>`).Relate(rootRels, "rId2", "custom-properties", "docProps/custom.xml").
			With("docProps/custom.xml", `<Properties><property name="`+name+`"><lpwstr>15</lpwstr></property></Properties>`)
	}
	for name, unseen := range map[string]int{"AppVersion": 0, "Price": 1} {
		if a := compare(t, file(`<p/>`), with(name)); len(a.Unseen) != unseen {
			t.Errorf("%s: %+v", name, a.Unseen)
		}
	}
}

func TestThousandsOfDifferencesAreCounted(t *testing.T) {
	const n = 5000
	a := compare(t, file(strings.Repeat(`<p/>`, n)), file(strings.Repeat(`<p><timing/></p>`, n)))
	if len(a.Unseen) != 1 || !a.Content {
		t.Fatalf("%+v", a)
	}
	u := a.Unseen[0]
	if want := "an animation was added (paragraph 1, paragraph 2, paragraph 3 and 4997 more); not compared"; u.Why != want || u.Count != n || len(u.Places) != 50 || !slices.Contains(u.Places, "para:2") {
		t.Errorf("%+v", u)
	}
}
