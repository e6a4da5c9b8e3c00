package xlsx

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/gridshift"
	"docket/parsers/sheet/formula"
)

// The boxes of notes are drawn in VML, which Excel does not always write as well-formed XML.
const (
	noteType = `<v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe"><v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>`
	noteBox  = `<v:shape %s type="#_x0000_t202" style="position:absolute;width:144pt;height:75pt;visibility:hidden" fillcolor="#ffffe1" o:insetmode="auto">` +
		`<v:fill color2="#ffffe1"/><v:shadow on="t" color="black" obscured="t"/><v:path o:connecttype="none"/><v:textbox style="mso-direction-alt:auto"/>` +
		`<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:Anchor>%d, 15, %d, 2, %d, 15, %d, 2</x:Anchor><x:AutoFill>False</x:AutoFill><x:Row>%d</x:Row><x:Column>%d</x:Column></x:ClientData></v:shape>`
	vmlSpaces = `xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:schemas-microsoft-com:office:excel"`
)

var (
	vmlShape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)<(?:\w+:)?shape\s.*?</(?:\w+:)?shape>`) })
	vmlField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(<(?:\w+:)?(Row|Column|Anchor|Fmla\w+)>)([^<]*)`) })
	vmlSpace = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(xmlns:\w+)="([^"]*)"`) })
	vmlID    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x0000_s(\d+)`) })
)

// A note is a comment to be added: its author, the markup of its text and, if it is a copy, its box.
type note struct{ author, runs, box string }

func run(text string) string { return `<r><t xml:space="preserve">` + ooxml.Escape(text) + "</t></r>" }

// noteAt reads the one at a cell of another version.
func noteAt(from *ops.Origin) note {
	at, _ := placeIn(from.Doc.(*grid.Book), from.Locator) // Carry spelled it.
	pkg := at.Sheet.Book.File.Package
	rels, _ := pkg.Rels(at.Sheet.Part) // They were read when the file was.
	rel, _ := rels.First("comments")
	root, _ := pkg.Tree(rel.Target)
	for n := range root.Child("commentList").All("comment") {
		if area, _ := formula.ParseArea(n.Attr("ref")); area == at.Area && n.Child("text") != nil {
			found := note{box: boxAt(at.Place), author: nth(slices.Collect(root.Child("authors").All("author")), n.Attr("authorId")).Content()}
			for _, r := range n.Child("text").Children {
				text := cmp.Or(r.Child("t"), r).Text
				switch r.Name {
				case "t":
					found.runs += `<t xml:space="preserve">` + escapeText(text) + "</t>"
				case "r":
					found.runs += "<r>" + spelled(r.Child("rPr")) + `<t xml:space="preserve">` + escapeText(text) + "</t></r>"
				}
			}
			return found
		}
	}
	return note{}
}

func (d *draft) comment(op ops.Op) error {
	at, err := d.place(op.At)
	if err != nil {
		return err
	} else if at.Whole || at.lines {
		return op.NotFor("a cell, like " + at.Sheet.Locator(formula.CellAt(3, 1)))
	}
	s, text := d.sheet(at.Sheet), strings.Join(op.Text, "\n")
	id := s.id(at.Area.Top, at.Area.Left)
	if formula.Length(text) > 32000 {
		return fmt.Errorf("a comment holds up to 32,000 characters, and this has %d", formula.Length(text))
	}
	if s.threads == nil {
		s.threads = d.writer().threads(at.Sheet)
	}
	if s.threads[id] {
		return fmt.Errorf("%s has a conversation, which only Excel can add to. Comment on a cell beside it", op.At)
	}
	if old, again := s.comments[id]; again {
		s.comments[id] = note{old.author, old.runs + run("\n"+signed(d.job.Author)) + run(text), old.box}
	} else if op.Copy != nil {
		s.comments[id] = noteAt(op.Copy)
	} else {
		s.comments[id] = note{author: d.job.Author, runs: run(text)}
	}
	s.reach(at.Area.Top, at.Area.Left, false)
	return cmp.Or(permit(op, at.Sheet, "add comments"), d.check(op.At, at.Place))
}

func signed(author string) string { return strings.TrimPrefix(author+": ", ": ") }

// threads has the cells with a threaded comment.
func (w *writer) threads(sheet *grid.Sheet) map[cellID]bool {
	cells := map[cellID]bool{}
	rels, _ := w.Rels(sheet.Part) // They were read when the file was.
	if rel, ok := rels.First("threadedComment"); ok {
		root, _ := w.Tree(rel.Target)
		for n := range root.All("threadedComment") {
			area, _ := formula.ParseArea(n.Attr("ref"))
			cells[cellID{area.Top, area.Left}] = true
		}
	}
	return cells
}

func (s *sheetDraft) placedComments() map[formula.Area]note {
	placed := map[formula.Area]note{}
	for id, n := range s.comments {
		if row, col, ok := s.position(id); ok {
			placed[formula.CellAt(row, col)] = n
		}
	}
	return placed
}

// addComments adds notes to cells. A cell has only one, so a text goes under any that is there, after its author's name.
func (w *writer) addComments(sheet *grid.Sheet, texts map[formula.Area]note) {
	if len(texts) == 0 {
		return
	}
	rels, _ := w.Rels(sheet.Part) // They were read when the file was.
	list, ok := rels.First("comments")
	if !ok {
		list.Target, _ = w.addPart(sheet.Part, "comments", "comments.xml", sheetType+"comments+xml", w.document("comments", "<authors/><commentList/>"))
	}
	var cells []formula.Area
	w.editTree(list.Target, func(x treeEditor, root *ooxml.Node) {
		add := func(n *ooxml.Node, markup string, before ...string) {
			x.AddChild(n, prefixed(x.Prefix(root), markup), before...)
		}
		for n := range root.Child("commentList").All("comment") {
			if at, _ := formula.ParseArea(n.Attr("ref")); texts[at].runs != "" && n.Child("text") != nil {
				add(n.Child("text"), run("\n"+signed(texts[at].author))+texts[at].runs, "rPh", "phoneticPr")
				delete(texts, at)
			}
		}
		cells = slices.SortedFunc(maps.Keys(texts), func(a, b formula.Area) int { return cmp.Or(a.Top-b.Top, a.Left-b.Left) })
		var authors []string
		for n := range root.Child("authors").All("author") {
			authors = append(authors, n.Text)
		}
		for _, at := range cells {
			n := texts[at]
			if !slices.Contains(authors, n.author) {
				authors = append(authors, n.author)
				add(root.Child("authors"), "<author>"+ooxml.Escape(n.author)+"</author>")
			}
			add(root.Child("commentList"), fmt.Sprintf(`<comment ref="%s" authorId="%d"><text>%s</text></comment>`, at, slices.Index(authors, n.author), n.runs))
		}
	})
	if cells != nil {
		w.addNoteBoxes(sheet, rels, cells, texts)
	}
}

func (w *writer) addNoteBoxes(sheet *grid.Sheet, rels ooxml.Rels, cells []formula.Area, notes map[formula.Area]note) {
	const perBlock = 1024
	var part string
	block := 100 + integer(sheet.ID) // Each drawing numbers its shapes in a block of its own.
	w.editSheet(sheet.Part, nil, func(x treeEditor, root *ooxml.Node) {
		if rel, ok := rels.ByID(root.Child("legacyDrawing").RelID("id")); ok {
			part = rel.Target
			return
		}
		var id string
		part, id = w.addPart(sheet.Part, "vmlDrawing", "drawings/vmlDrawing.vml", officeType+"vmlDrawing",
			fmt.Sprintf(`<xml %s><o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="%d"/></o:shapelayout></xml>`, vmlSpaces, block))
		x.addToSheet(root, "legacyDrawing", w.relAttr("id", id), "")
	})
	data, err := w.content(part)
	vml, id := string(data), 0
	end := strings.LastIndex(vml, "</")
	if err != nil || end < 0 {
		w.Err = cmp.Or(w.Err, fmt.Errorf("the drawing of notes in its part %s cannot be read", part))
		return
	}
	for _, m := range vmlID().FindAllStringSubmatch(vml, -1) {
		id = max(id, integer(m[1]))
	}
	var boxes strings.Builder
	if !strings.Contains(vml, `"_x0000_t202"`) {
		boxes.WriteString(strings.Replace(noteType, " ", " "+vmlSpaces+" ", 1))
	}
	for i, at := range cells {
		left, top := min(at.Left+1, formula.MaxCols-4), min(at.Top, formula.MaxRows-6)
		box := cmp.Or(notes[at].box, fmt.Sprintf(noteBox, vmlSpaces, left, top, left+3, top+5, at.Top, at.Left))
		cell, _ := noteCell(box)
		box = shiftShape(box, func(direction, _ int) int { return [2]int{at.Top, at.Left}[direction] - cell[direction] })
		n := tagLength([]byte(box))
		boxes.WriteString(string(withAttrs([]byte(box[:n]), "id", fmt.Sprint("_x0000_s", cmp.Or(id, block*perBlock)+i+1), "o:spid", "")) + box[n:])
	}
	w.Changed[part] = []byte(vml[:end] + boxes.String() + vml[end:])
}

// addToSheet adds a child to a sheet's root, in its place. What newer programs wrap in a choice is not among the children, so it goes after the last that comes before it.
func (x treeEditor) addToSheet(root *ooxml.Node, name, attrs, content string) {
	at := 0
	for _, n := range root.Children {
		if n.Requires == "" && slices.Contains(strings.Fields(sheetSequence), n.Name) && !slices.Contains(after(name, sheetSequence), n.Name) {
			at = n.End
		}
	}
	x.Insert(at, prefixed(x.Prefix(root), "<"+name+attrs+">"+content+"</"+name+">"))
}

// noteCell is the cell that a shape is the note of, if it is one.
func noteCell(shape string) (cell [2]int, ok bool) {
	for _, m := range vmlField().FindAllStringSubmatch(shape, -1) {
		if direction := slices.Index([]string{"Row", "Column"}, m[2]); direction >= 0 {
			cell[direction], ok = max(0, integer(m[3])), true
		}
	}
	return cell, ok && strings.Contains(shape, "Note")
}

// shiftShape moves a shape's corners, and its cell if it has one, by as many rows and columns as by gives for its first.
func shiftShape(shape string, by func(direction, first int) int) string {
	add := func(text string, n int) string {
		return strings.Replace(text, strings.TrimSpace(text), strconv.Itoa(integer(text)+n), 1)
	}
	return vmlField().ReplaceAllStringFunc(shape, func(field string) string {
		m := vmlField().FindStringSubmatch(field)
		corners := strings.Split(m[3], ",")
		if direction := slices.Index([]string{"Row", "Column"}, m[2]); direction >= 0 {
			return m[1] + add(m[3], by(direction, integer(m[3])))
		} else if m[2] != "Anchor" || len(corners) != 8 {
			return field
		}
		for direction, i := range [2]int{grid.Rows: 2, grid.Columns: 0} {
			first := max(0, integer(corners[i]))
			n := max(by(direction, first), -first)
			corners[i], corners[i+4] = add(corners[i], n), add(corners[i+4], n)
		}
		return m[1] + strings.Join(corners, ",")
	})
}

// relinkNotes moves the boxes of notes and controls with their cells, and removes those of notes that are deleted.
func (w *writer) relinkNotes(part string, moves *gridshift.Map, sheet *grid.Sheet) {
	data, _ := w.content(part) // One that cannot be read has nothing to move.
	vml := vmlShape().ReplaceAllStringFunc(string(data), func(shape string) string {
		cell, isNote := noteCell(shape)
		if _, left := moves.Area("", sheet, formula.CellAt(cell[grid.Rows], cell[grid.Columns]), gridshift.Never); isNote && !left {
			return ""
		}
		shape = shiftShape(shape, func(direction, first int) int {
			if isNote {
				first = cell[direction]
			}
			return moves.Lines(sheet, direction).Nearest(first) - first
		})
		return vmlField().ReplaceAllStringFunc(shape, func(field string) string {
			if m := vmlField().FindStringSubmatch(field); strings.HasPrefix(m[2], "Fmla") && m[2] != "FmlaMacro" {
				code, _ := moves.Formula(m[3], gridshift.Site{Sheet: sheet})
				return m[1] + code
			}
			return field
		})
	})
	if vml != string(data) {
		w.Changed[part] = []byte(vml)
	}
}

// boxAt is the shape of a note in a version, with the namespaces that it needs in any other, or "".
func boxAt(at grid.Place) string {
	pkg := at.Sheet.Book.File.Package
	rels, _ := pkg.Rels(at.Sheet.Part) // They were read when the file was.
	for _, rel := range rels {
		if rel.Type != "vmlDrawing" {
			continue
		}
		data, _ := pkg.Read(rel.Target) // One that cannot be read has no boxes.
		for _, found := range vmlShape().FindAllIndex(data, -1) {
			shape := data[found[0]:found[1]]
			if cell, ok := noteCell(string(shape)); ok && cell == [2]int{at.Area.Top, at.Area.Left} {
				tag := shape[:tagLength(shape)]
				for _, m := range vmlSpace().FindAllSubmatch(data[:found[0]], -1) {
					tag = withAttrs(tag, string(m[1]), string(m[2]))
				}
				return string(tag) + string(shape[tagLength(shape):])
			}
		}
	}
	return ""
}
