package xlsx

import (
	"bytes"
	"iter"
	"strconv"
	"unicode/utf8"

	"docket/parsers/ooxml"
)

const spaces = " \t\r\n"

// attributes yields the names, with their prefixes, and the values of a start tag.
func (s *scanner) attributes(t token) iter.Seq2[[]byte, []byte] {
	return func(yield func(name, value []byte) bool) {
		for rest := t.attrs; ; {
			equals, open := bytes.IndexByte(rest, '='), 0
			if equals < 0 {
				return
			}
			for open = equals + 1; open < len(rest) && rest[open] <= ' '; {
				open++
			}
			length := -1
			if open < len(rest) && (rest[open] == '"' || rest[open] == '\'') {
				length = bytes.IndexByte(rest[open+1:], rest[open])
			}
			if length < 0 {
				s.fail("an attribute of <%.40s> is not in quotation marks", t.name)
				return
			}
			name, value := bytes.TrimSpace(rest[:equals]), rest[open+1:][:length]
			if bytes.IndexByte(value, '&') >= 0 {
				value = s.decode(nil, value, true)
			}
			if !yield(name, value) {
				return
			}
			rest = rest[open+length+2:]
		}
	}
}

// decode appends characters with their line endings made LF, and entities resolved.
func (s *scanner) decode(to, raw []byte, entities bool) []byte {
	if bytes.IndexByte(raw, '&') < 0 && bytes.IndexByte(raw, '\r') < 0 {
		return append(to, raw...)
	}
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '\r':
			to = append(to, '\n')
			if i+1 < len(raw) && raw[i+1] == '\n' {
				i++
			}
		case c == '&' && entities:
			name, _, closed := bytes.Cut(raw[i+1:], []byte(";"))
			r, known := entity(name)
			if !closed || !known {
				s.fail("the XML has a bare or unknown &")
				return to
			}
			to, i = utf8.AppendRune(to, r), i+len(name)+1
		default:
			to = append(to, c)
		}
	}
	return to
}

func entity(name []byte) (rune, bool) {
	switch string(name) {
	case "amp":
		return '&', true
	case "lt":
		return '<', true
	case "gt":
		return '>', true
	case "quot":
		return '"', true
	case "apos":
		return '\'', true
	}
	digits, numeric := bytes.CutPrefix(name, []byte("#"))
	base := 10
	if hex, ok := bytes.CutPrefix(digits, []byte("x")); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(string(digits), base, 21)
	return rune(code), numeric && err == nil
}

// text appends the open element's own characters, and reads to its end.
func (s *scanner) text(to []byte) []byte {
	for {
		switch t := s.next(); t.kind {
		case tokenText:
			to = s.decode(to, t.raw, true)
		case tokenCDATA:
			to = s.decode(to, t.raw[len("<![CDATA["):len(t.raw)-len("]]>")], false)
		case tokenStart:
			s.leaveElement(t)
		default:
			return to
		}
		if len(to) > maxToken {
			s.tooLong()
		}
	}
}

func unescape(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) {
		return text
	}
	return []byte(ooxml.Unescape(string(text)))
}
