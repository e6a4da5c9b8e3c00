package figures

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// stranger returns a name that the words give a figure in place of its row's, and that the evidence does not have; or "".
// Any word may be a row's name put another way, so only two kinds count: a proper name, and another kind of cost.
func (q *inquiry) stranger(source *placed) string {
	if source.row == nil || source.row.total || len(source.row.labels) == 0 || len(source.row.labels[0].axis.labels) < 2 || q.isExtreme(source) ||
		slices.ContainsFunc(source.row.labels, func(l *label) bool { return q.weight(l, nil) > 0 }) {
		return ""
	}
	v := vocab()
	isCost := slices.ContainsFunc(source.row.labels, func(l *label) bool { return anyIn(l.terms, v.costKinds) })
	// Where the column says what is measured, the rows say whose it is.
	isOwned := source.column != nil && slices.ContainsFunc(source.row.labels, func(l *label) bool { return len(timeless(l.terms)) == len(l.terms) }) &&
		slices.ContainsFunc(timeless(source.column.terms), func(term string) bool { return q.weights[term] >= sure && !oneOf(term, "amount valu total") })
	for _, text := range q.f.wording() {
		for word, at := nextWord(text, 0); word != ""; word, at = nextWord(text, at+len(word)) {
			terms := v.appendTerm(nil, "", word)
			if len(terms) != 1 || q.weights[terms[0]] < sure || q.knows(terms[0]) {
				continue
			}
			if term := terms[0]; isCost && v.costKinds[term] || isOwned && !v.has(term) && (q.f.row != nil && q.f.clause == nil || isProperName(text, word, at)) {
				return word
			}
		}
	}
	return ""
}

// wording returns the names of a figure's row, or its clause and the one that leads up to it, unless it is set against that one.
func (f *placed) wording() (texts []string) {
	if c := f.clause; c != nil && c.compared {
		return []string{c.text}
	} else if c != nil {
		for _, other := range c.sentence.clauses[max(0, c.index-1) : c.index+1] {
			texts = append(texts, other.text)
		}
	} else if f.row != nil {
		for _, l := range f.row.labels {
			texts = append(texts, l.text)
		}
	}
	return texts
}

// knows reports whether a label of the evidence has a term, or one that means the same.
func (x *index) knows(term string) bool {
	return len(x.labels[term]) > 0 || slices.ContainsFunc(vocab().alike[term], func(like string) bool { return len(x.labels[like]) > 0 })
}

// has reports a term of everyday business, which is nobody's name.
func (v *vocabulary) has(term string) bool {
	return v.vague[term] || v.counts[term] || v.money[term] || v.results[term] || v.scenarios[term] || v.alike[term] != nil || period(term) > 0
}

// isProperName reports a word with a capital that it does not owe to starting a sentence, or that is a clause's subject.
func isProperName(text, word string, at int) bool {
	first, size := utf8.DecodeRuneInString(word)
	if !unicode.IsUpper(first) || !strings.ContainsFunc(word[size:], unicode.IsLower) {
		return false
	}
	next := firstWord(text[at+len(word):])
	if strings.ContainsFunc(text[:at], unicode.IsLetter) {
		return text[at-1] == ' '
	}
	return strings.HasPrefix(text[at+len(word):], "'s") || strings.HasPrefix(text[at+len(word):], "’s") ||
		oneOf(next, "had has have made sold took paid spent owes employs saw") || strings.HasSuffix(next, "ed")
}
