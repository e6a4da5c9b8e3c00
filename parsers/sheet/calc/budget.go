package calc

// Work is counted in steps, each about the reading of one cell, and memory in bytes.
// Time is never counted, so the same file always gives the same results.
const (
	formulaSteps = 1 << 25
	// deepest bounds the nesting within one formula, and so a LAMBDA that calls itself.
	deepest = 1 << 13

	valueBytes   = 32
	largestArray = 1 << 21
	mostHeld     = 192 << 20
	mostKept     = 256 << 20
)

// A Budget bounds the work of one or more calculators, and the memory of their results.
type Budget struct{ steps, kept int }

// NewBudget allows some steps.
func NewBudget(steps int) *Budget { return &Budget{steps: steps} }

// Spent reports whether no more work may be done.
func (b *Budget) Spent() bool { return b.steps <= 0 }

// Spend counts some work, and reports whether it is allowed.
func (b *Budget) Spend(steps int) bool {
	b.steps -= steps
	return b.steps > 0
}

// ErrSpent is the error of every formula that a budget does not reach.
var ErrSpent = &Declined{Reason: "was not reached, since the workbook takes more work than Docket allows"}

func (r *run) spend(steps int) {
	if r.steps -= steps; r.steps < 0 {
		r.decline("takes more work than Docket allows one formula")
	}
	if !r.budget.Spend(steps) {
		panic(stop{ErrSpent})
	}
}

// hold counts memory that the formula may use until it ends.
func (r *run) hold(bytes int) {
	if r.held += bytes; r.held > mostHeld {
		r.decline("needs more memory than Docket allows one formula")
	}
	r.spend(bytes / valueBytes)
}

// keep counts the memory of a result.
func (r *run) keep(bytes int) {
	if r.budget.kept += bytes; r.budget.kept > mostKept {
		r.budget.steps = 0
		panic(stop{ErrSpent})
	}
}
