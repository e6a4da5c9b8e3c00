package ops

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"time"

	"docket/parsers/doc"
)

// A Value is the content of one cell.
type Value struct {
	doc.Value
	// bare is set for a plain string, whose first character has a meaning in a sheet.
	bare bool
}

// ValueForms says what a Value can be in JSON.
const ValueForms = `a string, a number, true, false, null, {"text":"…"}, {"formula":"=…"} or {"date":"2026-01-31"}`

// IsNumber reports whether a text is a number in JSON.
func IsNumber(text string) bool {
	return text != "" && strings.Trim(text, "0123456789+-.eE") == "" && json.Valid([]byte(text))
}

// UnmarshalJSON reads any of ValueForms.
func (v *Value) UnmarshalJSON(data []byte) error {
	var text string
	switch raw := string(bytes.TrimSpace(data)); {
	case raw == "null", raw == `""`:
		v.Kind = doc.EmptyValue
	case raw == "true", raw == "false":
		v.Value = doc.Value{Kind: doc.BoolValue, Text: strings.ToUpper(raw)}
	case IsNumber(raw):
		v.Value = doc.Value{Kind: doc.NumberValue, Text: raw}
	case json.Unmarshal(data, &text) == nil:
		v.Text, v.bare = text, true
	default:
		return v.readTagged(data)
	}
	return nil
}

func (v *Value) readTagged(data []byte) error {
	var tagged map[string]string
	if json.Unmarshal(data, &tagged) == nil && len(tagged) == 1 {
		if text, ok := tagged["text"]; ok {
			v.Text = text
			return nil
		}
		if formula := tagged["formula"]; formula != "" {
			v.Value = doc.Value{Kind: doc.FormulaValue, Text: "=" + strings.TrimPrefix(formula, "=")}
			return nil
		}
		for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05", "2006-01-02T15:04", time.RFC3339} {
			if at, err := time.Parse(layout, tagged["date"]); err == nil {
				v.Value = doc.Value{Kind: doc.DateValue, Text: tagged["date"], Time: at}
				return nil
			}
		}
	}
	return errors.New("a value is " + ValueForms)
}

// inSheet reads a plain string as a sheet does: "=" starts a formula, and "'" forces text.
func (v Value) inSheet() Value {
	switch {
	case v.bare && strings.HasPrefix(v.Text, "="):
		v.Kind = doc.FormulaValue
	case v.bare:
		v.Text = strings.TrimPrefix(v.Text, "'")
	}
	return Value{Value: v.Value}
}

// Data is a chart's categories, or the values of one series: a Range in a workbook, and a List on a slide.
type Data struct {
	Range string
	List  []Value
}

// UnmarshalJSON reads a string or a list.
func (d *Data) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &d.Range) == nil {
		d.Range = strings.TrimPrefix(d.Range, "=")
		return nil
	}
	return json.Unmarshal(data, &d.List)
}

func (d Data) empty() bool { return d.Range == "" && len(d.List) == 0 }

// A Colour is six hexadecimal digits in upper case, as in 1F4E79, or NoColour.
type Colour string

// NoColour takes a fill away, or gives text its automatic colour.
const NoColour Colour = "none"

// UnmarshalJSON reads the digits in either case, with or without a "#".
func (c *Colour) UnmarshalJSON(data []byte) error {
	digits := regexp.MustCompile(`^"(?:#?([0-9a-fA-F]{6})|none)"$`).FindSubmatch(data)
	if digits == nil {
		return errors.New("not a colour")
	}
	if *c = Colour(bytes.ToUpper(digits[1])); *c == "" {
		*c = NoColour
	}
	return nil
}

// A Box is a shape's place and size, in centimetres from the top left of its slide or sheet; what
// is nil stays as it is, or is chosen by the format. On a sheet it may be the Range to cover instead.
type Box struct {
	X      *float64 `json:"x"`
	Y      *float64 `json:"y"`
	Width  *float64 `json:"width"`
	Height *float64 `json:"height"`
	Range  string   `json:"-"`
}

// UnmarshalJSON reads an object, or a range such as "H2:N16".
func (b *Box) UnmarshalJSON(data []byte) error {
	const farthest = 1000
	type plain Box
	if json.Unmarshal(data, &b.Range) != nil {
		if err := decodeStrictly(data, (*plain)(b)); err != nil {
			return err
		}
	}
	outside := func(n *float64, least float64) bool { return n != nil && (*n < least || *n > farthest) }
	if *b == (Box{}) || outside(b.X, -farthest) || outside(b.Y, -farthest) || outside(b.Width, 0) || outside(b.Height, 0) {
		return errors.New("not a box")
	}
	return nil
}

func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
