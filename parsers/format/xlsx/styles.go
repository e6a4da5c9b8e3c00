package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/numfmt"
)

// readStyles describes each style by what it does, since programs number and
// spell the same styles differently.
func (r *reader) readStyles(main *openPart) {
	r.book.Styles = []grid.Style{{Format: numfmt.Parse("")}}
	rel, ok := main.followType("styles")
	if !ok || !r.pkg.Has(rel.Target) {
		return
	}
	root := r.open(rel.Target).root
	codes, formats := map[string]string{}, map[string]*numfmt.Format{}
	for n := range root.Child("numFmts").All("numFmt") {
		codes[n.Attr("numFmtId")] = ooxml.Unescape(n.Attr("formatCode"))
	}
	fonts, fills, borders := slices.Collect(root.Child("fonts").All("font")), slices.Collect(root.Child("fills").All("fill")), slices.Collect(root.Child("borders").All("border"))
	sums := map[*ooxml.Node]uint64{}
	sum := func(n *ooxml.Node) uint64 {
		if _, ok := sums[n]; !ok {
			sums[n] = pairing.Hash(describeStyle(n))
		}
		return sums[n]
	}
	var styles []grid.Style
	for xf := range root.Child("cellXfs").All("xf") {
		id := xf.Attr("numFmtId")
		if formats[id] == nil {
			formats[id] = numfmt.Parse(cmp.Or(codes[id], numfmt.Builtin(parseInt([]byte(id)))))
		}
		font, fill := nth(fonts, xf.Attr("fontId")), nth(fills, xf.Attr("fillId"))
		style := grid.Style{Format: formats[id], Bold: font.Child("b") != nil && !isOff(font.Child("b").Attr("val"))}
		// White headings, which are bold, often get their background from a table.
		style.Invisible = invisible(font, fill) && !style.Bold
		style.Aspects = [...]uint64{sum(font), sum(fill), sum(nth(borders, xf.Attr("borderId"))), sum(xf.Child("alignment")), sum(xf.Child("protection"))}
		styles = append(styles, style)
	}
	if styles != nil {
		r.book.Styles = styles
	}
	for dxf := range root.Child("dxfs").All("dxf") {
		r.dxfs = append(r.dxfs, doc.SumOf(describeStyle(dxf)))
	}
	if palette := root.Child("colors", "indexedColors"); palette != nil {
		r.book.Features = append(r.book.Features, grid.Feature{What: grid.WhatLayout, Name: "the palette of colours", Rest: doc.SumOf(describeStyle(palette))})
	}
}

func nth[T any](list []T, index string) (found T) {
	if i := parseInt([]byte(cmp.Or(index, "0"))); i >= 0 && i < len(list) {
		return list[i]
	}
	return found
}

func isOff(value string) bool { return value == "0" || value == "false" || value == "none" }

// describeStyle spells out what an element sets, and leaves out every default.
func describeStyle(n *ooxml.Node) string {
	if n == nil {
		return ""
	}
	var parts []string
	for _, a := range n.Attrs {
		value := a.Value
		if x, err := strconv.ParseFloat(value, 64); err == nil && a.Name != "rgb" {
			value = strconv.FormatFloat(x, 'g', 6, 64)
		}
		switch {
		case a.Name == "locked" && isOff(value), a.Name == "theme", a.Name == "indexed" && value != "64":
			parts = append(parts, a.Name+"="+value)
		case a.Name == "rgb":
			parts = append(parts, colourOf(n))
		case isOff(value) || slices.Contains([]string{"locked", "auto", "indexed", "numFmtId"}, a.Name):
		case value == "general" || value == "bottom" && a.Name == "vertical" || value == "baseline":
		case value == "true" || value == "1" || value == "single":
			parts = append(parts, strings.TrimPrefix(a.Name, "val"))
		default:
			parts = append(parts, a.Name+"="+value)
		}
	}
	for _, child := range n.Children {
		inner := describeStyle(child)
		switch name := child.Name; {
		case name == "family" || name == "scheme" || name == "charset" || name == "extLst":
		case name == "bgColor" && n.Attr("patternType") == "solid" && n.Child("fgColor") != nil:
		case name == "color" && n.Name == "font" && (colourOf(child) == "000000" || inner == ""):
		case inner != "" || n.Name == "font" && !isOff(child.Attr("val")) && name != "vertAlign":
			parts = append(parts, name+"("+inner+")")
		}
	}
	if n.Name != "indexedColors" {
		slices.Sort(parts)
	}
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), " ")
}

// colourOf names a colour, with black and white spelled one way.
func colourOf(n *ooxml.Node) string {
	rgb := strings.ToUpper(n.Attr("rgb"))
	if tint, _ := strconv.ParseFloat(n.Attr("tint"), 64); tint != 0 {
		return rgb + n.Attr("theme") + "~" + n.Attr("tint")
	}
	switch index := n.Attr("indexed"); {
	case rgb != "":
		return rgb[max(0, len(rgb)-6):]
	case n.Attr("theme") == "0" || index == "1" || index == "9":
		return "FFFFFF"
	case n.Attr("theme") == "1" || index == "0" || index == "8":
		return "000000"
	}
	return n.Attr("theme") + "/" + n.Attr("indexed")
}

func invisible(font, fill *ooxml.Node) bool {
	ink, pattern := colourOf(font.Child("color")), fill.Child("patternFill")
	switch kind := pattern.Attr("patternType"); {
	case kind == "solid":
		return ink == colourOf(pattern.Child("fgColor")) && ink != "/"
	case fill.Child("gradientFill") == nil && (kind == "" || kind == "none"):
		return ink == "FFFFFF"
	}
	return false
}
