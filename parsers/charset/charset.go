// Package charset turns bytes into text and back, by one rule: a byte order mark,
// else the encoding that was named, else UTF-8. It never guesses.
package charset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrBinary is data that is not text.
var ErrBinary = errors.New("not a text file")

// Decode is the rule for a file that Docket takes instructions from, such as its
// settings. Bytes that are not valid UTF-8 stay, for the file's own parser to refuse.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // These decoders never fail.
	return text
}

// EncodeLike is the inverse of Decode: it stores a text as a file that Decode read was stored.
func EncodeLike(file, text []byte) ([]byte, error) {
	e := encodingOf(file, "")
	if e.Name == UTF8 {
		return append([]byte(e.mark()), text...), nil
	}
	if r, err := Read(file, ""); err != nil || r.Invalid {
		return nil, fmt.Errorf("it is not valid %s", e.Name)
	}
	return e.Encode(quote(string(text)))
}

// NewReader is Decode for a stream.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// A Reading is the text that a file holds.
type Reading struct {
	// Text is valid UTF-8, with an escape such as ‹xE9› for each byte that is not valid in
	// the encoding. It may share the data's memory, so the data must not be changed afterwards.
	Text     string
	Encoding Encoding
	// Invalid is set if there are such bytes.
	Invalid bool
	// assumed is set if neither a mark nor a name gave the encoding.
	assumed bool
	// body is the data after its mark.
	body []byte
}

// Read returns the text of a file under review. Nothing is lost: other data gives
// another Text or Encoding, unless it is Recoded.
func Read(data []byte, named Name) (Reading, error) {
	r := Reading{Encoding: encodingOf(data, named)}
	r.body, r.assumed = data[len(r.Encoding.mark()):], named == "" && !r.Encoding.BOM
	var sound bool
	if codec := r.Encoding.Name.codec(); codec == nil {
		r.Text, sound = share(r.body), utf8.Valid(r.body)
	} else {
		text, _, _ := transform.Bytes(unicode.BOMOverride(codec.NewDecoder()), data) // It puts U+FFFD for what is not valid.
		r.Text, sound = share(text), !bytes.Contains(text, []byte(replacement))
	}
	// In UTF-16 every space and line ending has a NUL. Any other file would read as a jumble of ideographs.
	notWide := (r.Encoding == Encoding{Name: UTF16LE} || r.Encoding == Encoding{Name: UTF16BE}) && len(data) > 0 && !bytes.Contains(data, []byte{0})
	if notWide || looksBinary(r.Text[:min(len(r.Text), sampleSize)], sound) {
		return Reading{}, ErrBinary
	}
	if sound {
		r.Text = quote(r.Text)
	} else {
		r.Text, r.Invalid = r.escaped(false)
	}
	return r, nil
}

// encodingOf says which encoding unicode.BOMOverride takes, which it does not tell, and a write must keep.
func encodingOf(data []byte, named Name) Encoding {
	for _, name := range []Name{UTF8, UTF16LE, UTF16BE} {
		if marked := (Encoding{name, true}); bytes.HasPrefix(data, []byte(marked.mark())) {
			return marked
		}
	}
	return Encoding{Name: cmp.Or(named, UTF8)}
}

func share(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// sampleSize is how much of the start of a file tells whether it is text.
const sampleSize = 8 << 10

// looksBinary lets valid text have the odd NUL, so that one cannot keep a file from being reviewed.
func looksBinary(sample string, valid bool) bool {
	nuls := strings.Count(sample, "\x00")
	controls := 0
	for _, c := range []byte(sample) {
		if c < ' ' && (c < '\a' || c > '\r') && c != 0x1b { // It neither lays out text nor starts an escape sequence.
			controls++
		}
	}
	if valid {
		return controls > 1 && nuls*100 > len(sample)
	}
	return nuls > 0 || controls*25 > len(sample)
}
