package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
)

// conditions reads the rules that colour cells by their values, or put bars or icons in them.
func (s sheetPart) conditions() (features []grid.Feature) {
	newer := slices.Collect(s.extended("conditionalFormattings", "conditionalFormatting"))
	// A newer rule that has no rank only adds to the older one that names it.
	additions := map[string]*ooxml.Node{}
	for _, group := range newer {
		for n := range group.All("cfRule") {
			if n.Attr("priority") == "" && n.Attr("id") != "" {
				additions[n.Attr("id")] = n
			}
		}
	}
	for _, group := range append(slices.Collect(s.Root.All("conditionalFormatting")), newer...) {
		var shared facts
		areas, before := shared.rangesOf(group), len(features)
		for n := range group.Claim().All("cfRule") {
			if n.HandedOver() {
				continue
			}
			g, f := facts{}, grid.Feature{What: grid.WhatCondition, Areas: areas}
			id := n.Child("extLst", "ext", "id")
			addition := additions[id.Content()]
			const idExtension = "{B025F937-C7B1-47D3-B67F-A62EFF666E3E}"
			if addition != nil && !addition.HandedOver() && strings.EqualFold(n.Child("extLst", "ext").Attr("uri"), idExtension) {
				g.written(traceIDs, id)
				n.Child("extLst", "ext").Claim("uri")
				n.Child("extLst").Claim()
			} else {
				addition = nil
			}
			s.condition(&g, &f, n, addition)
			features = append(features, g.into(f))
		}
		if len(features) == before {
			shared.keep(account.Written(grid.TraceRanges, group.Attr("sqref"), group.Child("sqref").Content()))
		}
		s.own.keep(shared.rest())
	}
	return features
}

func (s sheetPart) condition(g *facts, f *grid.Feature, n, addition *ooxml.Node) {
	f.Rank = g.number(n, "priority", 0)
	g.keep(account.Written(grid.TraceRanges, n.Attr("priority")))
	kind := n.Use("type")
	f.Relative = slices.Contains([]string{"colorScale", "iconSet", "dataBar", "top10", "aboveAverage", "duplicateValues", "uniqueValues"}, kind)
	var format *ruleFormat
	switch kind {
	case "colorScale":
		f.Overlay = &grid.Overlay{Areas: f.Areas}
		s.colourScale(g, f, n.Child(kind).Claim())
	case "iconSet":
		g.icons(f, n.Child(kind).Claim())
	case "dataBar":
		s.bars(g, f, n.Child(kind).Claim(), addition.Child(kind).Claim())
	default:
		g.test(f, n, kind)
		format = s.styles.readRuleFormat(n.Child("dxf"))
		if n.Child("dxf") == nil {
			format = s.styles.ruleFormat(n, "dxfId")
			g.keep(account.Written(traceStyles, n.Attr("dxfId")))
		}
		g.traits, f.Hidden = append(g.traits, format.Traits...), format.hides
		g.keep(format.Rest)
	}
	for i, code := range slices.AppendSeq(slices.Collect(n.All("formula")), n.All("f")) {
		withFormula(f, [2]string{" ", " and "}[min(i, 1)], g.code(code))
	}
	if format != nil {
		f.Overlay = ruleOverlay(f, n, format)
	}
	g.flag(n, "stopIfTrue", false, "stops the rules after it", "lets the rules after it apply")
	g.idleAttrs(n, "operator", "text", "rank", "percent", "bottom", "aboveAverage", "equalAverage", "stdDev", "timePeriod", "dxfId")
	g.keep(s.takeRule(n), account.Under("more", s.Take(addition.Claim("type", "id"), nil)), account.Written(traceIDs, addition.Attr("id"), addition.Attr("type")))
}

// test says which cells a rule picks.
func (g *facts) test(f *grid.Feature, n *ooxml.Node, kind string) {
	switch kind {
	case "cellIs":
		f.Text = "the value is " + spaced(n.Use("operator"))
	case "expression":
		f.Text = "where"
	case "top10":
		f.Text = fmt.Sprint("the ", map[bool]string{false: "highest ", true: "lowest "}[g.on(n, "bottom", false)], spell(g.number(n, "rank", 10)),
			map[bool]string{true: "%"}[g.on(n, "percent", false)])
	case "aboveAverage":
		f.Text = "values " + map[bool]string{true: "at or "}[g.on(n, "equalAverage", false)] + map[bool]string{true: "above", false: "below"}[g.on(n, "aboveAverage", true)] + " the average"
		if deviations := g.number(n, "stdDev", 0); deviations != 0 {
			f.Text += ", by " + spell(deviations) + " standard deviations"
		}
	case "timePeriod":
		f.Text = "dates of " + spaced(n.Use("timePeriod")) + ":"
	default:
		f.Text = strings.TrimSpace(spaced(kind) + " " + quoted(g.word(n, "text", "")))
	}
}

// threshold adds one of the values at which a colour, an icon or a bar's length is reached.
func (g *facts) threshold(f *grid.Feature, before string, n *ooxml.Node) {
	kind := n.Use("type")
	if !g.on(n, "gte", true) {
		before += "just above "
	}
	if words := map[string]string{"min": "the lowest value", "max": "the highest value", "autoMin": "0 or the lowest value", "autoMax": "0 or the highest value"}[kind]; words != "" {
		f.Text += before + words
		g.idleAttrs(n, "val")
		g.idle(n.Child("f"))
		return
	}
	code := n.Use("val") + n.Child("f").UseText()
	withFormula(f, before, code)
	g.keep(account.Written(grid.TraceCells, kind, code))
	if kind != "num" && kind != "formula" {
		f.Text += " " + kind
	}
}

func (s sheetPart) colourScale(g *facts, f *grid.Feature, n *ooxml.Node) {
	for i, step := range slices.Collect(n.All("cfvo")) {
		g.threshold(f, [2]string{"a scale of colours from ", " to "}[min(i, 1)], step)
	}
	colours := slices.Collect(n.All("color"))
	for i, c := range colours {
		name := "middle colour"
		if i == 0 {
			name = "colour of low values"
		} else if i == len(colours)-1 {
			name = "colour of high values"
		}
		g.add(grid.ColourTrait(name, s.colour(g, c, grid.NoColour), "none"))
	}
}

func (g *facts) icons(f *grid.Feature, n *ooxml.Node) {
	f.Text = "icons"
	for i, step := range slices.Collect(n.All("cfvo")) {
		if i == 0 { // The first icon is for all that is below the second.
			g.idle(step)
		} else {
			g.threshold(f, [2]string{" that change at ", " and "}[min(i-1, 1)], step)
		}
	}
	g.say("icons", strings.NewReplacer("lights1", "lights", "lights2", "lights with rims", "symbols2", "symbols without circles").Replace(spaced(g.word(n, "iconSet", "3TrafficLights1"))), "")
	effect := "High values now get the icon that low ones had, and low values that of high ones."
	g.flag(n, "reverse", false, "has its icons reversed", "has its icons in the usual order")
	g.traits[len(g.traits)-1].Effect = effect
	f.Hidden = g.flag(n, "showValue", true, "hides the values", "shows the values")
	var chosen []string
	for icon := range n.All("cfIcon") {
		chosen = append(chosen, spaced(icon.Use("iconSet"))+" no. "+icon.Use("iconId"))
	}
	g.say("icons picked one by one", strings.Join(chosen, ", "), "none")
}

func (s sheetPart) bars(g *facts, f *grid.Feature, n, addition *ooxml.Node) {
	steps := n
	if addition.Child("cfvo") != nil { // Programs that know the newer form go by that.
		steps = addition
		for step := range n.All("cfvo") {
			g.keep(account.Value(kindOlder, "bars", step.Use("type")+" "+cmp.Or(step.Use("val"), "0")), account.WrittenAs(account.TraceDefaults, step))
		}
	}
	for i, step := range slices.Collect(steps.All("cfvo")) {
		g.threshold(f, [2]string{"bars from ", " to "}[min(i, 1)], step)
	}
	g.add(grid.ColourTrait("colour", s.colour(g, cmp.Or(n.Child("color"), n.Child("fillColor")), grid.NoColour), "none"))
	f.Hidden = g.flag(n, "showValue", true, "hides the values", "shows the values")
	g.choice("direction", cmp.Or(addition, n), "direction", "context")
	for _, part := range []string{"negativeFill", "border", "negativeBorder", "axis"} {
		g.add(grid.ColourTrait(spaced(part)+" colour of bars", s.colour(g, cmp.Or(addition, n).Child(part+"Color"), grid.NoColour), "none")).Look = true
	}
}
