package ooxml

import "strings"

// A description says what a part is to someone who has never opened a package.
type description struct {
	// match is found in the part's name, in lower case and with a leading slash.
	match string
	noun  string
	// upkeep parts hold how the file looks or is kept, rather than what it says.
	upkeep bool
}

// The first match wins.
var descriptions = []description{
	{"/docprops/thumbnail", "the preview picture", true},
	{"/docprops/custom", "custom document properties", false},
	{"/docprops/app", "document statistics (application, counts)", true},
	{"/docprops/", "document properties (author, dates)", true},
	{"/docmetadata/", "the sensitivity label", false},
	{"/_xmlsignatures/", "a digital signature", false},
	{"/customxml/", "data kept by an add-in", false},
	{"/customui", "custom ribbon buttons", false},
	{"/webextensions/", "an add-in", false},
	{"/vba", "macros", false},
	{"/macrosheets/", "macros", false},
	{"/activex/", "an ActiveX control", false},
	{"/ctrlprops/", "a form control", false},
	{"/embeddings/", "an embedded file", false},
	{".mp4", "a video", false},
	{".mov", "a video", false},
	{".wmv", "a video", false},
	{".mp3", "a sound", false},
	{".m4a", "a sound", false},
	{".wav", "a sound", false},
	{"/media/", "a picture", false},
	{"/charts/style", "a chart's style", true},
	{"/charts/colors", "a chart's colours", true},
	{"/charts/", "a chart", false},
	{"/chartsheets/", "a chart sheet", false},
	{"/diagrams/", "a SmartArt diagram", false},
	{"/drawings/vml", "comment boxes or form controls", false},
	{"/drawings/", "shapes, or the placing of charts and pictures", false},
	{"/ink/", "a pen drawing", false},
	{"/pivotcache/", "the data behind a pivot table", false},
	{"/pivottables/", "a pivot table", false},
	{"/slicer", "a slicer", false},
	{"/timeline", "a timeline filter", false},
	{"/querytables/", "a data query", false},
	{"/connections", "data connections", false},
	{"/externallinks/", "a link to another workbook", false},
	{"/tables/", "a table's definition", false},
	{"/model/", "the data model", false},
	{"/richdata/", "pictures or linked data in cells", false},
	{"authors", "the list of comment authors", true},
	{"/persons/", "the list of comment authors", true},
	{"/people", "the list of comment authors", true},
	{"comment", "comments", false},
	{"/theme/", "the theme (colours and fonts)", true},
	{"/fonts/", "an embedded font", true},
	{"/fonttable", "the list of fonts", true},
	{"/tablestyles", "table styles", true},
	{"/styles", "styles (fonts, colours, formats)", true},
	{"/printersettings/", "printer settings", true},
	{"/calcchain", "the order of calculation", true},
	{"/sharedstrings", "the workbook's store of text", true},
	{"/metadata", "extra data on cells", true},
	{"/worksheets/", "a sheet", false},
	{"/workbook", "workbook settings", true},
	{"/slidelayouts/", "a slide layout", true},
	{"/slidemasters/", "the slide master", true},
	{"/notesmasters/", "the layout of notes pages", true},
	{"/handoutmasters/", "the layout of handouts", true},
	{"/notesslides/", "a notes page", false},
	{"/slides/", "a slide", false},
	{"/tags/", "tags kept by an add-in", true},
	{"/presprops", "slide show settings", true},
	{"/viewprops", "view settings (zoom, guides)", true},
	{"/presentation", "deck settings", true},
	{"/changesinfo", "the record of who edited what", true},
	{"/revision", "the record of who edited what", true},
	{"/footnotes", "footnotes", false},
	{"/endnotes", "endnotes", false},
	{"/header", "a page header", false},
	{"/footer", "a page footer", false},
	{"/numbering", "list numbering", true},
	{"settings", "document settings", true},
}

func describe(part string) description {
	if source, ok := RelsSource(part); ok {
		if source == "" {
			return description{noun: "the file's list of contents", upkeep: true}
		}
		return description{noun: "links from " + describe(source).noun, upkeep: true}
	}
	name := "/" + key(part)
	for _, d := range descriptions {
		if strings.Contains(name, d.match) {
			return d
		}
	}
	return description{noun: "an unfamiliar part of the file"}
}

// Noun says in plain words what a part is, such as "a chart".
func Noun(part string) string { return describe(part).noun }

// Upkeep reports whether a part holds how the file looks or is kept, such as its
// styles or its dates, rather than what it says.
func Upkeep(part string) bool { return describe(part).upkeep }
