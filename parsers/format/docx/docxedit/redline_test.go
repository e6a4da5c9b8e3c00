package docxedit

import (
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/blocks/blockstest"
	"docket/testdata/corpus"
)

func redline(t *testing.T, before, after []byte) Redline {
	t.Helper()
	r, err := NewRedline(before, after, "a.docx", "Docket", job.Time)
	if err != nil {
		t.Fatal(err)
	}
	keepSample(t, after, r.Data)
	return r
}

func TestARedlineMarksWordsAndSaysWhatItCannot(t *testing.T) {
	after := apply(t, terms(), `{"op":"replace","find":"30","with":"60","tracked":true}`, `{"op":"comment","at":"para:3","text":"Why?"}`)
	r := redline(t, terms(), ooxmltest.Unzip(t, after).Replace(t, "word/styles.xml", "Calibri", "Arial").Zip(t))
	blockstest.Equal(t, blockstest.Records(t, read(t, r.Data), "para:2"),
		"para:2 Fees are due in 60 days of the invoice. [list 1.; tracked; deleted by Docket: “30”; inserted by Docket: “60”; footnote:1]")
	if said := strings.Join(r.Unmarked, "\n"); r.Marked != 1 || !r.Accepted || !strings.Contains(said, "font") || !strings.Contains(said, "Comment added at comment:1: “Why?”") {
		t.Errorf("got %d, %v, %s", r.Marked, r.Accepted, said)
	}
	if r := redline(t, terms(), terms()); r.Marked != 0 || r.Accepted || r.Unmarked != nil {
		t.Errorf("got %d, %v, %q", r.Marked, r.Accepted, r.Unmarked)
	}
}

func TestARedlineBringsBackAPicture(t *testing.T) {
	with := withPicture(t, terms(), "para:3")
	blockstest.Equal(t, redline(t, with, terms()).Unmarked)
	blockstest.Equal(t, redline(t, terms(), with).Unmarked)
}

func TestRedlinesOfTheCorpus(t *testing.T) {
	t.Parallel()
	for _, pair := range []string{"footnote", "nested-table", "one-word", "paragraphs", "table-rows", "text-box"} {
		before, after := corpus.Read(t, "pairs/docx-"+pair+"/before.docx"), corpus.Read(t, "pairs/docx-"+pair+"/after.docx")
		r := redline(t, before, after)
		if requireSame(t, pair, settled(t, after, true), settled(t, r.Data, true)); r.Marked == 0 || strings.Contains(strings.Join(r.Unmarked, ""), " at ") {
			t.Errorf("%s: %d are marked, and not %q", pair, r.Marked, r.Unmarked)
		}
	}
	// Documents that have nothing to do with each other still give one that holds the text of both.
	var before []byte
	for _, s := range blockstest.Samples(t, "docx") {
		if !s.Opens {
			continue
		}
		after := settled(t, corpus.Read(t, s.File), true)
		if before != nil {
			r := redline(t, before, after)
			for accept, want := range map[bool][]byte{true: after, false: before} {
				if got, want := wordingOf(t, settled(t, r.Data, accept)), wordingOf(t, want); got != want {
					t.Errorf("%s, accepted %v: got %.300q, want %.300q", s.File, accept, got, want)
				}
			}
		}
		before = after
	}
}

func wordingOf(t *testing.T, data []byte) string {
	var texts []string
	for _, b := range read(t, data).Blocks() {
		if !b.Aside {
			texts = append(texts, strings.Fields(b.Content())...)
		}
	}
	return strings.Join(texts, " ")
}
