package figures

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"docket/parsers"
)

// A labelled case is an edit, its evidence, and what a reviewer would find.
type labelled struct {
	name          string
	before, after *parsers.File
	evidence      []Source
	labels        []Figure
}

func loadCases(t *testing.T, name string) (cases []labelled) {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.SplitSeq(strings.TrimPrefix(strings.TrimSpace(string(data)), "== "), "\n== ") {
		lines := strings.Split(text, "\n")
		c, format := labelled{name: lines[0]}, strings.Fields(lines[0])[0]
		for _, line := range lines[1:] {
			switch field, content, _ := strings.Cut(line, ": "); field {
			case "old":
				c.before = fileOf(t, format, content)
			case "new":
				c.after = fileOf(t, format, content)
			case string(Traced), string(Computed), string(Doubtful), string(Near), string(Unsourced), string(isTrue), string(isDerived), string(isWrong), string(isInvented):
				for label := range strings.SplitSeq(content, "; ") {
					c.labels = append(c.labels, Figure{Text: label, Status: Status(field)})
				}
			default:
				source, ok := strings.CutPrefix(field, "cite ")
				if !ok {
					t.Fatalf("%s: no such field as %q", c.name, field)
				}
				sourceFormat, locator, _ := strings.Cut(source, "#")
				c.evidence = append(c.evidence, Source{fileOf(t, sourceFormat, filled(content)), locator})
			}
		}
		cases = append(cases, c)
	}
	return cases
}

// gist is what tells one figure of a case from another, wherever its text is taken to start and end.
func gist(text string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text), text)
}

// A tally counts one kind of answer: given and labelled, given, and labelled.
type tally struct{ right, given, labelled int }

func (s *tally) add(given, labelled bool) {
	for _, c := range []struct {
		count *int
		when  bool
	}{{&s.right, given && labelled}, {&s.given, given}, {&s.labelled, labelled}} {
		if c.when {
			*c.count++
		}
	}
}

// TestPrecisionAndRecall holds what is counted and what is marked. It prints, with -v, each disagreement.
func TestPrecisionAndRecall(t *testing.T) {
	cases := slices.Concat(loadCases(t, "first.txt"), loadCases(t, "second.txt"), loadCases(t, "third.txt"))
	kinds := []struct {
		name     string
		statuses []Status
		least    float64
		tally
	}{
		{name: "counted", statuses: Statuses, least: 0.9}, {name: "traced", statuses: []Status{Traced}, least: 0.9},
		{name: "marked", statuses: []Status{Doubtful, Near, Unsourced}, least: 0.8}, {name: "near", statuses: []Status{Near}, least: 0.85},
	}
	for _, c := range cases {
		note := func(text string, given, label Status) {
			if given != label {
				t.Logf("%s: %s is %s, and labelled %s", c.name, text, cmp.Or(given, "not counted"), cmp.Or(label, "not counted"))
			}
			for i, kind := range kinds {
				kinds[i].add(slices.Contains(kind.statuses, given), slices.Contains(kind.statuses, label))
			}
		}
		for _, f := range Trace([]*parsers.Diff{parsers.Compare(c.before, c.after, false, parsers.Options{})}, c.evidence).Figures {
			var label Status
			if i := slices.IndexFunc(c.labels, func(l Figure) bool { return gist(l.Text) == gist(f.Text) }); i >= 0 {
				label = c.labels[i].Status
				c.labels = slices.Delete(c.labels, i, i+1)
			}
			note(f.Text, f.Status, label)
		}
		for _, label := range c.labels {
			note(label.Text, "", label.Status)
		}
	}
	for _, kind := range kinds {
		precision, recall := float64(kind.right)/float64(kind.given), float64(kind.right)/float64(kind.labelled)
		t.Logf("%d cases, %s: precision %.0f%% (%d/%d), recall %.0f%% (%[4]d/%[7]d)", len(cases), kind.name, 100*precision, kind.right, kind.given, 100*recall, kind.labelled)
		if least := kind.least; !(precision >= least && recall >= least) {
			t.Errorf("%s is below %.0f%%", kind.name, 100*least)
		}
	}
}
