package grid

import "docket/parsers/ooxml/account"

// The traces of saving that only the comparison of two workbooks can find.
var (
	TraceCells = &account.Trace{
		Name: "how cells are written",
		Reason: "A cell shows the same whether its text is in it or in the shared list, under whatever number its text and its style are listed, " +
			"however its text is split into runs of one look, and whether its formula is spelled out or shared with its neighbours.",
	}
	TraceDigits = &account.Trace{
		Name:   "the last digits of numbers",
		Reason: "A spreadsheet keeps 15 digits of what is typed, and programs differ in the last few of what they calculate.",
	}
	TraceResults = &account.Trace{
		Name: "which results are stored",
		Reason: "A spreadsheet program works out a result that is not stored, and all of them if the file asks for that. " +
			"A stored result that is different or wrong is a change.",
	}
	TraceRanges = &account.Trace{
		Name:   "how rules are listed",
		Reason: "A rule covers the same cells however they are cut into ranges. Its rank counts only against rules that share a cell with it.",
	}
	TraceSizes = &account.Trace{
		Name:   "the rounding of sizes",
		Reason: "Rows and columns are compared by the size that they come to, however they are listed, and whether someone chose it or a program fitted it.",
	}
	// TraceUpkeep follows from any change to cells, and is not told beside one.
	TraceUpkeep = &account.Trace{
		Name: "its counts and the order of calculation",
		Reason: "These follow from the cells: the range in use, counts, copies of a table's totals, texts that no cell uses, " +
			"and the order of calculation or a request to calculate, which gives the results that the formulas have.",
		Paths: ">calcChain worksheet/dimension calcPr/@fullCalcOnLoad|calcCompleted|calcOnSave|forceFullCalc sheetCalcPr/@fullCalcOnLoad",
	}
	TracePaper = &account.Trace{
		Name: "how defaults are written",
		Reason: "A sheet with no page setup is printed on the default paper of whoever prints it, and a program that saves it writes in its own default. " +
			"Only A4 and Letter pass for that, and the line of traces says which.",
	}
	TraceTheme = &account.Trace{
		Name:   "a theme that nothing uses",
		Reason: "The colours and fonts of cells are compared as they come out, and the workbook has no shape, chart or table that takes its look from the theme.",
	}
)
