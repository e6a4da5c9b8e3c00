package pdf

import (
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docket/parsers/sample/pdfwrite"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
)

func order() []byte {
	return written(sheet{
		Lines: []string{"# Order 12", "Hosting\t19,150"}, Fields: []pdfwrite.Field{{Name: "Total", Value: "100"}},
		Annotations: []string{"<</Subtype/Text/T(Bo)/Contents(Too high)/Rect[9 9 30 30]>>"},
	}, scan(100))
}

func FuzzParse(f *testing.F) {
	sound := read(f, order())
	f.Add(order())
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := Parse(data, nil)
		if err == nil {
			blockstest.Exercise(t, sound, d)
		} else if strings.Contains(err.Error(), "the reader failed") {
			t.Fatal(err)
		}
	})
}

// Any two PDFs have a line under unseen, so this asks for more: a change at a place.
func TestEveryLetterThatChangesIsReported(t *testing.T) {
	data := order()
	before, random := read(t, data), rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE(data)), 6))
	texts := regexp.MustCompile(`\((\w[^()]*)\)`).FindAllSubmatchIndex(data, -1)
	if len(texts) < 7 {
		t.Fatalf("only %d strings were found", len(texts))
	}
	for _, at := range texts {
		changed := slices.Clone(data)
		changed[at[2]+random.IntN(at[3]-at[2])] = 'Z'
		if blockdiff.Compare(before, read(t, changed)).Stat().Total() == 0 {
			t.Errorf("%s became %s in silence", data[at[0]:at[1]], changed[at[0]:at[1]])
		}
	}
}
