package grid

import (
	"context"
	"iter"
	"math"

	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// A Trial is one formula worked out from the stored results of what it reads.
type Trial struct {
	Locator, Formula string
	Stored           formula.Value
	Answer           calc.Answer
	Declined         bool
}

// Trials works out every formula of a book that has a stored result.
func Trials(b *Book) iter.Seq[Trial] {
	return func(yield func(Trial) bool) {
		w := Compare(b, b).newWorker(&budget{ctx: context.Background(), steps: math.MaxInt})
		for _, s := range b.Sheets {
			for row, c := range s.formulaCells() {
				answer, ok := w.evaluate(Old, s, row, c)
				if c.Content != Nothing && !yield(Trial{s.Locator(formula.CellAt(row, int(c.Col))), s.Typed(row, c), s.Value(c), answer, !ok}) {
					return
				}
			}
		}
	}
}
