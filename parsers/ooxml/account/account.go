// Package account sees to it that no difference between two Office files is lost. Each
// element and attribute that differs ends in one of three places:
//
//   - a change in words, if the reader claimed it (ooxml.Node.Claim) for a comparer;
//   - a trace of saving, if the format's Rules list it;
//   - unseen, by default.
//
// A reader opens its parts through a File. It claims what it models, and takes what is left
// of each thing that the comparer will pair, such as a shape or a span of text, as a Rest.
// The comparer gives each pair of Rests to a Ledger, which groups what it finds by kind.
//
// Two duties stay with the format: all that is claimed must be compared, and every Rest that
// is taken must reach the Ledger. The mutation test in package parsers holds it to both.
package account

import "docket/parsers/ooxml"

// A Trace is a kind of difference that cannot alter what anyone sees or computes.
type Trace struct {
	// Name follows "Saving the file changed". Traces of one name are told as one.
	Name string
	// Reason says why the difference has no effect.
	Reason string
	// Paths are where it is found. The path of an element covers its attributes and its text, but
	// its children only if it ends in "/**". A trace that only Written gives has none.
	Paths string
}

// Weight says how much a kind of unseen difference is likely to matter.
type Weight int

// The weights. All of Look and Setting is told in one entry.
const (
	// Content may say or do something. Each kind has an entry of its own.
	Content Weight = iota
	// Look is how content is drawn or printed.
	Look
	// Setting is how the file behaves in a program.
	Setting
)

// A Kind is the plain name of something that is not compared. What stands inside it
// is of the same kind, unless it has one of its own.
type Kind struct {
	// Name is a noun, such as "an animation" or "line spacing". One of Content that does not
	// start with an article is taken for a plural.
	Name   string
	Weight Weight
	Paths  string
	// Integral is set on Content that comes and goes with the thing that has it, as the form of a shape does.
	Integral bool
}

// Rules are what a format knows of the XML that it does not claim.
//
// Paths are separated by white space. Each is the end of a chain of local names, as in
// "sheetView/@zoomScale". "a|b" in any step is either name, "*" is any element, "#text" is an
// element's characters, and ">theme" is a relationship of that type that no attribute refers to.
// Where several paths of one sort match, the longest holds.
type Rules struct {
	Traces []*Trace
	Kinds  []*Kind
	// Off and On are the attributes that are switches, by what they are when absent.
	Off, On string
	// Defaults gives, for some paths of attributes, the value that is the same as none.
	Defaults map[string]string
	// Within gives, for some paths of numbers, the most by which saving rounds them.
	Within map[string]float64
	// Optional are the elements that say nothing when nothing is in them.
	Optional string
	// Unordered are the elements in which the order of the children means nothing.
	Unordered string
	// Keys gives, for some paths of elements, the attribute that tells one from its
	// neighbours. Their order means nothing.
	Keys map[string]string
}

// The traces that every format has.
var (
	TraceDefaults = &Trace{
		Name:   "how defaults are written",
		Reason: "A value that is the format's default, or an empty list, has the same effect as none. A switch is the same as 1 or as true.",
	}
	TraceRounding = &Trace{
		Name:   "the rounding of sizes",
		Reason: "Programs keep sizes in units of their own. Each tolerance is below what can be seen on a screen or on paper.",
	}
	TracePacking = &Trace{
		Name:   "how it is packed",
		Reason: "Compression, the order of parts, prefixes, indentation and the ids of relationships are gone once a file is read.",
	}
)

var (
	kindOlder   = &Kind{Name: "what other programs show in the place of a newer feature", Weight: Setting}
	kindCustom  = &Kind{Name: "custom document properties", Paths: ">custom-properties"}
	kindLink    = &Kind{Name: "a link"}
	kindOutside = &Kind{Name: "a link to another file"}
)

// kindOfPart is the kind of a part that no rule names.
func kindOfPart(part string) *Kind {
	k := &Kind{Name: ooxml.Noun(part)}
	if ooxml.Upkeep(part) {
		k.Weight = Setting
	}
	return k
}

var common = Rules{
	Traces: []*Trace{
		TraceDefaults, TraceRounding, TracePacking, traceProperties, traceCounts,
		{
			Name:   "who saved it and when",
			Reason: "Every save writes these again. The language is that of the program which saved.",
			Paths:  "coreProperties/lastModifiedBy|modified|revision|lastPrinted|language",
		},
		{
			Name:   "its statistics",
			Reason: "They are the saving program's name, and its counts and lists of the content, which is compared itself.",
			Paths: `Properties/Application|AppVersion|Template|TotalTime|Pages|Words|Characters|CharactersWithSpaces|Lines|Paragraphs
				Properties/Slides|Notes|HiddenSlides|MMClips|PresentationFormat|DocSecurity|ScaleCrop|LinksUpToDate|SharedDoc|HyperlinksChanged
				Properties/HeadingPairs|TitlesOfParts|HLinks/**`,
		},
		{
			Name:   "its preview picture",
			Reason: "It is a small picture for file browsers, drawn again or dropped by every save, and is no part of the document.",
			Paths:  ">thumbnail",
		},
	},
	Kinds: []*Kind{
		kindCustom,
	},
	Optional:  "extLst extLst/ext coreProperties Properties",
	Unordered: "coreProperties Properties",
	Keys:      map[string]string{"extLst/ext": "uri", "Properties/property": "name"},
	Defaults:  map[string]string{"Properties/property/@fmtid": "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"},
}
