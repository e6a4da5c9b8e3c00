package parsers

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"docket/parsers/ops"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
)

// An Entry is one cell, paragraph or shape, as a person would type it.
type Entry struct {
	Locator, Text string
	// Cell is set for a cell of a sheet, and typed if that tells numbers, dates and text apart.
	Cell, typed bool
	percent     bool
}

// ErrNotOne is a place that is not one cell, paragraph or shape.
var ErrNotOne = errors.New("put the cursor on one cell, paragraph or shape")

const dateAndTime = "2006-01-02 15:04:05"

// EntryAt returns what stands at a place. An empty cell is one too.
func (f *File) EntryAt(locator string) (Entry, error) {
	if locator == "" {
		return Entry{}, ErrNotOne
	}
	if book, ok := f.Doc.(*grid.Book); ok {
		place, _, err := book.ParsePlace(locator)
		if err != nil || place.Whole || !place.Area.Single() {
			return Entry{}, ErrNotOne
		}
		return cellEntry(place), nil
	}
	selection, err := f.Select(locator)
	if err != nil {
		return Entry{}, err
	}
	for r := range selection.Records {
		if r.Locator != selection.Locator {
			return Entry{}, ErrNotOne
		}
		return Entry{Locator: r.Locator, Text: r.Text}, nil
	}
	return Entry{Locator: selection.Locator}, nil
}

func cellEntry(place grid.Place) Entry {
	s, row, col := place.Sheet, place.Area.Top, place.Area.Left
	c, format := s.At(row, col), s.FormatAt(row, col)
	v := s.Value(c)
	e := Entry{Locator: place.Locator(), Text: v.String(), Cell: true, typed: s.Book.Dialect == nil, percent: strings.Contains(format.Code, "%")}
	switch f := s.Formulas[c.Formula]; {
	case !e.typed:
	case f != nil:
		e.Text = f.Text(row, col)
	case v.Kind == formula.Number && format.IsDate() && v.Num >= 61:
		// From March 1900 on, days are counted evenly.
		known := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
		at := time.Unix(known.Unix()+int64(math.Round((v.Num-numfmt.Serial(known, s.Book.Date1904))*86400)), 0).UTC()
		e.Text = strings.TrimSuffix(at.Format(dateAndTime), " 00:00:00")
	case v.Kind == formula.Number && e.percent:
		e.Text = shifted(e.Text, 100, 1) + "%"
	case v.Kind == formula.Text:
		if e.Text != "" && !bytes.Equal(e.Value(e.Text), tagged("text", e.Text)) {
			e.Text = "'" + e.Text
		}
	}
	return e
}

// shifted multiplies a decimal number by a fraction, with no error of rounding.
func shifted(number string, by, over int64) string {
	x, _ := new(big.Rat).SetString(number)
	near, _ := x.Mul(x, big.NewRat(by, over)).Float64()
	return strconv.FormatFloat(near, 'f', -1, 64)
}

func tagged(tag, text string) json.RawMessage {
	data, _ := json.Marshal(map[string]string{tag: text}) // Any string can be encoded.
	return data
}

// Value reads what a person typed in the entry's place, as one of ops.ValueForms. In a workbook that is as
// Excel would: a formula, a number with or without separators or a percent sign, a date, TRUE or FALSE, or else text.
func (e Entry) Value(typed string) json.RawMessage {
	trimmed := strings.TrimSpace(typed)
	figure, hasSign := strings.CutSuffix(trimmed, "%")
	_, isFigure := grid.ParseFigure(figure, false)
	figure = strings.NewReplacer(",", "", " ", "", "+", "").Replace(figure)
	switch upper := strings.ToUpper(trimmed); {
	case typed == "" && e.Cell:
		return json.RawMessage("null")
	case !e.typed:
	case strings.HasPrefix(typed, "'"):
		typed = typed[1:]
	case strings.HasPrefix(trimmed, "="):
		return tagged("formula", trimmed)
	case upper == "TRUE", upper == "FALSE":
		return json.RawMessage(strings.ToLower(upper))
	case isFigure && ops.IsNumber(figure) && (hasSign || e.percent):
		return json.RawMessage(shifted(figure, 1, 100))
	case isFigure && ops.IsNumber(figure):
		return json.RawMessage(figure)
	case ops.IsNumber(trimmed):
		return json.RawMessage(trimmed)
	default:
		for _, layout := range []string{time.DateOnly, dateAndTime, "2006-01-02 15:04"} {
			if _, err := time.Parse(layout, trimmed); err == nil {
				return tagged("date", strings.Replace(trimmed, " ", "T", 1))
			}
		}
	}
	return tagged("text", typed)
}
