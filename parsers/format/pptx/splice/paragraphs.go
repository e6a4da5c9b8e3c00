package splice

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"docket/parsers/notation"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/deck/deckedit"
)

// paragraphs turns some paragraphs into new ones. It returns why it cannot, or "".
func (p *part) paragraphs(old []deck.Paragraph, drafts []deckedit.NewParagraph) string {
	kept := make([]bool, len(old))
	at, latest := old[0].At.Start, 0
	for _, d := range drafts {
		if d.From == deckdiff.None {
			p.Insert(at, p.newParagraph(d, deckedit.Model(d, old, latest)))
			continue
		}
		was := old[d.From]
		at, latest, kept[d.From] = was.At.End, d.From, true
		if was.Level != d.Level {
			p.indent(p.nodes[was.At.Start], d.Level)
		}
		if why := p.runs(was, d); why != "" {
			return why
		}
	}
	for i, was := range old {
		if !kept[i] {
			p.Replace(was.At.Start, was.At.End, "")
		}
	}
	return ""
}

func (p *part) newParagraph(d deckedit.NewParagraph, model deck.Paragraph) string {
	n := p.nodes[model.At.Start]
	a, properties := p.Prefix(n), p.Raw(n.Child("pPr"))
	if model.Level != d.Level {
		properties = atLevel(a, properties, d.Level)
	}
	format, face := n.Child("endParaRPr"), deck.Face{}
	if model.Text != "" {
		// The longest run sets the tone, unless it is set apart.
		weight := func(r deck.Run) int {
			if r.Link != "" || r.Look().Style != (notation.Style{}) || r.Look().Symbols != nil {
				return 0
			}
			return r.Len
		}
		longest := slices.MaxFunc(model.Runs, func(x, y deck.Run) int { return cmp.Compare(weight(x), weight(y)) })
		format, face = p.nodes[longest.At.Start].Child("rPr"), longest.Look()
	}
	content := writeSpans(a, p.unlinked(format, "rPr"), face, spansOf(d, model))
	if d.Text == "" {
		content = p.unlinked(format, "endParaRPr")
	}
	return "<" + a + "p>" + properties + content + "</" + a + "p>"
}

// unlinked is a run's properties, which may be nil, under a name and without links.
func (p *part) unlinked(format *ooxml.Node, name string) string {
	if format == nil {
		return ""
	}
	text, old, renamed := p.Raw(format), p.Name(format), p.Prefix(format)+name
	for _, child := range slices.Backward(format.Children) {
		if strings.HasPrefix(child.Name, "hlink") {
			text = text[:child.Start-format.Start] + text[child.End-format.Start:]
		}
	}
	if !strings.HasSuffix(text, "/>") {
		text = text[:strings.LastIndexByte(text, '<')] + "</" + renamed + ">"
	}
	return "<" + renamed + text[len("<"+old):]
}

// atLevel gives a paragraph's properties, which may be "", another level. It drops
// their own margins, which would keep the paragraph where it was.
func atLevel(prefix, properties string, level int) string {
	if properties == "" {
		properties = "<" + prefix + "pPr/>"
	}
	tagEnd := strings.IndexByte(properties, '>')
	tag := regexp.MustCompile(`\s(lvl|marL|indent)\s*=\s*("[^"]*"|'[^']*')`).ReplaceAllString(properties[:tagEnd], "")
	if level > 0 {
		tag = strings.Replace(tag, "pPr", fmt.Sprintf(`pPr lvl="%d"`, level), 1)
	}
	return tag + properties[tagEnd:]
}

func (p *part) indent(paragraph *ooxml.Node, level int) {
	properties := paragraph.Child("pPr")
	text := atLevel(p.Prefix(paragraph), p.Raw(properties), level)
	if properties != nil {
		p.ReplaceNode(properties, text)
	} else {
		p.AddChild(paragraph, text, "r", "br", "fld", "m", "endParaRPr")
	}
}

// plainParagraphs have no format of their own, but for attributes that all share.
func plainParagraphs(a, attributes string, drafts []deckedit.NewParagraph) string {
	var b strings.Builder
	for _, d := range drafts {
		properties := ""
		if d.Level > 0 {
			properties = atLevel(a, "", d.Level)
		}
		b.WriteString("<" + a + "p" + attributes + ">" + properties + writeSpans(a, "", deck.Face{}, spansOf(d, deck.Paragraph{})) + "</" + a + "p>")
	}
	return b.String()
}

// addBody gives text to a shape or a cell that has never had any.
func (p *part) addBody(n *ooxml.Node, drafts []deckedit.NewParagraph) {
	declared := ` xmlns:a="` + spacesOf(p).drawing + `"`
	if body := n.Child("txBody"); body != nil {
		p.AddChild(body, plainParagraphs("a:", declared, drafts))
		return
	}
	body := p.Prefix(n) + "txBody"
	if p.Prefix(n) == "a:" {
		declared = ""
	}
	p.AddChild(n, "<"+body+declared+"><a:bodyPr/>"+plainParagraphs("a:", "", drafts)+"</"+body+">", "tcPr", "extLst")
}
