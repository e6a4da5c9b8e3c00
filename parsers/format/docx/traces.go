package docx

import "docket/parsers/ooxml/account"

// The traces that the reader gives as well as the table.
var (
	traceText = &account.Trace{
		Name: "how its text is written",
		Reason: "Text is the same however it is split into runs, and whether its formatting is given directly or by a style. The ids of editing " +
			"sessions, the spelling checker's marks, the last place of the cursor and the stored page breaks and page numbers are all worked out again. " +
			"The language of a field that writes a date or spells a number is compared.",
		Paths: "proofErr lastRenderedPageBreak p|r|tr|sectPr|Section/@rsidR|rsidRPr|rsidRDefault|rsidP|rsidDel|rsidTr|rsidSect",
	}
	traceFormatting = &account.Trace{
		Name: "how styles and lists are written",
		Reason: "The formatting and the number that take effect on each run, paragraph, cell and section are compared. A style or a list that " +
			"nothing uses is not seen, and a style's name counts only where a field asks for it.",
		Paths: `styles/docDefaults|latentStyles/** styles/style
			style/name|aliases|basedOn|next|link|autoRedefine|hidden|uiPriority|semiHidden|unhideWhenUsed|qFormat|locked|personal|personalCompose|personalReply|rsid
			style/pPr|rPr|tblPr|trPr|tcPr|tblStylePr/**
			webSettings/divs/** numbering/abstractNum|num|numIdMacAtCleanup abstractNum/nsid|multiLevelType|tmpl|name|styleLink|numStyleLink num/abstractNumId|lvlOverride
			lvlOverride/startOverride abstractNum|lvlOverride/lvl/**`,
	}
	traceIDs = &account.Trace{
		Name:   "internal ids",
		Reason: "They join the parts of one thing, which is compared as a whole, or help to merge the work of several authors.",
		Paths: `p|tr/@paraId|textId inline|anchor|object|pict/@anchorId|editId docPr|cNvPr/@id sdtPr/id settings/rsids/** settings/docId
			footnote|endnote|comment|bookmarkStart|bookmarkEnd|permStart|permEnd|commentRangeStart|commentRangeEnd|commentReference/@id
			ins|del|moveTo|moveFrom|cellIns|cellDel|cellMerge|numberingChange/@id|dateUtc rPrChange|pPrChange|tblPrChange|tblPrExChange|tblGridChange|trPrChange|tcPrChange|sectPrChange/@id|dateUtc
			moveFromRangeStart|moveFromRangeEnd|moveToRangeStart|moveToRangeEnd/@id|name|displacedByCustomXml
			shape|rect|roundrect|oval|line|polyline|group|shapetype/@id|ID|spid|anchorId|gfxdata OLEObject/@ObjectID|ShapeID
			>commentsIds commentExtensible/@durableId|dateUtc document/@conformance`,
	}
	traceSettings = &account.Trace{
		Name:   "how its settings are written",
		Reason: "Each of these is compared by its effect on the text, or is for something that the document does not have, such as equations.",
		Paths:  "settings/clrSchemeMapping",
	}
	traceSeparators = &account.Trace{
		Name:   "how its notes are written",
		Reason: "The rule above the notes is not drawn where there are none. Where there are, its look is compared, and any text in it always is.",
	}
	traceMargins = &account.Trace{
		Name:   "its empty and unused headers and footers",
		Reason: "One that is empty draws nothing, and no page shows an unused copy of another. It is compared as soon as a page does.",
	}
	traceFonts = &account.Trace{
		Name: "its list of fonts",
		Reason: "It describes the fonts of the computer that saved the file. Text is drawn in the font that it names, and the stand-ins " +
			"and embedded files of those fonts are compared.",
	}
)

var traces = account.Rules{Traces: []*account.Trace{
	traceText, traceFormatting, traceIDs, traceSettings, traceSeparators, traceMargins, traceFonts,
	{
		Name:   "how Word's window was left",
		Reason: "The zoom, the panes, the grid that shapes snap to, the state of the spelling checker and the defaults for new shapes and pictures change nothing that is in the document.",
		Paths: `settings/zoom|proofState|activeWritingStyle|stylePaneFormatFilter|stylePaneSortMethod|doNotDisplayPageBoundaries|savePreviewPicture|embedSystemFonts
			settings/drawingGridHorizontalSpacing|drawingGridVerticalSpacing|drawingGridHorizontalOrigin|drawingGridVerticalOrigin|doNotUseMarginsForDrawingGridOrigin
			settings/displayHorizontalDrawingGridEvery|displayVerticalDrawingGridEvery|doNotAutoCompressPictures|defaultImageDpi|chartTrackingRefBased
			settings/doNotIncludeSubdocsInStats|smartTagType|doNotEmbedSmartTags|shapeDefaults|hdrShapeDefaults/**`,
	},
	{
		Name:   "its options for saving as a web page",
		Reason: "They are used only when a web page is made of the document.",
		Paths:  "webSettings/optimizeForBrowser|relyOnVML|allowPNG|doNotRelyOnCSS|doNotSaveAsSingleFile|doNotOrganizeInFolder|doNotUseLongFileNames|encoding|pixelsPerInch|targetScreenSz",
	},
	{
		Name:   "its list of authors",
		Reason: "It tells Word how to reach those who commented. The names that are shown are in the comments and tracked changes themselves.",
		Paths:  "people/person/**",
	},
}}
