package wml

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/parsers/ooxml"
)

// A Part is one XML document.
type Part struct {
	Root *Elem
	// Space is Word's namespace as the part spells it, or "" if it does not use that.
	Space string
	// after is what follows the root, and size the length of the whole.
	after string
	size  int
	// starts and elems have every element as it was read, in order, with its offset.
	starts   []int
	elems    []*Elem
	declared map[string]string
}

var errMalformed = errors.New("its XML is not well formed")

// Parse reads a part. It checks no more of the XML than it takes to find the elements.
func Parse(xml []byte) (*Part, error) {
	if !utf8.Valid(xml) || slices.Contains(xml, 0) {
		return nil, ooxml.ErrNotUTF8
	}
	return parse(string(xml), map[string]bool{})
}

// New returns the element that some markup spells, in which the prefix w is Word's. Each of args is escaped, and put in as by Sprintf.
func New(markup string, args ...string) *Elem {
	escaped := make([]any, len(args))
	for i, arg := range args {
		escaped[i] = Escape(arg)
	}
	p, err := parse(fmt.Sprintf(markup, escaped...), map[string]bool{"w": true})
	if err != nil {
		panic(err)
	}
	for _, e := range p.elems {
		e.Fresh = true
	}
	return p.Root
}

// parse takes the prefixes that are known to be Word's.
func parse(xml string, word map[string]bool) (*Part, error) {
	p := &Part{size: len(xml)}
	var open *Elem
	for done := 0; p.Root == nil || open != nil; {
		from, to := nextTag(xml, done)
		if to < 0 || xml[from+1] == '/' && open == nil {
			return nil, errMalformed
		}
		between, tag := xml[done:from], xml[from:to]
		done, p.after = to, xml[to:]
		if tag[1] == '/' {
			open.tail, open.end, open = between, tag, open.Parent
			continue
		}
		e := &Elem{Parent: open, lead: between, start: tag}
		p.name(e, word)
		p.starts, p.elems = append(p.starts, from), append(p.elems, e)
		if open == nil {
			p.Root = e
		} else {
			open.Children = append(open.Children, e)
		}
		if !strings.HasSuffix(tag, "/>") {
			open = e
		}
	}
	return p, nil
}

func (p *Part) name(e *Elem, word map[string]bool) {
	if strings.Contains(e.start, "xmlns") {
		for prefix, space := range e.Declarations() {
			if strings.HasSuffix(space, "/wordprocessingml/2006/main") || strings.HasSuffix(space, "/ooxml/wordprocessingml/main") {
				word[prefix], p.Space = true, space
			}
		}
	}
	tag := e.tag()
	switch colon := strings.IndexByte(tag, ':'); {
	case word[tag[:max(colon, 0)]]:
		e.Name = tag[colon+1:]
	case colon < 0:
		e.Name = ":" + tag
	default:
		e.Name = tag[colon:]
	}
}

// nextTag finds the next start or end tag. Its end is -1 if there is none.
func nextTag(xml string, from int) (start, end int) {
	for {
		i := strings.IndexByte(xml[from:], '<')
		if from += i; i < 0 || from+2 >= len(xml) {
			return 0, -1
		}
		closer := ""
		switch rest := xml[from:]; {
		case rest[1] == '?':
			closer = "?>"
		case strings.HasPrefix(rest, "<!--"):
			closer = "-->"
		case rest[1] == '!':
			closer = "]]>"
		default:
			return from, endOfTag(xml, from)
		}
		if i = strings.Index(xml[from:], closer); i < 0 {
			return 0, -1
		}
		from += i + len(closer)
	}
}

func endOfTag(xml string, from int) int {
	var quote byte
	for i := from; i < len(xml); i++ {
		switch c := xml[i]; {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			return i + 1
		}
	}
	return -1
}

// At returns the element that started at an offset when the part was read, or nil.
func (p *Part) At(offset int) *Elem {
	if i, found := slices.BinarySearch(p.starts, offset); found {
		return p.elems[i]
	}
	return nil
}

// Declarations has the namespaces that the element itself declares, by prefix.
func (e *Elem) Declarations() map[string]string {
	spaces := map[string]string{}
	for a := range e.Attributes() {
		if a.Prefix == "xmlns" {
			spaces[a.Name] = a.Value
		} else if a.Prefix == "" && a.Name == "xmlns" {
			spaces[""] = a.Value
		}
	}
	return spaces
}

// Declared is the namespace that the root gives a prefix, or "".
func (p *Part) Declared(prefix string) string {
	if p.declared == nil {
		p.declared = p.Root.Declarations()
	}
	return p.declared[prefix]
}

// Declare gives a prefix a namespace in all of the part. One that is ignorable is passed over by a program that does not know it.
func (p *Part) Declare(prefix, space string, ignorable bool) {
	p.Root.Set("xmlns:"+prefix, space)
	if p.declared = nil; !ignorable {
		return
	}
	if p.Root.Attr("Ignorable") == "" && p.Declared("mc") == "" {
		p.Declare("mc", "http://schemas.openxmlformats.org/markup-compatibility/2006", false)
	}
	p.Root.Set("mc:Ignorable", strings.TrimSpace(p.Root.Attr("Ignorable")+" "+prefix))
}

// Prefixes lists the prefixes that the element and those within it use, and do not declare.
func (e *Elem) Prefixes() []string { return slices.Sorted(maps.Keys(e.prefixes())) }

func (e *Elem) prefixes() map[string]bool {
	used := map[string]bool{}
	for _, c := range e.Children {
		for prefix := range c.prefixes() {
			used[prefix] = true
		}
	}
	tag := e.tag()
	used[tag[:max(0, strings.IndexByte(tag, ':'))]] = true
	for a := range e.Attributes() {
		if a.Prefix != "" && a.Prefix != "xmlns" && a.Prefix != "xml" {
			used[a.Prefix] = true
		} else if a.Name == "Requires" {
			for prefix := range strings.FieldsSeq(a.Value) {
				used[prefix] = true
			}
		}
	}
	if strings.Contains(e.start, "xmlns") {
		for prefix := range e.Declarations() {
			delete(used, prefix)
		}
	}
	return used
}

var otherEncoding = regexp.MustCompile(`(?i)encoding\s*=\s*["'](us-ascii|ascii|iso-8859-1|latin1|windows-1252)`)

// Bytes writes the part.
func (p *Part) Bytes() ([]byte, error) {
	switch bound := p.Declared("w"); {
	case otherEncoding.MatchString(p.Root.lead):
		p.Root.lead = otherEncoding.ReplaceAllStringFunc(p.Root.lead, func(s string) string { return s[:strings.IndexAny(s, `"'`)+1] + "UTF-8" })
		return p.Bytes()
	case p.Space == "" || bound == p.Space:
	case bound == "":
		p.Declare("w", p.Space, false)
	default:
		return nil, errors.New("it gives the prefix w another meaning than Word does; save it from Word first")
	}
	return append(p.Root.appendTo(make([]byte, 0, p.size+p.size/8)), p.after...), nil
}
