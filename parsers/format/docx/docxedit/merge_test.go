package docxedit

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
)

func clauses(texts string) []byte {
	return docxwrite.Document{Blocks: paragraphs(strings.Split(texts, ",")...)}.Bytes()
}

// merged returns the changes that a merge makes to theirs, or else its clashes.
func merged(t *testing.T, base, ours, theirs []byte) []string {
	t.Helper()
	data, clashes, err := editor.Merge(base, ours, theirs)
	if err != nil || (data == nil) == (clashes == nil) {
		t.Fatalf("got %d bytes, %v, %v", len(data), clashes, err)
	}
	if data != nil {
		return blockstest.Account(t, blockdiff.Compare(read(t, theirs), read(t, data)))
	}
	var lines []string
	for _, c := range clashes {
		lines = append(lines, fmt.Sprintf("%s: %s [%s|%s|%s]", c.Locator, c.Why, c.Base, c.Ours, c.Theirs))
	}
	return lines
}

func TestMergeOfParagraphs(t *testing.T) {
	for _, c := range []struct{ ours, theirs, want string }{
		{"Scope,Due in 45 days,Law,End", "Parties,Scope,Due in 30 days,Law of Wales,End", `change paragraph para:3 "Due in 30 days">"Due in 45 days"`},
		{"Scope,Due in 45 days,Law,End", "Scope,Law,End,Due in 30 days", `change paragraph para:4 "Due in 30 days">"Due in 45 days"`},
		{"Scope,Due in 30 days,Tax,Law,End", "Parties,Scope,Law,End", `add paragraph para:3 "">"Tax"`},
		{"Tax,Scope,Due in 30 days,Law,End", "Scope,Law,End", `add paragraph para:1 "">"Tax"`},
		{"Scope,Due in 30 days,End", "Parties,Scope,Due in 30 days,Law,End", `remove paragraph para:4 "Law">""`},
		{"Scope,Due in 45 days,Law,End", "Scope,Due in 60 days,Law,End", "para:2: both changed this paragraph [Due in 30 days|Due in 45 days|Due in 60 days]"},
		{"Scope,Due in 45 days,Law,End", "Scope,Law,End", "para:2: the edit changes this paragraph, which has since been removed [Due in 30 days|Due in 45 days|]"},
		{"Scope,Law,End", "Scope,Due in 60 days,Law,End", "para:2: the edit removes this paragraph, which has since been changed or moved [Due in 30 days||Due in 60 days]"},
		{"Scope,Tax,Due in 30 days,Law,End", "Scope,Duty,Due in 30 days,Law,End", "para:2: both added paragraphs here [|Tax|Duty]"},
		{"End,Scope,Due in 30 days,Law", "Scope,Due in 30 days,Law,End,More", `move paragraph para:4>para:1 "End">"End"`},
	} {
		base := clauses("Scope,Due in 30 days,Law,End")
		blockstest.Equal(t, merged(t, base, clauses(c.ours), clauses(c.theirs)), c.want)
		if !strings.HasPrefix(c.want, "para:") {
			blockstest.Equal(t, merged(t, base, clauses(c.ours), clauses(c.ours)))
		}
	}
}

func TestMergeNeverDropsPartOfAnEdit(t *testing.T) {
	base := contract().Bytes()
	theirs := set(t, base, "para:1", "Contract")
	reworded := set(t, base, "para:8", "19,150", "footnote:1", "From delivery.", "textbox:1", "Final")
	blockstest.Equal(t, merged(t, base, reworded, theirs), `change footnote footnote:1 "From the invoice date.">"From delivery."`,
		`change cell para:8 "18,400">"19,150"`, `change text box textbox:1 "Draft only">"Final"`)
	for _, c := range []struct{ part, old, new, want string }{
		{mainPart, run("Signed"), looking("<w:i/>", "Signed"), "italics"},
		{mainPart, run("Signed"), run("Signed") + `<w:ins w:author="Cy">` + run("!") + `</w:ins>`, `"Signed!" [tracked]`},
		{mainPart, "</w:tbl>", "<w:tr><w:tc>" + para(run("Tax")) + "</w:tc></w:tr></w:tbl>", "add row"},
		{mainPart, "<w:sectPr>", para(`<w:hyperlink w:anchor="x">`+run("New")+`</w:hyperlink>`) + "<w:sectPr>", `"">"New"`},
		{"word/_rels/document.xml.rels", "example.com", "example.net", "change link"},
		{"word/styles.xml", "Calibri", "Arial", "Formatting changed: font"},
	} {
		got := merged(t, base, ooxmltest.Unzip(t, reworded).Replace(t, c.part, c.old, c.new).Zip(t), theirs)
		if all := strings.Join(got, "\n"); !strings.Contains(all, "19,150") || !strings.Contains(all, c.want) {
			t.Errorf("%s: got %q", c.want, got)
		}
	}
}

func TestWhatCannotBeCarriedIsAClash(t *testing.T) {
	base := ooxmltest.Unzip(t, contract().Bytes())
	ours, theirs := base.Replace(t, "word/styles.xml", "Calibri", "Arial"), base.Replace(t, mainPart, `<w:pgSz `, `<w:pgSz w:orient="landscape" `)
	if got := strings.Join(merged(t, base.Zip(t), ours.Zip(t), theirs.Zip(t)), "\n"); !strings.Contains(got, "cannot be carried over") {
		t.Errorf("got %q", got)
	}
}

func TestAClashShowsTheTrueBaseOfATrackedParagraph(t *testing.T) {
	base := clauses("Pay in thirty days,Law")
	ours := apply(t, base, `{"op":"replace","find":"thirty","with":"sixty","tracked":true}`)
	blockstest.Equal(t, merged(t, base, ours, clauses("Pay in ten days,Law")), "para:1: both changed this paragraph [Pay in thirty days|Pay in sixty days|Pay in ten days]")
	blockstest.Equal(t, merged(t, base, ours, clauses("Scope,Pay in thirty days,Law")), `change paragraph para:2 "Pay in thirty days">"Pay in sixty days" [tracked]`)
}

func TestNewWordsMeetANewLook(t *testing.T) {
	base := clauses("Pay in thirty days,Law")
	got := merged(t, base, set(t, base, "para:1", "Pay in ten days"), apply(t, base, `{"op":"format","at":"para:1","bold":true}`))
	blockstest.Equal(t, got, `change paragraph para:1 "Pay in thirty days">"Pay in ten days"`)
}

func TestRowsFromTwoEditsBothStay(t *testing.T) {
	row := func(text string) []byte {
		return apply(t, terms(), `{"op":"insert","at":"table:1!4:4","values":[["`+text+`",1]]}`)
	}
	blockstest.Equal(t, merged(t, terms(), row("Tax"), row("Duty")), `add row para:13-14 "">"Tax | 1"`)
	if got := merged(t, terms(), row("Tax"), apply(t, terms(), `{"op":"insert","at":"table:1!C:C","values":[["VAT"]]}`)); !strings.Contains(got[0], "both changed the rows or columns") {
		t.Errorf("got %q", got)
	}
}

func TestANewClauseJoinsItsListAfterRenumbering(t *testing.T) {
	theirs := ooxmltest.Unzip(t, clauses("Scope,Law"))
	theirs[mainPart] = strings.ReplaceAll(theirs[mainPart], `numId w:val="1"`, `numId w:val="8"`)
	data, clashes, err := editor.Merge(clauses("Scope,Law"), clauses("Scope,Tax,Law"), theirs.Replace(t, "word/numbering.xml", `numId="1"`, `numId="8"`).Zip(t))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	blockstest.Equal(t, blockstest.Records(t, read(t, data), ""), "para:1 Scope [list 1.]", "para:2 Tax [list 2.]", "para:3 Law [list 3.]")
}

func TestACellKeepsOneParagraph(t *testing.T) {
	cell := func(content string) []byte { return docxwrite.Document{Blocks: []block{{XML: table(content)}}}.Bytes() }
	one, two := para(run("One")), para(run("Two"))
	blockstest.Equal(t, merged(t, cell(one+two), cell(one), cell(two)),
		"para:2: the edit removes this paragraph, which other parts of the document now rely on [Two||Two]")
}

func TestAMergeOfDisjointChangesHoldsBoth(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(8, 8))
	for range 30 {
		var versions [4][]string // base, ours, theirs, both
		for i := range 8 {
			text := fmt.Sprintf("alpha%d beta%[1]d gamma%[1]d", i)
			side := 1 + random.IntN(2)
			changed := [][]string{{text}, {text + " more"}, nil, {text, fmt.Sprint("new", i)}}[random.IntN(4)]
			for v := range versions {
				if v == side || v == 3 {
					versions[v] = append(versions[v], changed...)
				} else {
					versions[v] = append(versions[v], text)
				}
				versions[v] = append(versions[v], fmt.Sprint("fixed", i))
			}
		}
		file := func(v int) []byte { return clauses(strings.Join(versions[v], ",")) }
		data, clashes, err := editor.Merge(file(0), file(1), file(2))
		if err != nil || clashes != nil {
			t.Fatal(versions, clashes, err)
		}
		blockstest.Equal(t, blockstest.Records(t, read(t, data), ""), blockstest.Records(t, read(t, file(3)), "")...)
	}
}
