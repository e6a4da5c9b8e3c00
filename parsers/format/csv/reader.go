package csv

import (
	"strings"
	"unsafe"
)

// A reader cuts any text into fields. Unlike encoding/csv it keeps blank rows,
// takes a lone CR for the end of a row, and tells how each field was written.
type reader struct {
	text      string
	at        int
	separator byte
	// open is set after a separator, when a field must follow.
	open bool
	// unclosed is set once a quotation mark is known never to be closed.
	unclosed bool
	// endings are those of rows, inner those within fields.
	endings, inner endings
	buffer         []byte
}

// A field's text is valid until the next one is read.
type field struct {
	text         []byte
	quoted, last bool
	// stray is set for a quotation mark where none should be.
	stray bool
	// end is where it ends as it is written.
	end int
}

type endings struct{ crlf, lf, cr bool }

// take notes the line ending that starts a text, and returns its length.
func (e *endings) take(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		e.crlf = true
		return 2
	case text[0] == '\r':
		e.cr = true
	default:
		e.lf = true
	}
	return 1
}

func (e *endings) String() string {
	var names []string
	for i, has := range [...]bool{e.crlf, e.lf, e.cr} {
		if has {
			names = append(names, [...]string{"CRLF", "LF", "CR"}[i])
		}
	}
	return strings.Join(names, " and ")
}

func (r *reader) more() bool { return r.at < len(r.text) || r.open }

// plain takes the next field if it has no quotation mark and a separator ends it, as most do.
// The bytes are the file's own, and must not be changed.
func (r *reader) plain() ([]byte, bool) {
	rest, separator := r.text[r.at:], r.separator
	for i := range len(rest) {
		if c := rest[i]; c == separator {
			r.at, r.open = r.at+i+1, true
			return unsafe.Slice(unsafe.StringData(rest), i), true
		} else if c <= '"' && (c == '"' || c == '\n' || c == '\r') {
			break
		}
	}
	return nil, false
}

func (r *reader) next() (f field) {
	r.buffer = r.buffer[:0]
	text, start := r.text, r.at
	// People who type a file put a space after each separator, and so before a quotation mark.
	if start > 0 && text[start-1] == r.separator && strings.HasPrefix(text[start:], ` "`) {
		r.at++
	}
	if r.at < len(text) && text[r.at] == '"' && !r.unclosed {
		f.quoted = r.readQuoted()
	}
	if !f.quoted {
		r.at = start
	}
	end := r.at
	for ; end < len(text) && text[end] != r.separator && text[end] != '\n' && text[end] != '\r'; end++ {
		f.stray = f.stray || text[end] == '"'
	}
	if f.quoted && end > r.at { // As in "Big" Jim: the marks are part of the text.
		r.buffer, r.at, f.quoted, f.stray = r.buffer[:0], start, false, true
	}
	r.buffer = append(r.buffer, text[r.at:end]...)
	f.text, f.end, r.at = r.buffer, end, end
	r.open = end < len(text) && text[end] == r.separator
	if r.open {
		r.at++
	} else if f.last = true; end < len(text) {
		r.at += r.endings.take(text[end:])
	}
	return f
}

func (r *reader) readQuoted() bool {
	for i := r.at + 1; i < len(r.text); i++ {
		switch c := r.text[i]; {
		case c == '"' && !strings.HasPrefix(r.text[i+1:], `"`):
			r.at = i + 1
			return true
		case c == '"':
			r.buffer = append(r.buffer, c)
			i++
		case c == '\r' || c == '\n':
			r.buffer = append(r.buffer, '\n')
			i += r.inner.take(r.text[i:]) - 1
		default:
			r.buffer = append(r.buffer, c)
		}
	}
	r.buffer, r.unclosed = r.buffer[:0], true
	return false
}
