package foreign

import (
	"bytes"
	"encoding/hex"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"docket/parsers/notation"
)

// An rtfState is what holds within a group.
type rtfState struct {
	look
	// skipped is set in a group that holds no text of the body, and inColours in the table of colours.
	skipped, inColours, inTable bool
	// standIns is how many characters follow a Unicode one for programs that lack it.
	standIns int
}

type rtfReader struct {
	rtfState
	body     Body
	outer    []rtfState
	codePage encoding.Encoding
	colours  []color.NRGBA
	// stored and units are text that is not yet in a span: in the code page, and in UTF-16.
	stored []byte
	units  []uint16
	toSkip int
	next   Block
	cell   Cell
	row    []Cell
}

func readRTF(data []byte) Body {
	r := &rtfReader{rtfState: rtfState{standIns: 1}, codePage: charmap.Windows1252, colours: []color.NRGBA{{}}}
	for len(data) > 0 {
		length, isText := r.token(data)
		if !isText {
			r.body.Markup = append(r.body.Markup, data[:length]...)
		}
		data = data[length:]
	}
	if r.flush(); len(r.next.Spans)+len(r.cell)+len(r.row) > 0 {
		r.endParagraph()
		r.body.Blocks = slices.Concat(r.body.Blocks, slices.Concat(r.row...), r.cell)
	}
	return r.body
}

// token reads what some RTF starts with.
func (r *rtfReader) token(data []byte) (length int, isText bool) {
	switch c := data[0]; {
	case c == '{':
		r.flush()
		r.outer = append(r.outer, r.rtfState)
	case c == '}' && len(r.outer) > 0:
		r.flush()
		r.rtfState, r.outer = r.outer[len(r.outer)-1], r.outer[:len(r.outer)-1]
	case c == '\r' || c == '\n' || c == '}' || c == 0:
		return 1, true
	case c == ';' && r.inColours:
		r.colours = append(r.colours, color.NRGBA{})
	case c != '\\' || len(data) == 1:
		return 1, r.character(c)
	case data[1] == '\\' || data[1] == '{' || data[1] == '}':
		return 2, r.character(data[1])
	case data[1] == '\'' && len(data) >= len(`\'ff`):
		code, err := hex.DecodeString(string(data[2:4]))
		return len(`\'ff`), err == nil && r.character(code[0])
	default:
		return r.control(data)
	}
	return 1, false
}

func (r *rtfReader) character(c byte) bool {
	switch {
	case r.skipped:
		return false
	case r.toSkip > 0:
		r.toSkip--
		return true
	case r.units != nil:
		r.flush()
	}
	r.stored = append(r.stored, c)
	return true
}

func (r *rtfReader) control(data []byte) (length int, isText bool) {
	rest := bytes.TrimLeftFunc(data[1:], func(c rune) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' })
	word := string(data[1 : len(data)-len(rest)])
	if word == "" {
		r.flush()
		r.word(string(data[1:2]), 1)
		return 2, false
	}
	after := bytes.TrimLeft(bytes.TrimPrefix(rest, []byte("-")), "0123456789")
	number, err := strconv.Atoi(string(rest[:len(rest)-len(after)]))
	if err != nil {
		number = 1
	}
	length = len(data) - len(bytes.TrimPrefix(after, []byte(" ")))
	switch {
	case word == "bin":
		return length + max(0, min(number, len(data)-length)), false
	case word == "u" && !r.skipped:
		if r.stored != nil {
			r.flush()
		}
		r.units, r.toSkip = append(r.units, uint16(number)), r.standIns
		return length, true
	}
	r.flush()
	r.word(word, number)
	return length, false
}

func (r *rtfReader) flush() {
	text := string(utf16.Decode(r.units))
	if r.stored != nil {
		decoded, _ := r.codePage.NewDecoder().Bytes(r.stored) // It replaces what is not valid.
		text = string(decoded)
	}
	r.stored, r.units = nil, nil
	r.write(text)
}

func (r *rtfReader) write(text string) {
	if text != "" && !r.skipped {
		r.next.Spans = append(r.next.Spans, r.span(text))
	}
}

func (r *rtfReader) word(word string, number int) {
	switch last := &r.colours[len(r.colours)-1]; word {
	case "*", "fonttbl", "stylesheet", "info", "pict", "object", "fldinst", "colortbl":
		r.skipped, r.inColours = true, word == "colortbl"
	case "red":
		last.R, last.A = uint8(number), 255
	case "green":
		last.G = uint8(number)
	case "blue":
		last.B = uint8(number)
	case "ansicpg":
		label := map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 65001: "utf-8"}[number]
		if label == "" {
			label = "windows-" + strconv.Itoa(number)
		}
		if codePage, err := htmlindex.Get(label); err == nil {
			r.codePage = codePage
		}
	case "uc":
		r.standIns = number
	case "pard", "intbl":
		r.inTable = word == "intbl"
	case "par", "\n", "\r", "cell", "row":
		r.end(word)
	default:
		r.format(word, number)
		signs := strings.Split("line \n|tab \t|~ \u00a0|_ ‑|emdash —|endash –|bullet •|lquote ‘|rquote ’|ldblquote “|rdblquote ”", "|")
		if i := slices.IndexFunc(signs, func(sign string) bool { return strings.HasPrefix(sign, word+" ") }); i >= 0 {
			r.write(signs[i][len(word)+1:])
		}
	}
}

func (r *rtfReader) format(word string, number int) {
	var colour color.NRGBA
	if number >= 0 && number < len(r.colours) {
		colour = r.colours[number]
	}
	switch word {
	case "plain":
		r.look = look{behind: r.behind}
	case "v":
		r.marked = number != 0
	case "strike", "striked", "deleted":
		r.Struck = number != 0
	case "super", "sub", "nosupersub":
		r.Level = map[string]notation.Level{"super": notation.Raised, "sub": notation.Lowered}[word]
	case "fs":
		r.size = max(float64(number)/2, 0.1)
	case "cf":
		r.ink = colour
	case "highlight", "cb", "chcbpat", "cbpat", "clcbpat":
		r.behind = colour
	}
}

func (r *rtfReader) end(word string) {
	switch {
	case r.skipped:
	case word == "row":
		if last := len(r.body.Blocks) - 1; last >= 0 && r.body.Blocks[last].Rows != nil {
			r.body.Blocks[last].Rows = append(r.body.Blocks[last].Rows, r.row)
		} else {
			r.body.Blocks = append(r.body.Blocks, Block{Rows: [][]Cell{r.row}})
		}
		r.row = nil
	case word == "cell":
		r.row, r.cell, r.next = append(r.row, append(r.cell, r.next)), nil, Block{}
	default:
		r.endParagraph()
	}
}

func (r *rtfReader) endParagraph() {
	if r.inTable {
		r.cell = append(r.cell, r.next)
	} else {
		r.body.Blocks = append(r.body.Blocks, r.next)
	}
	r.next = Block{}
}
