package blocks_test

import (
	"errors"
	"slices"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockstest"
)

func TestALocatorNamesABlockOrARange(t *testing.T) {
	d := blockstest.Paragraphs(blocks.Block{Text: "One"}, blocks.Block{}, blocks.Block{Text: "Three"})
	// An empty paragraph has a record only when it is asked for by itself.
	for locator, records := range map[string]int{"": 2, "PARA:1-para:3": 2, "para:2": 1, "para:2-3": 1} {
		if found, err := d.Select(locator); err != nil || len(slices.Collect(found.Records)) != records {
			t.Errorf("%q does not give %d records: %v", locator, records, err)
		}
	}
	for locator, want := range map[string]error{
		"para:4": doc.ErrNoPlace, "para:1/output": doc.ErrNoPlace, "para:0": doc.ErrBadLocator, "para:3-1": doc.ErrBadLocator, "page:1": doc.ErrBadLocator,
	} {
		if _, err := d.Select(locator); !errors.Is(err, want) {
			t.Errorf("%s: got %v", locator, err)
		}
	}
}

func TestARecordReadsWithTrackedChangesAcceptedAndNamesThem(t *testing.T) {
	d := blockstest.Paragraphs(blocks.Block{Text: "Pay 2%5%", Runs: []blocks.Run{
		{End: 4}, {End: 6, Mark: blocks.Mark{Track: blocks.Deleted, Author: "Ann"}}, {End: 8, Mark: blocks.Mark{Track: blocks.Inserted, Author: "Ann"}},
	}})
	all, _ := d.Select("")
	record := slices.Collect(all.Records)[0]
	if record.Text != "Pay 5%" || d.Blocks()[0].Original() != "Pay 2%" || !slices.Equal(record.Labels, []string{"tracked", "deleted by Ann: “2%”", "inserted by Ann: “5%”"}) {
		t.Errorf("got %+v", record)
	}
}

func TestAPartIsWithinItsWholeAndUnitsNeverOverlap(t *testing.T) {
	cell, output := blocks.Place{Unit: "cell", N: 2, Last: 4}, blocks.Place{Unit: "cell", N: 4, Part: "output"}
	if !cell.Overlaps(output) || output.Overlaps(cell) || cell.Overlaps(blocks.Place{Unit: "page", N: 3}) {
		t.Error("places overlap wrongly")
	}
	if got := cell.Through(blocks.Place{Unit: "cell", N: 7}).String(); got != "cell:2-7" {
		t.Errorf("got %s", got)
	}
}
