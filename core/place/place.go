// Package place reads and writes the syntax PATH[@HASH][#LOCATOR].
package place

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A hash is written with at least MinHashDigits and at most MaxHashDigits.
const (
	MinHashDigits = 8
	MaxHashDigits = 64
)

// A Place is a file, perhaps at a version, perhaps narrowed to a locator. With
// a hash it is a citation. Its fields are not escaped.
type Place struct {
	Path    string
	Hash    string
	Locator string
}

// String spells the place so that Parse gives it back.
func (p Place) String() string {
	s := escape(p.Path)
	if strings.HasPrefix(s, "-") {
		s = "%2D" + s[1:] // Or a command line would take it for a flag.
	}
	if p.Hash != "" {
		s += "@" + p.Hash
	}
	if p.Locator != "" {
		s += "#" + escape(p.Locator)
	}
	return s
}

// Exists reports whether a path names a file. A path that came with a hash
// starts at the workspace's root; one that did not, at the current folder.
type Exists func(path string, hashed bool) bool

// Parse reads a place. A name that holds %, #, @ or = should be percent-escaped,
// but is also understood as typed when it names a file that exists.
func Parse(s string, exists Exists) (Place, error) {
	escaped, err := parseEscaped(s)
	found := err == nil && exists(escaped.Path, escaped.Hash != "")
	if found && escaped.Hash != "" {
		return escaped, nil
	}
	for end := len(s); end > 0; end = strings.LastIndexAny(s[:end], "@#") {
		if p, err := withSuffix(s[:end], s[end:]); err == nil && exists(p.Path, p.Hash != "") {
			return p, nil
		}
	}
	// In logo@2x.png, the @ cannot start a hash.
	if name, rest, at := strings.Cut(s, "@"); err != nil && at && name != "" && strings.Contains(rest, ".") &&
		!strings.ContainsAny(rest, "@#") && !exists(Unescape(name), true) {
		return Place{Path: Unescape(s)}, nil
	}
	return escaped, err
}

// SplitValue cuts PLACE=VALUE at the first "=", unless that is inside the name
// of a file that exists.
func SplitValue(s string, exists Exists) (place, value string, ok bool) {
	place, value, ok = strings.Cut(s, "=")
	if p, err := Parse(place, exists); !ok || err == nil && exists(p.Path, p.Hash != "") {
		return place, value, ok
	}
	const longestPlace = 4096
	for end := len(place) + 1; end < min(len(s), longestPlace); end++ {
		if s[end] != '=' {
			continue
		}
		if p, err := Parse(s[:end], exists); err == nil && exists(p.Path, p.Hash != "") {
			return s[:end], s[end+1:], true
		}
	}
	return place, value, true
}

func parseEscaped(s string) (Place, error) {
	end := strings.IndexAny(s, "@#")
	if end < 0 {
		end = len(s)
	}
	if end == 0 {
		return Place{}, errors.New("it names no file")
	}
	return withSuffix(Unescape(s[:end]), s[end:])
}

// withSuffix reads the [@HASH][#LOCATOR] that follows a path.
func withSuffix(path, suffix string) (Place, error) {
	version, locator, located := strings.Cut(suffix, "#")
	if located && locator == "" {
		return Place{}, errors.New("nothing follows the #")
	}
	p := Place{Path: path, Locator: Unescape(locator)}
	if version == "" {
		return p, nil
	}
	var err error
	p.Hash, err = ParseHash(version[1:])
	return p, err
}

// ParseHash checks a hash or a prefix of one, and returns it in lower case.
func ParseHash(s string) (string, error) {
	hash := strings.ToLower(s)
	switch {
	case strings.Trim(hash, "0123456789abcdef") != "" || len(hash) > MaxHashDigits:
		return "", fmt.Errorf("%q is not a hash (an @ within a name is written %%40)", s)
	case len(hash) < MinHashDigits:
		return "", fmt.Errorf("the hash %q is too short: give at least %d digits", s, MinHashDigits)
	}
	return hash, nil
}

// escape also covers what a terminal would not show as it is, so that a printed
// citation can be typed back.
func escape(s string) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if strings.ContainsRune("%#@=", r) || r == utf8.RuneError || !unicode.IsPrint(r) ||
			unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			for _, c := range []byte(s[:size]) {
				fmt.Fprintf(&b, "%%%02X", c)
			}
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

// Unescape decodes a name. It leaves a % that is not followed by two hex digits as it is.
func Unescape(s string) string {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '%' && i+2 < len(s) {
			if c, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				b.WriteByte(byte(c))
				i += 2
				continue
			}
		}
		b.WriteByte(s[i])
	}
	return b.String()
}
