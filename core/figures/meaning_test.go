package figures

import (
	"cmp"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"docket/parsers"
)

// The labels of a figure by what it is, whatever the tracer says.
const (
	isTrue     Status = "true"
	isDerived  Status = "derived"
	isWrong    Status = "wrong"
	isInvented Status = "invented"
)

var blank = regexp.MustCompile(`<[^<>]+>`)

// filled repeats each line such as "~300 INV-<n>,<North/South>,<10.00..99.00>" with seeded values in its blanks.
func filled(content string) string {
	random := rand.New(rand.NewPCG(uint64(len(content)), 1))
	var lines []string
	for line := range strings.SplitSeq(content, " // ") {
		count, pattern, _ := strings.Cut(line, " ")
		times, err := strconv.Atoi(strings.TrimPrefix(count, "~"))
		if err != nil || count[0] != '~' {
			lines = append(lines, line)
			continue
		}
		for range times {
			lines = append(lines, blank.ReplaceAllStringFunc(pattern, func(b string) string {
				b = strings.Trim(b, "<>")
				if from, to, ok := strings.Cut(b, ".."); ok {
					least, _ := strconv.ParseFloat(from, 64)
					most, _ := strconv.ParseFloat(to, 64)
					_, decimals, _ := strings.Cut(from, ".")
					return strconv.FormatFloat(least+random.Float64()*(most-least), 'f', len(decimals), 64)
				} else if b == "n" {
					return strconv.Itoa(1000 + len(lines))
				}
				choices := strings.Split(b, "/")
				return choices[random.IntN(len(choices))]
			}))
		}
	}
	return strings.Join(lines, " // ")
}

// TestMeaning prints, with -v, the figures of docs/figures.md and each miss.
func TestMeaning(t *testing.T) {
	for _, name := range []string{"meaning-fitted", "meaning-unseen"} {
		t.Run(name, func(t *testing.T) {
			got := outcomes(t, loadCases(t, name+".txt"))
			rate := func(status Status, labels ...Status) float64 {
				var n, all int
				for _, label := range labels {
					n += got[label][status]
					for _, count := range got[label] {
						all += count
					}
				}
				t.Logf("%v: %d of %d %s (%.1f%%)", labels, n, all, status, 100*float64(n)/float64(all))
				return float64(n) / float64(all)
			}
			t.Log(got)
			bad, passed := rate(Traced, isWrong, isInvented), rate(Computed, isWrong, isInvented)
			if found, worked := rate(Traced, isTrue), rate(Computed, isDerived); !(bad+passed <= 0.1 && found >= 0.9 && worked >= 0.75) {
				t.Error("a target is missed")
			}
		})
	}
}

// outcomes counts the statuses that the figures with each label get. One that is not counted has the status "".
func outcomes(t *testing.T, cases []labelled) map[Status]map[Status]int {
	got := map[Status]map[Status]int{isTrue: {}, isDerived: {}, isWrong: {}, isInvented: {}}
	for _, c := range cases {
		found := Trace([]*parsers.Diff{parsers.Compare(c.before, c.after, false, parsers.Options{})}, c.evidence).Figures
		for _, label := range c.labels {
			f := Figure{Text: label.Text}
			text, nth, _ := strings.Cut(label.Text, "#")
			n, _ := strconv.Atoi(cmp.Or(nth, "1"))
			same := slices.DeleteFunc(slices.Clone(found), func(f Figure) bool { return f.Text != text })
			if len(same) == 0 {
				same = slices.DeleteFunc(slices.Clone(found), func(f Figure) bool { return gist(f.Text) != gist(text) })
			}
			if n <= len(same) {
				f = same[n-1]
			}
			got[label.Status][f.Status]++
			if want := map[Status]Status{isTrue: Traced, isDerived: Computed}[label.Status]; want != f.Status && (want != "" || f.Status.Supported()) {
				t.Logf("%s: %s %s is %s %s%s %v", c.name, label.Status, f.Text, cmp.Or(f.Status, "not counted"), f.Why, f.How, f.Match)
			}
		}
	}
	return got
}
