package blockdiff_test

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
)

var (
	term   = blocks.Block{Text: "The term is one year."}
	fee    = blocks.Block{Text: "Fees are due in 30 days."}
	law    = blocks.Block{Text: "English law governs."}
	longer = blocks.Block{Text: "Fees are due in 60 days."}
)

// compare gives the difference from term, fee and law.
func compare(after ...blocks.Block) *blockdiff.Diff {
	return blockdiff.Compare(blockstest.Paragraphs(term, fee, law), blockstest.Paragraphs(after...))
}

func marked(b blocks.Block, mark blocks.Mark) blocks.Block {
	b.Runs = []blocks.Run{{End: len(b.Text), Mark: mark}}
	return b
}

func TestParagraphsAreMatchedByTheirWordsAndMarksAreFlagged(t *testing.T) {
	tracked := marked(blocks.Block{Text: "No refunds."}, blocks.Mark{Track: blocks.Inserted, Author: "Ann"})
	for want, after := range map[string][]blocks.Block{
		"add para:2 [], change para:3 []":                 {term, {Text: "No refunds."}, longer, law},
		"remove para:2 []":                                {term, law},
		"move para:1 []":                                  {law, term, fee},
		"change para:2 [hidden]":                          {term, marked(fee, blocks.Mark{Hidden: "white on white"}), law},
		"change para:2 [untracked], add para:4 [tracked]": {term, longer, law, tracked},
	} {
		var got []string
		for c := range compare(after...).Changes() {
			got = append(got, fmt.Sprint(c.Op, " ", c.Locator, " ", c.Flags))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestAPropsClassSaysHowItIsReported(t *testing.T) {
	// Each has its number of changes, of notes and of unseen parts.
	for class, want := range map[blocks.Class][3]int{blocks.Reported: {1, 0, 0}, blocks.Format: {0, 1, 0}, blocks.Opaque: {0, 0, 1}, blocks.Minor: {0, 0, 1}} {
		changed := fee
		changed.Props = []blocks.Prop{{Class: class, Name: "link", Value: "x"}}
		if d := compare(term, changed, law); [3]int{d.Stat().Total(), len(d.Notes()), len(d.Unseen())} != want {
			t.Errorf("class %d: got %v, %v, %v", class, d.Stat(), d.Notes(), d.Unseen())
		}
	}
}

func TestARangeIsAlteredByWhatIsPutInsideIt(t *testing.T) {
	d := compare(term, blocks.Block{Text: "No refunds."}, fee, law)
	if now, fate := d.Follow("para:2-3"); now != "para:3-4" || fate != doc.Kept {
		t.Errorf("got %s, %d", now, fate)
	}
	if now, fate := d.Follow("para:1-2"); now != "para:1-3" || fate != doc.Altered {
		t.Errorf("got %s, %d", now, fate)
	}
}
