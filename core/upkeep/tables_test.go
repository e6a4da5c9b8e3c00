package upkeep

import (
	"slices"
	"testing"

	"docket/core/stored"
)

func TestVerifyChecksEveryTableButTheLogAndTheStatCache(t *testing.T) {
	checks := (&verifier{}).tables()
	for _, table := range stored.Tables() {
		name, _ := table.Schema()
		if name != "log" && name != "stat" && !slices.ContainsFunc(checks, func(c tableCheck) bool { return c.name == name }) {
			t.Errorf("the table %q needs a line in verifier.tables", name)
		}
	}
}
