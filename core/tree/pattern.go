package tree

import (
	"fmt"
	"regexp"
	"strings"
)

// compile returns a test of whether a path fits a pattern of git's, or nil if git would
// match nothing with it. Like git, it goes by bytes: ? is one byte, not one character.
func compile(pattern string) func(path string) bool {
	const special = `*?[\`
	// Most patterns are a name or an ending, and a scan tries each on every file.
	if !strings.ContainsAny(pattern, special) {
		return func(path string) bool { return path == pattern }
	}
	if ending, ok := strings.CutPrefix(pattern, "*"); ok && !strings.ContainsAny(ending, special+"/") {
		return func(path string) bool { return strings.HasSuffix(path, ending) && !strings.Contains(path, "/") }
	}
	expression, ok := translate(asLatin1(pattern))
	if !ok {
		return nil
	}
	compiled, err := regexp.Compile(`(?s)^` + expression + `$`)
	if err != nil {
		return nil
	}
	return func(path string) bool { return compiled.MatchString(asLatin1(path)) }
}

// asLatin1 makes each byte a character, since a regular expression goes by characters.
func asLatin1(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x80 }) {
		return text
	}
	runes := make([]rune, len(text))
	for i := range runes {
		runes[i] = rune(text[i])
	}
	return string(runes)
}

// translate writes a pattern as a regular expression. It fails on one that ends too soon.
func translate(pattern string) (string, bool) {
	var b strings.Builder
	p := []rune(pattern)
	// Git takes the plain start off a pattern first, so ** may follow that as it may a slash.
	plain := strings.IndexAny(string(p), `*?[\`)
	for i := 0; i < len(p); i++ {
		switch p[i] {
		case '?':
			b.WriteString(`[^/]`)
		case '*':
			first := i
			for i+1 < len(p) && p[i+1] == '*' {
				i++
			}
			crosses := i > first && (len(string(p[:first])) == plain || p[first-1] == '/')
			switch rest := string(p[i+1:]); {
			case crosses && (rest == "" || strings.HasPrefix(rest, `\/`)):
				b.WriteString(`.*`)
			case crosses && rest[0] == '/':
				b.WriteString(`(?:.*/)?`)
				i++
			default:
				b.WriteString(`[^/]*`)
			}
		case '[':
			class, length := translateClass(p[i+1:])
			if length == 0 {
				return "", false
			}
			b.WriteString(class)
			i += length
		case '\\':
			if i++; i == len(p) {
				return "", false
			}
			fallthrough
		default:
			b.WriteString(regexp.QuoteMeta(string(p[i])))
		}
	}
	return b.String(), true
}

// translateClass reads what follows a [. It returns how much that is, with its ], or 0 if git would reject it.
func translateClass(p []rune) (class string, length int) {
	var members [256]bool
	negated := len(p) > 0 && (p[0] == '!' || p[0] == '^')
	i := 0
	if negated {
		i++
	}
	previous := rune(-1)
	for first := i; i < len(p) && (i == first || p[i] != ']'); i++ {
		name, _, closed := strings.Cut(string(p[i:]), "]")
		switch {
		case closed && len(name) > 2 && strings.HasPrefix(name, "[:") && strings.HasSuffix(name, ":"):
			named, err := regexp.Compile("[" + name + "]]")
			if err != nil || strings.ContainsAny(name, "^") || name == "[:word:" || name == "[:ascii:" {
				return "", 0
			}
			for c := range 0x80 {
				members[c] = members[c] || named.MatchString(string(rune(c)))
			}
			i, previous = i+len([]rune(name)), -1
		case p[i] == '-' && previous >= 0 && i+1 < len(p) && p[i+1] != ']':
			if i++; p[i] == '\\' && i+1 < len(p) {
				i++
			}
			for c := previous; c <= p[i]; c++ {
				members[c] = true
			}
			previous = -1
		default:
			if p[i] == '\\' && i+1 < len(p) {
				i++
			}
			members[p[i]], previous = true, p[i]
		}
	}
	if i >= len(p) {
		return "", 0
	}
	var b strings.Builder
	for c, member := range members {
		if member != negated && c != '/' {
			fmt.Fprintf(&b, `\x%02x`, c)
		}
	}
	// No name has a NUL, which keeps a class with no member well formed.
	return `[\x00` + b.String() + `]`, i + 1
}
