package text

import (
	"fmt"
	"strings"

	"docket/parsers/charset"
)

// A writer puts a file together from lines of other files, and new ones.
type writer struct {
	encoding charset.Encoding
	// usual closes a line that has no ending of its own.
	usual ending
	out   strings.Builder
	// body and end are where the last line starts in out, and where its ending does.
	body, end int
	err       error
}

func newWriter(encoding charset.Encoding, usual ending, size int) *writer {
	if usual == noEnding {
		usual = lf
	}
	w := &writer{encoding: encoding, usual: usual}
	w.out.Grow(size + size/16)
	return w
}

// copy adds a line of a document.
func (w *writer) copy(d *Document, line int, e ending) {
	if from := d.reading.Encoding.Name; from != w.encoding.Name {
		if w.err == nil && charset.HasEscapedBytes(d.At(line)) {
			w.err = fmt.Errorf("line %d has bytes that are not valid %s, so it cannot be stored as %s", line+1, from, w.encoding.Name)
		}
		w.add(d.At(line), e)
		return
	}
	w.add(d.exact().At(line), e)
}

// exact returns the lines in the form that gives the file's bytes back.
func (d *Document) exact() *Document {
	d.exactOnce.Do(func() {
		d.exactLines = d
		if text := d.reading.Exact(); text != d.reading.Text {
			d.exactLines = split(charset.Reading{Text: text})
		}
	})
	return d.exactLines
}

func (w *writer) add(text string, e ending) {
	if e == noEnding {
		e = w.usual
	}
	w.body, w.end = w.out.Len(), w.out.Len()+len(text)
	w.out.WriteString(text)
	w.out.WriteString([...]string{lf: "\n", crlf: "\r\n", cr: "\r"}[e])
}

// finish returns the file. An empty last line keeps its ending, or it would be no line.
func (w *writer) finish(lastNewline bool) ([]byte, error) {
	if w.err != nil {
		return nil, w.err
	}
	text := w.out.String()
	if !lastNewline && w.end > w.body {
		text = text[:w.end]
	}
	return w.encoding.Encode(text)
}

// lastNewline reports whether the last line has an ending. An empty file is taken to want one.
func (d *Document) lastNewline() bool { return d.endings[noEnding] == 0 }
