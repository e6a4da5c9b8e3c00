package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

func (p *openPart) readPersons() {
	for _, list := range p.openAll("person") {
		for n := range list.Root.Claim().All("person") {
			p.persons[n.Attr("id")] = n.Attr("displayName")
			list.own.written(traceAuthors, n)
		}
		p.adopt("persons", list, nil)
	}
}

// comments has a feature for each thread and each note.
func (s sheetPart) comments() []grid.Feature {
	features, threads := s.threads()
	for _, part := range s.openAll("comments") {
		authors := slices.Collect(part.Root.Claim().Child("authors").All("author"))
		part.own.written(traceAuthors, part.Root.Child("authors"))
		for n := range part.members("commentList", "comment") {
			var g facts
			areas, author := g.areas(n, "ref"), strings.TrimSpace(nth(authors, n.Attr("authorId")).Content())
			g.writtenAttrs(traceAuthors, n, "authorId")
			text := part.noteText(&g, n.Child("text"))
			g.keep(part.Take(n, nil))
			if i, threaded := threads[n.Attr("ref")]; threaded && strings.HasPrefix(author, "tc=") {
				features[i].Rest = account.Join(features[i].Rest, g.rest(), account.Value(kindOlder, "note", text))
				continue
			}
			if strings.HasPrefix(author, "tc=") || strings.HasPrefix(text, author) {
				author = ""
			} else {
				text = author + ": " + text
			}
			features = append(features, g.into(grid.Feature{What: grid.WhatComment, Areas: areas, Text: text, Author: author}))
		}
		s.adopt("comments", part, nil)
	}
	s.commentBoxes(features)
	return features
}

// threads also returns the index of each thread by its cell.
func (s sheetPart) threads() (features []grid.Feature, byCell map[string]int) {
	type said struct{ author, text, cell string }
	byCell = map[string]int{}
	for _, part := range s.openAll("threadedComment") {
		byID := map[string]said{}
		for n := range part.Root.Claim().All("threadedComment") {
			var g facts
			this := said{cmp.Or(s.persons[n.Attr("personId")], "Someone"), ooxml.Unescape(n.Child("text").UseText()), n.Attr("ref")}
			line := this.author
			if parent, ok := byID[n.Attr("parentId")]; ok && n.Attr("parentId") != "" {
				line += ", in reply to " + parent.author + " (" + prose.Quote(parent.text) + ")"
			} else if n.Attr("parentId") != "" {
				line += ", in reply to a comment that is not there"
			}
			line += ": " + this.text
			if g.on(n, "done", false) {
				line += " (resolved)"
			}
			byID[n.Attr("id")] = this
			g.writtenAttrs(traceIDs, n, "id", "parentId", "personId")
			areas := g.areas(n, "ref")
			g.keep(part.Take(n, nil))
			if i, ok := byCell[this.cell]; ok {
				features[i].Text, features[i].Rest = features[i].Text+"\n"+line, account.Join(features[i].Rest, g.rest())
				continue
			}
			byCell[this.cell] = len(features)
			features = append(features, g.into(grid.Feature{What: grid.WhatComment, Areas: areas, Text: line}))
		}
		s.adopt("threads", part, nil)
	}
	return features, byCell
}

// noteText reads a note as a person does. Of its fonts, only which ones it uses is accounted for.
func (p *openPart) noteText(g *facts, n *ooxml.Node) string {
	spans := []notation.Span{{Text: ooxml.Unescape(n.Claim().Child("t").UseText())}}
	var fonts []string
	for run := range n.All("r") {
		font := p.font(run.Claim().Child("rPr"))
		spans = append(spans, notation.Span{Text: font.Symbols.Decode(ooxml.Unescape(run.Child("t").UseText())), Style: font.Style})
		g.keep(font.Rest)
		look := ""
		for i := range font.Traits {
			look += font.Traits[i].Value + ";"
		}
		fonts = append(fonts, look)
	}
	if fonts != nil {
		g.keep(account.Value(kindNoteLook, "fonts", strings.Join(slices.Compact(fonts), "\n")), account.WrittenAs(grid.TraceCells, n))
	}
	return strings.ReplaceAll(notation.Write(spans), "\r\n", "\n")
}

// commentBoxes gives each comment the box that it is shown in. The same part holds buttons and form controls.
func (s sheetPart) commentBoxes(comments []grid.Feature) {
	part := s.openLinked(s.Root.Child("legacyDrawing"), "vmlDrawing")
	if part == nil {
		return
	}
	byCell := map[formula.Area]*grid.Feature{}
	for i := range comments {
		if len(comments[i].Areas) > 0 {
			byCell[comments[i].Areas[0]] = &comments[i]
		}
	}
	for shape := range part.Root.Claim().All("shape") {
		data := shape.Child("ClientData")
		if data.Attr("ObjectType") != "Note" {
			continue
		}
		cell := formula.CellAt(parseInt([]byte(strings.TrimSpace(data.Child("Row").Content()))), parseInt([]byte(strings.TrimSpace(data.Child("Column").Content()))))
		f := byCell[cell]
		if delete(byCell, cell); f == nil {
			part.own.idle(shape)
			continue
		}
		var g facts
		data.Claim("ObjectType").Child("Row").UseText()
		data.Child("Column").UseText()
		if anchor := data.Child("Anchor"); anchor != nil {
			anchor.Text = fromCell(anchor.Text, cell)
		}
		style := strings.Join(strings.Fields(shape.Attr("style")), "")
		g.phrase(!strings.Contains(style, "visibility:hidden"), "is always shown, over the cells", "is shown only under the pointer")
		g.writtenAttrs(traceIDs, shape, "id", "spid", "type")
		g.keep(account.Under("box", part.Take(shape.Claim(), kindNoteLook)))
		f.Traits, f.Rest = g.traits, account.Join(f.Rest, g.rest())
	}
	s.adopt("legacy", part, nil)
}

// fromCell counts the corners of a note's box from its cell, since the two move together.
func fromCell(anchor string, cell formula.Area) string {
	corners := strings.Split(anchor, ",")
	for i, text := range corners {
		if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && i%2 == 0 {
			corners[i] = strconv.Itoa(n - [2]int{cell.Left, cell.Top}[i/2%2])
		}
	}
	return strings.Join(corners, ",")
}
