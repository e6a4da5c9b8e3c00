package ipynb

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"docket/parsers/charset"
	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

// An object is part of the user's JSON. Its methods accept nil.
type object map[string]any

func decode(data []byte) (object, charset.Encoding, error) {
	reading, err := charset.Read(data, "") // JSON is Unicode, whatever the settings say.
	text, encoding := string(charset.Decode(data)), reading.Encoding
	switch {
	case err != nil:
		return nil, encoding, err
	case strings.TrimSpace(text) == "":
		return nil, encoding, doc.ErrEmpty
	case !strings.HasPrefix(strings.TrimSpace(text), "{"):
		return nil, encoding, fmt.Errorf("%w: it is not a JSON object", ErrNotNotebook)
	case reading.Invalid:
		// The decoder would give every stray byte the same stand-in.
		return nil, encoding, fmt.Errorf("%w: some of it is not valid %s", doc.ErrDamaged, encoding.Name)
	}
	root, err := unmarshal(text)
	if err != nil && (strings.Contains(text, "NaN") || strings.Contains(text, "Infinity")) {
		text = quoteNonNumbers(text)
		root, err = unmarshal(text)
	}
	var syntax *json.SyntaxError
	switch {
	case err == nil:
		return root, encoding, nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("its end is missing")
	case strings.Contains(text, "\n<<<<<<< "):
		err = errors.New("it has the marks of a merge conflict")
	case errors.As(err, &syntax):
		err = fmt.Errorf("line %d is not valid JSON (%w)", 1+strings.Count(text[:max(0, min(len(text), int(syntax.Offset))-1)], "\n"), err)
	}
	return nil, encoding, fmt.Errorf("%w: %w", doc.ErrDamaged, err)
}

func unmarshal(text string) (root object, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&root); err != nil {
		return nil, err
	}
	if strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		return nil, errors.New("something follows its end")
	}
	return root, nil
}

// nonNumbers matches NaN and Infinity, and strings, so as to pass over what is in those.
const nonNumbers = `"(?:[^"\\]|\\.)*"|NaN|-?Infinity`

// quoteNonNumbers makes strings of NaN and Infinity, which Python writes although JSON lacks them.
func quoteNonNumbers(text string) string {
	if !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
		return text
	}
	return regexp.MustCompile(nonNumbers).ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		return `"` + token + `"`
	})
}

type props []blocks.Prop

func (ps *props) add(class blocks.Class, name, value string) {
	*ps = append(*ps, blocks.Prop{Class: class, Name: name, Value: value})
}

// unfamiliar accounts for a value that is not where, or what, the format says.
func (ps *props) unfamiliar(value any) {
	ps.add(blocks.Opaque, "something that Docket does not know", digest(value))
}

func (o object) take(key string) any {
	value := o[key]
	delete(o, key)
	return value
}

func (o object) rest(own *props) {
	if len(o) > 0 {
		own.unfamiliar(o)
	}
}

func takeAs[T any](o object, key string, own *props) T {
	value := o.take(key)
	typed, ok := value.(T)
	if !ok && value != nil {
		own.unfamiliar([]any{key, value})
	}
	return typed
}

func (o object) list(key string, own *props) []any { return takeAs[[]any](o, key, own) }

func (o object) object(key string, own *props) object {
	if inner := takeAs[map[string]any](o, key, own); inner != nil {
		return inner
	}
	return object{}
}

// text takes a string, which may be stored as a list of its lines.
func (o object) text(key string, own *props) string {
	value := o.take(key)
	text, ok := joined(value)
	if !ok && value != nil {
		own.unfamiliar([]any{key, value})
	}
	return text
}

func joined(value any) (string, bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case json.Number:
		return string(v), true
	case []any:
		var b strings.Builder
		for _, line := range v {
			s, ok := line.(string)
			if !ok {
				return "", false
			}
			b.WriteString(s)
		}
		return b.String(), true
	}
	return "", false
}

func asString(value any) string {
	text, _ := joined(value)
	return text
}

// spell writes a value as indented JSON, with its keys in order.
func spell(value any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	_ = encoder.Encode(value) // What was decoded can be encoded.
	return strings.TrimSuffix(b.String(), "\n")
}

func digest(value any) string {
	encoded, _ := json.Marshal(value)
	sum := doc.SumOf(string(encoded))
	return string(sum[:])
}
