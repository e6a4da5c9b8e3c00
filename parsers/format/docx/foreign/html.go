package foreign

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	htmlcharset "golang.org/x/net/html/charset"

	"docket/parsers/charset"
	"docket/parsers/notation"
)

type htmlReader struct {
	rules  []rule
	markup bytes.Buffer
	blocks []Block
	// next is the paragraph that is being read.
	next Block
}

// An htmlState is what an element gives those in it.
type htmlState struct {
	look
	heading      int
	keepsSpacing bool
	// count is the number of the last item of an ordered list.
	count *int
}

// readHTML takes text that is valid UTF-8, or has a byte order mark, for Unicode. Any other is in the encoding that it names.
func readHTML(data []byte, contentType string) (Body, error) {
	data = charset.Decode(data)
	var source io.Reader = bytes.NewReader(data)
	if !utf8.Valid(data) {
		encoding, _, _ := htmlcharset.DetermineEncoding(data, contentType)
		source = encoding.NewDecoder().Reader(source)
	}
	root, err := html.Parse(source)
	if err != nil {
		return Body{}, fmt.Errorf("its HTML cannot be read: %w", err)
	}
	r := &htmlReader{}
	for n := range root.Descendants() {
		if n.DataAtom == atom.Style && n.FirstChild != nil {
			r.rules = append(r.rules, rulesIn(n.FirstChild.Data)...)
		}
	}
	r.children(root, htmlState{})
	r.flush()
	return Body{r.blocks, r.markup.Bytes()}, nil
}

func attr(n *html.Node, name string) (string, bool) {
	i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
	if i < 0 {
		return "", false
	}
	return n.Attr[i].Val, true
}

func (r *htmlReader) children(parent *html.Node, s htmlState) {
	for n := range parent.ChildNodes() {
		switch n.Type {
		case html.TextNode:
			r.text(n.Data, s)
		case html.ElementNode:
			r.element(n, s)
		default:
			r.markup.WriteString(n.Data)
		}
	}
}

func (r *htmlReader) text(text string, s htmlState) {
	if !s.keepsSpacing {
		last := "\n"
		if n := len(r.next.Spans); n > 0 {
			last = r.next.Spans[n-1].Text
		}
		isSpace := func(c rune) bool { return strings.ContainsRune(" \t\r\n\f", c) }
		words := strings.Join(strings.FieldsFunc("x"+text+"x", isSpace), " ")
		if text = words[1 : len(words)-1]; strings.HasSuffix(last, " ") || strings.HasSuffix(last, "\n") {
			text = strings.TrimPrefix(text, " ")
		}
	}
	if text != "" {
		r.next.Spans, r.next.Heading = append(r.next.Spans, s.span(text)), s.heading
	}
}

func (r *htmlReader) flush() {
	if n := len(r.next.Spans); n > 0 {
		r.next.Spans[n-1].Text = strings.TrimSuffix(r.next.Spans[n-1].Text, " ")
		r.blocks, r.next = append(r.blocks, r.next), Block{}
	}
}

func (r *htmlReader) enter(n *html.Node, s htmlState) htmlState {
	fmt.Fprint(&r.markup, "<", n.Data, n.Attr)
	s.look = r.styled(n, s.look)
	return s
}

func (r *htmlReader) element(n *html.Node, s htmlState) {
	switch n.DataAtom {
	case atom.Head, atom.Script, atom.Style, atom.Template:
		_ = html.Render(&r.markup, n) // A Buffer does not fail.
		return
	case atom.Sup:
		s.Level = notation.Raised
	case atom.Sub:
		s.Level = notation.Lowered
	case atom.S, atom.Strike, atom.Del:
		s.Struck = true
	case atom.Pre:
		s.keepsSpacing = true
	case atom.Ul:
		s.count = nil
	case atom.Ol:
		start, _ := attr(n, "start")
		first, _ := strconv.Atoi(start)
		s.count = new(cmp.Or(first, 1) - 1)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		s.heading = int(n.Data[1] - '0')
	}
	s = r.enter(n, s)
	isBlock := slices.Contains(strings.Fields("p div li ul ol dl dt dd pre blockquote address center section article header footer caption hr table h1 h2 h3 h4 h5 h6"), n.Data)
	if isBlock {
		r.flush()
	}
	switch n.DataAtom {
	case atom.Br:
		r.next.Spans = append(r.next.Spans, s.span("\n"))
	case atom.Table:
		r.table(n, s)
	case atom.Li:
		if r.next.Number = "•"; s.count != nil {
			*s.count++
			r.next.Number = strconv.Itoa(*s.count) + "."
		}
		fallthrough
	default:
		r.children(n, s)
	}
	if r.markup.WriteByte('>'); isBlock {
		r.flush()
	}
}

func (r *htmlReader) table(n *html.Node, s htmlState) {
	var rows [][]Cell
	var walk func(parent *html.Node, s htmlState)
	walk = func(parent *html.Node, s htmlState) {
		for n := range parent.ChildNodes() {
			switch n.DataAtom {
			case atom.Tr:
				rows = append(rows, nil)
				fallthrough
			case atom.Thead, atom.Tbody, atom.Tfoot:
				walk(n, r.enter(n, s))
			case atom.Td, atom.Th: // The parser has put it in a row.
				outer := r.blocks
				r.blocks = nil
				r.element(n, s)
				r.flush()
				rows[len(rows)-1], r.blocks = append(rows[len(rows)-1], r.blocks), outer
			default:
				if n.Type == html.ElementNode {
					r.element(n, s)
				}
			}
		}
	}
	if walk(n, s); rows != nil {
		r.blocks = append(r.blocks, Block{Rows: rows})
	}
}
