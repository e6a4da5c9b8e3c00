package docx

import (
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
)

// A field is one whose code is still being read.
type field struct {
	code strings.Builder
	// prop counts from 1 to its prop, if it has one yet. Its result begins at start.
	prop, start int
}

func (p paragraph) hyperlink(n *ooxml.Node) {
	if id := n.RelID("id"); id != "" {
		p.link = "a missing address"
		if rel, ok := p.part.follow(id); ok {
			p.link = rel.Target
			p.own.add(blocks.Minor, "the kind of a link", rel.Type+strconv.FormatBool(rel.External))
		}
	}
	if anchor := n.Attr("anchor"); anchor != "" {
		p.link += "#" + anchor
	}
	p.part.rest(&p.own, n, "id", "anchor")
	start := p.text.Len()
	p.inline(n.Children)
	p.tell("link", p.link, p.text.String()[start:])
}

// tell adds a link or a field. Word names the targets of a table of contents
// afresh whenever it updates one.
func (p paragraph) tell(name, value, about string) {
	if strings.HasPrefix(value, "#_Toc") || strings.HasPrefix(value, "PAGEREF _Toc") {
		p.own.add(blocks.Minor, "a link in the table of contents", value)
	} else if value != "" {
		p.own = append(p.own, blocks.Prop{Name: name, Value: value, About: about})
	}
}

// field reads a field's code. Its result is ordinary text.
func (p paragraph) field(n *ooxml.Node) {
	last := len(p.fields) - 1
	switch kind := n.Attr("fldCharType"); {
	case n.Name == "fldSimple":
		f := &field{}
		f.code.WriteString(n.Attr("instr"))
		p.endCode(f)
		p.part.rest(&p.own, n, "instr")
		p.inField = true
		p.inline(n.Children)
		p.endField(f)
		return
	case n.Name != "fldChar":
		if last < 0 {
			p.fields, last = append(p.fields, &field{}), 0
		}
		if p.track.Gone() {
			p.own.add(blocks.Minor, "a deleted field", p.author+n.Text)
		} else {
			p.fields[last].code.WriteString(n.Text)
		}
		p.part.restOfAttrs(&p.own, n, "space")
		return
	case kind == "begin":
		p.fields = append(p.fields, &field{})
		p.formField(n.Child("ffData"))
	case last >= 0:
		p.endCode(p.fields[last])
		if kind == "end" {
			p.endField(p.fields[last])
			p.fields = p.fields[:last]
		}
	}
	p.own.add(blocks.Minor, "the settings of a field", p.part.digest(n)+p.author+strconv.Itoa(p.text.Len()))
}

func (p paragraph) endCode(f *field) {
	code := strings.TrimSpace(f.code.String())
	f.code.Reset()
	if code == "" {
		return
	}
	switch strings.ToUpper(strings.Fields(code)[0]) {
	case "PAGE", "NUMPAGES", "SECTIONPAGES":
		if p.margin {
			p.counter = f
		}
	}
	count := len(p.own)
	if target, isLink := strings.CutPrefix(code, "HYPERLINK "); isLink {
		target = strings.NewReplacer(`" \l "`, "#", `\l "`, "#", `"`, "").Replace(strings.TrimSpace(target))
		p.tell("link", target, "")
	} else {
		p.tell("field", code, "")
	}
	f.prop, f.start = 0, p.text.Len()
	if len(p.own) > count {
		f.prop = len(p.own)
	}
}

// unlessPageNumber returns "#" for the stored result of a page number in a header
// or a footer, which is that of whichever page Word drew last.
func (p paragraph) unlessPageNumber(text string) string {
	if p.counter == nil || text == "" || strings.Trim(text, "0123456789") != "" && strings.Trim(text, "ivxlIVXL") != "" {
		return text
	}
	p.own.add(blocks.Upkeep, "stored page numbers", text)
	if p.text.Len() > p.counter.start {
		return ""
	}
	return "#"
}

func (p paragraph) endField(f *field) {
	if p.counter == f {
		p.counter = nil
	}
	if f.prop > 0 && p.own[f.prop-1].Class == blocks.Reported {
		p.own[f.prop-1].About = p.text.String()[f.start:]
	}
}

// formField writes the value of a check box or a list, which has no text of its own.
func (p paragraph) formField(data *ooxml.Node) {
	if box := data.Child("checkBox"); box != nil {
		if checked := box.Child("checked"); on(checked) || checked == nil && on(box.Child("default")) {
			p.write("☒")
		} else {
			p.write("☐")
		}
	}
	list := data.Child("ddList")
	chosen := intVal(list.Child("result"), intVal(list.Child("default"), 0))
	for entry := range list.All("listEntry") {
		chosen--
		if chosen == -1 {
			p.write(val(entry))
		}
	}
}
