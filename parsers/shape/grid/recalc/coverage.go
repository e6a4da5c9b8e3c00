package recalc

import (
	"slices"
	"time"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
)

// Coverage is how much is known of the results that a change reaches.
type Coverage struct {
	// Reached counts those formulas. Saved of them have a result from the spreadsheet program that saved the new
	// version, and Tried depend on the date or on chance, and gave no new error on one trial.
	Reached, Saved, Tried int
	// Unknown counts those that may give a new error, and Gaps has the first cause of each kind.
	Unknown int
	Gaps    []*grid.Gap
}

// Coverage is that of Calculate.
func (c *Consequences) Coverage() (coverage Coverage) {
	const most = 3
	saved := c.alignment.Books[New] != nil && c.recalculated()
	c.eachOutdated(func(sheet *grid.Sheet, row, i int) {
		coverage.Reached++
		s, cell := c.alignment.Of(New, sheet), sheet.ByIndex(i)
		now := c.At(s, New, row, i)
		if now.State != grid.Unknown {
			if saved && now.State == grid.Stored {
				coverage.Saved++
			}
			return
		}
		if oldRow, j := s.Counterpart(row, cell); c.At(s, Old, oldRow, j).Kind == formula.Error {
			return
		}
		if now.Gap != nil && now.Gap.Volatile {
			switch now = c.tried.At(sheet, i); {
			case now.State == grid.Unknown:
			case IsFault(now.Value, sheet.Formulas[cell.Formula]):
				now = grid.NewGap(sheet, row, int(cell.Col), &calc.Declined{Reason: "depends on the date or on chance, and gave " + now.Str + " when it was tried"})
			default:
				coverage.Tried++
				return
			}
		}
		coverage.Unknown++
		if now.Gap != nil && len(coverage.Gaps) < most && !slices.ContainsFunc(coverage.Gaps, func(g *grid.Gap) bool { return g.Reason == now.Gap.Reason }) {
			coverage.Gaps = append(coverage.Gaps, now.Gap)
		}
	})
	return coverage
}

// IsFault reports whether a formula's result is an error that it does not ask for. NA() is how people leave a gap in a chart.
func IsFault(result formula.Value, f *formula.Formula) bool {
	if result.Kind != formula.Error || result.Str != "#N/A" {
		return result.Kind == formula.Error
	}
	for t := range formula.Tokens(f.Source()) {
		if t.Kind == formula.Function && formula.FunctionName(t.Text) == "NA" {
			return false
		}
	}
	return true
}

// A trial is the policy that works out, for one moment, what was declined as volatile.
// Its results tell whether there is an error, and are never shown or stored.
type trial struct{ *worker }

func (t trial) Stands(s *grid.Sheet, row, i int) (grid.Result, bool) {
	result := t.new.Work(s, row, i)
	return result, result.Gap == nil || !result.Gap.Volatile
}

func (trial) Decide(c *grid.Calculation, s *grid.Sheet, row, i int) (grid.Result, error) {
	answer, err := c.Evaluate(s, row, s.ByIndex(i))
	return answer.Result, err
}

func (w *worker) tryVolatile() {
	if w.new == nil {
		return
	}
	c := grid.NewCalculation(w.reach, w.budget, trial{w})
	c.Try(time.Now())
	w.tried = c.Results
	w.eachOutdated(func(s *grid.Sheet, row, i int) { c.Work(s, row, i) })
}
