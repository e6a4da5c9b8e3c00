package pptx

import (
	"cmp"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
	"docket/parsers/symbolfont"
)

// A bullet is what stands before a paragraph: a sign, a number in a scheme such as "alphaLcParenR", or nothing.
type bullet struct {
	sign, scheme string
	start        int
}

func bulletParts() []string {
	return []string{"buClr", "buClrTx", "buSzTx", "buSzPct", "buSzPts", "buFont", "buFontTx", "buBlip", "buAutoNum", "buChar", "buNone"}
}

// takeBullet reads a paragraph's bullet, and leaves in its properties only how the bullet looks.
func takeBullet(n *ooxml.Node) (b bullet) {
	switch sign, number := n.Child("buChar"), n.Child("buAutoNum"); {
	case sign != nil:
		b.sign = symbolfont.Named(n.Child("buFont").Attr("typeface")).Decode(sign.Attr("char"))
		if b.sign = cmp.Or(b.sign, " "); strings.ContainsFunc(b.sign, symbolfont.IsPrivate) {
			return bullet{sign: "•"}
		}
		split(sign, "char")
	case number != nil:
		start, err := strconv.ParseInt(cmp.Or(number.Attr("startAt"), "1"), 10, 16)
		b.scheme, b.start = cmp.Or(number.Attr("type"), "arabicPeriod"), max(int(start), 1)
		if _, known := numeral(b.scheme, 1); known && err == nil {
			split(number, "type", "startAt")
		}
	case n.Child("buBlip") != nil:
		b.sign = "•"
	default:
		split(n, bulletParts()...)
	}
	for _, name := range []string{"buChar", "buAutoNum"} {
		if n.Child(name) != nil && empty(n.Child(name)) {
			n.TakeEach(name)
		}
	}
	return b
}

// A counter numbers the paragraphs of one body.
type counter [deck.Levels]struct {
	bullet
	count int
}

// next sets the bullet of a paragraph. A list starts again after anything else at its level or above.
func (c *counter) next(p *deck.Paragraph, b bullet) {
	if p.Text == "" {
		return
	}
	own := &c[p.Level]
	if clear(c[p.Level+1:]); own.bullet != b {
		own.bullet, own.count = b, 0
	}
	if p.Bullet, p.Numbered = b.sign, b.scheme != ""; p.Numbered {
		p.Bullet = numbered(b.scheme, b.start+own.count)
		own.count++
	}
}

func numbered(scheme string, n int) string {
	label, _ := numeral(scheme, n)
	switch {
	case strings.HasSuffix(scheme, "ParenBoth"):
		return "(" + label + ")"
	case strings.HasSuffix(scheme, "ParenR"):
		return label + ")"
	case strings.HasSuffix(scheme, "Plain"):
		return label
	case strings.HasSuffix(scheme, "Minus"):
		return label + "-"
	}
	return label + "."
}

// numeral spells a number, and reports whether the scheme is known. One that is not gives digits.
func numeral(scheme string, n int) (label string, known bool) {
	const letters, mostRepeats = 26, 30
	family := scheme
	for _, ending := range []string{"ParenBoth", "ParenR", "Period", "Plain", "Minus"} {
		family = strings.TrimSuffix(family, ending)
	}
	label = strconv.Itoa(n)
	switch family {
	case "arabic":
	case "arabicDb":
		label = strings.Map(func(r rune) rune { return r - '0' + '０' }, label)
	case "thaiNum":
		label = strings.Map(func(r rune) rune { return r - '0' + '๐' }, label)
	case "hindiNum":
		label = strings.Map(func(r rune) rune { return r - '0' + '०' }, label)
	case "alphaLc", "alphaUc": // After z come aa and bb.
		label = strings.Repeat(string(rune('a'+(n-1)%letters)), (n-1)/letters%mostRepeats+1)
	case "romanLc", "romanUc":
		label = roman(n)
	case "circleNumDb", "circleNumWdWhite":
		if n <= 20 {
			label = string(rune('①' + n - 1))
		}
	case "circleNumWdBlack":
		if n <= 10 {
			label = string(rune('❶' + n - 1))
		}
	case "ea1Chs", "ea1Cht", "ea1JpnChsDb", "ea1JpnKor":
		if digits := []rune("一二三四五六七八九十"); n <= len(digits) {
			label = string(digits[n-1])
		}
		return label, false
	default:
		return label, false
	}
	if strings.HasSuffix(family, "Uc") {
		label = strings.ToUpper(label)
	}
	return label, family != scheme
}

func roman(n int) string {
	var label strings.Builder
	for i, sign := range strings.Fields("m cm d cd c xc l xl x ix v iv i") {
		value := [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}[i]
		label.WriteString(strings.Repeat(sign, n/value))
		n %= value
	}
	return label.String()
}
