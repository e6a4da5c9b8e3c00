package xlsx

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/numfmt"
)

const (
	styleSequence = "numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst"
	fontSequence  = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"
	plainStyles   = `<fonts count="1"><font><sz val="11"/><name val="Calibri"/><family val="2"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>`
)

// A styleList is a workbook's styles, to which more are added. Those that it has never change.
type styleList struct {
	book *grid.Book
	part string
	// lists has the members of each list by its name, stored how many the part has, and indexes the members by their markup.
	lists   map[string][]*ooxml.Node
	stored  map[string]int
	indexes map[string]map[string]int
	// others are the styles of versions that looks are copied from, and copied what was made of those.
	others map[*grid.Book]*styleList
	copied map[copiedStyle]uint16
	used   bool
	err    error
}

type copiedStyle struct {
	from        *grid.Book
	own, theirs uint16
	aspects     grid.Aspects
}

func readStyleList(book *grid.Book) *styleList {
	l := &styleList{book: book, lists: map[string][]*ooxml.Node{}, stored: map[string]int{}, indexes: map[string]map[string]int{},
		others: map[*grid.Book]*styleList{}, copied: map[copiedStyle]uint16{}}
	var root *ooxml.Node
	if rel, ok := newWriter(book).related("styles"); ok && book.File.Package.Has(rel.Target) {
		l.part = rel.Target
		root, l.err = book.File.Package.Tree(rel.Target)
	}
	plain := markup("<styleSheet>" + plainStyles + "</styleSheet>")
	for _, name := range strings.Fields(styleSequence) {
		if list := root.Child(name); list != nil && len(list.Children) > 0 {
			l.lists[name], l.stored[name] = slices.Clip(list.Children), len(list.Children)
		} else if plain.Child(name) != nil && (name != "cellStyles" || root == nil) {
			l.lists[name] = plain.Child(name).Children
		}
	}
	return l
}

// markup parses XML that this package has written.
func markup(xml string) *ooxml.Node {
	n, _ := ooxml.ParseXML([]byte(xml))
	return n
}

// member returns a copy of one in a list, or of its first if there is no such.
func (l *styleList) member(list string, i int) *ooxml.Node {
	if i < 0 || i >= len(l.lists[list]) {
		i = 0
	}
	return l.lists[list][i].Copy()
}

// index finds a member of a list, or adds it.
func (l *styleList) index(list string, n *ooxml.Node) int {
	if l.used = true; l.indexes[list] == nil {
		l.indexes[list] = map[string]int{}
		for i, member := range slices.Backward(l.lists[list]) {
			l.indexes[list][spelled(member)] = i
		}
	}
	i, known := l.indexes[list][spelled(n)]
	if !known {
		i, l.lists[list] = len(l.lists[list]), append(l.lists[list], n)
		l.indexes[list][spelled(n)] = i
	}
	return i
}

func setAttr(n *ooxml.Node, name, value string) {
	if i := slices.IndexFunc(n.Attrs, func(a ooxml.Attr) bool { return a.Name == name }); i >= 0 {
		n.Attrs[i].Value = value
	} else {
		n.Attrs = append(n.Attrs, ooxml.Attr{Name: name, Value: value})
	}
}

// setChild puts a child, or none, in place of those with a name, and before any that must follow it.
func setChild(n *ooxml.Node, name string, child *ooxml.Node, sequence string) {
	if n.TakeEach(name); child == nil {
		return
	}
	i := slices.IndexFunc(n.Children, func(c *ooxml.Node) bool { return slices.Contains(after(name, sequence), c.Name) })
	if i < 0 {
		i = len(n.Children)
	}
	n.Children = slices.Insert(n.Children, i, child)
}

// refer makes a style use a font, a fill or a border.
func (l *styleList) refer(xf *ooxml.Node, kind string, n *ooxml.Node) {
	if spelled(n) != spelled(l.member(kind+"s", integer(xf.Attr(kind+"Id")))) {
		setAttr(xf, kind+"Id", strconv.Itoa(l.index(kind+"s", n)))
		setAttr(xf, "apply"+prose.Capital(kind), "1")
	}
}

// code is the number format that an id stands for, and whether the workbook lists it.
func (l *styleList) code(id int) (string, bool) {
	for _, n := range l.lists["numFmts"] {
		if integer(n.Attr("numFmtId")) == id {
			return ooxml.Unescape(n.Attr("formatCode")), true
		}
	}
	return numfmt.Builtin(id), false
}

// formatID finds a number format, or adds it. Only the built-in ones that look the same in every country are taken for it.
func (l *styleList) formatID(code string) int {
	free := 164
	for _, n := range l.lists["numFmts"] {
		if ooxml.Unescape(n.Attr("formatCode")) == code {
			return integer(n.Attr("numFmtId"))
		}
		free = max(free, integer(n.Attr("numFmtId"))+1)
	}
	for _, id := range []int{0, 1, 2, 3, 4, 9, 10, 11, 49} {
		if builtin, listed := l.code(id); !listed && strings.EqualFold(builtin, code) {
			return id
		}
	}
	l.index("numFmts", markup(fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, free, ooxml.Escape(code))))
	return free
}

func setFormat(xf *ooxml.Node, id int) {
	if id != integer(cmp.Or(xf.Attr("numFmtId"), "0")) {
		setAttr(xf, "numFmtId", strconv.Itoa(id))
		setAttr(xf, "applyNumberFormat", "1")
	}
}

func (l *styleList) add(xf *ooxml.Node) uint16 {
	const most = 64000
	i := l.index("cellXfs", xf)
	if i >= most {
		l.err = cmp.Or(l.err, errors.New("the workbook has as many styles as Excel allows"))
	}
	return uint16(i)
}

func (l *styleList) locked(style uint16) bool {
	return !isOff(l.member("cellXfs", int(style)).Child("protection").Attr("locked"))
}

// withLook returns a style that is like another but for a look.
func (l *styleList) withLook(style uint16, look ops.Look) uint16 {
	xf := l.member("cellXfs", int(style))
	if look.Style != nil {
		xf = l.named(xf, *look.Style)
	}
	font := l.member("fonts", integer(xf.Attr("fontId")))
	for name, on := range map[string]*bool{"b": look.Bold, "i": look.Italic} {
		if old := font.Child(name); on != nil && *on != (old != nil && !isOff(old.Attr("val"))) {
			setChild(font, name, map[bool]*ooxml.Node{true: {Name: name}}[*on], fontSequence)
		}
	}
	if c := look.Colour; c != nil {
		setChild(font, "color", map[bool]*ooxml.Node{true: markup(`<color rgb="FF` + string(*c) + `"/>`)}[*c != ops.NoColour], fontSequence)
	}
	l.refer(xf, "font", font)
	if c := look.Fill; c != nil && *c == ops.NoColour {
		l.refer(xf, "fill", markup(`<fill><patternFill patternType="none"/></fill>`))
	} else if c != nil {
		l.index("fills", markup(`<fill><patternFill patternType="gray125"/></fill>`)) // Excel takes the second fill for this one, whatever it is.
		l.refer(xf, "fill", markup(`<fill><patternFill patternType="solid"><fgColor rgb="FF`+string(*c)+`"/><bgColor indexed="64"/></patternFill></fill>`))
	}
	if look.NumberFormat != nil {
		if l.err = cmp.Or(l.err, checkFormat(*look.NumberFormat)); l.err == nil {
			setFormat(xf, l.formatID(*look.NumberFormat))
		}
	}
	if spelled(xf) == spelled(l.member("cellXfs", int(style))) {
		return style
	}
	return l.add(xf)
}

// checkFormat refuses a number format that Excel would take for damage.
func checkFormat(code string) error {
	sections, closing := 1, byte(0)
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case closing != 0:
			if c == closing {
				closing = 0
			}
		case c == '\\' || c == '_' || c == '*':
			i++
		case c == '"':
			closing = c
		case c == '[':
			closing = ']'
		case c == ';':
			sections++
		}
	}
	if code == "" || len(code) > 255 || closing != 0 || sections > 4 {
		return fmt.Errorf(`%s is no number format: give one such as "#,##0.00", "0.0%%", "d mmm yyyy" or "General", with its quotes and brackets closed`, prose.Quote(code))
	}
	return nil
}

// named applies one of the workbook's named styles, which may leave some aspects as they are.
func (l *styleList) named(xf *ooxml.Node, name string) *ooxml.Node {
	var names []string
	for _, n := range l.lists["cellStyles"] {
		if names = append(names, n.Attr("name")); !strings.EqualFold(n.Attr("name"), name) {
			continue
		}
		model := l.member("cellStyleXfs", integer(n.Attr("xfId")))
		var aspects grid.Aspects
		for i, part := range []string{"Font", "Fill", "Border", "Alignment", "Protection", "NumberFormat"} {
			if !isOff(model.Attr("apply" + part)) {
				aspects |= 1 << i
			}
		}
		l.take(xf, l, model, aspects)
		setAttr(xf, "xfId", n.Attr("xfId"))
		return xf
	}
	l.err = cmp.Or(l.err, fmt.Errorf("the workbook has no style %s; it has %s", prose.Quote(name), cmp.Or(prose.Series(names, 12), "none")))
	return xf
}

// take gives a style some aspects of one in another list.
func (l *styleList) take(xf *ooxml.Node, from *styleList, model *ooxml.Node, aspects grid.Aspects) {
	for i, kind := range []string{"font", "fill", "border", "alignment", "protection"} {
		switch {
		case aspects&(1<<i) == 0:
		case i < 3:
			l.refer(xf, kind, from.member(kind+"s", integer(model.Attr(kind+"Id"))))
		case spelled(xf.Child(kind)) != spelled(model.Child(kind)):
			setChild(xf, kind, model.Child(kind), "alignment protection extLst")
			setAttr(xf, "apply"+prose.Capital(kind), "1")
		}
	}
	if id := max(0, integer(model.Attr("numFmtId"))); aspects&grid.AspectNumber != 0 {
		code, listed := from.code(id)
		if _, taken := l.code(id); listed || taken {
			id = l.formatID(code)
		}
		setFormat(xf, id)
	}
}

// withAspects returns a style that is like one of this workbook, with some aspects of another version's.
func (l *styleList) withAspects(own uint16, from *grid.Book, theirs uint16, aspects grid.Aspects) uint16 {
	key := copiedStyle{from, own, theirs, aspects}
	if style, known := l.copied[key]; known {
		return style
	} else if l.others[from] == nil {
		l.others[from] = readStyleList(from)
	}
	other, xf := l.others[from], l.member("cellXfs", int(own))
	model := other.member("cellXfs", int(theirs))
	l.take(xf, other, model, aspects)
	for _, n := range other.lists["cellStyles"] {
		for _, same := range l.lists["cellStyles"] {
			if n.Attr("xfId") == model.Attr("xfId") && same.Attr("name") == n.Attr("name") {
				setAttr(xf, "xfId", same.Attr("xfId"))
			}
		}
	}
	// The other version mostly has the same list, and then its very style is here too.
	if same := l.member("cellXfs", int(theirs)); int(theirs) < len(l.lists["cellXfs"]) && effect(same) == effect(xf) {
		l.copied[key] = theirs
	} else {
		l.copied[key] = l.add(xf)
	}
	return l.copied[key]
}

// effect spells what a style refers to and holds.
func effect(xf *ooxml.Node) (all string) {
	for _, name := range []string{"numFmtId", "fontId", "fillId", "borderId", "xfId"} {
		all += cmp.Or(xf.Attr(name), "0") + " "
	}
	return all + spelled(xf.Child("alignment")) + spelled(xf.Child("protection"))
}

// save adds to the part what was added to the list. A nil list has nothing.
func (l *styleList) save(w *writer) {
	if l == nil || !l.used {
		return
	}
	if l.part == "" {
		l.part, _ = w.addPart(w.Main(), "styles", "styles.xml", sheetType+"styles+xml", w.document("styleSheet", ""))
	}
	w.editTree(l.part, func(x treeEditor, root *ooxml.Node) {
		names := slices.SortedFunc(maps.Keys(l.lists), func(a, b string) int { return len(after(b, styleSequence)) - len(after(a, styleSequence)) })
		for _, name := range names {
			added, count := "", strconv.Itoa(len(l.lists[name]))
			for _, n := range l.lists[name][l.stored[name]:] {
				added += spelled(n)
			}
			if list := root.Child(name); added != "" && list != nil {
				x.set(list, "count", count)
				x.AddChild(list, prefixed(x.Prefix(list), added))
			} else if added != "" {
				x.AddChild(root, prefixed(x.Prefix(root), "<"+name+` count="`+count+`">`+added+"</"+name+">"), after(name, styleSequence)...)
			}
		}
	})
}
