package xlsx

import (
	"slices"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// A cellPicture is a picture that is the value of a cell.
type cellPicture struct{ part, description string }

// readMetadata reads what cells refer to by number: that a formula spills, or that a value is a picture.
func (p *openPart) readMetadata() {
	rel, ok := p.Rels.First("sheetMetadata")
	if !ok {
		return
	}
	root, _ := p.pkg.Tree(rel.Target) // A damaged part stays among what the workbook leads to.
	if marksOnlySpills(root) {
		p.Follow(rel.ID)
		p.file.Claim(rel.Target)
		p.own.keep(account.WrittenAs(grid.TraceUpkeep, root))
		return
	}
	tree := func(relType string) (*ooxml.Node, string) {
		rel, _ := p.Rels.First(relType)
		root, _ := p.pkg.Tree(rel.Target)
		return root, rel.Target
	}
	values, _ := tree("rdRichValue")
	structures, _ := tree("rdRichValueStructure")
	list, listPart := tree("richValueRel")
	targets, _ := p.pkg.Rels(listPart)
	byID := map[string]ooxml.Rel{}
	for _, rel := range targets {
		byID[rel.ID] = rel
	}
	types, all, kinds, links := slices.Collect(root.Child("metadataTypes").All("metadataType")), slices.Collect(values.All("rv")), slices.Collect(structures.All("s")), slices.Collect(list.All("rel"))
	var blocks []*ooxml.Node
	for future := range root.All("futureMetadata") {
		if future.Attr("name") == "XLRICHVALUE" {
			blocks = slices.Collect(future.All("bk"))
		}
	}
	for i, block := range slices.Collect(root.Child("valueMetadata").All("bk")) {
		record := block.Child("rc")
		if t := parseInt([]byte(record.Attr("t"))) - 1; t < 0 || t >= len(types) || types[t].Attr("name") != "XLRICHVALUE" {
			continue
		}
		value := nth(all, nth(blocks, record.Attr("v")).Child("extLst", "ext", "rvb").Attr("i"))
		structure, fields := nth(kinds, value.Attr("s")), slices.Collect(value.All("v"))
		if value == nil || structure.Attr("t") != "_localImage" && structure.Attr("t") != "_webimage" {
			continue
		}
		var picture cellPicture
		for k, key := range slices.Collect(structure.All("k")) {
			switch name := key.Attr("n"); {
			case k >= len(fields):
			case name == "_rvRel:LocalImageIdentifier":
				picture.part = byID[nth(links, fields[k].Text).RelID("id")].Target
			case name == "Text":
				picture.description = fields[k].Text
			}
		}
		p.cellPictures[i+1] = picture
	}
}

// marksOnlySpills reports whether all that the part does is to let cells say that their formula spills.
func marksOnlySpills(root *ooxml.Node) bool {
	if root == nil || root.Child("cellMetadata") == nil {
		return false
	}
	for _, list := range root.Children {
		for _, n := range list.Children {
			properties := n.Child("extLst", "ext", "dynamicArrayProperties")
			switch {
			case list.Name == "metadataTypes" && n.Attr("name") == "XLDAPR" && n.Bool("cellMeta"):
			case list.Name == "futureMetadata" && list.Attr("name") == "XLDAPR" && properties.Bool("fDynamic") && !properties.Bool("fCollapsed"):
			case list.Name == "cellMetadata" && n.Child("rc").Attr("t") == "1" && n.Child("rc").Attr("v") == "0":
			default:
				return false
			}
		}
		if len(list.Children) != 1 {
			return false
		}
	}
	return len(root.Children) == len([]string{"metadataTypes", "futureMetadata", "cellMetadata"})
}

// picturesInCells has a feature for each cell whose value is a picture. Any other value of a newer kind is not compared.
func (s sheetPart) picturesInCells(found *scannedSheet) (features []grid.Feature) {
	for _, at := range found.described {
		c := s.sheet.At(at.row, at.col)
		picture, ok := s.cellPictures[at.index]
		if !ok || !c.Content.IsError() {
			s.own.keep(account.Value(kindCellData, formula.CellAt(at.row, at.col).String(), spell(float64(at.index))))
			continue
		}
		if s.sheet.Pictures == nil {
			s.sheet.Pictures = map[grid.Content]string{}
		}
		s.sheet.Pictures[c.Content] = picture.description
		var g facts
		g.add(s.pictureTrait(picture.part))
		g.keep(account.Written(traceIDs, spell(float64(at.index))))
		features = append(features, g.into(grid.Feature{What: grid.WhatImage, Name: "in a cell", Text: quoted(picture.description), Areas: []formula.Area{formula.CellAt(at.row, at.col)}}))
	}
	return features
}
