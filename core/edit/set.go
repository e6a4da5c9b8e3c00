package edit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"time"

	"docket/core/access"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers/doc"
)

// A Set changes one cell, run of lines, shape or paragraph of a file.
type Set struct {
	Target
	Locator string `json:"locator"`
	// Value is a string, a number, true, false, null, or an object with one of the
	// keys text, formula and date.
	Value json.RawMessage `json:"value"`
}

func isNumber(text string) bool {
	return text != "" && strings.Trim(text, "0123456789+-.eE") == "" && json.Valid([]byte(text))
}

// value reads a Set's value. Only in a cell does a string's first character have a meaning.
func (s Set) value(cell bool) (doc.Value, error) {
	raw := string(bytes.TrimSpace(s.Value))
	var text string
	switch {
	case raw == "null":
		return doc.Value{Kind: doc.EmptyValue}, nil
	case raw == "true", raw == "false":
		return doc.Value{Kind: doc.BoolValue, Text: strings.ToUpper(raw)}, nil
	case isNumber(raw):
		return doc.Value{Kind: doc.NumberValue, Text: raw}, nil
	case json.Unmarshal(s.Value, &text) != nil:
		return s.taggedValue()
	case text == "":
		return doc.Value{Kind: doc.EmptyValue}, nil
	case cell && strings.HasPrefix(text, "="):
		return doc.Value{Kind: doc.FormulaValue, Text: text}, nil
	case cell:
		text = strings.TrimPrefix(text, "'")
	}
	return doc.Value{Text: text}, nil
}

func (s Set) taggedValue() (doc.Value, error) {
	var tagged map[string]string
	if json.Unmarshal(s.Value, &tagged) == nil && len(tagged) == 1 {
		if text, ok := tagged["text"]; ok {
			return doc.Value{Text: text}, nil
		}
		if formula := tagged["formula"]; formula != "" {
			return doc.Value{Kind: doc.FormulaValue, Text: "=" + strings.TrimPrefix(formula, "=")}, nil
		}
		for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05", "2006-01-02T15:04", time.RFC3339} {
			if at, err := time.Parse(layout, tagged["date"]); err == nil {
				return doc.Value{Kind: doc.DateValue, Text: tagged["date"], Time: at}, nil
			}
		}
	}
	return doc.Value{}, stop.Errorf(stop.CodeInvalid, `the value for %s must be a string, a number, true, false, null, {"text":"…"}, {"formula":"=…"} or {"date":"2026-01-31"}`, place.Name(s.Path, s.Locator))
}

// spliced turns sets into a put for each file. Each of a file's places is named as in its base.
func (c *changeSet) spliced(sets []Set) ([]Put, error) {
	var bases []stored.Version
	byBase := map[stored.Version][]Set{}
	for _, set := range sets {
		base, err := c.existing(set.Target, "changed")
		if err != nil {
			return nil, err
		}
		if set.Locator == "" {
			return nil, stop.Errorf(stop.CodeBadPlace, "the set for %s names no locator", base.Path)
		}
		if i := slices.IndexFunc(bases, func(v stored.Version) bool { return v.Path == base.Path }); i < 0 {
			bases = append(bases, base)
		} else if bases[i] != base {
			return nil, stop.Errorf(stop.CodeInvalid, "the edit names two bases for %s, %s and %s: read it once, and use that hash throughout", base.Path, bases[i].Hash.Short(), base.Hash.Short())
		}
		byBase[base] = append(byBase[base], set)
	}
	puts := make([]Put, len(bases))
	for i, base := range bases {
		data, err := splice(c.snapshot.Filter, base, byBase[base])
		if err != nil {
			return nil, err
		}
		puts[i] = Put{Target: Target{base.Path, string(base.Hash)}, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
	}
	return puts, nil
}

func splice(filter access.Filter, base stored.Version, sets []Set) ([]byte, error) {
	file, err := filter.Workspace.Parse(base)
	if err != nil {
		return nil, err
	}
	editor, err := filter.Workspace.EditorOf(base.Path)
	switch {
	case err != nil:
		return nil, err
	case file.Problem != nil:
		return nil, stop.WithAdvice(stop.Errorf(stop.CodeInvalid, "nothing can be set in %s: %w", base.Path, file.Problem),
			". Give its whole new content with %s", stop.Argument("put"))
	case editor.Set == nil:
		return nil, stop.WithAdvice(stop.Errorf(stop.CodeInvalid, "nothing can be set in a %s file such as %s", file.Format, base.Path),
			". Give its whole new content with %s", stop.Argument("put"))
	}
	assignments := make([]doc.Assignment, len(sets))
	for i, set := range sets {
		assignments[i].Locator = set.Locator
		assignments[i].Value, err = set.value(file.HasCells())
		if err = cmp.Or(err, filter.CheckVisible(base, file, set.Locator)); err != nil {
			return nil, err
		}
	}
	data, err := filter.Workspace.Store.ReadBlob(base.Hash)
	if err != nil {
		return nil, err
	}
	if data, err = editor.Set(data, assignments); err == nil {
		return data, nil
	}
	err = &place.Error{Cite: place.Cite(base.Path, base.Hash, ""), Err: err}
	if stop.CodeOf(err) == stop.CodeFailed {
		err = stop.Errorf(stop.CodeInvalid, "%w", err)
	}
	return nil, err
}
