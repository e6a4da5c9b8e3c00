package calc

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

func patterns() family {
	return family{
		"REGEXTEST":    logical("ttn", func(c *call) bool { return c.expression(2).MatchString(c.str(0)) }),
		"REGEXEXTRACT": general("ttn", func(e *expr, _ []bool) bool { return len(e.args) > 2 && !e.args[2].isConstant(0) }, extract),
		"REGEXREPLACE": textual("tttn", replaceMatches),
	}
}

// expression compiles the second argument, with another that says whether case is ignored. Excel has PCRE2,
// which agrees with Go on what Go accepts, as long as the text is one line of ASCII and no match is empty.
func (c *call) expression(anyCase int) *regexp.Regexp {
	const longest = 1000
	s, pattern := c.str(0), c.str(1)
	if len(pattern) > longest || utf8.RuneCountInString(s) < len(s) && strings.ContainsAny(pattern, `\[`) || strings.ContainsAny(s, "\r\n\v") {
		c.unsure("a text or a pattern that programs read differently")
	}
	if c.flag(anyCase) {
		pattern = "(?i)" + pattern
	}
	// A counted repeat is compiled as that many copies.
	size := len(pattern) * (1 + 100*strings.Count(pattern, "{"))
	c.spend(100 + size*(4+len(s)/8))
	expression, err := regexp.Compile(pattern)
	if err != nil {
		c.unsure("a pattern that Docket cannot read")
	}
	return expression
}

func (c *call) matches(expression *regexp.Regexp) [][]int {
	if expression.MatchString("") {
		c.unsure("a pattern that matches nothing at all")
	}
	return expression.FindAllStringSubmatchIndex(c.str(0), -1)
}

func extract(c *call) operand {
	s, mode, found := c.str(0), c.intOr(2, 0), c.matches(c.expression(3))
	c.require(mode >= 0 && mode <= 2, errValue)
	c.require(found != nil, errNA)
	switch mode {
	case 0:
		return of(text(s[found[0][0]:found[0][1]]))
	case 1:
		return c.build(1, len(found), func(_, i int) Value { return text(s[found[i][0]:found[i][1]]) })
	}
	groups := found[0][2:]
	for i := range max(1, len(groups)) {
		if len(groups) == 0 || groups[i] < 0 {
			c.unsure("a group that matches nothing")
		}
	}
	return c.build(1, len(groups)/2, func(_, i int) Value { return text(s[groups[2*i]:groups[2*i+1]]) })
}

var numberedGroup = lazyPattern(`\$(\d+)`)

func replaceMatches(c *call) string {
	s, nth, expression := c.str(0), c.intOr(3, 0), c.expression(4)
	for _, m := range numberedGroup().FindAllStringSubmatch(c.str(2), -1) {
		c.require(atoi(m[1]) <= expression.NumSubexp(), errValue)
	}
	if strings.ContainsAny(numberedGroup().ReplaceAllString(c.str(2), ""), `$\`) {
		c.unsure("a replacement that programs read differently")
	}
	template, found := numberedGroup().ReplaceAllString(c.str(2), "$${$1}"), c.matches(expression)
	var b []byte
	from := 0
	for i, m := range found {
		if nth == 0 || nth == i+1 || nth == i-len(found) {
			c.hold(strings.Count(template, "$")*(m[1]-m[0]) + len(template))
			b, from = expression.ExpandString(append(b, s[from:m[0]]...), template, s, m), m[1]
		}
	}
	return string(b) + s[from:]
}

// lazyPattern compiles one of the package's own patterns when it is first used.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
