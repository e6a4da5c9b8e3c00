package ooxml

import (
	"strings"

	"docket/parsers/doc"
)

// A description says what a part is to someone who has never opened a package.
type description struct {
	// match is found in the part's name, in lower case and with a leading slash.
	match  string
	noun   string
	plural bool
	// upkeep parts hold how the file looks or is kept, rather than what it says.
	upkeep bool
}

// The first match wins.
var descriptions = []description{
	{"/docprops/thumbnail", "the preview picture", false, true},
	{"/docprops/custom", "custom document properties", true, false},
	{"/docprops/app", "document statistics (application, counts)", true, true},
	{"/docprops/", "document properties (author, dates)", true, true},
	{"/docmetadata/", "the sensitivity label", false, false},
	{"/_xmlsignatures/", "a digital signature", false, false},
	{"/customxml/", "data kept by an add-in", false, false},
	{"/customui", "custom ribbon buttons", true, false},
	{"/webextensions/", "an add-in", false, false},
	{"/vba", "macros", true, false},
	{"/macrosheets/", "macros", true, false},
	{"/activex/", "an ActiveX control", false, false},
	{"/ctrlprops/", "a form control", false, false},
	{"/embeddings/", "an embedded file", false, false},
	{".mp4", "a video", false, false},
	{".mov", "a video", false, false},
	{".wmv", "a video", false, false},
	{".mp3", "a sound", false, false},
	{".m4a", "a sound", false, false},
	{".wav", "a sound", false, false},
	{"/media/", "a picture", false, false},
	{"/charts/style", "a chart's style", false, true},
	{"/charts/colors", "a chart's colours", true, true},
	{"/charts/", "a chart", false, false},
	{"/chartsheets/", "a chart sheet", false, false},
	{"/diagrams/", "a SmartArt diagram", false, false},
	{"/drawings/vml", "comment boxes or form controls", true, false},
	{"/drawings/", "shapes, or the placing of charts and pictures", true, false},
	{"/ink/", "a pen drawing", false, false},
	{"/pivotcache/", "the data behind a pivot table", false, false},
	{"/pivottables/", "a pivot table", false, false},
	{"/slicer", "a slicer", false, false},
	{"/timeline", "a timeline filter", false, false},
	{"/querytables/", "a data query", false, false},
	{"/connections", "data connections", true, false},
	{"/externallinks/", "a link to another workbook", false, false},
	{"/tables/", "a table's definition", false, false},
	{"/model/", "the data model", false, false},
	{"/richdata/", "pictures or linked data in cells", true, false},
	{"authors", "the list of comment authors", false, true},
	{"/persons/", "the list of comment authors", false, true},
	{"/people", "the list of comment authors", false, true},
	{"comment", "comments", true, false},
	{"/theme/", "the theme (colours and fonts)", false, true},
	{"/fonts/", "an embedded font", false, true},
	{"/fonttable", "the list of fonts", false, true},
	{"/tablestyles", "table styles", true, true},
	{"/styles", "styles (fonts, colours, formats)", true, true},
	{"/printersettings/", "printer settings", true, true},
	{"/calcchain", "the order of calculation", false, true},
	{"/sharedstrings", "the workbook's store of text", false, true},
	{"/metadata", "extra data on cells", false, true},
	{"/worksheets/", "a sheet", false, false},
	{"/workbook", "workbook settings", true, true},
	{"/slidelayouts/", "a slide layout", false, true},
	{"/slidemasters/", "the slide master", false, true},
	{"/notesmasters/", "the layout of notes pages", false, true},
	{"/handoutmasters/", "the layout of handouts", false, true},
	{"/notesslides/", "a notes page", false, false},
	{"/slides/", "a slide", false, false},
	{"/tags/", "tags kept by an add-in", true, true},
	{"/presprops", "slide show settings", true, true},
	{"/viewprops", "view settings (zoom, guides)", true, true},
	{"/presentation", "deck settings", true, true},
	{"/changesinfo", "the record of who edited what", false, true},
	{"/revision", "the record of who edited what", false, true},
	{"/footnotes", "footnotes", true, false},
	{"/endnotes", "endnotes", true, false},
	{"/header", "a page header", false, false},
	{"/footer", "a page footer", false, false},
	{"/numbering", "list numbering", false, true},
	{"settings", "document settings", true, true},
}

func describe(part string) description {
	if source, ok := relsSource(part); ok {
		if source == "" {
			return description{noun: "the file's list of contents", upkeep: true}
		}
		return description{noun: "links from " + describe(source).noun, plural: true, upkeep: true}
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

// Why says in plain words that a part was added, removed or changed, and not compared.
func Why(part string, op doc.Op) string {
	d := describe(part)
	was := " was "
	if d.plural {
		was = " were "
	}
	why := d.noun + " changed"
	switch op {
	case doc.OpAdd:
		why = d.noun + was + "added"
	case doc.OpRemove:
		why = d.noun + was + "removed"
	}
	if strings.HasPrefix(key(part), "docprops/") {
		return why
	}
	return why + "; not compared"
}

// Upkeep reports whether a part holds how the file looks or is kept, such as its
// styles or its dates, rather than what it says.
func Upkeep(part string) bool { return describe(part).upkeep }
