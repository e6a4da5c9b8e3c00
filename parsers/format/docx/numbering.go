package docx

import (
	"cmp"
	"strconv"
	"strings"

	"docket/parsers/format/docx/numeral"
	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
	"docket/parsers/symbolfont"
)

const listLevels = 9

// numbering has each list by its numId. The lists count paragraphs in reading order, as Word does.
type numbering map[string]*list

// A list is a w:num. Those that share an abstract definition count on from each other.
type list struct {
	levels [listLevels]*ooxml.Node
	starts [listLevels]int
	// restarts is set for each level that has its own first number, until that is used.
	restarts [listLevels]bool
	counter  *counter
	// patterns has the Pattern of each level that has been used.
	patterns [listLevels]string
}

type counter struct {
	id      int
	values  [listLevels]int
	started [listLevels]bool
}

func readNumbering(root *ooxml.Node) numbering {
	n := numbering{}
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
		counters[abstract] = cmp.Or(counters[abstract], &counter{id: len(counters)})
		l := &list{counter: counters[abstract]}
		for lvl := range abstract.All("lvl") {
			if level, ok := levelOf(lvl.Attr("ilvl")); ok {
				l.levels[level], l.starts[level] = lvl, intVal(lvl.Child("start"), 0)
			}
		}
		for override := range num.All("lvlOverride") {
			if level, ok := levelOf(override.Attr("ilvl")); ok {
				l.levels[level] = cmp.Or(override.Child("lvl"), l.levels[level])
				l.starts[level] = intVal(cmp.Or(override.Child("startOverride"), override.Child("lvl", "start")), l.starts[level])
				l.restarts[level] = override.Child("startOverride") != nil
			}
		}
		n[num.Attr("numId")] = l
	}
	delete(n, "0") // It takes a paragraph out of its style's list.
	return n
}

func levelOf(digits string) (int, bool) {
	level, err := strconv.Atoi(digits)
	return max(0, min(level, listLevels-1)), err == nil && level >= 0 && level < listLevels
}

// find returns the list and the level that a paragraph's merged w:numPr gives it, or nil.
func (n numbering) find(numPr *ooxml.Node, style string) (*list, int) {
	l := n[val(numPr.Child("numId"))]
	if l == nil {
		return nil, 0
	}
	level, given := levelOf(val(numPr.Child("ilvl")))
	for i, lvl := range l.levels {
		if !given && style != "" && val(lvl.Child("pStyle")) == style {
			level = i
		}
	}
	return l, level
}

// next returns the number of a paragraph at a level. One that a tracked change deletes does not use it up.
func (l *list) next(level int, deleted bool) (string, *blocks.Count) {
	c, restarts := *l.counter, l.restarts
	if l.patterns[level] == "" {
		l.patterns[level] = l.pattern(level)
	}
	count := &blocks.Count{List: c.id, Pattern: l.patterns[level], Skipped: deleted}
	for i := range level + 1 {
		if starts := !c.started[i] || i == level && restarts[i]; starts {
			c.values[i], restarts[i] = l.starts[i], false
			if i == level {
				count.Starts, count.First = true, c.values[i]
			} else {
				count.Pattern += "\x00" + strconv.Itoa(c.values[i]) // No paragraph has that number to answer for it.
			}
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
		*l.counter, l.restarts = c, restarts
	}
	return l.label(level, func(i int) string { return l.spell(i, level, c.values[i]) }), count
}

func (l *list) pattern(level int) string {
	return "\x00" + l.label(level, func(i int) string { return "%" + strconv.Itoa(i) + l.spell(i, level, 1) + l.spell(i, level, 14) })
}

// format is that of one level within the number of another.
func (l *list) format(of, level int) string {
	own := l.levels[of].Child("numFmt")
	format := cmp.Or(val(own), "decimal")
	switch {
	case on(l.levels[level].Child("isLgl")) && format != "decimalZero" && format != "none":
		return "decimal"
	case format == "custom":
		return own.Attr("format")
	}
	return format
}

func (l *list) spell(of, level, number int) string {
	text, _ := numeral.Spell(number, l.format(of, level))
	return text
}

// spells reports whether a level's number is written as Word writes it, and not in figures for want of better.
func (l *list) spells(level int) bool {
	_, known := numeral.Spell(1, l.format(level, level))
	return known
}

func (l *list) label(level int, number func(level int) string) string {
	lvl := l.levels[level]
	pattern := val(lvl.Child("lvlText"))
	if val(lvl.Child("numFmt")) == "bullet" {
		if pattern == "o" {
			return "◦"
		}
		font := symbolfont.Named(lvl.Child("rPr", "rFonts").Attr("ascii"))
		if font == nil && strings.ContainsFunc(pattern, symbolfont.IsPrivate) {
			font = symbolfont.Named("Symbol")
		}
		return strings.TrimSpace(font.Decode(pattern))
	}
	var label strings.Builder
	for i := 0; i < len(pattern); i++ {
		if pattern[i] != '%' || i+1 == len(pattern) || pattern[i+1] < '1' || pattern[i+1] > '9' {
			label.WriteByte(pattern[i])
			continue
		}
		if i++; int(pattern[i]-'1') <= level {
			label.WriteString(number(int(pattern[i] - '1')))
		}
	}
	return strings.TrimSpace(label.String())
}
