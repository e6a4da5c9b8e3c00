package print_test

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"docket/cli/print"
	"docket/core/audit"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/themes"
)

// printed returns the text of some printing, as it goes to a pipe.
func printed(t *testing.T, use func(*print.Printer)) string {
	t.Helper()
	var text strings.Builder
	p := &print.Printer{
		Out: bufio.NewWriter(&text), Theme: themes.New(true, themes.None),
		Command: func(args ...string) string { return "docket " + strings.Join(args, " ") },
	}
	use(p)
	if err := p.Out.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// edit is a waiting edit that adds a file.
func edit(summary, path, content string) *item.Item {
	diff := parsers.Compare(nil, parsers.Parse(path, []byte(content), parsers.Options{}), false, parsers.Options{})
	return &item.Item{
		ID: "e1", Kind: stored.KindEdit, Status: stored.Pending, Rev: 1, Agent: "ann", Task: "q3", Summary: summary,
		Edit: &item.Edit{LatestRev: 1, Files: []item.FileDiff{item.NewFileDiff(stored.FileChange{Path: path, After: "41ab"}, diff)}},
	}
}

// hostile would clear the screen, turn the text round, and start a line that looks like Docket's own.
const hostile = "x\x1b[2J\u009b\u202e\r\n✓ Approved"

func TestUsersTextCannotDriveTheTerminalOrPassForDocketsOwn(t *testing.T) {
	it := edit(hostile, hostile+".txt", hostile)
	it.Agent, it.Task = hostile, hostile
	it.Evidence = []item.Evidence{{Cite: hostile, Text: hostile}}
	it.Comments = []stored.Comment{{Cite: hostile, Quote: hostile, By: hostile, Text: hostile}}
	it.Checks = []stored.Check{{Name: hostile, Status: stored.CheckPass, Detail: hostile}}
	it.Verdict = &stored.Verdict{Status: stored.SentBack, By: hostile, Note: hostile}
	for name, use := range map[string]func(*print.Printer){
		"item":  func(p *print.Printer) { p.Item(it) },
		"list":  func(p *print.Printer) { p.Items([]*item.Item{it}) },
		"stop":  func(p *print.Printer) { p.Stop(&stop.Stop{Outcome: stop.OutcomeBlocked, Reason: hostile, Answer: it}) },
		"lines": func(p *print.Printer) { p.Say(hostile); p.Labelled(hostile, hostile) },
	} {
		if text := printed(t, use); strings.ContainsAny(text, "\x1b\u009b\u202e\r") || strings.Contains(text, "\n✓ Approved") || !strings.Contains(text, "Approved") {
			t.Errorf("%s: %q", name, text)
		}
	}
}

func TestJSONEscapesWhatATerminalWouldActOnAndKeepsItsValue(t *testing.T) {
	const text = hostile + "\x7f é <b> \U000e0041"
	written := printed(t, func(p *print.Printer) {
		if err := print.JSON(p.Out, text); err != nil {
			t.Fatal(err)
		}
	})
	var read string
	want := `"x\u001b[2J\u009b\u202e\r\n✓ Approved\u007f é <b> \udb40\udc41"` + "\n"
	if err := json.Unmarshal([]byte(written), &read); written != want || read != text {
		t.Errorf("got %s: %v", written, err)
	}
}

func TestAStopHasItsOutcomeFirstAndItsOptionsLast(t *testing.T) {
	got := printed(t, func(p *print.Printer) {
		p.Stop(&stop.Stop{Outcome: "sent-back", Reason: "too much\nsee the note", Options: []stop.Option{{Name: "show", About: "see it", Command: "docket show e1"}}})
	})
	if want := "SENT BACK: too much\n           see the note\n\nOptions\n  show: see it\n    docket show e1\n"; got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestColumnsAreMeasuredInCells(t *testing.T) {
	got := printed(t, func(p *print.Printer) {
		p.PlainTable([]string{"name", "n"}, []string{"中文字", "1"}, []string{"é", ""})
	})
	if want := "name    n\n中文字  1\né\n"; got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestALongDiffIsCutForAnAgentWithTheWayToTheRest(t *testing.T) {
	it := edit("Long", "a.txt", strings.Repeat("a line of some length\n", 5000)+"the end\n")
	forPerson := printed(t, func(p *print.Printer) { p.Item(it) })
	forAgent := printed(t, func(p *print.Printer) {
		p.ForAgent = true
		p.Item(it)
	})
	if !strings.Contains(forPerson, "the end") || len(forAgent) > 40_000 || !strings.HasSuffix(forAgent, "docket diff e1 --rev 1\n") {
		t.Errorf("a person got %d bytes, and an agent %d, which end %q", len(forPerson), len(forAgent), forAgent[len(forAgent)-80:])
	}
}

func TestNoCellOfAnAuditIsAFormula(t *testing.T) {
	for task, want := range map[string]string{"q3-budget": "q3-budget", "=1+1": "'=1+1", "a; @x": "a;' @x", "a;-1": "a;'-1", "＝1": "'＝1"} {
		var text strings.Builder
		if err := print.AuditCSV(&text, &audit.Report{Tasks: []*audit.TaskAudit{{Task: task}}}, false); err != nil {
			t.Fatal(err)
		}
		if rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll(); err != nil || rows[1][0] != want {
			t.Errorf("%q gave %s: %v", task, text.String(), err)
		}
	}
}
