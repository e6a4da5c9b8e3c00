package figures

import (
	"iter"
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
	// program is set for the source of one.
	program bool
	// constants are those in the formulas at the start of the file.
	constants map[float64]bool
}

// sampled is how much of a file's start tells how it writes.
const sampledRecords, sampledBytes = 1000, 64 << 10

func newReader(file *parsers.File) *reader {
	r := &reader{file: file, constants: map[float64]bool{}}
	r.program = file != nil && isProgram(file.Name)
	room := allowance{records: sampledRecords, bytes: sampledBytes}
	for record := range r.records("") {
		s := scanner{text: room.take(record.Text)}
		s.scan(sampledBytes)
		r.locale.decimalComma += s.seen.decimalComma
		r.locale.commaGroups += s.seen.commaGroups
		r.locale.dayFirst += s.seen.dayFirst
		for _, f := range constantsOf(room.take(record.Formula)) {
			r.constants[f.readings[0].value] = true
		}
		if room.spent() {
			break
		}
	}
	return r
}

func (r *reader) records(locator string) iter.Seq[doc.Record] {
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

func isProgram(name string) bool {
	const programs = ".go .py .js .ts .jsx .tsx .java .c .h .cpp .cs .rs .rb .php .r .sql .sh .swift .kt .json "
	extension := strings.ToLower(path.Ext(name))
	return extension != "" && strings.Contains(programs, extension+" ")
}

// inText returns the figures of a text that stands in the file.
func (r *reader) inText(text string, code bool, room *allowance) []figure {
	s := scanner{locale: r.locale, text: room.take(text), code: code}
	found := s.scan(room.numbers + 1)
	room.numbers -= len(found)
	for i := range found {
		found[i].slight = found[i].slight || code && trivial(&found[i])
	}
	return found
}

// inRecord returns the figures that a record shows.
func (r *reader) inRecord(record doc.Record, room *allowance) []figure {
	found := r.inText(record.Text, r.isCode(record.Labels), room)
	if !r.isGrid() || len(found) != 1 || found[0].before+found[0].after != "" && record.Raw == "" {
		return found
	}
	f := &found[0]
	if stored := record.Raw; f.dates == nil && strings.HasPrefix(r.file.Format, "xls") {
		if stored == "" {
			stored = record.Text
		}
		if x, err := strconv.ParseFloat(stored, 64); err == nil {
			f.store(x)
		}
	}
	return found
}

// isCode reports whether a record with some labels is part of a program.
func (r *reader) isCode(labels []string) bool {
	return r.file.Format == "ipynb" && slices.Contains(labels, "code") || r.program
}

// store makes a cell's figure the value that it holds, whatever its format shows.
func (f *figure) store(x float64) {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(tidy(x), 'f', -1, 64), ".")
	step, _ := strconv.ParseFloat("1e-"+strconv.Itoa(len(decimals)), 64)
	f.readings = []reading{{value: x, step: min(step, f.readings[0].step)}}
}

// trivial reports a number that a formula or a program has for its own working.
func trivial(f *figure) bool {
	return f.readings != nil && !f.percent && slices.Contains([]float64{-1, 0, 1, 2, 100, 1000}, f.readings[0].value)
}

// constantsOf returns the numbers that are typed into a formula, as the 1.04 of =B7*1.04.
// A small whole number that is an argument, such as a column of a lookup, is none; nor are the months in a year and the like.
func constantsOf(formula string) (found []figure) {
	const most = 64
	if formula == "" {
		return nil
	}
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
