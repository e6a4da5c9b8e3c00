package figures

import "testing"

func expectSaid(t *testing.T, format, source string, wants map[string]string) {
	t.Helper()
	for text, want := range wants {
		if got := said(t, format, source, "txt", text); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

const plans = "Plan,Customers,Churn // Starter,12840,4.2% // Team,3175,1.5% // Scale,212,2.6%"

func TestABoundMustHold(t *testing.T) {
	expectSaid(t, "csv", plans, map[string]string{
		"Team has more than 3,100 customers.":      "traced [Team · Customers] rounded",
		"Team has more than 3,200 customers.":      "near [Team · Customers] the words say more, and the source is less",
		"Team has no more than 3,200 customers.":   "traced [Team · Customers] rounded",
		"Team has at least 3,175 customers.":       "traced [Team · Customers]",
		"Starter has under 13,000 customers.":      "traced [Starter · Customers] rounded",
		"Starter has fewer than 12,800 customers.": "near [Starter · Customers] the words say less, and the source is more",
	})
}

func TestRoundingMayNotChangeAFigureMuch(t *testing.T) {
	expectSaid(t, "csv", plans, map[string]string{
		"Team churn is 2%.":       "near [Team · Churn] rounding changes it by more than a fifth",
		"Team churn is about 2%.": "traced [Team · Churn] rounded",
		"Scale churn is 3%.":      "traced [Scale · Churn] rounded",
	})
}

func TestANameThatTheSourceLacksIsDoubtful(t *testing.T) {
	expectSaid(t, "csv", plans, map[string]string{
		"The Premium plan has 3,175 customers.":  "doubtful [Team · Customers] the words name “Premium”, which the source does not",
		"Premium has 3,175 customers.":           "doubtful [Team · Customers] the words name “Premium”, which the source does not",
		"Norvik raised customers from 3,175.":    "traced [Team · Customers]",
		"The middle plan has 3,175 customers.":   "traced [Team · Customers]",
		"Happily 3,175 customers pay for more.":  "traced [Team · Customers]",
		"At Norvik, Team has 3,175 customers.":   "traced [Team · Customers]",
		"Norvik's largest has 12,840 customers.": "traced [Starter · Customers]",
	})
	expectSaid(t, "csv", "Line,2026 // Premises,40215 // Exceptional items,11380", map[string]string{
		"Marketing cost 40,215.":       "doubtful [Premises · 2026] the words name “Marketing”, which the source does not",
		"Rent cost 40,215.":            "traced [Premises · 2026]",
		"One-off charges were 11,380.": "traced [Exceptional items · 2026]",
	})
}

func TestACostInBracketsRisesAsItGrows(t *testing.T) {
	expectSaid(t, "md", "Line|2025|2026 // Sales|34,120|38,680 // Staff costs|(16,900)|(19,350) // Net result|(2,000)|(1,240)", map[string]string{
		"Staff costs rose by 2,450.":      "computed 19,350 - 16,900 = 2,450",
		"Staff costs rose 14.5%.":         "computed (19,350 - 16,900) / 16,900 = 14.5%",
		"Staff costs fell 14.5%.":         "unsourced",
		"The net loss fell by 760.":       "computed 1,240 - 2,000 = -760",
		"The net loss grew by 760.":       "unsourced",
		"The net result improved by 760.": "computed (1,240) - (2,000) = 760",
	})
}
