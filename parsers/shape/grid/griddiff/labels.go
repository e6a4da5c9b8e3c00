package griddiff

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// labelCell returns the cell that names a row or a column, as seen from a cell in it: the first of
// the run of filled cells that leads there. Blocks that stand side by side each have their own.
func labelCell(s *grid.Sheet, direction, row, col int) grid.Cell {
	const near, far = 4, 100
	step := [2]grid.Point{grid.Rows: {Col: -1}, grid.Columns: {Row: -1}}[direction]
	var run []grid.Cell
	for ; !s.At(row, col).Empty(); row, col = row+int(step.Row), col+int(step.Col) {
		if run = append(run, s.At(row, col)); len(run) == far {
			return [2]grid.Cell{s.At(row, 0), s.At(s.Heading(), col)}[direction]
		}
	}
	if len(run) == 0 {
		return grid.Cell{Content: grid.Nothing}
	}
	// A title may stand right above a heading, so a period that is near the start counts first.
	for i := len(run) - 1; i >= max(0, len(run)-near) && direction == grid.Columns && (len(run) == 1 || periodOf(s, run[0]) == noPeriod); i-- {
		if p := periodOf(s, run[i]); p != noPeriod && (p != years || !run[i].Content.IsNumber() || i == len(run)-1) {
			return run[i]
		}
	}
	return run[len(run)-1]
}

// lineLabel is what a row or a column is called, or "".
func lineLabel(s *grid.Sheet, direction, row, col int) string {
	c := labelCell(s, direction, row, col)
	if v := s.Value(c); v.Kind == formula.Text || periodOf(s, c) != noPeriod {
		return s.Show(c, v)
	} else if direction == grid.Columns {
		return s.ColumnLabel(s.Heading(), col)
	}
	return ""
}

// areaLabel is what a cell, a row or a column is called, in quotes, or "".
func areaLabel(s *grid.Sheet, a formula.Area) string {
	const longest = 40
	var labels []string
	for direction, single := range [2]bool{a.Top == a.Bottom, a.Left == a.Right} {
		label := strings.Join(strings.Fields(lineLabel(s, direction, a.Top, a.Left)), " ")
		// Among texts, only the row of headings tells a label from one more of them.
		if direction == grid.Columns && s.Value(s.At(a.Top, a.Left)).Kind == formula.Text && label != s.ColumnLabel(s.Heading(), a.Left) {
			continue
		}
		if single && label != "" && len(label) <= longest && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	if labels == nil {
		return ""
	}
	return "“" + strings.Join(labels, ", ") + "”"
}

// A period is the length of time that a label names.
type period int

const (
	noPeriod period = iota
	dates
	months
	quarters
	years
	numbered
)

var periodPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		month = `jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?`
		year  = `(?:fy|cy)?[ ']?(?:19|20)?\d\d`
	)
	return regexp.MustCompile(`^(?i:(\d{1,4}[-/.]\d\d?[-/.]\d{1,4})|` +
		`((?:` + year + `[-/ ])?(?:` + month + `)\.?(?:[-/ ]?` + year + `)?|(?:19|20)\d\d[-/][01]\d|[01]?\d/(?:19|20)\d\d)|` +
		`((?:` + year + `[-/ ]?)?q[1-4](?:[-/ ]?` + year + `)?)|` +
		`((?:fy ?\d\d|(?:fy ?)?(?:19|20)\d\d)(?:/\d\d)?[aefb]?)|` +
		`((?:day|week|wk|w|month|m|period|p|year|yr|y|h) ?\d\d?))$`)
})

func periodOf(s *grid.Sheet, c grid.Cell) period {
	v := s.Value(c)
	if v.Kind != formula.Text && s.Book.Style(c.Style).Format.IsDate() {
		return dates
	}
	for p, match := range periodPattern().FindStringSubmatch(strings.TrimSpace(v.String())) {
		if p > 0 && match != "" {
			return period(p)
		}
	}
	return noPeriod
}

var summaryPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b((sub)?totals?|sum|ytd|average|avg)\b|^\s*(\*|notes?\b|source\b)`)
})

// isSummary reports whether a label is that of a total or a footnote, and so of no further record.
func isSummary(label string) bool { return summaryPattern().MatchString(label) }
