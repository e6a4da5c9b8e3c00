package xlsx

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// printing reads how a sheet comes out on paper.
func (s sheetPart) printing() []grid.Feature {
	headers := s.headers()
	return slices.Concat(headers, s.breaks(grid.Rows, "rowBreaks"), s.breaks(grid.Columns, "colBreaks"), s.pageSetup(headers))
}

func (s sheetPart) breaks(direction int, list string) []grid.Feature {
	f := grid.Feature{What: grid.WhatBreak, Name: [2]string{"row", "column"}[direction]}
	var g facts
	s.own.writtenAttrs(grid.TraceUpkeep, s.Root.Child(list), "manualBreakCount")
	for n := range s.members(list, "brk") {
		at := parseInt([]byte(n.Attr("id")))
		if !n.Bool("man") {
			s.own.written(tracePrinter, n)
		} else if at > 0 && at < [2]int{formula.MaxRows, formula.MaxCols}[direction] {
			g.writtenAttrs(tracePrinter, n.Claim("id"), "man", "min", "max")
			f.Areas = append(f.Areas, [2]formula.Area{formula.CellAt(at, 0), formula.CellAt(0, at)}[direction])
		}
	}
	if f.Areas == nil {
		return nil
	}
	slices.SortFunc(f.Areas, func(a, b formula.Area) int { return cmp.Or(a.Top-b.Top, a.Left-b.Left) })
	f.Areas = slices.Compact(f.Areas)
	return []grid.Feature{g.into(f)}
}

func (s sheetPart) headers() (features []grid.Feature) {
	n := s.Root.Child("headerFooter")
	own := map[string]bool{"odd": true, "even": s.own.on(n, "differentOddEven", false), "first": s.own.on(n, "differentFirst", false)}
	for _, kind := range []string{"Header", "Footer"} {
		for _, pages := range []string{"odd", "even", "first"} {
			text := n.Child(pages + kind)
			words, look := headerText(ooxml.Unescape(text.Content()))
			if usual, _ := headerText(n.Child("odd" + kind).Content()); !own[pages] || words == "" && (pages == "odd" || usual == "") {
				s.own.idle(text)
				if own[pages] && pages != "odd" {
					s.own.spelled = append(s.own.spelled, pages)
				}
				continue
			}
			g := facts{look: true, spelled: []string{text.UseText()}}
			name := "the printed " + strings.ToLower(kind) + map[string]string{"even": " of even pages", "first": " of the first page"}[pages]
			g.say("font of "+name, look, "the usual one")
			features = append(features, g.into(grid.Feature{What: grid.WhatSetting, Name: name, Text: cmp.Or(words, "nothing")}))
		}
	}
	if features == nil {
		s.own.idleAttrs(n, "alignWithMargins", "scaleWithDoc")
	}
	return features
}

// headerText reads the codes of a header or a footer: what it says, and apart from that its fonts.
func headerText(code string) (words, look string) {
	fields := map[byte]string{'P': "page", 'N': "pages", 'D': "date", 'T': "time", 'A': "sheet", 'F': "file", 'Z': "folder", 'G': "picture"}
	switches := map[byte]string{'B': "bold", 'I': "italic", 'U': "underlined", 'E': "doubly underlined"}
	var sections [3]string
	var looks []string
	for section := 1; code != ""; {
		text, rest, found := strings.Cut(code, "&")
		if sections[section] += text; !found || rest == "" {
			break
		}
		length := 1
		switch c := rest[0]; {
		case c == 'L' || c == 'C' || c == 'R':
			section = strings.IndexByte("LCR", c)
		case fields[c] != "":
			sections[section] += "[" + fields[c] + "]"
		case switches[c] != "":
			looks = append(looks, switches[c])
		case c == '"':
			font, _, _ := strings.Cut(rest[1:], `"`)
			looks, length = append(looks, strings.NewReplacer(",Regular", "", ",Normal", "", ",Standard", "").Replace(font)), len(font)+2
		case c == 'K':
			length = min(len(rest), len("KRRGGBB"))
			looks = append(looks, "colour "+rest[1:length])
		case c >= '0' && c <= '9':
			length = len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsDigit))
			looks = append(looks, rest[:length]+" pt")
		case c == '&':
			sections[section] += "&"
		default:
			sections[section] += cmp.Or(map[byte]string{'S': "~~", 'X': "^", 'Y': "_"}[c], "&"+rest[:1])
		}
		code = rest[min(length, len(rest)):]
	}
	var said []string
	for i, text := range sections {
		if strings.TrimSpace(text) != "" {
			said = append(said, quoted(strings.TrimSpace(text))+[3]string{" on the left", "", " on the right"}[i])
		}
	}
	return strings.Join(said, ", "), strings.Join(looks, ", ")
}

func (s sheetPart) pageSetup(headers []grid.Feature) []grid.Feature {
	var g facts
	n, options, margins := s.Root.Child("pageSetup"), s.Root.Child("printOptions"), s.Root.Child("pageMargins")
	if fit := s.Root.Child("sheetPr", "pageSetUpPr"); s.sheet.Chart { // A chart fills its page.
		g.idle(fit)
		g.idleAttrs(n, "scale", "fitToWidth", "fitToHeight")
	} else if g.on(fit, "fitToPage", false) {
		pages := func(attr string) string {
			return strings.Replace(" "+spell(g.number(n, attr, 1))+" ", " 0 ", " any number ", 1)
		}
		g.say("scale", "a fit of"+pages("fitToWidth")+"across and"+pages("fitToHeight")+"down", "")
		g.idleAttrs(n, "scale")
	} else {
		g.say("scale", spell(g.number(n, "scale", 100))+"%", "100%")
		g.idleAttrs(n, "fitToWidth", "fitToHeight")
	}
	first := 1.0
	if g.on(n, "useFirstPageNumber", false) {
		first = g.number(n, "firstPageNumber", 1)
		g.spelled = append(g.spelled, "numbered")
	} else {
		g.idleAttrs(n, "firstPageNumber")
	}
	g.say("number of the first page", spell(first), "1")
	g.choice("printing of errors", n, "errors", "displayed")
	g.choice("printing of comments", n, "cellComments", "none")
	g.flag(n, "draft", false, "leaves out charts and pictures", "prints charts and pictures")
	g.flag(n, "blackAndWhite", false, "prints without colours and fills", "prints colours and fills")
	g.look = true
	paper := g.word(n, "paperSize", "1")
	name := cmp.Or(map[string]string{"0": "Letter", "1": "Letter", "3": "Tabloid", "5": "Legal", "8": "A3", "9": "A4", "11": "A5"}[paper], "size "+paper)
	if n == nil {
		name = grid.AnyPaper
	}
	g.say(grid.TraitPaper, name, grid.AnyPaper)
	upright := map[bool]string{false: "portrait", true: "landscape"}[s.sheet.Chart]
	g.say("page", strings.Replace(g.word(n, "orientation", upright), "default", upright, 1), upright)
	g.spelled = append(g.spelled, paper, n.Attr("orientation"))
	g.choice("order of pages", n, "pageOrder", "downThenOver")
	g.flag(options, "horizontalCentered", false, "centred across the page", "not centred across the page")
	g.flag(options, "verticalCentered", false, "centred down the page", "not centred down the page")
	g.flag(options, "headings", false, "printed with row numbers and column letters", "printed without row numbers and column letters")
	g.flag(options, "gridLines", false, "printed with gridlines", "printed without gridlines")
	for i, side := range []string{"left", "right", "top", "bottom", "header", "footer"} {
		const hair, edges = 0.005, 4
		if i >= edges && !slices.ContainsFunc(headers, func(f grid.Feature) bool { return strings.Contains(f.Name, side) }) {
			g.idleAttrs(margins, side)
		} else if inches := g.number(margins, side, -1); inches >= 0 {
			g.measure(side+" margin", inches, -1, hair, " in")
			g.traits[len(g.traits)-1].Usual = i >= edges // It comes and goes with its header.
		} else { // Programs differ on what it then is.
			g.say(side+" margin", "", "not given")
		}
	}
	return []grid.Feature{g.into(grid.Feature{What: grid.WhatSetting, Name: "the page setup"})}
}
