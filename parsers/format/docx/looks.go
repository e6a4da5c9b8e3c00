package docx

import (
	"image/color"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// looks remembers the formatting that has been worked out, since little of it is different.
type looks struct {
	page *surround
	// key is room to spell properties in.
	key       []byte
	surrounds map[surroundKey]*surround
	tables    map[string]*tableLook
	// measures has the sizes that go with each look, for laying the pages out.
	measures map[*blocks.Look]*measure
	fonts    map[string]bool
}

func newLooks(paper []color.NRGBA) looks {
	l := looks{surrounds: map[surroundKey]*surround{}, tables: map[string]*tableLook{}, measures: map[*blocks.Look]*measure{}, fonts: map[string]bool{}}
	l.page = l.surround(nil, 0, paper)
	return l
}

// A surround is what the page, a cell or a text box gives the paragraphs in it.
type surround struct {
	// behind is nil if it is unknown.
	behind []color.NRGBA
	// paragraph and run are the properties from a table's style.
	paragraph, run *ooxml.Node
	basis          sum
	paragraphs     map[string]*paragraphLook
}

type surroundKey struct {
	table   *tableLook
	regions regions
	behind  string
}

func coloursKey(colours []color.NRGBA) (key string) {
	for _, c := range colours {
		key += string([]byte{c.R, c.G, c.B, c.A})
	}
	return key
}

// surround is that of a cell in some regions of a table or, if that is nil, of anything else.
func (l *looks) surround(t *tableLook, in regions, behind []color.NRGBA) *surround {
	key := surroundKey{t, in, coloursKey(behind)}
	if l.surrounds[key] == nil {
		s := &surround{behind: behind, paragraphs: map[string]*paragraphLook{}}
		if t != nil {
			s.paragraph, s.run, s.basis = inherit("pPr", t.layers(in, "pPr")...), inherit("rPr", t.layers(in, "rPr")...), t.styleBasis
		}
		l.surrounds[key] = s
	}
	return l.surrounds[key]
}

// newLook accounts for merged properties. Meanings with no value are left out.
func (r *reader) newLook(effective *ooxml.Node, basis sum, m *measure, meanings ...blocks.Prop) *blocks.Look {
	look := &blocks.Look{Rest: r.main.Left(effective, nil), Basis: uint64(basis)}
	for _, meaning := range meanings {
		if meaning.Value != "" {
			look.Meanings = append(look.Meanings, meaning)
		}
	}
	if m != nil {
		r.looks.measures[look] = m
	}
	return look
}

// means words a kind of formatting, which is told only of what is in both versions.
func means(kind *account.Kind, value string) blocks.Prop {
	return blocks.Prop{Name: kind.Name, Value: value, IfBoth: true}
}

func onIf(isOn bool) string {
	if isOn {
		return blocks.On
	}
	return ""
}

// lookOf is the look of something that has nothing to put in words.
func lookOf(rests ...*account.Rest) *blocks.Look {
	if rest := account.Join(rests...); rest != nil {
		return &blocks.Look{Rest: rest}
	}
	return nil
}
