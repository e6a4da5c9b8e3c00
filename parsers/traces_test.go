package parsers_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"docket/parsers/format/docx"
	"docket/parsers/format/pptx"
	"docket/parsers/format/xlsx"
	"docket/parsers/ooxml/account"
)

var update = flag.Bool("update", false, "write the list of traces again")

// The list is kept as a page so that it can be read in one place, and so that a new entry shows in a review.
func TestTheListOfTracesIsCurrent(t *testing.T) {
	const page = "../testdata/traces.md"
	var traces []*account.Trace
	formats := map[*account.Trace][]string{}
	for i, table := range []*account.Table{xlsx.Rules(), docx.Rules(), pptx.Rules()} {
		for _, trace := range table.Traces() {
			if formats[trace] == nil {
				traces = append(traces, trace)
			}
			formats[trace] = slices.Compact(append(formats[trace], []string{"xlsx", "docx", "pptx"}[i]))
		}
	}
	var b strings.Builder
	b.WriteString("# Traces of saving\n\nAll that Docket takes to have no effect. `go test ./parsers -run ListOfTraces -update` writes this page from the formats' rules.\n")
	for _, trace := range traces {
		if trace.Reason == "" {
			t.Errorf("%q has no reason", trace.Name)
		}
		fmt.Fprintf(&b, "\n**%s** (%s). %s\n", trace.Name, strings.Join(formats[trace], ", "), trace.Reason)
		if trace.Paths != "" {
			fmt.Fprintf(&b, "`%s`\n", strings.Join(strings.Fields(trace.Paths), " "))
		}
	}
	if *update {
		if err := os.WriteFile(page, []byte(b.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if kept, _ := os.ReadFile(page); strings.ReplaceAll(string(kept), "\r", "") != b.String() {
		t.Errorf("%s is out of date: run this test with -update, and read what is new", page)
	}
}
