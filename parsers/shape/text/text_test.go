package text

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/charset"
	"docket/parsers/doc"
)

func parse(t testing.TB, data string) *Document {
	t.Helper()
	d, err := Parse([]byte(data), "")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// report lists a diff's changes, then its notes.
func report(d *Diff) []string {
	var out []string
	for c := range d.Changes() {
		out = append(out, strings.TrimSpace(fmt.Sprintf("%s %s %q %q %s", c.Op, c.Locator, c.Before, c.After, c.Detail)))
	}
	for _, n := range d.Notes() {
		out = append(out, strings.TrimSpace(n.What+" "+n.Locator)+": "+n.Detail)
	}
	for _, u := range d.Unseen() {
		out = append(out, "unseen: "+u.Why)
	}
	return out
}

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		want                []string
	}{
		{"same", "a\nb\n", "a\nb\n", nil},
		{"from empty", "", "\n", []string{`add L1 "" ""`}},
		{"removal is in the old version", "a\nb\nc\n", "x\na\nc\n", []string{`add L1 "" "x"`, `remove L2 "b" ""`}},
		{"similar lines pair", "Hotels cost up to 180 a night\n", "Book early\nHotels cost up to 200 a night\n", []string{
			`add L1 "" "Book early"`, `change L2 "Hotels cost up to 180 a night" "Hotels cost up to 200 a night"`}},
		{"Chinese lines pair", "酒店每晚最多一百八十元\n", "请提前预订\n酒店每晚最多二百元\n", []string{
			`add L1 "" "请提前预订"`, `change L2 "酒店每晚最多一百八十元" "酒店每晚最多二百元"`}},
		{"CRLF to LF", "a\r\nb\r\n", "a\nb\n", []string{"encoding: Line endings changed from CRLF to LF."}},
		{"CR to LF, and a line", "a\rb\r", "a\nc\n", []string{`change L2 "b" "c"`, "encoding: Line endings changed from CR to LF."}},
		{"one ending", "a\nb\nc\n", "a\nb\r\nc\n", []string{"encoding L2: The line ending changed from LF to CRLF on line 2."}},
		{"one ending, and another line", "a\nb\nc\n", "x\nb\r\nc\n", []string{
			`change L1 "a" "x"`, "encoding L2: The line ending changed from LF to CRLF on line 2."}},
		{"endings swap", "a\r\nb\n", "a\nb\r\n", []string{
			"encoding L2: The line ending changed from LF to CRLF on line 2.", "encoding L1: The line ending changed from CRLF to LF on line 1."}},
		{"many endings", strings.Repeat("a\r\na\n", 9), strings.Repeat("a\n", 18), []string{
			"encoding: The line ending changed from CRLF to LF on lines 1, 3, 5, 7, 9, 11 and 3 more."}},
		{"new line ends otherwise", "a\r\n", "a\r\nb\n", []string{
			`add L2 "" "b"`, "encoding L2: Line endings are mixed: LF is used on new line 2, where the file has CRLF."}},
		{"mixed endings left alone", "a\r\nb\nc\n", "a\r\nb\nd\n", []string{`change L3 "c" "d"`}},
		{"last newline goes", "a\n", "a", []string{"encoding: The newline at the end of the file was removed."}},
		{"last newline comes", "a\r\nb", "a\r\nb\r\n", []string{"encoding: A newline was added at the end of the file."}},
		{"BOM comes", "a\n", "\ufeffa\n", []string{"encoding: A byte order mark (BOM) was added at the start of the file."}},
		{"BOM goes", "\ufeff", "", []string{"encoding: The byte order mark (BOM) at the start of the file was removed."}},
		{"UTF-16", "\xff\xfe\xe9\x00\n\x00", "é\n", []string{"encoding: The encoding changed from UTF-16LE with BOM to UTF-8."}},
		{"a typed escape", "caf\xe9\n", "caf‹xE9›\n", []string{`change L1 "caf‹xE9›" "caf‹U+2039›xE9›"`}},
		{"trailing spaces", "a\n", "a  \n", []string{`change L1 "a" "a  " Only the spaces at the end of the line changed.`}},
		{"tab to spaces", "\ta\n", "    a\n", []string{`change L1 "\ta" "    a" Only the indentation changed.`}},
		{"bare CR", "ab\n", "a\rb\n", []string{`change L1 "ab" "a\rb"`}},
		{"stray byte", "é\xfe\n", "é\xff\n", []string{`change L1 "é‹xFE›" "é‹xFF›"`}},
	} {
		if got := report(Compare(parse(t, c.before), parse(t, c.after))); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestAddedAndRemovedFiles(t *testing.T) {
	for want, d := range map[string]*Diff{
		``:                                  Compare(nil, nil),
		`add L1 "" "a"`:                     Compare(nil, parse(t, "a\r\n")),
		`remove L1 "a" ""`:                  Compare(parse(t, "a"), nil),
		`file: The new file is empty.`:      Compare(nil, parse(t, "")),
		`file: The removed file was empty.`: Compare(parse(t, ""), nil),
		`add L1 "" "é"; encoding: The new file is stored as UTF-16BE with BOM.`:                              Compare(nil, parse(t, "\xfe\xff\x00\xe9")),
		`add L1 "" "a"; encoding: Lines end in a bare CR, which many programs do not take for a line break.`: Compare(nil, parse(t, "a\r")),
	} {
		if got := strings.Join(report(d), "; "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if _, fate := d.Follow(""); fate != doc.Lost {
			t.Errorf("%s: the file's fate is %v", want, fate)
		}
	}
}

func TestSelect(t *testing.T) {
	d := parse(t, "one\r\ntwo\nthree")
	for locator, want := range map[string]string{
		"": " L1=one L2=two L3=three", "L2": "L2 L2=two", "L2-2": "L2 L2=two", "l02-L3": "L2-3 L2=two L3=three",
	} {
		s, err := d.Select(locator)
		if err != nil {
			t.Fatal(err)
		}
		got := s.Locator
		for r := range s.Records {
			got += " " + r.Locator + "=" + r.Text
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", locator, got, want)
		}
	}
	for want, locators := range map[error][]string{
		doc.ErrBadLocator: {"2", "L", "L0", "L3-2", "L1-", "L+1", "LL1", "L1-2-3", "B4"},
		doc.ErrNoPlace:    {"L4", "L2-4", "L99999999999999999999"},
	} {
		for _, locator := range locators {
			if _, err := d.Select(locator); !errors.Is(err, want) {
				t.Errorf("%q: got %v, want %v", locator, err, want)
			}
		}
	}
}

func TestOtherDataIsRefused(t *testing.T) {
	if _, err := Parse([]byte("\x89PNG\r\n\x1a\n\x00\x00"), ""); !errors.Is(err, charset.ErrBinary) {
		t.Errorf("got %v", err)
	}
}

func TestFollow(t *testing.T) {
	lines := func(s string) *Document { return parse(t, strings.ReplaceAll(s, " ", "\n")) }
	for _, c := range []struct {
		before, after, locator, want string
		fate                         doc.Fate
	}{
		{"a b c", "x a b c", "L2-3", "L3-4", doc.Kept},
		{"a b c", "a x b y c", "L2", "L3", doc.Kept},
		{"a b c", "a x b c", "L1-2", "L1-3", doc.Altered},
		{"a b c", "a x c", "L2", "L2", doc.Altered},
		{"a b c", "a c", "L2", "", doc.Lost},
		{"a b c", "a c", "L2-3", "L2", doc.Altered},
		{"a b c d", "a d", "L1-4", "L1-2", doc.Altered},
		{"a b c d b", "a c d b", "L2", "", doc.Lost},
		{"a b c d", "a x c d b", "L2", "L2", doc.Altered},
		{"a b", "a\r b", "", "", doc.Kept},
		{"a b", "a c", "", "", doc.Altered},
		{"a b", "a b c", "L3", "", doc.Lost},
	} {
		if got, fate := Compare(lines(c.before), lines(c.after)).Follow(c.locator); got != c.want || fate != c.fate {
			t.Errorf("%+v: got %q, %v", c, got, fate)
		}
	}
}

// checkDiff holds what is true of any two files.
func checkDiff(t *testing.T, before, after string) {
	t.Helper()
	a, errA := Parse([]byte(before), "")
	b, errB := Parse([]byte(after), "")
	if errA != nil || errB != nil {
		return
	}
	d := Compare(a, b)
	if said := report(d); (len(said) == 0) != (before == after) {
		t.Fatalf("%q to %q is reported as %q", before, after, said)
	}
	var stat doc.Stat
	removed, written := map[string]bool{}, map[string]doc.Change{}
	for c := range d.Changes() {
		stat.Count(c.Op)
		if c.Op == doc.OpRemove {
			removed[c.Locator] = true
		} else {
			written[c.Locator] = c
		}
	}
	if stat != d.Stat() {
		t.Fatalf("%q to %q: Stat is %v for changes %v", before, after, d.Stat(), stat)
	}
	// Apply the changes to the old lines, checking each one's fate on the way.
	var got []string
	addNew := func() {
		for written[lineLocator(len(got))].Op == doc.OpAdd {
			got = append(got, written[lineLocator(len(got))].After)
		}
	}
	for i := range a.Len() {
		place, fate := "", doc.Lost
		if !removed[lineLocator(i)] {
			addNew()
			place, fate = lineLocator(len(got)), doc.Kept
			got = append(got, a.At(i))
			if c, ok := written[place]; ok && c.Before == a.At(i) {
				got[len(got)-1], fate = c.After, doc.Altered
			}
		}
		if gotPlace, gotFate := d.Follow(lineLocator(i)); gotPlace != place || gotFate != fate {
			t.Fatalf("%q to %q: line %d goes to %q, %v; want %q, %v", before, after, i+1, gotPlace, gotFate, place, fate)
		}
	}
	addNew()
	want := make([]string, b.Len())
	for i := range want {
		want[i] = b.At(i)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%q to %q: the changes give %q", before, after, got)
	}
}

func TestChangesGiveTheNewFileAndNeverSayNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	parts := []string{"a", "b c", " ", "\n", "\n", "\r\n", "\r", "\ufeff", "é", "\xe9"}
	pick := func() string { return parts[r.IntN(len(parts))] }
	for range 20000 {
		pieces := make([]string, 1+r.IntN(14))
		for i := range pieces {
			pieces[i] = pick()
		}
		before := strings.Join(pieces, "")
		for range r.IntN(4) {
			pieces[r.IntN(len(pieces))] = pick()
		}
		checkDiff(t, before, strings.Join(pieces, ""))
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("a\r\nb\nc", "a\nx\nc\n")
	f.Add("\xff\xfea\x00\n\x00", "a\r")
	f.Add("", "\ufeff")
	f.Fuzz(checkDiff)
}
