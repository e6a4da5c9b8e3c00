package report

import (
	"fmt"
	"strings"

	"docket/core/figures"
)

type figureTable struct {
	Rows    []figureRow
	Total   int
	LeftOut string
}

type figureRow struct {
	figures.Figure
	badge
	// Source is the path of the file that has the match, or the places of a sum's operands.
	Source string
}

// Figures lists the first of the figures that the edit brings in, those that need checking first.
func (p page) Figures() *figureTable {
	const most = 40
	found := p.Item.Figures
	if found == nil || len(found.Figures) == 0 || len(p.Item.Evidence) == 0 {
		return nil
	}
	badges := map[figures.Status]badge{
		figures.Doubtful: {"Doubtful", "bad"}, figures.Near: {"Nearly matches", "bad"}, figures.Unsourced: {"No source", "warn"},
		figures.Computed: {"Computed", ""}, figures.Traced: {"Matches", "good"},
	}
	table := &figureTable{Total: found.Total(), LeftOut: strings.Join(found.LeftOut, " ")}
	for _, f := range found.Ranked()[:min(most, len(found.Figures))] {
		row := figureRow{Figure: f, badge: badges[f.Status], Source: p.Item.InputPlaces(f)}
		if f.Match != nil {
			row.Source = p.Item.Evidence[f.Match.Evidence].Path
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// figureList names the first few of some figures, of which there are more than the list may hold.
func figureList(list []figures.Figure, total int) string {
	const most = 5
	var named []string
	for _, f := range list[:min(most, len(list))] {
		named = append(named, f.Text)
	}
	if rest := total - len(named); rest > 0 {
		named = append(named, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(named, "; ")
}
