package docx

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// A story is where some content stands: the body, a note, a header or a text box.
// It is passed by value, so that what an element sets holds only inside it.
type story struct {
	*reader
	part *part
	// body is set where paragraphs and tables have places of their own.
	body bool
	// margin is set in a header or a footer.
	margin bool
	// tinted is set where the background may not be white.
	tinted     bool
	tableStyle string
	track      blocks.Track
	author     string
}

// tracks returns what an element such as w:ins does to its content.
func tracks(n *ooxml.Node) blocks.Track {
	switch n.Name {
	case "ins", "cellIns":
		return blocks.Inserted
	case "del", "cellDel":
		return blocks.Deleted
	case "moveTo":
		return blocks.MovedHere
	case "moveFrom":
		return blocks.MovedAway
	}
	return blocks.Untracked
}

func trackedProp(name string, track blocks.Track, author string) blocks.Prop {
	return blocks.Prop{Name: name, Value: blocks.Mark{Track: track, Author: author}.String(), Flag: blocks.FlagTracked}
}

// enter accounts for an element that only wraps content, and reports whether n is one.
func (s *story) enter(n *ooxml.Node, into *props) bool {
	if track := tracks(n); track != blocks.Untracked {
		if s.track != blocks.Untracked {
			into.add(blocks.Minor, "a tracked change within another", s.track.String()+s.author)
		}
		if !s.track.Gone() {
			s.track, s.author = track, n.Attr("author")
		}
		s.part.rest(into, n, "author")
		return true
	}
	switch n.Name {
	case "sdt", "sdtContent", "customXml", "smartTag", "dir", "bdo":
		s.part.rest(into, n)
		return true
	}
	return false
}

// propBinding is on a content control that Word fills in afresh whenever the file is opened.
const propBinding = "link to the document's data"

// other accounts for an element that has no text to show.
func (s story) other(n *ooxml.Node, into *props) {
	switch name := n.Name; {
	case isBookkeeping(n):
	case name == "sdtPr" || name == "sdtEndPr" || name == "customXmlPr" || name == "smartTagPr":
		into.add(blocks.Minor, "the settings of a content control", s.part.digest(n))
		if binding := n.Child("dataBinding"); binding != nil {
			into.add(blocks.Reported, propBinding, binding.Attr("xpath"))
		}
	case name == "bookmarkStart":
		into.add(blocks.Minor, "a bookmark", s.part.digest(n))
	case strings.HasPrefix(name, "commentRange"):
		into.add(blocks.Minor, "the words that a comment is on", s.part.digest(n))
	case strings.Contains(name, "Range"):
		into.add(blocks.Minor, "the extent of a tracked change", s.part.digest(n))
	case name == "permStart" || name == "permEnd":
		into.add(blocks.Opaque, "a permission to edit", s.part.digest(n))
	case name == "altChunk" || name == "subDoc":
		into.add(blocks.Opaque, "a document within the document", s.part.digest(n))
	default:
		into.add(blocks.Opaque, unfamiliar, s.part.digest(n))
	}
}

// gather walks through wrappers to the elements that build makes blocks of. What
// stands between those goes with the next block, or else to the owner.
func (s story) gather(nodes []*ooxml.Node, owner *props, build func(story, *ooxml.Node) *blocks.Block) []*blocks.Block {
	var made []*blocks.Block
	var pending props
	var walk func(story, []*ooxml.Node)
	walk = func(s story, nodes []*ooxml.Node) {
		for _, n := range nodes {
			inner := s
			switch b := build(s, n); {
			case b != nil:
				b.Props, pending = append(b.Props, pending...), nil
				made = append(made, b)
			case inner.enter(n, &pending):
				walk(inner, n.Children)
			case n.Name == "sectPr":
				s.section(n, owner)
			case n.Name == "tblPr" || n.Name == "tblGrid" || n.Name == "trPr" || n.Name == "tblPrEx" || n.Name == "tcPr":
				s.tableProps(n, owner)
			default:
				s.other(n, &pending)
			}
		}
	}
	walk(s, nodes)
	*owner = append(*owner, pending...)
	return made
}

func (s story) blocks(nodes []*ooxml.Node, owner *props) []*blocks.Block {
	return s.gather(nodes, owner, func(s story, n *ooxml.Node) *blocks.Block {
		switch n.Name {
		case "p":
			return s.paragraph(n)
		case "tbl":
			return s.table(n)
		}
		return nil
	})
}

// group reads a note, a header or a text box.
func (s story) group(n *ooxml.Node, unit, what string, known ...string) *blocks.Block {
	s.body, s.tableStyle = false, ""
	b := &blocks.Block{Kind: blocks.Group, What: what, Place: s.place(unit), Aside: true}
	var own props
	s.part.rest(&own, n, known...)
	b.Children = s.blocks(n.Children, &own)
	b.Props = own
	return b
}

func (s story) table(n *ooxml.Node) *blocks.Block {
	table := &blocks.Block{Kind: blocks.Table, What: "table"}
	s.recordOrigin(table, n)
	if s.body {
		table.Place = s.place(unitTable)
	}
	s.tableStyle = val(n.Child("tblPr", "tblStyle"))
	s.tinted = s.tinted || shaded(n.Child("tblPr", "shd")) || s.styles.find(s.tableStyle, "tblStylePr") != nil ||
		shaded(s.styles.find(s.tableStyle, "tcPr", "shd"))
	var own props
	s.part.rest(&own, n)
	count := 0
	table.Children = s.gather(n.Children, &own, func(s story, n *ooxml.Node) *blocks.Block {
		if n.Name != "tr" {
			return nil
		}
		count++
		return s.row(n, count)
	})
	table.Props = own
	return table
}

func (s story) row(n *ooxml.Node, number int) *blocks.Block {
	const widest = 63 // Word's own limit on columns.
	row := &blocks.Block{Kind: blocks.Row, What: "row", Title: strconv.Itoa(number)}
	var own props
	s.part.rest(&own, n)
	column := max(0, min(widest, intVal(n.Child("trPr", "gridBefore"), 0)))
	row.Children = s.gather(n.Children, &own, func(s story, n *ooxml.Node) *blocks.Block {
		if n.Name != "tc" {
			return nil
		}
		cell := &blocks.Block{Kind: blocks.Cell, What: "cell", Column: column, Span: max(1, min(widest, intVal(n.Child("tcPr", "gridSpan"), 1)))}
		column += cell.Span
		s.tinted = s.tinted || shaded(n.Child("tcPr", "shd"))
		var own props
		s.part.rest(&own, n)
		cell.Children = s.blocks(n.Children, &own)
		cell.Props = own
		return cell
	})
	row.Props = own
	return row
}

// tableProps reads the properties of a table, a row or a cell.
func (s story) tableProps(n *ooxml.Node, into *props) {
	if n.Name == "tblGrid" {
		into.add(blocks.Format, propertyName(n.Name), s.part.digest(n))
		return
	}
	s.part.rest(into, n)
	for _, child := range n.Children {
		switch track := tracks(child); {
		case isBookkeeping(child):
		case track != blocks.Untracked:
			name := "tracked row"
			if n.Name == "tcPr" {
				name = "tracked cell"
			}
			*into = append(*into, trackedProp(name, track, child.Attr("author")))
			s.part.rest(into, child, "author")
		case child.Name == "gridSpan" && val(child) == "1":
		case child.Name == "gridSpan":
			into.add(blocks.Reported, blocks.PropMerge, fmt.Sprintf("across %s columns", val(child)))
		case child.Name == "vMerge" || child.Name == "hMerge":
			way := map[string]string{"vMerge": "above", "hMerge": "to the left"}[child.Name]
			if start := cmp.Or(val(child), "continue"); start == "continue" {
				into.add(blocks.Reported, blocks.PropMerge, "with the cell "+way)
			} else {
				into.add(blocks.Format, "merged cells", child.Name+start)
			}
		case child.Name == "hidden" && on(child):
			*into = append(*into, blocks.Prop{Name: "visibility", Value: "hidden", Flag: blocks.FlagHidden})
		default:
			into.add(blocks.Format, formatName(child), s.part.digest(child))
		}
	}
}
