package charset

import (
	"encoding/binary"
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A form is an encoding whose units are wider than a byte.
type form struct {
	name      string
	size      int
	bigEndian bool
}

func (f form) unit(data []byte) rune {
	switch {
	case f.size == 2 && f.bigEndian:
		return rune(binary.BigEndian.Uint16(data))
	case f.size == 2:
		return rune(binary.LittleEndian.Uint16(data))
	case f.bigEndian:
		return rune(binary.BigEndian.Uint32(data))
	}
	return rune(binary.LittleEndian.Uint32(data))
}

func wideForm(data []byte) (_ form, bom, ok bool) {
	// UTF-32 goes first: its little-endian mark starts with that of UTF-16.
	forms := []form{{UTF32LE, 4, false}, {UTF32BE, 4, true}, {UTF16LE, 2, false}, {UTF16BE, 2, true}}
	for _, f := range forms {
		if len(data) >= f.size && f.unit(data) == 0xfeff {
			return f, true, true
		}
	}
	for _, f := range forms[2:] {
		if len(data)%2 == 0 && f.plainly(data[:min(len(data), sampleSize)]) {
			return f, false, true
		}
	}
	return form{}, false, false
}

// plainly reports whether a sample is UTF-16 with no mark to say so: a good part
// of it is ASCII in this byte order, and nothing in it is foreign to text.
func (f form) plainly(sample []byte) bool {
	ascii, swapped := 0, 0
	for i := 0; i < len(sample); i += 2 {
		switch r := f.unit(sample[i:]); {
		case isOddControl(r) || r >= 0xfffe:
			return false
		case r < utf8.RuneSelf:
			ascii++
		case r&0xff == 0:
			swapped++
		}
	}
	return ascii >= 2 && ascii*8 >= len(sample)/2 && ascii > 4*swapped
}

func (f form) decode(data []byte) (string, error) {
	if len(data)%f.size != 0 {
		return "", fmt.Errorf("%w: it starts as %s but stops in the middle of a character", ErrBinary, f.name)
	}
	out := make([]byte, 0, len(data)/f.size)
	for i := 0; i < len(data); i += f.size {
		r := f.unit(data[i:])
		if f.size == 2 && utf16.IsSurrogate(r) && i+2 < len(data) {
			if pair := utf16.DecodeRune(r, f.unit(data[i+2:])); pair != unicode.ReplacementChar {
				r, i = pair, i+2
			}
		}
		switch {
		case r < 0 || r > unicode.MaxRune:
			return "", fmt.Errorf("%w: it starts as %s but holds values that are no characters", ErrBinary, f.name)
		case utf16.IsSurrogate(r):
			out = append(out, 0xe0|byte(r>>12), 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	if looksBinary(out[:min(len(out), sampleSize)], true) {
		return "", ErrBinary
	}
	return share(out), nil
}
