package policy

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"docket/core/policy/value"
)

// Brief writes a call's arguments on one line, as Describe does a fact.
func Brief(args []byte) string {
	record, err := parseArgs(args)
	if err != nil {
		return string(args)
	}
	return briefFields(record)
}

// Describe writes a fact for a prompt: on one line, without its key's fields,
// nulls and needless quotes. A fact that no longer counts at now shows only why.
func (p *Policy) Describe(fact Fact, now time.Time) string {
	if why := p.Lapse(fact, now); why != "" {
		return why
	}
	record, err := parseArgs(fact.Value)
	if err != nil {
		return "is damaged"
	}
	if c := p.ledger[fact.Collection]; c != nil {
		for _, name := range c.Key {
			delete(record.Fields, name)
		}
	}
	return briefFields(record)
}

func briefFields(record *value.Map) string {
	var words []string
	for _, name := range record.Keys() {
		if record.Fields[name] != nil {
			words = append(words, brief(name)+"="+brief(record.Fields[name]))
		}
	}
	return strings.Join(words, " ")
}

// brief quotes text only if it could be taken for more than one value, or for none.
func brief(v value.Value) string {
	switch v := v.(type) {
	case string:
		odd := func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+.:/@#", r)
		}
		if v != "" && !strings.ContainsFunc(v, odd) && !slices.Contains([]string{"true", "false", "null"}, v) {
			return v
		}
	case value.Time:
		return v.String()
	case value.List:
		words := make([]string, len(v))
		for i, item := range v {
			words[i] = brief(item)
		}
		return "[" + strings.Join(words, " ") + "]"
	case *value.Map:
		return "{" + briefFields(v) + "}"
	}
	return string(value.JSON(v))
}
