package audit

// A Ratio is how many of some things were as they should be.
type Ratio struct {
	Met int `json:"met"`
	Of  int `json:"of"`
}

// Measures say how some work went. docs/audit.md defines each.
type Measures struct {
	// Score is the mean of the ratios that apply, from 0 to 100, or nil if none does.
	Score *int `json:"score"`

	FreshAtStaging  Ratio `json:"fresh_at_staging"`
	FreshAtApproval Ratio `json:"fresh_at_approval"`
	FiguresTraced   Ratio `json:"figures_traced"`
	ChecksPassed    Ratio `json:"checks_passed"`
	AsReviewed      Ratio `json:"as_reviewed"`
	NotOverridden   Ratio `json:"not_overridden"`
	NotForced       Ratio `json:"not_forced"`

	Edits       int `json:"edits"`
	Approved    int `json:"approved"`
	Rounds      int `json:"rounds"`
	SentBack    int `json:"sent_back"`
	Overrides   int `json:"overrides"`
	ForcedSends int `json:"forced_sends"`
	Holds       int `json:"holds"`
	GateStops   int `json:"gate_stops"`
	Undone      int `json:"undone"`
	Reverted    int `json:"reverted"`
}

// A Field is one of the Measures, under its name in JSON.
type Field[T any] struct {
	Name  string
	Value *T
}
