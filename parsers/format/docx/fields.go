package docx

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// longestResult bounds what is kept of a field's result, which may be a whole table of contents.
const longestResult = 1024

// A field is a piece of text that Word works out from a code.
type field struct {
	// reading is the code so far, until it has ended.
	reading       strings.Builder
	code, keyword string
	// language is that of its code, in which it writes dates and spells numbers.
	language string
	// ended is set once the code has, and locked for a field that is never updated.
	ended, locked, gone bool
	// wraps is set for one that an element holds, and no marks.
	wraps bool
	// rest is what is known of it besides its code.
	rest []*account.Rest
	// result is nil for a link, and text is as much of the result as has been read.
	result *blocks.Field
	text   string
	// anchor is that of its start, in owner, where prop counts from 1 to its prop.
	anchor blocks.Anchor
	owner  *blocks.Block
	prop   int
	// isPageNumber is set in a header or a footer, where the stored number is that of whichever page Word drew last.
	isPageNumber bool
}

func (p paragraph) hyperlink(n *ooxml.Node) {
	f := &field{keyword: "HYPERLINK", ended: true, wraps: true, gone: p.track.Gone() || allDeleted(n)}
	if id := n.RelID("id"); id != "" {
		f.code = "a missing address"
		if rel, ok := p.part.Follow(n.UseRelID("id")); ok {
			f.code = rel.Target
			if rel.Type != "hyperlink" || !rel.External {
				f.rest = append(f.rest, account.Value(kindLink, "type", rel.Type))
			}
		}
	}
	if anchor := n.Use("anchor"); anchor != "" {
		f.code += "#" + anchor
	}
	own := element("Link").Claim()
	for _, name := range []string{"tooltip", "tgtFrame", "docLocation"} {
		setAttr(own, name, n.Use(name))
	}
	p.spelling, f.rest = p.spelling.with(n.Name, n.Use("history")), append(f.rest, p.part.Left(own, nil))
	p.begin(f, "link", f.code)
	p.open = append(p.open, f)
	p.inline(n.Children)
	p.endField(f)
}

// allDeleted reports whether an element has runs only in tracked deletions.
func allDeleted(n *ooxml.Node) bool {
	return n.Child("del") != nil && !slices.ContainsFunc(n.Children, func(child *ooxml.Node) bool {
		return !tracks(child).Gone() && (child.Name == "r" || count(child, "r") > 0)
	})
}

// linkFrom reads the words of a link's code after the first. It returns the address, and the rest as a w:hyperlink has it.
func linkFrom(words []string) (address string, own *ooxml.Node) {
	own, anchor := element("Link").Claim(), ""
	for i := 0; i < len(words); i++ {
		word, argument := words[i], ""
		if (word == `\l` || word == `\o` || word == `\t`) && i+1 < len(words) {
			i++
			argument = strings.Trim(words[i], `"`)
		}
		switch {
		case word == `\l`:
			anchor += "#" + argument
		case word == `\o`:
			setAttr(own, "tooltip", argument)
		case word == `\t`:
			setAttr(own, "tgtFrame", argument)
		case word != `\h`:
			address = strings.TrimSpace(address + " " + strings.Trim(word, `"`))
		}
	}
	return address + anchor, own
}

// field reads a field's code. Its result is ordinary text.
func (p paragraph) field(n *ooxml.Node) {
	var last *field
	for _, f := range p.open {
		if !f.wraps {
			last = f
		}
	}
	switch kind := n.Attr("fldCharType"); {
	case n.Name == "fldSimple":
		f := p.newField(n)
		f.wraps = true
		f.reading.WriteString(n.Use("instr"))
		p.endCode(f)
		p.inline(n.Children)
		p.endField(f)
	case n.Name != "fldChar" && last != nil && !last.ended:
		text := n.Claim("space").UseText()
		// A tracked change may delete only a part of the code.
		if p.spelling = p.spelling.with(n.Name, n.Attr("space"), text); p.track.Gone() && !last.gone {
			last.rest = append(last.rest, account.Value(kindTracking, "code", text))
		} else {
			last.reading.WriteString(text)
			last.language = cmp.Or(last.language, p.look.effective.Child("lang").Attr("val"))
		}
	case n.Name != "fldChar" && slices.ContainsFunc(p.open, func(f *field) bool { return !f.ended }):
		// It is the last result of a field within another's code, which is worked out again with that.
		p.spelling = p.spelling.with(n.Claim("space").UseText())
	case kind == "begin":
		if last != nil && !last.ended {
			last.reading.WriteString("{}")
		}
		f := p.newField(n.Claim("fldCharType"))
		p.formField(n.Child("ffData"))
		f.rest = append(f.rest, p.part.Take(n, nil))
	case kind == "separate" && last != nil && !last.ended:
		p.spelling = p.spelling.with(n.Use("fldCharType"), n.Use("dirty"), n.Use("fldLock"))
		p.endCode(last)
	case kind == "end" && last != nil:
		p.spelling = p.spelling.with(n.Use("fldCharType"), n.Use("dirty"), n.Use("fldLock"))
		p.endCode(last)
		p.endField(last)
	}
}

func (p paragraph) newField(n *ooxml.Node) *field {
	f := &field{locked: n.UseBool("fldLock", false), gone: p.track.Gone()}
	p.spelling = p.spelling.with(n.Name, n.Attr("fldLock"), n.Attr("dirty"), n.Attr("instr"))
	if f.locked {
		f.rest = append(f.rest, account.Value(kindUpdating, "locked", ""))
	}
	if n.UseBool("dirty", false) {
		f.rest = append(f.rest, account.Value(kindUpdating, "on opening", ""))
	}
	p.open = append(p.open, f)
	return f
}

// plainCode has one spelling for a code. It leaves out the switch that keeps the formatting of a result, and reports whether it was there.
func plainCode(code string) (words []string, keepsFormatting bool) {
	for i, part := range strings.Split(code, `"`) {
		if i%2 == 1 {
			words = append(words, `"`+part+`"`)
			continue
		}
		for word := range strings.FieldsSeq(strings.ReplaceAll(part, `\*`, ` \* `)) {
			switch isSwitch := len(words) > 0 && words[len(words)-1] == `\*`; {
			case len(words) == 0:
				words = append(words, strings.ToUpper(word))
			case isSwitch && strings.EqualFold(word, "MERGEFORMAT"):
				words, keepsFormatting = words[:len(words)-1], true
			case isSwitch && strings.EqualFold(word, "Arabic") && (isPageCount(words[0]) || words[0] == "SEQ"):
				words = words[:len(words)-1]
			default:
				words = append(words, word)
			}
		}
	}
	if len(words) > 0 && (words[0] == "TOC" || words[0] == "INDEX") {
		switches := strings.Split(strings.Join(words, "\x00"), "\x00\\")
		slices.Sort(switches[1:]) // Their order means nothing.
		words = strings.Split(strings.Join(switches, "\x00\\"), "\x00")
	}
	return words, keepsFormatting
}

func isPageCount(keyword string) bool {
	return keyword == "PAGE" || keyword == "NUMPAGES" || keyword == "SECTIONPAGES"
}

func (p paragraph) endCode(f *field) {
	if f.ended {
		return
	}
	words, keepsFormatting := plainCode(f.reading.String())
	code := strings.Join(words, " ")
	f.code, f.ended = code, true
	f.keyword, _, _ = strings.Cut(code, " ")
	if keepsFormatting && !isPageCount(f.keyword) {
		f.rest = append(f.rest, account.Value(kindKeptFormatting, "switch", ""))
	}
	if f.keyword == "HYPERLINK" && len(words) > 1 {
		address, own := linkFrom(words[1:])
		f.rest = append(f.rest, p.part.Left(own, nil))
		p.begin(f, "link", address)
		return
	}
	f.rest = append(f.rest, p.inputsOf(f, words)...)
	f.isPageNumber = p.margin && isPageCount(f.keyword)
	if !f.isPageNumber && code != "" {
		f.result = resultOf(f)
	}
	p.begin(f, "field", code)
}

func resultOf(f *field) *blocks.Field {
	const longestName = 60
	name := []rune(strings.TrimSuffix(f.code, ` \h`))
	if len(name) > longestName {
		name = append(name[:longestName], '…')
	}
	result := &blocks.Field{Name: "field " + string(name), Effect: "The field will put its own value back when it is updated"}
	switch f.keyword {
	case "FORMTEXT", "FORMCHECKBOX", "FORMDROPDOWN":
		result.Effect = ""
	case "PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF", "TOC", "INDEX", "SEQ":
		result.Expected = true
	}
	if f.locked {
		result.Effect = ""
	}
	return result
}

// begin starts the text of a link or a field. Word names the targets of a table of contents afresh whenever it updates one.
func (p paragraph) begin(f *field, name, value string) {
	// An address that ends with its host is the same with a slash.
	if bare, ok := strings.CutSuffix(value, "/"); ok && strings.HasPrefix(value, "http") && strings.Count(bare, "/") == 2 {
		p.spelling, value = p.spelling.with(value), bare
	}
	f.anchor, f.owner = blocks.Anchor{Kind: kindField, Name: "a " + name, Key: value}, p.block
	switch {
	case f.gone:
		f.anchor = blocks.Anchor{Kind: kindTracking, Key: value, Tracked: true}
	case strings.HasPrefix(value, "#_Toc") || strings.HasPrefix(value, "PAGEREF _Toc"):
		f.anchor = blocks.Anchor{Kind: kindContentsLink, Key: value}
	case value != "":
		p.addProp(blocks.Prop{Name: name, Value: value})
		f.anchor.Told, f.prop = true, len(p.block.Props)
	}
	start := f.anchor
	if start.Look = lookOf(f.rest...); start.Name != "" {
		start.Name = startOf + start.Name
	}
	p.start(start)
	p.fields = append(p.fields, f)
}

func (p paragraph) endField(f *field) {
	if f.isPageNumber && f.text == "" {
		p.writeFrom(p.unlessPageNumber("0"), nil, false)
	}
	end := f.anchor
	if end.Name != "" {
		end.Name = endOf + end.Name
	} else {
		end.Key = endOf + end.Key
	}
	p.stop(end)
	if f.prop > 0 {
		f.owner.Props[f.prop-1].About = f.text
	}
	p.open = slices.DeleteFunc(p.open, func(open *field) bool { return open == f })
}

// unlessPageNumber returns "#" for the stored result of a page number in a header or a footer.
func (p paragraph) unlessPageNumber(text string) string {
	if len(p.open) == 0 {
		return text
	}
	f := p.open[len(p.open)-1]
	if !f.isPageNumber || text == "" || strings.Trim(text, "0123456789") != "" && strings.Trim(text, "ivxlIVXL") != "" {
		return text
	}
	if p.spelling = p.spelling.with(text); f.text != "" {
		return ""
	}
	return "#"
}

// formField writes the value of a check box or a list, which has no text of its own.
func (p paragraph) formField(data *ooxml.Node) {
	if box := data.Child("checkBox"); box != nil {
		checked := box.Child("checked").Claim("val")
		if p.spelling = p.spelling.withNodes(checked); on(checked) || checked == nil && on(box.Child("default")) {
			p.writeFrom("☒", nil, false)
		} else {
			p.writeFrom("☐", nil, false)
		}
	}
	list := data.Child("ddList")
	chosen := intVal(list.Child("result").Claim("val"), intVal(list.Child("default"), 0))
	p.spelling = p.spelling.withNodes(list.Child("result"))
	for entry := range list.All("listEntry") {
		if chosen--; chosen == -1 {
			p.writeFrom(val(entry), nil, false)
		}
	}
}
