package config

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// Read says what agents may see.
type Read struct {
	Deny []Glob `toml:"deny"`
	// Allow names what may be read although it is ignored, or looks like a secret. Deny wins over it.
	Allow    []Glob   `toml:"allow"`
	Withhold []string `toml:"withhold"`
	Redact   []string `toml:"redact"`
}

// What can be withheld, and what can be redacted.
const (
	Hidden   = "hidden"
	Metadata = "metadata"
	Embedded = "embedded"

	Email = "email"
	Phone = "phone"
	Card  = "card"
)

func (r Read) check() error {
	for _, list := range []struct {
		key            string
		given, allowed []string
	}{{"withhold", r.Withhold, []string{Hidden, Metadata, Embedded}}, {"redact", r.Redact, []string{Email, Phone, Card}}} {
		for _, word := range list.given {
			if !slices.Contains(list.allowed, word) {
				return valueError{word, fmt.Sprintf("%s takes %s, not %q", list.key, strings.Join(list.allowed, ", "), word)}
			}
		}
	}
	return checkGlobs(slices.Concat(r.Deny, r.Allow))
}

// A Glob picks files, whatever their letter case. With no slash it matches a name at
// any depth, and with one it starts at the workspace's root. A folder takes in all that it holds.
type Glob string

func checkGlobs(globs []Glob) error {
	for _, glob := range globs {
		if glob == "" || !doublestar.ValidatePattern(string(glob)) || strings.Contains(string(glob), `\`) {
			return valueError{string(glob), fmt.Sprintf(`%q is not a glob: write it with /, like "hr/**" or "*.xlsx"`, glob)}
		}
	}
	return nil
}

// AnyMatches reports whether any of the globs picks a path.
func AnyMatches(globs []Glob, name string) bool {
	return slices.ContainsFunc(globs, func(glob Glob) bool {
		pattern := strings.TrimSuffix(fold(string(glob)), "/")
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		return doublestar.MatchUnvalidated(pattern, fold(name)) || doublestar.MatchUnvalidated(pattern+"/**", fold(name))
	})
}

// fold spells a path as a file system that ignores case and composition sees it.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
