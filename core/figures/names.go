package figures

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// restOfCode is how far a bank account or a British postcode goes on after its first group.
func restOfCode(first, text string) (length int) {
	account, groups := len(first) == 4 && digits(first[2:]) == 2, 0
	for strings.HasPrefix(text[length:], " ") {
		group := text[length+1 : min(len(text), length+6)]
		group = group[:len(group)-len(strings.TrimLeft(group, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"))]
		if groups == 0 && len(group) == 3 && digits(group) == 1 && letters(group[1:]) == group[1:] && first[0] != 'Q' {
			return 4
		}
		if !account || group == "" || len(group) > 4 {
			break
		}
		if length, groups = length+1+len(group), groups+1; len(group) < 4 {
			break
		}
	}
	if groups < 3 {
		return 0
	}
	return length
}

// nameLength is how far a name, a code or a version goes on.
func (s *scanner) nameLength(text string) int {
	joiners := "-_./:@"
	if s.code {
		joiners = "_.$"
	}
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[i+1:])
		if !isLetter(r) && !unicode.IsDigit(r) && (!strings.ContainsRune(joiners, r) || !isLetter(next) && !unicode.IsDigit(next)) {
			return i
		}
	}
	return len(text)
}

// codeLength is the length of a time of day, a phone number or the like that a text starts with, or 0.
func codeLength(head, text string) int {
	n := digits(text)
	run := func(marks string) int {
		return len(strings.TrimRight(text[:len(text)-len(strings.TrimLeft(text, "0123456789"+marks))], marks))
	}
	switch rest := text[n:]; {
	case len(rest) > 1 && (rest[0] == ':' && digits(rest[1:]) == 2 || rest[0] == '/' && isDigit(rest[1]) && (n <= 2 || rest[1] == '0')):
		return run(":/.")
	case strings.HasPrefix(rest, "-") && strings.Count(text[:run("-")], "-") > 1:
		return run("-")
	case strings.HasSuffix(head, "(") && n <= 4 && strings.HasPrefix(rest, ")") && run(" -)") >= n+9:
		return run(" -)")
	case text[0] == '0' && n > 1 && !strings.HasSuffix(head, "."):
		return run(" -")
	case strings.HasSuffix(head, "+") && n <= 3 && run(" -()") >= 11:
		return run(" -()")
	}
	return 0
}

// citedYear reports a year that is part of the name of a law or a paper.
func citedYear(head, rest string) bool {
	return lastWord(head) == "act" || strings.HasSuffix(head, "(") && strings.HasPrefix(rest, ")") || lastWord(head) == "al"
}

// listNumber reports whether a number only counts off the items of a list, or the headings of a text.
func listNumber(head, number, rest string) bool {
	const longest = 12
	lead := head[max(0, len(head)-longest):]
	if i := strings.LastIndexByte(lead, '\n'); i >= 0 || len(lead) == len(head) {
		lead = lead[i+1:]
	}
	if strings.Trim(lead, " \t#>*-") != "" || digits(number) > 2 || strings.Contains(number, ",") {
		return false
	}
	title, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " \t"))
	return strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ") || strings.HasPrefix(rest, ".\t") ||
		(strings.Contains(number, ".") || strings.Contains(lead, "#")) && unicode.IsUpper(title)
}

// pointed reports whether a number names a thing, as in "slide 3", "pages 4 and 5", "#12" and "[7]".
func pointed(head, rest string) bool {
	if strings.HasSuffix(head, "#") || strings.HasSuffix(head, "[^") || strings.HasSuffix(head, "[") && strings.HasPrefix(rest, "]") {
		return true
	}
	head = strings.TrimRight(head[max(0, len(head)-40):], " \u00a0")
	for _, link := range []string{" and", " to", " of", ",", "-", "–"} {
		if list, ok := strings.CutSuffix(head, link); ok && list != "" && isDigit(list[len(list)-1]) {
			name := strings.TrimRight(list, "0123456789.,- ")
			word := lastWord(name)
			return words().pointers[word] && (strings.HasSuffix(word, "s") || link == " of" || link == "-" || link == "–")
		}
	}
	word := lastWord(head)
	if word == "no" || word == "fig" || word == "nr" || word == "pp" || word == "ext" {
		head = strings.TrimSuffix(head, ".")
	}
	return strings.HasSuffix(head, "§") || words().pointers[word] && strings.HasSuffix(strings.ToLower(head), word)
}
