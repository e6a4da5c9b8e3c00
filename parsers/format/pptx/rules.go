package pptx

import (
	"sync"

	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// The traces that only the reader gives.
var (
	traceStyles = &account.Trace{
		Name: "how styles are written",
		Reason: "Each shape, paragraph and run is compared as it takes effect, through its layout, master and theme. What comes to the same is no change, " +
			"and nor is the format of what is not there: a line that is not drawn, a tab in text that has none, the end of a paragraph.",
	}
	traceRuns = &account.Trace{
		Name:   "how text is split into runs",
		Reason: "Each character is compared with its format, wherever the runs begin and end.",
	}
	traceTransition = &account.Trace{
		Name:   "empty transitions and timelines",
		Reason: "A transition with no effect and no timer, and a timeline with nothing on it, do nothing in the show.",
	}
)

func ofContent(name, paths string) *account.Kind { return &account.Kind{Name: name, Paths: paths} }

func ofLook(name, paths string) *account.Kind {
	return &account.Kind{Name: name, Weight: account.Look, Paths: paths}
}

func setting(name, paths string) *account.Kind {
	return &account.Kind{Name: name, Weight: account.Setting, Paths: paths}
}

// The kinds that the reader names itself.
var (
	kindDiagram     = &account.Kind{Name: "the design of a SmartArt diagram", Integral: true}
	kindMismatch    = ofContent("a mismatch between SmartArt's text and its drawing", "")
	kindPageContent = ofContent("a header, footer, text box or picture on printed notes or handouts", "")
	kindShortRow    = ofContent("a table's row that is short of cells", "")
	kindBackground  = ofLook("the background", "bgPr/solidFill|gradFill|pattFill|blipFill|effectLst")
	kindFills       = ofLook("fills", "sp/@useBgFill")
	kindTableStyle  = ofLook("a table's style", "tblPr")
	kindNotesPage   = setting("the layout of printed notes", "notesSz")
	kindTheme       = setting("the theme that new slides start from", "presentation/>theme")
	kindSections    = setting("the sections", "sectionLst")
	kindLanguage    = setting("the language of text", "")
	kindAuthors     = setting("the list of those who comment", "")
	kindComment     = setting("the date, place or format of a comment", "")
)

// Rules account for all that the reader leaves.
var Rules = sync.OnceValue(func() *account.Table {
	return account.NewTable(drawingml.Rules, drawingml.Effective, chart.Rules, account.Rules{
		Traces: []*account.Trace{
			traceStyles, traceRuns, traceTransition, deck.TraceIDs, deck.TraceFields, deck.TraceNoText, deck.TraceBlankPages, deck.TraceCovered,
			{
				Name:   "internal ids",
				Reason: "The group that holds all of a slide's shapes cannot be seen or picked. Programs count each author's comments to number the next.",
				Paths:  "spTree/nvGrpSpPr/cNvPr/@id|name cmAuthor/@lastIdx",
			},
			{
				Name:   "the state of its window",
				Reason: "It holds the zoom, the panes and the guides that the deck was last edited with. None is in the show or on paper.",
				Paths:  ">viewProps ext/sldGuideLst|notesGuideLst/**",
			},
			{
				Name:   "who saved it and when",
				Reason: "PowerPoint keeps these to merge the work of several authors. They hold no content.",
				Paths:  ">revisionInfo|changesInfo",
			},
		},
		Kinds: []*account.Kind{
			kindBackground, kindFills, kindTableStyle, kindNotesPage, kindTheme, kindSections, deck.UnseenAnimation, deck.UnseenRows,
			{Name: deck.UnseenLevels.Name, Weight: account.Look, Paths: "rPr/@" + finerPoints},
			ofContent("a picture", "blip/@"+pinned+" pic/blipFill/blip"),
			ofContent("a picture that is stored but not shown", ">image"),
			ofContent("a chart that is stored but not shown", ">chart|chartEx"),
			ofContent("a link that is stored but not shown", ">hyperlink"),
			setting("a link to a slide that nothing uses", "sld/>slide"),
			ofContent("a slide that is stored but not in the show", "presentation/>slide"),
			ofContent("a slide's layout", ">slideLayout"),
			ofContent("an embedded file", "graphicData/oleObj"),
			ofContent("an ActiveX control", "cSld/controls"),
			ofContent("a video or a sound", "nvPr/videoFile|audioFile|wavAudioFile|quickTimeFile|audioCd ext/media sndAc"),
			ofContent("a pen drawing", "contentPart"),
			{Name: "the kind of a chart, table or object", Integral: true, Paths: "graphicData/@uri"},
			{Name: "the layout of an equation", Integral: true, Paths: "p/m"},
			ofContent("the time for which a slide is shown", "transition/@advTm|advClick"),
			ofContent("the number of the first slide", "presentation/@firstSlideNum"),
			ofContent("the size of the slides", "sldSz"),
			ofContent("a custom show, or the range of slides that is shown", "custShowLst showPr/sldRg|custShow"),
			ofContent("the password for changes", "modifyVerifier"),
			ofContent("the direction of a table", "tblPr/@rtl"),
			ofLook("the format of a date or another field", "fld/@type"),
			ofLook("bullets", "buBlip/blip/@"+pinned),
			ofLook("transitions", "transition"),
			ofLook("the margins and alignment of cells", "tcPr"),
			ofLook("embedded fonts", "embeddedFontLst"),
			setting("whether text shrinks to fit", "bodyPr/normAutofit|spAutoFit|noAutofit"),
			setting("which placeholder a shape fills", "nvPr/ph nvPr/@userDrawn|isPhoto"),
			setting("the name of a slide", "cSld/@name"),
			setting("the colours that new shapes get", "sld/clrMapOvr"),
			setting("table styles", ">tableStyles"),
			setting("data kept by an add-in", "custDataLst >tags"),
			setting("slide show and print settings", ">presProps|printerSettings presentationPr"),
			setting("deck settings", `sldSz/@type presentation/kinsoku|photoAlbum|smartTags sld/@showMasterPhAnim
				presentation/@saveSubsetFonts|embedTrueTypeFonts|autoCompressPictures|bookmarkIdSeed|removePersonalInfoOnSave|strictFirstAndLastChars|showSpecialPlsOnTitleSld|rtl|compatMode|conformance|serverZoom`),
		},
		Off: "tblPr/@rtl|firstCol|lastCol|bandRow|bandCol tcPr/@anchorCtr sp/@useBgFill nvPr/@userDrawn|isPhoto bgPr/@shadeToTitle hlinkClick|hlinkHover|hlinkMouseOver/@highlightClick|endSnd",
		On:  "transition/@advClick sld/@showMasterPhAnim hlinkClick|hlinkHover|hlinkMouseOver/@history",
		Defaults: map[string]string{
			"spTree/grpSpPr/xfrm/*/@x|y|cx|cy":           "0",
			"presentation/@firstSlideNum":                "1",
			"transition/@spd":                            "fast",
			"tcPr/@marL|marR":                            "91440",
			"tcPr/@marT|marB":                            "45720",
			"tcPr/@anchor":                               "t",
			"tcPr/@vert":                                 "horz",
			"tcPr/@horzOverflow":                         "clip",
			"alphaModFix/@amt":                           "100000",
			"cSld/@name hlinkClick/@invalidUrl|tgtFrame": "",
		},
		Within: map[string]float64{"tr/@h gridCol/@w": drawingml.PerPoint / 2, "tcPr/@marL|marR|marT|marB": drawingml.PerPoint / 8},
		Optional: `nvPr clrMapOvr masterClrMapping tblPr tcPr alphaModFix custDataLst
			spTree/nvGrpSpPr spTree/nvGrpSpPr/cNvPr spTree/grpSpPr/xfrm spTree/grpSpPr/xfrm/off|ext|chOff|chExt`,
		Unordered: "presentation sld sp pic cxnSp graphicFrame bgPr",
	})
})
