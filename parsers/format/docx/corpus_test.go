package docx

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
	"docket/testdata/corpus"
)

func TestCorpusFacts(t *testing.T) {
	for _, s := range blockstest.Samples(t, "docx") {
		data := corpus.Read(t, s.File)
		if !s.Opens {
			if _, err := Parse(data); !errors.Is(err, doc.ErrEncrypted) {
				t.Errorf("%s: got %v", s.File, err)
			}
			continue
		}
		d := read(t, data)
		s.CheckFacts(t, d)
		if got := blockstest.Account(t, blockdiff.Compare(d, read(t, ooxmltest.Unzip(t, data).Zip(t)))); !slices.Equal(got, []string{"Saving the file changed how it is packed."}) {
			t.Errorf("%s, packed again: got %q", s.File, got)
		}
		blockstest.Account(t, blockdiff.Compare(nil, d))
	}
}

func TestCorpusPairs(t *testing.T) {
	for name, want := range map[string][]string{
		"docx-one-word":     {`change paragraph para:7 "[Describe how`},
		"docx-paragraphs":   {`remove paragraph para:3 "Three">""`, `add paragraph para:19 "">"19.5"`},
		"docx-table-rows":   {`add row para:3 "">"1a"`, `remove row para:7 "666">""`},
		"docx-footnote":     {"add footnote footnote:1"},
		"docx-text-box":     {`change text box textbox:1 "Textbox.">"Textbox2."`},
		"docx-nested-table": {`change cell para:2 "Nested.">"Nexted."`},
	} {
		d := blockdiff.Compare(read(t, corpus.Read(t, "pairs", name, "before.docx")), read(t, corpus.Read(t, "pairs", name, "after.docx")))
		if got := blockstest.Changes(t, d); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
