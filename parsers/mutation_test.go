package parsers_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/ooxml/ooxmltest"
	"docket/testdata/corpus"
)

var (
	mutations     = flag.Int("mutations", 450, "how many mutations to try, over the three Office formats")
	mutationSeed  = flag.Uint64("mutation-seed", 1, "the seed of the mutations")
	keepMutations = flag.String("keep-mutations", "", "a folder for the pairs that were missed or taken for traces")
)

// What becomes of a mutation.
const (
	inWords = "in words"
	unseen  = "unseen"
	trace   = "a trace of saving"
	missed  = "missed"
)

// A subject is a real file, and the same with one honest edit.
type subject struct {
	name     string
	parts    ooxmltest.Parts
	elements map[string][][]ooxmltest.Element
	// turns has each part's name, as often as it is to be picked.
	turns  []string
	parsed *parsers.File
	// The honest edit overwrites the bytes of one part from start.
	part, edit string
	start      int
	honest     *parsers.Diff
}

// TestEachMutationIsReportedOrATrace changes one attribute, element or text anywhere in a real file.
// With -v it prints the counts, and where each kind of trace was found.
func TestEachMutationIsReportedOrATrace(t *testing.T) {
	for i, format := range []string{"xlsx", "docx", "pptx"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			var mutator ooxmltest.Mutator
			subjects := loadSubjects(t, format, &mutator)
			counts, traces := map[string]int{}, map[string][]string{}
			for n := range (*mutations + i) / 3 {
				r, s := rand.New(rand.NewPCG(*mutationSeed, uint64(n))), subjects[n%len(subjects)]
				part := s.turns[r.IntN(len(s.turns))]
				m := mutator.Mutate(r, s.parts[part], s.elements[part])
				outcome, names := s.try(t, part, m)
				counts[outcome]++
				what := fmt.Sprintf("%s, %s, %s: %s", s.name, part, m.Path, m.How)
				if outcome == missed {
					t.Errorf("%d missed %s: %s", n, names[0], what)
				}
				if outcome == trace {
					traces[strings.Join(names, "; ")] = append(traces[strings.Join(names, "; ")], m.Step)
				}
				if *keepMutations != "" && (outcome == missed || outcome == trace) {
					s.keep(t, fmt.Sprint(format, "-", n), part, m, fmt.Sprintln(outcome, names, what))
				}
			}
			for _, name := range slices.Sorted(maps.Keys(traces)) {
				t.Logf("%s: %s", name, strings.Join(slices.Compact(slices.Sorted(slices.Values(traces[name]))), " "))
			}
			t.Logf("%s: %v", format, counts)
			if counts[inWords] == 0 || counts[unseen] == 0 {
				t.Errorf("the mutations reach too little: %v", counts)
			}
		})
	}
}

// try makes a mutation alone, and then beside the honest edit, which must not hide it.
func (s *subject) try(t *testing.T, part string, m ooxmltest.Mutation) (outcome string, names []string) {
	outcome, names = outcomeOf(s.diff(t, s.parts.With(part, m.Apply(s.parts[part]))))
	if outcome == missed {
		return missed, []string{"alone"}
	}
	if outcome == trace || s.honest == nil || part == s.part && m.Touches(s.start, s.start+len(s.edit)) {
		return outcome, names
	}
	edited := s.edited()
	if report(s.diff(t, edited.With(part, m.Apply(edited[part])))) == report(s.honest) {
		return missed, []string{"beside an honest edit"}
	}
	return outcome, names
}

func outcomeOf(d *parsers.Diff) (outcome string, traces []string) {
	for c := range d.Changes() {
		if c.What != doc.WhatSaving {
			return inWords, nil
		}
		traces = c.Traces
	}
	switch {
	case len(d.Unseen()) > 0 && d.Unseen()[0].Why != parsers.WhyUnaccounted:
		return unseen, nil
	case len(traces) > 0:
		return trace, traces
	}
	return missed, nil
}

// report is all that a diff tells, but for traces.
func report(d *parsers.Diff) string {
	changes := slices.DeleteFunc(slices.Collect(d.Changes()), func(c doc.Change) bool { return c.What == doc.WhatSaving })
	text, _ := json.Marshal(changes)
	return fmt.Sprint(string(text), d.Unseen())
}

func (s *subject) diff(t *testing.T, after ooxmltest.Parts) *parsers.Diff {
	return compare(s.parsed, parsers.Parse(s.name, after.Zip(t), parsers.Options{}))
}

func (s *subject) edited() ooxmltest.Parts {
	was := s.parts[s.part]
	return s.parts.With(s.part, was[:s.start]+s.edit+was[s.start+len(s.edit):])
}

func (s *subject) keep(t *testing.T, name, part string, m ooxmltest.Mutation, what string) {
	dir := filepath.Join(*keepMutations, name)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for file, content := range map[string][]byte{
		"before" + filepath.Ext(s.name): s.parts.Zip(t),
		"after" + filepath.Ext(s.name):  s.parts.With(part, m.Apply(s.parts[part])).Zip(t),
		"what.txt":                      []byte(what),
	} {
		if err := os.WriteFile(filepath.Join(dir, file), content, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

var (
	contentPart = regexp.MustCompile(`worksheets/[^/]*\.xml$|sharedStrings|word/document\d*\.xml$|slides/[^/]*\.xml$`)
	firstLetter = regexp.MustCompile(`<(?:\w+:)?t(?: [^>]*)?>([A-Za-z])`)
)

func loadSubjects(t *testing.T, format string, mutator *ooxmltest.Mutator) (subjects []*subject) {
	const largest = 4 << 20 // A larger file has the same features, and takes longer.
	paths, err := filepath.Glob(corpus.Path(t, format, "*"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		s := &subject{name: filepath.Base(path), elements: map[string][][]ooxmltest.Element{}}
		data := corpus.Read(t, format, s.name)
		if s.parsed = parsers.Parse(s.name, data, parsers.Options{}); s.parsed.Doc == nil {
			continue
		}
		s.parts = ooxmltest.Unzip(t, data)
		if len(s.parts.Zip(t)) > largest {
			continue
		}
		for _, part := range slices.Sorted(maps.Keys(s.parts)) {
			s.learn(part, mutator)
		}
		if s.edit != "" {
			s.honest = s.diff(t, s.edited())
		}
		subjects = append(subjects, s)
	}
	return subjects
}

func (s *subject) learn(part string, mutator *ooxmltest.Mutator) {
	content := s.parts[part]
	if s.elements[part] = ooxmltest.Elements(content); s.elements[part] == nil {
		return
	}
	mutator.Learn(content, s.elements[part])
	s.turns = append(s.turns, part)
	if !contentPart.MatchString(part) {
		return
	}
	s.turns = append(s.turns, slices.Repeat([]string{part}, 4)...)
	if at := firstLetter.FindStringSubmatchIndex(content); at != nil && s.edit == "" {
		s.part, s.start, s.edit = part, at[2], map[bool]string{true: "Z", false: "Q"}[content[at[2]] == 'Q']
	}
}
