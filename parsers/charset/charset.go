// Package charset tells text from other data, and decodes it to UTF-8.
package charset

import (
	"bytes"
	"errors"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"
)

// ErrBinary is data that is not text in any encoding that Decode knows.
var ErrBinary = errors.New("not a text file")

// The names of the encodings.
const (
	UTF8        = "UTF-8"
	UTF16LE     = "UTF-16LE"
	UTF16BE     = "UTF-16BE"
	UTF32LE     = "UTF-32LE"
	UTF32BE     = "UTF-32BE"
	ShiftJIS    = "Shift-JIS"
	Windows1252 = "Windows-1252"
)

// Encoding is how a text was stored.
type Encoding struct {
	Name string
	// BOM is set if the data began with a byte order mark, which is not part of the text.
	BOM bool
}

// String returns the encoding as a person would name it: "UTF-8 with BOM".
func (e Encoding) String() string {
	if e.BOM {
		return e.Name + " with BOM"
	}
	return e.Name
}

// sampleSize is how much of the start of a file tells whether it is text.
const sampleSize = 8 << 10

// Decode returns the text that data holds. Nothing is lost: different data
// gives a different text or a different Encoding. To that end a stray byte in
// UTF-8, or half a surrogate pair in UTF-16, stays in the text as invalid UTF-8.
// The one exception is Shift-JIS, which has two codes for a few characters: a
// caller that finds the same text in different bytes must say so.
//
// The text may share data's memory, so data must not be changed afterwards.
func Decode(data []byte) (text string, enc Encoding, err error) {
	if form, bom, ok := wideForm(data); ok {
		if bom {
			data = data[form.size:]
		}
		if text, err = form.decode(data); err != nil {
			return "", Encoding{}, err
		}
		return text, Encoding{form.name, bom}, nil
	}
	data, bom := bytes.CutPrefix(data, []byte("\xef\xbb\xbf"))
	isUTF8 := bom || utf8.Valid(data) || mostlyUTF8(data)
	if looksBinary(data[:min(len(data), sampleSize)], isUTF8) {
		return "", Encoding{}, ErrBinary
	}
	if isUTF8 {
		return share(data), Encoding{UTF8, bom}, nil
	}
	if text, ok := decodeShiftJIS(data); ok {
		return text, Encoding{Name: ShiftJIS}, nil
	}
	return decodeWindows1252(data), Encoding{Name: Windows1252}, nil
}

func share(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// looksBinary lets UTF-8 have the odd NUL, so that one cannot keep a file from
// being reviewed. Any bytes at all are Windows-1252, so other data must be cleaner.
func looksBinary(sample []byte, isUTF8 bool) bool {
	nuls := bytes.Count(sample, []byte{0})
	if isUTF8 {
		return nuls*100 > len(sample)
	}
	controls := 0
	for _, c := range sample {
		if isOddControl(rune(c)) {
			controls++
		}
	}
	return nuls > 0 || controls*25 > len(sample)
}

// isOddControl reports a control character that neither lays out text nor
// starts an escape sequence.
func isOddControl(r rune) bool { return r < ' ' && (r < '\a' || r > '\r') && r != 0x1b }

// mostlyUTF8 reports whether well-formed sequences, which other encodings
// seldom make by chance, are at least as many as stray bytes.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for i := 0; i < len(data); i++ {
		if data[i] < utf8.RuneSelf {
			continue
		}
		if _, size := utf8.DecodeRune(data[i:]); size > 1 {
			balance, i = balance+1, i+size-1
		} else {
			balance--
		}
	}
	return balance >= 0
}

func decodeWindows1252(data []byte) string {
	out := make([]byte, 0, len(data)+len(data)/8)
	for _, c := range data {
		r := charmap.Windows1252.DecodeByte(c)
		if r == utf8.RuneError {
			r = rune(c) // The five unassigned bytes stay apart, as control characters.
		}
		out = utf8.AppendRune(out, r)
	}
	return share(out)
}
