package csv

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"docket/parsers/ops/order"
)

// save copies the rows that no operation touched as they are written, unless columns came, went or moved.
func (f *file) save() ([]byte, error) {
	rearranged := len(f.inserted) > 0 || len(f.columns) < f.nextID
	for i, id := range f.columns {
		rearranged = rearranged || i != id
	}
	var out strings.Builder
	out.Grow(len(f.head) + len(f.text) + len(f.text)/16)
	out.WriteString(f.head)
	for at, run := range f.rows.Runs(0, f.rows.Len()) {
		// The last row of a run may have been the file's last, or now be.
		if whole := run.N - 1; run.From != order.None && !rearranged {
			out.WriteString(f.text[f.starts[run.From]:f.starts[run.From+whole]])
			at, run.N = at+whole, 1
		}
		for i, r := range f.each(at, at+run.N) {
			start := out.Len()
			if f.writeRow(&out, r); i < f.rows.Len()-1 || f.closed() || out.Len() == start {
				out.WriteString(cmp.Or(r.ending, f.ending))
			}
		}
	}
	if err := f.checkReading(out.String()); err != nil {
		return nil, err
	}
	return f.book.Dialect.Reading.Encoding.Encode(out.String())
}

func (f *file) writeRow(out *strings.Builder, r *row) {
	count := len(f.columns)
	for ; count > 0; count-- {
		if id := f.columns[count-1]; id < r.fields || r.at(id).raw != "" || r.padded && f.inserted[id] {
			break
		}
	}
	for i, id := range f.columns[:count] {
		if i > 0 {
			out.WriteByte(f.separator)
		}
		c := r.at(id)
		// A quotation mark after a space opens a field only where a separator comes before it.
		if (i == 0) != (id == 0) && strings.HasPrefix(c.raw, ` "`) {
			c.raw = f.spell(c.text, c)
		}
		out.WriteString(cmp.Or(c.raw, f.empty))
	}
}

// checkReading refuses a text whose untouched fields would no longer be read as they were.
func (f *file) checkReading(whole string) error {
	text, separator, _, _ := dialectOf(whole, f.separators)
	if separator != f.separator && len(f.columns) > 1 && f.book.Sheets[0].Width() > 1 && strings.IndexByte(text, f.separator) >= 0 {
		return fmt.Errorf("with the new text, the file would no longer be read as separated by %s", separatorName(f.separator))
	}
	if !f.unclosed {
		return nil
	}
	r := &reader{text: text, separator: f.separator}
	for _, row := range f.each(0, f.rows.Len()) {
		for i, last := 0, false; !last && r.more(); i++ {
			field := r.next()
			if last = field.last; len(field.text) > 0 && (i >= len(f.columns) || string(field.text) != row.at(f.columns[i]).text) {
				return errors.New("the file has a quotation mark that is never closed, and the new text would close it. Mend that cell first")
			}
		}
	}
	return nil
}
