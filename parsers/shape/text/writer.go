package text

import (
	"bytes"
	"cmp"

	"docket/parsers/charset"
)

// A writer puts a file together from lines of other files, and new ones.
type writer struct {
	encoding charset.Encoding
	// usual closes a line that has no ending of its own.
	usual ending
	out   []byte
	// body and end are where the last line starts in out, and where its ending does.
	body, end int
	// stored has the bytes of each line, for the documents in an encoding with twins that one was taken from.
	stored map[*Document][][]byte
	err    error
}

func newWriter(encoding charset.Encoding, usual ending) *writer {
	w := &writer{encoding: encoding, usual: usual, stored: map[*Document][][]byte{}}
	if usual == noEnding {
		w.usual = lf
	}
	w.out = encoding.Mark()
	w.body, w.end = len(w.out), len(w.out)
	return w
}

// copy adds a line of a document.
func (w *writer) copy(d *Document, line int, e ending) {
	if w.encoding != d.reading.Encoding || !w.encoding.HasTwins() {
		w.add(d.At(line), e)
		return
	}
	// Some characters have two codes, so the text would not give the same bytes back.
	if w.stored[d] == nil {
		w.stored[d] = bytes.Split(d.data, []byte{d.separator})
	}
	stored := w.stored[d][line]
	if d.ending(line) == crlf {
		stored = stored[:len(stored)-1]
	}
	w.body, w.out = len(w.out), append(w.out, stored...)
	w.closeLine(e)
}

func (w *writer) add(text string, e ending) {
	w.body = len(w.out)
	w.encode(text)
	w.closeLine(e)
}

func (w *writer) closeLine(e ending) {
	if e == noEnding {
		e = w.usual
	}
	w.end = len(w.out)
	w.encode([...]string{lf: "\n", crlf: "\r\n", cr: "\r"}[e])
}

// finish returns the file. An empty last line keeps its ending, or it would be no line.
func (w *writer) finish(lastNewline bool) ([]byte, error) {
	if w.err != nil {
		return nil, w.err
	}
	if !lastNewline && w.end > w.body {
		return w.out[:w.end], nil
	}
	return append([]byte{}, w.out...), nil
}

func (w *writer) encode(text string) {
	if out, err := w.encoding.Append(w.out, text); err != nil {
		w.err = cmp.Or(w.err, err)
	} else {
		w.out = out
	}
}

// lastNewline reports whether the last line has an ending. An empty file is taken to want one.
func (d *Document) lastNewline() bool { return d.endings[noEnding] == 0 }
