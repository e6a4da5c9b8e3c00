package figures

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sentence is split into clauses, so that each figure has the words that are about it.
type sentence struct {
	clauses []*clause
	// previous is the sentence before, if this one starts with a word such as "It".
	previous *sentence
	// paired is set by "respectively": the nearest words need not be a figure's own.
	paired bool
}

// A clause has at most one figure, apart from the dates and numbers that are part of a name.
type clause struct {
	sentence *sentence
	index    int
	text     string
	terms    []string
	// hasFigure is set once it has its figure, and trailing counts the words since.
	hasFigure bool
	trailing  int
	// compared is set if it says what something is set against, as in "up from 380 in May".
	compared, bracketed bool
	// topic is who "had" or "made" the sentence's figures so far. It is not about an independent clause, which has a verb or a name of its own.
	topic       []string
	independent bool
	// direction is 1 for a rise and -1 for a fall.
	direction int
	// hints are the sums that its words speak of.
	hints hint
}

// A prose splits lines into sentences and clauses.
type prose struct {
	sentence *sentence
	clause   *clause
	// wrapped is set if the last line was long and did not end its sentence.
	wrapped bool
}

func (p *prose) endSentence() {
	previous := p.sentence
	p.sentence, p.clause = &sentence{}, nil
	if previous != nil {
		p.sentence.previous, previous.previous = previous, previous.referent()
	}
	p.endClause()
}

// referent returns the sentence that this one's "It" or "They" stands for, or nil.
func (s *sentence) referent() *sentence {
	if oneOf(firstWord(s.clauses[0].text), "it its they their that this these he his she her") {
		return s.previous
	}
	return nil
}

func (p *prose) endClause() {
	if c := p.clause; c == nil || c.hasFigure || len(c.terms) > 0 || c.direction != 0 {
		p.clause = &clause{sentence: p.sentence, index: len(p.sentence.clauses)}
		if c != nil {
			if p.clause.topic = c.topic; c.index == 0 && !c.hasFigure && !c.compared {
				p.clause.topic = c.terms
			}
		}
		p.sentence.clauses = append(p.sentence.clauses, p.clause)
	}
}

// continues reports whether a line goes on with the sentence before it, or is the other half of a call-out such as "431k" over "Revenue".
func (p *prose) continues(line string, found []placed) bool {
	if p.sentence == nil {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(line))
	alone := len(p.sentence.clauses) == 1 && len(p.clause.text) <= longestTitle
	return p.wrapped && (unicode.IsLower(first) || unicode.IsDigit(first) || unicode.Is(unicode.Sc, first)) ||
		alone && p.clause.hasFigure && len(p.clause.terms) == 0 && len(found) == 0 ||
		alone && !p.clause.hasFigure && len(found) == 1 && found[0].text == strings.TrimSpace(line)
}

// read gives each figure of a line its clause.
func (p *prose) read(line string, found []placed) {
	if !p.continues(line, found) {
		p.endSentence()
	}
	v, previous, from, end := vocab(), "", 0, 0
	// part ends a clause or a sentence at a place in the line.
	part := func(at int, finish func()) {
		p.clause.text, from = strings.TrimSpace(p.clause.text+" "+line[from:at]), at
		finish()
	}
	for {
		word, at := nextWord(line, end)
		var f *placed
		if len(found) > 0 && found[0].start <= at {
			f, found = &found[0], found[1:]
			word, at = f.text, max(end, f.start)
		}
		if word == "" {
			break
		}
		switch gap := line[end:at]; {
		case endsSentence(gap, previous, word):
			part(at, p.endSentence)
			previous = ""
		case strings.ContainsAny(gap, ",;()—，、=") || strings.Contains(gap, " – ") && p.clause.hasFigure:
			part(at, p.endClause)
			p.clause.bracketed = strings.Contains(gap, "(")
		}
		if end = at + len(word); f != nil {
			end = max(at, f.end)
			if !f.names(previous) && p.clause.hasFigure {
				// With nothing to part two figures, the words between them lead up to the second.
				c := p.clause
				moved := c.terms[len(c.terms)-min(c.trailing, len(c.terms)):]
				c.terms = c.terms[: len(c.terms)-max(0, len(moved)-1) : len(c.terms)-max(0, len(moved)-1)]
				part(at, p.endClause)
				p.clause.terms = with(nil, moved...)
			}
			p.take(f, previous)
		} else {
			lower, beforeFigure := strings.ToLower(word), len(found) > 0 && found[0].start-end <= 1 && !found[0].names("")
			if parts, compares := p.clause.partedBy(lower, line[end:], beforeFigure); parts {
				part(at, p.endClause)
				p.clause.compared = compares
			}
			p.clause.add(v, previous, word)
		}
		previous = word
	}
	part(len(line), func() {})
	p.wrapped = len(line) > 40 && !strings.ContainsAny(line[len(line)-1:], ".!?:;")
}

func endsSentence(gap, previous, next string) bool {
	first, _ := utf8.DecodeRuneInString(next)
	return strings.ContainsAny(gap, "。}") ||
		strings.ContainsAny(gap, ".!?") && strings.HasSuffix(gap, " ") && !unicode.IsLower(first) && !oneOf(strings.ToLower(previous), "vs no approx ca mr mrs ms dr st")
}

// partedBy reports whether a word starts a new clause, and whether that one makes a comparison.
func (c *clause) partedBy(word, rest string, beforeFigure bool) (parts, compares bool) {
	switch {
	case oneOf(word, "and but while whereas plus including which und et"):
		return true, false
	case oneOf(word, "against versus vs compared than beat beating exceeded exceeds exceeding missed ahead behind unlike"):
		return true, true
	case oneOf(word, "above below over under"):
		return !beforeFigure && (c.hasFigure || word[0] == 'a' || word[0] == 'b'), true
	case word == "from" && beforeFigure:
		return true, true
	case beforeFigure && (word == "to" || word == "at" && c.hasFigure), c.compared && !c.hasFigure && len(c.terms) > 0 && oneOf(word, "at by"), c.hasFigure && word == "with":
		return true, false
	case oneOf(word, "on from since") && c.direction != 0:
		next := termsOf(rest[:min(len(rest), reach)], vocab())
		return len(next) > 0 && (period(next[0]) > 0 || vocab().scenarios[next[0]]), true
	}
	return false, false
}

func (c *clause) add(v *vocabulary, previous, word string) {
	lower, had := strings.ToLower(word), len(c.terms)
	first, _ := utf8.DecodeRuneInString(word)
	if !c.hasFigure && oneOf(lower, "had has have made reported posted recorded saw delivered generated sold") && had > 0 {
		c.topic = slices.Clone(c.terms)
	} else if oneOf(lower, "was were is are") || unicode.IsUpper(first) && c.index > 0 && words().months[lower] == 0 && period(lower) == 0 {
		c.independent = true
	}
	if had < mostTerms {
		c.terms = v.appendTerm(c.terms, previous, word)
	}
	if c.hasFigure {
		c.trailing += len(c.terms) - had
	}
	if v.rises[lower] {
		c.direction = 1
	} else if v.falls[lower] {
		c.direction = -1
	}
	c.hints |= hints()[lower]
	c.sentence.paired = c.sentence.paired || lower == "respectively"
}

// take puts a figure in the clause in hand.
func (p *prose) take(f *placed, previous string) {
	c := p.clause
	if f.clause = c; f.names(previous) {
		had := len(c.terms)
		if c.terms = with(c.terms, f.terms()...); c.hasFigure {
			c.trailing += len(c.terms) - had
		}
		return
	}
	c.hasFigure = true
}

// names reports whether a figure says which thing is meant, as a date does, or the 12 of "Store 12".
func (f *figure) names(previous string) bool {
	first, _ := utf8.DecodeRuneInString(previous)
	return f.dates != nil || f.year || digits(f.text) == len(f.text) && f.after != "" &&
		(unicode.IsUpper(first) && !vocab().filler[strings.ToLower(previous)] || oneOf(previous, "week store invoice order account route site unit"))
}

// terms are what a figure is known by, where it is part of a name.
func (f *figure) terms() []string {
	if f.dates != nil {
		return f.dates[0].terms()
	}
	return []string{f.text}
}
