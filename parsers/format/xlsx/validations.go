package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// code is a rule's formula, which newer rules wrap in an <f>.
func (g *facts) code(n *ooxml.Node) string {
	code := n.UseText() + n.Child("f").UseText()
	g.keep(account.Written(grid.TraceCells, code))
	return code
}

// rangesOf reads where a rule holds, which newer rules give in an element.
func (g *facts) rangesOf(n *ooxml.Node) []formula.Area {
	if n.Child("sqref") == nil {
		return g.areas(n, "sqref")
	}
	areas, whole := g.listedAreas(n.Child("sqref").Claim().Text)
	if whole {
		n.Child("sqref").UseText()
	}
	return areas
}

func (s sheetPart) validations() (features []grid.Feature) {
	for _, n := range slices.AppendSeq(slices.Collect(s.members("dataValidations", "dataValidation")), s.extended("dataValidations", "dataValidation")) {
		var g facts
		f, kind := grid.Feature{What: grid.WhatValidation, Areas: g.rangesOf(n)}, g.word(n, "type", "none")
		g.allowed(&f, n, kind)
		if kind == "none" {
			g.idleAttrs(n, "showErrorMessage", "errorStyle", "allowBlank", "errorTitle", "error")
		} else {
			g.refusal(&f, n)
		}
		if n.Attr("prompt")+n.Attr("promptTitle") != "" {
			g.messages(&f, n, "promptTitle", "prompt")
			g.phrase(!g.on(n, "showInputMessage", false), "does not show its prompt", "shows its prompt")
		} else {
			g.idleAttrs(n, "showInputMessage", "prompt", "promptTitle")
		}
		if kind != "list" {
			g.idleAttrs(n, "showDropDown")
		} else if g.on(n, "showDropDown", false) { // The attribute means the opposite of its name.
			f.Text += "; no drop-down list"
		}
		if kind != "none" && !g.on(n, "allowBlank", false) {
			f.Text += "; not blank"
		}
		g.keep(s.takeRule(n))
		if f.Text == "anything" && g.rest().Empty() {
			s.own.keep(account.WrittenAs(traceIdle, n))
		} else {
			features = append(features, g.into(f))
		}
	}
	return features
}

// takeRule is Take for a rule, which is the same in its older and its newer form.
func (s sheetPart) takeRule(n *ooxml.Node) *account.Rest {
	if !ooxml.Foreign(n.Space) {
		n.Space = ""
	}
	return s.Take(n, nil)
}

// allowed says what a rule lets be typed.
func (g *facts) allowed(f *grid.Feature, n *ooxml.Node, kind string) {
	first, second := n.Child("formula1"), n.Child("formula2")
	switch kind {
	case "none":
		f.Text = "anything"
		g.idle(first)
	case "list":
		withFormula(f, "one of ", g.code(first))
	case "custom":
		withFormula(f, "what meets ", g.code(first))
	default:
		test := g.word(n, "operator", "between")
		noun := cmp.Or(map[string]string{"whole": "whole number", "decimal": "number"}[kind], spaced(kind))
		withFormula(f, "a "+noun+" "+spaced(test)+" ", g.code(first))
		if strings.HasSuffix(test, "etween") {
			withFormula(f, " and ", g.code(second))
		} else {
			g.idle(second)
		}
		return
	}
	g.idle(second)
	g.idleAttrs(n, "operator")
}

// refusal says what happens when something else is typed.
func (g *facts) refusal(f *grid.Feature, n *ooxml.Node) {
	if !g.on(n, "showErrorMessage", false) {
		f.Text += ", not enforced"
		g.idleAttrs(n, "errorStyle")
	} else if style := g.word(n, "errorStyle", "stop"); style != "stop" {
		f.Text += ", not enforced but for a message of " + style
	}
	g.messages(f, n, "errorTitle", "error")
}

func (g *facts) messages(f *grid.Feature, n *ooxml.Node, attrs ...string) {
	for _, attr := range attrs {
		if text := g.word(n, attr, ""); text != "" {
			f.Text += "; " + spaced(attr) + " " + quoted(strings.ReplaceAll(ooxml.Unescape(text), "\r\n", "\n"))
		}
	}
}
