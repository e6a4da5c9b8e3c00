package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docket/parsers"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/sample/pptxwrite"
)

// officeFile makes a workbook of 400 rows, a document of 100 paragraphs or a deck of 15 slides.
// One in a hundred has the words "escrow agent".
func officeFile(b *testing.B, n int) (name string, data []byte) {
	random := rand.New(rand.NewPCG(uint64(n), 5))
	common := strings.Fields("the of and budget revenue cost quarter team plan supplier contract forecast is for with month price risk customer payment")
	words := func(count int) string {
		all := make([]string, count)
		for i := range all {
			if all[i] = common[random.IntN(len(common))]; i%2 == 1 {
				all[i] += common[random.IntN(len(common))][1:]
			}
		}
		return strings.Join(all, " ")
	}
	title := words(3)
	if n%100 == 0 {
		title = "The escrow agent"
	}
	switch n % 3 {
	case 0:
		rows := []string{title}
		for range 400 {
			rows = append(rows, fmt.Sprintf("%s|%s|%d|%d|%.2f", words(3), words(1), random.IntN(90), random.IntN(90_000), 1e4*random.Float64()))
		}
		return fmt.Sprint(n, ".xlsx"), xlsxtest.Book("Costs", strings.Join(rows, "\n")).Zip(b)
	case 1:
		d := docxwrite.Document{Blocks: []docxwrite.Block{{Heading: 1, Text: title}}}
		for range 100 {
			d.Blocks = append(d.Blocks, docxwrite.Block{Text: words(50)})
		}
		return fmt.Sprint(n, ".docx"), d.Bytes()
	}
	d := pptxwrite.Deck{Slides: []pptxwrite.Slide{{Title: title}}}
	for range 14 {
		d.Slides = append(d.Slides, pptxwrite.Slide{Title: words(4), Bullets: []string{words(10), words(10), words(10)}, Notes: words(40)})
	}
	return fmt.Sprint(n, ".pptx"), d.Bytes()
}

// BenchmarkBuild extracts a file of each kind. With BENCH_KEEP set to a folder, it
// leaves there 1,000 files under office, and their text under text.
func BenchmarkBuild(b *testing.B) {
	for n := 0; n < 1000 && os.Getenv("BENCH_KEEP") != ""; n++ {
		name, data := officeFile(b, n)
		file := parsers.Parse(name, data, parsers.Options{})
		all, _ := file.Select("")
		text, _ := file.Excerpt(all, math.MaxInt)
		for kind, content := range map[string][]byte{"office": data, "text": []byte(text)} {
			dir := filepath.Join(os.Getenv("BENCH_KEEP"), kind, fmt.Sprint(n/50))
			if err := os.MkdirAll(dir, 0o777); err != nil {
				b.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
				b.Fatal(err)
			}
		}
	}
	var files []*parsers.File
	for i := range 3 {
		name, data := officeFile(b, i)
		files = append(files, parsers.Parse(name, data, parsers.Options{}))
	}
	for b.Loop() {
		for _, file := range files {
			Build(file, nil)
		}
	}
}
