package drawingml

import "docket/parsers/ooxml/account"

// TraceColours is for a reader that resolves colours and fonts.
var TraceColours = &account.Trace{
	Name:   "how colours and fonts are named",
	Reason: "A colour or a font comes to the same whether it is spelled out or taken from the theme. Programs work out a tint alike to within 2 in 255.",
}

var kindShade = &account.Kind{Name: "the shade of a colour", Weight: account.Look}

// The elements that hold the properties of a run, and of a paragraph.
const (
	run       = "rPr|defRPr|endParaRPr"
	paragraph = "pPr|defPPr|lvl1pPr|lvl2pPr|lvl3pPr|lvl4pPr|lvl5pPr|lvl6pPr|lvl7pPr|lvl8pPr|lvl9pPr"
	line      = "ln|lnL|lnR|lnT|lnB|lnTlToBr|lnBlToTr"
)

func look(name, paths string) *account.Kind {
	return &account.Kind{Name: name, Weight: account.Look, Paths: paths}
}

func setting(name, paths string) *account.Kind {
	return &account.Kind{Name: name, Weight: account.Setting, Paths: paths}
}

// Rules account for shapes, their text and themes, in any format. They have no defaults for what
// can be inherited: a reader that works out what takes effect adds Effective.
var Rules = account.Rules{
	Traces: []*account.Trace{
		TraceColours,
		{
			Name:   "its spelling marks",
			Reason: "They say which words were checked, and in which language. Nothing of them is shown or printed.",
			Paths:  run + "/@lang|altLang|dirty|err|noProof|smtClean|smtId",
		},
		{
			Name:   "internal ids",
			Reason: "Programs use them to merge the work of several authors, and nothing that is shown depends on them.",
			Paths:  "ext/creationId|modId|rowId|colId fld/@id",
		},
		{
			Name:   "how colours and fonts are named",
			Reason: "These describe a font that is also given by name, and the last value of a colour that the system gives.",
			Paths:  "latin|ea|cs|sym|buFont/@panose|pitchFamily|charset sysClr/@lastClr",
		},
		{
			Name:   "how pictures are stored",
			Reason: "These record how a picture was compressed. The picture is compared itself.",
			Paths:  "blip/@cstate ext/useLocalDpi blipFill/@dpi",
		},
	},
	Kinds: []*account.Kind{
		look("fonts", run+"/latin|ea|cs|sym"),
		look("the size of text", run+"/@sz normAutofit/@fontScale"),
		look("bold, italics or underlining", run+"/@b|i|u "+run+"/uLn|uLnTx|uFill|uFillTx"),
		look("capitals", run+"/@cap|normalizeH"),
		look("letter spacing", run+"/@spc|kern|kumimoji"),
		look("the colour of text", run+"/solidFill|gradFill|pattFill|noFill|blipFill|grpFill|highlight"),
		look("the alignment of text", paragraph+"/@algn|fontAlgn|rtl bodyPr/@anchor|anchorCtr"),
		look("indents and tabs", paragraph+"/@marL|marR|indent|defTabSz|lvl tabLst"),
		look("line spacing", "lnSpc spcBef spcAft normAutofit/@lnSpcReduction"),
		look("line breaking", paragraph+"/@eaLnBrk|latinLnBrk|hangingPunct"),
		look("bullets", "buClr buClrTx buSzTx buSzPct buSzPts buFont buFontTx buNone buChar buAutoNum buBlip"),
		look("the fit of text in its box", "bodyPr"),
		look("text styles", "lstStyle defRPr endParaRPr"),
		look("the direction of text", "bodyPr/@rot|vert|upright"),
		look("fills", "spPr|grpSpPr|tcPr|bgPr/solidFill|gradFill|pattFill|noFill|grpFill blipFill/tile|stretch blipFill/@rotWithShape"),
		look("outlines", line),
		look("shadows and effects", "effectLst effectDag scene3d sp3d cell3D prstTxWarp flatTx"),
		look("a shape's style", "sp|cxnSp|pic|wsp/style"),
		look("a shape's proportions", "prstGeom/avLst"),
		look("the theme (colours and fonts)", ">theme|themeOverride theme themeOverride"),
		{Name: "struck, raised or lowered text", Paths: run + "/@strike|baseline"},
		{Name: "the form of a shape", Integral: true, Paths: "prstGeom custGeom"},
		{Name: "the size, place or turn of a shape", Integral: true, Paths: "xfrm txXfrm"},
		{Name: "an arrowhead", Integral: true, Paths: "headEnd tailEnd"},
		{Name: "the crop of a picture", Integral: true, Paths: "srcRect"},
		{Name: "the recolouring or transparency of a picture", Integral: true, Paths: "blip/alphaModFix|lum|duotone|clrChange|biLevel|grayscl|clrRepl|tint|hsl|blur|fillOverlay ext/imgProps"},
		{Name: "a link", Paths: "hlinkClick hlinkHover hlinkMouseOver"},
		setting("what may be done to a shape when editing", "spLocks picLocks cxnSpLocks grpSpLocks graphicFrameLocks cNvPicPr/@preferRelativeResize ext/shadowObscured|hiddenFill|hiddenLine|hiddenEffects"),
		setting("what a connector is attached to", "stCxn endCxn custGeom/cxnLst|ahLst"),
		setting("the name of a shape", "cNvPr/@name cNvSpPr/@txBox "+run+"/@bmk"),
		setting("how a shape is printed in black and white", "spPr|grpSpPr|bg/@bwMode"),
		setting("the mark of a shape as decoration", "ext/decorative"),
		setting("what the theme gives new shapes", "objectDefaults extraClrSchemeLst custClrLst ext/themeFamily theme|clrScheme|fontScheme|fmtScheme/@name"),
	},
	Off: `xfrm/@flipH|flipV cNvPr/@hidden cNvSpPr/@txBox
		spLocks|picLocks|cxnSpLocks|grpSpLocks|graphicFrameLocks/@noGrp|noSelect|noRot|noChangeAspect|noMove|noResize|noEditPoints|noAdjustHandles|noChangeArrowheads|noChangeShapeType|noTextEdit|noCrop|noDrilldown|noUngrp`,
	On: "cNvPicPr/@preferRelativeResize",
	Defaults: map[string]string{
		"blip/lum/@bright|contrast xfrm/@rot srcRect|fillRect/@l|t|r|b": "0",
		"spPr|grpSpPr/@bwMode": "auto",
		"cNvPr/@descr|title hlinkClick|hlinkHover|hlinkMouseOver/@action": "",
	},
	Within: map[string]float64{resolved + "/@r|g|b|a": hair},
	Optional: `blip/lum lstStyle avLst gdLst ahLst custGeom/cxnLst tabLst srcRect fillRect bodyPr spPr grpSpPr endParaRPr defRPr r|fld|br/rPr p/pPr
		cNvSpPr cNvPicPr cNvCxnSpPr cNvGrpSpPr cNvGraphicFramePr spLocks picLocks cxnSpLocks grpSpLocks graphicFrameLocks objectDefaults extraClrSchemeLst`,
	Unordered: "spPr grpSpPr bodyPr defRPr endParaRPr " + line,
}

// Effective has the defaults that hold once nothing more is inherited, as in what Inherit returns.
var Effective = account.Rules{
	Off: run + "/@b|i|kumimoji|normalizeH " + paragraph + "/@rtl|latinLnBrk bodyPr/@rtlCol|fromWordArt|anchorCtr|forceAA|upright|compatLnSpc|spcFirstLastPara",
	On:  paragraph + "/@eaLnBrk|hangingPunct",
	Defaults: map[string]string{
		run + "/@spc|baseline " + paragraph + "/@marL|marR|indent|lvl bodyPr/@rot|spcCol normAutofit/@lnSpcReduction": "0",
		"spcBef|spcAft/spcPts|spcPct/@val": "0",
		run + "/@u|cap":                    "none",
		run + "/@strike":                   "noStrike",
		paragraph + "/@algn":               "l",
		paragraph + "/@fontAlgn":           "auto",
		paragraph + "/@defTabSz":           "914400",
		"lnSpc/spcPct/@val buSzPct/@val normAutofit/@fontScale": "100000",
		"latin|ea|cs|sym|buFont/@typeface":                      "",
		"bodyPr/@lIns|rIns":                                     "91440",
		"bodyPr/@tIns|bIns":                                     "45720",
		"bodyPr/@anchor":                                        "t",
		"bodyPr/@wrap":                                          "square",
		"bodyPr/@vert":                                          "horz",
		"bodyPr/@vertOverflow|horzOverflow":                     "overflow",
		"bodyPr/@numCol":                                        "1",
		"prstTxWarp/@prst":                                      "textNoShape",
		line + "/@cap":                                          "flat",
		line + "/@cmpd":                                         "sng",
		line + "/@algn":                                         "ctr",
		"prstDash/@val":                                         "solid",
		"headEnd|tailEnd/@type":                                 "none",
		"headEnd|tailEnd/@w|len":                                "med",
	},
	// A twentieth of a point is 635 of the file's units, and an eighth 1587. Letter spacing and gaps are in hundredths of a point.
	Within: map[string]float64{
		paragraph + "/@marL|marR|indent|defTabSz tab/@pos " + line + "/@w outerShdw|innerShdw/@dist|blurRad": 635,
		"bodyPr/@lIns|rIns|tIns|bIns|spcCol": 1587,
		run + "/@spc spcPts/@val":            5,
	},
	Optional: `lnSpc spcBef spcAft lnSpc/spcPct spcBef|spcAft/spcPts|spcPct buSzPct buSzTx buClrTx buFontTx buNone uLnTx uFillTx latin ea cs sym buFont
		effectLst noAutofit prstTxWarp prstDash headEnd tailEnd ln/round rPr pPr`,
	Unordered: "rPr pPr tcPr",
}
