package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

const (
	windowBytes = 128 << 10
	// maxToken bounds one tag or run of text; a cell holds 32,767 characters.
	maxToken = 16 << 20
)

type tokenKind uint8

const (
	tokenEOF tokenKind = iota
	tokenStart
	tokenEnd
	tokenText
	tokenCDATA
)

// A token's bytes are valid until the scanner is next used.
type token struct {
	kind tokenKind
	// name is without its prefix.
	name, attrs []byte
	// raw is the token as it was written, and nothing for the end of <empty/>.
	raw []byte
}

// A scanner streams XML through a window, with no allocation for a token.
type scanner struct {
	source io.Reader
	// window[at:] is read from the source and not yet scanned.
	window []byte
	at     int
	eof    bool
	err    error
	// names holds those of the open elements end to end, and starts where each begins.
	names  []byte
	starts []int
	// closing is set after <empty/>, whose end is the next token.
	closing, started bool
	leftovers
}

// newScanner takes the size of the part, so that a small one, such as a chart's data, gets a small window.
func newScanner(r io.Reader, size int64) *scanner {
	source, _, err := ooxml.AsUTF8(r)
	return &scanner{source: source, err: err, window: make([]byte, 0, min(windowBytes, 2*size+bytes.MinRead))}
}

func (s *scanner) fail(format string, args ...any) token {
	if s.err == nil {
		s.err = fmt.Errorf("%w: %s", doc.ErrDamaged, fmt.Sprintf(format, args...))
	}
	return token{}
}

func (s *scanner) tooLong() {
	s.err = fmt.Errorf("%w: one piece of its XML is longer than %d MiB", doc.ErrLimit, maxToken>>20)
}

// fill reads more, and reports false if there is no more.
func (s *scanner) fill() bool {
	if s.eof || s.err != nil {
		return false
	}
	kept := len(s.window) - s.at
	if kept > maxToken {
		s.tooLong()
		return false
	}
	window := s.window[:cap(s.window)]
	if kept > len(window)/2 {
		window = make([]byte, 2*len(window))
	}
	copy(window, s.window[s.at:])
	n, err := io.ReadFull(s.source, window[kept:])
	s.window, s.at, s.eof = window[:kept+n], 0, err != nil
	if errors.Is(err, doc.ErrDamaged) {
		s.err = err
	}
	return n > 0 && s.err == nil
}

// find returns how far past the scanner's place a mark starts, or -1.
func (s *scanner) find(from int, mark string) int {
	for {
		if rest := s.window[s.at:]; from <= len(rest) {
			if i := bytes.Index(rest[from:], []byte(mark)); i >= 0 {
				return from + i
			}
		}
		if !s.fill() {
			return -1
		}
	}
}

func (s *scanner) take(n int) []byte {
	s.at += n
	return s.window[s.at-n : s.at]
}

// next returns tokenEOF at the end of the document, and after any error.
func (s *scanner) next() token {
	if s.closing {
		s.closing = false
		return s.pop(nil)
	}
	for s.err == nil {
		if len(s.window)-s.at < len("<![CDATA[") {
			s.fill()
		}
		switch rest := s.window[s.at:]; {
		case len(rest) == 0 && (!s.started || len(s.starts) > 0):
			return s.fail("the XML ends early")
		case len(rest) == 0:
			return token{}
		case rest[0] != '<':
			n := s.find(0, "<")
			if n < 0 {
				n = len(s.window) - s.at
			}
			return token{kind: tokenText, raw: s.take(n)}
		case bytes.HasPrefix(rest, []byte("<![CDATA[")):
			if raw := s.through(len("<![CDATA["), "]]>"); raw != nil {
				return token{kind: tokenCDATA, raw: raw}
			}
		case bytes.HasPrefix(rest, []byte("<!--")):
			s.through(len("<!--"), "-->")
		case bytes.HasPrefix(rest, []byte("<?")):
			s.through(len("<?"), "?>")
		case bytes.HasPrefix(rest, []byte("<!")):
			return s.fail("the XML has a DOCTYPE, which Office does not allow")
		default:
			return s.tag()
		}
	}
	return token{}
}

func (s *scanner) through(from int, mark string) []byte {
	n := s.find(from, mark)
	if n < 0 {
		s.fail("the XML ends early")
		return nil
	}
	return s.take(n + len(mark))
}

func (s *scanner) tag() token {
	n := 1
	for quote := byte(0); ; n++ {
		if s.at+n >= len(s.window) && !s.fill() {
			return s.fail("the XML ends early")
		}
		if c := s.window[s.at+n]; c == '>' && quote == 0 {
			break
		} else if c == quote {
			quote = 0
		} else if quote == 0 && (c == '"' || c == '\'') {
			quote = c
		}
	}
	raw := s.take(n + 1)
	inner, isEnd := bytes.CutPrefix(raw[1:n], []byte("/"))
	if isEnd {
		name, last := bytes.TrimRight(inner, spaces), len(s.starts)-1
		if last < 0 || !bytes.Equal(name, s.names[s.starts[last]:]) {
			return s.fail("the XML closes <%.40s> where it is not open", name)
		}
		return s.pop(raw)
	}
	inner, s.closing = bytes.CutSuffix(inner, []byte("/"))
	end := 0
	for end < len(inner) && inner[end] > ' ' {
		end++
	}
	switch {
	case end == 0 || s.started && len(s.starts) == 0:
		s.closing = false
		return s.fail("the XML is not well formed")
	case len(s.starts) >= doc.MaxDepth:
		s.closing, s.err = false, fmt.Errorf("%w: it is nested more than %d levels deep", doc.ErrLimit, doc.MaxDepth)
		return token{}
	}
	s.started, s.starts, s.names = true, append(s.starts, len(s.names)), append(s.names, inner[:end]...)
	return token{kind: tokenStart, name: local(inner[:end]), attrs: inner[end:], raw: raw}
}

func (s *scanner) pop(raw []byte) token {
	start := s.starts[len(s.starts)-1]
	name := s.names[start:]
	s.names, s.starts = s.names[:start], s.starts[:len(s.starts)-1]
	return token{kind: tokenEnd, name: local(name), raw: raw}
}

func local(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

// child returns the next child of the open element, or false at its end. The
// caller reads each child to its end.
func (s *scanner) child() (token, bool) {
	for {
		t := s.next()
		if t.kind <= tokenEnd {
			return t, t.kind == tokenStart
		}
		if text := bytes.TrimSpace(t.raw); len(text) > 0 && len(s.starts) > 0 {
			s.leave([]byte("text"), hash(text))
		}
	}
}
