package ledger

import (
	"fmt"
	"slices"

	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
	"docket/tui/kit"
)

// rulesSummary is the line under the rules' entry in the list.
func (t *Tab) rulesSummary() styled.Line {
	stops, overrides := 0, 0
	for _, rule := range t.stats.Rules {
		stops, overrides = stops+rule.Stops, overrides+rule.Overrides
	}
	counts := phrase.Plural(stops, "stop") + " · " + phrase.Plural(overrides, "override")
	switch {
	case t.stats.Problem != "":
		return kit.Marked("!", themes.Warning, "does not load")
	case t.stats.Shadow:
		return kit.Marked("!", themes.Warning, "shadow mode")
	case slices.ContainsFunc(t.stats.Rules, stored.RuleCount.Doubtful):
		return kit.Marked("!", themes.Warning, counts)
	}
	return kit.Muted(counts)
}

// The widths of the table's columns, but for the first.
const effectCells, countCells, allCells = 6, 11, effectCells + 4*countCells

// nameCells is the width of the first column.
func (t *Tab) nameCells(width int) int {
	const markCells = 4
	widest := len("rule")
	for _, rule := range t.stats.Rules {
		widest = max(widest, styled.Plain(rule.Name).Width())
	}
	return max(8, min(widest+2, width-allCells-markCells))
}

func (t *Tab) rulesHead(width int) []kit.Row {
	rows := kit.Rows(kit.Heading(" Rules"))
	for _, line := range kit.Muted("An override is a stop that a reviewer approved. A blocking rule that is often overridden is marked, and may be wrong.").Wrap(width - 2) {
		rows = append(rows, kit.Row{Line: kit.Pad(line)})
	}
	if t.stats.Problem != "" {
		rows = append(rows, kit.Banner("Every call is stopped: "+t.stats.Problem, width)...)
	} else if t.stats.Shadow {
		rows = append(rows, kit.Banner("Shadow mode: calls are recorded, and none is stopped.", width)...)
	}
	names := fmt.Sprintf("  %-*s%-*s", t.nameCells(width-kit.ListGutter), "rule", effectCells, "effect")
	for _, name := range []string{"stops", "overrides", "shadowed", "warnings"} {
		names += fmt.Sprintf("%*s", countCells, name)
	}
	return append(rows, kit.Rule(styled.Line{}, styled.Line{}, width), kit.Row{Line: styled.New(names, themes.Muted.Bold())})
}

func (t *Tab) ruleEntries() []kit.Entry {
	var entries []kit.Entry
	for _, rule := range t.stats.Rules {
		if t.filter != "" && !kit.Matches(rule.Name, t.filter) {
			continue
		}
		entries = append(entries, kit.Entry{Key: rule.Name, Height: 1, Draw: func(width int) []styled.Line {
			style := themes.Style{}
			if rule.Doubtful() {
				style = themes.Warning.Bold()
			}
			line := styled.Join(styled.New(rule.Name, style).Fit(t.nameCells(width)), kit.Muted(string(rule.Effect)).Fit(effectCells))
			for _, n := range []int{rule.Stops, rule.Overrides, rule.Shadowed, rule.Warnings} {
				if n == 0 {
					line = line.Add(fmt.Sprintf("%*s", countCells, "·"), themes.Muted.Style())
				} else {
					line = line.Add(fmt.Sprintf("%*d", countCells, n), style)
				}
			}
			if rule.Doubtful() {
				line = line.Add(" ! often overridden", style)
			}
			return []styled.Line{line.Truncate(width)}
		}})
	}
	return entries
}
