package docx

import (
	"slices"
	"strings"
	"sync"

	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ooxml/drawingml"
)

// Rules account for all that the reader leaves. A path that starts with a capital is in an element that the reader makes of what takes effect.
var Rules = sync.OnceValue(func() *account.Table {
	return account.NewTable(drawingml.Rules, drawingml.Effective, chart.Rules, traces, formattingKinds, otherKinds, defaults)
})

func content(name, paths string) *account.Kind { return &account.Kind{Name: name, Paths: paths} }

func look(name, paths string) *account.Kind {
	return &account.Kind{Name: name, Weight: account.Look, Paths: paths}
}

func setting(name, paths string) *account.Kind {
	return &account.Kind{Name: name, Weight: account.Setting, Paths: paths}
}

// The kinds that are put in words when they differ enough.
var (
	kindTextColour   = look("text colour", "Run/color|textFill")
	kindHighlight    = look("highlighting", "Run/highlight")
	kindShading      = look("shading", "Run|Paragraph|Cell/shd")
	kindBreakBefore  = look("page break before", "Paragraph/pageBreakBefore")
	kindJoins        = look("hidden paragraph break", "Run/joins")
	kindHeadingRow   = look("heading row", "Row/tblHeader")
	kindHeadingStyle = look("heading row style", "Table/headingStyle")
	kindPaper        = look("page size", "Section/pgSz")
	kindPageNumbers  = look("first page number", "Section/pgNumType/@start")
	kindSectionStart = look("start of the section", "Section/type")
	kindColumns      = look("number of columns", "Section/cols/@num")
	kindSize         = look("size", "Drawing/size")
	kindPlace        = look("position", "Drawing/place")
	kindWrapping     = look("wrapping", "Drawing/wrapping")
	kindForm         = look("form", "Form/preset")
	kindTurn         = look("direction", "Form/turn")
	kindFill         = look("fill", "Form/fill")
	kindOutline      = look("outline colour", "Form/outline")
)

// The kinds of anchors, and of what else the reader works out.
var (
	kindBreak          = content("a page break", "")
	kindSection        = content("a section break", "sectPr")
	kindCommented      = content("the range of a comment", "")
	kindPermission     = content("a permission to edit", "")
	kindImported       = content("a document within the document", "altChunk >aFChunk|subDocument")
	kindImportedMarkup = content("the formatting, links and pictures of an imported document", "")
	kindVocabulary     = content("a part in a form that Word does not read", "")
	kindTarget         = content("a bookmark that a field or a link uses", "")
	kindFieldLanguage  = content("the language in which a field writes its date or number", "")
	kindShownProperty  = content("a property of the file that a field shows", "")
	kindNamedStyle     = content("a style that a field asks for", "")
	kindField          = content("a field", "fldChar instrText delInstrText")
	kindLink           = content("the address of a link", "Link/@docLocation")
	kindBinding        = content("a link to the document's data", "")
	kindDirection      = content("the direction of some text", "")
	kindRuby           = content("a phonetic guide", "")
	kindNested         = content("a tracked change within another", "")
	kindLostNote       = content("a reference to a note that is missing or already used", "")
	kindSeparatorText  = content("the text between the page and its notes", "")
	kindOlderText      = content("a copy of a text box with other text, which older programs show,", "")
	kindPictureType    = content("the type of a picture", "")
	kindUpdating       = content("the updating of a field", "settings/updateFields")
	kindNoteNumber     = look("the number in a note", "")
	kindSeparator      = look("the rule above the notes", "")
	kindEmptyMargin    = look("an empty header or footer", "")
	kindBackground     = look("the page's background", "")
	kindKeptFormatting = look("the formatting that a field keeps", "")
	kindTabs           = look("tab stops", "Paragraph/tabs|bar settings/defaultTabStop ptab/@alignment|relativeTo|leader")
	kindOlderLook      = look("the look of a drawing", "pict|object/shapetype|group object/@dxaOrig|dyaOrig")
	kindEquation       = look("the layout of an equation", `settings/mathPr ctrlPr argPr oMathParaPr r/rPr/sty|nor|lit|brk|aln
		accPr barPr boxPr borderBoxPr dPr eqArrPr fPr funcPr groupChrPr limLowPr limUppPr mPr naryPr phantPr radPr sPrePr sSubPr sSubSupPr sSupPr nary/sub|sup rad/deg`)
	kindBookmark     = setting("bookmarks", "bookmarkStart bookmarkEnd")
	kindControl      = setting("content controls", "sdtPr sdtEndPr")
	kindTag          = setting("smart tags", "")
	kindContentsLink = setting("the links in a table of contents", "")
	kindOlder        = setting("what other programs show in the place of a newer feature", "")
	kindTracking     = setting("the extent of a tracked change", "")
	kindDate         = setting("the date of a comment or a tracked change", "comment|ins|del|moveTo|moveFrom|cellIns|cellDel|moveFromRangeStart|moveToRangeStart/@date")
)

// runLooks are the properties of a run that Docket knows, and that show only on its text.
var runLooks = sync.OnceValue(func() []string {
	return strings.Fields(`rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint snapToGrid vanish specVanish webHidden color spacing w
		kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout oMath glow textShadow reflection textOutline textFill
		scene3d props3d ligatures numForm numSpacing stylisticSets cntxtAlts`)
})

func isRunLook(name string) bool { return slices.Contains(runLooks(), name) }

var formattingKinds = account.Rules{Kinds: []*account.Kind{
	kindTextColour, kindHighlight, kindShading, kindBreakBefore, kindJoins, kindHeadingRow, kindHeadingStyle, kindPaper, kindPageNumbers, kindSectionStart,
	kindColumns, kindSize, kindPlace, kindWrapping, kindForm, kindTurn, kindFill, kindOutline, kindTabs, kindOlderLook, kindEquation,
	look("bold", "Run/b|bCs"),
	look("italics", "Run/i|iCs"),
	look("underlining", "Run/u|em"),
	look("font size", "Run/sz|szCs"),
	look("font", "Run/rFonts|cs|oMath"),
	look("stand-ins for missing fonts", "Font/altName|charset"),
	look("capitals", "Run/caps|smallCaps"),
	look("superscript or subscript", "Run/vertAlign|position"),
	look("strike-through", "Run/strike|dstrike"),
	look("letter spacing", "Run/spacing|w|kern|fitText|ligatures|numForm|numSpacing|stylisticSets|cntxtAlts|eastAsianLayout"),
	look("text effects", "Run/outline|shadow|emboss|imprint|effect|glow|textShadow|reflection|textOutline|scene3d|props3d"),
	look("what is hidden in web layout", "Run/webHidden|specVanish|vanish"),
	look("language", "Run/lang"),
	look("list numbers", "Run/numFmt|lvlJc|suff|legacy|lvlPicBulletId numbering/numPicBullet"),
	look("text direction", "Run/rtl Paragraph|Cell|Section/bidi|textDirection Table/bidiVisual"),
	look("alignment", "Paragraph|Table|Row/jc Paragraph/textAlignment Cell|Section/vAlign"),
	look("indents", "Paragraph/ind|mirrorIndents|adjustRightInd|divId Table|Row/tblInd Row/gridBefore|gridAfter|wBefore|wAfter|divId"),
	look("spacing", "Paragraph/spacing|contextualSpacing Run|Paragraph/snapToGrid Section/docGrid br/@clear"),
	look("line breaking", `Paragraph/hyphenates|kinsoku|wordWrap|overflowPunct|topLinePunct|autoSpaceDE|autoSpaceDN Cell/noWrap|tcFitText
		settings/hyphenationZone|consecutiveHyphenLimit|doNotHyphenateCaps|noPunctuationKerning|characterSpacingControl|strictFirstAndLastChars|noLineBreaksAfter|noLineBreaksBefore`),
	look("what is kept on one page", "Paragraph/keepNext|keepLines|widowControl Row/cantSplit"),
	look("borders", "Run/bdr Paragraph/pBdr Cell/tcBorders Section/pgBorders settings/bordersDoNotSurroundHeader|bordersDoNotSurroundFooter|alignBordersAndEdges"),
	look("outline levels", "Paragraph/outlineLvl"),
	look("line numbers", "Paragraph/suppressLineNumbers Section/lnNumType"),
	look("the place of a frame or a table", "Paragraph/framePr|suppressOverlap|textboxTightWrap Table|Row/tblpPr|tblOverlap"),
	look("column widths", "Table/tblGrid Table|Row/tblW|tblLayout Cell/tcW"),
	look("row height", "Row/trHeight Cell/hideMark"),
	look("cell margins", "Cell/tcMar Table|Row/tblCellSpacing"),
	look("merged cells", "Cell/vMerge|hMerge"),
	look("page margins", "Section/pgMar|rtlGutter settings/mirrorMargins|gutterAtTop|printTwoOnOne|bookFoldPrinting|bookFoldRevPrinting|bookFoldPrintingSheets"),
	look("columns of text", "Section/cols"),
	look("the form of page numbers", "Section/pgNumType"),
	look("the numbering and place of notes", "Section/footnotePr|endnotePr|noEndnote footnoteReference|endnoteReference/@customMarkFollows"),
	look("a tracked change of formatting", "rPrChange pPrChange tblPrChange tblPrExChange tblGridChange trPrChange tcPrChange sectPrChange Paragraph/numPr Cell/cellMerge"),
	look("options for laying out older documents", "settings/compat|printFractionalCharacterWidth|doNotShadeFormData"),
	look("the copy of the styles for Word 2010", ">stylesWithEffects"),
	look("the room round a drawing", `inline|anchor/@distT|distB|distL|distR|allowOverlap|layoutInCell|behindDoc|relativeHeight effectExtent
		anchor/wrapSquare|wrapTight|wrapThrough|wrapTopAndBottom`),
	look("the size or place of a drawing", "anchor/@simplePos anchor/simplePos|sizeRelH|sizeRelV positionH/pctPosHOffset positionV/pctPosVOffset"),
	look("the look of a drawing", "wpc/bg|whole wsp/bodyPr"),
}}

var otherKinds = account.Rules{Kinds: []*account.Kind{
	kindSection, kindImported, kindField, kindLink, kindUpdating, kindBookmark, kindControl, kindDate,
	content("the data that an add-in keeps", ">customXml"),
	content("the script of a letter in an equation", "r/rPr/scr"),
	content("the protection against editing", "settings/documentProtection|writeProtection|styleLockTheme|styleLockQFSet Section/formProt"),
	content("the link to a template", "settings/attachedTemplate|linkStyles >attachedTemplate"),
	content("the mail merge", "settings/mailMerge"),
	content("the variables that fields and macros read", "settings/docVars|decimalSymbol|listSeparator"),
	content("the choice of which changes and text are shown or printed", "settings/revisionView|printFormsData|saveFormsData|printPostScriptOverText"),
	content("an embedded font", "Font/embedRegular|embedBold|embedItalic|embedBoldItalic >font"),
	content("an embedded file", "OLEObject object/objectEmbed|objectLink"),
	content("an ActiveX control", "object|pict/control"),
	content("a macro that a form field runs", "ffData/entryMacro|exitMacro"),
	content("a SmartArt diagram", "relIds >diagramDrawing"),
	content("the kind of a drawing", "graphicData/@uri"),
	content("the form of a shape", "shape|polyline|line|curve/@path|adj|points|from|to"),
	content("the crop of a picture", "imagedata/@croptop|cropbottom|cropleft|cropright"),
	content("the title of a drawing", "docPr|cNvPr/@title"),
	content("the frames of a web page", "webSettings/frameset"),
	content("a reference to a missing header or footer", "Section/headerReference|footerReference"),
	content("a picture that is kept and not shown", "document|hdr|ftr|footnotes|endnotes|comments/>image"),
	content("a link that is kept and not shown", "document|hdr|ftr|footnotes|endnotes|comments/>hyperlink"),
	setting("form fields", "ffData fldChar/fldData"),
	setting("a link's tip or window", "Link/@tooltip|tgtFrame"),
	setting("the name of a shape", "docPr/@name imagedata/@title"),
	setting("what may be done to a shape when editing", "anchor/@locked"),
	setting("the headings of cells for screen readers", "Cell/headers"),
	setting("the initials and threads of comments", "comment/@initials commentEx >commentsExtensible|people"),
	setting("building blocks, such as the prompts of content controls", ">glossaryDocument"),
	setting("printer settings", "Section/paperSrc|printerSettings Section/pgSz/@code"),
	setting("the removal of personal details on saving", "settings/removePersonalInformation|removeDateAndTime"),
	setting("options for editing", `>webSettings settings/view|hideSpellingErrors|hideGrammaticalErrors|formsDesign|documentType|doNotTrackMoves|doNotTrackFormatting
		settings/autoFormatOverride|summaryLength|clickAndTypeStyle|defaultTableStyle|showEnvelope|embedTrueTypeFonts|saveSubsetFonts|captions|readModeInkLockDown
		settings/attachedSchema|schemaLibrary|doNotValidateAgainstSchema|saveInvalidXml|ignoreMixedContent|alwaysShowPlaceholderText|doNotDemarcateInvalidXml
		settings/saveXmlDataOnly|useXSLTWhenSaving|saveThroughXslt|showXMLTags|alwaysMergeEmptyNamespace|forceUpgrade|uiCompat97To2003|discardImageEditingData|conflictMode`),
}}
