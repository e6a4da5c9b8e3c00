package text

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/opstest"
)

func TestOperations(t *testing.T) {
	const abc = "a\r\nb\r\nc"
	for _, c := range []struct{ name, file, ops, want string }{
		{"each sees those before", abc, `{"op":"insert","at":"L1","text":["x","y\nz"]}|{"op":"delete","at":"L4"}|{"op":"write","at":"L5","text":"C"}`, "x\r\ny\r\nz\r\nb\r\nC"},
		{"append", abc, `{"op":"insert","at":"L4","text":"d"}`, abc + "\r\nd"},
		{"blank lines", abc, `{"op":"insert","at":"L2-3"}|{"op":"write","at":"L1","text":""}`, "\r\n\r\n\r\nb\r\nc"},
		{"move down", abc, `{"op":"move","at":"L1","to":"L3"}`, "b\r\nc\r\na"},
		{"move up", abc, `{"op":"move","at":"L2-3","to":"L1"}`, "b\r\nc\r\na"},
		{"move too far", abc, `{"op":"move","at":"L1-2","to":"L3"}`, "!for the end of the file is L2"},
		{"create", "", `{"op":"create"}|{"op":"write","at":"L1","text":"a"}`, "a\n"},
		{"replace", "one two\nthree\r\n", `{"op":"replace","find":"three","with":"3\n4"}`, "one two\n3\r\n4\r\n"},
		{"replace across lines", abc, `{"op":"replace","find":"a\nb","with":"x"}`, "x\r\nc"},
		{"replace a last line away", "a\nb\n", `{"op":"replace","find":"b\n","with":""}`, "a\n"},
		{"replace all", "aa\nb\na\n", `{"op":"insert","at":"L1","text":"a"}|{"op":"replace","find":"a","with":"x","all":true,"at":"L1-3"}`, "x\nxx\nb\na\n"},
		{"several", "aa\nb\na\n", `{"op":"replace","find":"a","with":"x"}`, `!operation 1 (replace): “a” is found 3 times: L1 “aa”; L1 “aa”; L3 “a”`},
		{"none", abc, `{"op":"delete","at":"L1"}|{"op":"replace","find":"a","with":"x"}`, `!operation 2 (replace): “a” is not found`},
		{"replace keeps a second code in Shift-JIS", "\x87\x90a\n", `{"op":"replace","find":"a","with":"あ"}`, "\x87\x90\x82\xa0\n"},
		{"past the end", abc, `{"op":"insert","at":"L5","text":"d"}`, "!insert at L4"},
		{"a huge range", abc, `{"op":"insert","at":"L1-999999999999"}`, "!past a limit"},
		{"no such operation", abc, `{"op":"format","at":"L1","bold":true}`, "!Docket has no format for a text file; it has create, write, replace, insert, delete and move"},
		{"no such field", abc, `{"op":"insert","at":"L1","like":"L2"}`, `!insert takes no "like" in a text file`},
	} {
		got, err := opstest.Apply(Editor(namedIn(c.name)), ops.Job{}, []byte(c.file), strings.Split(c.ops, "|")...)
		wantBytes(t, c.name, got, err, c.want)
	}
}

func TestWhatIsWithheldIsNotChangedOrFound(t *testing.T) {
	job := ops.Job{Shown: func(r doc.Record) (doc.Record, bool) {
		r.Text = strings.ReplaceAll(r.Text, "secret", "[x]")
		return r, true
	}}
	for object, want := range map[string]string{
		`{"op":"write","at":"L1-2","text":"x"}`:            "!L1-2 holds something",
		`{"op":"delete","at":"L2"}`:                        "!L2 holds something",
		`{"op":"move","at":"L2","to":"L1"}`:                "!L2 holds something",
		`{"op":"replace","find":"sec","with":"x"}`:         "!is not found",
		`{"op":"replace","find":"secret\nend","with":"x"}`: "!is not found",
		`{"op":"replace","find":"a ","with":"x"}`:          "!L2 holds something",
		`{"op":"replace","find":"t","with":"T"}`:           "Top\na secret\nend\n",
	} {
		got, err := opstest.Apply(Editor(""), job, []byte("top\na secret\nend\n"), object)
		wantBytes(t, object, got, err, want)
	}
}

// randomOperation changes the lines from first on, of which it leaves some at the end alone.
func randomOperation(first, spare int) func(*rand.Rand, doc.Document) string {
	return func(random *rand.Rand, d doc.Document) string {
		line := func() int { return first + random.IntN(max(1, d.(*Document).Len()-first-spare)) }
		at := line()
		return []string{
			fmt.Sprintf(`{"op":"write","at":"L%d","text":"new %d\nmore"}`, at, random.IntN(9)),
			fmt.Sprintf(`{"op":"insert","at":"L%d","text":["","line %d"]}`, at, random.IntN(9)),
			fmt.Sprintf(`{"op":"delete","at":"L%d"}`, at),
			fmt.Sprintf(`{"op":"move","at":"L%d","to":"L%d"}`, at, line()),
			fmt.Sprintf(`{"op":"replace","at":"L%d","find":"e","with":"E","all":true}`, at),
		}[random.IntN(5)]
	}
}

func TestRandomOperationsAreDerivedAndMerge(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 3))
		endings := [][]string{{"\n"}, {"\r\n"}, {"\r"}, {"\n", "\r\n"}}[seed%4]
		var base []byte
		for i := range 30 {
			base = fmt.Appendf(base, "line %d%s", i, endings[i%3%len(endings)])
		}
		e := Editor("")
		a, b := opstest.Edit(t, e, base, random, 5, randomOperation(1, 18)), opstest.Edit(t, e, base, random, 5, randomOperation(20, 0))
		if again, _, err := e.Replay(base, a); err != nil || !bytes.Equal(again, a) {
			t.Fatalf("seed %d: %q is derived as %q, %v", seed, a, again, err)
		}
		middle := []byte("line 16")
		head, _, _ := bytes.Cut(a, middle)
		_, tail, _ := bytes.Cut(b, middle)
		want := string(head) + string(middle) + string(tail)
		if got := opstest.Merge(t, e, base, a, b); string(got) != want {
			t.Fatalf("seed %d: got %q, want %q", seed, got, want)
		}
	}
}

func TestReapplyKeepsHowTheFileWasStored(t *testing.T) {
	got, left, err := Editor("").Reapply([]byte("\ufeffa\r\nb\r\n"), []byte("a\nB\nc"))
	if wantBytes(t, "reapplied", got, err, "\ufeffa\r\nB\r\nc\r\n"); len(left) != 3 || left[1].Why != "the change to the line endings is not carried over" {
		t.Errorf("left out: %+v", left)
	}
}
