package xlsx

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"path"
	"slices"
	"strconv"

	"docket/parsers/ooxml"
)

// dynamicType is the kind of metadata that tells a formula which spills from one with a fixed area.
const dynamicType = "XLDAPR"

// dynamicMark returns the "cm" of a cell whose formula spills, and adds to the workbook the metadata that it points at.
func (w *writer) dynamicMark() int {
	if w.dynamic != 0 {
		return w.dynamic
	}
	rel, ok := w.related("sheetMetadata")
	if !ok {
		rel.Target = w.addMetadataPart()
	}
	w.Edit(rel.Target, func(s *ooxml.Splicer, root *ooxml.Node) { w.dynamic = markDynamic(s, root) })
	if w.dynamic == 0 {
		w.Err = cmp.Or(w.Err, errors.New("the workbook's metadata cannot be read, so a formula that spills cannot be added"))
	}
	return w.dynamic
}

// addMetadataPart takes its namespaces from the workbook's own, which differ in a Strict file.
func (w *writer) addMetadataPart() (part string) {
	name := "metadata.xml"
	for n := 1; w.Has(path.Join(path.Dir(w.Main()), name)); n++ {
		name = fmt.Sprintf("metadata%d.xml", n)
	}
	part = path.Join(path.Dir(w.Main()), name)
	w.edit(w.Main(), func(t *partEditor, root *element) {
		declared := "xmlns"
		if prefix := root.prefix(); prefix != "" {
			declared += ":" + prefix[:len(prefix)-1]
		}
		w.Changed[part] = fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>`+"\n"+`<metadata xmlns="%s"></metadata>`, html.EscapeString(t.attr(root, declared)))
	})
	w.Edit(ooxml.RelsPart(w.Main()), func(s *ooxml.Splicer, root *ooxml.Node) {
		family, taken := "", map[string]bool{}
		for _, n := range root.Children {
			if dir, kind := path.Split(n.Attr("Type")); kind == "worksheet" {
				family = dir
			}
			taken[n.Attr("Id")] = true
		}
		id := len(taken) + 1
		for taken[fmt.Sprint("rId", id)] {
			id++
		}
		s.AddChild(root, fmt.Sprintf(`<%sRelationship Id="rId%d" Type="%ssheetMetadata" Target="%s"/>`, s.Prefix(root), id, html.EscapeString(family), name))
	})
	w.Edit(ooxml.ContentTypesPart, func(s *ooxml.Splicer, root *ooxml.Node) {
		s.AddChild(root, fmt.Sprintf(`<%sOverride PartName="/%s" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml"/>`, s.Prefix(root), html.EscapeString(part)))
	})
	return part
}

// markDynamic finds, or adds, a record for cells that leads through the type to the properties of a spilling formula. It counts from 1.
func markDynamic(s *ooxml.Splicer, root *ooxml.Node) int {
	p := s.Prefix(root)
	// member returns the index of the first that fits in a list, adding one and the list itself if need be.
	member := func(list *ooxml.Node, fits func(*ooxml.Node) bool, markup, name, attrs string, before ...string) int {
		if list == nil {
			s.AddChild(root, fmt.Sprintf(`<%s%s%s count="1">%s</%[1]s%[2]s>`, p, name, attrs, markup), before...)
			return 0
		}
		members := slices.DeleteFunc(slices.Clone(list.Children), func(n *ooxml.Node) bool { return n.Name == "extLst" })
		if i := slices.IndexFunc(members, fits); i >= 0 {
			return i
		}
		all := fmt.Sprintf(`<%s%s%s count="%d">`, p, name, attrs, len(members)+1)
		for _, n := range members {
			all += s.Raw(n)
		}
		s.ReplaceNode(list, all+markup+s.Raw(list.Child("extLst"))+"</"+p+name+">")
		return len(members)
	}
	named := func(n *ooxml.Node) bool { return n.Attr("name") == dynamicType }
	kind := 1 + member(root.Child("metadataTypes"), named,
		`<`+p+`metadataType name="`+dynamicType+`" minSupportedVersion="120000" copy="1" pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" coerce="1" cellMeta="1"/>`,
		"metadataTypes", "", "metadataStrings", "mdxMetadata", "futureMetadata", "cellMetadata", "valueMetadata", "extLst")
	var future *ooxml.Node
	for n := range root.All("futureMetadata") {
		if named(n) {
			future = n
		}
	}
	spills := func(n *ooxml.Node) bool {
		properties := n.Child("extLst", "ext", "dynamicArrayProperties")
		return properties.Bool("fDynamic") && !properties.Bool("fCollapsed")
	}
	block := member(future, spills,
		fmt.Sprintf(`<%sbk><%[1]sextLst><%[1]sext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}"><xda:dynamicArrayProperties xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray" fDynamic="1" fCollapsed="0"/></%[1]sext></%[1]sextLst></%[1]sbk>`, p),
		"futureMetadata", ` name="`+dynamicType+`"`, "cellMetadata", "valueMetadata", "extLst")
	leadsThere := func(n *ooxml.Node) bool {
		return len(n.Children) == 1 && n.Child("rc").Attr("t") == strconv.Itoa(kind) && n.Child("rc").Attr("v") == strconv.Itoa(block)
	}
	return 1 + member(root.Child("cellMetadata"), leadsThere, fmt.Sprintf(`<%sbk><%[1]src t="%d" v="%d"/></%[1]sbk>`, p, kind, block), "cellMetadata", "", "valueMetadata", "extLst")
}
