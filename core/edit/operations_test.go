package edit_test

import (
	"encoding/json"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
	"docket/parsers/format/xlsx/xlsxtest"
)

// operations makes a spec of operations on one file, which are written with no path or base.
func operations(w *coretest.Workspace, path string, objects ...string) edit.Spec {
	spec := edit.Spec{Summary: "Change " + path}
	for _, object := range objects {
		spec.Ops = append(spec.Ops, json.RawMessage(strings.Replace(object, "{", `{"path":"`+path+`","base":"`+w.Hash(path)+`",`, 1)))
	}
	return spec
}

func TestOperationsKeepTheReadPolicy(t *testing.T) {
	w := coretest.New(t, "docket.toml", "[read]\ndeny = [\"hr/**\"]\nredact = [\"email\"]\n", "hr/pay.txt", "9000\n", "a.txt", "top\nask ann@example.com today\nend\n")
	agent := w.Agent("ann")
	for _, c := range [][3]string{
		{"a.txt", `{"op":"delete","at":"L2"}`, "operation 1 (delete) on a.txt@"},
		{"a.txt", `{"op":"replace","find":"today","with":"now"}`, "keeps from agents"},
		{"a.txt", `{"op":"replace","find":"ann@ex","with":"x"}`, "is not found"},
		{"a.txt", `{"op":"replace","find":"bob@ex","with":"x"}`, "is not found"},
		{"hr/pay.txt", `{"op":"replace","find":"9","with":"8"}`, "hr/pay.txt"},
		{"b.txt", `{"op":"create","from":"a.txt"}`, "its bytes are not given out"},
		{"b.txt", `{"op":"create","from":"hr/pay.txt"}`, "operation 1 (create): "},
	} {
		_, err := agent.Stage(operations(w, c[0], c[1]))
		if err = agent.Release(new(""), err); err == nil || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "example.com") {
			t.Errorf("%s: %v", c[1], err)
		}
	}
	saved := w.Stage("ann", w.Put("a.txt", "TOP\r\n"))
	_, err := agent.Edits.Reapply(saved.ID, 0)
	coretest.Stopped(t, err)
	it := w.Stage("ann", operations(w, "a.txt", `{"op":"move","at":"L3","to":"L1"}`))
	if _, err := w.Reviewer.Approve(item.Approval{ID: it.ID}); err != nil || w.Read("a.txt") != "end\ntop\nask ann@example.com today\n" {
		t.Errorf("%q, %v", w.Read("a.txt"), err)
	}
}

func TestAWorkbookTakesWritesAndFillsAndACorrection(t *testing.T) {
	w := coretest.New(t, "m.xlsx", string(xlsxtest.Book("S", "1|2\n3|4").Zip(t)))
	if _, err := w.Agent("ann").Stage(operations(w, "m.xlsx", `{"op":"write","at":"S!A1","value":5}`, `{"op":"write","at":"S!A2","value":"=SUM("}`, `{"op":"write","at":"S!B1","value":5}`)); err == nil || !strings.HasPrefix(err.Error(), "operation 2 (write) on m.xlsx@") {
		t.Errorf("a malformed formula: %v", err)
	}
	it := w.Stage("ann", operations(w, "m.xlsx", `{"op":"write","at":"S!A1","values":[[7,8],[9]]}`, `{"op":"write","at":"S!A1","value":10}`, `{"op":"fill","at":"S!C1:C2","value":"=A1+B1"}`))
	cell, err := w.Reviewer.Edits.CorrectionAt(it.Changes[0], "S!B2")
	if err != nil || cell.Text != "4" {
		t.Fatalf("%+v, %v", cell, err)
	}
	if it, err = w.Reviewer.Edits.Correct(it.ID, it.Rev, cell, "1,200"); err != nil {
		t.Fatal(err)
	}
	table, err := w.Reviewer.Files.ReadTable("m.xlsx@"+string(it.Changes[0].After), 0, "")
	if err != nil || strings.Join(table.Rows[0], " ") != "10 8 18" || strings.Join(table.Rows[1], " ") != "9 1200 1209" || table.Formulas["C2"] != "=A2+B2" {
		t.Errorf("%+v, %v", table, err)
	}
}
