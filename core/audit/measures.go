package audit

import "math"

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

// Ratios lists the measures that are scored.
func (m *Measures) Ratios() []Field[Ratio] {
	return []Field[Ratio]{
		{"fresh_at_staging", &m.FreshAtStaging}, {"fresh_at_approval", &m.FreshAtApproval}, {"figures_traced", &m.FiguresTraced},
		{"checks_passed", &m.ChecksPassed}, {"as_reviewed", &m.AsReviewed}, {"not_overridden", &m.NotOverridden}, {"not_forced", &m.NotForced},
	}
}

// Counts lists the other measures.
func (m *Measures) Counts() []Field[int] {
	return []Field[int]{
		{"edits", &m.Edits}, {"approved", &m.Approved}, {"rounds", &m.Rounds}, {"sent_back", &m.SentBack}, {"overrides", &m.Overrides},
		{"forced_sends", &m.ForcedSends}, {"holds", &m.Holds}, {"gate_stops", &m.GateStops}, {"undone", &m.Undone}, {"reverted", &m.Reverted},
	}
}

func (m *Measures) add(other *Measures) {
	ratios, counts := m.Ratios(), m.Counts()
	for i, r := range other.Ratios() {
		ratios[i].Value.Met += r.Value.Met
		ratios[i].Value.Of += r.Value.Of
	}
	for i, c := range other.Counts() {
		*counts[i].Value += *c.Value
	}
}

func (m *Measures) score() {
	var sum, n float64
	for _, r := range m.Ratios() {
		if r.Value.Of > 0 {
			sum, n = sum+float64(r.Value.Met)/float64(r.Value.Of), n+1
		}
	}
	// Rounded down, so that 100 is kept for work with no fault.
	if n > 0 {
		m.Score = new(int(math.Floor(100*sum/n + 1e-9)))
	}
}

func (r *Ratio) count(met bool) {
	if r.Of++; met {
		r.Met++
	}
}
