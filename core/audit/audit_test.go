package audit_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"docket/core"
	"docket/core/audit"
	"docket/core/coretest"
	"docket/core/item"
	"docket/core/stop"
)

// worked has two approved edits: careful's on fresh evidence, and hasty's by an override.
func worked(t *testing.T) *coretest.Workspace {
	w := coretest.New(t, "rates.txt", "Rate is high\n")
	cite := "rates.txt@" + w.Hash("rates.txt") + "#L1"
	w.Stage("careful", w.Put("a.txt", "High\n", cite))
	w.Stage("hasty", w.Put("b.txt", "High\n", cite))
	if _, err := w.Reviewer.Approve(item.Approval{ID: "e1"}); err != nil {
		t.Fatal(err)
	}
	w.Write("rates.txt", "Rate is low\n")
	if _, err := w.Reviewer.Approve(item.Approval{ID: "e2", Override: "Near enough"}); err != nil {
		t.Fatal(err)
	}
	return w
}

func noReport(io.Writer, *audit.ExportRecord) error { return nil }

func TestOnlyWorkWithNoFaultScoresAHundred(t *testing.T) {
	report, err := worked(t).Reviewer.Audit.Tasks(audit.Query{})
	if err != nil || len(report.Tasks) != 2 {
		t.Fatalf("it gave %+v, %v", report, err)
	}
	careful, hasty := report.Tasks[0], report.Tasks[1]
	if *careful.Score != 100 || *hasty.Score >= 100 || hasty.Overrides != 1 || hasty.FreshAtApproval != (audit.Ratio{Of: 1}) || hasty.AsReviewed != (audit.Ratio{Met: 1, Of: 1}) {
		t.Errorf("careful: %+v\nhasty: %+v", careful.Measures, hasty.Measures)
	}
}

func TestTheLogIsOneChainAcrossItsPages(t *testing.T) {
	desk := worked(t).Reviewer
	var last audit.LogEntry
	for more := true; more; {
		page, err := desk.Audit.Log(audit.LogQuery{After: last.Seq, Limit: 2})
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range page.Events {
			if entry.Seq != last.Seq+1 || entry.Prev != last.Hash {
				t.Fatalf("%+v follows %+v", entry, last)
			}
			last = entry
		}
		more = page.Next != ""
	}
	if last.Kind != "approve" || last.Item != "e2" {
		t.Errorf("it ends with %+v", last)
	}
}

func TestAnExportVerifiesUntilAByteOfItChanges(t *testing.T) {
	out := filepath.Join(t.TempDir(), "e1.zip")
	made, err := worked(t).Reviewer.Audit.Export("e1", 0, out, noReport)
	if err != nil || len(made.Enclosed) != 2 {
		t.Fatalf("it gave %+v, %v", made, err)
	}
	if check, err := audit.VerifyExport(core.Options{}, out); err != nil || !check.OK || check.Hash != made.Hash || check.Reviewer != "rita" {
		t.Fatalf("it gave %+v, %v", check, err)
	}
	data, err := os.ReadFile(out)
	if err == nil {
		err = os.WriteFile(out, bytes.ReplaceAll(data, []byte("after/a.txt"), []byte("after/b.txt")), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if check, err := audit.VerifyExport(core.Options{}, out); err == nil && check.OK {
		t.Error("an altered export passed")
	}
}

func TestAnExportReplacesNoOtherFile(t *testing.T) {
	out := filepath.Join(t.TempDir(), "mine.zip")
	if err := os.WriteFile(out, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := worked(t).Reviewer.Audit.Export("e1", 0, out, noReport); stop.CodeOf(err) != stop.CodeBadPath {
		t.Errorf("it gave %v", err)
	}
}
