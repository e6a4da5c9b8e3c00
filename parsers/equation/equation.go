// Package equation writes an equation of Word or PowerPoint (OMML) on one line, so that its
// structure is kept: (a+b)/(2), x^(2), √[3](x), ∑_(i=1)^(n)(i), [1, 0; 0, 1], x̅.
//
// It claims the elements and settings that the line spells out. Runs are their reader's to claim.
package equation

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"docket/parsers/ooxml"
)

// A Writer takes the parts of an equation in reading order.
type Writer interface {
	// Sign takes text that no run holds, such as a bracket.
	Sign(text string)
	// Run takes an m:r.
	Run(r *ooxml.Node)
	// Enter takes an element that is not an equation's own, such as a tracked insertion.
	// It returns the writer for its children, or nil if they are not to be read.
	Enter(n *ooxml.Node) Writer
}

// Write reads an m:oMath or m:oMathPara, or an element that holds some.
func Write(n *ooxml.Node, to Writer) { reader{to}.element(n) }

// Text is the equation's line. It claims the text of the runs too.
func Text(n *ooxml.Node) string {
	var line lineWriter
	Write(n, &line)
	return line.String()
}

type lineWriter struct{ strings.Builder }

func (l *lineWriter) Sign(text string)         { l.WriteString(text) }
func (l *lineWriter) Enter(*ooxml.Node) Writer { return l }

func (l *lineWriter) Run(r *ooxml.Node) {
	for t := range r.Claim().All("t") {
		l.WriteString(t.Claim("space").UseText())
	}
}

type reader struct{ Writer }

func (r reader) element(n *ooxml.Node) {
	switch n.Name {
	case "r":
		r.Run(n)
		return
	case "oMathPara":
		r.list(n, "oMath", "\n")
	case "f":
		r.fraction(n)
	case "rad":
		r.Sign("√")
		if !isOn(n, "degHide", false) {
			r.unlessEmpty("[", n.Child("deg"), "]")
		}
		r.between("(", n.Child("e"), ")")
	case "sub":
		r.unlessEmpty("_(", n, ")")
	case "sup":
		r.unlessEmpty("^(", n, ")")
	case "limLow":
		r.children(n.Child("e"))
		r.unlessEmpty("_(", n.Child("lim"), ")")
	case "limUpp":
		r.children(n.Child("e"))
		r.unlessEmpty("^(", n.Child("lim"), ")")
	case "nary":
		r.operator(n)
	case "d":
		r.Sign(setting(n, "begChr", "("))
		r.list(n, "e", setting(n, "sepChr", "|"))
		r.Sign(setting(n, "endChr", ")"))
	case "m":
		r.matrix(n)
	case "mr":
		r.list(n, "e", ", ")
	case "eqArr":
		r.list(n, "e", "; ")
	case "fName":
		r.between("", n, " ")
	case "acc":
		r.accented(n.Child("e"), cmp.Or(setting(n, "chr", ""), "\u0302"))
	case "bar":
		r.bar(n)
	case "groupChr":
		r.between(setting(n, "chr", "⏟")+"(", n.Child("e"), ")")
	case "borderBox":
		r.box(n)
	case "phant":
		if isOn(n, "show", true) {
			r.children(n)
		} else {
			r.between("invisible(", n.Child("e"), ")")
		}
	case "oMath", "e", "func", "box", "sSub", "sSup", "sSubSup", "sPre":
		r.children(n)
	default:
		if inner := r.Enter(n); inner != nil {
			reader{inner}.each(n)
		}
		return
	}
	n.Claim()
}

func (r reader) children(n *ooxml.Node) {
	if n != nil {
		r.each(n.Claim())
	}
}

func (r reader) each(n *ooxml.Node) {
	for _, child := range n.Children {
		if !strings.HasSuffix(child.Name, "Pr") {
			r.element(child)
		}
	}
}

func (r reader) between(opening string, n *ooxml.Node, closing string) {
	r.Sign(opening)
	r.children(n)
	r.Sign(closing)
}

func (r reader) unlessEmpty(opening string, n *ooxml.Node, closing string) {
	for range n.Claim().Find("r") {
		r.between(opening, n, closing)
		return
	}
}

func (r reader) list(n *ooxml.Node, name, separator string) {
	before := ""
	for _, child := range n.Children {
		if child.Name == name {
			r.Sign(before)
			before = separator
		}
		if !strings.HasSuffix(child.Name, "Pr") {
			r.element(child)
		}
	}
}

func (r reader) fraction(n *ooxml.Node) {
	r.between("(", n.Child("num"), ")")
	if n.Child("fPr", "type").Attr("val") == "noBar" {
		setting(n, "type", "")
		r.Sign("¦") // One above the other, as in a binomial coefficient.
	} else {
		r.Sign("/")
	}
	r.between("(", n.Child("den"), ")")
}

func (r reader) operator(n *ooxml.Node) {
	r.Sign(cmp.Or(setting(n, "chr", ""), "∫"))
	if !isOn(n, "subHide", false) {
		r.unlessEmpty("_(", n.Child("sub"), ")")
	}
	if !isOn(n, "supHide", false) {
		r.unlessEmpty("^(", n.Child("sup"), ")")
	}
	r.unlessEmpty("(", n.Child("e"), ")")
}

func (r reader) matrix(n *ooxml.Node) {
	// DrawingML's wrapper of a whole equation has the same local name as a matrix.
	if n.Child("mr") == nil {
		r.each(n)
		return
	}
	r.Sign("[")
	r.list(n, "mr", "; ")
	r.Sign("]")
}

func (r reader) bar(n *ooxml.Node) {
	if setting(n, "pos", "bot") == "top" {
		r.accented(n.Child("e"), "\u0305")
	} else {
		r.accented(n.Child("e"), "\u0332")
	}
}

// accented puts a combining mark on one character, or on a bracket after several.
func (r reader) accented(base *ooxml.Node, mark string) {
	length := 0
	for t := range base.Find("t") {
		length += utf8.RuneCountInString(t.Text)
	}
	if length == 1 {
		r.between("", base, mark)
	} else {
		r.between("(", base, ")"+mark)
	}
}

func (r reader) box(n *ooxml.Node) {
	marks := ""
	for _, stroke := range []string{"strikeH", "strikeV", "strikeBLTR", "strikeTLBR"} {
		if isOn(n, stroke, false) {
			marks = "~~"
		}
	}
	r.between(marks, n.Child("e"), marks)
}

func setting(n *ooxml.Node, name, absent string) string {
	if set := n.Child(n.Name + "Pr").Claim().Child(name); set != nil {
		return set.Use("val")
	}
	return absent
}

func isOn(n *ooxml.Node, name string, absent bool) bool {
	if set := n.Child(n.Name + "Pr").Claim().Child(name); set != nil {
		return set.UseBool("val", true)
	}
	return absent
}
