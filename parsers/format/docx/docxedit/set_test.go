package docxedit

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
	"docket/testdata/corpus"
)

func set(t testing.TB, data []byte, pairs ...string) []byte {
	t.Helper()
	changed, err := trySet(data, pairs...)
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

func TestSetChangesOnePlaceAndOnePart(t *testing.T) {
	data := contract().Bytes()
	before, _ := ooxml.Open(data, ooxml.WordDocument)
	for _, c := range []struct{ locator, text, want string }{
		{"para:2", "Fees are due in 45 days.", `change paragraph para:2 "Fees are due in 30 days.">"Fees are due in 45 days."`},
		{"para:1", "A <b> & c\td\r\ne ", `change paragraph para:1 "Agreement">"A <b> & c\td\ne "`},
		{"para:3", "The rate is 4%", `change paragraph para:3 "Interest is 4%">"The rate is 4%"`},
		{"para:3", "Interest is nil", `change paragraph para:3 "Interest is 4%">"Interest is nil" [tracked-rejected]`},
		{"para:4", "See our new terms today", `change paragraph para:4 "See our terms">"See our new terms today"`},
		{"para:8", "", `change cell para:8 "18,400">""`},
		{"para:12", "Was empty", `change cell para:12 "">"Was empty"`},
		{"footnote:1", "From delivery.", `change footnote footnote:1 "From the invoice date.">"From delivery."`},
		{"header:1", "Apex Ltd", `change header header:1 "Acme Ltd">"Apex Ltd"`},
		{"textbox:1", "Final", `change text box textbox:1 "Draft only">"Final"`},
	} {
		changed := set(t, data, c.locator, c.text)
		blockstest.Equal(t, blockstest.Account(t, blockdiff.Compare(read(t, data), read(t, changed))), c.want)
		after, _ := ooxml.Open(changed, ooxml.WordDocument)
		if rewritten := slices.DeleteFunc(slices.Clone(after.Parts()), func(p string) bool { return ooxml.StoredAlike(before, p, after, p) }); len(rewritten) != 1 {
			t.Errorf("%s: %q were written again", c.locator, rewritten)
		}
	}
}

func TestSetKeepsTheXMLAroundIt(t *testing.T) {
	text := func(s string) string { return `<w:t xml:space="preserve">` + s + `</w:t>` }
	fresh := func(s string) string { return "<w:r>" + text(s) + "</w:r>" }
	const bold = "<w:r><w:rPr><w:b/></w:rPr>"
	inserted := `<w:ins w:author="Ann">` + run("new") + `</w:ins>`
	link := `<w:hyperlink w:anchor="a">` + run("here") + `</w:hyperlink>`
	for _, c := range []struct{ xml, text, want string }{
		{para(fresh("Pay ") + looking("<w:b/>", "30") + fresh(" now")), "Pay 45 now", para(fresh("Pay ") + bold + text("45") + "</w:r>" + fresh(" now"))},
		{para(run("Sig") + run("ned")), "Sealed", para(fresh("Sealed"))},
		{`<w:p w:rsidR="1"/>`, "a", `<w:p w:rsidR="1">` + fresh("a") + "</w:p>"},
		{para("<w:pPr><w:rPr><w:b/><w:vanish/></w:rPr></w:pPr>"), "a", para("<w:pPr><w:rPr><w:b/><w:vanish/></w:rPr></w:pPr>" + bold + text("a") + "</w:r>")},
		{para(inserted), "A new one", para(fresh("A ") + inserted + fresh(" one"))},
		{para(inserted), "old", para(fresh("old"))},
		{para(link), "here too", para(link + fresh(" too"))},
		{para(looking("<w:vanish/>", "secret")), "secret seen", para(looking("<w:vanish/>", "secret") + fresh(" seen"))},
		{para(`<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>`), "✓ done", para(`<w:r><w:sym w:font="Wingdings" w:char="F0FC"/>` + text(" done") + `</w:r>`)},
		{para(`<w:sdt><w:sdtPr><w:showingPlcHdr/><w:dataBinding w:xpath="/title"/></w:sdtPr><w:sdtContent>` + run("Title") + `</w:sdtContent></w:sdt>`), "Plan",
			para(`<w:sdt><w:sdtPr></w:sdtPr><w:sdtContent>` + fresh("Plan") + `</w:sdtContent></w:sdt>`)},
	} {
		data := docxwrite.Document{Blocks: []block{{XML: c.xml}}}.Bytes()
		want := strings.Replace(ooxmltest.Unzip(t, data)[mainPart], c.xml, c.want, 1)
		if got := ooxmltest.Unzip(t, set(t, data, "para:1", c.text))[mainPart]; got != want {
			t.Errorf("%q: got %s", c.text, got[strings.Index(got, "<w:body>"):strings.Index(got, "<w:sectPr>")])
		}
	}
}

func TestSetSaysWhyNot(t *testing.T) {
	data := docxwrite.Document{Blocks: []block{
		{Runs: runs{{Text: "one two three", InsertedBy: "Ann"}}}, {XML: para(`<w:oMath>` + run("x") + `</w:oMath>`)}, {Table: [][]string{{"a"}}},
	}}.Bytes()
	for want, pairs := range map[string][]string{
		"tracked change by Ann": {"para:1", "one or three"}, "equation": {"para:2", "y"}, "U+001B": {"para:3", "\x1b"}, "UTF-8": {"para:3", "\xff"},
		"set twice": {"para:3", "b", "PARA:3", "c"}, "one paragraph at a time": {"para:1-2", ""}, "like para:12": {"table:1", ""},
	} {
		if _, err := trySet(data, pairs...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", pairs, err, want)
		}
	}
	if _, err := trySet(data, "para:9", ""); !errors.Is(err, doc.ErrNoPlace) {
		t.Errorf("got %v", err)
	}
}

func FuzzSet(f *testing.F) {
	data := contract().Bytes()
	f.Add(uint8(3), "See\tour other terms\n")
	f.Fuzz(func(t *testing.T, n uint8, text string) {
		locator := fmt.Sprint("para:", n%13+1)
		changed, err := trySet(data, locator, text)
		if err != nil {
			if strings.Contains(err.Error(), "in place") || strings.Contains(err.Error(), "stored in a way") {
				t.Fatal(err)
			}
			return
		}
		_, found, _ := read(t, changed).Find(locator)
		if want, _ := storable(text); found[0].Current() != want {
			t.Errorf("got %q, want %q", found[0].Current(), want)
		}
	})
}

func TestCorpusSet(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 7))
	for _, s := range blockstest.Samples(t, "docx") {
		if !s.Opens {
			continue
		}
		data := corpus.Read(t, s.File)
		before := read(t, data)
		for round := range 3 {
			locator := fmt.Sprint("para:", 1+random.IntN(before.Count(unitPara)))
			_, found, _ := before.Find(locator)
			text := []string{found[0].Current() + " Added.", "Replaced", "First, " + found[0].Current()}[round]
			changed, err := trySet(data, locator, text)
			if err != nil && strings.Contains(err.Error(), "must stay as it is") {
				continue
			} else if err != nil {
				t.Fatalf("%s: %v", s.File, err)
			}
			// New words take on neither a tracked change of formatting nor an equation's font.
			apart := found[0].Marked() || slices.ContainsFunc(found[0].Props, func(p blocks.Prop) bool { return strings.Contains(p.Name, "equation") })
			got := slices.DeleteFunc(blockstest.Account(t, blockdiff.Compare(before, read(t, changed))), func(line string) bool {
				wentWithText := strings.HasPrefix(line, "remove link") && round == 1 || line == "Saving the file changed its preview picture."
				return wentWithText || strings.Contains(line, "link to the document's data") || apart && strings.HasPrefix(line, "Formatting changed")
			})
			if len(got) != 1 || !strings.Contains(got[0], fmt.Sprintf(" %s %q>%q", locator, found[0].Current(), text)) {
				t.Errorf("%s, %s: got %.200q", s.File, locator, got)
			}
		}
	}
}

func TestSetKeepsWhatTheNotationSays(t *testing.T) {
	const raised, greek = `<w:vertAlign w:val="superscript"/>`, `<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>`
	area, dose := para(run("Area 12 m")+looking(raised, "2")+run(" net")), para(run("5 ")+looking(greek, "m")+run("g"))
	for _, c := range []struct{ xml, text, stored string }{
		{area, "Area 12 m³ net", raised + `</w:rPr><w:t xml:space="preserve">3<`},
		{area, "Area 12 m² net, 9 m² gross", raised + `</w:rPr><w:t xml:space="preserve">2<`},
		{area, "Area 12 m2 net", "m2<"},
		{para(run("a ") + looking("<w:strike/>", "b") + run(" c")), "a b ~~c~~", `<w:strike w:val="1"/></w:rPr><w:t xml:space="preserve">c<`},
		{para(looking(greek, "a")), "β", ">b<"},
		{para(looking(greek, "a")), "alpha", `"Calibri"/></w:rPr><w:t xml:space="preserve">alpha<`},
		{dose, "50 μg", ">50 <"},
	} {
		changed := set(t, holding(c.xml), "para:1", c.text)
		if xml := ooxmltest.Unzip(t, changed)[mainPart]; !strings.Contains(xml, c.stored) {
			t.Errorf("%q is stored as %s", c.text, xml)
		}
	}
}
