package print

import (
	"strconv"
	"strings"

	"docket/core/place"
	"docket/core/read"
	"docket/core/withhold"
	"docket/diffview/styled"
	"docket/themes"
)

// Outline prints a line for each part of a file.
func (p *Printer) Outline(o *read.Outline) {
	cite := place.Cite(o.Path, o.Hash, "")
	p.line(styled.New(cite, themes.Accent.Bold()).Add("  "+o.About, themes.Muted.Style()))
	var rows [][]styled.Line
	for _, part := range o.Parts {
		name := styled.Plain(part.Name)
		if part.Name == part.Locator {
			name = styled.Line{}
		} else if part.Name != "" && part.About != "" {
			name = name.Add(" · ", themes.Muted.Style())
		}
		rows = append(rows, []styled.Line{styled.New(part.Locator, themes.Accent.Style()), muted(part.What), name.Add(part.About, themes.Muted.Style())})
	}
	p.table(rows)
	p.pageEnd(o.Withheld, "", o.Next, "outline", cite)
}

// Grid prints a table's rows under the letters of its columns, then its formulas.
func (p *Printer) Grid(t *read.Table) {
	p.line(styled.New(t.Cite, themes.Accent.Bold()))
	rows := [][]styled.Line{{{}}}
	for _, column := range t.Columns {
		rows[0] = append(rows[0], muted(column))
	}
	var notes [][]styled.Line
	for i, texts := range t.Rows {
		number := strconv.Itoa(t.FirstRow + i)
		row := []styled.Line{muted(number)}
		for k, text := range texts {
			row = append(row, styled.Plain(text))
			address := t.Columns[k] + number
			note := t.Formulas[address]
			if raw := t.Raw[address]; raw != "" {
				note += "  (value " + raw + ")"
			}
			if labels := t.Labels[address]; labels != nil {
				note += "  [" + strings.Join(labels, ", ") + "]"
			}
			if note != "" {
				notes = append(notes, []styled.Line{muted(address), styled.Plain(strings.TrimPrefix(note, "  "))})
			}
		}
		rows = append(rows, row)
	}
	if p.table(rows); notes != nil {
		p.Blank()
		p.table(notes)
	}
	p.pageEnd(t.Withheld, t.Warning, t.Next, "read", t.Cite, "--form", "table")
}

// pageEnd says what a page lacks, and gives the command for the next.
func (p *Printer) pageEnd(withheld []string, warning, next string, command ...string) {
	if len(withheld) > 0 {
		p.warn("Kept from agents in this file: " + withhold.Words(withheld))
	}
	if warning != "" {
		p.line(styled.New(warning, themes.Warning.Style()))
	}
	if next != "" {
		p.Sayf("… more: %s", p.Command(append(command, "--cursor", next)...))
	}
}
