package themes

// depthColors are one colour at each depth. The nearest of 256 or of 16 colours to a
// soft tint is usually a grey, so each depth is chosen by eye.
type depthColors struct {
	rgb     string
	ansi256 string
	ansi16  string
}

type palette struct {
	inks   [inkCount]depthColors
	papers [paperCount]depthColors
	// inksOn has the one ink of each paper that is too strong to take the others.
	inksOn [paperCount]depthColors
}

var dark = palette{
	inks: [inkCount]depthColors{
		Muted:    {"#939cab", "247", ""},
		Border:   {"#4b5363", "240", "8"},
		Accent:   {"#7ab7ff", "111", "12"},
		Added:    {"#6fdd8b", "114", "10"},
		Removed:  {"#ff8f87", "210", "9"},
		Changed:  {"#ecc561", "221", "11"},
		Derived:  {"#7fd4dc", "116", "14"},
		Good:     {"#6fdd8b", "114", "10"},
		Warning:  {"#ffb454", "215", "11"},
		Danger:   {"#ff8f87", "210", "9"},
		Keyword:  {"#d2a8ff", "183", "13"},
		String:   {"#a5d6ff", "153", "14"},
		Number:   {"#ffc08a", "216", "11"},
		Comment:  {"#939cab", "247", ""},
		Function: {"#7ab7ff", "111", "12"},
		Type:     {"#7fd4dc", "116", "14"},
	},
	papers: [paperCount]depthColors{
		AddedLine:   {"#15301f", "235", ""},
		RemovedLine: {"#381b1e", "235", ""},
		AddedWord:   {"#1f5c33", "22", ""},
		RemovedWord: {"#74292c", "52", ""},
		Cursor:      {"#2b4a78", "24", ""},
		IdleCursor:  {"#2c323d", "237", ""},
		Selection:   {"#40356b", "60", ""},
		Match:       {"#66520f", "58", ""},
		Bar:         {"#22272f", "236", ""},
		Alert:       {"#47340f", "58", ""},
	},
}

var light = palette{
	inks: [inkCount]depthColors{
		Muted:    {"#5a6370", "241", ""},
		Border:   {"#b4bcc6", "249", "8"},
		Accent:   {"#0a58ca", "25", "4"},
		Added:    {"#116329", "22", "2"},
		Removed:  {"#b31d28", "124", "1"},
		Changed:  {"#7d5400", "94", "3"},
		Derived:  {"#0b6873", "23", "6"},
		Good:     {"#116329", "22", "2"},
		Warning:  {"#9a4a00", "130", "3"},
		Danger:   {"#b31d28", "124", "1"},
		Keyword:  {"#6f36c9", "91", "5"},
		String:   {"#0a3069", "18", "6"},
		Number:   {"#953800", "130", "3"},
		Comment:  {"#5a6370", "241", ""},
		Function: {"#0a58ca", "25", "4"},
		Type:     {"#0b6873", "23", "6"},
	},
	papers: [paperCount]depthColors{
		AddedLine:   {"#e3f9e7", "194", ""},
		RemovedLine: {"#ffebe9", "224", ""},
		AddedWord:   {"#a6ebb6", "157", ""},
		RemovedWord: {"#ffc0bd", "217", ""},
		Cursor:      {"#c2dcff", "153", ""},
		IdleCursor:  {"#e4e8ed", "254", ""},
		Selection:   {"#e0d6ff", "189", ""},
		Match:       {"#ffe98a", "228", ""},
		Bar:         {"#eef1f4", "255", ""},
		Alert:       {"#fff0c2", "230", ""},
	},
}
