package foreign

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"
	"golang.org/x/net/html"

	"docket/parsers/notation"
)

// A rule has a selector of the few that Word follows: an element, a class, both, or an id.
type rule struct{ selector, declarations string }

func rulesIn(sheet string) (rules []rule) {
	for block := range strings.SplitSeq(strings.NewReplacer("<!--", "", "-->", "").Replace(sheet), "}") {
		selectors, declarations, ok := strings.Cut(block, "{")
		if _, afterComment, found := strings.Cut(selectors, "*/"); found {
			selectors = afterComment
		}
		for selector := range strings.SplitSeq(selectors, ",") {
			if ok {
				rules = append(rules, rule{strings.ToLower(strings.TrimSpace(selector)), declarations})
			}
		}
	}
	return rules
}

func (r *htmlReader) styled(n *html.Node, l look) look {
	class, _ := attr(n, "class")
	id, _ := attr(n, "id")
	selectors := []string{"*", n.Data, "#" + strings.ToLower(id)}
	for name := range strings.FieldsSeq(strings.ToLower(class)) {
		selectors = append(selectors, "."+name, n.Data+"."+name)
	}
	ink, _ := attr(n, "color")
	behind, _ := attr(n, "bgcolor")
	l = l.declared("color:" + ink + ";background:" + behind)
	for _, rule := range r.rules {
		if slices.Contains(selectors, rule.selector) {
			l = l.declared(rule.declarations)
		}
	}
	_, marked := attr(n, "hidden")
	own, _ := attr(n, "style")
	l.marked = l.marked || marked
	return l.declared(own)
}

func (l look) declared(declarations string) look {
	for declaration := range strings.SplitSeq(strings.ToLower(declarations), ";") {
		name, value, _ := strings.Cut(declaration, ":")
		value = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important"))
		switch strings.TrimSpace(name) {
		case "display", "visibility", "mso-hide":
			l.marked = l.marked || value == "none" || value == "hidden" || value == "all"
		case "color":
			l.ink = colourOr(value, l.ink)
		case "background", "background-color":
			l.behind = colourOr(value, l.behind)
		case "font-size":
			if size, err := strconv.ParseFloat(strings.TrimRight(value, "ptx"), 64); err == nil {
				l.size = max(size, 0.1) * map[bool]float64{true: 0.75, false: 1}[strings.HasSuffix(value, "px")]
			}
		case "text-decoration", "text-decoration-line":
			l.Struck = l.Struck || strings.Contains(value, "line-through")
		case "vertical-align":
			l.Level = map[string]notation.Level{"super": notation.Raised, "sub": notation.Lowered}[value]
		}
	}
	return l
}

func colourOr(value string, otherwise color.NRGBA) color.NRGBA {
	c := color.NRGBA{A: 255}
	if named, ok := colornames.Map[value]; ok {
		return color.NRGBA(named)
	}
	if hex, err := colorful.Hex(value); err == nil {
		c.R, c.G, c.B = hex.RGB255()
		return c
	}
	if _, err := fmt.Sscanf(strings.ReplaceAll(value, " ", ""), "rgb(%d,%d,%d)", &c.R, &c.G, &c.B); err == nil {
		return c
	}
	return otherwise
}
