package grid

import "context"

// Missing works out the results that a book lacks, and takes all others as they are stored.
type Missing struct {
	*Evaluator
	Results Results
}

// Missing starts on the results that a book lacks.
func (c *Calculation) Missing(b *Book) *Missing {
	m := &Missing{Results: NewResults(b)}
	m.Evaluator = c.Evaluator(b, m.Work)
	return m
}

// Work returns the value of the cell of an index, or -1, working it out if need be. An answer is
// taken if it agrees with what the file stores, or comes from functions that are proven.
func (m *Missing) Work(s *Sheet, row, i int) Result {
	if i < 0 {
		return Result{}
	}
	c := s.ByIndex(i)
	if !s.LacksResult(c) {
		return Result{Value: s.Value(c)}
	}
	m.Once(s, i, func() {
		switch answer, ok := m.Evaluate(s, row, c); {
		case ok && SameResult(answer.Value, s.Value(c)):
			m.Results.Set(s, i, Result{Value: s.Value(c)})
		case ok && answer.Proven:
			m.Results.Set(s, i, Result{answer.Value, Worked})
		}
	})
	return m.Results.At(s, i)
}

// results returns those that the book lacks, as far as QuickSteps go.
func (b *Book) results() Results {
	b.resultsOnce.Do(func() {
		budget := NewBudget(context.Background(), QuickSteps)
		m := NewCalculation(budget).Missing(b)
		for _, s := range b.Sheets {
			for row, c := range s.FormulaCells() {
				if budget.Spent() {
					break
				}
				m.Work(s, row, s.IndexOf(row, int(c.Col)))
			}
		}
		b.worked = m.Results
	})
	return b.worked
}
