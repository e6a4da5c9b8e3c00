package xlsx

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"docket/parsers/hidden"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/numfmt"
)

// A styleSheet is the part that holds the styles. Each is described by what it does,
// since programs number and spell the same styles differently.
type styleSheet struct {
	*openPart
	formatNodes                             map[string]*ooxml.Node
	fonts, fills, borders, xfs, dxfs, named []*ooxml.Node
	// used has the elements that take effect somewhere.
	used map[*ooxml.Node]bool

	formats     map[string]*numfmt.Format
	readFonts   map[*ooxml.Node]*grid.Font
	readFills   map[*ooxml.Node]fill
	readBorders map[*ooxml.Node]*grid.Aspect
	readRules   map[*ooxml.Node]*ruleFormat
	// alike shares the aspects that styles have in themselves, and not in a list.
	alike map[string]*grid.Aspect
}

type fill struct {
	*grid.Aspect
	behind []color.NRGBA
}

func (r *reader) readStyles(main *openPart) {
	part := &openPart{reader: r, Part: r.file.With(main.Name, nil)}
	if rel, ok := main.FollowType("styles"); ok {
		part = r.open(rel.Target)
		r.fail(part.Err) // Without its styles, a workbook's dates would be numbers, and what it hides would show.
	}
	s := &styleSheet{openPart: part, formatNodes: map[string]*ooxml.Node{}, used: map[*ooxml.Node]bool{}, formats: map[string]*numfmt.Format{},
		readFonts: map[*ooxml.Node]*grid.Font{}, readFills: map[*ooxml.Node]fill{}, readBorders: map[*ooxml.Node]*grid.Aspect{},
		readRules: map[*ooxml.Node]*ruleFormat{}, alike: map[string]*grid.Aspect{}}
	r.styles = s
	s.readPalette()
	for n := range s.members("numFmts", "numFmt") {
		s.formatNodes[n.Attr("numFmtId")] = n
	}
	s.fonts, s.fills, s.borders = slices.Collect(s.members("fonts", "font")), slices.Collect(s.members("fills", "fill")), slices.Collect(s.members("borders", "border"))
	s.xfs, s.dxfs = slices.Collect(s.members("cellXfs", "xf")), slices.Collect(s.members("dxfs", "dxf"))
	s.named = slices.Collect(s.Root.Child("cellStyleXfs").All("xf"))
	for _, xf := range s.xfs[:min(len(s.xfs), grid.MaxColumns)] {
		r.book.Styles = append(r.book.Styles, s.style(xf))
	}
	if r.book.Styles == nil {
		r.book.Styles = []grid.Style{s.style(nil)}
	}
	s.use(0)
}

func cached[K comparable, V any](known map[K]V, key K, read func() V) V {
	value, ok := known[key]
	if !ok {
		value = read()
		known[key] = value
	}
	return value
}

func (s *styleSheet) style(xf *ooxml.Node) grid.Style {
	// A number that leads nowhere is not claimed.
	listed := func(list []*ooxml.Node, attr string) *ooxml.Node {
		n := nth(list, xf.Attr(attr))
		if n != nil {
			xf.Use(attr)
		}
		return n
	}
	id := xf.Attr("numFmtId")
	if parseInt([]byte(id)) >= 0 {
		xf.Use("numFmtId")
	}
	style := grid.Style{Regional: s.formatNodes[id] == nil && (id == "14" || id == "22")}
	style.Format = cached(s.formats, id, func() *numfmt.Format {
		return numfmt.Parse(cmp.Or(ooxml.Unescape(s.formatNodes[id].Use("formatCode")), numfmt.Builtin(parseInt([]byte(id)))))
	})
	font, fillNode, border := listed(s.fonts, "fontId"), listed(s.fills, "fillId"), listed(s.borders, "borderId")
	style.Font = cached(s.readFonts, font, func() *grid.Font { return s.font(font) })
	filled := cached(s.readFills, fillNode, func() fill {
		g := facts{look: true}
		behind := s.fill(&g, fillNode, false)
		g.keep(s.Take(fillNode, nil, "fills"))
		return fill{g.aspect(), behind}
	})
	edges := cached(s.readBorders, border, func() *grid.Aspect {
		g := facts{look: true}
		s.openPart.borders(&g, border)
		g.keep(s.Take(border, nil))
		return g.aspect()
	})
	aligned, locked := facts{look: true}, facts{look: true}
	aligned.alignment(xf.Child("alignment"), &style)
	aligned.say("alignment from a named style", s.inheritedAlignment(xf), "none")
	locked.locking(xf.Child("protection"))
	xf.Claim("xfId", "applyFont", "applyFill", "applyBorder", "applyAlignment", "applyProtection", "applyNumberFormat")
	locked.keep(s.Take(xf, nil))
	style.Behind, style.Aspects = filled.behind, [...]*grid.Aspect{&style.Font.Aspect, filled.Aspect, edges, s.share(&aligned), s.share(&locked)}
	return style
}

// inheritedAlignment is what LibreOffice, unlike Excel, takes from the named style of a cell that has no alignment of its own.
func (s *styleSheet) inheritedAlignment(xf *ooxml.Node) string {
	var settings []string
	if named := nth(s.named, xf.Attr("xfId")).Child("alignment"); named != nil && xf.Child("alignment") == nil && !xf.Bool("applyAlignment") {
		for _, a := range named.Attrs {
			if !slices.Contains([]string{"0", "false", "general", "bottom"}, a.Value) {
				settings = append(settings, a.Name+" "+strings.Replace(a.Value, "true", "1", 1))
			}
		}
	}
	slices.Sort(settings)
	return cmp.Or(strings.Join(settings, ", "), "none")
}

func (s *styleSheet) share(g *facts) *grid.Aspect {
	aspect := g.aspect()
	key := fmt.Sprint(aspect.Rest.Sum(), g.spelled)
	for i := range g.traits {
		key += "\x00" + g.traits[i].Value
	}
	return cached(s.alike, key, func() *grid.Aspect { return aspect })
}

// use notes that a style takes effect.
func (s *styleSheet) use(index int) {
	if index >= len(s.xfs) {
		return
	}
	xf := s.xfs[index]
	for _, n := range []*ooxml.Node{xf, nth(s.fonts, xf.Attr("fontId")), nth(s.fills, xf.Attr("fillId")), nth(s.borders, xf.Attr("borderId")), s.formatNodes[xf.Attr("numFmtId")]} {
		s.used[n] = true
	}
}

// A ruleFormat is what a rule or a table's style lays over a cell's own format. It has traits only for what it sets.
type ruleFormat struct {
	grid.Aspect
	// hides is set if it makes the usual text invisible.
	hides   bool
	overlay grid.Overlay
}

// ruleFormat reads the format that an attribute gives by number, and claims the attribute if there is one.
func (s *styleSheet) ruleFormat(owner *ooxml.Node, attr string) *ruleFormat {
	var dxf *ooxml.Node
	if id := owner.Attr(attr); id != "" {
		dxf = nth(s.dxfs, id)
	}
	if dxf != nil {
		owner.Use(attr)
	}
	return s.readRuleFormat(dxf)
}

func (s *styleSheet) readRuleFormat(dxf *ooxml.Node) *ruleFormat {
	return cached(s.readRules, dxf, func() *ruleFormat {
		var g facts
		s.used[dxf] = true
		font := g.claim(dxf.Claim().Child("font"))
		for _, effect := range [][2]string{{"b", "bold"}, {"i", "italic"}, {"strike", "struck out"}} {
			if n := font.Child(effect[0]); n != nil {
				g.say(effect[1], map[bool]string{true: "yes", false: "no"}[g.on(n, "val", true)], "")
			}
		}
		if n := font.Child("u"); n != nil {
			g.say("underlining", spaced(g.word(n, "val", "single")), "")
		}
		ink := s.colour(&g, font.Child("color"), color.NRGBA{})
		g.add(grid.ColourTrait(grid.TraitInk, ink, "none"))
		g.written(traceFontHints, font.Child("family"), font.Child("charset"))
		behind := s.fill(&g, dxf.Child("fill"), true)
		s.openPart.borders(&g, dxf.Child("border"))
		code := ooxml.Unescape(g.word(dxf.Child("numFmt"), "formatCode", ""))
		g.writtenAttrs(traceStyles, dxf.Child("numFmt"), "numFmtId")
		g.say("number format", code, "none")
		g.keep(s.Take(dxf, nil))
		text := hidden.Text{Inks: []color.NRGBA{cmp.Or(ink, color.NRGBA{A: 255})}, Behind: behind}
		if behind == nil {
			text.Behind = []color.NRGBA{hidden.Paper}
		}
		overlay := grid.Overlay{Ink: ink, Behind: behind}
		if code != "" {
			overlay.Format = numfmt.Parse(code)
		}
		return &ruleFormat{*g.aspect(), text.Why() != "" || code != "" && strings.TrimSpace(overlay.Format.Number(1, false)) == "", overlay}
	})
}

// key stands for all that the format sets.
func (f *ruleFormat) key() string {
	key := fmt.Sprint(f.Rest.Sum())
	for i := range f.Traits {
		if t := &f.Traits[i]; !t.Usual {
			key += "; " + t.String()
		}
	}
	return key
}

// tableStyle stands for a style of tables that the file defines. It is "" for one of Excel's own.
func (s *styleSheet) tableStyle(name string, g *facts) (key string) {
	for style := range s.Root.Child("tableStyles").All("tableStyle") {
		if style.Attr("name") != name {
			continue
		}
		key = "own"
		for n := range style.All("tableStyleElement") {
			format := s.ruleFormat(n, "dxfId")
			key += "\n" + n.Attr("type") + n.Attr("size") + format.key()
			g.keep(account.Under("style", format.Rest))
		}
	}
	return key
}

// readRunFonts works out the fonts of the runs in some texts.
func (s *styleSheet) readRunFonts(keys map[grid.FontKey]bool) {
	for key := range keys {
		cached(s.book.RunFonts, key, func() *grid.Font {
			n, err := ooxml.ParseXML([]byte(key.Value()))
			s.fail(err)
			return s.font(n)
		})
	}
}

// rest accounts for the styles that take no effect, and for the numbers by which the others are known.
func (s *styleSheet) rest() *account.Rest {
	var numbers []string
	for i, xf := range s.xfs {
		for _, a := range xf.Attrs {
			if s.used[xf] && a.Claimed {
				numbers = append(numbers, fmt.Sprint(i), a.Name, a.Value)
			}
		}
	}
	for n := range s.members("numFmts", "numFmt") {
		numbers = append(numbers, n.Use("numFmtId"), n.Attr("formatCode"))
		if !s.used[n] {
			s.own.written(traceStyles, n)
		}
	}
	for _, n := range slices.Concat(s.fonts, s.fills, s.borders, s.xfs, s.dxfs) {
		if !s.used[n] {
			s.own.written(traceStyles, n)
		}
	}
	s.own.keep(account.Written(traceStyles, numbers...))
	if s.Name == s.pkg.Main() {
		return nil
	}
	return s.finish(nil)
}
