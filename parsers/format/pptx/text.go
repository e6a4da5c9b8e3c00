package pptx

import (
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

const (
	drawingSpace = "drawingml/main"
	levels       = deck.Levels
)

// takeParagraphs reads a text body, which may be nil. Its links become facts of the shape.
func (s *openPart) takeParagraphs(shape *deck.Shape, body *ooxml.Node, style textStyle) []deck.Paragraph {
	var paragraphs []deck.Paragraph
	var counts [levels]int
	for _, n := range body.TakeEach("p") {
		properties := n.Child("pPr")
		level, _ := strconv.Atoi(properties.Attr("lvl"))
		p := deck.Paragraph{Level: min(max(level, 0), levels-1), At: spanOf(n)}
		if p.Level == level {
			takeAttrs(properties, "lvl")
		}
		inherited := style.level(properties, p.Level)
		p.Align = alignOf(inherited.attr("algn"))
		s.takeRuns(shape, n, &p, func(run *deck.Run, own *ooxml.Node) { style.applyTo(run, own, inherited) })
		if p.Text != "" {
			p.Bullet = bullet(bulletStyle(inherited), counts[p.Level:])
		}
		if empty(properties) {
			take(n, "pPr")
		}
		p.Look = s.look(n)
		paragraphs = append(paragraphs, p)
	}
	return paragraphs
}

func (s *openPart) takeRuns(shape *deck.Shape, n *ooxml.Node, p *deck.Paragraph, dress func(*deck.Run, *ooxml.Node)) {
	var text strings.Builder
	var rest []*ooxml.Node
	// The format of a paragraph's end shows only when the paragraph is empty.
	end := take(n, "endParaRPr")
	for _, child := range n.Children {
		piece, isRun := takeRunText(child)
		if !isRun {
			rest = append(rest, child)
			continue
		}
		if piece == "" {
			continue
		}
		properties, run, known := take(child, "rPr"), deck.Run{Len: len(piece), At: spanOf(child)}, len(shape.Facts)
		dress(&run, properties)
		for _, name := range []string{"hlinkClick", "hlinkMouseOver"} {
			for link := range properties.All(name) {
				s.addLink(shape, link, piece)
			}
		}
		if len(p.Runs) > 0 && p.Runs[len(p.Runs)-1].Link != (doc.Sum{}) {
			joinLinks(shape, known)
		}
		p.Runs = append(p.Runs, s.run(run, properties, child))
		text.WriteString(piece)
	}
	n.Children, p.Text = rest, text.String()
	if p.Text == "" {
		p.Runs = []deck.Run{s.run(deck.Run{}, end, nil)}
	}
}

func takeRunText(n *ooxml.Node) (text string, isRun bool) {
	if n.Name == "m" {
		// An equation: its characters are compared, and its structure is its look.
		for t := range n.Find("t") {
			text, t.Text = text+t.Text, ""
		}
		return text, text != ""
	}
	if n.Space != drawingSpace {
		return "", false
	}
	switch n.Name {
	case "br":
		return "\n", true
	case "r", "fld":
		if t := n.Child("t"); t != nil && t.Space == drawingSpace && len(t.Children) == 0 {
			text = ooxml.Unescape(take(n, "t").Text)
		}
		return automatic(n) + text, true
	}
	return "", false
}

// run takes a run's properties, and what else is left of it.
func (s *openPart) run(run deck.Run, properties, rest *ooxml.Node) deck.Run {
	if links := properties.TakeEach("hlinkClick", "hlinkMouseOver"); links != nil {
		run.Link = s.look(&ooxml.Node{Children: links})
	}
	if properties != nil {
		properties.Name = "rPr"
	}
	run.Look = s.look(properties)
	if !empty(rest) {
		other := s.look(rest)
		run.Look = doc.SumOf(string(run.Look[:]), string(other[:]))
	}
	return run
}

// bulletStyle returns the element that decides a paragraph's bullet, or nil.
func bulletStyle(inherited inheritance) *ooxml.Node {
	for _, properties := range inherited {
		for _, name := range []string{"buNone", "buChar", "buAutoNum", "buBlip"} {
			if style := properties.Child(name); style != nil {
				return style
			}
		}
	}
	return nil
}

// bullet draws a bullet, and keeps the counts of its level and the deeper ones.
// Every glyph is drawn as "•", since most are letters in a symbol font.
func bullet(style *ooxml.Node, counts []int) string {
	count := counts[0]
	clear(counts)
	switch {
	case style == nil || style.Name == "buNone":
		return ""
	case style.Name != "buAutoNum":
		return "•"
	}
	counts[0] = count + 1
	start, _ := strconv.ParseInt(style.Attr("startAt"), 10, 16)
	return numbered(style.Attr("type"), max(int(start), 1)+count)
}

// numbered spells a number in a scheme such as "alphaLcParenR".
func numbered(scheme string, n int) string {
	const letters = 26
	label := strconv.Itoa(n)
	switch {
	case strings.HasPrefix(scheme, "alpha") && n <= letters:
		label = string(rune('a' + n - 1))
	case strings.HasPrefix(scheme, "roman") && n < 40:
		label = strings.Repeat("x", n/10) + []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}[n%10]
	}
	if strings.Contains(scheme, "Uc") {
		label = strings.ToUpper(label)
	}
	switch {
	case strings.HasSuffix(scheme, "ParenBoth"):
		return "(" + label + ")"
	case strings.HasSuffix(scheme, "ParenR"):
		return label + ")"
	case strings.HasSuffix(scheme, "Plain"):
		return label
	}
	return label + "."
}
