package outline

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/text"
)

func (l *lister) blocks(d *blocks.Document) string {
	var counts []string
	for i, unit := range d.Source().Units {
		if n := d.Count(unit.Word); n > 0 || i == 0 {
			counts = append(counts, blocks.Counted(n, unit.Noun))
		}
	}
	var open []section
	for _, top := range d.Blocks() {
		top.Walk(func(b *blocks.Block) bool {
			locator := b.Place.String()
			switch {
			case locator == "" || b.Place.Part != "":
			case b.Kind == blocks.Table:
				l.table(b)
			case b.Kind == blocks.Paragraph && b.Heading > 0:
				if title := l.firstText(locator); title != "" {
					open = l.heading(open, section{level: b.Heading, first: b.Place.N}, "para:%d-%d", strings.TrimSpace(b.Number+" "+title), locator)
				}
			case b.Kind != blocks.Paragraph && l.texts(locator, 1) != nil:
				l.add(b.What, firstLine(l.firstText(locator)), locator, locator, b.Title, when(b.Scanned(), "scanned"))
			}
			return true
		})
	}
	l.close(open, 0, d.Count("para"), "para:%d-%d")
	return prose.Series(counts, len(counts))
}

func (l *lister) table(b *blocks.Block) {
	var headings []string
	if len(b.Children) > 0 {
		headings = l.texts(b.Children[0].Extent().String(), 20)
	}
	l.add("table", "", b.Place.String(), b.Place.String(), prose.Count(len(b.Children), "row")+" and "+prose.Count(blocks.Width(b.Children), "column"), strings.Join(headings, " | "))
}

// A section is a heading whose end is not yet known.
type section struct{ level, first, part int }

// heading lists one, and closes the sections that it ends. form spells a range.
func (l *lister) heading(open []section, s section, form, title, locator string) []section {
	open, s.part = l.close(open, s.level, s.first-1, form), len(l.parts)
	l.add("heading", title, locator, locator, fmt.Sprint("level ", s.level))
	return append(open, s)
}

// close tells the sections of a level and below where they end, and returns the rest.
func (l *lister) close(open []section, level, last int, form string) []section {
	for ; len(open) > 0 && open[len(open)-1].level >= level; open = open[:len(open)-1] {
		if s := open[len(open)-1]; last > s.first {
			l.parts[s.part].About += "; with its text, " + fmt.Sprintf(form, s.first, last)
		}
	}
	return open
}

func (l *lister) text(d *text.Document, extension string) string {
	var open []section
	fence := ""
	for i := 0; i < d.Len() && slices.Contains([]string{".md", ".markdown", ".mdx", ".qmd", ".rmd"}, extension); i++ {
		line := strings.TrimLeft(d.At(i), " ")
		title := strings.TrimLeft(line, "#")
		switch level := len(line) - len(title); {
		case fence != "":
			fence = when(!strings.HasPrefix(line, fence), fence)
		case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
			fence = line[:3]
		case level > 0 && level <= 6 && strings.HasPrefix(title, " ") && len(d.At(i))-len(line) < 4:
			open = l.heading(open, section{level: level, first: i + 1}, "L%d-%d", title, text.Range{Start: i, End: i + 1}.String())
		}
	}
	l.close(open, 0, d.Len(), "L%d-%d")
	return prose.Count(d.Len(), "line")
}
