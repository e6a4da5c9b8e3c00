package deck

import (
	"image/color"
	"iter"
	"slices"
	"strings"

	"docket/parsers/notation"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/symbolfont"
)

// Levels is how many levels of indent a paragraph can have.
const Levels = 9

// A Paragraph is a paragraph of text. A line break within it is "\n".
type Paragraph struct {
	// Text is spelled as package notation has it.
	Text string
	// Level is how far it is indented, from 0.
	Level int
	// Bullet is what is drawn before it, such as "•" or "2.", or "". Numbered is set if that is a number.
	Bullet   string
	Numbered bool
	Format   Format
	// Rest is what is left of the paragraph, but for its properties and runs.
	Rest *account.Rest
	// Runs cover Text. An empty paragraph has one, of no length.
	Runs  []Run
	Align Align
	// At is where the paragraph is in its shape's TextPart.
	At Span
}

// A Format is what is left of the properties of a paragraph or a run, as they take effect.
type Format struct {
	// Foreign takes effect only on text in scripts such as Chinese or Arabic, and Tabs only on text with a tab.
	Rest, Foreign, Tabs *account.Rest
	// Own stands for the properties that it is given itself. It is 0 if there are none.
	Own uint64
}

// A Run is a stretch of a paragraph in one format.
type Run struct {
	// Len is that of its share of the paragraph's Text, in bytes.
	Len int
	// Plain is its text without notation.
	Plain string
	// Link is empty where the text links to nothing.
	Link  string
	Color color.NRGBA
	// Size is in points, or 0 if it is not known.
	Size         float32
	Bold, Italic bool
	// Face is nil for text that has no format, such as a comment.
	Face *Face
	// Rest is what is left of the run, but for its properties.
	Rest *account.Rest
	// At is where the run is in its shape's TextPart.
	At Span
}

// A Face is the rest of how a run is drawn. Runs that look the same share one.
type Face struct {
	Format
	notation.Style
	Paint drawingml.Paint
	// Inks are all the colours that draw the characters, and Highlight is drawn behind them.
	Inks      []color.NRGBA
	Highlight color.NRGBA
	// Spacing is the points added after each character.
	Spacing float64
	// Symbols is the symbol font of all its characters, or nil.
	Symbols *symbolfont.Font
}

// Look is the run's Face, or the zero one.
func (r Run) Look() Face {
	if r.Face == nil {
		return Face{}
	}
	return *r.Face
}

// Line is the paragraph as a record has it: indented two spaces a level, and with its number.
func (p Paragraph) Line() string {
	return strings.Repeat("  ", p.Level) + p.Number() + p.Text
}

// Number is as in "2. ", or "" for a paragraph that has none.
func (p Paragraph) Number() string {
	if p.Numbered {
		return p.Bullet + " "
	}
	return ""
}

// Spans is the paragraph's text before notation, a span for each run.
func (p Paragraph) Spans() []notation.Span {
	spans := make([]notation.Span, len(p.Runs))
	for i, r := range p.Runs {
		spans[i] = notation.Span{Text: r.Plain, Style: r.Look().Style}
	}
	return spans
}

// What stands in a text for a field that PowerPoint fills in as it shows the slide.
const (
	NumberField = "‹#›"
	DateField   = "‹date›"
)

// A Field is a date or a slide's number.
type Field struct {
	// Sign is NumberField or DateField.
	Sign string
	// Stored is the result that the file keeps, which no one is shown.
	Stored string
	// Usual is set if that is what the field comes to, or a sign that stands for any value.
	Usual bool
}

// Name is "date" or "slide number".
func (f Field) Name() string {
	if f.Sign == DateField {
		return "date"
	}
	return "slide number"
}

// LabelField is the label of a record that has a field, and the flag of a change to a field's result.
const LabelField = "field-result"

// AllParagraphs yields the shape's paragraphs, or those of its cells.
func (s *Shape) AllParagraphs() iter.Seq[Paragraph] {
	if s.Table == nil {
		return slices.Values(s.Paragraphs)
	}
	return func(yield func(Paragraph) bool) {
		for _, row := range s.Table.Rows {
			for _, cell := range row.Cells {
				for _, p := range cell.Paragraphs {
					if !yield(p) {
						return
					}
				}
			}
		}
	}
}

func (s *Shape) textLabels() (labels []string) {
	if len(s.Fields) > 0 {
		labels = append(labels, LabelField)
	}
	for p := range s.AllParagraphs() {
		if slices.ContainsFunc(p.Runs, func(r Run) bool { return r.Face != nil && r.Face.Struck && strings.TrimSpace(r.Plain) != "" }) {
			return append(labels, notation.LabelStruck)
		}
	}
	return labels
}
