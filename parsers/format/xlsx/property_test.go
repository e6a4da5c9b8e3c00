package xlsx

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ops/opstest"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
	"docket/testdata/corpus"
)

// randomOperation makes one of those that can be derived.
func randomOperation(random *rand.Rand, d doc.Document) string {
	book := d.(*grid.Book)
	s := book.Sheets[random.IntN(len(book.Sheets))]
	size, name := [2]int{s.Height() + 1, s.Width() + 1}, formula.QuoteSheet(s.Name)
	cell := s.Locator(formula.CellAt(random.IntN(size[grid.Rows]), random.IntN(size[grid.Columns])))
	direction := random.IntN(3) / 2
	lines := func(n int) string {
		first := random.IntN(size[direction])
		return gridshift.Locator(s, direction, first, first+random.IntN(n))
	}
	mark := random.IntN(1e6)
	switch random.IntN(16) {
	case 0, 1:
		return fmt.Sprintf(`{"op":"write","at":%q,"value":%d}`, cell, mark)
	case 2:
		return fmt.Sprintf(`{"op":"write","at":%q,"value":"=SUM(%s)+%d"}`, s.Locator(formula.CellAt(size[grid.Rows]+1, 0)), formula.Area{Bottom: size[grid.Rows] / 2}, mark)
	case 3, 4, 5, 6:
		return fmt.Sprintf(`{"op":"insert","at":%q,"values":[["new %d",%[2]d]],"extend":%t}`, lines(1), mark, mark%2 == 0)
	case 7, 8:
		return fmt.Sprintf(`{"op":"delete","at":%q}`, lines(2))
	case 9:
		return fmt.Sprintf(`{"op":"move","at":%q,"to":%q}`, lines(2), lines(1))
	case 10:
		return fmt.Sprintf(`{"op":"format","at":%q,"bold":true,"fill":"FFF2CC","number_format":"0.000"}`, cell)
	case 11:
		return fmt.Sprintf(`{"op":"format","at":%q,"italic":true,"hidden":%t}`, lines(2), mark%2 == 0)
	case 12:
		return fmt.Sprintf(`{"op":"insert","at":"New %d","values":[["Item",%[1]d],["Sum",%q]]}`, mark, "="+gridshift.Quote(s.Name)+"!A1")
	case 13:
		return fmt.Sprintf(`{"op":"rename","at":%q,"name":"Name_%d"}`, []string{name, cell}[mark%2], mark)
	case 14:
		return fmt.Sprintf(`{"op":"comment","at":%q,"text":"note %d"}`, s.Locator(formula.CellAt(0, size[grid.Columns])), mark)
	}
	return []string{fmt.Sprintf(`{"op":"delete","at":%q}`, name), fmt.Sprintf(`{"op":"move","at":%q,"to":%q}`, name, formula.QuoteSheet(book.Sheets[0].Name))}[mark%2]
}

func ledger(t *testing.T) []byte {
	rows := "Item|Jul|Aug|Sum"
	for i := 2; i <= 12; i++ {
		rows += fmt.Sprintf("\nitem %d|%d|{percent}%d|=SUM(B%[1]d:C%[1]d)→%[4]d", i, 7*i, 100+i, 100+8*i)
	}
	return xlsxtest.Book("S", rows+"\n{bold}Total|=SUM(B2:B12)→539|=SUM(C2:C12)→1177|=SUM(D2:D12)→1716", "T", "Grand total|=S!D13→1716\nRate|0.2\nYear|2026").Zip(t)
}

func TestRandomEditsAreDerivedInFull(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			opstest.Edit(t, Editor(), ledger(t), rand.New(rand.NewPCG(seed, 16)), 4, randomOperation)
		})
	}
}

func TestRandomEditsOfRealWorkbooksAreDerivedInFull(t *testing.T) {
	for _, entry := range corpus.Expected(t, "xlsx") {
		data := corpus.Read(t, entry.File)
		if book, err := Parse(data); err != nil || slices.ContainsFunc(book.Sheets, func(s *grid.Sheet) bool { return gridedit.Extent(s)[grid.Rows] > 2000 }) {
			continue
		}
		for seed := range uint64(2) {
			t.Run(fmt.Sprint(path.Base(entry.File), seed), func(t *testing.T) {
				opstest.Edit(t, Editor(), data, rand.New(rand.NewPCG(seed, uint64(len(data)))), 3, randomOperation)
			})
		}
	}
}

func TestEditsThatDoNotTouchMergeInEitherOrder(t *testing.T) {
	// Each edit keeps to some rows, and has words of its own.
	within := func(first int) func(*rand.Rand, doc.Document) string {
		return func(random *rand.Rand, d doc.Document) string {
			row, s := 0, d.(*grid.Book).Sheets[0]
			for s.Value(s.At(row, 0)).Str != fmt.Sprint("item ", first) {
				row++
			}
			row += 2 + random.IntN(2)
			return fmt.Sprintf([]string{`{"op":"insert","at":"S!%d:%[1]d","values":[["new %d",%[2]d,1,"=B%[1]d*2"]]}`, `{"op":"write","at":"S!B%d","value":%d}`,
				`{"op":"format","at":"S!A%d:B%[1]d","fill":"%06d"}`, `{"op":"comment","at":"S!A%d","text":"%d"}`}[random.IntN(4)], row, random.IntN(1e6))
		}
	}
	for seed := range uint64(20) {
		random, base := rand.New(rand.NewPCG(seed, 2)), ledger(t)
		opstest.Merge(t, Editor(), base, opstest.Edit(t, Editor(), base, random, 3, within(2)), opstest.Edit(t, Editor(), base, random, 3, within(8)))
	}
}
