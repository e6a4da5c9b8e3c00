package docx

import (
	"image/color"
	"slices"
	"strings"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// settings are those that bear on how the content is read.
type settings struct {
	root                                              *ooxml.Node
	hyphenates, evenPages, showsBackground, protected bool
	// noteNumbers has the properties of notes that each section inherits.
	noteNumbers *ooxml.Node
	// divisions has, by its id, what each division of a web page does to the paragraphs in it, if anything.
	divisions map[string]sum
	// hasEquations is set once one has been read.
	hasEquations bool
}

func (r *reader) readSettings() {
	root := r.openBeside("settings").Root
	r.settings = settings{root: root, protected: root.Child("documentProtection").Bool("enforcement")}
	r.settings.hyphenates = on(r.spend(root, "autoHyphenation"))
	r.settings.evenPages = on(r.spend(root, "evenAndOddHeaders"))
	r.settings.showsBackground = on(r.spend(root, "displayBackgroundShape"))
	if tracking := root.Child("trackRevisions"); on(tracking) && val(tracking) == "" {
		tracking.Claim()
		r.props.add("Track Changes", blocks.On)
	} else if on(r.spend(root, "trackRevisions")) {
		r.props.add("Track Changes", blocks.On)
	}
	r.readTheme(root.Child("clrSchemeMapping"), r.spend(root, "themeFontLang"))
	r.settings.noteNumbers = element("sectPr")
	for _, unit := range []string{unitFootnote, unitEndnote} {
		own := r.spend(root, unit+"Pr").Copy()
		own.TakeEach(unit) // These list the separators, which are known by their types.
		r.settings.noteNumbers.With(own)
	}
	if stop := root.Child("defaultTabStop"); stop != nil {
		r.rest = append(r.rest, account.WrittenAs(traceSettings, stop))
		r.theme.respell(stop)
	}
	const oldestMode = "12"
	for option := range root.Child("compat").All("compatSetting") {
		if val(option) == "0" && !strings.HasPrefix(option.Attr("name"), "useWord2013") || option.Attr("name") == "compatibilityMode" && val(option) == oldestMode {
			r.rest = append(r.rest, account.WrittenAs(account.TraceDefaults, option.HandOver()))
		}
	}
	r.settings.divisions = map[string]sum{}
	r.readDivisions(r.openBeside("webSettings").Root.Child("divs"), 0)
}

func (r *reader) readDivisions(list *ooxml.Node, outer sum) {
	for div := range list.All("div") {
		effect := outer
		for _, n := range div.Children {
			if strings.HasPrefix(n.Name, "mar") && val(n) != "0" || n.Name == "divBdr" && slices.ContainsFunc(n.Children, on) {
				effect = effect.withNodes(n)
			}
		}
		r.settings.divisions[div.Attr("id")] = effect
		r.readDivisions(div.Child("divsChild"), effect)
	}
}

// resolveDivision puts what a division does in the place of its id, among merged properties.
func (r *reader) resolveDivision(n *ooxml.Node) {
	for _, id := range n.TakeEach("divId") {
		if effect := r.settings.divisions[val(id)]; effect != 0 {
			n.With(element("divId", "effect", effect.String()))
		}
	}
}

// spend takes a setting whose effect is compared where it has one.
func (r *reader) spend(root *ooxml.Node, name string) *ooxml.Node {
	n := root.Child(name).HandOver()
	r.rest = append(r.rest, account.WrittenAs(traceSettings, n))
	return n
}

// accountForUnusedSettings spends the settings for what the document does not have.
func (r *reader) accountForUnusedSettings() {
	s := r.settings
	var unused []string
	if !s.hasEquations {
		unused = append(unused, "mathPr")
	}
	if !slices.ContainsFunc(r.fields, func(f *field) bool {
		return strings.HasPrefix(f.code, "=") || strings.Contains(f.code, `\#`) || strings.Contains(f.code, `\t `)
	}) {
		unused = append(unused, "decimalSymbol", "listSeparator")
	}
	hyphenated, bordered, eastAsian := false, false, false
	for _, m := range r.looks.measures {
		hyphenated, eastAsian = hyphenated || m.hyphenates, eastAsian || m.wide
	}
	for _, section := range r.sections {
		bordered = bordered || section.node.Child("pgBorders") != nil
	}
	if !hyphenated {
		unused = append(unused, "hyphenationZone", "consecutiveHyphenLimit", "doNotHyphenateCaps")
	}
	if !bordered {
		unused = append(unused, "bordersDoNotSurroundHeader", "bordersDoNotSurroundFooter", "alignBordersAndEdges")
	}
	if !eastAsian {
		unused = append(unused, "noPunctuationKerning", "characterSpacingControl", "strictFirstAndLastChars", "noLineBreaksAfter", "noLineBreaksBefore")
	}
	for _, name := range []string{"useFELayout", "balanceSingleByteDoubleByteWidth", "spaceForUL", "applyBreakingRules"} {
		if !eastAsian {
			r.spend(s.root.Child("compat"), name)
		}
	}
	for _, name := range unused {
		r.spend(s.root, name)
	}
}

// accountForFonts keeps of the list of fonts what can alter how the fonts in use are drawn.
func (r *reader) accountForFonts() {
	part := r.openBeside("fontTable")
	for font := range part.Root.All("font") {
		name, own := font.Attr("name"), element("Font").Claim()
		r.rest = append(r.rest, account.WrittenAs(traceFonts, font.HandOver()))
		for _, n := range font.Children {
			if strings.HasPrefix(n.Name, "embed") || r.looks.fonts[name] && (n.Name == "altName" || n.Name == "charset" && val(n) == "02") {
				own.With(n)
			}
		}
		r.rest = append(r.rest, account.Under("font "+name, part.Left(own, nil)))
	}
}

func paper() []color.NRGBA { return []color.NRGBA{hidden.Paper} }

// readPageColour returns what is behind the text, or nil if it is a picture or a blend.
func (r *reader) readPageColour() []color.NRGBA {
	background := r.main.Root.Child("background").HandOver()
	r.rest = append(r.rest, account.WrittenAs(traceFormatting, background))
	if background == nil || !r.settings.showsBackground {
		return paper()
	}
	own := background.Copy().Claim()
	r.theme.resolveColour(own, "color", "themeColor", "themeTint", "themeShade")
	c, ok := parseColour(own.Attr("color"))
	if !ok || c == hidden.Paper {
		c = hidden.Paper
		own.Use("color")
	} else {
		r.props.add("page colour", prose.Colour(c)+" (#"+own.Use("color")+")")
	}
	r.rest = append(r.rest, r.main.Left(own, kindBackground))
	for range own.Find("fill") {
		return nil
	}
	return []color.NRGBA{c}
}
