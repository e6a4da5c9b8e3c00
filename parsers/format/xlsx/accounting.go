package xlsx

import (
	"slices"
	"strings"
	"sync"

	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/chart"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/grid"
)

// Rules account for all that the reader leaves.
var Rules = sync.OnceValue(func() *account.Table {
	return account.NewTable(drawingml.Rules, drawingml.Effective, chart.Rules, rules())
})

// The traces of saving that the reader gives, some of which the table finds too.
var (
	traceStyles = &account.Trace{
		Name: "how styles are written",
		Reason: "Each cell's look is compared as it comes out, whatever number its style has. A style that nothing uses shows nowhere, " +
			"and the named styles, the palette and the styles of new tables only fill menus.",
		Paths: `styleSheet/cellStyleXfs|cellStyles|tableStyles/** fonts/@knownFonts ext/slicerStyles|timelineStyles/@defaultSlicerStyle|defaultTimelineStyle`,
	}
	traceFontHints = &account.Trace{
		Name:   "how styles are written",
		Reason: "A font's family and character set only describe a typeface that is also given by name.",
	}
	traceIdle = &account.Trace{
		Name:   "settings that are switched off",
		Reason: "These take effect only with something that the workbook does not have, as a header's margin with no header. Switching that on is a change.",
	}
	traceIDs = &account.Trace{
		Name:   "internal ids",
		Reason: "They join the parts of a file, or let programs merge the work of several authors. What they lead to is compared.",
		Paths:  "@uid sheet/@sheetId cfRule/@id comment/@shapeId pivotTableDefinition/@cacheId revisionPtr/** xml/shapelayout|shapetype/**",
	}
	traceAuthors = &account.Trace{
		Name:   "how the authors of comments are listed",
		Reason: "Each comment is compared with its author's name in it.",
	}
	traceProgram = &account.Trace{
		Name:   "its statistics",
		Reason: "These say which program saved the file, where, and what that program can do.",
		Paths: `workbook/fileVersion|absPath/** calcPr/@calcId|concurrentCalc|concurrentManualCount workbookPr/@defaultThemeVersion|dateCompatibility workbook/@conformance
			ext/calcFeatures|ArchID|version|workbookCompatibility|PLV/** workbook/functionGroups/@builtInGroupCount
			pivotTableDefinition|pivotCacheDefinition/@createdVersion|updatedVersion|refreshedVersion|minRefreshableVersion connection/@refreshedVersion|minRefreshableVersion`,
	}
	traceOwnNames = &account.Trace{
		Name:   "Excel's own hidden names",
		Reason: "They repeat the range of a filter or a chart, which is compared itself, or stand in for a newer function. One that a formula uses is compared as any name is.",
	}
	tracePrinter = &account.Trace{
		Name:   "its notes on the printer",
		Reason: "They are one printer's resolution and driver data, and the page breaks that followed from them. The page setup and the breaks that someone set are compared.",
		Paths:  ">printerSettings pageSetup/@horizontalDpi|verticalDpi|usePrinterDefaults printOptions/@gridLinesSet",
	}
	traceEditing = &account.Trace{
		Name: "options for later editing",
		Reason: "They steer what a program does when someone next edits or saves: how it compresses pictures, whether it warns or keeps a backup, what a cell or a " +
			"table's new row starts as when it is typed in, whether a shape will move with its cells. Nothing that the file shows or computes depends on them.",
		Paths: `workbookPr/@autoCompressPictures|checkCompatibility|backupFile|filterPrivacy|hidePivotFieldList|promptedSolutions|showPivotChartFilter
			ext/workbookPr/@chartTrackingRefBase workbook/webPublishing|fileRecoveryPr|oleSize/** xf/@quotePrefix workbookView/@autoFilterDateGrouping
			table|tableColumn/@dataCellStyle|headerRowCellStyle|totalsRowCellStyle`,
	}
	traceFrames = &account.Trace{
		Name:   "the rounding of sizes",
		Reason: "A shape's own record of its place only repeats its anchor, by which it is drawn and which is compared.",
	}
)

var (
	kindOlder       = &account.Kind{Name: "what other programs show in the place of a newer feature", Weight: account.Setting}
	kindQuery       = &account.Kind{Name: "a data query", Paths: ">queryTable table/@tableType|connectionId tableColumn/@queryTableFieldId|uniqueName"}
	kindOutside     = &account.Kind{Name: "the copy of another workbook's cells"}
	kindPivot       = &account.Kind{Name: "the layout of a pivot table", Paths: "conditionalFormatting/@pivot"}
	kindFilter      = &account.Kind{Name: "the conditions of a filter", Paths: "filterColumn autoFilter/@ref"}
	kindProtection  = &account.Kind{Name: "the details of protection", Paths: "workbookProtection sheetProtection fileSharing"}
	kindCellData    = &account.Kind{Name: "linked data in a cell", Paths: ">sheetMetadata"}
	kindUnlisted    = &account.Kind{Name: "a table that its sheet does not list"}
	kindBroken      = &account.Kind{Name: "a flaw for which Excel may refuse the file"}
	kindLooseSpaces = &account.Kind{Name: "a space around a text that Excel drops and other programs keep"}
	kindRepeated    = &account.Kind{Name: "a cell or row that is listed twice or out of order"}
	kindNoteLook    = &account.Kind{Name: "the boxes and fonts of comments", Weight: account.Look, Paths: "comment/commentPr"}
	kindTableLook   = &account.Kind{Name: "the borders of a table", Weight: account.Look}
	kindGroups      = &account.Kind{Name: "the buttons of grouped rows and columns", Weight: account.Look, Paths: "col/@collapsed outlinePr sheetView/@showOutlineSymbols"}
	kindGuides      = &account.Kind{Name: "the showing of pronunciation guides", Weight: account.Look, Paths: "col/@phonetic text/rPh"}
	kindCodeNames   = &account.Kind{Name: "the names by which macros know sheets", Weight: account.Setting}
)

func missed(f account.Finding) bool {
	return strings.HasPrefix(f.Name, ">") || slices.Contains(strings.Fields(`oleObjects controls shape picture legacyDrawingHF drawingHF scenarios protectedRanges
		customSheetViews customWorkbookViews slicerList slicerCaches timelineRefs timelineCacheRefs dataModel`), f.Name)
}

func content(name, paths string) *account.Kind { return &account.Kind{Name: name, Paths: paths} }

func look(name, paths string) *account.Kind {
	return &account.Kind{Name: name, Weight: account.Look, Paths: paths}
}

func setting(name, paths string) *account.Kind {
	return &account.Kind{Name: name, Weight: account.Setting, Paths: paths}
}

// rules name what the reader leaves.
func rules() account.Rules {
	return account.Rules{
		Traces: []*account.Trace{
			grid.TraceCells, grid.TraceDigits, grid.TraceResults, grid.TraceRanges, grid.TraceSizes, grid.TracePaper, grid.TraceTheme, grid.TraceUpkeep,
			traceStyles, traceFontHints, traceIdle, traceIDs, traceAuthors, traceProgram, traceOwnNames, tracePrinter, traceFrames, traceEditing,
			{
				Name: "the selection and the window",
				Reason: "These say which cell and sheet were selected, and where the window stood and was scrolled to. They hide nothing that scrolling does not show: " +
					"cells that frozen panes keep out of reach, and a row of tabs with no width, are changes.",
				Paths: `sheetView/selection|pivotSelection/** sheetView/@tabSelected|topLeftCell|workbookViewId|zoomScaleNormal|zoomScalePageLayoutView|zoomScaleSheetLayoutView|zoomToFit
					pane/@topLeftCell|activePane workbookView/@xWindow|yWindow|windowWidth|windowHeight|tabRatio|firstSheet|activeTab dataValidations/@xWindow|yWindow`,
			},
			{
				Name:   "how cells are written",
				Reason: "These repeat what the cells say, or are hints for drawing text that programs work out again. Whether a space around a text is kept is compared.",
				Paths:  "@space sheetFormatPr/@dyDescent|outlineLevelRow|outlineLevelCol|thickTop|thickBottom sheetPr/@filterMode hyperlink/@display table/@totalsRowShown xf/@pivotButton worksheet|text/phoneticPr",
			},
		},
		Kinds: []*account.Kind{
			kindQuery, kindPivot, kindFilter, kindProtection, kindCellData, kindNoteLook, kindGroups, kindGuides,
			content("an embedded file", "oleObjects"),
			content("a button or form control", "worksheet/controls xml/shape|group|rect|oval|line worksheet/legacyDrawing"),
			content("the background picture", "worksheet|chartsheet/picture"),
			content("a picture in the page header or footer", "legacyDrawingHF drawingHF"),
			content("a what-if scenario", "scenarios"),
			content("the list of ranges that may be edited", "protectedRanges"),
			content("a custom view", "customSheetViews customWorkbookViews >namedSheetView"),
			content("a slicer", "slicerList slicerCaches graphicData/slicer"),
			content("a timeline filter", "timelineRefs timelineCacheRefs graphicData/timeslicer"),
			content("the data model", "dataModel"),
			content("the data behind a pivot table", "pivotCaches"),
			content("a SmartArt diagram", "graphicData/relIds"),
			content("pen drawing", "contentPart"),
			content("an equation", "p/m"),
			content("a drawing", "worksheet|chartsheet/drawing graphic twoCellAnchor oneCellAnchor absoluteAnchor"),
			content("a picture", "blipFill"),
			content("a table's definition", "tableParts tableColumns"),
			content("a rule for what may be typed", "dataValidations dataValidation"),
			content("a conditional format", "conditionalFormatting cfRule"),
			content("a mention in a comment", "threadedComment/mentions"),
			content("the mapping of cells to XML", ">xmlMaps|tableSingleCells xmlColumnPr"),
			content("the history of tracked changes", ">revisionHeaders|usernames"),
			content("the updating of links when the file is opened", "workbookPr/@updateLinks|refreshAllConnections|saveExternalLinkValues"),
			content("the use of Lotus 1-2-3's rules for formulas", "sheetPr/@transitionEvaluation|transitionEntry"),
			content("a name that runs a macro", "definedName/@function|vbProcedure|xlm|functionGroupId|shortcutKey"),
			content("the description of a table for screen readers", "ext/table"),
			look("the look of bars in cells", "dataBar"),
			look("the look of sparklines", "sparklineGroup"),
			look("the look of a conditional format", "dxf/font|alignment|protection|border|fill iconSet/@custom|percent"),
			look("the direction of a gradient", "gradientFill"),
			look("the look of a pivot table", "pivotTableStyleInfo pivotTableDefinition/formats|chartFormats"),
			look("the look of slicers", "ext/slicerStyles|timelineStyles|dxfs"),
			look("the buttons of a filter", "filterColumn/@hiddenButton|showButton"),
			look("the splitting of the window", "sheetView/pane"),
			look("the colour of gridlines", "sheetView/@defaultGridColor|colorId"),
			look("the look of pages on the screen", "sheetView/@showRuler|showWhiteSpace pageSetUpPr/@autoPageBreaks"),
			look("the size of the paper", "pageSetup/@paperWidth|paperHeight"),
			look("the placing of headers and footers", "headerFooter/@alignWithMargins|scaleWithDoc"),
			look("the outline of a picture", "pic/spPr/prstGeom"),
			look("the indent of text", "alignment/@relativeIndent"),
			setting("which warnings are ignored", "ignoredErrors"),
			setting("the record of the last sort", "sortState"),
			setting("the description of a name", "definedName/@comment|description|help|statusBar|customMenu|publishToServer|workbookParameter"),
			setting("the date of a comment", "threadedComment/@dT"),
			setting("the number of copies that are printed", "pageSetup/@copies"),
			setting("the way that formulas are shown for editing", "calcPr/@refMode"),
			setting("the keyboard's mode in a cell", "dataValidation/@imeMode dataValidations/@disablePrompts"),
			setting("what may be done to a shape when editing", "clientData/@fLocksWithSheet sp|cxnSp|pic|graphicFrame/@fLocksText|fPublished"),
			setting("the window's scroll bars and menus", "workbookView sheetView/@windowProtection"),
			setting("another window on the workbook", "sheetViews/sheetView"),
			setting("the options of the workbook", `workbook/workbookPr|webPublishObjects|functionGroups|smartTagPr|smartTagTypes ext/workbookPr
				fileSharing/@userName`),
			setting("the options of a sheet", `sheetPr/@syncHorizontal|syncVertical|syncRef|published|enableFormatConditionsCalculation table/@insertRow|insertRowShift|published|comment
				worksheet/dataConsolidate|cellWatches|customProperties|smartTags|webPublishItems`),
			setting("data kept by an add-in", ">customXml"),
			setting("who refreshed a pivot table and when", "pivotCacheDefinition/@refreshedBy|refreshedDate|refreshedDateIso"),
		},
		Off: `col/@collapsed|phonetic definedName/@function|vbProcedure|xlm|publishToServer|workbookParameter filterColumn/@hiddenButton
			workbookPr/@publishItems|refreshAllConnections|allowRefreshQuery
			workbookView/@minimized sheetView/@windowProtection outlinePr/@applyStyles sheetPr/@syncHorizontal|syncVertical|transitionEvaluation|transitionEntry
			table/@insertRow|insertRowShift|published iconSet/@custom conditionalFormatting/@pivot dataValidations/@disablePrompts sp|cxnSp|pic|graphicFrame/@fPublished
			workbookProtection/@lockRevision sparklineGroup/@markers|high|low|first|last|negative|displayXAxis|displayHidden|dateAxis dataBar/@border
			pivotTableDefinition/@applyNumberFormats|applyBorderFormats|applyFontFormats|applyPatternFormats|applyAlignmentFormats|applyWidthHeightFormats|dataOnRows|showError
			pivotTableDefinition/@asteriskTotals|editData|disableFieldList|printDrill|useAutoFormatting|pageOverThenDown|subtotalHiddenItems|fieldPrintTitles|itemPrintTitles|mergeItem
			pivotTableDefinition/@showEmptyRow|showEmptyCol|outline|outlineData|published|gridDropZones|fieldListSortAscending|mdxSubqueries
			pivotField/@dataField|multipleItemSelectionAllowed|includeNewItemsInFilter items/item/@h sharedItems/@containsDate|containsNumber|containsInteger|containsBlank|containsMixedTypes
			sheetDataSet/sheetData/@refreshError`,
		On: `workbookPr/@showBorderUnselectedTables|showInkAnnotation|saveExternalLinkValues workbookView/@showHorizontalScroll|showVerticalScroll
			sheetView/@showOutlineSymbols|defaultGridColor|showRuler|showWhiteSpace outlinePr/@summaryBelow|summaryRight|showOutlineSymbols pageSetUpPr/@autoPageBreaks
			sheetPr/@published|enableFormatConditionsCalculation headerFooter/@alignWithMargins|scaleWithDoc filterColumn/@showButton iconSet/@percent border/@outline
			clientData/@fLocksWithSheet sp/@fLocksText dataBar/@gradient
			pivotTableDefinition/@showMissing|showItems|showCalcMbrs|visualTotals|showMultipleLabel|showDataDropDown|showDrill|showMemberPropertyTips|showDataTips|enableWizard|enableDrill
			pivotTableDefinition/@enableFieldProperties|preserveFormatting|rowGrandTotals|colGrandTotals|showDropZones|showHeaders|compact|compactData|immersive|multipleFieldFilters
			pivotField/@showDropDowns|compact|outline|subtotalTop|dragToRow|dragToCol|dragToPage|dragToData|dragOff|showAll|topAutoShow|defaultSubtotal items/item/@sd
			cacheField/@uniqueList|databaseField sharedItems/@containsSemiMixedTypes|containsNonDate|containsString`,
		Defaults: map[string]string{
			"sheetView/@colorId": "64", "definedName/@comment": "", "calcPr/@refMode": "A1", "workbookPr/@updateLinks": "userSet", "pageSetup/@copies": "1", "dataValidation/@imeMode": "noControl",
			"table/@tableType": "worksheet", "pic/spPr/prstGeom/@prst": "rect", "dataBar/@minLength": "10", "dataBar/@maxLength": "90", "pane/@state": "split",
			"pivotField/@itemPageCount": "10", "pivotField/@sortType": "manual", "items/item/@t rowItems|colItems/i/@t": "data", "externalBook/sheetDataSet/sheetData/row/cell/@t": "n",
			"alignment/@relativeIndent pane/@xSplit|ySplit rowItems|colItems/i/@r|i i/x/@v pivotTableDefinition/@pageWrap|chartFormat cacheField/@sqlType|hierarchy|level": "0",
		},
		Optional: `ext/workbookPr workbook/workbookPr|calcPr|functionGroups worksheet/dataConsolidate|sheetCalcPr outlinePr pageSetUpPr sheetView/pane filterColumn pic/spPr/prstGeom pic/spPr/noFill|ln pic/spPr/ln/noFill
			ext/slicerStyles|timelineStyles externalBook/definedNames|sheetDataSet`,
		Unordered: "worksheet chartsheet workbook styleSheet sheetPr font border dxf xml ClientData",
	}
}
