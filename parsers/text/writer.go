package text

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"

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
	// stored has the Shift-JIS lines of each document that one was taken from.
	stored map[*Document][][]byte
	err    error
}

func newWriter(encoding charset.Encoding, usual ending) *writer {
	w := &writer{encoding: encoding, usual: usual, stored: map[*Document][][]byte{}}
	if usual == noEnding {
		w.usual = lf
	}
	if encoding.BOM {
		w.encode("\ufeff")
	}
	w.body, w.end = len(w.out), len(w.out)
	return w
}

// copy adds a line of a document.
func (w *writer) copy(d *Document, line int, e ending) {
	if w.encoding.Name != charset.ShiftJIS || d.encoding.Name != charset.ShiftJIS {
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
	name := w.encoding.Name
	if name == charset.UTF8 {
		w.out = append(w.out, text...)
		return
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if name == charset.UTF16BE || name == charset.UTF32BE {
		order = binary.BigEndian
	}
	for text != "" && w.err == nil {
		r, size := nextUnit(text)
		fits := r != utf8.RuneError || size > 1
		switch name {
		case charset.UTF32LE, charset.UTF32BE:
			w.out = order.AppendUint32(w.out, uint32(r))
		case charset.UTF16LE, charset.UTF16BE:
			if r > 0xffff {
				var high rune
				high, r = utf16.EncodeRune(r)
				w.out = order.AppendUint16(w.out, uint16(high))
			}
			w.out = order.AppendUint16(w.out, uint16(r))
		default:
			w.out, fits = appendLegacy(w.out, r, name)
		}
		if !fits {
			w.err = fmt.Errorf("the file is stored as %s, which cannot hold %q: use another character, or save the file as UTF-8 first", name, text[:size])
		}
		text = text[size:]
	}
}

// nextUnit decodes a character, or the half of a surrogate pair that charset.Decode left in a text.
func nextUnit(text string) (rune, int) {
	if len(text) >= 3 && text[0] == 0xed && text[1]&0xe0 == 0xa0 {
		return 0xd000 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(text)
}

func appendLegacy(out []byte, r rune, name string) ([]byte, bool) {
	switch {
	case r < utf8.RuneSelf, name == charset.Windows1252 && strings.ContainsRune("\u0081\u008d\u008f\u0090\u009d", r):
		return append(out, byte(r)), true
	case name == charset.Windows1252:
		c, ok := charmap.Windows1252.EncodeRune(r)
		return append(out, c), ok
	}
	code, err := japanese.ShiftJIS.NewEncoder().String(string(r))
	return append(out, code...), err == nil
}

// lastNewline reports whether the last line has an ending. An empty file is taken to want one.
func (d *Document) lastNewline() bool { return d.endings[noEnding] == 0 }

// encodingAfter is the encoding of a later version of base. A text that lost its
// last accent reads as UTF-8, but has not changed its encoding.
func (d *Document) encodingAfter(base *Document) charset.Encoding {
	legacy := base.encoding.Name == charset.Windows1252 || base.encoding.Name == charset.ShiftJIS
	if legacy && d.encoding == (charset.Encoding{Name: charset.UTF8}) && !strings.ContainsFunc(d.text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return base.encoding
	}
	return d.encoding
}
