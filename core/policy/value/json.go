package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Limits on JSON that is read.
const (
	MaxBytes  = 16 << 20
	maxDepth  = 256
	maxDigits = 400
)

// Parse reads one JSON value. Unlike encoding/json it keeps numbers exact, and
// refuses a repeated key or broken UTF-8, which two programs may read differently.
func Parse(data []byte) (Value, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%d bytes are over the limit of 16 MiB", len(data))
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !utf8.Valid(data) {
		return nil, errors.New("not JSON: the text is not UTF-8")
	}
	if !json.Valid(data) {
		return nil, fmt.Errorf("not JSON: %w", json.Unmarshal(data, new(json.RawMessage)))
	}
	r := reader{rest: string(data)}
	return r.value(0)
}

// A reader walks JSON that is known to be valid.
type reader struct{ rest string }

// next skips to the next value or closing bracket, and returns its first byte.
func (r *reader) next() byte {
	for {
		switch c := r.rest[0]; c {
		case ' ', '\t', '\r', '\n', ',', ':':
			r.rest = r.rest[1:]
		default:
			return c
		}
	}
}

func (r *reader) take(n int) string {
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) value(depth int) (Value, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("nested deeper than the limit of %d levels", maxDepth)
	}
	switch r.next() {
	case '"':
		return r.text()
	case '{':
		return r.object(depth)
	case '[':
		list := List{}
		for r.take(1); r.next() != ']'; {
			item, err := r.value(depth + 1)
			if err != nil {
				return nil, err
			}
			list = append(list, item)
		}
		r.take(1)
		return list, nil
	}
	end := strings.IndexAny(r.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(r.rest)
	}
	switch word := r.take(end); word {
	case "null":
		return nil, nil
	case "true", "false":
		return word == "true", nil
	default:
		return ParseNumber(word)
	}
}

func (r *reader) object(depth int) (Value, error) {
	fields := map[string]Value{}
	for r.take(1); r.next() != '}'; {
		key, err := r.text()
		if err != nil {
			return nil, err
		}
		if _, twice := fields[key]; twice {
			return nil, fmt.Errorf("the key %q is given twice", Clip(key, 40))
		}
		if fields[key], err = r.value(depth + 1); err != nil {
			return nil, err
		}
	}
	r.take(1)
	return &Map{Fields: fields}, nil
}

func (r *reader) text() (string, error) {
	end, escaped := 1, false
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	quoted := r.take(end + 1)
	if !escaped {
		return quoted[1:end], nil
	}
	var text string
	err := json.Unmarshal([]byte(quoted), &text)
	return text, err
}

// ParseNumber reads a decimal number exactly.
func ParseNumber(text string) (*big.Rat, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return new(big.Rat).SetInt64(n), nil
	}
	if strings.Trim(text, "0123456789+-.eE") == "" {
		digits, power, _ := strings.Cut(strings.ToLower(text), "e")
		if exponent, _ := strconv.Atoi(power); len(digits) > maxDigits || exponent > maxDigits || exponent < -maxDigits {
			return nil, fmt.Errorf("the number %s is over the limit of %d digits", Clip(text, 20), maxDigits)
		}
		if n, ok := new(big.Rat).SetString(text); ok {
			return n, nil
		}
	}
	return nil, fmt.Errorf("%q is not a number", Clip(text, 40))
}

// JSON writes the one form that equal values share: keys in order, no spaces,
// and numbers as plain decimals.
func JSON(v Value) json.RawMessage { return appendJSON(nil, v) }

func appendJSON(out []byte, v Value) []byte {
	switch v := v.(type) {
	case bool:
		return strconv.AppendBool(out, v)
	case string:
		return appendText(out, v)
	case *big.Rat:
		return append(out, decimal(v, 20)...)
	case Time, time.Duration:
		return appendText(out, Text(v))
	case List:
		out = append(out, '[')
		for i, item := range v {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(out, item)
		}
		return append(out, ']')
	case *Map:
		out = append(out, '{')
		for i, key := range v.Keys() {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(append(appendText(out, key), ':'), v.Fields[key])
		}
		return append(out, '}')
	}
	return append(out, "null"...)
}

func appendText(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r < ' ' || r == '\u2028' || r == '\u2029':
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
