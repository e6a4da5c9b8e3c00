package deckdiff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/align/pairing"
	"docket/parsers/shape/deck"
)

// An identity is what is known of a slide or a shape when looking for it in the
// other version.
type identity struct {
	// Only things of one class are matched.
	class string
	id    string
	// tag is a second opinion on id, such as a shape's name. It may be empty.
	tag string
	// content is equal for things that look the same.
	content string
	words   wordBag
	// frame is set on what has no words to be known by. A slide's is its place in the show.
	frame *deck.Frame
}

const (
	// alike is the similarity at which two things are taken for versions of one.
	alike = 0.5
	// maxScores bounds the search for similar things.
	maxScores = 250_000
)

// A Pair is an index in the old version and one in the new. Either may be None.
type Pair struct{ Before, After int }

// None stands in a Pair for the version that lacks something.
const None = -1

// Both reports whether both versions have the thing.
func (p Pair) Both() bool { return p.Before != None && p.After != None }

type matcher struct {
	a, b     []identity
	toB, toA []int
}

// match finds each old thing's new index, or None. Ids are believed unless equal
// content shows that they were handed out afresh, as some libraries do.
func match(a, b []identity) []int {
	m := newMatcher(a, b)
	byID := func(x identity) string { return x.id }
	always := func(_, _ identity) bool { return true }

	m.join(byID, func(x, y identity) bool { return x.content == y.content })
	renumbered := m.renumbered()
	if !renumbered {
		m.join(byID, func(x, y identity) bool { return x.tag != "" && x.tag == y.tag || x.words.similarity(y.words) >= alike })
	}
	m.join(func(x identity) string { return x.content }, always)
	m.joinInPlace()
	m.joinSimilar()
	m.join(func(x identity) string { return x.tag }, always)
	if !renumbered {
		m.join(byID, func(x, y identity) bool { return x.tag == "" || y.tag == "" || x.words.similarity(y.words) > 0 })
	}
	return m.toB
}

func newMatcher(a, b []identity) *matcher {
	return &matcher{a, b, slices.Repeat([]int{None}, len(a)), slices.Repeat([]int{None}, len(b))}
}

// join matches, in order, the free things that share a key and pass a test.
func (m *matcher) join(key func(identity) string, test func(x, y identity) bool) {
	free := map[[2]string][]int{}
	for j, y := range m.b {
		if m.toA[j] == None && key(y) != "" {
			k := [2]string{y.class, key(y)}
			free[k] = append(free[k], j)
		}
	}
	for i, x := range m.a {
		k := [2]string{x.class, key(x)}
		if queue := free[k]; m.toB[i] == None && len(queue) > 0 && test(x, m.b[queue[0]]) {
			m.toB[i], m.toA[queue[0]], free[k] = queue[0], i, queue[1:]
		}
	}
}

// renumbered reports whether some content now has an id that was another's. A
// copy does not count, since it gets an id that nothing had.
func (m *matcher) renumbered() bool {
	ids, contents := map[string]bool{}, map[string]bool{}
	for i, x := range m.a {
		ids[x.id] = true
		if m.toB[i] == None {
			contents[x.content] = true
		}
	}
	for j, y := range m.b {
		if m.toA[j] == None && contents[y.content] && ids[y.id] {
			return true
		}
	}
	return false
}

// joinInPlace matches the free things that have no words and stand where they did.
func (m *matcher) joinInPlace() {
	freeA, freeB := free(m.toB), free(m.toA)
	if len(freeA)*len(freeB) > maxScores {
		return
	}
	for _, i := range freeA {
		for _, j := range freeB {
			if x, y := m.a[i], m.b[j]; m.toB[i] == None && m.toA[j] == None && x.class == y.class && x.frame != nil && y.frame != nil && x.frame.Same(*y.frame) {
				m.toB[i], m.toA[j] = j, i
			}
		}
	}
}

// joinSimilar matches the most similar free things first, and of those the nearest.
func (m *matcher) joinSimilar() {
	type candidate struct {
		i, j, distance int
		score          float64
	}
	freeA, freeB := free(m.toB), free(m.toA)
	var candidates []candidate
	for rank, i := range freeA {
		reach, centre := max(maxScores/len(freeA), 4), rank*len(freeB)/len(freeA)
		for _, j := range freeB[max(0, centre-reach):min(len(freeB), centre+reach)] {
			if m.a[i].class != m.b[j].class {
				continue
			}
			if score := m.a[i].words.similarity(m.b[j].words); score >= alike {
				candidates = append(candidates, candidate{i, j, max(i-j, j-i), score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(y.score, x.score), cmp.Compare(x.distance, y.distance))
	})
	for _, c := range candidates {
		if m.toB[c.i] == None && m.toA[c.j] == None {
			m.toB[c.i], m.toA[c.j] = c.j, c.i
		}
	}
}

func free(partners []int) []int {
	var indexes []int
	for i, partner := range partners {
		if partner == None {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// merge lists a matching in the new order, with each removed thing after what it
// used to follow. It marks, by new index, the fewest things that must have moved.
func merge(toB []int, count int) (pairs []Pair, moved []bool) {
	toA := slices.Repeat([]int{None}, count)
	for i, j := range toB {
		if j != None {
			toA[j] = i
		}
	}
	order := pairing.Of(toB, count)
	moved = make([]bool, count)
	for j := range moved {
		moved[j] = order.Moved(j)
	}
	next := 0
	removed := func() {
		for ; next < len(toB) && (toB[next] == None || moved[toB[next]]); next++ {
			if toB[next] == None {
				pairs = append(pairs, Pair{next, None})
			}
		}
	}
	removed()
	for j, i := range toA {
		pairs = append(pairs, Pair{i, j})
		if i != None && !moved[j] {
			next = i + 1
			removed()
		}
	}
	return pairs, moved
}

// A wordBag is the sorted words of a text.
type wordBag []string

func wordBagOf(text string, extra ...string) wordBag {
	words := slices.Clone(extra)
	for field := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.So) }) {
		start := 0
		for i, r := range field {
			// These scripts put no space between words.
			if i > start && r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				words, start = append(words, field[start:i]), i
			}
		}
		words = append(words, field[start:])
	}
	slices.Sort(words)
	return words
}

// similarity is the share of words in common, from 0 to 1.
func (a wordBag) similarity(b wordBag) float64 {
	common := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch order := strings.Compare(a[i], b[j]); {
		case order < 0:
			i++
		case order > 0:
			j++
		default:
			common, i, j = common+1, i+1, j+1
		}
	}
	return 2 * float64(common) / float64(max(1, len(a)+len(b)))
}
