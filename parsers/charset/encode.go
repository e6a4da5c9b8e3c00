package charset

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Exact is Text in the form from which Encode gives the file back byte for byte. The two differ
// only where an encoding has two codes for a character, as Shift-JIS has: the less usual is escaped.
func (r Reading) Exact() string {
	codec := r.Encoding.Name.codec()
	if _, singleBytes := codec.(*charmap.Charmap); codec == nil || singleBytes || r.Encoding.BOM {
		return r.Text
	}
	if data, err := r.Encoding.Name.encode(nil, r.Text); err == nil && bytes.Equal(data, r.body) {
		return r.Text
	}
	text, _ := r.escaped(true)
	return text
}

// Recoded reports whether a later version stores some character with another of its
// codes than an earlier one did, which their texts do not show.
func Recoded(before, after Reading) bool {
	if before.Encoding.Name != after.Encoding.Name || before.Exact() == before.Text && after.Exact() == after.Text {
		return false
	}
	type code struct{ char, stored string }
	gained := map[code]int{}
	for sign, r := range map[int]Reading{-1: before, 1: after} {
		for stored, char := range r.characters() {
			if len(char) > 1 {
				gained[code{string(char), share(stored)}] += sign
			}
		}
	}
	net := map[string]int{}
	for c, n := range gained {
		if n*net[c.char] < 0 {
			return true
		}
		net[c.char] += n
	}
	return before.Text == after.Text && !bytes.Equal(before.body, after.body)
}

// Typed returns a function that makes what someone typed fit to stand in the file's text.
// An escape that the file has stands for its byte, so that a line can be given back with a change.
func (r Reading) Typed() func(text string) (string, error) {
	escapes, chars := map[string]bool{}, map[rune]bool{}
	for _, escape := range pieces(r.Exact()) {
		escapes[escape] = true
	}
	unknown := r.Invalid && r.assumed
	if unknown {
		for plain := range pieces(r.Text) {
			for _, c := range plain {
				chars[c] = true
			}
		}
	}
	return func(text string) (string, error) {
		if !utf8.ValidString(text) {
			return "", errors.New("the new text is not valid UTF-8")
		}
		text = quoteUnless(text, func(escape string) bool { return escapes[escape] })
		for plain := range pieces(text) {
			// Written as UTF-8, it would leave the file in two encodings at once.
			if at := strings.IndexFunc(plain, func(c rune) bool { return unknown && c >= utf8.RuneSelf && !chars[c] }); at >= 0 {
				c, _ := utf8.DecodeRuneInString(plain[at:])
				return "", fmt.Errorf("the file is not valid UTF-8, so Docket cannot tell how it would store %q: name its encoding under [encodings] in docket.toml", string(c))
			}
		}
		return text, nil
	}
}

// HasEscapedBytes reports whether a piece of a Text is tied to its encoding by the escape of a byte.
func HasEscapedBytes(text string) bool {
	for _, escape := range pieces(text) {
		if escape != "" && escape != quotedOpener {
			return true
		}
	}
	return false
}

// Encode returns the file that holds a text, with its mark, and each escape as its byte. It
// refuses a character that the encoding lacks, and a text that would be read back as another.
func (e Encoding) Encode(text string) ([]byte, error) {
	data, err := e.Name.encode(append(make([]byte, 0, len(text)+3), e.mark()...), text)
	if err != nil {
		return nil, err
	}
	switch again, err := Read(data, e.Name); {
	case err != nil:
		return nil, errors.New("with so many control characters it would no longer be a text file")
	case again.Encoding != e:
		return nil, fmt.Errorf("the file would start with a byte order mark, and be taken for %s", again.Encoding.Name)
	case again.Text != text && HasEscapedBytes(text) && again.Exact() != text:
		return nil, fmt.Errorf("bytes that are not valid %s would join their new neighbours, and read as other characters", e.Name)
	}
	return data, nil
}

func (n Name) encode(data []byte, text string) ([]byte, error) {
	encode := n.encoder()
	for plain, escape := range pieces(text) {
		if escape == quotedOpener {
			plain, escape = plain+opener, ""
		}
		stored, ok := encode(plain)
		if !ok {
			lacking := strings.IndexFunc(plain, func(c rune) bool { _, ok := encode(string(c)); return !ok })
			c, _ := utf8.DecodeRuneInString(plain[max(0, lacking):])
			return nil, fmt.Errorf("the file is stored as %s, which cannot hold %q: use another character, or save the file as UTF-8 first", n, string(c))
		}
		if data = append(data, stored...); escape != "" {
			data = append(data, byteOf(escape))
		}
	}
	return data, nil
}

// encoder returns a function that gives a text's bytes, or false if the encoding lacks a character of it.
func (n Name) encoder() func(text string) (string, bool) {
	codec := n.codec()
	if codec == nil {
		return func(text string) (string, bool) { return text, true }
	}
	encoder, decoder := codec.NewEncoder(), codec.NewDecoder()
	return func(text string) (string, bool) {
		stored, err := encoder.String(text)
		if err != nil {
			return "", false
		}
		again, _ := decoder.String(stored) // An encoder may put a character that only looks alike.
		return stored, again == text
	}
}
