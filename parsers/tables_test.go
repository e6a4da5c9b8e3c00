package parsers_test

import (
	"slices"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/docx"
	"docket/parsers/format/pptx"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/deck/deckdiff"
)

func TestLabelsLeadInTheTablesOfDocumentsAndDecks(t *testing.T) {
	before := [][]string{{"Name", "Salary", "Bonus"}, {"Ann", "£71,000", "550"}, {"Bo", "£38,000", "470"}, {"Cy", "£90,500", "130"}}
	after := [][]string{before[0], {"Ann", "£38,000", "470"}, {"Bo", "£71,000", "550"}, before[3]}
	document := func(rows [][]string) []byte {
		return docxwrite.Document{Blocks: []docxwrite.Block{{Table: rows}}}.Bytes()
	}
	slides := func(rows [][]string) []byte {
		return pptxwrite.Deck{Slides: []pptxwrite.Slide{{ID: 256, Title: "Pay", Table: rows}}}.Bytes()
	}
	inDocument := blockdiff.Compare(parsed(t, docx.Parse, document(before)), parsed(t, docx.Parse, document(after)))
	for _, d := range []doc.Comparison{inDocument, deckdiff.Compare(parsed(t, pptx.Parse, slides(before)), parsed(t, pptx.Parse, slides(after)))} {
		all := slices.Collect(d.Changes())
		if len(all) != 4 || all[0].Before != "£71,000" || slices.ContainsFunc(all, func(c doc.Change) bool { return !slices.Contains(c.Flags, doc.FlagFiguresMoved) }) {
			t.Error(all)
		}
	}
	if place, fate := inDocument.Follow("para:5"); place != "para:5" || fate != doc.Altered {
		t.Errorf("Ann's salary leads to %s, with fate %d", place, fate)
	}
}

func parsed[D any](t *testing.T, parse func([]byte) (D, error), data []byte) D {
	t.Helper()
	d, err := parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return d
}
