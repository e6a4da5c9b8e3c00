package wml

import (
	"slices"
	"strconv"
	"strings"
)

// orders has the order in which the schema has the children of each kind of properties. Extensions come last but for a tracked change.
var orders = map[string][]string{
	"rPr": strings.Fields(`ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid
		vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath * rPrChange`),
	"pPr": strings.Fields(`pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs suppressAutoHyphens kinsoku
		wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc
		textDirection textAlignment textboxTightWrap outlineLvl divId cnfStyle * rPr sectPr pPrChange`),
	"tcPr": strings.Fields(`cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign hideMark headers *
		cellIns cellDel cellMerge tcPrChange`),
	"trPr": strings.Fields(`* ins del trPrChange`),
	"tblPr": strings.Fields(`tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing tblInd tblBorders shd
		tblLayout tblCellMar tblLook tblCaption tblDescription * tblPrChange`),
}

// Put sets one property, in the place where the schema has it.
func (e *Elem) Put(property *Elem) {
	order := orders[e.Name]
	rank := func(c *Elem) int {
		if i := slices.Index(order, c.Name); i >= 0 {
			return i
		}
		return slices.Index(order, "*")
	}
	e.Drop(property.Name)
	at := slices.IndexFunc(e.Children, func(c *Elem) bool { return rank(c) > rank(property) })
	if at < 0 {
		at = len(e.Children)
	}
	e.Insert(at, property)
}

// PutVal sets a property that has only a w:val.
func (e *Elem) PutVal(name, value string) { e.Put(New(`<w:%s w:val="%s"/>`, name, value)) }

// PropertiesName names the child that has an element's properties. For a w:pPr those are of the paragraph's mark.
func (e *Elem) PropertiesName() string {
	if e.Name == "pPr" {
		return "rPr"
	}
	return e.Name + "Pr"
}

// Properties returns an element's properties, which it is given if it has none.
func (e *Elem) Properties() *Elem {
	own := e.Child(e.PropertiesName())
	if own != nil {
		return own
	}
	switch own = New(`<w:%s/>`, e.PropertiesName()); {
	case e.Name == "pPr":
		e.Put(own)
	case e.Child("tblPrEx") != nil:
		e.Child("tblPrEx").PutAfter(own)
	default:
		e.Insert(0, own)
	}
	return own
}

// dropIfEmpty removes properties that say nothing.
func dropIfEmpty(properties *Elem) {
	for properties.Is("rPr", "pPr", "trPr", "tcPr") && len(properties.Children) == 0 {
		parent := properties.Parent
		properties.Remove()
		properties = parent
	}
}

// IsFormatting is false for what stands among properties, and is a tracked change or has a place of its own.
func (e *Elem) IsFormatting() bool {
	return !e.IsChange() && !e.Is("rPr", "sectPr", "headerReference", "footerReference")
}

// Formatting returns copies of those of some properties, which may be nil, that are formatting.
func (e *Elem) Formatting() (copies []*Elem) {
	for _, c := range e.List() {
		if c.IsFormatting() {
			copies = append(copies, c.Clone())
			for _, change := range copies[len(copies)-1].Find("ins", "numberingChange") {
				change.Remove()
			}
		}
	}
	return copies
}

// SetFormatting makes some properties all the formatting that these have.
func (e *Elem) SetFormatting(properties []*Elem) {
	for _, c := range e.List() {
		if c.IsFormatting() {
			c.Remove()
		}
	}
	for _, c := range properties {
		e.Put(c)
	}
}

// Spelling is equal for elements that say the same, whatever their prefixes and bookkeeping, and the text in their text boxes.
func Spelling(elems ...*Elem) string {
	var b strings.Builder
	for _, top := range elems {
		top.Walk(func(e *Elem) bool {
			if e.Is("proofErr", "lastRenderedPageBreak", "txbxContent") || e.Is("rPr", "pPr") && len(e.Children) == 0 {
				return false
			}
			var own []string
			for a := range e.Attributes() {
				if a.Prefix != "xmlns" && !strings.HasPrefix(a.Name, "rsid") && a.Name != "paraId" && a.Name != "textId" && (a.Name != "id" || !e.IsChange()) {
					own = append(own, a.Name+"="+a.Value)
				}
			}
			slices.Sort(own)
			b.WriteString("<" + e.Name + " " + strings.Join(own, " ") + ">")
			if len(e.Children) == 0 {
				b.WriteString(e.Content())
			}
			return true
		})
	}
	return b.String()
}

// Int reads an attribute as a whole number, which is 0 if it is none.
func (e *Elem) Int(name string) int {
	n, _ := strconv.ParseFloat(e.Attr(name), 64)
	return int(n)
}
