package print

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"docket/core/audit"
	"docket/diffview/styled"
)

// AuditCSV writes an audit for a spreadsheet: a row for each task or, for one task, each of its items.
func AuditCSV(out io.Writer, report *audit.Report, one bool) error {
	return csv.NewWriter(out).WriteAll(auditRecords(report, one))
}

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
	names, values = []string{"score"}, []string{""}
	if m.Score != nil {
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
