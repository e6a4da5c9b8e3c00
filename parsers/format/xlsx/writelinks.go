package xlsx

import (
	"fmt"
	"html"
	"path"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridedit"
	"docket/parsers/sheet/formula"
)

// scrubLinks removes, from the open list, the links on cells that are cleared. A link on a
// cell that is written over stays, without its own copy of the cell's text.
func (w *writer) scrubLinks(t *partEditor, list *element, sheet *grid.Sheet) {
	depth := len(t.starts) - 1
	links := slices.Collect(t.children())
	t.finish(list, depth)
	var removed []*element
	used := map[string]bool{}
	for _, link := range links {
		area, _ := formula.ParseArea(t.attr(link, "ref"))
		at := cellAddress{sheet.Index, area.Top, area.Left}
		switch _, written := w.written[at]; {
		case w.emptied[at] && sheet.OnlyCellIn(area):
			removed = append(removed, link)
			continue
		case written && t.attr(link, "display") != "":
			t.set(link, "display", "")
		}
		used[t.relID(link)] = true
	}
	rels, _ := w.Rels(sheet.Part) // They were read when the file was.
	for _, link := range removed {
		if rel, ok := rels.ByID(t.relID(link)); ok && !used[rel.ID] {
			w.DropLink(sheet.Part, rel)
		}
		if len(removed) < len(links) {
			t.Replace(link.start, link.end, "")
		}
	}
	if len(removed) > 0 && len(removed) == len(links) {
		t.Replace(list.start, list.end, "")
	}
}

func (t *partEditor) relID(e *element) string {
	for name, value := range t.attributes(e.token) {
		if string(local(name)) == "id" {
			return string(value)
		}
	}
	return ""
}

// afterLinks are the children of a sheet that come after its list of links.
const afterLinks = "printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks customProperties cellWatches ignoredErrors smartTags " +
	"drawing legacyDrawing legacyDrawingHF drawingHF picture oleObjects controls AlternateContent webPublishItems tableParts extLst"

// restoreLinks gives cells the links that they have in an earlier version.
func (w *writer) restoreLinks(sheet *grid.Sheet, writes []gridedit.Write) {
	writes = slices.DeleteFunc(slices.Clone(writes), func(write gridedit.Write) bool { return write.LinkFrom.Sheet == nil })
	if len(writes) == 0 {
		return
	}
	w.edit(sheet.Part, func(t *partEditor, root *element) {
		links := w.copyLinks(sheet.Part, root.prefix(), writes)
		children := slices.Collect(t.children())
		if i := slices.IndexFunc(children, func(e *element) bool { return e.is("hyperlinks") }); i >= 0 {
			t.appendTo(children[i], links)
			return
		}
		at := children[len(children)-1].end
		for _, e := range slices.Backward(children) {
			if !slices.Contains(strings.Fields(afterLinks), string(e.name)) {
				break
			}
			at = e.start
		}
		t.Insert(at, fmt.Sprintf("<%shyperlinks>%s</%[1]shyperlinks>", root.prefix(), links))
	})
}

// copyLinks spells, for a sheet's part, the links that some writes name. They are all from one sheet.
func (w *writer) copyLinks(part, prefix string, writes []gridedit.Write) (links string) {
	source := writes[0].LinkFrom.Sheet
	from := newWriter(source.Book)
	from.edit(source.Part, func(t *partEditor, _ *element) {
		for list := range t.children() {
			if !list.is("hyperlinks") {
				continue
			}
			for link := range t.children() {
				area, _ := formula.ParseArea(t.attr(link, "ref"))
				i := slices.IndexFunc(writes, func(write gridedit.Write) bool { return write.LinkFrom.Area == area })
				if i < 0 {
					continue
				}
				at := formula.CellAt(writes[i].Row, writes[i].Col)
				links += fmt.Sprintf(`<%shyperlink ref="%s"`, prefix, at.Union(formula.CellAt(at.Top+area.Bottom-area.Top, at.Left+area.Right-area.Left)))
				for _, name := range []string{"location", "tooltip", "display"} {
					if value := t.attr(link, name); value != "" {
						links += fmt.Sprintf(` %s="%s"`, name, html.EscapeString(value))
					}
				}
				links += w.copyAddress(part, from, source.Part, t.relID(link)) + "/>"
			}
		}
	})
	return links
}

// copyAddress adds a relationship of another file's part to one of this file, and returns the attributes that name it.
func (w *writer) copyAddress(part string, from *writer, source, id string) (attrs string) {
	const noRelationships = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>`
	list := ooxml.RelsPart(part)
	from.Edit(ooxml.RelsPart(source), func(_ *ooxml.Splicer, theirs *ooxml.Node) {
		i := slices.IndexFunc(theirs.Children, func(n *ooxml.Node) bool { return n.Attr("Id") == id })
		if i < 0 {
			return
		}
		if !w.Has(list) && w.Changed[list] == nil {
			w.Changed[list] = []byte(noRelationships)
		}
		w.Edit(list, func(s *ooxml.Splicer, ours *ooxml.Node) {
			for slices.ContainsFunc(ours.Children, func(n *ooxml.Node) bool { return n.Attr("Id") == id }) {
				id += "a"
			}
			id, kind := html.EscapeString(id), html.EscapeString(theirs.Children[i].Attr("Type"))
			s.AddChild(ours, fmt.Sprintf(`<%sRelationship Id="%s" Type="%s" Target="%s" TargetMode="External"/>`, s.Prefix(ours), id, kind, html.EscapeString(theirs.Children[i].Attr("Target"))))
			attrs = fmt.Sprintf(` xmlns:r="%s" r:id="%s"`, strings.TrimSuffix(kind, "/"+path.Base(kind)), id)
		})
	})
	return attrs
}
