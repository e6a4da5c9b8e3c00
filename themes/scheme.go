package themes

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// A Scheme is a person's choice of colours. The zero value is the standard one.
type Scheme struct {
	Name string
	// Own has the colours that take the place of the theme's, by the names of Roles.
	Own map[string]Color
	// ASCII draws pictures with no half blocks.
	ASCII bool
}

// The names of the schemes.
const (
	Standard     = "standard"
	ColorBlind   = "colour-blind"
	HighContrast = "high-contrast"
)

// Names lists the schemes.
func Names() []string { return []string{Standard, ColorBlind, HighContrast} }

func (l Scheme) palette(darkBackground bool) palette {
	p := light
	if darkBackground {
		p = dark
	}
	switch l.Name {
	case ColorBlind:
		p = colorBlind(p, darkBackground)
	case HighContrast:
		p = highContrast(darkBackground)
	}
	for name, c := range l.Own {
		// Sixteen colours have no tints, and a background takes none of them.
		own := depthColors{fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B), strconv.Itoa(c.of256()), strconv.Itoa(c.of16()%10 + c.of16()/90*8)}
		if role := p.roles()[name]; role != nil {
			*role = own
		}
	}
	return p
}

func (p *palette) roles() map[string]*depthColors {
	i, b := &p.inks, &p.papers
	return map[string]*depthColors{
		"text": &i[Text], "muted": &i[Muted], "border": &i[Border], "accent": &i[Accent], "added": &i[Added], "removed": &i[Removed],
		"changed": &i[Changed], "derived": &i[Derived], "good": &i[Good], "warning": &i[Warning], "danger": &i[Danger],
		"keyword": &i[Keyword], "string": &i[String], "number": &i[Number], "comment": &i[Comment], "function": &i[Function], "type": &i[Type],
		"added-line": &b[AddedLine], "removed-line": &b[RemovedLine], "added-word": &b[AddedWord], "removed-word": &b[RemovedWord],
		"cursor": &b[Cursor], "idle-cursor": &b[IdleCursor], "selection": &b[Selection], "match": &b[Match], "bar": &b[Bar], "alert": &b[Alert],
	}
}

// Roles names what can be given a colour of one's own, in no order.
func Roles() []string {
	var names []string
	for name := range new(palette).roles() {
		names = append(names, name)
	}
	return names
}

// ParseColor reads "#rrggbb" or "#rgb".
func ParseColor(text string) (Color, bool) {
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(digits)
	if !marked || err != nil || len(channels) != 3 {
		return Color{}, false
	}
	return Color{channels[0], channels[1], channels[2]}, true
}
