package pptx

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/notation"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/deck/deckdiff"
	"docket/testdata/corpus"
)

type expectation struct {
	File  string
	Opens bool
	Facts []struct{ Where, Text string }
}

func corpusDecks(t *testing.T) []expectation {
	var decks []expectation
	for line := range bytes.Lines(corpus.Read(t, "expected.jsonl")) {
		var e expectation
		if err := json.Unmarshal(line, &e); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(e.File, "pptx/") {
			decks = append(decks, e)
		}
	}
	if len(decks) == 0 {
		t.Fatal("the corpus lists no decks")
	}
	return decks
}

func TestCorpusFacts(t *testing.T) {
	facts := 0
	for _, e := range corpusDecks(t) {
		data := corpus.Read(t, e.File)
		if !e.Opens {
			if _, err := Parse(data); !errors.Is(err, doc.ErrEncrypted) {
				t.Errorf("%s: got %v", e.File, err)
			}
			continue
		}
		d := parse(t, data)
		for _, fact := range e.Facts {
			facts++
			got := records(t, d, strings.Replace(fact.Where, " ", ":", 1))
			if !slices.ContainsFunc(got, func(r string) bool {
				return strings.Contains(notation.Plain(r), fact.Text) && !strings.Contains(r, "/notes ")
			}) {
				t.Errorf("%s: %q is not on %s", e.File, fact.Text, fact.Where)
			}
		}
		repacked := deckdiff.Compare(d, parse(t, ooxmltest.Unzip(t, data).Zip(t)))
		if got := told(t, repacked); !slices.Equal(got, []string{resaved}) {
			t.Errorf("%s, packed again: got %q", e.File, got)
		}
		told(t, deckdiff.Compare(nil, d))
	}
	t.Logf("%d facts", facts)
}

func TestCorpusPairs(t *testing.T) {
	for name, want := range map[string][]string{
		"pptx-notes-added":  {"add notes slide:2/notes", "add notes slide:3/notes"},
		"pptx-chart-added":  {"add slide slide:4", "a link to another file was added (slide 4)"},
		"pptx-groups-added": {"add slide slide:5"},
		"pptx-table-edit":   {`change cell slide:1/shape:2 "">"unladen swallows"`, "add slide slide:3"},
		"pptx-shape-added":  {`add shape slide:1/shape:3 "">"HybridChunker"`, "add shape slide:1/shape:4"},
	} {
		diff := deckdiff.Compare(parse(t, corpus.Read(t, "pairs", name, "before.pptx")), parse(t, corpus.Read(t, "pairs", name, "after.pptx")))
		got := slices.DeleteFunc(told(t, diff), func(line string) bool {
			return !strings.Contains(line, "slide") || strings.Contains(line, "new slides start from")
		})
		if !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
