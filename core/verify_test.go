package core

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestVerifyKnowsEveryTable(t *testing.T) {
	sources, _ := filepath.Glob("*.go")
	below, _ := filepath.Glob("*/*.go")
	declared, checks := 0, (&verifier{}).tables()
	for _, source := range slices.Concat(sources, below) {
		data, err := os.ReadFile(source)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`= store\.Table\[.*\]\{Name: "(\w+)"`).FindAllStringSubmatch(string(data), -1) {
			if declared++; match[1] != "stat" && !slices.ContainsFunc(checks, func(c tableCheck) bool { return c.name == match[1] }) {
				t.Errorf("the table %q of %s needs a line in verifier.tables", match[1], source)
			}
		}
	}
	if declared < len(checks) {
		t.Fatalf("only %d tables were found", declared)
	}
}
