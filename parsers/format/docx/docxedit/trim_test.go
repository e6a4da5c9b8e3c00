package docxedit

import (
	"bytes"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
)

// trimmed returns the changes that a trim leaves, or else its error.
func trimmed(t *testing.T, base, ours []byte, locators ...string) []string {
	t.Helper()
	data, err := editor.Trim(base, ours, locators)
	if err != nil {
		return []string{err.Error()}
	}
	return blockstest.Account(t, blockdiff.Compare(read(t, base), read(t, data)))
}

func TestTrimOfParagraphs(t *testing.T) {
	const end = `change paragraph para:4 "The end">"The very end"`
	base := clauses("Scope,Due in 30 days,Law,The end")
	for _, c := range []struct{ ours, drop, want string }{
		{"Scope,Due in 45 days,Law,The very end", "para:2", end},
		{"Scope,Due in 30 days,Tax,Law,The very end", "para:3", end},
		{"Due in 30 days,Law,The very end", "para:1", end},
		{"Scope,The very end", "old:para:2-3", end},
		{"Scope,Due in 30 days,The very end", "old:para:3", end},
		{"Scope,Due in 30 days,The very end", "new:para:3", `remove paragraph para:3 "Law">""`},
		{"Scope,Due in 30 days,The very end", "para:3", "para:3 is a paragraph that was changed, and another that was removed: write new:para:3 or old:para:3"},
		{"Scope,Due in 45 days,Law,The end", "para:3", `no such place as "para:3": the edit changes nothing there`},
		{"Law,Scope,Due in 30 days,The very end", "para:1", end},
	} {
		blockstest.Equal(t, trimmed(t, base, clauses(c.ours), c.drop), c.want)
	}
	if data, err := editor.Trim(base, clauses("Parties,Scope,Due in 45 days,Law,The end"), []string{"para:1", "para:3"}); err != nil || !bytes.Equal(data, base) {
		t.Errorf("trimming everything does not give the base: %v", err)
	}
}

func TestTrimReachesCellsAndNotes(t *testing.T) {
	base := contract().Bytes()
	ours := set(t, base, "para:1", "Contract", "para:2", "Fees are due now.", "para:4", "Read our terms", "para:8", "19,150", "footnote:1", "From delivery.", "header:1", "Apex Ltd", "textbox:1", "Final")
	blockstest.Equal(t, trimmed(t, base, ours, "para:2", "para:4", "para:8", "footnote:1", "header:1", "textbox:1"), `change paragraph para:1 "Agreement">"Contract"`)
}

func TestTrimPutsBackFormattingAndTrackedChanges(t *testing.T) {
	version := func(first block, last string) []byte {
		return docxwrite.Document{Blocks: []block{first, {Text: last}}}.Bytes()
	}
	base := version(block{XML: para(run("Pay") + looking("<w:b/>", "now"))}, "Signed by Ann")
	for _, first := range []block{{Text: "Pay"}, {Text: "Pay", Runs: runs{{Text: "now", DeletedBy: "Bo"}, {Text: "later", InsertedBy: "Bo"}}}} {
		blockstest.Equal(t, trimmed(t, base, version(first, "Signed by Bo"), "para:1"), `change paragraph para:2 "Signed by Ann">"Signed by Bo"`)
	}
}

func TestTrimPutsBackALink(t *testing.T) {
	base := contract().Bytes()
	relinked := ooxmltest.Unzip(t, set(t, base, "para:4", "Read our terms", "para:1", "Contract")).Replace(t, "word/_rels/document.xml.rels", "example.com", "example.org").Zip(t)
	blockstest.Equal(t, trimmed(t, base, relinked, "para:4"), `change paragraph para:1 "Agreement">"Contract"`)
}

func TestTrimLeavesOutARowOrAComment(t *testing.T) {
	ours := apply(t, terms(), `{"op":"insert","at":"table:1!2:2","values":[["Tax",1]]}`, `{"op":"comment","at":"para:3","text":"Why?"}`)
	blockstest.Equal(t, trimmed(t, terms(), ours, "comment:1"), `add row para:7-8 "">"Tax | 1"`)
	for _, row := range []string{"para:7-8", "table:1!2:2"} {
		blockstest.Equal(t, trimmed(t, terms(), ours, row), `add comment comment:1 "">"Why?"`)
	}
}
