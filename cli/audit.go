package cli

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/core"
	"docket/core/audit"
	"docket/core/phrase"
	"docket/core/reply"
	"docket/diffview/styled"
	"docket/themes"

	"github.com/spf13/cobra"
)

func (a *app) auditCommand() *cobra.Command {
	var asCSV bool
	var cursor uint32
	command := &cobra.Command{
		Use:   "audit",
		Short: "Score the way that each task went",
		Long: `Score the way that each task went, not only where it ended. With --task, list that
task's items, and what counted against each.

  fresh     cited sources that were unchanged, at staging and at approval
  figures   numbers and dates that were found in the cited sources
  checks    checks that passed
  as seen   approvals that wrote exactly the revision that was reviewed
  rounds    revisions that the agent staged
  also      overrides, forced sends, gate stops, and approvals since reverted

The score is the mean of those shares, and of the shares of approvals with no
override and of sends that were not forced.`,
		Example: "  docket audit\n  docket audit --task q3-budget\n  docket audit --csv > ~/audit.csv",
		Args:    arguments(0, 0),
	}
	limit := limitFlag(command, "rows")
	command.Flags().BoolVar(&asCSV, "csv", false, "print every row as CSV, for a spreadsheet")
	command.Flags().Uint32Var(&cursor, "cursor", 0, "start after row `N`, the next of the page before")
	command.RunE = a.atDesk(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
		query := audit.Query{Task: a.task, After: int(cursor), Limit: limit()}
		if asCSV && a.json {
			return usage("give --csv or --json, not both")
		} else if asCSV && query.Limit == 0 {
			query.Limit = reply.NoLimit
		}
		audit, err := desk.Audit.Tasks(query)
		if err != nil {
			return err
		}
		if asCSV {
			return csv.NewWriter(a.out).WriteAll(auditRecords(audit, a.task != ""))
		}
		return a.answer(audit, func(p *printer) { p.audit(audit, a.task != "") })
	})
	return command
}

func (p *printer) audit(audit *audit.Report, one bool) {
	if len(audit.Tasks) == 0 {
		p.say("There is nothing to audit: no agent has made an edit, a message or a stopped call.")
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
	for _, task := range audit.Tasks {
		rows = append(rows, auditRow(styled.New(task.Task, themes.Accent.Bold()), &task.Measures)...)
		for _, item := range task.Items {
			rows = append(rows, auditRow(styled.New("  "+item.ID, themes.Accent.Style()), &item.Measures)...)
		}
	}
	p.table(rows)
	for _, item := range audit.Tasks[0].Items {
		if len(item.Concerns) > 0 {
			p.blank()
			p.line(styled.New(item.ID+"  ", themes.Accent.Bold()).Add(item.Summary+"  ", themes.Style{}).Add(item.Status.Words(), themes.Muted.Style()))
		}
		for _, concern := range item.Concerns {
			p.line(styled.New("  ! ", themes.Warning.Bold()).Add(concern, themes.Style{}))
		}
	}
	if audit.Next != "" {
		p.sayf("… more: %s", p.command("audit", "--cursor", audit.Next))
	} else if !one {
		p.line(muted("To see what counted against one: docket audit --task TASK"))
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

// auditRecords has a row for each task or, for one task, each of its items.
func auditRecords(report *audit.Report, one bool) [][]string {
	names, _ := measureCells(&audit.Measures{})
	records := [][]string{slices.Concat([]string{"task", "agents"}, names)}
	if one {
		records[0] = slices.Concat([]string{"task", "id", "kind", "status", "agent", "summary"}, names, []string{"concerns"})
	}
	for _, task := range report.Tasks {
		if _, values := measureCells(&task.Measures); !one {
			records = append(records, slices.Concat([]string{textCell(task.Task), textCell(strings.Join(task.Agents, ", "))}, values))
		}
		for _, item := range task.Items {
			_, values := measureCells(&item.Measures)
			records = append(records, slices.Concat(
				[]string{textCell(task.Task), item.ID, string(item.Kind), string(item.Status), textCell(item.Agent), textCell(item.Summary)},
				values, []string{textCell(strings.Join(item.Concerns, ". "))}))
		}
	}
	return records
}

// measureCells gives a ratio two columns, since a spreadsheet would take 3/4 for a date.
func measureCells(m *audit.Measures) (names, values []string) {
	if names, values = []string{"score"}, []string{""}; m.Score != nil {
		values[0] = strconv.Itoa(*m.Score)
	}
	for _, r := range m.Ratios() {
		names, values = append(names, r.Name, r.Name+"_of"), append(values, strconv.Itoa(r.Value.Met), strconv.Itoa(r.Value.Of))
	}
	for _, c := range m.Counts() {
		names, values = append(names, c.Name), append(values, strconv.Itoa(*c.Value))
	}
	return names, values
}

// textCell keeps a spreadsheet from running a text as a formula. Where the list separator
// is a semicolon, what follows one starts a cell too.
func textCell(text string) string {
	pieces := strings.Split(styled.Safe(text), ";")
	for i, piece := range pieces {
		if strings.IndexAny(strings.TrimLeft(piece, ` "`), "=+-@＝＋－＠") == 0 {
			pieces[i] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
}
