package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/core/tomlfile"
	"docket/parsers/charset"
)

// Encodings says what text files with no byte order mark are stored in, in the order of the settings' lines.
type Encodings []encodingLine

type encodingLine struct {
	files Glob
	name  charset.Name
}

// Of returns the encoding that the last line to match a path names, or none.
func (e Encodings) Of(path string) charset.Name {
	for _, line := range slices.Backward(e) {
		if AnyMatches([]Glob{line.files}, path) {
			return line.name
		}
	}
	return ""
}

// GlobFor returns a glob that picks a path, and not a file of the same name elsewhere.
func GlobFor(path string) Glob {
	glob := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`*[]{}\`, r) || !strconv.IsPrint(r) {
			return '?'
		}
		return r
	}, path)
	if !strings.Contains(glob, "/") {
		glob = "/" + glob
	}
	return Glob(glob)
}

// parseEncodings checks the table that the settings in data have, and puts its lines in order.
func parseEncodings(table map[string]string, data []byte) (Encodings, error) {
	if len(table) == 0 {
		return nil, nil
	}
	top, err := tomlfile.Parse(File, data)
	if err != nil {
		return nil, err
	}
	lineOf := func(glob string) int { return top.Get("encodings").Get(glob).Line() }
	var lines Encodings
	for _, glob := range slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(lineOf(a)-lineOf(b), cmp.Compare(a, b)) }) {
		name, err := charset.Lookup(table[glob])
		if err = cmp.Or(checkGlobs([]Glob{Glob(glob)}), err); err != nil {
			return nil, fmt.Errorf("%s line %d: %w", File, lineOf(glob), err)
		}
		lines = append(lines, encodingLine{Glob(glob), name})
	}
	return lines, nil
}
