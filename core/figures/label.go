package figures

import (
	"slices"
	"strings"

	"docket/parsers"
)

// A placed figure stands in a record of a diff's new file, or of a Source.
type placed struct {
	figure
	file    int
	locator string
	// order is its place among the figures of the evidence.
	order int
	setting
}

// A setting is what stands round a figure and says what it is.
type setting struct {
	// row and column are nil outside a table.
	row    *row
	column *label
	// at is the number of its column, and serial is set if that only numbers the rows.
	at     int
	serial bool
	// clause is nil for a figure that is alone in its cell. phrase is its words as a label.
	clause *clause
	phrase *label
	// titles are the sheet's name and the headings above it.
	titles []*label
	// scale is what a heading of its table multiplies it by, or 0.
	scale float64
}

// A row of a table has a label for each of its cells that names something.
type row struct {
	table  *table
	labels []*label
	// total is set for one that adds up others.
	total bool
}

// A label names some figures: it is a heading, a row's name, or the words of a clause.
type label struct {
	text  string
	terms []string
	axis  *axis
	unit  unit
	// kinds are those of the figures that stand under it, cited or not, and size is that of the latest.
	kinds kind
	size  float64
	// members are the cited figures that stand under it.
	members []*placed
	// heads has, for a title, the names of what stands under it.
	heads map[string]bool
}

// An axis has labels that exclude each other: the names in one column, or one table's headings.
type axis struct {
	role   role
	labels map[string]*label
}

type role int

const (
	ofRows role = iota
	ofColumns
	ofPhrases
	ofTitles
)

// A kind is a set of the sorts of figure that cannot be mistaken for each other.
type kind uint8

const (
	amount kind = 1 << iota
	share
	moment
)

func (f *figure) kind() kind {
	switch {
	case f.dates != nil:
		return moment
	case f.percent || f.readings[len(f.readings)-1].implied == "in percent":
		return share
	case f.currency == "" && f.readings[0].step < 1 && f.readings[0].value > -1 && f.readings[0].value < 1:
		return share | amount
	}
	return amount
}

// A catalogue makes labels, and keeps them in the order that they were met.
type catalogue struct{ all []*label }

// label returns an axis's label with some text, making it if it is new.
func (c *catalogue) label(a *axis, text string, terms func() []string) *label {
	l := a.labels[text]
	if l == nil {
		if a.labels == nil {
			a.labels = map[string]*label{}
		}
		l = &label{text: text, terms: terms(), axis: a}
		if a.role != ofPhrases {
			l.unit = unitOf(text)
		}
		a.labels[text], c.all = l, append(c.all, l)
	}
	return l
}

// labels yields all that a figure stands under.
func (s *setting) labels(yield func(*label) bool) {
	var named []*label
	if s.row != nil {
		named = s.row.labels
	}
	for _, list := range [][]*label{named, {s.column, s.phrase}, s.titles} {
		for _, l := range list {
			if l != nil && !yield(l) {
				return
			}
		}
	}
}

func (s *setting) hasTerm(term string) bool {
	for l := range s.labels {
		if slices.Contains(l.terms, term) {
			return true
		}
	}
	return false
}

// name tells a figure from the others under its title.
func (s *setting) name() string {
	for l := range s.labels {
		return strings.Join(l.terms, " ")
	}
	return ""
}

// caption is what a figure stands under, for a person to read, such as "South · Revenue".
func (s *setting) caption() string {
	const mostParts = 3
	var parts []string
	if s.row != nil {
		for _, l := range s.row.labels[:min(len(s.row.labels), mostParts)] {
			parts = with(parts, shortened(l.text))
		}
	}
	if s.column != nil && s.column.text != "" {
		parts = with(parts, shortened(s.column.text))
	}
	if len(parts) == 0 && s.clause != nil && len(s.clause.terms) > 0 {
		parts = append(parts, shortened(s.clause.text))
	} else if len(parts) == 0 && s.phrase != nil && s.phrase.text != "" {
		parts = append(parts, shortened(s.phrase.text))
	}
	return strings.Join(parts, " · ")
}

func shortened(text string) string {
	const most = 60
	text = strings.Trim(strings.Join(strings.Fields(text), " "), ` ,;:.(-*#"{}`)
	if len(text) > most {
		return parsers.Prefix(text, most) + "…"
	}
	return text
}
