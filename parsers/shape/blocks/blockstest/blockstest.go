// Package blockstest spells out documents and comparisons of blocks, for the tests
// of each format.
package blockstest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/testdata/corpus"
)

// Records returns a line for each record at a place: `para:2 text [label]`.
func Records(t testing.TB, d *blocks.Document, locator string) []string {
	t.Helper()
	selection, err := d.Select(locator)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for r := range selection.Records {
		line := r.Locator + " " + r.Text
		if len(r.Labels) > 0 {
			line += " [" + strings.Join(r.Labels, "; ") + "]"
		}
		lines = append(lines, line)
	}
	return lines
}

// Changes returns a line for each change: `change paragraph para:2 "a">"b" [flag]`.
// It fails the test if one names a place that is not there.
func Changes(t testing.TB, d *blockdiff.Diff) []string {
	t.Helper()
	var lines []string
	for c := range d.Changes() {
		version := d.After()
		if c.Op == doc.OpRemove {
			version = d.Before()
		}
		if _, err := version.Select(c.Locator); err != nil || c.Locator == "" {
			t.Errorf("%+v has no place: %v", c, err)
		}
		line := fmt.Sprintf("%s %s %s %q>%q", c.Op, c.What, strings.TrimPrefix(c.From+">"+c.Locator, ">"), c.Before, c.After)
		if len(c.Flags) > 0 {
			line += fmt.Sprint(" ", c.Flags)
		}
		lines = append(lines, line)
	}
	return lines
}

// Account returns Changes, then each note, then each unseen part after a "?".
func Account(t testing.TB, d *blockdiff.Diff) []string {
	t.Helper()
	lines := Changes(t, d)
	for _, note := range d.Notes() {
		lines = append(lines, note.Detail)
	}
	for _, part := range d.Unseen() {
		lines = append(lines, "? "+part.Why)
	}
	return lines
}

// Equal fails the test unless the lines are those wanted.
func Equal(t testing.TB, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got:\n\t%s\nwant:\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

// Follows returns where each place went: `para:2>para:3 kept`.
func Follows(d *blockdiff.Diff, locators ...string) []string {
	var lines []string
	for _, locator := range locators {
		now, fate := d.Follow(locator)
		lines = append(lines, locator+">"+now+" "+[...]string{doc.Kept: "kept", doc.Altered: "altered", doc.Lost: "lost"}[fate])
	}
	return lines
}

// A Sample is a file of the corpus, and what is known to be in it.
type Sample struct {
	File  string
	Opens bool
	Facts []struct{ Where, Text string }
}

// Samples lists a folder of the corpus, and skips the test if there is none.
func Samples(t testing.TB, folder string) []Sample {
	t.Helper()
	var samples []Sample
	for line := range bytes.Lines(corpus.Read(t, "expected.jsonl")) {
		var s Sample
		if err := json.Unmarshal(line, &s); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(s.File, folder+"/") {
			samples = append(samples, s)
		}
	}
	if len(samples) == 0 {
		t.Fatalf("the corpus has nothing in %s", folder)
	}
	return samples
}

// CheckFacts fails the test for each fact that is not in one line of a record at its
// place. A fact with no place is looked for in the paragraphs.
func (s Sample) CheckFacts(t testing.TB, d *blocks.Document) {
	t.Helper()
	for _, fact := range s.Facts {
		locator := strings.Replace(fact.Where, " ", ":", 1)
		selection, err := d.Select(locator)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(slices.Collect(selection.Records), func(r doc.Record) bool {
			return (r.Locator == locator || locator == "" && strings.HasPrefix(r.Locator, "para:")) && strings.Contains(r.Text, fact.Text)
		}) {
			t.Errorf("%s: %q is not at %q", s.File, fact.Text, locator)
		}
	}
}

// Exercise checks what must hold of any document that parses, however odd: each record
// can be cited, each change has a place, and a comparison with other bytes is never silent.
func Exercise(t testing.TB, sound, odd *blocks.Document) {
	t.Helper()
	all, err := odd.Select("")
	if err != nil {
		t.Fatal(err)
	}
	back, itself := blockdiff.Compare(odd, sound), blockdiff.Compare(odd, odd)
	for r := range all.Records {
		Records(t, odd, r.Locator)
		if now, fate := itself.Follow(r.Locator); now != r.Locator || fate != doc.Kept {
			t.Errorf("%s does not follow to itself", r.Locator)
		}
		if now, fate := back.Follow(r.Locator); fate != doc.Lost {
			Records(t, sound, now)
		}
	}
	Account(t, blockdiff.Compare(nil, odd))
	Account(t, back)
	if len(Account(t, blockdiff.Compare(sound, odd))) == 0 && !slices.Equal(Records(t, sound, ""), Records(t, odd, "")) {
		t.Error("the records differ, and the comparison is silent")
	}
}

// Paragraphs makes a document of some blocks, as paragraphs numbered from 1.
func Paragraphs(all ...blocks.Block) *blocks.Document {
	source := blocks.Source{Units: []blocks.Unit{{Word: "para", Noun: "paragraph"}}, Forms: "para:2"}
	for i, b := range all {
		b.What, b.Place = "paragraph", blocks.Place{Unit: "para", N: i + 1}
		source.Blocks = append(source.Blocks, &b)
	}
	return blocks.New(source)
}
