package csv

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
)

// Editor changes .csv files, and keeps their dialect and encoding.
func Editor(named charset.Name) doc.Editor { return editorOf(named, anySeparator) }

// TabsEditor is Editor for .tsv files.
func TabsEditor(named charset.Name) doc.Editor { return editorOf(named, "\t") }

func editorOf(named charset.Name, separators string) doc.Editor {
	// Cells are read in their exact form, so that one which is copied keeps its bytes.
	exactly := func(data []byte) (*grid.Book, error) {
		reading, err := charset.Read(data, named)
		if err != nil {
			return nil, err
		}
		reading.Text = reading.Exact()
		return parse(reading, separators)
	}
	cells := gridedit.Format{Parse: exactly, Apply: func(_ []byte, book, _ *grid.Book, plan gridedit.Plan) ([]byte, error) {
		return apply(separators, book, plan)
	}}.Editor()
	return doc.Editor{
		Set: func(data []byte, assignments []doc.Assignment) ([]byte, error) {
			reading, err := charset.Read(data, named)
			if err != nil {
				return nil, err
			}
			typed, assignments := reading.Typed(), slices.Clone(assignments)
			for i, a := range assignments {
				if assignments[i].Value.Text, err = typed(a.Value.Text); err != nil {
					return nil, err
				}
			}
			return cells.Set(data, assignments)
		},
		Merge: func(base, ours, theirs []byte) ([]byte, []doc.Clash, error) {
			if err := checkPortable(named, ours, theirs); err != nil {
				return nil, nil, err
			}
			return cells.Merge(base, ours, theirs)
		},
		Trim: func(base, ours []byte, locators []string) ([]byte, error) {
			if err := checkPortable(named, base, ours); err != nil {
				return nil, err
			}
			return cells.Trim(base, ours, locators)
		},
	}
}

// checkPortable refuses to copy cells into a file of another encoding, where their escaped bytes would mean something else.
func checkPortable(named charset.Name, from, to []byte) error {
	source, err := charset.Read(from, named)
	target, failure := charset.Read(to, named)
	if err == nil && failure == nil && source.Encoding.Name != target.Encoding.Name && charset.HasEscapedBytes(source.Exact()) {
		return fmt.Errorf("one version has %s bytes that cannot be stored as %s, as the other is", source.Encoding.Name, target.Encoding.Name)
	}
	return cmp.Or(err, failure)
}

// A writer copies a file's rows, and spells new fields and rows as the file would.
type writer struct {
	strings.Builder
	separator, ending string
	quoteAll          bool
	// width is how many fields a new row is padded to.
	width int
}

func apply(separators string, book *grid.Book, plan gridedit.Plan) ([]byte, error) {
	reading := book.Dialect.Reading
	whole := reading.Text
	text, separator, _, _ := dialectOf(whole, separators)
	w := newWriter(text, separator, book)
	w.WriteString(whole[:len(whole)-len(text)])
	writes, height := map[int]map[int]string{}, 0
	for _, write := range plan.Writes {
		if write.AlreadyThere() {
			continue
		} else if writes[write.Row] == nil {
			writes[write.Row] = map[int]string{}
		}
		writes[write.Row][write.Col], height = write.Value.Str, max(height, write.Row+1)
	}
	for row := range plan.Inserted {
		height = max(height, row+1)
	}
	// open is set while the last row has no line ending.
	r, open := &reader{text: text, separator: separator}, false
	put := func(row, ending string) {
		if open {
			w.WriteString(w.ending)
		}
		w.WriteString(row + ending)
		open = ending == ""
	}
	final := map[bool]string{true: w.ending}[text == "" || strings.ContainsAny(text[len(text)-1:], "\r\n")]
	for row := 0; r.more() || row < height; row++ {
		for _, texts := range plan.Inserted[row] {
			cells := map[int]string{}
			for col, text := range texts {
				cells[col] = text
			}
			put(w.row(nil, cells), final)
		}
		if !r.more() && (writes[row] != nil || row < height-1) {
			put(w.row(nil, writes[row]), final)
		} else if r.more() {
			if fields, ending := r.rawRow(); !plan.Removed[row] {
				put(w.row(fields, writes[row]), ending)
			}
		}
	}
	if _, now, _, _ := dialectOf(w.String(), separators); now != separator && book.Sheets[0].Width() > 1 {
		return nil, fmt.Errorf("with the new text, the file would no longer be read as separated by %s", separatorName(separator))
	}
	return reading.Encoding.Encode(w.String())
}

func newWriter(text string, separator byte, book *grid.Book) *writer {
	w := &writer{separator: string(separator), ending: "\n", width: book.Sheets[0].Width()}
	if _, ending := (&reader{text: text, separator: separator}).rawRow(); ending != "" {
		w.ending = ending
	}
	for _, trait := range book.Dialect.Traits {
		w.quoteAll = w.quoteAll || trait.Value == everyFieldQuoted
		if trait.Value == paddingLeftOff {
			w.width = 0
		}
	}
	return w
}

// rawRow returns the next row's fields as they are written, and its line ending.
func (r *reader) rawRow() (fields []string, ending string) {
	for {
		start := r.at
		f := r.next()
		fields = append(fields, r.text[start:f.end])
		if f.last {
			return fields, r.text[f.end:r.at]
		}
	}
}

// row joins fields, as they are written, with new texts in some columns. A new row has no fields.
func (w *writer) row(fields []string, texts map[int]string) string {
	if fields == nil && len(texts) > 0 {
		fields = make([]string, w.width)
	}
	for col, text := range texts {
		for len(fields) <= col {
			fields = append(fields, "")
		}
		// The other separators are quoted too, so that the file reads as it did.
		special, old := "\"\r\n;\t|"+w.separator, fields[col]
		byHabit := len(old) > 2 && old[0] == '"' && old[len(old)-1] == '"' && !strings.ContainsAny(old[1:len(old)-1], special)
		if w.quoteAll || byHabit && text != "" || strings.ContainsAny(text, special) || w.width <= 1 && strings.Contains(text, ",") {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		fields[col] = text
	}
	return strings.Join(fields, w.separator)
}
