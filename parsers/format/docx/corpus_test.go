package docx

import (
	"errors"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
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
		if got := blockstest.Account(t, blockdiff.Compare(d, read(t, ooxmltest.Unzip(t, data).Zip(t)))); !slices.Equal(got, []string{blockdiff.Resaved}) {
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

// checkNeverSilent changes one text node or attribute at a time. The diff must say
// more than that the file was saved again, unless the value is one that saving rewrites.
func checkNeverSilent(t *testing.T, name string, data []byte, rounds int) {
	value := regexp.MustCompile(`>([^<>]*[^<>\s][^<>]*)<|\s[\w:]+="([^"]*)"`)
	rewritten := regexp.MustCompile(`^\s(xmlns|[\w:]*(rsid\w*|[iI]d|ID|Ignorable|Requires|hint|history|gfxdata|xml:space)=)|` +
		`^<(\?xml|\w+:(rsid\w*|lang|noProof|proofErr|proofState|cnfStyle|id|docId|zoom|shapedefaults|shapelayout|idmap|bookmarkStart w:id="\d+" w:name="_GoBack")\W)`)
	parts, before := ooxmltest.Unzip(t, data), read(t, data)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(parts)), func(name string) bool { return !strings.HasSuffix(name, ".xml") && !strings.HasSuffix(name, ".rels") })
	names = append(names, slices.Repeat([]string{mainPart}, len(names)/2)...)
	places := map[string][][]int{}
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(name))), 6))
	for range rounds {
		part := names[random.IntN(len(names))]
		content := parts[part]
		if places[part] == nil {
			places[part] = value.FindAllStringSubmatchIndex(content, -1)
		}
		if len(places[part]) == 0 {
			continue
		}
		at := places[part][random.IntN(len(places[part]))]
		end := max(at[3], at[5])
		after, err := Parse(parts.With(part, content[:end]+"7"+content[end:]).Zip(t))
		if err != nil {
			continue
		}
		element := content[strings.LastIndexByte(content[:end], '<'):min(len(content), end+40)]
		got := blockstest.Account(t, blockdiff.Compare(before, after))
		if len(got) == 1 && got[0] == blockdiff.Resaved && aboutNoContent(part, element) {
			continue
		}
		if len(got) == 0 || got[0] == blockdiff.Resaved && !rewritten.MatchString(content[at[0]:at[1]]) && !rewritten.MatchString(element) {
			t.Errorf("%s, %s: %.80s changed in silence in %.80s", name, part, content[at[0]:at[1]], element)
		}
	}
}

// aboutNoContent reports whether an entry in a list of parts is for housekeeping, for
// relationships, or for whatever has an extension.
func aboutNoContent(part, element string) bool {
	return (part == ooxml.ContentTypesPart || part == "_rels/.rels") &&
		regexp.MustCompile(`^<Default|docProps/|-properties|thumbnail|\.rels|relationships\+xml`).MatchString(element)
}

func TestNeverSilent(t *testing.T) { checkNeverSilent(t, "the contract", contract().Bytes(), 400) }

func TestCorpusNeverSilent(t *testing.T) {
	t.Parallel()
	for _, s := range blockstest.Samples(t, "docx") {
		if s.Opens {
			checkNeverSilent(t, s.File, corpus.Read(t, s.File), 25)
		}
	}
}
