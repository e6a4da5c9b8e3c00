package text

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"docket/parsers/charset"
	"docket/parsers/ops/opstest"
)

// wantBytes checks a result, or an error if want starts with "!".
func wantBytes(t *testing.T, name string, got []byte, err error, want string) {
	t.Helper()
	if cause, fails := strings.CutPrefix(want, "!"); fails && (err == nil || !strings.Contains(err.Error(), cause)) || !fails && (err != nil || string(got) != want) {
		t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
	}
}

// namedIn returns the encoding that is the last word of a case's name, if it is one.
func namedIn(name string) charset.Name {
	named, _ := charset.Lookup(name[strings.LastIndexByte(name, ' ')+1:])
	return named
}

func TestSet(t *testing.T) {
	const kana = "\x82\xa0\x82\xa2\x82\xa4"
	for _, c := range []struct{ name, file, sets, want string }{
		{"one line", "a\nb\nc\n", "L2=x", "a\nx\nc\n"},
		{"more lines", "a\r\nb\r\nc", "L2=x\ny\n", "a\r\nx\r\ny\r\nc"},
		{"fewer lines", "a\nb\nc\n", "L1-2=x\r\n", "x\nc\n"},
		{"remove", "a\nb\nc", "L2-3=", "a"},
		{"remove all", "\ufeffa\n", "L1=", "\ufeff"},
		{"blank", "a\nb\n", "L1=\n", "\nb\n"},
		{"blank last line", "a\nb", "L2=\n", "a\n\n"},
		{"append", "a\r\nb", "L4=d|L3=c", "a\r\nb\r\nc\r\nd"},
		{"empty file", "", "L1=a", "a\n"},
		{"numbers are the base's", "a\nb\nc\n", "L3=z|L1=x\ny", "x\ny\nb\nz\n"},
		{"mixed endings", "a\nb\r\nc\n", "L2=x", "a\nx\r\nc\n"},
		{"bare CR", "a\rb\r", "L1=x\ny", "x\ry\rb\r"},
		{"stray byte", "é\xff\nb\n", "L2=x", "é\xff\nx\n"},
		{"an escape given back", "caf\xe9 1\n", "L1=caf‹xE9› 2", "caf\xe9 2\n"},
		{"an escape as text", "a\n", "L1=‹xE9›", "‹xE9›\n"},
		{"an accent in no known encoding", "caf\xe9\nb\n", "L2=thé", "![encodings]"},
		{"a mark by accident in windows-1252", "a\n", "L1=ÿþab", "!byte order mark"},
		{"half a pair", "\xff\xfe\x00\xd8\n\x00b\x00", "L2=😀", "\xff\xfe\x00\xd8\n\x00\x3d\xd8\x00\xde"},
		{"Windows-1252", "caf\xe9\x81\nb\n", "L2=€5", "caf\xe9\x81\n\x805\n"},
		{"second code in Shift-JIS", kana + "\x87\x90\r\nb\r\n", "L2=あ", kana + "\x87\x90\r\n\x82\xa0\r\n"},
		{"not in Windows-1252", "caf\xe9\n", "L1=a → b", `!windows-1252, which cannot hold "→"`},
		{"not in Shift-JIS", kana + "\n", "L2=é", `!shift_jis, which cannot hold "é"`},
		{"past the end", "a\n", "L3=x", "!to add lines after that, set L2"},
		{"runs past the end", "a\n", "L1-2=x", "!ends at line 1"},
		{"overlap", "a\nb\n", "L1-2=x|L2=y", "!L1-2 and L2 overlap"},
		{"not a line", "a\n", "B4=x", "!bad locator"},
		{"binary", "a\n", "L1=\x00\x00\x00", "!no longer be a text file"},
	} {
		var pairs []string
		for set := range strings.SplitSeq(c.sets, "|") {
			locator, text, _ := strings.Cut(set, "=")
			value, _ := json.Marshal(text)
			pairs = append(pairs, locator, string(value))
		}
		got, err := opstest.Set(Editor(namedIn(c.name)), []byte(c.file), pairs...)
		wantBytes(t, c.name, got, err, c.want)
	}
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ name, base, ours, theirs, want string }{
		{"neighbours", "a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n"},
		{"the same change", "a\nb\nc\n", "a\nB\nc\nd\n", "a\nB\nc\n", "a\nB\nc\nd\n"},
		{"the same change, and one beside it", "a\nb\nc\n", "A\nB\nc\n", "a\nB\nC\n", "A\nB\nC\n"},
		{"one of two blank lines", "a\n\n\nb\nc\n", "a\n\nb\nc\n", "a\n\nb\nC\n", "a\n\nb\nC\n"},
		{"perhaps the same blank line", "a\n\n\nb\nc\n", "A\n\nb\nc\n", "a\n\nb\nC\n", "!L1-3"},
		{"added above a change", "a\nb\n", "a\nx\nb\n", "a\nB\n", "a\nx\nB\n"},
		{"they converted", "a\nb\n", "a\nx\nb\n", "\ufeffa\r\nb\r\n", "\ufeffa\r\nx\r\nb\r\n"},
		{"we converted from windows-1252", "caf\xe9\r\nb\r\n", "\ufeffcafé\nb\n", "caf\xe9\r\nb\r\n\xe0\r\n", "\ufeffcafé\nb\nà\n"},
		{"a stray byte cannot be converted", "a\n", "\xff\xfea\x00\n\x00", "a\n\xe0\n", "!line 2 has bytes that are not valid UTF-8"},
		{"two stray bytes differ", "\xe0\n", "\xe1\n", "\xe2\n", "!both changed this line ‹xE0› ‹xE1› ‹xE2›"},
		{"second codes in Shift-JIS", "a\nb\n", "\x87\x90\nb\n", "a\n\x81\xe0\n", "\x87\x90\n\x81\xe0\n"},
		{"we took out the last accent", "caf\xe9\nb\n", "cafe\nb\n", "caf\xe9\nb\n\xe0\n", "cafe\nb\n\xe0\n"},
		{"last newline", "a\nb", "a\nb\n", "A\nb", "A\nb\n"},
		{"one ending", "a\nb\nc\n", "a\r\nb\nc\n", "a\nb\nC\n", "a\r\nb\nC\n"},
		{"one line", "a\nb\n", "a\nx\n", "z\na\ny\n", `!{L2 both changed this line b x y}`},
		{"one place", "a\n", "a\nx\n", "a\ny\n", `!{L2 both added lines here  x y}`},
		{"removed", "a\nb\nc\n", "a\nc\n", "a\nB\nc\n", "!one removed"},
		{"added among removed", "a\nb\nc\nd\n", "a\nb\nx\nc\nd\n", "a\nd\n", "!L2-3"},
		{"a line and its ending", "a\nb\nc\n", "a\r\nb\nc\n", "A\nb\nc\n", "!how they end"},
		{"no such character in windows-1252", "\ufeffa\nb\n", "\ufeff→\nb\n", "a\nb\n", "!cannot hold"},
		{"encodings", "a\n", "\ufeffa\n", "\xff\xfea\x00\n\x00", "!both changed the encoding"},
	} {
		got, clashes, err := Editor(namedIn(c.name)).Merge([]byte(c.base), []byte(c.ours), []byte(c.theirs))
		if len(clashes) > 0 && got == nil {
			err = fmt.Errorf("%v", clashes)
		}
		wantBytes(t, c.name, got, err, c.want)
	}
}

func TestTrim(t *testing.T) {
	for _, c := range []struct{ name, base, ours, locators, want string }{
		{"the whole hunk", "a\nb\nc\nd\n", "A\nB\nc\nD\n", "L2", "a\nb\nc\nD\n"},
		{"a removal", "a\nb\nc\nd\n", "A\nb\nd\n", "L3", "A\nb\nc\nd\n"},
		{"a range", "a\nb\nc\nd\ne\n", "A\nb\nd\nE\n", "L1-3", "a\nb\nc\nd\nE\n"},
		{"the first line", "a\nb\nc\n", "b\nc\n", "L1", "a\nb\nc\n"},
		{"either", "a\nb\nc\nd\n", "x\ny\na\nc\nd\n", "L2", "!new:L2 or old:L2"},
		{"old", "a\nb\nc\nd\n", "x\ny\na\nc\nd\n", "old:L2", "x\ny\na\nb\nc\nd\n"},
		{"new", "a\nb\nc\nd\n", "x\ny\na\nc\nd\n", "new:L2", "a\nc\nd\n"},
		{"converted stays", "a\nb\n", "\ufeffa\r\nB\r\n", "L2", "\ufeffa\r\nb\r\n"},
		{"converted goes", "a\nb\n", "\ufeffa\r\nB", "", "a\nB\n"},
		{"one ending", "a\nb\nc\n", "a\r\nb\nC\n", "L1", "a\nb\nC\n"},
		{"unchanged", "a\nb\n", "a\nB\n", "L1", "!changes nothing there"},
		{"another code in Shift-JIS", "\x87\x90\na\n", "\x81\xe0\nb\n", "", "\x87\x90\nb\n"},
		{"not converted", "a\n", "b\n", "", "!neither the encoding"},
	} {
		got, err := Editor(namedIn(c.name)).Trim([]byte(c.base), []byte(c.ours), strings.Split(c.locators, " "))
		wantBytes(t, c.name, got, err, c.want)
	}
}

// storage picks a way to save lines, using other encoders than the writer's.
func storage(t *testing.T, random *rand.Rand, named charset.Name) func(lines []string) []byte {
	forms := []struct {
		encoding.Encoding
		word string
	}{
		{unicode.UTF8, "é😀"}, {unicode.UTF8BOM, "é"},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "😀"}, {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "Ċ"},
	}
	switch named {
	case "windows-1252":
		forms[0].Encoding, forms[0].word = charmap.Windows1252, "é €"
	case "shift_jis":
		forms[0].Encoding, forms[0].word = japanese.ShiftJIS, "ひらがな"
	}
	form, ending, closed := forms[random.IntN(len(forms))], []string{"\n", "\r\n", "\r"}[random.IntN(3)], random.IntN(2)
	return func(lines []string) []byte {
		text := strings.Join(lines, " "+form.word+ending) + " " + form.word + strings.Repeat(ending, closed)
		data, err := form.NewEncoder().Bytes([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
}

func TestAMergeOfDisjointChangesHoldsBoth(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		var base, both []string
		var sides [2][]string
		previous := 0
		for i := range 2 + random.IntN(12) {
			line := fmt.Sprint("line ", i)
			becomes := [][]string{{line}, {line}, {}, {line + " changed"}, {line, line + " more"}}[random.IntN(5)]
			// Kept lines part the sides: lines that both add at one place have no one order.
			who := random.IntN(2)
			if who != previous || i == 0 {
				for _, lines := range []*[]string{&base, &both, &sides[0], &sides[1]} {
					*lines = append(*lines, line+" kept", line+" kept too")
				}
			}
			previous = who
			base, both = append(base, line), append(both, becomes...)
			sides[who], sides[1-who] = append(sides[who], becomes...), append(sides[1-who], line)
		}
		named := []charset.Name{"", "windows-1252", "shift_jis"}[random.IntN(3)]
		save := storage(t, random, named)
		got, clashes, err := Editor(named).Merge(save(base), save(sides[0]), save(sides[1]))
		if err != nil || !bytes.Equal(got, save(both)) {
			t.Fatalf("seed %d: got %q, %v, %v; want %q", seed, got, clashes, err, save(both))
		}
	}
}

func TestTrimmingEverythingGivesTheBase(t *testing.T) {
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 2))
		lines := func() (lines []string) {
			for range 2 + random.IntN(12) {
				lines = append(lines, fmt.Sprint("line ", random.IntN(6)))
			}
			return lines
		}
		named := []charset.Name{"", "windows-1252", "shift_jis"}[random.IntN(3)]
		save := storage(t, random, named)
		base := save(lines())
		if seed%3 == 0 {
			save = storage(t, random, named)
		}
		ours := save(lines())
		before, _ := Parse(base, named)
		after, _ := Parse(ours, named)
		diff := Compare(before, after)
		var locators []string
		for c := range diff.Changes() {
			locators = append(locators, c.Locator)
		}
		for _, c := range diff.Notes() {
			locators = append(locators, c.Locator)
		}
		if got, err := Editor(named).Trim(base, ours, locators); err != nil || !bytes.Equal(got, base) {
			t.Fatalf("seed %d: got %q, %v; want %q", seed, got, err, base)
		}
		for _, theirs := range [][]byte{base, ours} {
			if got, clashes, err := Editor(named).Merge(base, ours, theirs); err != nil || !bytes.Equal(got, ours) {
				t.Fatalf("seed %d: a merge with nothing new gave %q, %v, %v; want %q", seed, got, clashes, err, ours)
			}
		}
	}
}
