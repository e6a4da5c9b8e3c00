package search

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on a query.
const (
	mostQueryBytes = 4 << 10
	mostTerms      = 32
)

// A Query is what is looked for. It is immutable, and safe for concurrent use.
type Query struct {
	terms []term
	// loose is set if a hit needs only one of the terms.
	loose bool
	// together is all the terms as one phrase.
	together []byte
	pattern  *regexp.Regexp
}

// A term is a folded word or phrase. With a pattern, it is a word that each match holds.
type term struct {
	text   []byte
	phrase bool
	weight float32
	// rarest is the index of the byte of text that is likely to be least common.
	rarest int
}

// Words reads a query of words, which must all be found, and phrases in double quotes.
func Words(text string) (*Query, error) {
	if len(text) > mostQueryBytes {
		return nil, fmt.Errorf("a query may have %d bytes, and this has %d", mostQueryBytes, len(text))
	}
	q := &Query{}
	parts := strings.Split(strings.NewReplacer("“", `"`, "”", `"`, "„", `"`).Replace(text), `"`)
	for i, part := range parts {
		if i%2 == 1 && i < len(parts)-1 {
			q.add(fold(part), true)
			continue
		}
		// A no-break space may stand within a figure.
		for _, word := range strings.FieldsFunc(part, func(r rune) bool { return r <= ' ' || r == '\u3000' }) {
			word = fold(word)
			if bare := strings.TrimLeft(strings.TrimRight(word, ".,;:!?)'。、"), "('$€£¥"); bare != "" {
				word = bare
			}
			q.add(word, false)
		}
	}
	switch {
	case len(q.terms) == 0:
		return nil, errors.New("there is nothing to search for: give a word, a figure, or a phrase in double quotes")
	case len(q.terms) > mostTerms:
		return nil, fmt.Errorf("a query may have %d words, and this has %d: keep the rarest, or put a phrase in double quotes", mostTerms, len(q.terms))
	}
	return q, nil
}

func (q *Query) add(text string, phrase bool) {
	if text == "" {
		return
	}
	if len(q.together) > 0 {
		q.together = append(q.together, ' ')
	}
	q.together = append(q.together, text...)
	if !slices.ContainsFunc(q.terms, func(t term) bool { return string(t.text) == text }) {
		q.terms = append(q.terms, term{[]byte(text), phrase, 1, rarest(text)})
	}
}

func rarest(text string) (at int) {
	const commonFirst = " etaoinsrhldcu012mfpgwyb3456789vkxjqz"
	rank := func(c byte) int {
		if c >= 0xc0 {
			return 0 // It starts every letter of some script.
		}
		if i := strings.IndexByte(commonFirst, c); i >= 0 {
			return i
		}
		return len(commonFirst) / 2
	}
	for i := range len(text) {
		if rank(text[i]) > rank(text[at]) {
			at = i
		}
	}
	return at
}

// Pattern reads a regular expression. It ignores case, unless it says (?-i).
func Pattern(text string) (*Query, error) {
	if text == "" || len(text) > mostQueryBytes {
		return nil, fmt.Errorf("a regular expression must have 1 to %d bytes", mostQueryBytes)
	}
	tree, err := syntax.Parse(text, syntax.Perl)
	q := &Query{}
	if err == nil {
		q.pattern, err = regexp.Compile("(?im)" + text)
	}
	if cause, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("the regular expression is not valid: %s in `%s`. The syntax is RE2's, with no look-around or back-references", cause.Code, cause.Expr)
	} else if err != nil {
		return nil, err
	}
	if word := required(tree); len(word) > 1 {
		q.add(word, false)
	}
	return q, nil
}

// required returns the longest run of plain letters that every match holds.
func required(tree *syntax.Regexp) (longest string) {
	var words []string
	switch tree.Op {
	case syntax.OpLiteral:
		words = strings.FieldsFunc(string(tree.Rune), func(r rune) bool { return r >= utf8.RuneSelf || !unicode.IsLetter(r) })
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range tree.Sub {
			words = append(words, required(sub))
		}
	}
	for _, word := range words {
		if len(word) > len(longest) {
			longest = strings.ToLower(word)
		}
	}
	return longest
}

// Loosen returns a query for any one of the words, or nil if that would be no other.
// A long run in a script with no spaces is cut into pairs of characters.
func (q *Query) Loosen() *Query {
	loose := &Query{loose: true}
	for _, t := range q.terms {
		runes := bytes.Runes(t.text)
		if t.phrase || len(runes) < 3 || !slices.ContainsFunc(runes, unspaced) {
			loose.add(string(t.text), t.phrase)
			continue
		}
		for i := 1; i < len(runes) && len(loose.terms) < mostTerms; i++ {
			if unspaced(runes[i-1]) && unspaced(runes[i]) {
				loose.add(string(runes[i-1:i+1]), false)
			}
		}
	}
	if loose.terms = loose.terms[:min(len(loose.terms), mostTerms)]; q.pattern != nil || len(loose.terms) < 2 {
		return nil
	}
	return loose
}

// Counts has the number of times that each term of a query stands in some files.
type Counts [mostTerms]int

// Count counts the terms in one file.
func (q *Query) Count(e *Extract) (counts Counts, err error) {
	if err := e.load(foldedSection); err != nil {
		return counts, err
	}
	for i, t := range q.terms {
		counts[i] = bytes.Count(e.parts[foldedSection], t.text)
	}
	return counts, nil
}

// Weigh returns the query with more weight on the terms that are rare in some files.
func (q *Query) Weigh(files []Counts) *Query {
	weighed := *q
	weighed.terms = slices.Clone(q.terms)
	for i := range weighed.terms {
		total := 0
		for _, counts := range files {
			total += counts[i]
		}
		weighed.terms[i].weight = float32(1 / math.Log2(2+float64(total)))
	}
	return &weighed
}
