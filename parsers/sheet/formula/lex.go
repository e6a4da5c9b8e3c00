package formula

import (
	"iter"
	"strings"
)

// TokenKind is the role of a piece of a formula.
type TokenKind uint8

// The kinds of token. A Symbol is an operator, a bracket or a separator.
const (
	Symbol TokenKind = iota
	Space
	NumberToken
	TextToken
	ErrorToken
	Reference
	// Name is a defined name, TRUE or FALSE.
	Name
	// Function is a name that a "(" follows.
	Function
	// TableRef is a reference such as Sales[Amount].
	TableRef
)

// A Token is a piece of a formula, as it was written.
type Token struct {
	Kind TokenKind
	// Prefix is the sheet or workbook before Text, with its "!".
	Prefix, Text string
	from, to     Point
}

// Tokens cuts any text into tokens, which joined give the text again.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for rest := text; rest != ""; {
			n := prefixLength(rest)
			t := scan(rest[n:])
			t.Prefix, rest = rest[:n], rest[n+len(t.Text):]
			if !yield(t) {
				return
			}
		}
	}
}

// prefixLength measures a leading Sheet!, 'My sheet'!, [1]Sheet! or Jan:Dec!.
func prefixLength(s string) int {
	i := 0
	switch {
	case s[0] == '\'':
		i = quotedLength(s)
	case strings.HasPrefix(s, "#REF!"):
		i = len("#REF")
	default:
		if s[0] == '[' {
			i = bracketLength(s)
		}
		i += wordLength(s[i:])
		if i < len(s) && s[i] == ':' && i > 0 && !isCell(s[:i]) {
			i += 1 + wordLength(s[i+1:])
		}
	}
	if i > 0 && i+1 < len(s) && s[i] == '!' && (isWord(s[i+1]) || s[i+1] == '$' || s[i+1] == '#') {
		return i + 1
	}
	return 0
}

func scan(s string) Token {
	if t, ok := scanReference(s); ok {
		return t
	}
	switch c := s[0]; {
	case c == '"':
		return Token{Kind: TextToken, Text: s[:quotedLength(s)]}
	case c == ' ' || c == '\n' || c == '\r' || c == '\t':
		return Token{Kind: Space, Text: s[:len(s)-len(strings.TrimLeft(s, " \n\r\t"))]}
	case isDigit(c) || c == '.' && len(s) > 1 && isDigit(s[1]):
		return Token{Kind: NumberToken, Text: s[:numberLength(s)]}
	case c == '#' && len(s) > 1 && isLetter(s[1]):
		return Token{Kind: ErrorToken, Text: s[:errorLength(s)]}
	case isWord(c) || c == '[':
		n := wordLength(s)
		switch {
		case n < len(s) && s[n] == '(':
			return Token{Kind: Function, Text: s[:n]}
		case n < len(s) && s[n] == '[':
			return Token{Kind: TableRef, Text: s[:n+bracketLength(s[n:])]}
		}
		return Token{Kind: Name, Text: s[:n]}
	case strings.HasPrefix(s, "<>") || strings.HasPrefix(s, "<=") || strings.HasPrefix(s, ">="):
		return Token{Text: s[:2]}
	}
	return Token{Text: s[:1]}
}

func scanReference(s string) (Token, bool) {
	ends := func(n int) bool { return n == len(s) || !isWord(s[n]) && s[n] != '(' && s[n] != '[' && s[n] != '!' }
	p, n := scanPoint(s)
	if n == 0 || !p.onSheet() || !ends(n) {
		return Token{}, false
	}
	if n < len(s) && s[n] == ':' {
		if q, m := scanPoint(s[n+1:]); m > 0 && q.onSheet() && p.sameForm(q) && ends(n+1+m) {
			return Token{Kind: Reference, Text: s[:n+1+m], from: p, to: q}, true
		}
	}
	return Token{Kind: Reference, Text: s[:n], from: p, to: p}, p.Row >= 0 && p.Col >= 0
}

func isCell(word string) bool {
	_, ok := scanReference(word)
	return ok
}

func isWord(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '\\' || c == '?' || c >= 0x80
}

func wordLength(s string) int {
	i := 0
	for i < len(s) && isWord(s[i]) {
		i++
	}
	return i
}

// quotedLength measures a text in quotes, in which a doubled quote stands for one.
func quotedLength(s string) int {
	for i := 1; i < len(s); i++ {
		if s[i] == s[0] {
			i++
			if i == len(s) || s[i] != s[0] {
				return i
			}
		}
	}
	return len(s)
}

// bracketLength measures nested square brackets, in which ' escapes a character.
func bracketLength(s string) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\'':
			i++
		case '[':
			depth++
		case ']':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(s)
}

func numberLength(s string) int {
	i := len(s) - len(strings.TrimLeft(s, "0123456789."))
	if i+1 < len(s) && s[i]|0x20 == 'e' {
		j := i + 1
		if s[j] == '+' || s[j] == '-' {
			j++
		}
		if end := len(s) - len(strings.TrimLeft(s[j:], "0123456789")); end > j {
			return end
		}
	}
	return i
}

func errorLength(s string) int {
	for _, code := range [...]string{"#N/A", "#DIV/0!"} {
		if len(s) >= len(code) && strings.EqualFold(s[:len(code)], code) {
			return len(code)
		}
	}
	n := 1 + wordLength(s[1:])
	if n < len(s) && s[n] == '!' {
		n++
	}
	return n
}

// FunctionName is a function's name as Excel shows it: in capitals, without the
// prefixes that mark newer functions in a file.
func FunctionName(text string) string {
	name := strings.ToUpper(text)
	for _, prefix := range [...]string{"_XLFN.", "_XLWS.", "_XLL."} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

// A Scope is where a reference or a name points, if not at its own sheet.
type Scope struct {
	// Book is the number or name of another workbook.
	Book string
	// Last is set in a reference across several sheets, such as Jan:Dec!B4.
	Sheet, Last string
}

// Scope reads the token's Prefix.
func (t Token) Scope() Scope {
	var s Scope
	text := UnquoteSheet(strings.TrimSuffix(t.Prefix, "!"))
	if end := strings.LastIndexByte(text, ']'); end >= 0 {
		s.Book, text = strings.Replace(text[:end], "[", "", 1), text[end+1:]
	}
	if s.Book == "0" {
		s.Book = ""
	}
	s.Sheet, s.Last, _ = strings.Cut(text, ":")
	return s
}

// TableItems lists the columns, and the parts such as #Totals, that a table reference names.
func TableItems(text string) (items []string) {
	var item []byte
	depth := 0
	for i := strings.IndexByte(text, '['); i >= 0 && i < len(text); i++ {
		switch c := text[i]; {
		case c == '\'' && i+1 < len(text):
			i++
			item = append(item, text[i])
		case c == '@' && len(item) == 0:
			items = append(items, "#This Row")
		case c == '[':
			item, depth = item[:0], depth+1
		case depth == 1 && items != nil && len(item) == 0 && (c == ',' || c == ':' || c == ' ') && text[i-1] != '@':
			// It parts a bare column from what came before.
		case c != ']':
			item = append(item, c)
		default:
			if depth--; len(item) > 0 {
				items, item = append(items, string(item)), item[:0]
			}
		}
	}
	return items
}

// Area is what a Reference covers.
func (t Token) Area() Area { return span(t.from, t.to) }

// Over returns a Reference to another area, with the same $ signs. Whole rows and columns stay whole.
func (t Token) Over(a Area) Token {
	place := func(p Point, row, col int) Point {
		if p.Row >= 0 {
			p.Row = int32(row)
		}
		if p.Col >= 0 {
			p.Col = int32(col)
		}
		return p
	}
	if a == t.Area() {
		return t
	}
	t.from, t.to = place(t.from, a.Top, a.Left), place(t.to, a.Bottom, a.Right)
	text := t.from.append(nil)
	if strings.Contains(t.Text, ":") {
		text = t.to.append(append(text, ':'))
	}
	t.Text = string(text)
	return t
}
