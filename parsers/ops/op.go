package ops

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"docket/parsers/doc"
)

// Kind is what an operation does.
type Kind string

// The kinds of operation. The table in vocabulary.go has the fields of each.
const (
	// Create makes a new file, empty or from the template From. A new workbook has one sheet, Name or Sheet1.
	Create Kind = "create"
	// Write puts Rows in a block of cells, from its top left, or Text in a paragraph, a shape, a notebook's cell or lines.
	Write Kind = "write"
	// Fill puts Value in every cell of a range. A formula is written for the first, and shifts as in Excel.
	Fill Kind = "fill"
	// Replace puts With in place of Find, within At or the whole file, across runs of formatting.
	Replace Kind = "replace"
	// Insert makes a new thing take the place At; one past the end appends. With What, the thing goes on At.
	// It looks like its neighbour before it, or like the place Like, and takes none of that one's content.
	Insert Kind = "insert"
	// Delete removes rows, columns, lines, a sheet, slides, paragraphs, a notebook's cells or a shape.
	Delete Kind = "delete"
	// Move takes what is at At out, and puts it back so that it then starts at To.
	Move Kind = "move"
	// Rename gives a sheet, or a range, the name Name.
	Rename Kind = "rename"
	// Format gives a place the Look, or that of the place Like.
	Format Kind = "format"
	// Chart gives a chart its Categories and Series, and perhaps a Title.
	Chart Kind = "chart"
	// Comment adds a comment to the file itself, under the name Job.Author.
	Comment Kind = "comment"
	// Accept and Reject settle the tracked changes at At.
	Accept Kind = "accept"
	Reject Kind = "reject"
)

// An Op is one operation. A field that was not given is zero, or nil.
type Op struct {
	Kind Kind `json:"op"`
	// Path and Base name the file, and are of no concern to a format.
	Path string `json:"path"`
	Base string `json:"base"`

	// At is a locator: PL!B2:D9, PL!5:6, PL!D:D, PL, PL!chart:1, slide:3/shape:7!4:4, table:1!B2, para:13, cell:3, L7.
	At string `json:"at"`
	// To is a place of At's kind. Only its start counts. For a sheet it is the one whose position is taken.
	To string `json:"to"`
	// Like is a place in the same file or, for a slide, the name of a layout.
	Like string `json:"like"`

	// Values, Value and Text are three ways to give content. Rows and Texts read any of them.
	Values [][]Value `json:"values"`
	Value  *Value    `json:"value"`
	// Text has one string for each paragraph, line or notebook cell, or for each placeholder of a slide, the title first.
	Text Texts `json:"text"`

	Find string  `json:"find"`
	With *string `json:"with"`
	All  bool    `json:"all"`

	// Extend grows the ranges that ended just before new rows or columns: totals, charts, names and rules.
	Extend bool `json:"extend"`
	// What is one of the constants below, or "" for the kind of thing that At names.
	What string `json:"what"`
	// Name is that of a sheet or a range, or the description of a new picture.
	Name string `json:"name"`
	// From cites another file: the template of Create, or the picture to insert. Source has its bytes.
	From string `json:"from"`

	Look

	// Categories and each series' values are lists on a slide, and ranges in a workbook.
	Categories *Data    `json:"categories"`
	Series     []Series `json:"series"`
	Title      *string  `json:"title"`
	// Type is that of a new chart, one of ChartTypes. "" is a column chart.
	Type string `json:"type"`

	// Tracked writes the change as a tracked one, under the name Job.Author. Nil leaves it to the file's own setting.
	Tracked *bool `json:"tracked"`

	// Number counts from 1 in the list that the operation was given in. One that was derived, or a set, has none.
	Number int `json:"-"`
	// Short marks a Write that was given as a set: one Value for one place. These come first, and
	// each names its place as in the file that Apply was given, whatever those before it did.
	Short bool `json:"-"`
	// Source is the file that From cites.
	Source *Source `json:"-"`
	// Copy is only on a derived operation. It stands in for what the vocabulary cannot say: the content, or for
	// Format the look, is taken as it is stored at a place of another version, with its runs, pictures and outputs.
	Copy *Origin `json:"-"`
}

// What an Insert can put on a sheet, a slide or a paragraph, and the types of a notebook's cell.
const (
	WhatText     = "text"
	WhatPicture  = "picture"
	WhatTable    = "table"
	WhatChart    = "chart"
	WhatCode     = "code"
	WhatMarkdown = "markdown"
)

// ChartTypes are those of a new chart.
var ChartTypes = []string{"column", "bar", "line", "pie", "area"}

// A Look is the formatting that Format sets. What is nil stays as it is.
type Look struct {
	NumberFormat *string `json:"number_format"`
	Bold         *bool   `json:"bold"`
	Italic       *bool   `json:"italic"`
	// Colour is that of the text.
	Colour *Colour `json:"colour"`
	Fill   *Colour `json:"fill"`
	// Width is a column's: in characters in a workbook, as Excel has it, and elsewhere in centimetres.
	Width *float64 `json:"width"`
	// Style names one of the file's styles.
	Style  *string `json:"style"`
	Hidden *bool   `json:"hidden"`
	Box    *Box    `json:"box"`
}

// A Source is another file of the workspace, all of which the actor may see.
type Source struct {
	Path string
	Data []byte
}

// An Origin is a place in another version of the file.
type Origin struct {
	Version
	Locator string
}

// A Series is one of a chart's.
type Series struct {
	Name   string `json:"name"`
	Values Data   `json:"values"`
}

// Rows is the content as a block of cells. A Text gives a row for each of its strings.
func (op Op) Rows() [][]Value {
	if op.Value != nil {
		return [][]Value{{*op.Value}}
	}
	rows := op.Values
	for _, text := range op.Text {
		rows = append(rows, []Value{{Value: doc.Value{Text: text}}})
	}
	return rows
}

// Texts is the content as strings. It fails for values that are more than one column.
func (op Op) Texts() ([]string, error) {
	var texts []string
	for _, row := range op.Rows() {
		if len(row) != 1 {
			return nil, fmt.Errorf(`%s is not a block of cells: give "text" in place of "values"`, op.At)
		}
		texts = append(texts, row[0].Text)
	}
	return texts, nil
}

// NotFor is the error for a place that exists, and is of a kind that the operation does not take.
func (op Op) NotFor(takes string) error {
	return fmt.Errorf("%w %q: %s takes %s", doc.ErrBadLocator, op.At, op.Kind, takes)
}

// Fail returns an error that names the operation. Splice does this for what a Handler
// returns, so a format calls it only for a failure that comes to light as the file is saved.
func (op Op) Fail(err error) error {
	if _, named := errors.AsType[*Error](err); named || err == nil {
		return err
	}
	return &Error{Number: op.Number, Kind: op.Kind, Err: err}
}

// An Error is an operation that is malformed, or cannot be done.
type Error struct {
	Number int
	Kind   Kind
	Err    error
}

// Name is "operation 3 (insert)", or "" for one that has no number.
func (e *Error) Name() string {
	switch {
	case e.Number == 0:
		return ""
	case e.Kind == "":
		return fmt.Sprintf("operation %d", e.Number)
	}
	return fmt.Sprintf("operation %d (%s)", e.Number, e.Kind)
}

func (e *Error) Error() string { return strings.TrimPrefix(e.Name()+": ", ": ") + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Texts is a string, or a list of them.
type Texts []string

// UnmarshalJSON reads either.
func (t *Texts) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) == nil {
		*t = Texts{one}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(t))
}
