package docx

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
)

func paragraphs(texts ...string) []block {
	var all []block
	for _, text := range texts {
		all = append(all, block{Clause: 1, Text: text})
	}
	return all
}

func compare(t *testing.T, before, after []block) *blockdiff.Diff {
	t.Helper()
	return blockdiff.Compare(build(t, before...), build(t, after...))
}

func TestAChangeInOnePlaceIsShownOnce(t *testing.T) {
	before := read(t, contract().Bytes())
	for _, c := range []struct{ part, old, new, want string }{
		{"document", "30 days", "45 days", `change paragraph para:2 "Fees are due in 30 days.">"Fees are due in 45 days."`},
		{"footnotes", "invoice", "order", `change footnote footnote:1 "From the invoice date.">"From the order date."`},
		{"header", "Acme", "Apex", `change header header:1 "Acme Ltd">"Apex Ltd"`},
		{"footer", "Confidential", "Public", `change footer footer:1 "Confidential">"Public"`},
		{"comments", "Check", "Drop", `change comment comment:1 "Check this.">"Drop this."`},
		{"comments", `"Bo"`, `"Cy"`, `change author comment:1 "Bo">"Cy"`},
		{"document", textBox("Draft only"), textBox("Final"), `change text box textbox:1 "Draft only">"Final"`},
		{"_rels/document.xml.rels", "example.com", "example.net", `change link para:4 "https://example.com/terms">"https://example.net/terms"`},
		{"document", "18,400", "19,150", `change cell para:8 "18,400">"19,150"`},
		{"document", "Inner", "Nested", `change cell para:11 "Inner">"Nested"`},
		{"document", run("Signed"), looking("<w:vanish/>", "Signed"), `change paragraph para:9 "Signed">"Signed" [hidden]`},
		{"document", run("Signed"), looking("<w:i/>", "Signed"), "Formatting changed: italics (para:9)."},
		{"document", run("Signed"), run("Si") + `<w:proofErr w:type="spellStart"/><w:r w:rsidR="00AB"><w:t>gned</w:t></w:r>`, "Saving the file changed how its text is written."},
		{"settings", "</w:settings>", "<w:trackRevisions/></w:settings>", "Track Changes was turned on."},
		{"document", "Draft only</w:t></w:r></w:p></w:txbxContent></w:pict>", "Other</w:t></w:r></w:p></w:txbxContent></w:pict>",
			"? a copy of a text box with other text, which older programs show, was added (textbox:1); not compared"},
	} {
		name := "word/" + c.part
		if !strings.HasSuffix(name, ".rels") {
			name += ".xml"
		}
		after := read(t, ooxmltest.Unzip(t, contract().Bytes()).Replace(t, name, c.old, c.new).Zip(t))
		blockstest.Equal(t, blockstest.Account(t, blockdiff.Compare(before, after)), c.want)
	}
}

func TestAStoredPageNumberIsNotWording(t *testing.T) {
	version := func(number string) *blocks.Document {
		field := `</w:t></w:r><w:fldSimple w:instr=" PAGE ">` + run(number) + `</w:fldSimple><w:r><w:t xml:space="preserve">`
		return read(t, ooxmltest.Unzip(t, contract().Bytes()).Replace(t, "word/footer.xml", "Confidential", "Page "+field+" of 9").Zip(t))
	}
	blockstest.Equal(t, blockstest.Records(t, version("17"), "footer:1"), "footer:1 Page # of 9")
	blockstest.Equal(t, blockstest.Account(t, blockdiff.Compare(version("17"), version("3"))), "Saving the file changed how its text is written.")
	blockstest.Equal(t, blockstest.Changes(t, blockdiff.Compare(version("17"), version("pay"))), `change footer footer:1 "Page # of 9">"Page pay of 9"`)
}

func TestEndnotes(t *testing.T) {
	version := func(text string) *blocks.Document {
		parts := ooxmltest.Unzip(t, docxwrite.Document{Blocks: []block{{Text: "Claim", Footnote: text}}}.Bytes())
		renamed := ooxmltest.Parts{}
		for name, content := range parts {
			renamed[strings.ReplaceAll(name, "footnote", "endnote")] = strings.ReplaceAll(content, "footnote", "endnote")
		}
		return read(t, renamed.Zip(t))
	}
	blockstest.Equal(t, blockstest.Account(t, blockdiff.Compare(version("Smith 2020"), version("Smith 2021"))), `change endnote endnote:1 "Smith 2020">"Smith 2021"`)
}

func TestTrackedChanges(t *testing.T) {
	rate := func(r ...docxwrite.Run) []block {
		return []block{{Text: "Interest is ", Runs: r}, {Text: "Notice is a month."}}
	}
	plain, tracked := rate(docxwrite.Run{Text: "2%"}), rate(docxwrite.Run{Text: "2%", DeletedBy: "Ann"}, docxwrite.Run{Text: "4%", InsertedBy: "Ann"})
	sly := append([]block{tracked[0]}, block{Text: "Notice is a year."})
	for name, c := range map[string]struct {
		before, after []block
		want          []string
	}{
		"made": {plain, tracked, []string{"[tracked] Tracked: Ann deleted “2%”. Tracked: Ann inserted “4%”."}},
		"accepted": {tracked, rate(docxwrite.Run{Text: "4%"}),
			[]string{"[tracked-accepted] A tracked change was accepted: Ann deleted “2%”. A tracked change was accepted: Ann inserted “4%”."}},
		"rejected": {tracked, plain,
			[]string{"[tracked-rejected] A tracked change was rejected: Ann deleted “2%”. A tracked change was rejected: Ann inserted “4%”."}},
		"beside an untracked one": {plain, sly, []string{"[tracked] Tracked: Ann deleted “2%”. Tracked: Ann inserted “4%”.",
			"[untracked] Not tracked, though other changes are."}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for change := range compare(t, c.before, c.after).Changes() {
				got = append(got, fmt.Sprint(change.Flags, " ", change.Detail))
			}
			blockstest.Equal(t, got, c.want...)
		})
	}
}

func TestParagraphsAreAlignedAndFollowed(t *testing.T) {
	const long = "Either party may end this agreement by giving the other notice of "
	d := compare(t,
		paragraphs(long+"one month.", "Scope", "Fees", "Dropped", "Same", "Law", "Same"),
		paragraphs("Law", "Scope", "Fees", "Same", "Same", long+"three months."))
	blockstest.Equal(t, blockstest.Account(t, d),
		`move paragraph para:6>para:1 "Law">"Law"`,
		`remove paragraph para:4 "Dropped">""`,
		`move paragraph para:1>para:6 "`+long+`one month.">"`+long+`three months."`,
		`change paragraph para:6 "`+long+`one month.">"`+long+`three months."`)
	blockstest.Equal(t, blockstest.Follows(d, "para:1", "para:2-3", "para:4", "para:3-5", "para:6", "para:7", ""),
		"para:1>para:6 altered", "para:2-3>para:2-3 kept", "para:4> lost", "para:3-5>para:3-4 altered", "para:6>para:1 kept", "para:7>para:5 kept", "> altered")
}

func TestFreshnessNeverSearchesForEqualText(t *testing.T) {
	d := compare(t, paragraphs("Hosting", "Due in 30 days", "Licences", "Due in 30 days"), paragraphs("Hosting", "Due in 45 days", "Licences", "Due in 30 days"))
	blockstest.Equal(t, blockstest.Follows(d, "para:2", "para:4"), "para:2>para:2 altered", "para:4>para:4 kept")
}

func TestANewClauseDoesNotChangeThoseItRenumbers(t *testing.T) {
	blockstest.Equal(t, blockstest.Account(t, compare(t, paragraphs("Scope", "Fees"), paragraphs("Terms", "Scope", "Fees"))), `add paragraph para:1 "">"Terms"`)
}

func TestTables(t *testing.T) {
	grid := func(rows ...string) []block {
		var cells [][]string
		for _, row := range rows {
			cells = append(cells, strings.Fields(row))
		}
		return []block{{Table: cells}}
	}
	before := grid("Item Units Cost", "Hosting 12 18,400", "Licences 40 46,800", "Travel 3 900")
	for name, c := range map[string]struct {
		after []block
		want  []string
	}{
		"a row and a cell": {grid("Item Units Cost", "Support 2 6,000", "Hosting 12 19,150", "Licences 40 46,800", "Travel 3 900"),
			[]string{`add row para:4-6 "">"Support | 2 | 6,000"`, `change cell para:9 "18,400">"19,150"`}},
		"a column added": {grid("Item Owner Units Cost", "Hosting Ann 12 18,400", "Licences Bo 40 46,800", "Travel Cy 3 900"),
			[]string{`add column table:1 "">"Owner | Ann | Bo | Cy"`}},
		"a column removed": {grid("Item Cost", "Hosting 18,400", "Licences 46,800", "Travel 900"),
			[]string{`remove column table:1 "Units | 12 | 40 | 3">""`}},
		"two columns swapped": {grid("Item Cost Units", "Hosting 18,400 12", "Licences 46,800 40", "Travel 900 3"),
			[]string{`move column table:1 "Cost | 18,400 | 46,800 | 900">"Cost | 18,400 | 46,800 | 900"`}},
		"a row moved": {grid("Item Units Cost", "Travel 3 900", "Hosting 12 18,400", "Licences 40 46,800"),
			[]string{`move row para:10-12>para:4-6 "Travel | 3 | 900">"Travel | 3 | 900"`}},
	} {
		t.Run(name, func(t *testing.T) { blockstest.Equal(t, blockstest.Changes(t, compare(t, before, c.after)), c.want...) })
	}
}

func TestATableOfProseIsMatchedByLikeness(t *testing.T) {
	const fees, law = "Fees are paid within a month of the ", "This agreement is under the law of "
	d := compare(t, []block{{Table: [][]string{{fees + "invoice"}, {law + "England"}}}},
		[]block{{Table: [][]string{{"Nobody may sublet"}, {fees + "order"}, {law + "Wales"}}}})
	blockstest.Equal(t, blockstest.Changes(t, d), `add row para:1 "">"Nobody may sublet"`,
		`change cell para:2 "`+fees+`invoice">"`+fees+`order"`, `change cell para:3 "`+law+`England">"`+law+`Wales"`)
}

func BenchmarkDiff(b *testing.B) {
	var texts []string
	for i := range 5000 {
		texts = append(texts, fmt.Sprintf("Clause %d says that the supplier shall keep the service running, and report on it each month.", i))
	}
	before := docxwrite.Document{Blocks: paragraphs(texts...)}.Bytes()
	texts[2500] += " Or not."
	after := docxwrite.Document{Blocks: paragraphs(texts...)}.Bytes()
	for b.Loop() {
		blockdiff.Compare(read(b, before), read(b, after))
	}
}
