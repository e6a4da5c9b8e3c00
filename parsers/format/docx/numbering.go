package docx

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"docket/parsers/ooxml"
)

const listLevels = 9

// numbering counts list paragraphs in reading order, as Word does.
type numbering struct {
	lists  map[string]*list // by numId
	styles styles
}

// A list is a w:num. Those that share an abstract definition count on from each other.
type list struct {
	levels [listLevels]*ooxml.Node
	// restarts are the levels' own first numbers, each used once.
	restarts map[int]int
	counter  *counter
}

type counter struct {
	values  [listLevels]int
	started [listLevels]bool
}

func readNumbering(root *ooxml.Node, s styles) numbering {
	n := numbering{lists: map[string]*list{}, styles: s}
	abstracts, linked := map[string]*ooxml.Node{}, map[string]*ooxml.Node{}
	for a := range root.All("abstractNum") {
		abstracts[a.Attr("abstractNumId")] = a
		if style := val(a.Child("styleLink")); style != "" {
			linked[style] = a
		}
	}
	counters := map[*ooxml.Node]*counter{}
	for num := range root.All("num") {
		abstract := abstracts[val(num.Child("abstractNumId"))]
		abstract = cmp.Or(linked[val(abstract.Child("numStyleLink"))], abstract)
		counters[abstract] = cmp.Or(counters[abstract], &counter{})
		l := &list{restarts: map[int]int{}, counter: counters[abstract]}
		for lvl := range abstract.All("lvl") {
			l.levels[levelOf(lvl.Attr("ilvl"))] = lvl
		}
		for override := range num.All("lvlOverride") {
			level := levelOf(override.Attr("ilvl"))
			l.levels[level] = cmp.Or(override.Child("lvl"), l.levels[level])
			if start := override.Child("startOverride"); start != nil {
				l.restarts[level] = intVal(start, 1)
			}
		}
		n.lists[num.Attr("numId")] = l
	}
	return n
}

func levelOf(digits string) int {
	level, _ := strconv.Atoi(digits)
	return max(0, min(level, listLevels-1))
}

// next returns a paragraph's number and level. A paragraph that a tracked change
// deletes takes its number without using it up.
func (n numbering) next(pPr *ooxml.Node, style string, deleted bool) (string, int) {
	l := n.lists[val(cmp.Or(pPr.Child("numPr", "numId"), n.styles.find(style, "pPr", "numPr", "numId")))]
	if l == nil {
		return "", 0
	}
	ilvl := cmp.Or(pPr.Child("numPr", "ilvl"), n.styles.find(style, "pPr", "numPr", "ilvl"))
	level := levelOf(val(ilvl))
	for i, lvl := range l.levels {
		if ilvl == nil && style != "" && val(lvl.Child("pStyle")) == style {
			level = i
		}
	}
	c := *l.counter
	for i := range level + 1 {
		if start, restart := l.restarts[i]; restart && (i == level || !c.started[i]) {
			c.values[i] = start
			if !deleted {
				delete(l.restarts, i)
			}
		} else if !c.started[i] {
			c.values[i] = intVal(l.levels[i].Child("start"), 0)
		} else if i == level {
			c.values[i]++
		}
		c.started[i] = true
	}
	for i := level + 1; i < listLevels; i++ {
		if level < intVal(l.levels[i].Child("lvlRestart"), listLevels) {
			c.started[i] = false
		}
	}
	if !deleted {
		*l.counter = c
	}
	return l.label(level, c.values), level
}

func (l *list) label(level int, values [listLevels]int) string {
	lvl := l.levels[level]
	pattern := val(lvl.Child("lvlText"))
	if val(lvl.Child("numFmt")) == "bullet" {
		// Most bullets are letters of a symbol font.
		if pattern == "" || pattern == "o" || strings.ContainsFunc(pattern, func(r rune) bool { return unicode.Is(unicode.Co, r) }) {
			return "•"
		}
		return pattern
	}
	for i := range level + 1 {
		format := val(l.levels[i].Child("numFmt"))
		if on(lvl.Child("isLgl")) {
			format = "decimal"
		}
		pattern = strings.ReplaceAll(pattern, "%"+strconv.Itoa(i+1), spellNumber(values[i], format))
	}
	return strings.TrimSpace(pattern)
}

// spellNumber writes in figures any format that it does not know.
func spellNumber(n int, format string) string {
	const letters, largest = 26, 3999
	switch plain := strconv.Itoa(n); {
	case format == "none":
		return ""
	case format == "decimalZero" && n >= 0 && n < 10:
		return "0" + plain
	case n < 1 || n > largest:
		return plain
	case format == "lowerLetter":
		return strings.Repeat(string(rune('a'+(n-1)%letters)), (n-1)/letters+1)
	case format == "upperLetter":
		return strings.ToUpper(spellNumber(n, "lowerLetter"))
	case format == "upperRoman":
		return roman(n)
	case format == "lowerRoman":
		return strings.ToLower(roman(n))
	case format == "ordinal" && n%10 >= 1 && n%10 <= 3 && n%100/10 != 1:
		return plain + [...]string{"st", "nd", "rd"}[n%10-1]
	case format == "ordinal":
		return plain + "th"
	default:
		return plain
	}
}

func roman(n int) string {
	signs := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	var b strings.Builder
	for i, worth := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		b.WriteString(strings.Repeat(signs[i], n/worth))
		n %= worth
	}
	return b.String()
}
