package calc

import (
	"math"
	"strings"

	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

func formatting() family {
	return family{
		"TEXT":  textual("vt", formatValue),
		"FIXED": textual("nnb", func(c *call) string { return c.fixedPoint(!c.flag(2)) }),
		"VALUE": valued("v", func(c *call) Value {
			c.require(c.args[0].Kind != formula.Bool, errValue)
			return c.toNumber(c.args[0].Value)
		}),
		"NUMBERVALUE": numeric("t", numberValue),
		"VALUETOTEXT": textual("en", func(c *call) string { return c.literal(c.args[0].Value) }),
		"ARRAYTOTEXT": textual("an", arrayToText),
	}
}

// quotedOrEscaped matches the parts of a format code that are not codes.
var quotedOrEscaped = lazyPattern(`"[^"]*"|[\\_*].|(?i:\[(?:black|blue|cyan|green|magenta|red|white|yellow|[<>=]+-?[\d.]+|\$[^-\]]*(?:-[48]09)?)\])`)

// certainFormat matches a section of a code, without its literals, that numfmt shows exactly as Excel does.
var certainFormat = lazyPattern(`(?i)^(?:[-+$€£¥(): ]*(?:[0#?,. %()-]*(?:e[-+]0+)?|@)[-+$€£¥(): xk]*|(?:[ymdhs]|\[[hms]+\]|am/pm|s\.0{1,3}|[-+/:,. ()'q])*)$`)

func formatValue(c *call) string {
	v, code := c.args[0].Value, c.str(1)
	c.spend(32 + 4*len(code))
	if v.Kind == formula.Text {
		if n := c.toNumber(v); n.Kind == formula.Number {
			v = n
		}
	}
	isText := v.Kind == formula.Text || v.Kind == formula.Bool
	switch {
	case strings.EqualFold(code, "General") && !isText && len(spell(math.Abs(v.Num))) > 11:
		c.unsure("a long number in the General format")
	case strings.EqualFold(code, "General"), code == "@":
		return toText(v).Str
	case code == "" && !isText:
		return ""
	}
	sections := strings.Split(quotedOrEscaped().ReplaceAllString(code, ""), ";")
	for _, section := range sections {
		if len(sections) > 4 || len(code) > 255 || strings.Contains(code, "*") || !certainFormat().MatchString(section) {
			c.unsure("a format of that kind")
		}
	}
	format := numfmt.Parse(code)
	if isText {
		if len(sections) < 4 && !strings.Contains(sections[len(sections)-1], "@") {
			return toText(v).Str
		} else if strings.ContainsAny(code, " _") {
			c.unsure("a text to pad")
		}
		return format.Text(toText(v).Str)
	}
	c.require(!format.IsDate() || v.Num >= 0 && v.Num < lastDay+1, errValue)
	shown := format.Padded(v.Num, c.book.Date1904())
	if v.Num < 0 && strings.ContainsAny(code, "<=>") || strings.Contains(sections[0], "@") {
		c.unsure("a number that the format has no clear place for")
	}
	// Excel rounds a time to the second, and LibreOffice cuts it off.
	if cut := math.Floor(v.Num*86400+1e-3) / 86400; format.IsDate() && !strings.Contains(code, ".0") && format.Padded(cut, c.book.Date1904()) != shown {
		c.decline("gives TEXT a time between two seconds, which programs round differently")
	}
	return shown
}

func (c *call) fixedPoint(grouped bool) string {
	digits, code := c.intOr(1, 2), "0"
	c.require(digits <= 127, errValue)
	if grouped {
		code = "#,##0"
	}
	if digits > 0 {
		code += "." + strings.Repeat("0", digits)
	}
	return numfmt.Parse(code).Number(toDigits(c.num(0), digits, math.Round), false)
}

func numberValue(c *call) float64 {
	mark := func(i int, usual string) string {
		if !c.given(i) {
			return usual
		}
		c.require(c.str(i) != "", errValue)
		return string(c.letters(i)[:1])
	}
	point, group := mark(1, "."), mark(2, ",")
	if c.require(point != group || !c.given(2), errValue); point == group {
		group = " "
	}
	s := strings.Join(strings.Fields(c.str(0)), "")
	bare := strings.TrimRight(s, "%")
	whole, fraction, pointed := strings.Cut(bare, point)
	if c.require(!strings.Contains(fraction, group) && !strings.Contains(fraction, point), errValue); s == "" {
		return 0
	}
	if whole = strings.ReplaceAll(whole, group, ""); strings.ContainsAny(whole+fraction, ".,") {
		c.unsure("a separator that it was not told of")
	}
	if pointed {
		whole += "." + fraction
	}
	return c.check(c.toNumber(text(whole))).Num / math.Pow(100, float64(len(s)-len(bare)))
}

// literal spells a value, and quotes a text if the second argument asks for that.
func (c *call) literal(v Value) string {
	strict := c.intOr(1, 0)
	if c.require(strict == 0 || strict == 1, errValue); strict == 1 && v.Kind == formula.Text {
		return `"` + strings.ReplaceAll(v.Str, `"`, `""`) + `"`
	}
	return toText(v).Str
}

func arrayToText(c *call) string {
	a, strict := c.arrayOf(&c.args[0]), c.flag(1)
	var b strings.Builder
	for i := 0; i < a.rows*a.cols && b.Len() <= 4*longestText; i++ {
		switch c.spend(1); {
		case i == 0:
		case !strict:
			b.WriteString(", ")
		case i%a.cols == 0:
			b.WriteByte(';')
		default:
			b.WriteByte(',')
		}
		b.WriteString(c.literal(a.nth(i)))
	}
	if strict {
		return "{" + b.String() + "}"
	}
	return b.String()
}
