package xlsx

import (
	"bytes"
	"fmt"
	"html"
	"iter"
	"strings"

	"docket/parsers/ooxml"
)

// An element is where one stands in a part's bytes.
type element struct {
	token
	// start and end enclose it, and inner and closing its content. For <empty/> all but start are its end.
	start, inner, closing, end int
}

// A partEditor scans a part and splices it.
type partEditor struct {
	*scanner
	*ooxml.Splicer
}

func newPartEditor(data []byte) *partEditor {
	splicer := ooxml.NewSplicer(data)
	return &partEditor{&scanner{window: data, eof: true, err: splicer.Check()}, splicer}
}

// children yields those of the open element. The ends of each are known once the loop moves on.
func (t *partEditor) children() iter.Seq[*element] {
	return func(yield func(*element) bool) {
		depth := len(t.starts)
		for token, ok := t.child(); ok; token, ok = t.child() {
			e := &element{token: token, start: t.at - len(token.raw), inner: t.at}
			more := yield(e)
			t.finish(e, depth)
			if !more {
				return
			}
		}
	}
}

// finish reads to the end of an element that was opened at a depth.
func (t *partEditor) finish(e *element, depth int) {
	for len(t.starts) > depth && t.err == nil {
		t.next()
	}
	e.end, e.closing = t.at, t.at
	if !e.empty() {
		e.closing = max(e.inner, bytes.LastIndexByte(t.window[:t.at], '<'))
	}
}

// root opens the part's one element.
func (t *partEditor) root() *element {
	token, _ := t.child()
	return &element{token: token, start: t.at - len(token.raw), inner: t.at}
}

func (e *element) empty() bool { return bytes.HasSuffix(e.raw, []byte("/>")) }

func (e *element) is(name string) bool { return string(e.name) == name }

// prefix is that of the element's name, with its colon, or "".
func (e *element) prefix() string {
	return string(e.raw[1 : bytes.IndexAny(e.raw, spaces+"/>")-len(e.name)])
}

func (t *partEditor) attr(e *element, name string) string {
	for key, value := range t.attributes(e.token) {
		if string(key) == name {
			return string(value)
		}
	}
	return ""
}

// startTag spells an element's start tag with some attributes, each a name and a value, set anew.
// An empty value takes its attribute away.
func (t *partEditor) startTag(e *element, namesAndValues ...string) string {
	var b strings.Builder
	b.WriteString("<" + e.prefix() + string(e.name))
	for name, value := range t.attributes(e.token) {
		kept := true
		for i := 0; i < len(namesAndValues); i += 2 {
			kept = kept && namesAndValues[i] != string(name)
		}
		if kept {
			fmt.Fprintf(&b, ` %s="%s"`, name, html.EscapeString(string(value)))
		}
	}
	for i := 0; i < len(namesAndValues); i += 2 {
		if namesAndValues[i+1] != "" {
			fmt.Fprintf(&b, ` %s="%s"`, namesAndValues[i], ooxml.Escape(namesAndValues[i+1]))
		}
	}
	return b.String() + map[bool]string{true: "/>", false: ">"}[e.empty()]
}

func (t *partEditor) set(e *element, namesAndValues ...string) {
	t.Replace(e.start, e.inner, t.startTag(e, namesAndValues...))
}

// appendTo adds content at the end of a finished element, and sets some of its attributes.
func (t *partEditor) appendTo(e *element, content string, namesAndValues ...string) {
	switch {
	case e.empty():
		t.Replace(e.start, e.end, strings.TrimSuffix(t.startTag(e, namesAndValues...), "/>")+">"+content+"</"+e.prefix()+string(e.name)+">")
	case len(namesAndValues) > 0:
		t.set(e, namesAndValues...)
		fallthrough
	default:
		t.Insert(e.closing, content)
	}
}
