package kit

import (
	"fmt"
	"time"

	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
)

// FactName is a ledger fact's name, marked if the fact no longer counts.
func FactName(fact stored.Fact) styled.Line {
	if fact.Lapsed != "" {
		return Marked("!", themes.Warning, fact.Name)
	}
	return styled.New(fact.Name, themes.Accent.Style())
}

// FactSource says which call gave a fact, and when.
func FactSource(fact stored.Fact, now time.Time) styled.Line {
	return Muted(fmt.Sprintf("%s, from call %d: %s", Ago(now, fact.At), fact.Call, fact.From))
}
