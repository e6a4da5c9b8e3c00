package charset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Append adds a text to data in the encoding, with no byte order mark. It is the inverse of
// Decode, stray bytes and half pairs included, and fails on a character that the encoding lacks.
func (e Encoding) Append(data []byte, text string) ([]byte, error) {
	if e.Name == UTF8 {
		return append(data, text...), nil
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if e.Name == UTF16BE || e.Name == UTF32BE {
		order = binary.BigEndian
	}
	old := legacyOf(e.Name)
	for text != "" {
		r, size := nextUnit(text)
		fits := r != utf8.RuneError || size > 1
		switch e.Name {
		case UTF32LE, UTF32BE:
			data = order.AppendUint32(data, uint32(r))
		case UTF16LE, UTF16BE:
			if r > 0xffff {
				var high rune
				high, r = utf16.EncodeRune(r)
				data = order.AppendUint16(data, uint16(high))
			}
			data = order.AppendUint16(data, uint16(r))
		default:
			data, fits = old.append(data, r)
		}
		if !fits {
			return nil, fmt.Errorf("the file is stored as %s, which cannot hold %q: use another character, or save the file as UTF-8 first", e.Name, text[:size])
		}
		text = text[size:]
	}
	return data, nil
}

// Mark is what a file in the encoding starts with: its byte order mark, if it has one.
func (e Encoding) Mark() []byte {
	if !e.BOM {
		return nil
	}
	mark, _ := e.Append(nil, "\ufeff") // Only Unicode has a mark, and can hold it.
	return mark
}

// nextUnit decodes a character, or the half of a surrogate pair that Decode left in a text.
func nextUnit(text string) (rune, int) {
	if len(text) >= 3 && text[0] == 0xed && text[1]&0xe0 == 0xa0 {
		return 0xd000 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(text)
}

func (l legacy) append(data []byte, r rune) ([]byte, bool) {
	if r < utf8.RuneSelf || l.Encoding == charmap.Windows1252 && strings.ContainsRune(unassigned, r) {
		return append(data, byte(r)), true
	}
	if single, ok := l.Encoding.(*charmap.Charmap); ok {
		c, fits := single.EncodeRune(r)
		return append(data, c), fits
	}
	code, err := l.NewEncoder().String(string(r))
	return append(data, code...), err == nil
}

// Rewrite returns the file with another text. Lines that it already had keep their bytes.
func (r Reading) Rewrite(text string) (data []byte, err error) {
	stored := map[string][]byte{}
	if r.Encoding.HasTwins() {
		lines := strings.Split(r.Text, "\n")
		for i, line := range bytes.Split(r.data, []byte("\n")) {
			stored[lines[i]] = line
		}
	}
	data = r.Encoding.Mark()
	for line := range strings.Lines(text) {
		if kept, ok := stored[strings.TrimSuffix(line, "\n")]; ok {
			data, line = append(data, kept...), line[len(strings.TrimSuffix(line, "\n")):]
		}
		if data, err = r.Encoding.Append(data, line); err != nil {
			return nil, err
		}
	}
	return data, r.Encoding.Check(data)
}

// Check reports an error if data that was written in the encoding would be read as other text.
func (e Encoding) Check(data []byte) error {
	again, err := Read(data)
	if err != nil {
		return errors.New("with so many control characters it would no longer be a text file")
	}
	if again.Encoding == e {
		return nil
	}
	if same, err := e.Append(e.Mark(), again.Text); err != nil || !bytes.Equal(same, data) {
		return fmt.Errorf("with the new text, the file would be taken for %s, and not %s: save it as UTF-8 first", again.Encoding.Name, e.Name)
	}
	return nil
}
