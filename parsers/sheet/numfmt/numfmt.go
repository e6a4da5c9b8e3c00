// Package numfmt shows values as Excel's number formats do, with English names
// and separators.
package numfmt

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Format is a parsed format code. It is immutable.
type Format struct {
	Code     string
	sections []section
}

// A piece is literal text, or a code such as "0", "." or "yyyy".
type piece struct {
	code bool
	text string
}

type section struct {
	pieces []piece
	// test and limit are a condition such as [>=1000].
	test       string
	limit      float64
	date, text bool
	locale
	// ink is the number of its colour, counted from 1, or 0.
	ink int
}

// Parse reads a format code. It accepts any text.
func Parse(code string) *Format {
	const longest = 255 // Excel's own limit.
	if code == "" || strings.EqualFold(code, "General") {
		return &Format{Code: "General"}
	}
	f := &Format{Code: code}
	if len(code) > 4*longest {
		return f
	}
	var s section
	for code != "" {
		if code[0] == ';' {
			f.sections, s, code = append(f.sections, s), section{}, code[1:]
			continue
		}
		code = code[s.read(code):]
	}
	f.sections = append(f.sections, s)
	return f
}

// Like reports whether two codes are one format. Programs differ on whether to put
// a sign in quotation marks, after a backslash or bare, and on the letter case of codes.
func (f *Format) Like(g *Format) bool {
	return f.Code == g.Code || unescaped(f.Code) == unescaped(g.Code)
}

// unescaped puts a backslash before each sign that stands for itself, and no other mark.
func unescaped(code string) string {
	var b strings.Builder
	var quoted, escaped, bracketed bool
	for _, r := range code {
		switch {
		case r == '"' && !escaped && !bracketed:
			quoted = !quoted
		case r == '\\' && !escaped && !quoted:
			escaped = true
		case escaped || quoted || !bracketed && (strings.ContainsRune("$-+() ", r) || r >= utf8.RuneSelf):
			b.WriteString(`\` + string(r))
			escaped = false
		case bracketed || r == '[':
			bracketed = r != ']'
			b.WriteRune(r)
		default:
			b.WriteString(strings.ToLower(string(r)))
		}
	}
	return strings.NewReplacer("[RED]", "[Red]", "[BLUE]", "[Blue]", "[GREEN]", "[Green]", "[BLACK]", "[Black]", "[WHITE]", "[White]").Replace(b.String())
}

// read takes one piece off a code, and returns its length.
func (s *section) read(code string) int {
	add := func(isCode bool, text string) { s.pieces = append(s.pieces, piece{isCode, text}) }
	if n := s.readCalendarCode(code); n > 0 {
		return n
	}
	lower := strings.ToLower(code[:min(len(code), len("general"))])
	for _, word := range [...]string{"general", "am/pm", "a/p", "e+", "e-"} {
		if strings.HasPrefix(lower, word) && len(code) >= len(word) {
			add(true, word)
			s.date = s.date || word[0] == 'a'
			return len(word)
		}
	}
	switch c := code[0]; c {
	case '"':
		text, _, _ := strings.Cut(code[1:], `"`)
		add(false, text)
		return min(len(code), len(text)+2)
	case '[':
		text, _, _ := strings.Cut(code[1:], "]")
		s.bracket(text)
		return min(len(code), len(text)+2)
	case '\\', '_', '*':
		_, n := utf8.DecodeRuneInString(code[1:])
		switch c {
		case '\\':
			add(false, code[1:1+n])
		case '_':
			add(false, " ")
		}
		return 1 + n
	case '0', '#', '?', '.', ',', '%', '/', '@':
		add(true, code[:1])
		s.text = s.text || c == '@'
		return 1
	case 'y', 'm', 'd', 'h', 's', 'e', 'Y', 'M', 'D', 'H', 'S':
		n := len(code) - len(strings.TrimLeft(code, string([]byte{c | 0x20, c &^ 0x20})))
		add(true, strings.ToLower(code[:n]))
		s.date = true
		return n
	}
	_, n := utf8.DecodeRuneInString(code)
	add(false, code[:n])
	return n
}

func (s *section) bracket(text string) {
	lower := strings.ToLower(text)
	switch number := strings.TrimLeft(text, "<>="); {
	case text == "":
	case inkOf(lower) > 0:
		s.ink = inkOf(lower)
	case text[0] == '$':
		symbol, where, _ := strings.Cut(text[1:], "-")
		s.locale.read(where)
		s.pieces = append(s.pieces, piece{text: symbol})
	case number != text:
		if limit, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil {
			s.test, s.limit = text[:len(text)-len(number)], limit
		}
	case strings.ContainsAny(lower[:1], "hms") && strings.Trim(lower, lower[:1]) == "":
		s.pieces, s.date = append(s.pieces, piece{true, "[" + lower}), true
	}
}

func (s *section) holds(x float64) bool {
	return x < s.limit && strings.Contains(s.test, "<") || x > s.limit && strings.Contains(s.test, ">") ||
		x == s.limit && strings.Contains(s.test, "=")
}

// pick returns the section for a number, and whether it shows the sign itself.
func (f *Format) pick(x float64) (s *section, signed bool) {
	sections := f.sections
	if n := len(sections); n > 0 && sections[n-1].text {
		sections = sections[:n-1]
	}
	switch n := len(sections); {
	case n == 0:
		return nil, false
	case sections[0].test != "" || n > 1 && sections[1].test != "":
		for i := range sections {
			s := &sections[i]
			if s.test == "" && (i > 0 || x > 0) || s.holds(x) {
				return s, s.limit <= 0 && strings.HasPrefix(s.test, "<") && s.test != "<>"
			}
		}
		return nil, false
	case x < 0 && n > 1:
		return &sections[1], true
	case x == 0 && n > 2:
		return &sections[2], false
	}
	return &sections[0], false
}

// Number formats a number. Dates count from 1904 if that is set, else from 1900.
// Padding at either end is left off.
func (f *Format) Number(x float64, date1904 bool) string {
	return strings.Trim(f.Padded(x, date1904), " ")
}

// Padded is Number with the spaces that line figures up.
func (f *Format) Padded(x float64, date1904 bool) string {
	s, signed := f.pick(x)
	switch {
	case s == nil || math.IsInf(x, 0) || math.IsNaN(x):
		return General(x)
	case s.date && (x < 0 && !date1904 && !signed || math.Abs(x) >= lastDay+1):
		return General(x) // Excel shows ####, which tells nothing.
	}
	var text string
	if s.date {
		text = s.moment(math.Abs(x), date1904)
	} else {
		text = s.figure(math.Abs(x))
	}
	if x < 0 && !signed && strings.ContainsAny(text, "123456789") {
		return "-" + strings.TrimLeft(text, " ")
	}
	return text
}

// Text formats a text.
func (f *Format) Text(text string) string {
	n := len(f.sections)
	if n == 0 || n < 4 && !f.sections[n-1].text {
		return text
	}
	var b strings.Builder
	for _, p := range f.sections[n-1].pieces {
		switch {
		case p.code && (p.text == "@" || p.text == "general"):
			b.WriteString(text)
		case p.text != " " || b.Len() > 0:
			b.WriteString(p.text)
		}
	}
	if strings.TrimRight(b.String(), " ") == strings.TrimRight(text, " ") {
		return text
	}
	return b.String()
}

// IsDate reports whether the format shows numbers as dates or times.
func (f *Format) IsDate() bool { return len(f.sections) > 0 && f.sections[0].date }

// General shows a number that has no format, with all of its 15 digits: Excel
// shows fewer only for want of room.
func General(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 14, 64), 64)
	if size := math.Abs(x); size < 1e-9 || size >= 1e15 {
		return strconv.FormatFloat(rounded, 'E', -1, 64)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Builtin returns the code of a format that files name by number. Those that
// follow the reader's region show dates as year-month-day, which nobody misreads.
func Builtin(id int) string {
	codes := [...]string{
		1: "0", "0.00", "#,##0", "#,##0.00",
		`$#,##0_);($#,##0)`, `$#,##0_);[Red]($#,##0)`, `$#,##0.00_);($#,##0.00)`, `$#,##0.00_);[Red]($#,##0.00)`,
		"0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "yyyy-mm-dd", "d-mmm-yy", "d-mmm", "mmm-yy",
		"h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss", "yyyy-mm-dd h:mm",
		32: "h:mm", "h:mm:ss",
		37: "#,##0_);(#,##0)", "#,##0_);[Red](#,##0)", "#,##0.00_);(#,##0.00)", "#,##0.00_);[Red](#,##0.00)",
		`_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)`, `_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_);_(@_)`,
		`_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)`, `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`,
		"mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@",
		// Thai numerals and years.
		59: "0", "0.00", "#,##0", "#,##0.00",
		67: "0%", "0.00%", "# ?/?", "# ??/??",
		75: "h:mm", "h:mm:ss", "yyyy-mm-dd h:mm", "mm:ss", "[h]:mm:ss", "mm:ss.0",
	}
	switch {
	case id >= 0 && id < len(codes) && codes[id] != "":
		return codes[id]
	case id == 34 || id == 35 || id == 55 || id == 56:
		return "[<1]h:mm:ss;yyyy-mm-dd" // A time in Chinese, and a date in Japanese and Korean.
	case id >= 27 && id <= 36 || id >= 50 && id <= 58 || id >= 71 && id <= 74 || id == 81:
		return codes[14]
	}
	return "General"
}
