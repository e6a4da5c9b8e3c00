package value

import (
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"
)

// A Kind is a family of types.
type Kind uint8

// The kinds. Any is the type of what is known only when a rule runs.
const (
	Any Kind = iota
	Null
	Bool
	String
	Number
	TimeKind
	Duration
	ListKind
	// MapKind has any keys, and one type of value.
	MapKind
	// Record has named fields.
	Record
)

// A Type says what a value may be.
type Type struct {
	Kind Kind
	// Optional lets the value be null or left out.
	Optional bool
	// Whole narrows a Number, DateOnly a TimeKind, and Choices a String.
	Whole, DateOnly bool
	Choices         []string
	// Elem is what a list or a map holds.
	Elem   *Type
	Fields map[string]*Type
	// Constant is the value itself, where that is known before a rule runs.
	Constant Value
}

// The plain types.
var (
	AnyType      = &Type{}
	BoolType     = &Type{Kind: Bool}
	StringType   = &Type{Kind: String}
	NumberType   = &Type{Kind: Number}
	TimeType     = &Type{Kind: TimeKind}
	DurationType = &Type{Kind: Duration}
)

// ListOf returns the type of a list.
func ListOf(elem *Type) *Type { return &Type{Kind: ListKind, Elem: elem} }

// MapOf returns the type of a map.
func MapOf(elem *Type) *Type { return &Type{Kind: MapKind, Elem: elem} }

// Names returns a record's fields in order.
func (t *Type) Names() []string { return slices.Sorted(maps.Keys(t.Fields)) }

func (t *Type) String() string {
	switch {
	case len(t.Choices) > 0:
		return "one of " + strings.Join(t.Choices, ", ")
	case t.Whole:
		return "a whole number"
	case t.DateOnly:
		return "a date"
	}
	return [...]string{"anything", "null", "true or false", "text", "a number", "a time", "a duration", "a list", "a map", "a record"}[t.Kind]
}

// TypeOf returns the type of a constant.
func TypeOf(v Value) *Type {
	switch v := v.(type) {
	case bool:
		return &Type{Kind: Bool, Constant: v}
	case string:
		return &Type{Kind: String, Constant: v}
	case *big.Rat:
		return NumberType
	case Time:
		return TimeType
	case time.Duration:
		return DurationType
	case List:
		types := make([]*Type, len(v))
		for i, item := range v {
			types[i] = TypeOf(item)
		}
		return &Type{Kind: ListKind, Elem: Common(types...), Constant: v}
	case *Map:
		record := &Type{Kind: Record, Fields: map[string]*Type{}}
		for name, field := range v.Fields {
			record.Fields[name] = TypeOf(field)
		}
		return record
	}
	return &Type{Kind: Null}
}

// Common returns what can be said of a value that has one of several types.
func Common(types ...*Type) *Type {
	var common *Type
	for _, t := range types {
		switch {
		case t.Kind == Null:
		case common == nil:
			plain := *t
			plain.Constant = nil
			common = &plain
		case t.Kind != common.Kind:
			return AnyType
		case t.Kind == Record:
			shared := map[string]*Type{}
			for name, field := range common.Fields {
				if other, ok := t.Fields[name]; ok {
					shared[name] = Common(field, other)
				}
			}
			if len(shared) < min(len(t.Fields), len(common.Fields)) {
				return AnyType
			}
			common.Fields = shared
		case t.Elem != nil:
			common.Elem = Common(common.Elem, t.Elem)
		case !slices.Equal(t.Choices, common.Choices):
			common.Choices = nil
		}
	}
	if common == nil {
		return AnyType
	}
	return common
}

// KindOf returns the kind of a value. Every map is a Record.
func KindOf(v Value) Kind {
	switch v.(type) {
	case List:
		return ListKind
	case *Map:
		return Record
	}
	return TypeOf(v).Kind
}
