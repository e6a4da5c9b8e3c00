package charset

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// EscapePattern is a regular expression for the escape of one byte.
const EscapePattern = `‹x[0-9A-F]{2}›`

const (
	opener = "‹"
	// quotedOpener stands for a ‹ of the file's own that would read as the start of an escape.
	quotedOpener = "‹U+2039›"
	escapeSize   = len("‹x00›")
	hexDigits    = "0123456789ABCDEF"
	replacement  = "\ufffd"
)

// escapeAt returns the escape that a text starts with, or "".
func escapeAt(text string) string {
	if strings.HasPrefix(text, quotedOpener) {
		return quotedOpener
	}
	if rest, ok := strings.CutPrefix(text, "‹x"); ok && len(text) >= escapeSize && strings.HasPrefix(rest[2:], "›") && strings.Trim(rest[:2], hexDigits) == "" {
		return text[:escapeSize]
	}
	return ""
}

// byteOf returns the byte of an escape other than quotedOpener.
func byteOf(escape string) byte {
	digits := escape[len("‹x"):]
	return byte(strings.IndexByte(hexDigits, digits[0])<<4 | strings.IndexByte(hexDigits, digits[1]))
}

// pieces cuts a text into runs of plain text, each with the escape that follows it, or "" at the end.
func pieces(text string) iter.Seq2[string, string] {
	return func(yield func(plain, escape string) bool) {
		for from := 0; ; {
			at := strings.Index(text[from:], opener)
			if at < 0 {
				yield(text, "")
				return
			}
			at += from
			escape := escapeAt(text[at:])
			if from = at + len(opener); escape == "" {
				continue
			}
			if !yield(text[:at], escape) {
				return
			}
			text, from = text[at+len(escape):], 0
		}
	}
}

// quote keeps characters that spell an escape apart from a real one.
func quote(text string) string { return quoteUnless(text, func(string) bool { return false }) }

func quoteUnless(text string, isEscape func(escape string) bool) string {
	var b strings.Builder
	for plain, escape := range pieces(text) {
		if len(plain) == len(text) {
			return text
		}
		b.WriteString(plain)
		if escape != "" && !isEscape(escape) {
			escape = quotedOpener + escape[len(opener):]
		}
		b.WriteString(escape)
	}
	return b.String()
}

// escaped decodes a character at a time, to learn which bytes are not valid. If exact,
// it also escapes each character that would be written back with other bytes.
func (r Reading) escaped(exact bool) (text string, invalid bool) {
	var b strings.Builder
	b.Grow(len(r.Text))
	var run []byte
	encode := r.Encoding.Name.encoder()
	for stored, char := range r.characters() {
		keep := char != nil
		if invalid = invalid || !keep; keep && exact && char[0] >= utf8.RuneSelf {
			usual, ok := encode(share(char))
			keep = ok && usual == share(stored)
		}
		if keep {
			run = append(run, char...)
			continue
		}
		b.WriteString(quote(share(run)))
		run = run[:0]
		for _, c := range stored {
			b.WriteString("‹x")
			b.WriteByte(hexDigits[c>>4])
			b.WriteByte(hexDigits[c&15])
			b.WriteString("›")
		}
	}
	b.WriteString(quote(share(run)))
	return b.String(), invalid
}

// characters yields the bytes of each character, or of a run of ASCII, and its UTF-8, which
// is nil for bytes that are not valid, and holds only until the next.
func (r Reading) characters() iter.Seq2[[]byte, []byte] {
	next := func(rest []byte) (int, []byte) {
		plain := 0
		for plain < len(rest) && rest[plain] < utf8.RuneSelf {
			plain++
		}
		if c, size := utf8.DecodeRune(rest); c != utf8.RuneError || size > 1 {
			size = max(size, plain)
			return size, rest[:size]
		}
		return 1, nil
	}
	if codec := r.Encoding.Name.codec(); codec != nil {
		decoder, out := codec.NewDecoder(), make([]byte, 2*utf8.UTFMax) // Big5 has codes for a letter with its accent.
		genuine, _ := codec.NewEncoder().String(replacement)
		next = func(rest []byte) (int, []byte) {
			// The least room in which the decoder gets on at all holds one character.
			made, size := 0, 0
			for room := 1; size == 0; room++ {
				made, size, _ = decoder.Transform(out[:room], rest, true)
			}
			if string(out[:made]) == replacement && string(rest[:size]) != genuine {
				return size, nil
			}
			return size, out[:made]
		}
	}
	return func(yield func(stored, char []byte) bool) {
		for rest := r.body; len(rest) > 0; {
			size, char := next(rest)
			if !yield(rest[:size], char) {
				return
			}
			rest = rest[size:]
		}
	}
}

// FirstInvalid returns the escape of the first byte that is not valid, and its line, counted from 1.
func (r Reading) FirstInvalid() (escape string, line int) {
	at := 0
	for plain, escape := range pieces(r.Text) {
		if at += len(plain); escape != quotedOpener {
			before := r.Text[:at]
			return escape, 1 + max(strings.Count(before, "\n"), strings.Count(before, "\r"))
		}
		at += len(escape)
	}
	return "", 0
}
