// Package prose puts together the sentences in which every format tells of a change.
package prose

import (
	"fmt"
	"strings"
)

// Capital starts a sentence. Only a letter of ASCII is changed.
func Capital(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Plural picks the word that goes with a number.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Count is a number with its noun, as in "3 cells".
func Count(n int, noun string) string { return fmt.Sprintf("%d %s%s", n, noun, Plural(n, "", "s")) }

// Series lists things, as in "a, b and c". Past most of them, it counts the rest.
func Series(items []string, most int) string {
	switch n := len(items); {
	case n > most+1:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), n-most)
	case n > 1:
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}

// List joins at most some words with commas, and counts the others.
func List(words []string, most int) string {
	if len(words) <= most {
		return strings.Join(words, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(words[:most], ", "), len(words)-most)
}

// Quote puts the start of a text in quotation marks.
func Quote(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count == most {
			return "“" + text[:i] + "…”"
		}
		count++
	}
	return "“" + text + "”"
}
