package print

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/core/audit"
	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/parsers"
	"docket/themes"
)

// Audit prints the scores of tasks or, for one task, of its items.
func (p *Printer) Audit(report *audit.Report, one bool) {
	if len(report.Tasks) == 0 {
		p.Say("There is nothing to audit: no agent has made an edit, a message or a stopped call.")
		return
	}
	var rows [][]styled.Line
	for _, headings := range [][]string{
		{"", "", "fresh at", "fresh at", "", "", "as"},
		{"task", "score", "staging", "approval", "figures", "checks", "seen", "rounds", "also"},
	} {
		var row []styled.Line
		for _, heading := range headings {
			row = append(row, muted(heading))
		}
		rows = append(rows, row)
	}
	for _, task := range report.Tasks {
		rows = append(rows, auditRow(styled.New(task.Task, themes.Accent.Bold()), &task.Measures)...)
		for _, item := range task.Items {
			rows = append(rows, auditRow(styled.New("  "+item.ID, themes.Accent.Style()), &item.Measures)...)
		}
	}
	p.table(rows)
	for _, item := range report.Tasks[0].Items {
		if len(item.Concerns) > 0 {
			p.Blank()
			p.line(styled.New(item.ID+"  ", themes.Accent.Bold()).Add(item.Summary+"  ", themes.Style{}).Add(item.Status.Words(), themes.Muted.Style()))
		}
		for _, concern := range item.Concerns {
			p.line(styled.New("  ! ", themes.Warning.Bold()).Add(concern, themes.Style{}))
		}
	}
	if report.Next != "" {
		p.Sayf("… more: %s", p.Command("audit", "--cursor", report.Next))
	} else if !one {
		p.Hint("To see what counted against one: docket audit --task TASK")
	}
}

// auditRow is a row of measures, and one more for each further kind of incident.
func auditRow(name styled.Line, m *audit.Measures) [][]styled.Line {
	row := []styled.Line{name, muted("-")}
	if m.Score != nil {
		row[1] = styled.New(strconv.Itoa(*m.Score), themes.Text.Bold())
	}
	for _, r := range []audit.Ratio{m.FreshAtStaging, m.FreshAtApproval, m.FiguresTraced, m.ChecksPassed, m.AsReviewed} {
		switch text := fmt.Sprintf("%d/%d", r.Met, r.Of); {
		case r.Of == 0:
			row = append(row, muted("-"))
		case r.Met < r.Of:
			row = append(row, styled.New(text, themes.Warning.Bold()))
		default:
			row = append(row, styled.Plain(text))
		}
	}
	rounds := muted("-")
	if m.Rounds > 0 {
		rounds = styled.Plain(strconv.Itoa(m.Rounds))
	}
	row = append(row, rounds)
	var rows [][]styled.Line
	for _, incident := range []struct {
		n    int
		noun string
	}{{m.Overrides, "override"}, {m.ForcedSends, "forced send"}, {m.GateStops, "gate stop"}, {m.Reverted, "reversion"}} {
		if incident.n > 0 {
			rows, row = append(rows, append(row, styled.New(phrase.Plural(incident.n, incident.noun), themes.Warning.Style()))), make([]styled.Line, len(row))
		}
	}
	if len(rows) == 0 {
		rows = append(rows, append(row, styled.Line{}))
	}
	return rows
}

// Log prints a page of the log. Args are those of the command, for the next page.
func (p *Printer) Log(page audit.LogPage, args []string) {
	rows := make([][]styled.Line, len(page.Events))
	for i, e := range page.Events {
		rows[i] = []styled.Line{
			muted(strconv.Itoa(e.Seq)), muted(e.At.Local().Format("2006-01-02 15:04:05")), styled.Plain(e.Actor),
			styled.New(e.Kind, themes.Accent.Style()), styled.Plain(eventSubject(e.Event)),
		}
	}
	p.table(rows)
	if page.Next != "" {
		p.Sayf("… more: %s", p.Command(slices.Concat([]string{"log"}, args, []string{"--cursor", page.Next})...))
	}
}

func eventSubject(e stored.Event) string {
	const longest = 200
	subject := e.Item
	if e.Rev > 0 {
		subject += fmt.Sprintf(" rev %d", e.Rev)
	}
	if e.Item == "" {
		subject = strings.Join(e.ShortCites(), " ")
	}
	if e.Room != "" {
		subject += " #" + e.Room
	}
	if len(e.Text) > longest {
		e.Text = parsers.Prefix(e.Text, longest) + "…"
	}
	return strings.TrimSpace(subject + "  " + e.Text)
}
