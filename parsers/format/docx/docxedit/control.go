package docxedit

import (
	"regexp"
	"strings"
	"time"

	"docket/parsers/format/docx/wml"
)

// prompts reports whether a content control, which may be nil, shows its prompt.
func prompts(control *wml.Elem) bool { return control.Child("sdtPr", "showingPlcHdr").On() }

// filled brings a content control into line with its new text. Word would otherwise put its
// prompt, its date or the data that it is bound to over that.
func (f *file) filled(control *wml.Elem) {
	own, content := control.Child("sdtPr"), control.Child("sdtContent")
	if prompts(control) {
		for _, l := range content.Leaves() {
			if l.Parent.Is("r") && l.Above("sdt") == control {
				f.tracker.Format(l.Parent, func(rPr *wml.Elem) { f.losePrompt(rPr, control) })
			}
		}
	}
	own.Drop("showingPlcHdr", "dataBinding", ":dataBinding")
	text := strings.TrimSpace(content.Wording())
	if date := own.Child("date"); date != nil {
		if day, ok := readDate(text, date.Child("dateFormat").Val()); ok {
			date.Set("w:fullDate", day.Format(time.RFC3339))
		} else {
			date.Unset("fullDate")
		}
	}
	if checked := own.Child(":checkbox", ":checked"); checked.Val() != "" && (text == "☒" || text == "☐") {
		checked.Set("val", onOff(text == "☒"))
	}
}

// losePrompt gives a run the look that Word gives text which is typed into a control.
func (f *file) losePrompt(rPr, control *wml.Elem) {
	if typed := control.Child("sdtPr", "rPr"); typed != nil {
		rPr.SetFormatting(typed.Formatting())
	} else {
		rPr.Drop("rStyle", "color", "highlight", "shd")
	}
	if strings.EqualFold(f.styleWithID(rPr.Child("rStyle").Val()).Child("name").Val(), "Placeholder Text") || rPr.Child("rStyle").Val() == "PlaceholderText" {
		rPr.Drop("rStyle")
	}
}

var (
	dateCodes = strings.NewReplacer("dddd", "Monday", "ddd", "Mon", "dd", "2", "d", "2", "MMMM", "January", "MMM", "Jan", "MM", "1", "M", "1", "yyyy", "2006", "yy", "06", "'", "")
	ordinal   = regexp.MustCompile(`(\d)(st|nd|rd|th)\b`)
)

// readDate reads a date in a control's own format, or in one that cannot be misread.
func readDate(text, format string) (time.Time, bool) {
	for _, layout := range []string{dateCodes.Replace(format), time.DateOnly, "2 January 2006", "January 2, 2006", "2 Jan 2006", "Jan 2, 2006"} {
		if day, err := time.Parse(layout, ordinal.ReplaceAllString(text, "$1")); err == nil && day.Year() > 0 {
			return day, true
		}
	}
	return time.Time{}, false
}
