package docx

import (
	"slices"
	"strings"
	"sync"

	"docket/parsers/ooxml/account"
)

// hairTwips is the most by which saving rounds a length: a quarter of a point, or under a tenth of a millimetre.
const hairTwips = 5

// The properties that are switches, by what they are when absent.
const (
	offSwitches = "b|bCs|i|iCs|caps|smallCaps|strike|dstrike|outline|shadow|emboss|imprint|vanish|specVanish|webHidden|rtl|cs|oMath|cntxtAlts|" +
		"keepNext|keepLines|pageBreakBefore|suppressLineNumbers|topLinePunct|bidi|contextualSpacing|mirrorIndents|suppressOverlap|" +
		"cantSplit|tblHeader|noWrap|tcFitText|hideMark|bidiVisual|noEndnote|rtlGutter"
	onSwitches = "widowControl|kinsoku|wordWrap|overflowPunct|autoSpaceDE|autoSpaceDN|adjustRightInd|snapToGrid|formProt"

	effective = "Run|Paragraph|Table|Row|Cell|Section"
	sides     = "top|left|bottom|right|between|bar|tl2br|tr2bl"
	borders   = "pBdr|tcBorders|pgBorders/" + sides
	margins   = "tcMar/" + sides
	widths    = "tblW|tcW|tblInd|tblCellSpacing|wBefore|wAfter"
)

var switches = sync.OnceValue(func() []string { return strings.Split(offSwitches+"|"+onSwitches, "|") })

func isSwitch(name string) bool { return slices.Contains(switches(), name) }

// defaults are the values that are the same as none, and the tolerances of lengths.
var defaults = account.Rules{
	Off: effective + "/" + offSwitches + `/@val Paragraph/spacing/@beforeAutospacing|afterAutospacing Section/cols/@sep
		` + borders + `/@shadow|frame anchor/@simplePos|locked|behindDoc|hidden ffData/calcOnExit/@val`,
	On: effective + "/" + onSwitches + "/@val Section/cols/@equalWidth anchor/@allowOverlap|layoutInCell",
	Defaults: map[string]string{
		`Run/spacing|position/@val Paragraph/spacing/@before|after|beforeLines|afterLines Row/trHeight|gridBefore|gridAfter/@val Section/pgMar/@gutter
			Paragraph/ind/@left|right|firstLine|leftChars|rightChars|firstLineChars|hangingChars ` + borders + `/@space Run/bdr/@space
			` + margins + "/@w " + widths + `/@w Section/docGrid/@charSpace inline|anchor/@distT|distB|distL|distR effectExtent/@l|t|r|b anchor/simplePos/@x|y
			tblpPr/@leftFromText|rightFromText|topFromText|bottomFromText sizeRelH/pctWidth/#text sizeRelV/pctHeight/#text`: "0",
		"Run/u|highlight|effect|em|ligatures/@val tabs/tab/@leader Paragraph/textboxTightWrap/@val": "none",
		"Run/u/@color Paragraph/textAlignment/@val Paragraph/spacing/@lineRule":                     "auto",
		"Paragraph|Table/jc/@val Run/lvlJc/@val":                                                    "left",
		"Section/pgNumType/@fmt Section/footnotePr/numFmt/@val":                                     "decimal",
		"Run/numForm|numSpacing/@val":                                                               "default",
		"Section/endnotePr/numFmt/@val":                                                             "lowerRoman",
		"Run/sz|szCs/@val":                                                                          "20",
		"Run/w/@val":                                                                                "100",
		"Run/vertAlign/@val":                                                                        "baseline",
		"Run/suff/@val":                                                                             "tab",
		"Paragraph/spacing/@line":                                                                   "240",
		"Paragraph/outlineLvl/@val":                                                                 "9",
		"Row/trHeight/@hRule":                                                                       "atLeast",
		"Table|Row/tblLayout/@type":                                                                 "autofit",
		"Table/tblOverlap/@val":                                                                     "overlap",
		margins + "/@type tblInd|tblCellSpacing|wBefore|wAfter/@type":                               "dxa",
		"tblW|tcW/@type":                                                                            "auto",
		"Cell|Section/vAlign/@val":                                                                  "top",
		"Paragraph|Cell|Section/textDirection/@val":                                                 "lrTb",
		"Section/type/@val":                                                                         "nextPage",
		"Section/pgSz/@orient":                                                                      "portrait",
		"settings/defaultTabStop/@val Section/cols/@space":                                          "720",
		"settings/characterSpacingControl/@val":                                                     "doNotCompress",
		"settings/view/@val":                                                                        "print",
		"br/@clear":                                                                                 "none",
		"docPr/@title comment/@initials":                                                            "",
	},
	Within: map[string]float64{
		`Paragraph/ind/@left|right|firstLine Paragraph/spacing/@before|after tabs/tab/@pos Row/trHeight/@val tblGrid/gridCol/@w ` + margins + "/@w " + widths + `/@w
			Section/pgSz/@w|h Section/pgMar/@top|left|bottom|right|header|footer|gutter Section/cols/@space cols/col/@w|space settings/defaultTabStop/@val
			tblpPr/@tblpX|tblpY Paragraph/framePr/@x|y|w|h Drawing/size/@w|h Drawing/place/@x|y`: hairTwips,
		"inline|anchor/@distT|distB|distL|distR effectExtent/@l|t|r|b xfrm/off/@x|y xfrm/ext/@cx|cy": hairTwips * 635,
		"Form/fill|outline/@r|g|b|a Form/turn/@val":                                                  2,
	},
	Optional: effective + "/" + offSwitches + "|" + onSwitches + " " + borders + " " + margins + " " + widths + `
		Run/rFonts|lang|sz|szCs|spacing|position|w|u|highlight|effect|em|ligatures|numForm|numSpacing|stylisticSets|vertAlign|shd|bdr|suff|lvlJc
		Paragraph/spacing|ind|jc|tabs|shd|pBdr|outlineLvl|textAlignment|textDirection|textboxTightWrap Table/jc|tblLayout|tblOverlap|tblGrid
		Row/trHeight|gridBefore|gridAfter|tblLayout Cell/shd|tcBorders|tcMar|vAlign|textDirection
		Section/type|pgNumType|textDirection|vAlign|footnotePr|endnotePr footnotePr|endnotePr/numFmt effectExtent anchor/simplePos|sizeRelH|sizeRelV
		sizeRelH/pctWidth sizeRelV/pctHeight sdtPr sdtEndPr sdtPr|sdtEndPr/rPr settings/compat|defaultTabStop|characterSpacingControl|view
		cNvCnPr nary/sub|sup rad/deg webSettings people commentsExtensible commentExtensible`,
	Unordered: effective + " Drawing Form pBdr tcBorders tcMar pgBorders settings compat webSettings sdtPr ffData Style",
	Keys:      map[string]string{"compat/compatSetting": "name"},
}
