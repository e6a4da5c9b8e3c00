package withhold

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"docket/core/config"
	"docket/parsers/charset"
	"docket/parsers/notation"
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
	// A card's groups may stand in the boxes of a form, which read as cells.
	const gap = `(?:[ -]| \| )`
	return []pattern{
		{config.Email, regexp.MustCompile(`((?:` + garbled + `|[\pL\pN._%+'-])+@` + label + `(?:\.` + label + `)*\.(?:` + garbled + `|\pL){2,})`), func(string) bool { return true }},
		{config.Card, regexp.MustCompile(`(?:^|[^\w.]|` + secondByte + `)([2-6](?:\d{12,18}|\d{3}(?:` + gap + `\d{4}){2}` + gap + `\d{1,4}|\d{3}` + gap + `\d{6}` + gap + `\d{4,5}))\b`), luhn},
		// A bare run of digits is far more often an amount or an id, so a phone number needs
		// a plus, a leading zero, brackets, or the grouping 3-3-4.
		{config.Phone, regexp.MustCompile(`(?:^|[^\w.,/-]|` + secondByte + `)(\+\d(?:[ .()-]{0,2}\d){7,14}|\(\d{2,5}\)(?:[ .-]?\d){6,8}|0[1-9](?:[ .-]?\d){8,10}|(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4})\b`), func(string) bool { return true }},
	}
})

func luhn(number string) bool {
	sum, double := 0, false
	for _, c := range slices.Backward([]byte(number)) {
		if c < '0' || c > '9' {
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

// redact also finds what is partly struck out or raised. Only a line that holds such a thing loses its marks.
func (p Policy) redact(text string, found func(kind string)) string {
	if len(p.Read.Redact) == 0 || notation.Parts(text) == nil {
		return p.redactAsWritten(text, found)
	}
	var lines strings.Builder
	for line := range strings.Lines(text) {
		redacted, taken := line, 0
		for _, spelling := range [...]string{line, notation.Unmarked(line), notation.Plain(line)} {
			// Of these, the one that loses most leaves no part of an address behind.
			if result := p.redactAsWritten(spelling, found); result != spelling && lettersTaken(spelling, result) > taken {
				redacted, taken = result, lettersTaken(spelling, result)
			}
		}
		lines.WriteString(redacted)
	}
	return lines.String()
}

// lettersTaken counts the characters that redaction took out of a text.
func lettersTaken(text, redacted string) int {
	bare := strings.NewReplacer("["+config.Email+"]", "", "["+config.Phone+"]", "", "["+config.Card+"]", "")
	return utf8.RuneCountInString(bare.Replace(text)) - utf8.RuneCountInString(bare.Replace(redacted))
}

func (p Policy) redactAsWritten(text string, found func(kind string)) string {
	const shortest = 6
	if len(p.Read.Redact) == 0 || len(text) < shortest || !strings.ContainsAny(text, "@0123456789") {
		return text
	}
	// UTF-16 that was appended to another file has a NUL beside each letter.
	if narrow := strings.ReplaceAll(text, "\x00", ""); narrow != text {
		if redacted := p.redactAsWritten(narrow, found); redacted != narrow {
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
