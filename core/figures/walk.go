package figures

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// A walker reads a file's records in order, and gives each figure its setting.
type walker struct {
	*reader
	*catalogue
	prose
	// table is nil outside one. afterGap is set from an empty line or a title until the next row.
	table    *table
	afterGap bool
	// part is the sheet or slide in hand, heading its latest heading, and lead the latest short line with no figure.
	part               string
	sheet, heading     *label
	lead               *label
	titles             []*label
	titleAxis, sayings axis
	// unit is what a title has said that the figures under it are in.
	unit unit
	// cells is the row being gathered from several records, and rowName tells it from the next.
	cells   []cell
	rowName string
	rowAt   int
	visit   func(*placed)
}

// longestTitle is the length in bytes of a line that may be a title.
const longestTitle = 80

// walk visits the figures in the records at some locators and near them, or in all if there are none.
// It returns the locator at which the allowance ran out, if it did.
func (r *reader) walk(wanted map[string]int, labels *catalogue, room *allowance, visit func(*placed)) (stopped string) {
	w := &walker{reader: r, catalogue: labels, visit: visit, titleAxis: axis{role: ofTitles}, sayings: axis{role: ofPhrases}}
	defer w.endRow()
	for record := range r.around(wanted) {
		w.readRecord(record, room)
		if room.spent() {
			return record.Locator
		}
	}
	return ""
}

func (w *walker) readRecord(record doc.Record, room *allowance) {
	found := w.inRecord(record, room)
	figures := make([]placed, len(found))
	for i, f := range found {
		figures[i] = placed{figure: f, locator: record.Locator}
	}
	text := plainText(record.Text)
	if w.isGrid() {
		sheet, column, row := splitCell(record.Locator)
		if sheet != w.part || row != w.rowAt {
			w.endRow()
			w.afterGap = w.afterGap || row > w.rowAt+1 && row <= w.rowAt+rowsAround
			w.rowAt = row
		}
		if sheet != w.part {
			w.startPart(sheet)
			w.sheet = w.title(strings.Trim(sheet, "'!"))
			w.retitle()
		}
		w.cells = append(w.cells, cell{column, text, figures})
		for _, f := range constantsOf(record.Formula) {
			w.visit(&placed{figure: f, locator: record.Locator})
		}
		return
	}
	if row, column, ok := placeInTable(record.Labels); ok {
		w.readWordCell(row, cell{column, text, figures})
		return
	}
	w.endRow()
	heading := slices.ContainsFunc(record.Labels, func(l string) bool { return strings.HasPrefix(l, "heading ") })
	if slide, _, _ := strings.Cut(record.Locator, "/"); w.file.Format == "pptx" && slide != w.part {
		w.startPart(slide)
		heading = !strings.Contains(text, "\n") && !(&cell{text: text, figures: figures}).alone()
	}
	if w.file.Format != "text" && w.file.Format != "pdf" {
		w.table, w.wrapped = nil, false
	}
	at := 0
	for line := range strings.Lines(text) {
		n := 0
		for ; n < len(figures) && figures[n].start < at+len(line); n++ {
			figures[n].start, figures[n].end = figures[n].start-at, min(figures[n].end-at, len(strings.TrimRight(line, "\r\n")))
		}
		w.readLine(strings.TrimRight(line, "\r\n"), figures[:n], heading)
		figures, at = figures[n:], at+len(line)
	}
	if text == "" {
		w.readLine("", nil, false)
	}
}

func (w *walker) startPart(name string) {
	w.part, w.table, w.unit, w.prose = name, nil, unit{}, prose{}
	w.sheet, w.heading, w.lead, w.titles = nil, nil, nil, nil
}

// placeInTable reads the label that a paragraph in one of Word's tables has.
func placeInTable(labels []string) (row string, column int, ok bool) {
	for _, l := range labels {
		if row, rest, found := strings.Cut(l, ", column "); found && strings.HasPrefix(row, "table ") {
			_, err := fmt.Sscan(rest, &column)
			return row, column, err == nil
		}
	}
	return "", 0, false
}

func (w *walker) readWordCell(row string, c cell) {
	if row != w.rowName {
		was, _, _ := strings.Cut(w.rowName, ",")
		if w.endRow(); !strings.HasPrefix(row, was+",") {
			w.table = nil
		}
		w.rowName = row
	}
	w.cells = append(w.cells, c)
}

func (w *walker) endRow() {
	w.readRow(w.cells)
	w.cells = w.cells[:0]
}

func (w *walker) readLine(line string, found []placed, heading bool) {
	if strings.Trim(line, " \t|-:=+") == "" {
		if !strings.Contains(line, "-") {
			w.afterGap, w.wrapped = true, false
		}
		return
	}
	if heading || strings.HasPrefix(line, "#") && !w.program {
		w.table, w.lead, w.heading = nil, nil, w.title(strings.TrimLeft(line, "# "))
		w.retitle()
		w.readProse(line, found)
		w.prose = prose{}
		return
	}
	cells := cellsOf(line, found)
	if len(cells) < 2 || w.program {
		if len(found) > 0 && len(line) > longestTitle {
			w.table = nil
		}
		w.readProse(line, found)
		return
	}
	if !strings.Contains(line, "|") {
		w.align(cells)
	}
	w.readRow(cells)
	w.prose = prose{}
}

// align is for columns that only white space parts. Their figures end under the last heading,
// and a line of words above them has a heading in each of its last words.
func (w *walker) align(cells []cell) {
	if !cells[len(cells)-1].alone() || w.table.heads(cells, w.afterGap) {
		return
	}
	if n := len(cells) - 1; w.table == nil && w.lead != nil && n > 1 {
		if names := strings.Fields(w.lead.text); len(names) == n || len(names) == n+1 {
			var headings []cell
			for i, name := range names {
				headings = append(headings, cell{column: i, text: name})
			}
			w.head(headings)
			w.lead = nil
			w.retitle()
		}
	}
	if w.table != nil && w.table.last > 0 {
		for i := range cells {
			if cells[i].column += w.table.last + 1 - len(cells); i == 0 && !cells[i].alone() {
				cells[i].column = -1
			}
		}
	}
}

var columnGap = regexp.MustCompile(`\s*\t\s*| {2,}`)

// cellsOf splits a line at bars, at tabs or wide gaps, or between the figures that end it.
func cellsOf(line string, found []placed) (cells []cell) {
	var gaps [][]int
	if strings.Contains(line, "|") {
		for i := range len(line) {
			if line[i] == '|' {
				gaps = append(gaps, []int{i, i + 1})
			}
		}
	} else if indent := len(line) - len(strings.TrimLeft(line, " \t")); strings.Contains(line[indent:], "\t") || strings.Contains(line[indent:], "  ") && !strings.Contains(line, ".  ") {
		gaps = slices.DeleteFunc(columnGap.FindAllStringIndex(line, -1), func(gap []int) bool { return gap[0] == 0 })
	} else {
		for i, end := len(found)-1, len(line); i >= 0 && found[i].end <= end && strings.TrimSpace(line[found[i].end:end]) == ""; i-- {
			gaps, end = slices.Insert(gaps, 0, []int{found[i].start, found[i].start}), found[i].start
		}
		if len(gaps) < 2 {
			return nil
		}
	}
	from := 0
	for i, gap := range append(gaps, []int{len(line), len(line)}) {
		text := strings.TrimLeft(line[from:gap[0]], " *")
		start, n := gap[0]-len(text), 0
		text = strings.TrimRight(text, " *")
		for ; n < len(found) && (found[n].start < gap[0] || i == len(gaps)); n++ {
			found[n].start, found[n].end = min(max(0, found[n].start-start), len(text)), max(0, min(found[n].end-start, len(text)))
		}
		cells, found, from = append(cells, cell{i, text, found[:n]}), found[n:], gap[1]
	}
	return cells
}

// readProse reads a line that is not a row. A short one with no figure is a title for what follows.
func (w *walker) readProse(line string, found []placed) {
	plain := !slices.ContainsFunc(found, func(f placed) bool { return f.dates == nil && !f.year })
	if u := unitOf(line); u.scale > 1 && (plain || strings.Contains(strings.ToLower(line), " in "+u.name)) {
		w.unit = u
	}
	if w.read(line, found); plain && len(line) <= longestTitle && !strings.HasSuffix(line, ".") && strings.ContainsFunc(line, isLetter) {
		if w.afterGap = true; w.heading == nil || w.heading.text != strings.TrimLeft(line, "# ") {
			w.lead = w.title(strings.TrimSpace(line))
			w.retitle()
		}
	}
	for i := range found {
		found[i].titles = w.titles
		if oneOf(found[i].after, "point points pt pts ppt") {
			found[i].under(unit{1e-2, "percent"})
		} else {
			found[i].under(cmp.Or(unitOf(found[i].clause.text), w.unit))
		}
		w.settle(&found[i])
	}
}

func (w *walker) title(text string) *label {
	return w.label(&w.titleAxis, text, func() []string { return termsOf(text, vocab()) })
}

func (w *walker) retitle() {
	w.titles = slices.DeleteFunc([]*label{w.lead, w.heading, w.sheet}, func(l *label) bool { return l == nil || len(l.terms) == 0 })
}

// settle notes a figure with its labels, and visits it.
func (w *walker) settle(f *placed) {
	if f.clause != nil {
		terms := f.clause.subject()
		if f.dates != nil {
			terms = slices.DeleteFunc(terms, func(term string) bool { return period(term) > 0 })
		}
		if len(terms) > 0 {
			f.phrase = w.label(&w.sayings, strings.Join(terms, " "), func() []string { return terms })
		}
	}
	for l := range f.labels {
		if l.kinds |= f.kind(); f.readings != nil && !f.year {
			l.size = math.Abs(f.readings[0].value)
		}
		if l.axis.role == ofTitles && len(l.heads) < mostTried {
			if l.heads == nil {
				l.heads = map[string]bool{}
			}
			l.heads[f.name()] = true
		}
	}
	w.visit(f)
}
