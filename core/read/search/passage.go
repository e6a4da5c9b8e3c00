package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"docket/parsers"
)

// A Passage is a match as it is shown.
type Passage struct {
	Locator string `json:"locator"`
	// Text is cut to what stands round the match, with "…" for the rest.
	Text string `json:"text"`
	// Raw and Formula are those of a single cell.
	Raw     string `json:"raw,omitempty"`
	Formula string `json:"formula,omitempty"`
	// Row is the text of the cells beside it, which its locator does not cover.
	Row    string   `json:"row,omitempty"`
	Labels []string `json:"labels,omitempty"`
}

const passageBytes = 240

// Passage returns a match that Find gave for the same extract.
func (q *Query) Passage(e *Extract, m Match) (Passage, error) {
	if err := e.load(tableSection, shownSection); err != nil {
		return Passage{}, err
	}
	first, last := int(m.first), int(m.last)
	fields := e.fields(first)
	p := Passage{Locator: spanOf(e.format, string(fields[0]), string(e.fields(last)[0])), Text: q.window(e.join(first, last))}
	if first == last {
		p.Raw, p.Formula = q.window(string(fields[2])), q.window(string(fields[3]))
	}
	for i := first; i <= last; i++ {
		for label := range strings.Lines(string(e.fields(i)[4])) {
			if label = strings.TrimSuffix(label, "\n"); !slices.Contains(p.Labels, label) {
				p.Labels = append(p.Labels, label)
			}
		}
	}
	if isGrid(e.format) {
		const beside = 8
		from, to := first, last
		for from > max(0, first-beside) && e.group(from-1) == e.group(first) {
			from--
		}
		for to < min(e.len()-1, last+beside) && e.group(to+1) == e.group(first) {
			to++
		}
		if to-from > last-first {
			p.Row = q.window(e.join(from, to))
		}
	}
	return p, nil
}

// join returns the text of some records on one line.
func (e *Extract) join(first, last int) string {
	var b strings.Builder
	for i := first; i <= last; i++ {
		if i > first && e.format == "text" {
			b.WriteByte(' ')
		} else if i > first {
			b.WriteString(" | ")
		}
		b.Write(e.fields(i)[1])
	}
	return strings.TrimSpace(b.String())
}

// window cuts a long text down to the stretch with the most different terms in it.
func (q *Query) window(text string) string {
	const lead = 60
	start := 0
	if len(text) > passageBytes {
		marks, most := q.Marks(text), 0
		for i, m := range marks {
			seen := map[int]bool{}
			for j := i; j < len(marks) && marks[j].Start < m.Start+passageBytes-lead; j++ {
				seen[marks[j].term] = true
			}
			if len(seen) > most {
				start, most = max(0, min(m.Start-lead, len(text)-passageBytes)), len(seen)
			}
		}
		if space := strings.IndexAny(text[start:start+lead/3], " \n"); start > 0 && space >= 0 && start+lead < len(text)-passageBytes {
			start += space + 1
		}
		for start > 0 && !utf8.RuneStart(text[start]) {
			start--
		}
	}
	cut := parsers.Prefix(text[start:], passageBytes+utf8.UTFMax)
	if start+len(cut) < len(text) {
		cut += "…"
	}
	if start > 0 {
		cut = "…" + cut
	}
	return cut
}

// A Mark is the bytes of a text, from Start up to End, that a term matches.
type Mark struct{ Start, End, term int }

const mostMarks = 100

// Marks returns, in order, the first places in a text that match. They may overlap.
func (q *Query) Marks(text string) (marks []Mark) {
	if q.pattern != nil {
		for _, at := range q.pattern.FindAllStringIndex(text, mostMarks) {
			marks = append(marks, Mark{Start: at[0], End: at[1]})
		}
		return marks
	}
	if marks = q.termMarks(text, false); len(marks) == 0 && hasMarks(text) {
		return q.termMarks(text, true)
	}
	return marks
}

func (q *Query) termMarks(text string, unmarked bool) (marks []Mark) {
	// A text of many megabytes is looked at in pieces, since the map back takes eight bytes for each.
	const piece = 64 << 10
	for base := 0; base < len(text) && len(marks) == 0; base += piece {
		part := text[base:min(len(text), base+piece+2*mostQueryBytes)]
		f := folder{from: []int{}, unmarked: unmarked}
		f.add(part)
		f.from = append(f.from, len(part))
		for i, t := range q.terms {
			count := 0
			for at := range t.places(f.out) {
				marks = append(marks, Mark{base + f.from[at], base + f.from[at+len(t.text)], i})
				if count++; count == mostMarks {
					break
				}
			}
		}
	}
	slices.SortFunc(marks, func(a, b Mark) int { return a.Start - b.Start })
	return marks
}
