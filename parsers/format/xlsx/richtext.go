package xlsx

import (
	"bytes"
	"io"
	"strconv"
	"unique"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
)

type sharedTexts struct {
	texts grid.Texts
	// fonts has those of their runs.
	fonts map[grid.FontKey]bool
	rest  *account.Rest
}

func scanTexts(from io.Reader, size int64) (*sharedTexts, error) {
	s, out := newScanner(from, size), &sharedTexts{}
	var text []byte
	if root, ok := s.child(); ok {
		s.prefix, out.rest = string(prefixOf(root)), s.listOfTexts(root)
	}
	for s.err == nil {
		if out.texts.Len() > doc.MaxCells {
			return nil, errTooManyCells()
		}
		if rest := s.window[s.at:]; !s.closing && has(rest, 0, "<si><t>") {
			if plain, end, ok := textAt(rest, len("<si><t>"), "</t></si>"); ok && !spaceAtEnd(plain) {
				out.texts.Add(unescape(plain), nil)
				s.at += end
				continue
			}
		}
		t, ok := s.child()
		if !ok {
			break
		}
		if !s.is(t, "si") {
			s.leaveElement(t)
			continue
		}
		s.leaveAttributes(t)
		var rich *grid.Rich
		text, rich = s.richText(text[:0])
		out.texts.Add(text, rich)
	}
	s.child() // To the end, where the checksum is.
	out.fonts, out.rest = s.fonts, account.Join(out.rest, s.takeLeft(), s.written())
	return out, s.err
}

// listOfTexts accounts for the start tag of the list.
func (s *scanner) listOfTexts(t token) *account.Rest {
	root, err := ooxml.ParseXML(append(bytes.Clone(bytes.TrimRight(t.raw, "/>")), "/>"...))
	if err != nil || root.Name != "sst" || ooxml.Foreign(root.Space) {
		s.leave(t.name, hash(t.raw))
		return nil
	}
	for _, a := range root.Attrs {
		if a.Name == "space" {
			s.keepsSpaces = a.Value == "preserve"
			s.spell([]byte(a.Name), []byte(a.Value))
		} else if a.Name != "count" && a.Name != "uniqueCount" {
			s.leave([]byte(a.Name), hash([]byte(a.Value)))
		}
	}
	return account.Written(grid.TraceUpkeep, root.Attr("count"), root.Attr("uniqueCount"))
}

// unusedTexts accounts for the shared texts that no cell shows.
func (r *reader) unusedTexts() *account.Rest {
	if r.book.Texts.Len() == 0 {
		return nil
	}
	var unused []string
	for index, n := range r.book.SharedUses() {
		if n > 0 {
			continue
		}
		unused = append(unused, r.book.Texts.At(uint32(index)))
		if rich := r.book.Texts.RichAt(uint32(index)); rich != nil {
			unused = append(unused, rich.Guide, strconv.FormatUint(rich.Rest.Sum(), 16))
			for _, run := range rich.Runs {
				if run.Font != (grid.FontKey{}) {
					unused = append(unused, run.Font.Value())
				}
			}
		}
	}
	return account.Written(grid.TraceUpkeep, unused...)
}

// richText reads an <si> or an <is>. Rich is nil for plain text.
func (s *scanner) richText(to []byte) (text []byte, rich *grid.Rich) {
	var found grid.Rich
	var loose *account.Rest
	outer, pieces := s.startAfresh(), 0
	piece := func(t token, font grid.FontKey) {
		s.leaveAttributes(t)
		start, kept := len(to), s.keepsSpaces || bytes.Contains(t.attrs, []byte("preserve"))
		if to = s.text(to); !kept && spaceAtEnd(to[start:]) {
			loose = s.restOf(restKey{kindLooseSpaces, leftover{name: "space"}})
		}
		to = append(to[:start], unescape(to[start:])...)
		if font != (grid.FontKey{}) && found.Runs == nil && start > 0 {
			found.Runs = []grid.Run{{End: start}}
		}
		if font != (grid.FontKey{}) || found.Runs != nil {
			found.Runs = append(found.Runs, grid.Run{End: len(to), Font: font})
		}
		if pieces++; pieces > 1 || len(to) == start {
			s.spelling++
		}
	}
	for t, ok := s.child(); ok; t, ok = s.child() {
		switch {
		case s.is(t, "t"):
			if pieces > 0 {
				s.leave(t.name, uint64(len(to))) // Programs differ on what a second one means.
			}
			piece(t, grid.FontKey{})
		case s.is(t, "r"):
			s.leaveAttributes(t)
			s.run(piece)
		case s.is(t, "phoneticPr"):
			s.spelling += s.skip(t)
		case s.is(t, "rPh"):
			found.Guide += s.guide(t)
		default:
			s.leaveElement(t)
		}
	}
	if found.Rest, s.left = s.takeLeft(), outer; loose != nil {
		found.Rest = account.Join(found.Rest, loose)
	}
	if found.Runs == nil && found.Guide == "" && found.Rest == nil {
		return to, nil
	}
	return to, new(found)
}

// spaceAtEnd reports whether a text starts or ends with white space, which Excel drops unless the file says to keep it.
func spaceAtEnd(text []byte) bool {
	return len(text) > 0 && (text[0] <= ' ' || text[len(text)-1] <= ' ')
}

func (s *scanner) run(piece func(token, grid.FontKey)) {
	var font grid.FontKey
	s.spelling++
	for t, ok := s.child(); ok; t, ok = s.child() {
		switch {
		case s.is(t, "t"):
			piece(t, font)
		case s.is(t, "rPr") && font == (grid.FontKey{}):
			font = unique.Make(string(s.capture(t)))
			if s.fonts == nil {
				s.fonts = map[grid.FontKey]bool{}
			}
			s.fonts[font] = true
			s.spelling += hash([]byte(font.Value()))
		default:
			s.leaveElement(t)
		}
	}
}

// guide reads how a part of a text is pronounced.
func (s *scanner) guide(t token) string {
	var text []byte
	for name, value := range s.attributes(t) {
		if string(name) == "sb" || string(name) == "eb" {
			text = append(append(text, value...), ' ')
		} else {
			s.leaveAttribute(name, value)
		}
	}
	for t, ok := s.child(); ok; t, ok = s.child() {
		if s.is(t, "t") {
			s.leaveAttributes(t)
			text = s.text(text)
		} else {
			s.leaveElement(t)
		}
	}
	return string(text) + ";"
}

// capture reads an element to its end, and returns it as it is written.
func (s *scanner) capture(t token) (raw []byte) {
	for depth := 0; t.kind != tokenEOF; t = s.next() {
		if raw = append(raw, t.raw...); len(raw) > maxToken {
			s.tooLong()
		}
		if t.kind == tokenStart {
			depth++
		} else if t.kind == tokenEnd {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return raw
}
