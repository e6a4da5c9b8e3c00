package text

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/prose"
)

// A file is a text as operations change it.
type file struct {
	*Document
	job   ops.Job
	lines *order.List[line]
	// sets wait until all are known, since each names its lines as the file had them.
	sets  []ops.Op
	typed func() func(string) (string, error)

	encoding charset.Encoding
	// usual closes a line that has no ending of its own, and converted, if it is set, every line.
	usual, converted ending
	closed           bool
}

// A line is one of some document, or else a new text.
type line struct {
	from   *Document
	n      int
	text   string
	ending ending
}

func open(v ops.Version, job ops.Job) (*file, error) {
	d := v.Doc.(*Document)
	return &file{
		Document: d, job: job, lines: order.NewList[line](d.Len()), typed: sync.OnceValue(d.reading.Typed),
		encoding: d.reading.Encoding, usual: d.usualEnding(), closed: d.lastNewline(),
	}, nil
}

func (f *file) each(r Range) iter.Seq2[int, line] {
	return func(yield func(int, line) bool) {
		for at, run := range f.lines.Each(r.Start, r.End) {
			if run.From != order.None {
				run.Item = line{from: f.Document, n: run.From, ending: f.ending(run.From)}
			}
			if !yield(at, run.Item) {
				return
			}
		}
	}
}

// exact is the line in the form that gives its bytes back.
func (l line) exact() string {
	if l.from == nil {
		return l.text
	}
	return l.from.exact().At(l.n)
}

// check refuses lines that have anything withheld.
func (f *file) check(r Range) error {
	return f.job.Check(r.String(), func(yield func(doc.Record) bool) {
		for at, l := range f.each(r) {
			if l.from != nil && !yield(doc.Record{Locator: lineLocator(at), Text: l.from.At(l.n)}) {
				return
			}
		}
	})
}

// existing reads a locator of lines that are there, and that may be changed.
func (f *file) existing(locator string) (Range, error) {
	r, err := parseRange(locator)
	if err == nil && r.End > f.lines.Len() {
		err = doc.NoPlace(locator, f.extent())
	}
	if err != nil {
		return r, err
	}
	return r, f.check(r)
}

func (f *file) extent() string {
	if f.lines.Len() == 0 {
		return "the file is empty"
	}
	return fmt.Sprintf("the file ends at line %d", f.lines.Len())
}

// content is the lines that an operation gives. A text's own line breaks become
// the file's, and one at its very end only closes its last line. An empty value is no line.
func (f *file) content(op ops.Op) (lines []line, err error) {
	if op.Copy != nil {
		from := op.Copy.Doc.(*Document)
		r, err := from.Find(op.Copy.Locator)
		for n := r.Start; n < r.End; n++ {
			lines = append(lines, line{from: from, n: n})
		}
		f.usual = cmp.Or(f.usual, from.usualEnding())
		return lines, err
	}
	texts, err := op.Texts()
	if err != nil || op.Value != nil && op.Value.Kind == doc.EmptyValue {
		return nil, err
	}
	for _, text := range texts {
		if text, err = f.typedText(text); err != nil {
			return nil, err
		}
		lines = append(lines, newLines(strings.TrimSuffix(text, "\n"))...)
	}
	return lines, nil
}

func (f *file) typedText(text string) (string, error) {
	if text = strings.ReplaceAll(text, "\r\n", "\n"); f.usual == cr {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return f.typed()(text)
}

func newLines(text string) (lines []line) {
	for part := range strings.SplitSeq(text, "\n") {
		lines = append(lines, line{text: part})
	}
	return lines
}

// put puts lines in place of others, whose endings they take.
func (f *file) put(r Range, lines []line) {
	for at, old := range f.each(Range{r.Start, min(r.End, r.Start+len(lines))}) {
		lines[at-r.Start].ending = old.ending
	}
	for i := r.size(); i > 0 && i < len(lines); i++ {
		lines[i].ending = lines[i-1].ending
	}
	f.lines.Replace(r.Start, r.End, lines...)
}

func (f *file) write(op ops.Op) error {
	if op.Short {
		f.sets = append(f.sets, op)
		return nil
	}
	r, err := parseRange(op.At)
	if err = cmp.Or(f.applySets(), err); err != nil {
		return err
	}
	return f.writeAt(r, r, op)
}

// writeAt writes at some lines, which the operation knows by other numbers. The line after the last is a place to add more.
func (f *file) writeAt(r, named Range, op ops.Op) error {
	lines, err := f.content(op)
	switch end := f.lines.Len() + named.Start - r.Start; {
	case err != nil:
		return err
	case r.Start == f.lines.Len() && lines != nil:
		r.End = r.Start
	case named.End > end:
		return doc.NoPlace(named.String(), fmt.Sprintf("the file ends at line %d; to add lines after that, set %s", end, lineLocator(end)))
	}
	if op.Copy != nil {
		f.lines.Replace(r.Start, r.End, lines...)
	} else if err = f.check(r); err == nil {
		f.put(r, lines)
	}
	return err
}

func afterSets(do func(*file, ops.Op) error) func(*file, ops.Op) error {
	return func(f *file, op ops.Op) error {
		if err := f.applySets(); err != nil {
			return err
		}
		return do(f, op)
	}
}

func (f *file) applySets() error {
	type set struct {
		Range
		ops.Op
	}
	sets := make([]set, len(f.sets))
	for i, op := range f.sets {
		r, err := parseRange(op.At)
		if sets[i] = (set{r, op}); err != nil {
			return op.Fail(err)
		}
	}
	f.sets = nil
	slices.SortFunc(sets, func(a, b set) int { return cmp.Compare(a.Start, b.Start) })
	for i, s := range sets {
		if i > 0 && s.Start < sets[i-1].End {
			return s.Fail(fmt.Errorf("%v and %v overlap: set each line once", sets[i-1].Range, s.Range))
		}
		shift := f.lines.Len() - f.Len()
		if i > 0 {
			shift = f.lines.Len() - max(f.Len(), sets[i-1].End)
		}
		if err := f.writeAt(Range{s.Start + shift, s.End + shift}, s.Range, s.Op); err != nil {
			return s.Fail(err)
		}
	}
	return nil
}

func (f *file) insert(op ops.Op) error {
	r, err := parseRange(op.At)
	if err != nil {
		return err
	} else if r.Start > f.lines.Len() {
		return doc.NoPlace(op.At, f.extent()+"; to add lines after that, insert at "+lineLocator(f.lines.Len()))
	}
	const mostBlank = 1 << 16
	lines, err := f.content(op)
	switch {
	case err != nil:
		return err
	case lines == nil && r.size() > mostBlank:
		return fmt.Errorf("%w: at most %d blank lines are inserted at once", doc.ErrLimit, mostBlank)
	case lines == nil:
		lines = make([]line, r.size())
	case r.size() > 1 && r.size() != len(lines):
		return fmt.Errorf("%v is %d lines, and the text has %s: name only the first, %s", r, r.size(), prose.Count(len(lines), "line"), lineLocator(r.Start))
	}
	f.lines.Replace(r.Start, r.Start, lines...)
	return nil
}

func (f *file) delete(op ops.Op) error {
	r, err := f.existing(op.At)
	if err == nil {
		f.lines.Replace(r.Start, r.End)
	}
	return err
}

func (f *file) move(op ops.Op) error {
	r, err := f.existing(op.At)
	to, failure := parseRange(op.To)
	if err = cmp.Or(err, failure); err != nil {
		return err
	} else if last := f.lines.Len() - r.size(); to.Start > last {
		return doc.NoPlace(op.To, fmt.Sprintf(`"to" is where the lines start once they are moved, which for the end of the file is %s`, lineLocator(last)))
	}
	f.lines.Move(r.Start, r.End, to.Start)
	return nil
}

// The ways in which a file as a whole can be stored like another version.
const (
	likeEncoding = "encoding"
	likeEndings  = "line endings"
	likeEnd      = "newline at the end"
)

// storeLike takes one of those from another version, or else the ending of one line.
func (f *file) storeLike(op ops.Op) error {
	other := op.Copy.Doc.(*Document)
	switch op.Copy.Locator {
	case likeEncoding:
		f.encoding = other.reading.Encoding
	case likeEndings:
		f.converted = other.usualEnding()
	case likeEnd:
		f.closed = other.lastNewline()
	default:
		r, err := f.existing(op.At)
		like, failure := other.Find(op.Copy.Locator)
		if err = cmp.Or(err, failure); err != nil {
			return err
		}
		var changed line
		for _, changed = range f.each(r) {
			changed.ending = other.ending(like.Start)
		}
		f.lines.Replace(r.Start, r.End, changed)
	}
	return nil
}

func (f *file) save() ([]byte, error) {
	if err := f.applySets(); err != nil {
		return nil, err
	}
	w := newWriter(f.encoding, f.usual, f.Size())
	for _, l := range f.each(Range{0, f.lines.Len()}) {
		if e := cmp.Or(f.converted, l.ending); l.from != nil {
			w.copy(l.from, l.n, e)
		} else {
			w.add(l.text, e)
		}
	}
	return w.finish(f.closed)
}
