package text

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
)

// replace takes a line break in the text to find for any that the file has.
func (f *file) replace(op ops.Op) error {
	within := Range{0, f.lines.Len()}
	if op.At != "" {
		var err error
		if within, err = parseRange(op.At); err != nil {
			return err
		} else if within.End > f.lines.Len() {
			return doc.NoPlace(op.At, f.extent())
		}
	}
	with, err := f.typedText(*op.With)
	if err != nil {
		return err
	}
	op.Find, op.With = strings.ReplaceAll(op.Find, "\r\n", "\n"), &with
	candidates := f.linesHolding(within, op.Find)
	if strings.Contains(op.Find, "\n") {
		candidates = f.stretchesHolding(within, strings.Split(op.Find, "\n"))
	}
	matches, err := ops.Matches(f.job, op, candidates)
	if err != nil {
		return err
	}
	for _, m := range slices.Backward(matches) {
		lines := newLines(m.Text)
		if m.In.End > within.End { // The match took in the last line break.
			m.In.End, lines = within.End, lines[:len(lines)-1]
			if rest := m.Text[strings.LastIndexByte(m.Text, '\n')+1:]; rest != "" {
				lines = append(lines, line{text: rest})
			}
		}
		if err := f.check(m.In); err != nil {
			return err
		}
		f.put(m.In, lines)
	}
	return nil
}

// linesHolding searches each untouched run of lines as one text.
func (f *file) linesHolding(within Range, find string) iter.Seq2[Range, doc.Record] {
	return func(yield func(Range, doc.Record) bool) {
		d := f.exact()
		found := func(at int, text string) bool {
			return !strings.Contains(text, find) || yield(Range{at, at + 1}, doc.Record{Locator: lineLocator(at), Text: text})
		}
		for at, run := range f.lines.Runs(within.Start, within.End) {
			if run.From == order.None {
				if !found(at, run.Item.exact()) {
					return
				}
				continue
			}
			for n, end := run.From, run.From+run.N; n < end; n++ {
				i := strings.Index(d.reading.Text[d.starts[n]:d.starts[end]], find)
				if i < 0 {
					break
				}
				offset := d.starts[n] + int32(i)
				n = sort.Search(d.Len(), func(k int) bool { return d.starts[k+1] > offset })
				if !found(at+n-run.From, d.At(n)) {
					return
				}
			}
		}
	}
}

// stretchesHolding yields the least runs of lines that hold a text of several lines. An empty line stands after the last.
func (f *file) stretchesHolding(within Range, parts []string) iter.Seq2[Range, doc.Record] {
	texts := make([]string, 0, within.size()+1)
	for _, l := range f.each(within) {
		texts = append(texts, l.exact())
	}
	texts = append(texts, "")
	var stretches []Range
	for i, last := 0, len(parts)-1; i+last < len(texts); i++ {
		if !strings.HasSuffix(texts[i], parts[0]) || !strings.HasPrefix(texts[i+last], parts[last]) || !slices.Equal(texts[i+1:i+last], parts[1:last]) {
			continue
		}
		if n := len(stretches) - 1; n >= 0 && stretches[n].End > i {
			stretches[n].End = i + len(parts)
		} else {
			stretches = append(stretches, Range{i, i + len(parts)})
		}
	}
	return func(yield func(Range, doc.Record) bool) {
		for _, s := range stretches {
			r := Range{within.Start + s.Start, within.Start + s.End}
			if !yield(r, doc.Record{Locator: lineLocator(r.Start), Text: strings.Join(texts[s.Start:s.End], "\n")}) {
				return
			}
		}
	}
}
