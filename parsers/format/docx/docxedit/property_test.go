package docxedit

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ops/opstest"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockstest"
	"docket/testdata/corpus"
)

var roundsFlag = flag.Int("rounds", 1, "how many seeds each property is tried with")

// eachDocument tests with the samples of this package, and with those of the corpus.
func eachDocument(t *testing.T, test func(t *testing.T, data []byte, random *rand.Rand)) {
	rounds := *roundsFlag
	run := func(t *testing.T, name string, data []byte, seeds int) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range seeds {
				test(t, data, rand.New(rand.NewPCG(uint64(seed), uint64(len(data)))))
			}
		})
	}
	run(t, "terms", terms(), 3*rounds)
	run(t, "contract", contract().Bytes(), 3*rounds)
	t.Run("corpus", func(t *testing.T) {
		for _, s := range blockstest.Samples(t, "docx") {
			if s.Opens {
				run(t, s.File, corpus.Read(t, s.File), rounds)
			}
		}
	})
}

func anyOperation(random *rand.Rand, d doc.Document) string {
	document := d.(*blocks.Document)
	count := document.Count(unitPara)
	n, word := 1+random.IntN(count), fmt.Sprint("w", random.IntN(1e6))
	_, found, _ := document.Find(fmt.Sprint("para:", n))
	words := strings.Split(found[0].Current(), " ")
	words[random.IntN(len(words))] = word
	table, row, column := fmt.Sprint("table:", 1+random.IntN(max(1, document.Count(unitTable)))), 1+random.IntN(3), 'A'+random.IntN(3)
	all := []string{
		fmt.Sprintf(`"write","at":"para:%d","text":%s`, n, quoted(strings.Join(words, " "))),
		fmt.Sprintf(`"write","at":"para:%d","text":%s`, n, quoted(found[0].Current()+" "+word)),
		fmt.Sprintf(`"insert","at":"para:%d","text":["%s","and %[2]s"]`, n+random.IntN(2), word),
		fmt.Sprintf(`"delete","at":"para:%d-%d"`, n, min(count, n+random.IntN(2))),
		fmt.Sprintf(`"move","at":"para:%d","to":"para:%d"`, n, 1+random.IntN(count)),
		fmt.Sprintf(`"format","at":"para:%d","italic":true,"colour":"1F4E79"`, n),
		fmt.Sprintf(`"format","at":"para:%d","like":"para:%d"`, n, 1+random.IntN(count)),
		fmt.Sprintf(`"insert","at":"para:%d","what":"table","values":[["%s","b"],["c",1]]`, n, word),
		fmt.Sprintf(`"insert","at":"%s!%d:%[2]d","values":[["%s"]]`, table, row, word),
		fmt.Sprintf(`"delete","at":"%s!%d:%[2]d"`, table, row),
		fmt.Sprintf(`"move","at":"%s!%d:%[2]d","to":"%[1]s!1:1"`, table, row),
		fmt.Sprintf(`"format","at":"%s!%d:%[2]d","fill":"DDEBF7"`, table, row),
		fmt.Sprintf(`"write","at":"%s:1","text":"%s"`, asideUnits[random.IntN(len(asideUnits))], word),
		fmt.Sprintf(`"insert","at":"%s!%c:%[2]c","values":[["%s"]]`, table, column, word),
		fmt.Sprintf(`"delete","at":"%s!%c:%[2]c"`, table, column),
		fmt.Sprintf(`"comment","at":"para:%d","text":"%s"`, n, word),
		fmt.Sprintf(`"%s","at":"para:%d"`, []string{"accept", "reject"}[random.IntN(2)], n),
	}
	return `{"op":` + all[random.IntN(len(all))] + "}"
}

// withTracking gives an operation the field, if it takes it.
func withTracking(object string, tracked bool) (string, bool) {
	if slices.ContainsFunc([]string{"comment", "accept", "reject"}, func(kind string) bool { return strings.Contains(object[:20], kind) }) {
		return object, false
	}
	return fmt.Sprintf(`%s,"tracked":%t}`, strings.TrimSuffix(object, "}"), tracked), true
}

func TestWhatIsDerivedGivesTheSameDocument(t *testing.T) {
	eachDocument(t, func(t *testing.T, data []byte, random *rand.Rand) {
		keepSample(t, data, opstest.Edit(t, editor, data, random, 6, func(random *rand.Rand, d doc.Document) string {
			object, _ := withTracking(anyOperation(random, d), random.IntN(3) == 0)
			return object
		}))
	})
}

func settled(t *testing.T, data []byte, accept bool) []byte {
	t.Helper()
	f, err := open(data)
	if err == nil {
		f.settleAll(accept)
		data, err = f.save()
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func requireSame(t *testing.T, what string, want, got []byte) {
	t.Helper()
	if differences := opstest.Differences(t, editor, want, got); differences != nil {
		t.Errorf("%s: %.600s", what, strings.Join(differences, "\n"))
	}
}

func TestRejectingGivesTheBaseAndAcceptingThePlainEdit(t *testing.T) {
	eachDocument(t, func(t *testing.T, data []byte, random *rand.Rand) {
		base := settled(t, data, true)
		for range 4 {
			object := anyOperation(random, read(t, base))
			with, tracks := withTracking(object, true)
			without, _ := withTracking(object, false)
			tracked, err := opstest.Apply(editor, job, base, with)
			// Word cannot track that a content control was filled in.
			if !tracks || err != nil || controlsOf(t, tracked) != controlsOf(t, base) {
				continue
			}
			keepSample(t, base, tracked)
			requireSame(t, "rejecting "+with, base, settled(t, tracked, false))
			requireSame(t, "accepting "+with, apply(t, base, without), settled(t, tracked, true))
		}
	})
}

func controlsOf(t *testing.T, data []byte) int {
	f, err := open(data)
	if err != nil {
		t.Fatal(err)
	}
	count := len(f.everywhere("showingPlcHdr", "dataBinding"))
	for _, date := range f.everywhere("date") {
		count += len(date.Attr("fullDate"))
	}
	return count
}

func TestEditsThatDoNotTouchMergeInEitherOrder(t *testing.T) {
	eachDocument(t, func(t *testing.T, data []byte, random *rand.Rand) {
		// One edit keeps to some paragraphs at the end, and the other to the rest.
		count := read(t, data).Count(unitPara)
		base := apply(t, data, fmt.Sprintf(`{"op":"insert","at":"para:%d","text":["Annex one","Annex two","Annex three","Annex four","Annex five"],"tracked":false}`, count+1))
		last := fmt.Sprintf([]string{
			`{"op":"write","at":"para:%d","text":"Annex 4","tracked":true}`, `{"op":"delete","at":"para:%d","tracked":true}`, `{"op":"comment","at":"para:%d","text":"Why?"}`,
			`{"op":"insert","at":"para:%d","text":"Annex three and a half"}`,
		}[random.IntN(4)], count+4)
		for range 3 {
			first, _ := withTracking(anyOperation(random, read(t, data)), random.IntN(2) == 0)
			if ours, err := opstest.Apply(editor, job, base, first); err == nil {
				merged := opstest.Merge(t, editor, base, ours, apply(t, base, last))
				keepSample(t, base, merged)
				requireSame(t, "merging "+first+" and "+last, apply(t, base, last, first), merged)
			}
		}
	})
}

func TestARedlineHoldsBothVersions(t *testing.T) {
	eachDocument(t, func(t *testing.T, data []byte, random *rand.Rand) {
		before, done := settled(t, data, true), ""
		after := before
		for range 4 {
			object, tracks := withTracking(anyOperation(random, read(t, after)), false)
			if changed, err := opstest.Apply(editor, job, after, object); err == nil && tracks && !strings.Contains(object, "comment:") && controlsOf(t, changed) == controlsOf(t, after) {
				after, done = changed, done+object
			}
		}
		r, err := NewRedline(before, after, "a.docx", "Docket", job.Time)
		if err != nil {
			t.Fatal(done, err)
		}
		keepSample(t, after, r.Data)
		requireSame(t, "accepting the redline of "+done, after, settled(t, r.Data, true))
		if left := opstest.Differences(t, editor, before, settled(t, r.Data, false)); len(left) != len(r.Unmarked) {
			t.Errorf("the redline of %s owns up to %q, and leaves %q", done, r.Unmarked, left)
		}
		for _, sentence := range r.Unmarked {
			if !strings.Contains(t.Name(), "corpus") && !strings.HasPrefix(sentence, "Comment ") && !strings.Contains(sentence, "ookmark") {
				t.Errorf("the redline of %s does not mark: %.300s", done, sentence)
			}
		}
	})
}
