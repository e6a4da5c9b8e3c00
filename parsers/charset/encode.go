package charset

import (
	"fmt"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Encode is the inverse of Decode, for a text with no stray bytes. It fails on a character that the encoding lacks.
func Encode(text string, enc Encoding) ([]byte, error) {
	if enc.BOM {
		text = "\ufeff" + text
	}
	to := map[string]encoding.Encoding{
		UTF16LE: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), UTF16BE: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		UTF32LE: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), UTF32BE: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
		ShiftJIS: japanese.ShiftJIS, Windows1252: charmap.Windows1252,
	}[enc.Name]
	if to == nil {
		return []byte(text), nil
	}
	data, err := to.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("the file is stored as %s, which cannot hold all of the text: use other characters, or save the file as UTF-8 first", enc.Name)
	}
	return data, nil
}
