package tree

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"docket/parsers/charset"
)

// IgnoreFiles keep files out of scans, with git's syntax. The later one wins.
var IgnoreFiles = [...]string{".gitignore", ".docketignore"}

type rule struct {
	// dir is the folder of the ignore file, with a trailing slash unless it is the root.
	dir     string
	pattern string
	// anchored patterns match the path below dir; the others, a name at any depth.
	anchored, negated, dirOnly bool
}

// rules are in rising order of precedence.
type rules []rule

// with returns the rules followed by those of one ignore file.
func (rs rules) with(dir string, data []byte) rules {
	rs = slices.Clip(rs)
	for line := range strings.Lines(string(charset.Decode(data))) {
		line = trimTrailingSpaces(strings.TrimRight(line, "\r\n"))
		if line == "" || line[0] == '#' {
			continue
		}
		r := rule{dir: dir}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.dirOnly = strings.CutSuffix(line, "/")
		r.anchored = strings.Contains(line, "/")
		r.pattern = escapeBraces(strings.TrimPrefix(line, "/"))
		if strings.HasSuffix(r.pattern, "/**") {
			r.pattern += "/*" // To git, x/** is what is inside x, and not x itself.
		}
		if doublestar.ValidatePattern(r.pattern) {
			rs = append(rs, r)
		}
	}
	return rs
}

func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// escapeBraces turns off doublestar's {a,b}, which git does not have.
func escapeBraces(pattern string) string {
	var b strings.Builder
	escaped := false
	for _, c := range []byte(pattern) {
		if !escaped && (c == '{' || c == '}') {
			b.WriteByte('\\')
		}
		b.WriteByte(c)
		escaped = !escaped && c == '\\'
	}
	return b.String()
}

// ignore reports whether the entry called name in dir is left out.
func (rs rules) ignore(dir, name string, isDir bool) bool {
	for _, r := range slices.Backward(rs) {
		subject := name
		if r.anchored {
			subject = dir[len(r.dir):] + name
		}
		if (isDir || !r.dirOnly) && doublestar.MatchUnvalidated(r.pattern, subject) {
			return !r.negated
		}
	}
	return false
}
