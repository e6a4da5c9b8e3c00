// Package text reads a file as lines, and compares, changes and merges such files.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"docket/parsers/charset"
	"docket/parsers/doc"
)

// Version names this parser in records and caches.
const Version = "text/3"

// A Document is a text file as lines. A line ends in LF or CRLF; a bare CR ends
// a line only in a file that has no LF, and is otherwise part of its line.
type Document struct {
	reading charset.Reading
	// starts holds where each line starts in text, then where the last one ends.
	starts    []int32
	separator byte
	// endings counts the lines that have each ending.
	endings [endingCount]int

	exactOnce  sync.Once
	exactLines *Document
}

var _ doc.Document = (*Document)(nil)

// Parse reads a text file. The error wraps charset.ErrBinary if it is not one.
// The document shares data's memory, so data must not be changed afterwards.
func Parse(data []byte, named charset.Name) (*Document, error) {
	if len(data) > doc.MaxFileBytes {
		return nil, fmt.Errorf("larger than the limit of %d MiB for a text file", doc.MaxFileBytes>>20)
	}
	reading, err := charset.Read(data, named)
	if err != nil {
		return nil, err
	}
	return split(reading), nil
}

// Of returns the lines of a text that is part of another file, such as a
// notebook's cell. A line break at its end is followed by an empty line.
func Of(text string) *Document {
	return split(charset.Reading{Text: text + "\n", Encoding: charset.Encoding{Name: charset.UTF8}})
}

func split(reading charset.Reading) *Document {
	d, text := &Document{reading: reading, separator: '\n'}, reading.Text
	breaks := strings.Count(text, "\n")
	if breaks == 0 {
		d.separator, breaks = '\r', strings.Count(text, "\r")
	}
	d.starts = make([]int32, 1, breaks+2)
	for at := 0; at < len(text); {
		if n := strings.IndexByte(text[at:], d.separator); n >= 0 {
			at += n + 1
		} else {
			at = len(text)
		}
		d.starts = append(d.starts, int32(at))
		d.endings[d.endingAt(at)]++
	}
	return d
}

// Len is the number of lines. An absent document has none.
func (d *Document) Len() int {
	if d == nil {
		return 0
	}
	return len(d.starts) - 1
}

// Reading is the file as text.
func (d *Document) Reading() charset.Reading { return d.reading }

// Size is the length of the text in bytes, as UTF-8.
func (d *Document) Size() int { return len(d.reading.Text) }

// At returns a line, counted from 0, without its ending.
func (d *Document) At(i int) string {
	end := int(d.starts[i+1])
	return d.reading.Text[d.starts[i] : end-d.endingAt(end).size()]
}

// Select returns a record for each line at a locator such as L12 or L12-20.
func (d *Document) Select(locator string) (doc.Selection, error) {
	lines := Range{0, d.Len()}
	if locator != "" {
		var err error
		if lines, err = d.Find(locator); err != nil {
			return doc.Selection{}, err
		}
		locator = lines.String()
	}
	return doc.Selection{Locator: locator, Records: func(yield func(doc.Record) bool) {
		for i := lines.Start; i < lines.End; i++ {
			if !yield(doc.Record{Locator: lineLocator(i), Text: d.At(i)}) {
				return
			}
		}
	}}, nil
}

// A Range is the lines from Start up to End, counted from 0.
type Range struct{ Start, End int }

// String returns the range's canonical locator.
func (r Range) String() string {
	if r.End-r.Start == 1 {
		return lineLocator(r.Start)
	}
	return lineLocator(r.Start) + "-" + strconv.Itoa(r.End)
}

func lineLocator(i int) string { return "L" + strconv.Itoa(i+1) }

// Find returns the lines that a locator names, with the errors of Select.
func (d *Document) Find(locator string) (Range, error) {
	lines, err := parseRange(locator)
	switch {
	case err != nil:
		return Range{}, err
	case d.Len() == 0:
		return Range{}, doc.NoPlace(locator, "the file is empty")
	case lines.End > d.Len():
		return Range{}, doc.NoPlace(locator, fmt.Sprintf("the file ends at line %d", d.Len()))
	}
	return lines, nil
}

func parseRange(locator string) (Range, error) {
	rest, prefixed := strings.CutPrefix(strings.ToUpper(locator), "L")
	from, to, isRange := strings.Cut(rest, "-")
	if !isRange {
		to = from
	}
	first, last := lineNumber(from), lineNumber(strings.TrimPrefix(to, "L"))
	if !prefixed || first < 1 || last < first {
		return Range{}, doc.BadLocator(locator, "L12 or L12-20")
	}
	return Range{first - 1, last}, nil
}

// lineNumber returns 0 for what is not a number, and the largest for one too large.
func lineNumber(digits string) int {
	if strings.Trim(digits, "0123456789") != "" {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}
