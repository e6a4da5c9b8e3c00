package xlsx

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"docket/parsers/hidden"
	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/grid"
	"docket/parsers/symbolfont"
)

// font reads that of a style, or of a run of text.
func (p *openPart) font(n *ooxml.Node) *grid.Font {
	g, f := facts{look: true}, &grid.Font{}
	set := func(name, then, usually string) bool {
		on := n.Child(name) != nil && g.on(n.Child(name), "val", true)
		if !on && n.Child(name) != nil {
			g.spelled = append(g.spelled, name)
		}
		g.phrase(on, then, usually)
		return on
	}
	given := g.word(cmp.Or(n.Child("name"), n.Child("rFont")), "val", "")
	f.Name = p.themeFont(g.word(n.Child("scheme"), "val", "none"), given)
	g.spelled = append(g.spelled, given, n.Child("scheme").Attr("val"))
	f.Size, f.Symbols = g.number(n.Child("sz"), "val", 0), symbolfont.Named(f.Name)
	g.say("typeface", f.Name, "not given")
	if given != f.Name && given != "" { // Only Excel goes by the theme.
		g.say("typeface in other programs", given, "none")
	}
	g.measure("size", f.Size, 0, 0.05, " pt")
	if f.Size == 0 && n.Child("sz").Attr("val") == "" {
		g.traits[len(g.traits)-1].Value = "not given"
	} else {
		f.Size = max(f.Size, 0.1)
	}
	f.Bold = set("b", "bold", "not bold")
	f.Italic = set("i", "italic", "not italic")
	f.Underline = "none"
	if n.Child("u") != nil {
		f.Underline = g.word(n.Child("u"), "val", "single")
	}
	g.say("underlining", spaced(f.Underline), "none")
	f.Struck = set("strike", "struck out", "not struck out")
	g.traits[len(g.traits)-1].Name = grid.TraitStruck
	f.Level = map[string]notation.Level{"superscript": notation.Raised, "subscript": notation.Lowered}[g.choice(grid.TraitLevel, n.Child("vertAlign"), "val", "baseline")]
	for _, effect := range []string{"outline", "shadow", "condense", "extend"} {
		set(effect, "with the effect “"+effect+"”", "without the effect “"+effect+"”")
	}
	f.Ink = p.colour(&g, n.Child("color"), drawingml.Black)
	g.add(grid.ColourTrait(grid.TraitInk, f.Ink, "")).Usual = f.Ink == drawingml.Black
	g.written(traceFontHints, n.Child("family"), n.Child("charset"))
	// A style's font and a run's have other names, and are compared with each other.
	if n != nil {
		n.Claim().Name = "font"
	}
	g.keep(p.Take(n, nil))
	f.Aspect = *g.aspect()
	return f
}

// patternShare is how much of a cell a pattern covers.
func patternShare(pattern string) float64 {
	switch {
	case pattern == "gray0625":
		return 0.0625
	case pattern == "gray125":
		return 0.125
	case pattern == "darkGray":
		return 0.75
	case strings.HasPrefix(pattern, "light"):
		return 0.25
	}
	return 0.5
}

// fill adds the traits of a fill, and returns the colours that text then stands on. The
// formats of rules give a plain fill as its background, and need not name the pattern.
func (p *openPart) fill(g *facts, n *ooxml.Node, ofRule bool) (behind []color.NRGBA) {
	var main, other color.NRGBA
	kind := "none"
	if pattern := g.claim(n).Child("patternFill"); pattern != nil {
		ink, paper := pattern.Child("fgColor"), pattern.Child("bgColor")
		if ofRule && cmp.Or(pattern.Attr("patternType"), "solid") == "solid" && paper != nil {
			kind, ink, paper = g.word(pattern, "patternType", "solid"), paper, ink
		} else {
			kind = g.word(pattern, "patternType", "none")
		}
		switch kind {
		case "none":
			g.idle(ink, paper)
		case "solid":
			g.idle(paper)
			main, kind = p.colour(g, ink, map[bool]color.NRGBA{false: drawingml.Black}[ofRule]), "none"
			behind = []color.NRGBA{main}
		default:
			main, other = p.colour(g, paper, drawingml.White), p.colour(g, ink, drawingml.Black)
			thinned := other
			thinned.A = uint8(255 * patternShare(kind))
			behind = []color.NRGBA{hidden.Over(thinned, main)}
		}
	} else if gradient := n.Child("gradientFill").Claim(); gradient != nil {
		kind = "a gradient"
		for stop := range gradient.All("stop") {
			behind = append(behind, p.colour(g, stop.Claim().Child("color"), drawingml.White))
		}
	}
	if kind == "a gradient" && behind != nil {
		main = behind[0]
	}
	g.add(grid.ColourTrait(grid.TraitFill, main, "none"))
	g.say("pattern", spaced(kind), "none")
	g.add(grid.ColourTrait("pattern's colour", other, "none"))
	for _, c := range behind[min(1, len(behind)):] {
		g.add(grid.ColourTrait("gradient's next colour", c, "none"))
	}
	return behind
}

func (p *openPart) borders(g *facts, n *ooxml.Node) {
	up, down := g.on(n, "diagonalUp", false), g.on(n, "diagonalDown", false)
	side := func(name string, edge *ooxml.Node, drawn bool) {
		style := g.word(edge, "style", "none")
		if style == "none" || !drawn {
			g.idle(edge.Child("color"))
			g.spelled = append(g.spelled, style, n.Attr("diagonalUp"), n.Attr("diagonalDown"))
			g.say(name, "", "none")
			return
		}
		t := g.add(grid.ColourTrait(name, p.colour(g, edge.Child("color"), drawingml.Black), ""))
		t.Value, t.Key = spaced(style)+" "+t.Value, style
	}
	side("left border", cmp.Or(n.Child("left"), n.Child("start")), true)
	side("right border", cmp.Or(n.Child("right"), n.Child("end")), true)
	for _, name := range []string{"top", "bottom", "vertical", "horizontal"} {
		side(name+" border", n.Child(name), true)
	}
	side("rising diagonal", n.Child("diagonal"), up)
	side("falling diagonal", n.Child("diagonal"), down)
}

func (g *facts) alignment(n *ooxml.Node, style *grid.Style) {
	across := g.choice("alignment", n, "horizontal", "general")
	g.choice("vertical alignment", n, "vertical", "bottom")
	wraps := g.flag(n, "wrapText", false, "wrapped", "not wrapped")
	style.Shrinks = g.flag(n, "shrinkToFit", false, "shrunk to fit", "not shrunk to fit") && !wraps
	g.flag(n, "justifyLastLine", false, "justified to the last line", "not justified to the last line")
	g.measure("indent", g.number(n, "indent", 0), 0, 0, "")
	g.measure("rotation", g.number(n, "textRotation", 0), 0, 0, "°")
	order := g.word(n, "readingOrder", "0")
	g.say("direction", cmp.Or(map[string]string{"0": "automatic", "1": "left to right", "2": "right to left"}[order], order), "automatic")
	style.Align = map[string]string{"left": "left", "right": "right", "center": "center", "centerContinuous": "center"}[across]
	if across == "left" || across == "right" {
		style.Indent = g.number(n, "indent", 0)
	}
	style.Confined = wraps || slices.Contains([]string{"fill", "justify", "distributed"}, across)
}

func (g *facts) locking(n *ooxml.Node) {
	g.flag(n, "locked", true, "unlocked", "locked")
	g.traits[len(g.traits)-1].Name = grid.TraitLocked
	g.flag(n, "hidden", false, "set to hide formulas", "set to show formulas")
	g.traits[len(g.traits)-1].Name = grid.TraitSecret
}
