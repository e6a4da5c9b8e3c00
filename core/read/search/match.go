package search

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"docket/parsers/notation"
)

// A Match is a run of records that answers a query.
type Match struct {
	// Score ranks it among the matches of all files.
	Score       float32
	first, last int32
}

// How well a term fits the text where it stands.
const (
	wholeWord   = 1
	startOfWord = 0.6
	withinWord  = 0.25
)

// mostLines is how many lines of a text the words of one match may be spread over.
const mostLines = 3

// Find returns the matches in the extract of a file, best first.
func (q *Query) Find(e *Extract, path string) ([]Match, error) {
	if err := e.load(foldedSection); err != nil {
		return nil, err
	}
	absent := func(t term) bool { return t.index(e.parts[foldedSection]) < 0 }
	if !q.loose && slices.ContainsFunc(q.terms, absent) {
		return nil, nil
	}
	if err := e.load(tableSection); err != nil {
		return nil, err
	}
	if q.pattern != nil {
		return q.findPattern(e)
	}
	matches := q.findTerms(e)
	slices.SortFunc(matches, func(a, b Match) int {
		switch {
		case a.Score > b.Score:
			return -1
		case a.Score < b.Score:
			return 1
		}
		return int(a.first - b.first)
	})
	name, boost := []byte(fold(path)), float32(1)
	for _, t := range q.terms {
		if bytes.Contains(name, t.text) {
			boost += 0.2 / float32(len(q.terms))
		}
	}
	// Each further match in a file counts for less, so that one file does not fill the page.
	for i := range matches {
		matches[i].Score *= boost * (0.7 + 0.3/(1+float32(i)/4))
	}
	return matches, nil
}

// findPattern gives all matches one score, so that they stay in the files' order.
func (q *Query) findPattern(e *Extract) (matches []Match, err error) {
	if err := e.load(shownSection); err != nil {
		return nil, err
	}
	for i := range e.len() {
		if len(q.terms) > 0 && !bytes.Contains(e.parts[foldedSection][e.foldedEnd(i-1):e.foldedEnd(i)], q.terms[0].text) {
			continue
		}
		if fields := e.fields(i); slices.ContainsFunc(fields[1:4], func(text []byte) bool { return len(text) > 0 && q.matches(text) }) {
			matches = append(matches, Match{first: int32(i), last: int32(i)})
		}
	}
	return matches, nil
}

// matches tries the pattern on a text, and on the text without the marks of raised and struck words.
func (q *Query) matches(text []byte) bool {
	return q.pattern.Match(text) || bytes.ContainsAny(text, "~^_") && q.pattern.MatchString(notation.Unmarked(string(text)))
}

// A sighting is a term in a record. A phrase may have begun in an earlier one.
type sighting struct {
	first, last, term int
	fit               float32
}

// sightings are valid until the extract is next searched.
func (q *Query) sightings(e *Extract) []sighting {
	all := e.sighted[:0]
	recordAt := func(offset int) int { return sort.Search(e.len(), func(i int) bool { return e.foldedEnd(i) > offset }) }
	for i, t := range q.terms {
		for at, fit := range t.places(e.parts[foldedSection]) {
			s := sighting{recordAt(at), 0, i, fit}
			if s.last = s.first; at+len(t.text) > e.foldedEnd(s.first) {
				s.last = recordAt(at + len(t.text) - 1)
			}
			if n := len(all) - 1; n >= 0 && all[n].term == i && all[n].last == s.last {
				all[n].first, all[n].fit = s.first, max(all[n].fit, fit)
			} else {
				all = append(all, s)
			}
		}
	}
	if e.sighted = all; len(q.terms) > 1 {
		slices.SortFunc(all, func(a, b sighting) int { return cmp.Compare(a.last, b.last) })
	}
	return all
}

// findTerms walks the records, and takes the shortest run that has every term or, for a
// loose query, as many as stand together.
func (q *Query) findTerms(e *Extract) (matches []Match) {
	all, latest := q.sightings(e), make([]sighting, len(q.terms))
	matches = make([]Match, 0, len(all)/max(1, len(q.terms)))
	for i, s := range all {
		if latest[s.term] = s; i+1 < len(all) && all[i+1].last == s.last {
			continue
		}
		first, found, score := s.last, 0, float32(0)
		for _, seen := range latest {
			if seen.fit > 0 && e.near(seen.last, s.last) {
				first, found, score = min(first, seen.first), found+1, score+seen.fit*q.terms[seen.term].weight
			}
		}
		gains := i+1 < len(all) && latest[all[i+1].term].fit == 0 && e.near(first, all[i+1].last)
		if found < len(q.terms) && (!q.loose || gains) {
			continue
		}
		text := e.parts[foldedSection][e.foldedEnd(first-1):e.foldedEnd(s.last)]
		if score /= 1 + float32(math.Log1p(float64(len(text))/200))/4; first < s.last {
			score *= 0.8
		}
		if len(q.terms) > 1 && bytes.Contains(text, q.together) {
			score *= 1.5
		}
		matches = append(matches, Match{score, int32(first), int32(s.last)})
		clear(latest)
	}
	return matches
}

// near reports whether one match may run from a record to a later one.
func (e *Extract) near(first, last int) bool {
	return e.group(first) == e.group(last) && (e.format != "text" || last-first < mostLines)
}

// index is bytes.Index, but looks first for the term's rarest byte, which takes fewer false starts.
func (t term) index(text []byte) int {
	head, tail := t.text[:t.rarest], t.text[t.rarest:]
	for at := len(head); at < len(text); at++ {
		n := bytes.Index(text[at:], tail)
		if at += n; n < 0 {
			break
		}
		if bytes.HasSuffix(text[:at], head) {
			return at - len(head)
		}
	}
	return -1
}

// places yields where a term stands in a folded text, and how well it fits there.
func (t term) places(text []byte) iter.Seq2[int, float32] {
	return func(yield func(int, float32) bool) {
		for at := 0; ; at++ {
			n := t.index(text[at:])
			if at += n; n < 0 {
				return
			}
			if fit := t.fit(text[:at], text[at+len(t.text):]); fit > 0 && !yield(at, fit) {
				return
			}
		}
	}
}

// fit is 0 where a term is only part of another figure, or is too short to mean
// anything within a word.
func (t term) fit(before, after []byte) float32 {
	const shortest = 4
	first, _ := utf8.DecodeRune(t.text)
	next, _ := utf8.DecodeRune(after)
	last, previous := lastRune(t.text), lastRune(before)
	if unicode.IsDigit(first) && (unicode.IsDigit(previous) || previous == '.' && unicode.IsDigit(lastRune(before[:len(before)-1]))) {
		return 0
	}
	if unicode.IsDigit(last) {
		rest := after
		if !bytes.HasSuffix(bytes.TrimRight(t.text, "0123456789"), []byte(".")) {
			if unicode.IsDigit(next) {
				return 0
			}
			if next == '.' {
				rest = after[1:]
			}
		}
		if rest = bytes.TrimLeft(rest, "0"); len(rest) > 0 && isDigit(rest[0]) {
			if next == '.' {
				return 0
			}
			return withinWord
		}
		if next == '0' {
			next = ' '
		}
	}
	starts, ends := !joined(previous, first), !joined(last, next)
	switch size := utf8.RuneCount(t.text); {
	case starts && ends:
		return wholeWord
	case starts && (size > 2 || unicode.IsDigit(last) || unicode.Is(unicode.Hangul, last)):
		return startOfWord
	case !t.phrase && (size >= shortest || first >= 0x590):
		return withinWord // From Hebrew on, scripts join short words to the next.
	}
	return 0
}

// joined reports whether two characters are in one word.
func joined(a, b rune) bool {
	inWord := func(r rune) bool {
		if r < utf8.RuneSelf {
			return unicode.IsLetter(r) || unicode.IsDigit(r)
		}
		return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !unspaced(r)
	}
	return inWord(a) && inWord(b)
}
