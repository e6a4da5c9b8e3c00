package mcp

import "strings"

// A schema is as much of JSON Schema as every client accepts.
type schema struct {
	Type        string            `json:"type,omitempty"`
	Description string            `json:"description,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	AnyOf       []schema          `json:"anyOf,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
}

// A field is a property of an object. A name that ends in "!" is required.
type field struct {
	name string
	schema
}

func text(name, about string) field { return field{name, schema{Type: "string", Description: about}} }
func number(name, about string) field {
	return field{name, schema{Type: "integer", Description: about}}
}
func boolean(name, about string) field {
	return field{name, schema{Type: "boolean", Description: about}}
}

func choice(name string, values ...string) field {
	return field{name, schema{Type: "string", Enum: values}}
}

func list(name, about string, of schema) field {
	return field{name, schema{Type: "array", Description: about, Items: &of}}
}

func anyOf(name, about string, types ...string) field {
	f := field{name, schema{Description: about}}
	for _, kind := range types {
		one := schema{Type: kind}
		if kind == "array" {
			one.Items = &schema{Type: "object"} // Some clients refuse a list that does not say what it holds.
		}
		f.AnyOf = append(f.AnyOf, one)
	}
	return f
}

func object(fields ...field) schema {
	s := schema{Type: "object", Properties: map[string]schema{}}
	for _, f := range fields {
		name, required := strings.CutSuffix(f.name, "!")
		s.Properties[name] = f.schema
		if required {
			s.Required = append(s.Required, name)
		}
	}
	return s
}
