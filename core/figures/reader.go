package figures

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"docket/parsers"
	"docket/parsers/doc"
)

// A reader finds figures in the text of one file, knowing how that file writes them.
type reader struct {
	file   *parsers.File
	locale locale
	// unit is what a text says that its figures are in.
	unit unit
	// heads has, for each sheet that was met, what its first rows say of each column, and of all under "".
	heads map[string]map[string]unit
	// row is the last row of cells that had a label, and rowUnit what that said.
	row     string
	rowUnit unit
	// constants are those in the formulas at the start of the file.
	constants map[float64]bool
}

// A unit is what a heading says of the plain numbers under it.
type unit struct {
	scale float64
	name  string
	// serial is set for a column that only numbers the rows.
	serial bool
}

// sampled is how much of a file's start tells how it writes.
const sampledRecords, sampledBytes = 1000, 64 << 10

func newReader(file *parsers.File) *reader {
	r := &reader{file: file, heads: map[string]map[string]unit{}, constants: map[float64]bool{}}
	room := allowance{records: sampledRecords, bytes: sampledBytes}
	for record := range r.records("") {
		s := scanner{text: room.take(record.Text)}
		s.scan(sampledBytes)
		r.locale.decimalComma += s.seen.decimalComma
		r.locale.dayFirst += s.seen.dayFirst
		if u := unitOf(s.text); u.scale > 1 && !r.isGrid() && file.Format != "pptx" {
			r.unit = u
		}
		for _, f := range constantsOf(room.take(record.Formula)) {
			r.constants[f.readings[0].value] = true
		}
		if room.spent() {
			break
		}
	}
	return r
}

func (r *reader) records(locator string) func(func(doc.Record) bool) {
	if r.file != nil {
		if selection, err := r.file.Select(locator); err == nil {
			return selection.Records
		}
	}
	return func(func(doc.Record) bool) {}
}

func (r *reader) isGrid() bool {
	return r.file != nil && slices.Contains([]string{"xlsx", "xlsm", "csv", "tsv"}, r.file.Format)
}

func (r *reader) isProgram() bool {
	const programs = ".go .py .js .ts .jsx .tsx .java .c .h .cpp .cs .rs .rb .php .r .sql .sh .swift .kt .json "
	extension := strings.ToLower(path.Ext(r.file.Name))
	return extension != "" && strings.Contains(programs, extension+" ")
}

// inText returns the figures of a text that stands in the file.
func (r *reader) inText(text string, code bool, room *allowance) []figure {
	s := scanner{locale: r.locale, text: room.take(text), code: code}
	found := s.scan(room.numbers + 1)
	room.numbers -= len(found)
	for i := range found {
		found[i].under(r.unit)
		found[i].slight = found[i].slight || code && trivial(&found[i])
	}
	return found
}

// inRecord returns the figures that a record shows.
func (r *reader) inRecord(record doc.Record, room *allowance) []figure {
	found := r.inText(record.Text, r.isCode(record.Labels), room)
	if !r.isGrid() {
		if len(found) > 0 && r.file.Format == "pptx" {
			u := unitOf(record.Text)
			for i := range found {
				found[i].under(u)
			}
		}
		return found
	}
	sheet, column, row := splitCell(record.Locator)
	if len(found) != 1 || found[0].before+found[0].after != "" {
		if u := unitOf(record.Text); u.scale > 0 {
			r.row, r.rowUnit = sheet+row, u
		}
		if len(found) != 1 || record.Raw == "" {
			return found
		}
	}
	f, heads := &found[0], r.headsOf(sheet)
	if heads[column].serial {
		return nil
	}
	if stored := record.Raw; f.dates == nil && strings.HasPrefix(r.file.Format, "xls") {
		if stored == "" {
			stored = record.Text
		}
		if x, err := strconv.ParseFloat(stored, 64); err == nil {
			f.store(x)
		}
	}
	f.slight = f.slight || f.year && row == "1" // It heads a column.
	f.under(heads[column])
	f.under(heads[""])
	if r.row == sheet+row {
		f.under(r.rowUnit)
	}
	return found
}

// isCode reports whether a record with some labels is part of a program.
func (r *reader) isCode(labels []string) bool {
	return r.file.Format == "ipynb" && slices.Contains(labels, "code") || r.isProgram()
}

// store makes a cell's figure the value that it holds, whatever its format shows.
func (f *figure) store(x float64) {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(tidy(x), 'f', -1, 64), ".")
	step, _ := strconv.ParseFloat("1e-"+strconv.Itoa(len(decimals)), 64)
	f.readings = []reading{{value: x, step: min(step, f.readings[0].step)}}
}

// under adds what a plain number means under a heading.
func (f *figure) under(u unit) {
	if u.scale > 0 && f.readings != nil && !f.percent && !f.scaled {
		first := f.readings[0]
		f.readings = append(f.readings, reading{first.value * u.scale, first.step * u.scale, "in " + u.name})
	}
}

func splitCell(locator string) (sheet, column, row string) {
	cell := strings.LastIndexByte(locator, '!') + 1
	row = strings.TrimLeft(locator[cell:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	return locator[:cell], locator[cell : len(locator)-len(row)], row
}

func (r *reader) headsOf(sheet string) map[string]unit {
	if heads, ok := r.heads[sheet]; ok {
		return heads
	}
	const headRows = 5
	heads, widths := map[string]unit{}, map[string]int{}
	var cells []doc.Record
	for record := range r.records(strings.TrimSuffix(sheet, "!")) {
		_, _, row := splitCell(record.Locator)
		if widths[row]++; len(widths) > headRows {
			break
		}
		cells = append(cells, record)
	}
	header := ""
	for _, record := range cells {
		_, column, row := splitCell(record.Locator)
		if header == "" && widths[row] > 1 {
			header = row
		}
		switch u, name := unitOf(record.Text), strings.Fields(strings.ReplaceAll(strings.ToLower(record.Text), "_", " ")); {
		case row == header && len(name) > 0 && len(name) <= 2 && words().serials[name[len(name)-1]]:
			heads[column] = unit{serial: true}
		case u.scale > 1 && widths[row] == 1:
			heads[""] = u
		case u.scale > 0:
			heads[column] = u
		}
	}
	r.heads[sheet] = heads
	return heads
}

// unitOf reads a heading such as "Revenue (€k)", "in thousands" or "Margin %".
func unitOf(text string) unit {
	text = " " + strings.ToLower(parsers.Prefix(text, sampledBytes)) + "\n"
	// Each sign below has one of these in it, and most cells have none.
	if !strings.ContainsAny(text, "$€£%(_0円") && !slices.ContainsFunc([]string{"thous", "llion", "eur", "sd", "mio", "cent", "pct"}, func(part string) bool { return strings.Contains(text, part) }) {
		return unit{}
	}
	for _, u := range []struct {
		unit
		signs []string
	}{
		{unit{scale: 1e3, name: "thousands"}, []string{"in thousands", ", thousands", "(thousands", "000s", "'000)", "$000", "£000", "€000", "(k)", "$k", "€k", "£k", "k€", "keur", "kusd", "teur", "_k\n", "tsd", "千円"}},
		{unit{scale: 1e6, name: "millions"}, []string{"in millions", ", millions", "(millions", "$m", "€m", "£m", "m€", "meur", "musd", "usd m", "eur m", "in mio", "百万円"}},
		{unit{scale: 1e9, name: "billions"}, []string{"in billions", "(billions", "$bn", "€bn", "£bn", "(bn)"}},
		{unit{scale: 1e-2, name: "cents"}, []string{"_cents", " cents", "(cents"}},
		{unit{scale: 1e-2, name: "percent"}, []string{"%", "percent", "pct"}},
	} {
		for _, sign := range u.signs {
			// After a digit, the sign belongs to that figure alone.
			before, after, found := strings.Cut(text, sign)
			if before = strings.TrimRight(before, spaces+","); found && (before == "" || !isDigit(before[len(before)-1])) && (letters(after) == "" || u.scale < 1) {
				return u.unit
			}
		}
	}
	return unit{}
}

// trivial reports a number that a formula or a program has for its own working.
func trivial(f *figure) bool {
	return f.readings != nil && !f.percent && slices.Contains([]float64{-1, 0, 1, 2, 100, 1000}, f.readings[0].value)
}

// constantsOf returns the numbers that are typed into a formula, as the 1.04 of =B7*1.04.
// A small whole number that is an argument, such as a column of a lookup, is none; nor are the months in a year and the like.
func constantsOf(formula string) (found []figure) {
	const most = 64
	for i, part := range strings.Split(strings.ReplaceAll(formula, "'", `"`), `"`) {
		if i%2 == 1 || strings.ContainsAny(part, "[") {
			continue
		}
		s := scanner{text: part, code: true}
		for _, f := range s.scan(most) {
			x := f.readings[0].value
			argument := x == float64(int(x)) && x < 32 && !strings.ContainsAny(besides(part, f.text), "*/+<>=")
			if trivial(&f) || argument || slices.Contains([]float64{12, 24, 52, 60, 365}, x) || strings.ContainsAny(besides(part, f.text), ":$") || strings.HasPrefix(f.text, "$") {
				continue
			}
			if step := f.readings[0].step; x > 0.5 && x < 2 {
				f.readings = append(f.readings, reading{max(x-1, 1-x), step, "as a rate of change"})
			}
			found = append(found, f)
		}
	}
	return found
}

// besides returns the characters on both sides of the last place where a number stands in a formula.
func besides(formula, number string) string {
	at := strings.LastIndex(formula, number)
	if at < 0 {
		return ""
	}
	return formula[max(0, at-1):at] + formula[at+len(number):min(len(formula), at+len(number)+1)]
}
