package xlsx

import (
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
)

func (p *openPart) bookProtection() (features []grid.Feature) {
	var g facts
	if n := p.Root.Child("workbookProtection"); n.Bool("lockStructure") || n.Bool("lockWindows") {
		g.flag(n, "lockWindows", false, "locks the windows", "leaves the windows free")
		g.phrase(!g.on(n, "lockStructure", false), "leaves the sheets free", "locks the sheets")
		features = append(features, p.protection(&g, "the list of sheets is locked", n, "workbook"))
	} else if !n.Bool("lockRevision") {
		p.own.idle(n)
	}
	g = facts{}
	if n := p.Root.Child("fileSharing"); n.Bool("readOnlyRecommended") || n.Attr("hashValue")+n.Attr("reservationPassword") != "" {
		g.phrase(!g.on(n, "readOnlyRecommended", false), "does not recommend that", "recommends that")
		features = append(features, p.protection(&g, "the file opens read-only", n, "reservation"))
	}
	return features
}

func (p *openPart) sheetProtection() []grid.Feature {
	n := p.Root.Child("sheetProtection")
	if !n.Bool("sheet") && !n.Bool("content") {
		if !n.Bool("objects") && !n.Bool("scenarios") || p.Root.Name == "worksheet" {
			p.own.idle(n)
		}
		return nil
	}
	var g facts
	var allowed []string
	g.spelled = append(g.spelled, n.Use("sheet"), n.Use("content"))
	for action := range strings.FieldsSeq("formatCells formatColumns formatRows insertColumns insertRows insertHyperlinks deleteColumns deleteRows sort autoFilter pivotTables") {
		if !g.on(n, action, true) {
			allowed = append(allowed, spaced(action))
		}
	}
	g.phrase(!g.on(n, "objects", false), "leaves charts and shapes free", "locks charts and shapes").Usual = true
	g.phrase(!g.on(n, "scenarios", false), "leaves scenarios free", "locks scenarios").Usual = true
	g.flag(n, "selectLockedCells", false, "keeps locked cells from being selected", "lets locked cells be selected")
	g.flag(n, "selectUnlockedCells", false, "keeps unlocked cells from being selected", "lets unlocked cells be selected")
	f := p.protection(&g, "the sheet is locked", n, "")
	if allowed != nil {
		f.Text += ", but allows: " + strings.Join(allowed, ", ")
	}
	return []grid.Feature{f}
}

// protection reads a password, whose attributes may start with a prefix.
func (p *openPart) protection(g *facts, text string, n *ooxml.Node, prefix string) grid.Feature {
	var secret []string
	for _, a := range n.Attrs {
		name := strings.ToLower(strings.TrimPrefix(a.Name, prefix))
		if name == "password" {
			g.spelled, a.Value = append(g.spelled, a.Value), strings.TrimLeft(strings.ToUpper(a.Value), "0")
		}
		if slices.Contains([]string{"password", "hashvalue", "saltvalue", "spincount", "algorithmname"}, name) && n.Use(a.Name) != "" && a.Value != "" {
			secret = append(secret, name+"="+a.Value)
		}
	}
	if slices.Sort(secret); secret != nil {
		text += " with a password"
		g.add(grid.Trait{Name: "password", Value: "set", Key: strings.Join(secret, " "), Usual: true})
	}
	g.keep(p.Take(n, kindProtection))
	return g.into(grid.Feature{What: grid.WhatProtection, Text: text})
}
