package docxedit

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"docket/parsers/format/docx"
	"docket/parsers/ops"
	"docket/parsers/ops/opstest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
)

type (
	block = docxwrite.Block
	runs  = []docxwrite.Run
)

const mainPart = "word/document.xml"

func read(t testing.TB, data []byte) *blocks.Document {
	t.Helper()
	d, err := docx.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func para(content string) string { return "<w:p>" + content + "</w:p>" }

// textOf marks spaces at the ends of a text, which Word otherwise drops.
func textOf(text string) string {
	if strings.TrimSpace(text) != text {
		return `<w:t xml:space="preserve">` + text + "</w:t>"
	}
	return "<w:t>" + text + "</w:t>"
}

func run(text string) string { return "<w:r>" + textOf(text) + "</w:r>" }

func looking(look, text string) string {
	return "<w:r><w:rPr>" + look + "</w:rPr>" + textOf(text) + "</w:r>"
}

func table(cell string) string { return "<w:tbl><w:tr><w:tc>" + cell + "</w:tc></w:tr></w:tbl>" }

// textBox is stored twice, as Word stores it.
func textBox(text string) string {
	content := "<w:txbxContent>" + para(run(text)) + "</w:txbxContent>"
	return `<w:r><mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" ` +
		`xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><mc:Choice Requires="wps"><w:drawing><wps:txbx>` + content +
		`</wps:txbx></w:drawing></mc:Choice><mc:Fallback><w:pict>` + content + `</w:pict></mc:Fallback></mc:AlternateContent></w:r>`
}

func contract() docxwrite.Document {
	return docxwrite.Document{Header: "Acme Ltd", Footer: "Confidential", Blocks: []block{
		{Heading: 1, Text: "Agreement"},
		{Clause: 1, Text: "Fees are due in 30 days.", Footnote: "From the invoice date."},
		{Clause: 2, Text: "Interest is ", Runs: runs{{Text: "2%", DeletedBy: "Ann"}, {Text: "4%", InsertedBy: "Ann"}}},
		{Clause: 1, Text: "See ", Runs: runs{{Text: "our terms", Link: "https://example.com/terms"}}, Comment: "Check this.", CommentBy: "Bo"},
		{Table: [][]string{{"Item", "Cost"}, {"Hosting", "18,400"}}},
		{XML: para(run("Signed") + textBox("Draft only"))},
		{XML: table(para(run("Outer")) + table(para(run("Inner"))) + para(""))},
		{Text: "Shown", Runs: runs{{Text: " and not", Hidden: true}}},
	}}
}

func paragraphs(texts ...string) []block {
	var all []block
	for _, text := range texts {
		all = append(all, block{Clause: 1, Text: text})
	}
	return all
}

var (
	editor = Editor()
	job    = ops.Job{Author: "ana", Time: time.Date(2026, 5, 3, 9, 30, 0, 0, time.UTC)}
)

// trySet writes texts as a set does, untracked. Each pair is a locator and a text.
func trySet(data []byte, pairs ...string) ([]byte, error) {
	var list []ops.Op
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, ops.Op{Kind: ops.Write, At: pairs[i], Value: &ops.Value{}, Short: true, Tracked: new(false)})
		list[i/2].Value.Text = pairs[i+1]
	}
	return editor.Apply(ops.Version{Data: data}, list, ops.Job{})
}

func apply(t testing.TB, data []byte, objects ...string) []byte {
	t.Helper()
	changed, err := opstest.Apply(editor, job, data, objects...)
	if err != nil {
		t.Fatal(err)
	}
	keepSample(t, data, changed)
	return changed
}

// account is all that a reviewer is told of two versions.
func account(t testing.TB, before, after []byte) []string {
	t.Helper()
	return blockstest.Account(t, blockdiff.Compare(read(t, before), read(t, after)))
}

func quoted(text string) string {
	data, _ := json.Marshal(text) // A string always can be.
	return string(data)
}
