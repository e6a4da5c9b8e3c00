package align

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
)

func bracket(text string, spans []Span) string {
	var b strings.Builder
	at := 0
	for _, s := range spans {
		b.WriteString(text[at:s.Start] + "[" + text[s.Start:s.End] + "]")
		at = s.End
	}
	return b.String() + text[at:]
}

func TestWords(t *testing.T) {
	plain := strings.NewReplacer("[", "", "]", "")
	for _, c := range [][2]string{
		{"same", "same"},
		{"", "[new]"},
		{"cost [18,400] a year", "cost [19,150] a year"},
		{"up [1.5]%.", "up [1.25]%."},
		{"it is [12].", "it is [13]."},
		{"the [cat] sat", "the [cats] sat"},
		{"a [big red] door", "a [small blue] door"},
		{"end", "end[  ]"},
		{"[\t]x", "[    ]x"},
		{"收入增[长]了", "收入增[加]了"},
		{"un [cafe] noir", "un [cafe\u0301] noir"},
		{"ok [👍] then", "ok [👍🏽] then"},
		{"[👩\u200d💻] here", "[👩\u200d🔬] here"},
		{"in [🇩🇪]", "in [🇩🇰]"},
		{"[один] два", "[одна] два"},
	} {
		a, b := plain.Replace(c[0]), plain.Replace(c[1])
		inA, inB := Words(a, b)
		if got := [2]string{bracket(a, inA), bracket(b, inB)}; got != c {
			t.Errorf("got %q, want %q", got, c)
		}
	}
}

func TestWordsStayCloseToAChangeInUnbrokenText(t *testing.T) {
	half := strings.Repeat("QUJD", 1<<18)
	_, inB := Words(half+"x"+half, half+"y"+half)
	if len(inB) != 1 || inB[0].Start > len(half) || inB[0].End <= len(half) || inB[0].End-inB[0].Start > 3*maxWord {
		t.Errorf("got %v for a change at %d", inB, len(half))
	}
}

func TestWordsOfALongLineWithManyChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	var a, b strings.Builder
	made := 0
	for i := range 100_000 {
		word := strconv.Itoa(r.IntN(500)) + " "
		a.WriteString(word)
		switch {
		case i%200 == 0:
			b.WriteString("7" + word)
			made += len(word)
		case i < 30_000 || i > 31_000:
			b.WriteString(word)
		}
	}
	_, inB := Words(a.String(), b.String())
	picked := 0
	for _, s := range inB {
		picked += s.End - s.Start
	}
	if picked < made*9/10 || picked > made*11/10 {
		t.Errorf("%d bytes picked out for %d changed", picked, made)
	}
}

func TestWordHunksGiveTheNewTextAndKeepGraphemes(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	parts := []string{"a", "b", " ", "1", ",", "\u0301", "中", "👩", "\u200d", "🇩", "\r", "\n", "\u1100", "\u1161"}
	random := func() (text string, starts map[int]bool) {
		for range r.IntN(12) {
			text += parts[r.IntN(len(parts))]
		}
		starts = map[int]bool{len(text): true}
		for g := uniseg.NewGraphemes(text); g.Next(); {
			start, _ := g.Positions()
			starts[start] = true
		}
		return text, starts
	}
	for range 10000 {
		a, startsA := random()
		b, startsB := random()
		got, at := "", 0
		for _, h := range WordHunks(a, b) {
			if !startsA[h.A] || !startsA[h.A+h.ALen] || !startsB[h.B] || !startsB[h.B+h.BLen] {
				t.Fatalf("%v splits a grapheme of %+q or %+q", h, a, b)
			}
			got, at = got+a[at:h.A]+b[h.B:h.B+h.BLen], h.A+h.ALen
		}
		got += a[at:]
		if got != b {
			t.Fatalf("%+q to %+q gives %+q", a, b, got)
		}
	}
}
