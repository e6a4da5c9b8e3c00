package value

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An Origin is where a value comes from, which sets how strictly it is fitted.
type Origin uint8

const (
	// FromAgent converts nothing but dates: the tool must see what the rules saw.
	FromAgent Origin = iota
	// FromTool also takes "8.7" for a number, and 1042 for text.
	FromTool
	// FromHistory is for the arguments of a call that has been made. It converts as FromTool does.
	FromHistory
	// FromLedger wants even optional fields: a fact that lacks one was kept
	// under another schema, and says nothing of it.
	FromLedger
)

// A Fitter gives values their types.
type Fitter struct {
	Origin Origin
	// Zone is that of times that name none.
	Zone *time.Location
}

// Fit returns v as type t, without the fields that t does not name. The path
// names v in an error, and in the maps that are returned.
func (f Fitter) Fit(v Value, t *Type, path string) (Value, error) {
	if t.Kind == Any || v == nil && t.Optional {
		return v, nil
	}
	switch v := v.(type) {
	case List:
		if t.Kind == ListKind {
			return f.list(v, t, path)
		}
	case *Map:
		if t.Kind == Record {
			return f.record(v, t, path)
		}
		if t.Kind == MapKind {
			return f.open(v, t, path)
		}
	default:
		if fitted, ok := f.scalar(v, t); ok {
			return fitted, nil
		}
	}
	want := t.String()
	if t.Kind == TimeKind {
		want += " such as 2025-03-31"
		if !t.DateOnly {
			want += "T14:00:00Z"
		}
	}
	return nil, fmt.Errorf("%s should be %s, and is %s", path, want, Describe(v))
}

func (f Fitter) converts() bool { return f.Origin == FromTool || f.Origin == FromHistory }

func (f Fitter) scalar(v Value, t *Type) (Value, bool) {
	text, isText := v.(string)
	number, isNumber := v.(*big.Rat)
	switch t.Kind {
	case Bool:
		_, ok := v.(bool)
		return v, ok
	case String:
		if isNumber && number.IsInt() && f.converts() {
			text, isText = Text(number), true
		}
		return text, isText && (t.Choices == nil || slices.Contains(t.Choices, text))
	case Number:
		if isText && f.converts() {
			parsed, err := ParseNumber(text)
			number, isNumber = parsed, err == nil
		}
		return number, isNumber && (!t.Whole || number.IsInt())
	case TimeKind:
		moment, ok := v.(Time)
		if isText {
			moment, ok = ParseTime(text, f.Zone)
		}
		if ok && t.DateOnly && !moment.IsDate {
			if isText {
				// The day as it was written: midnight in UTC is the day before in New York.
				return ParseTime(text[:len(time.DateOnly)], f.Zone)
			}
			moment = moment.Date()
		}
		return moment, ok
	}
	return nil, false
}

func (f Fitter) list(v List, t *Type, path string) (Value, error) {
	fitted := make(List, len(v))
	for i, item := range v {
		var err error
		if fitted[i], err = f.Fit(item, t.Elem, path+"["+strconv.Itoa(i)+"]"); err != nil {
			return nil, err
		}
	}
	return fitted, nil
}

func (f Fitter) open(v *Map, t *Type, path string) (Value, error) {
	fitted := &Map{Fields: make(map[string]Value, len(v.Fields)), Path: path, Open: true}
	for _, key := range v.Keys() {
		var err error
		if fitted.Fields[key], err = f.Fit(v.Fields[key], t.Elem, fitted.PathOf(key)); err != nil {
			return nil, err
		}
	}
	return fitted, nil
}

func (f Fitter) record(v *Map, t *Type, path string) (Value, error) {
	fitted := &Map{Fields: make(map[string]Value, len(t.Fields)), Path: path}
	if f.Origin == FromAgent || f.Origin == FromHistory {
		fitted.Sent = make(map[string]Value, len(v.Fields))
		maps.Copy(fitted.Sent, v.Fields)
	} else {
		fitted.Trimmed = true
	}
	for _, name := range t.Names() {
		field, given := v.Fields[name]
		if f.Origin == FromAgent {
			// Some tools ignore case, and would act on a value that no rule saw.
			for key := range v.Fields {
				if t.Fields[key] == nil && strings.EqualFold(key, name) {
					return nil, fmt.Errorf("%s should be spelled %s", fitted.PathOf(key), name)
				}
			}
		}
		if !given && (!t.Fields[name].Optional || f.Origin == FromLedger) {
			return nil, fmt.Errorf("%s is missing", fitted.PathOf(name))
		}
		var err error
		if fitted.Fields[name], err = f.Fit(field, t.Fields[name], fitted.PathOf(name)); err != nil {
			return nil, err
		}
		if given && fitted.Sent != nil {
			fitted.Sent[name] = fitted.Fields[name]
		}
	}
	return fitted, nil
}

// PathOf says where the value under a key is.
func (m *Map) PathOf(key string) string {
	if m.Open {
		return m.Path + "[" + Clip(key, 80) + "]"
	}
	return m.Path + "." + key
}
