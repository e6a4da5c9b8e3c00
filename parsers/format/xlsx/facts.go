package xlsx

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// facts gathers what is read of one thing: its traits, what is left of it, and how it was written.
// A method that takes an element claims what it reads. The element may be nil.
type facts struct {
	traits []grid.Trait
	rests  []*account.Rest
	// spelled has what was written in one of several ways that have the same effect.
	spelled []string
	// colours has how its colours were named.
	colours []string
	// look is given to the traits that are added.
	look bool
}

func (g *facts) keep(rests ...*account.Rest) {
	for _, r := range rests {
		if r != nil {
			g.rests = append(g.rests, r)
		}
	}
}

func (g *facts) rest() *account.Rest {
	rests := slices.Clip(g.rests)
	if g.spelled != nil {
		rests = append(rests, account.Written(account.TraceDefaults, g.spelled...))
	}
	if g.colours != nil {
		rests = append(rests, account.Written(drawingml.TraceColours, g.colours...))
	}
	return account.Join(rests...)
}

// into completes a feature.
func (g *facts) into(f grid.Feature) grid.Feature {
	f.Traits, f.Rest = g.traits, g.rest()
	return f
}

func (g *facts) aspect() *grid.Aspect { return &grid.Aspect{Traits: g.traits, Rest: g.rest()} }

// claim is for an element that says nothing by being there.
func (g *facts) claim(n *ooxml.Node) *ooxml.Node {
	if n != nil && !n.Claimed() && len(n.Attrs)+len(n.Children) == 0 {
		g.spelled = append(g.spelled, n.Name)
	}
	return n.Claim()
}

func (g *facts) members(lists []*ooxml.Node, name string) iter.Seq[*ooxml.Node] {
	return func(yield func(*ooxml.Node) bool) {
		for i, list := range lists {
			if i > 0 && list.Child(name) == nil {
				continue
			}
			if count := list.Claim().Use("count"); list.Child(name) == nil || count != strconv.Itoa(len(list.Children)) {
				g.spelled = append(g.spelled, list.Name, count)
			}
			for n := range list.All(name) {
				if !yield(n.Claim()) {
					return
				}
			}
		}
	}
}

func has1(n *ooxml.Node, attr string) bool {
	return n != nil && slices.ContainsFunc(n.Attrs, func(a ooxml.Attr) bool { return a.Name == attr && !a.IsRel() })
}

// on reads a switch.
func (g *facts) on(n *ooxml.Node, attr string, usual bool) bool {
	on := g.claim(n).UseBool(attr, usual)
	if raw := n.Attr(attr); raw != "" && (on == usual || len(raw) > 1) {
		g.spelled = append(g.spelled, attr, raw)
	}
	return on
}

// word reads a text, or one of a list of choices.
func (g *facts) word(n *ooxml.Node, attr, usual string) string {
	value := cmp.Or(g.claim(n).Use(attr), usual)
	if value == usual && has1(n, attr) {
		g.spelled = append(g.spelled, attr, n.Attr(attr))
	}
	return value
}

func (g *facts) number(n *ooxml.Node, attr string, usual float64) float64 {
	const largest = 1e12
	x, err := strconv.ParseFloat(strings.TrimSpace(g.claim(n).Attr(attr)), 64)
	if err != nil || math.IsNaN(x) || math.Abs(x) > largest {
		return usual
	}
	if raw := n.Use(attr); x == usual || raw != spell(x) {
		g.spelled = append(g.spelled, attr, raw)
	}
	return x
}

func spell(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// areas reads a list of ranges, and claims it if all of it is understood.
func (g *facts) areas(n *ooxml.Node, attr string) []formula.Area {
	areas, whole := g.listedAreas(n.Attr(attr))
	if whole {
		n.Use(attr)
	}
	return areas
}

func (g *facts) listedAreas(list string) (areas []formula.Area, whole bool) {
	areas = areasOf(list)
	slices.SortFunc(areas, func(a, b formula.Area) int { return cmp.Or(a.Top-b.Top, a.Left-b.Left) })
	if len(areas) != 1 || areas[0].String() != list {
		g.keep(account.Written(grid.TraceRanges, list))
	}
	return areas, len(areas) == len(strings.Fields(list))
}

// idle accounts for elements that have no effect as things stand.
func (g *facts) idle(nodes ...*ooxml.Node) { g.written(traceIdle, nodes...) }

// idleAttrs is idle for some attributes.
func (g *facts) idleAttrs(n *ooxml.Node, attrs ...string) { g.writtenAttrs(traceIdle, n, attrs...) }

func (g *facts) written(trace *account.Trace, nodes ...*ooxml.Node) {
	for _, n := range nodes {
		n.HandOver()
	}
	g.keep(account.WrittenAs(trace, nodes...))
}

func (g *facts) writtenAttrs(trace *account.Trace, n *ooxml.Node, attrs ...string) {
	for _, attr := range attrs {
		if has1(n, attr) {
			g.keep(account.Written(trace, attr, n.Use(attr)))
		}
	}
}

// add returns the trait, which stays valid until the next is added.
func (g *facts) add(t grid.Trait) *grid.Trait {
	t.Look = t.Look || g.look
	g.traits = append(g.traits, t)
	return &g.traits[len(g.traits)-1]
}

// say adds a trait. An empty value is the usual one.
func (g *facts) say(name, value, usual string) *grid.Trait {
	return g.add(grid.Trait{Name: name, Value: cmp.Or(value, usual), Usual: value == "" || value == usual})
}

// phrase adds a trait that is one of two phrases.
func (g *facts) phrase(unusual bool, then, usually string) *grid.Trait {
	t := grid.Trait{Name: then, Value: usually, Phrase: true, Usual: !unusual}
	if unusual {
		t.Value = then
	}
	return g.add(t)
}

// flag adds the trait of a switch: one phrase if it is not as usual, and else another.
func (g *facts) flag(n *ooxml.Node, attr string, usual bool, then, usually string) (unusual bool) {
	unusual = g.on(n, attr, usual) != usual
	g.phrase(unusual, then, usually)
	return unusual
}

// choice adds the trait of an attribute that has one of a list of names.
func (g *facts) choice(name string, n *ooxml.Node, attr, usual string) string {
	value := g.word(n, attr, usual)
	g.say(name, spaced(value), spaced(usual))
	return value
}

// measure adds the trait of a number that saving may round.
func (g *facts) measure(name string, x, usual, within float64, unit string) {
	g.add(grid.Trait{Name: name, Value: spell(math.Round(x*100)/100) + unit, Usual: x == usual, Measure: []float64{x}, Within: within})
}
