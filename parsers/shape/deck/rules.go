package deck

import "docket/parsers/ooxml/account"

// The traces that a comparison finds, as well as a reader.
var (
	TraceIDs = &account.Trace{
		Name:   "internal ids",
		Reason: "Slides, shapes and parts are known by their content, and what refers to one by its id or its name is followed to it.",
	}
	TraceFields = &account.Trace{
		Name:   "the stored value of a field",
		Reason: "PowerPoint works out a slide's number and today's date as it shows the slide. The stored value is that number, the day of saving or a sign that stands for one, or is in a layout, where no one sees it.",
	}
	TraceNoText = &account.Trace{
		Name:   "how styles are written",
		Reason: "A shape with no text shows none, however many empty paragraphs it has.",
	}
	TraceCovered = &account.Trace{
		Name:   "how styles are written",
		Reason: "A merged cell is drawn in the colour of its first cell. The colour of those that it covers, in both versions, is never drawn.",
	}
	TraceBlankPages = &account.Trace{
		Name:   "its blank notes pages",
		Reason: "A notes page with no text, and the master that a program adds for such pages, say nothing. A program makes them when it needs them.",
	}
)

// The kinds of difference that a comparison finds, as well as a reader.
var (
	UnseenAnimation = &account.Kind{Name: "an animation", Paths: "timing"}
	UnseenTemplates = &account.Kind{Name: "the masters and layouts that new slides start from", Weight: account.Setting}
	UnseenJoins     = &account.Kind{Name: "what a connector is attached to", Weight: account.Setting}
	UnseenHandouts  = &account.Kind{Name: "the layout of handouts", Weight: account.Setting}
	UnseenBullets   = &account.Kind{Name: "bullets", Weight: account.Look}
	UnseenLevels    = &account.Kind{Name: "how text is struck, raised or lowered", Weight: account.Look}
	UnseenRows      = &account.Kind{Name: "the size of a table's rows or columns", Weight: account.Look, Paths: "tr/@h gridCol/@w"}
)
