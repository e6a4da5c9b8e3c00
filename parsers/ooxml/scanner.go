package ooxml

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// Namespaces as a Node spells them: without the host and the year, so that
// Strict and transitional files agree.
const (
	relSpace           = "officeDocument/relationships"
	compatibilitySpace = "markup-compatibility"
)

// A token is the start or the end of an element.
type token struct {
	end         bool
	space, name string
	attrs       []Attr
	// text is, at an end, the element's own characters. Indentation between child
	// elements is dropped.
	text string
	// offset is where a start begins, or where an end stops.
	offset int
}

type binding struct{ prefix, space string }

type openElement struct {
	name     xml.Name
	bindings int
	text     []byte
	parent   bool
}

// A scanner yields the elements of one XML document with prefixes resolved.
type scanner struct {
	decoder  *xml.Decoder
	bindings []binding
	open     []openElement
	started  bool
	// converted is set if offsets in the decoder are not those in the document.
	converted bool
	// err is why the document cannot be decoded.
	err error
}

func newScanner(r io.Reader) *scanner {
	decoded, converted, err := AsUTF8(r)
	decoder := xml.NewDecoder(decoded)
	decoder.CharsetReader = func(_ string, alreadyUTF8 io.Reader) (io.Reader, error) { return alreadyUTF8, nil }
	return &scanner{decoder: decoder, converted: converted, err: err}
}

func (s *scanner) offset() int {
	if s.converted {
		return 0
	}
	return int(s.decoder.InputOffset())
}

// next returns io.EOF only after a whole document.
func (s *scanner) next() (token, error) {
	if s.err != nil {
		return token{}, s.err
	}
	for {
		offset := s.offset()
		raw, err := s.decoder.RawToken()
		switch {
		case errors.Is(err, doc.ErrDamaged):
			return token{}, err
		case errors.Is(err, io.EOF) && s.started && len(s.open) == 0:
			return token{}, io.EOF
		case errors.Is(err, io.EOF):
			return token{}, fmt.Errorf("%w: the XML ends early", doc.ErrDamaged)
		case err != nil:
			return token{}, fmt.Errorf("%w: %w", doc.ErrDamaged, err)
		}
		switch t := raw.(type) {
		case xml.StartElement:
			return s.start(t, offset)
		case xml.EndElement:
			return s.end(t)
		case xml.CharData:
			if n := len(s.open); n > 0 {
				s.open[n-1].text = append(s.open[n-1].text, t...)
			}
		case xml.Directive:
			return token{}, fmt.Errorf("%w: the XML has a DOCTYPE, which Office does not allow", doc.ErrDamaged)
		}
	}
}

func (s *scanner) start(e xml.StartElement, offset int) (token, error) {
	switch depth := len(s.open); {
	case depth >= doc.MaxDepth:
		return token{}, fmt.Errorf("%w: it is nested more than %d levels deep", doc.ErrLimit, doc.MaxDepth)
	case depth > 0:
		s.open[depth-1].parent = true
	case s.started:
		return token{}, fmt.Errorf("%w: the XML goes on after its end", doc.ErrDamaged)
	}
	s.started = true
	s.open = append(s.open, openElement{name: e.Name, bindings: len(s.bindings)})
	attrs := slices.DeleteFunc(e.Attr, func(a xml.Attr) bool {
		switch {
		case a.Name.Space == "xmlns":
			s.bindings = append(s.bindings, binding{a.Name.Local, shortSpace(a.Value)})
		case a.Name.Space == "" && a.Name.Local == "xmlns":
			s.bindings = append(s.bindings, binding{"", shortSpace(a.Value)})
		default:
			return false
		}
		return true
	})
	t := token{space: s.space(e.Name.Space), name: e.Name.Local, attrs: make([]Attr, 0, len(attrs)), offset: offset}
	for _, a := range attrs {
		attr := Attr{Name: a.Name.Local, Value: a.Value}
		if a.Name.Space != "" {
			attr.Space = s.space(a.Name.Space)
		}
		if attr.Space == compatibilitySpace && attr.Name == "Ignorable" && !slices.ContainsFunc(strings.Fields(attr.Value), s.undeclared) {
			continue // It lists prefixes, like the declarations above.
		}
		if t.space == compatibilitySpace && attr.Name == "Requires" {
			prefixes := strings.Fields(attr.Value)
			for i, prefix := range prefixes {
				prefixes[i] = s.space(prefix)
			}
			attr.Value = strings.Join(prefixes, " ")
		}
		t.attrs = append(t.attrs, attr)
	}
	return t, nil
}

func (s *scanner) end(e xml.EndElement) (token, error) {
	last := len(s.open) - 1
	if last < 0 || s.open[last].name != e.Name {
		return token{}, fmt.Errorf("%w: the XML closes <%s> where it is not open", doc.ErrDamaged, e.Name.Local)
	}
	open := s.open[last]
	s.open, s.bindings = s.open[:last], s.bindings[:open.bindings]
	text := string(open.text)
	if open.parent {
		text = strings.Trim(text, " \t\r\n")
	}
	return token{end: true, text: text, offset: s.offset()}, nil
}

func (s *scanner) space(prefix string) string {
	for _, b := range slices.Backward(s.bindings) {
		if b.prefix == prefix {
			return b.space
		}
	}
	return prefix
}

func (s *scanner) undeclared(prefix string) bool { return s.space(prefix) == prefix }

func shortSpace(uri string) string {
	if rest, ok := strings.CutPrefix(uri, "http://schemas.openxmlformats.org/"); ok {
		return strings.Replace(rest, "/2006", "", 1)
	}
	return strings.TrimPrefix(uri, "http://purl.oclc.org/ooxml/")
}
