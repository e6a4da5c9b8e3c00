// Package charset tells text from other data, and decodes it to UTF-8.
package charset

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"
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

// A Reading is the text that some data holds.
type Reading struct {
	// Text may share the data's memory, so the data must not be changed afterwards.
	Text     string
	Encoding Encoding
	// Rival names another encoding that fits nearly as well, and gives other text, or is "".
	Rival string
	data  []byte
}

// Doubt says which encoding was taken if there was a Rival, and is otherwise "".
func (r Reading) Doubt() string {
	if r.Rival == "" {
		return ""
	}
	return fmt.Sprintf("The file does not name its encoding. It was read as %s, and could be %s.", r.Encoding.Name, r.Rival)
}

// Labels are those of a record with a piece of the text: one that names the encoding, if a Rival would read it otherwise.
func (r Reading) Labels(piece string) []string {
	if r.Rival == "" || isASCII(piece) {
		return nil
	}
	return []string{"read as " + r.Encoding.Name}
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
}

// Decode is Read for a caller that needs only the text and its encoding.
func Decode(data []byte) (text string, enc Encoding, err error) {
	r, err := Read(data)
	return r.Text, r.Encoding, err
}

// Read finds the text that data holds. Nothing is lost: different data
// gives a different text or a different Encoding. To that end a stray byte in
// UTF-8, or half a surrogate pair in UTF-16, stays in the text as invalid UTF-8.
// The one exception is an encoding that HasTwins: a caller that finds the same
// text in different bytes must say so.
func Read(data []byte) (Reading, error) {
	if form, bom, ok := wideForm(data); ok {
		body := data
		if bom {
			body = data[form.size:]
		}
		text, err := form.decode(body)
		if err != nil {
			return Reading{}, err
		}
		return Reading{Text: text, Encoding: Encoding{form.name, bom}, data: data}, nil
	}
	body, bom := bytes.CutPrefix(data, []byte("\xef\xbb\xbf"))
	isUTF8 := bom || utf8.Valid(body) || mostlyUTF8(body) && !onlyLooksUTF8(body)
	if looksBinary(body[:min(len(body), sampleSize)], isUTF8) {
		return Reading{}, ErrBinary
	}
	r := Reading{Text: share(body), Encoding: Encoding{UTF8, bom}, data: data}
	if !isUTF8 {
		r.Text, r.Encoding.Name, r.Rival = guess(data)
	}
	return r, nil
}

// After is the encoding of a later version of a file. A text that lost
// its last accent reads as UTF-8, but has not changed its encoding.
func (r Reading) After(earlier Encoding) Encoding {
	if earlier.isLegacy() && r.Encoding == (Encoding{Name: UTF8}) && isASCII(r.Text) {
		return earlier
	}
	return r.Encoding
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
