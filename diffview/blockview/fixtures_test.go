package blockview

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"slices"
	"testing"

	"docket/parsers/format/docx"
	"docket/parsers/format/ipynb"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

type block = docxwrite.Block

func parsed(t testing.TB, parse func([]byte) (*blocks.Document, error), data []byte) *blocks.Document {
	t.Helper()
	d, err := parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func word(t testing.TB, content ...block) *blocks.Document {
	t.Helper()
	return parsed(t, docx.Parse, docxwrite.Document{Footer: "Confidential", Blocks: content}.Bytes())
}

func filler(count int) []block {
	var all []block
	for i := range count {
		all = append(all, block{Text: fmt.Sprintf("Standard term %d stays as it is.", i+1)})
	}
	return all
}

func contract(t testing.TB) *blockdiff.Diff {
	heading, law := block{Heading: 1, Text: "Agreement"}, block{Text: "English law applies."}
	fees := func(days, from string) block {
		return block{Clause: 1, Text: "Fees are due in " + days + " days, and are paid into the account that the invoice names.", Footnote: "From the " + from + " date."}
	}
	prices := func(hosting string) block {
		return block{Table: [][]string{{"Item", "Cost"}, {"Hosting", hosting}, {"Licences", "46,800"}}}
	}
	before := slices.Concat([]block{heading, law, fees("30", "invoice"), {Clause: 1, Text: "Interest is 2%"}}, filler(6),
		[]block{prices("18,400"), {Text: "Either side may leave."}, {Text: "Signed"}})
	after := slices.Concat([]block{heading, fees("45", "order"),
		{Clause: 1, Text: "Interest is ", Runs: []docxwrite.Run{{Text: "2%", DeletedBy: "Ann"}, {Text: "4%", InsertedBy: "Ann"}}}}, filler(6),
		[]block{prices("19,150"), {Text: "Signed", Runs: []docxwrite.Run{{Text: " under protest", Hidden: true}}}, law})
	return blockdiff.Compare(word(t, before...), word(t, after...))
}

func awkward(t testing.TB) *blockdiff.Diff {
	return blockdiff.Compare(
		word(t, block{Text: "价格为三十元 👩‍👩‍👧 e\u0301\tend"}, block{Table: [][]string{{"名称", "a", "b", "c", "d", "e", "f", "g", "h"}, {"甲", "1", "2", "3", "4", "5", "6", "7", "8"}}}),
		word(t, block{Text: "价格为四十元 👩‍👩‍👧 e\u0301\t\u202eend\u200b\u009b2J"}, block{Table: [][]string{{"名称", "a", "b", "c", "d", "e", "f", "g", "h"}, {"乙", "1", "2", "3", "4", "5", "6", "7", "8"}}}))
}

func notebook(t testing.TB) *blockdiff.Diff {
	version := func(rate, shade int) *blocks.Document {
		img := image.NewGray(image.Rect(0, 0, 16, 8))
		for i := range shade {
			img.Pix[i] = 0xff
		}
		var plot bytes.Buffer
		_ = png.Encode(&plot, img)
		return parsed(t, ipynb.Parse, fmt.Appendf(nil, `{"nbformat":4,"cells":[{"cell_type":"markdown","source":"# Costs"},
			{"cell_type":"code","source":"import os\nrate = %d\nplot(rate)","outputs":[{"output_type":"stream","name":"stdout","text":"rate %[1]d"},
			{"output_type":"display_data","data":{"image/png":%q}}]}]}`, rate, base64.StdEncoding.EncodeToString(plot.Bytes())))
	}
	return blockdiff.Compare(version(2, 32), version(3, 64))
}
