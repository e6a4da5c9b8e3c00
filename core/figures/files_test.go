package figures

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"docket/parsers"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/sample/pdfwrite"
	"docket/parsers/sample/pptxwrite"
)

// fileOf writes a real file of a format from the notation of testdata, and parses it.
func fileOf(t testing.TB, format, content string) *parsers.File {
	t.Helper()
	content = strings.ReplaceAll(content, " // ", "\n")
	data := []byte(content + "\n")
	switch format {
	case "xlsx", "xlsm":
		data = xlsxtest.Book("Sheet", content).Zip(t)
	case "docx":
		data = documentOf(content)
	case "pptx":
		data = deckOf(content)
	case "ipynb":
		data = notebookOf(content)
	case "pdf":
		var d pdfwrite.Document
		for page := range strings.SplitSeq(content, "\n---\n") {
			d.Pages = append(d.Pages, pdfwrite.Page{Lines: strings.Split(page, "\n")})
		}
		data = d.Bytes()
	}
	file := parsers.Parse("file."+format, data, parsers.Options{})
	if file.Problem != nil {
		t.Fatalf("%s %q: %v", format, content, file.Problem)
	}
	return file
}

func documentOf(content string) []byte {
	var d docxwrite.Document
	for line := range strings.SplitSeq(content, "\n") {
		switch cells, last := strings.Split(line, "|"), len(d.Blocks)-1; {
		case len(cells) == 1:
			d.Blocks = append(d.Blocks, docxwrite.Block{Text: line})
		case last >= 0 && d.Blocks[last].Table != nil:
			d.Blocks[last].Table = append(d.Blocks[last].Table, cells)
		default:
			d.Blocks = append(d.Blocks, docxwrite.Block{Table: [][]string{cells}})
		}
	}
	return d.Bytes()
}

func deckOf(content string) []byte {
	var d pptxwrite.Deck
	for text := range strings.SplitSeq(content, "\n---\n") {
		lines := strings.Split(text, "\n")
		slide := pptxwrite.Slide{Title: lines[0]}
		for _, line := range lines[1:] {
			cells := strings.Split(line, "|")
			if notes, ok := strings.CutPrefix(line, "notes: "); ok {
				slide.Notes = notes
			} else if title, ok := strings.CutPrefix(cells[0], "chart: "); ok {
				slide.Chart = &pptxwrite.Chart{Title: title, Series: []pptxwrite.Series{{Name: "Series"}}}
				for i, cell := range cells[1:] {
					x, _ := strconv.ParseFloat(cell, 64)
					slide.Chart.Categories, slide.Chart.Series[0].Values = append(slide.Chart.Categories, "Q"+strconv.Itoa(i+1)), append(slide.Chart.Series[0].Values, x)
				}
			} else if len(cells) > 1 {
				slide.Table = append(slide.Table, cells)
			} else {
				slide.Bullets = append(slide.Bullets, line)
			}
		}
		d.Slides = append(d.Slides, slide)
	}
	return d.Bytes()
}

func notebookOf(content string) []byte {
	type output struct {
		Type string `json:"output_type"`
		Name string `json:"name"`
		Text string `json:"text"`
	}
	type cell struct {
		Type    string   `json:"cell_type"`
		Source  string   `json:"source"`
		Outputs []output `json:"outputs,omitempty"`
	}
	var cells []cell
	for line := range strings.SplitSeq(content, "\n") {
		if source, ok := strings.CutPrefix(line, "code: "); ok {
			cells = append(cells, cell{Type: "code", Source: source})
		} else if text, ok := strings.CutPrefix(line, "out: "); ok {
			cells[len(cells)-1].Outputs = []output{{"stream", "stdout", text}}
		} else {
			cells = append(cells, cell{Type: "markdown", Source: line})
		}
	}
	list, _ := json.Marshal(cells)
	return []byte(`{"nbformat":4,"nbformat_minor":4,"metadata":{},"cells":` + string(list) + `}`)
}
