package withhold

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"docket/core/config"
	"docket/parsers/charset"
)

type pattern struct {
	kind string
	// find has the match in its first group, and what must stand round it outside that.
	find    *regexp.Regexp
	confirm func(match string) bool
}

// patterns has cards before phones, since a card's digits could pass for a phone's.
var patterns = sync.OnceValue(func() []pattern {
	// What a letter looks like in a file that is read in the wrong encoding: an escape, perhaps with
	// the ASCII that is the second byte of a pair, or UTF-8's two bytes as a letter and a sign.
	const garbled = charset.EscapePattern + `[A-~]?|[\x{C0}-\x{52F}][\x{80}-\x{BF}\x{2C6}\x{2DC}\x{2013}-\x{2122}]`
	const secondByte = charset.EscapePattern + `[@-~]`
	const label = `(?:` + garbled + `|[\pL\pN-])+`
	return []pattern{
		{config.Email, regexp.MustCompile(`((?:` + garbled + `|[\pL\pN._%+'-])+@` + label + `(?:\.` + label + `)*\.(?:` + garbled + `|\pL){2,})`), func(string) bool { return true }},
		{config.Card, regexp.MustCompile(`(?:^|[^\w.]|` + secondByte + `)([2-6](?:\d{12,18}|\d{3}[ -]\d{4}[ -]\d{4}[ -]\d{1,4}|\d{3}[ -]\d{6}[ -]\d{4,5}))\b`), luhn},
		// A bare run of digits is far more often an amount or an id, so a phone number needs
		// a plus, a leading zero, brackets, or the grouping 3-3-4.
		{config.Phone, regexp.MustCompile(`(?:^|[^\w.,/-]|` + secondByte + `)(\+\d(?:[ .()-]{0,2}\d){7,14}|\(\d{2,5}\)(?:[ .-]?\d){6,8}|0[1-9](?:[ .-]?\d){8,10}|(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4})\b`), func(string) bool { return true }},
	}
})

func luhn(number string) bool {
	sum, double := 0, false
	for _, c := range slices.Backward([]byte(number)) {
		if c < '0' {
			continue
		}
		digit := int(c - '0')
		if double {
			digit = digit*2%10 + digit/5
		}
		sum, double = sum+digit, !double
	}
	return sum%10 == 0
}

// Redact puts a word in brackets, such as [email], in place of each thing that is to be redacted.
func (p Policy) Redact(text string) string { return p.redact(text, func(string) {}) }

func (p Policy) redact(text string, found func(kind string)) string {
	const shortest = 6
	if len(p.Read.Redact) == 0 || len(text) < shortest || !strings.ContainsAny(text, "@0123456789") {
		return text
	}
	// UTF-16 that was appended to another file has a NUL beside each letter.
	if narrow := strings.ReplaceAll(text, "\x00", ""); narrow != text {
		if redacted := p.redact(narrow, found); redacted != narrow {
			return redacted
		}
	}
	for _, pattern := range patterns() {
		if !slices.Contains(p.Read.Redact, pattern.kind) {
			continue
		}
		for _, at := range slices.Backward(pattern.find.FindAllStringSubmatchIndex(text, -1)) {
			if pattern.confirm(text[at[2]:at[3]]) {
				text = text[:at[2]] + "[" + pattern.kind + "]" + text[at[3]:]
				found(pattern.kind)
			}
		}
	}
	return text
}
